"""Derive one field's value from the text of its source."""

import re
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.core.words import slug
from ruledex.dataset.model import Json
from ruledex.document.markdown import to_markdown
from ruledex.document.rich import Rich
from ruledex.document.tree import Paragraph
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.parsers import PARSERS
from ruledex.profiles.patterns import Match
from ruledex.text.numerals import Notation, numeral_at
from ruledex.text.phrases import is_blank

_LIST_SIGN = re.compile(r"[(\[{]|[)\]}]|[;/\n]|,(?!\d)|(?<![\w/])\d")
# In these sources a value is a few words among others, so they alone are its printed text.
_RUNNING = ("text", "section")


class Unparsed(Exception):
    """The printed text is not a value of the field's type."""


class Read(NamedTuple):
    """`spans` is the part of the source that the value stands for; None means all of it."""

    value: Json
    spans: list[tuple[int, int]] | None


def empty_value(spec: FieldSpec) -> Json:
    """The value of a field for which nothing, or a dash, is printed."""
    if spec.default is not None:
        return deepcopy(spec.default)
    if spec.is_list or spec.type == "entries":
        return []
    return False if _is_flag(spec) else None


def _is_flag(spec: FieldSpec) -> bool:
    """Whether the field only says that its pattern is found."""
    pattern = spec.pattern
    return spec.type == "boolean" and pattern is not None and "value" not in pattern.group_names


def read_field(spec: FieldSpec, printed: str, language: str, *, is_part: bool = False) -> Read:
    """An object keeps all of `printed` as its `text`, unless it `is_part` of another value."""
    if is_blank(printed):
        return Read(empty_value(spec), None)
    if spec.pattern is None:
        if not spec.is_list:
            return Read(_convert(spec, printed, printed, None, language), None)
        pieces = list_items(
            printed,
            spec.type in ("text", "number", "quantity"),
            spec.notation or Notation(language),
        )
        return Read([_convert(spec, piece, piece, None, language) for piece in pieces], None)
    matches = spec.pattern.find(printed, None if spec.is_list else 1, empty=_is_flag(spec))
    if not matches:
        if spec.key == "category":  # a heading that the pattern does not foresee names itself
            return Read(_convert(spec, printed, printed, None, language), None)
        if spec.required and spec.source not in _RUNNING:
            raise Unparsed
        return Read(empty_value(spec), [])
    whole = not spec.is_list and spec.source not in _RUNNING
    if is_part or spec.derived_from:
        shown = [match.groups.get("value") or match.text for match in matches]
    else:
        shown = [printed if whole else match.text for match in matches]
    values = [_from_match(spec, *pair, language) for pair in zip(matches, shown, strict=True)]
    keeps_all = whole and not spec.derived_from and isinstance(values[0], dict)
    spans = None if keeps_all else [(match.start, match.end) for match in matches]
    return Read(values if spec.is_list else values[0], spans)


def list_items(text: str, has_fractions: bool, notation: Notation) -> list[str]:
    """Split at `,`, `;` and `/`, but not inside brackets or a number: `jet (6/18 m), 1/2 kg`."""
    cuts, inside, skipped = [-1], [], 0
    for sign in _LIST_SIGN.finditer(text):
        at = sign.start()
        if sign[0].isdecimal():
            numeral = numeral_at(text, at, notation) if has_fractions else None
            skipped = max(skipped, numeral.end if numeral else 0)
        elif sign[0] in "([{":
            inside.append(len(cuts))
        elif sign[0] in ")]}":
            # The cuts go only now, so that a bracket left open swallows nothing.
            del cuts[inside.pop() if inside else len(cuts) :]
        elif at >= skipped:
            cuts.append(at)
    pieces = (text[start + 1 : end].strip() for start, end in pairwise([*cuts, len(text)]))
    return list(filter(None, pieces))


def _from_match(spec: FieldSpec, match: Match, shown: str, language: str) -> Json:
    if _is_flag(spec):
        return True
    text = (match.groups.get("value") or match.text).strip()
    if is_blank(text) and spec.type not in ("text", "prose", "object") and not spec.is_list:
        return empty_value(spec)
    return _convert(spec, text, shown.strip(), match, language)


def _convert(spec: FieldSpec, text: str, shown: str, match: Match | None, language: str) -> Json:
    key = spec.value_for(text)
    if spec.type == "prose":
        return to_markdown([Paragraph(Rich(line), Position(1, 1)) for line in text.split("\n")])
    if spec.type == "text":
        unknown_category = spec.values and spec.key == "category"
        return key or (unknown_category and slug(text).replace("-", "_")) or text
    if spec.type == "enum":
        value: Json = key
    elif spec.type == "boolean" and key:
        value = key == "true"
    else:
        value = PARSERS[spec.type](key or text, spec.notation or Notation(language))
    if value is None or not _in_bounds(spec, value):
        raise Unparsed
    if not isinstance(value, dict):
        return value
    return {"text": shown, **value} | {p.key: _part(p, shown, match, language) for p in spec.parts}


def _part(part: FieldSpec, shown: str, match: Match | None, language: str) -> Json:
    """A part is the group of its name in the field's pattern, or has a pattern of its own."""
    if part.pattern or match is None:
        return read_field(part, shown, language, is_part=True).value
    group = match.groups[part.key]
    if part.type == "boolean" and not part.values:
        return group is not None
    return read_field(part, (group or "").strip(), language).value


def _in_bounds(spec: FieldSpec, value: Json) -> bool:
    if spec.min is None and spec.max is None:
        return True
    ends = (
        [value.get(key) for key in ("min", "max", "value")] if isinstance(value, dict) else [value]
    )
    return all(
        (spec.min is None or end >= spec.min) and (spec.max is None or end <= spec.max)
        for end in ends
        if isinstance(end, int | float)
    )
