"""Part a printed name from its qualifier, its aliases and its note marks."""

import re
from itertools import pairwise

from ruledex.core.diagnostics import Position
from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.entries.model import Blocks, Entry, Shape
from ruledex.text.phrases import word_count

_ROUND = re.compile(r" ?\(([^()]{1,120})\)$")
_OTHER = re.compile(r" ?(?:\[([^\[\]]{1,60})\]|\{([^{}]{1,60})\})$")
_RANK = re.compile(r"(\d{1,3})(?:[.)]| [-—:]) (?=[^\W\d])")
_PRICE = re.compile(r"(?<=[^\s\d]) ?[-—:] (?=\d)")
_PICTOGRAPHS = re.compile(
    "[\u2190-\u21ff\u2300-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ ?(?=\\w)"
)
_MAY_HAVE_PARTS = re.compile(r"[-—:)\]}\d]")
_CAPITALS_THEN_VALUES = re.compile(
    r"[A-ZÀ-ÝŒ][A-ZÀ-ÝŒ' -]{3,}[A-ZÀ-ÝŒ](?= (?:\d*d\d|(?:[a-zé]+ )?\(.*\) \S))"
)
_FRAMED = re.compile(r"([=~•—-]{1,5}) (\w.*\S) \1")  # `= Nain =`
_DASH = re.compile(r" (?:-|—) ")


def named_entry(shape: Shape, printed_name: Rich, position: Position, printed: Blocks) -> Entry:
    if icon := _PICTOGRAPHS.match(printed_name.plain):
        entry = named_entry(shape, printed_name.cut(icon.end()), position, printed)
        entry.qualifier = f"{icon[0].strip()} {entry.qualifier}".strip()
        return entry
    if framed := _FRAMED.fullmatch(printed_name.plain):
        printed_name = printed_name.cut(*framed.span(2))
    if shape == "heading" and printed_name.plain.endswith(":") and len(printed_name.plain) > 2:
        printed_name = printed_name.cut(0, len(printed_name.plain) - 1)
    if (
        not printed_name.runs
        and not printed_name.marks
        and not _MAY_HAVE_PARTS.search(printed_name.plain)
    ):
        return Entry(shape, printed_name.plain, position, printed)
    name, qualifier = _split_qualifier(printed_name, shape)
    name, *aliases = _split_aliases(name, shape)
    marks = tuple(mark.label for mark in printed_name.marks)
    return Entry(shape, name, position, printed, qualifier, tuple(aliases), marks)


def _split_qualifier(text: Rich, shape: Shape) -> tuple[str, str]:
    """Brackets are a qualifier after a run-in name, and anywhere in another type than the name."""
    plain = text.plain
    if text.runs and (end := _name_end(text, shape)):
        rest = plain[end:].strip()
        bracketed = _ROUND.fullmatch(rest)
        return plain[:end].strip(), bracketed[1] if bracketed else rest.lstrip("-—:, ")
    if shape == "row" and (rank := _RANK.match(plain)):
        return plain[rank.end() :], rank[1]
    if shape == "heading" and (price := _PRICE.search(plain[:140])):
        return plain[: price.start()], plain[price.end() :]
    if shape == "heading" and (capitals := _CAPITALS_THEN_VALUES.match(plain[:140])):
        return capitals[0], plain[capitals.end() :].strip()
    if not plain.endswith((")", "]", "}")):
        return plain, ""
    tail = max(0, len(plain) - 130)
    found = _OTHER.search(plain, tail) or (
        _ROUND.search(plain, tail) if shape == "run_in" else None
    )
    if not found or found.start() == 0:
        return plain, ""
    return plain[: found.start()], found[found.lastindex or 1]


def _name_end(text: Rich, shape: Shape) -> int:
    """Where the type changes after the name, or 0 if it does not."""
    end = text.lead(BOLD)
    if shape in ("card", "heading"):
        # Two runs of one style are two texts on one line, such as a name and its faction.
        gaps = (a.end for a, b in pairwise(text.runs) if a.style == b.style and b.end <= end)
        end = next(gaps, end)
    last = text.runs[-1]
    if not end and last.style == ITALIC and last.end >= len(text.plain) - 1:
        end = last.start - (text.plain[last.start - 1 : last.start] == "(")
    rest = text.plain[end:].strip()
    if end <= 0 or not any(char.isalnum() for char in rest):
        return 0
    apart = text.plain[end] in " ,:" and (
        shape == "card" or (shape == "heading" and not rest[0].islower())
    )
    return end if apart or _ROUND.fullmatch(rest) else 0


def _split_aliases(name: str, shape: Shape) -> list[str]:
    """`Étudier - EXPLOIT` has an alias; `Attaque - mêlée` is one name."""
    if shape in ("row", "note") or ("-" not in name and "—" not in name):
        return [name]
    first, *others = _DASH.split(name)

    def is_alias(other: str) -> bool:
        stands_out = other.isupper() and not first.isupper()
        plain_words = word_count(other) <= 4 and not any(char.isdigit() for char in other)
        return plain_words and len(other) > 2 and (stands_out or shape == "item")

    return [first, *others] if first and all(map(is_alias, others)) else [name]
