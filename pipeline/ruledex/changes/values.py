"""Compare one value of a rule in both versions."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.changes.alignment import Renames, align, pieces
from ruledex.changes.lexicon import Lexicon
from ruledex.changes.meaning import find_clues
from ruledex.changes.model import Cell, Clue, FieldChange, Piece, Verdict
from ruledex.changes.numbers import by_value
from ruledex.changes.terms import Terms
from ruledex.changes.tokens import Text, has_steps, in_order_of, readable, same_words
from ruledex.dataset.model import Field, Json
from ruledex.identity.items import rough

_PUNCTUATION = frozenset([".", ":", "!", "?", "(", ")", "'", "-", "..."])


class Context(NamedTuple):
    """`inferred` means that no profile chose the types, so a value's parts may not say it all."""

    words: Lexicon
    renames: Renames
    inferred: bool
    terms: Terms


def is_empty(value: Json) -> bool:
    return value is None or value in ("", [])


def alone(key: str, field: Field, old: Json, new: Json) -> Cell:
    """A value to show without a verdict."""
    if field["type"] != "prose":
        return Cell(key, field, old, new)
    return Cell(key, field, old, new, None, (Piece(False, _prose(old, field), _prose(new, field)),))


def compare_value(
    key: str, fields: tuple[Field, Field], old: Json, new: Json, context: Context
) -> tuple[Cell, list[Clue]]:
    """`fields` are the column's definitions on each side, which may differ in type."""
    field = next((f for f in reversed(fields) if f["type"] == "prose"), fields[1])
    if field["type"] == "prose":
        cell, clues = _compare_prose(key, field, fields, old, new, context)
    else:
        verdict = _verdict(old, new, fields, context)
        if verdict and _follows_rename(old, new, context.renames):
            verdict = None
        cell, clues = Cell(key, field, old, new, verdict), []
    if cell.verdict and field.get("role") == "aside":
        return cell._replace(verdict="reworded"), []
    return cell, clues


def field_changes(path: str, old: Json, new: Json) -> Iterator[FieldChange]:
    """The parts that differ in two objects, or else the two values."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = sorted(dict.fromkeys([*new, *old]), key=lambda key: key == "text")
        for key in keys:
            if old.get(key) != new.get(key):
                yield from field_changes(f"{path}.{key}", old.get(key), new.get(key))
    else:
        yield FieldChange(path, old, new)


def _follows_rename(old: Json, new: Json, renames: Renames) -> bool:
    """Whether a value names other rules, as note marks do, and differs only by their new names."""
    before, after = Text(rough(old)), Text(rough(new))
    return before.keys != after.keys and not align(before, after, renames)


def _prose(value: Json, field: Field) -> str:
    if isinstance(value, list):
        return "\n".join(_prose(item, field) for item in value)
    return readable(rough(value)) if field["type"] == "prose" else rough(value)


def _compare_prose(
    key: str, field: Field, fields: tuple[Field, Field], old: Json, new: Json, context: Context
) -> tuple[Cell, list[Clue]]:
    before, after = _prose(old, fields[0]), _prose(new, fields[1])
    ordered = before if has_steps(rough(old)) else in_order_of(before, after)
    a, b = Text(ordered), Text(after)
    hunks = align(a, b, context.renames)
    if not hunks:
        return Cell(key, field, old, new, None, (Piece(False, before, after),)), []
    clues = find_clues(a, b, hunks, context.words, context.terms)
    verdict: Verdict = "changed" if clues else "reworded"
    return Cell(key, field, old, new, verdict, pieces(a, b, hunks)), clues


def _verdict(old: Json, new: Json, fields: tuple[Field, Field], context: Context) -> Verdict | None:
    if is_empty(old) or is_empty(new):
        blank = {rough(old).strip("-—– "), rough(new).strip("-—– ")} == {""}
        return None if blank else "changed"
    if type(old) is type(new) and old == new:
        return None
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return "changed"
        items = (sorted(side, key=lambda item: _sense(rough(item), context)) for side in (old, new))
        verdicts = {_verdict(a, b, fields, context) for a, b in zip(*items, strict=True)}
        return "changed" if "changed" in verdicts else "reworded" if any(verdicts) else None
    if isinstance(old, dict) and isinstance(new, dict) and fields[0]["type"] == fields[1]["type"]:
        return _object_verdict(old, new, fields[1], context)
    before, after = _printed(old, fields[0]), _printed(new, fields[1])
    if same_words(before, after):
        return None
    if _sense(before, context) != _sense(after, context):
        return "changed"
    # A number has lost its printed form, so "+2" against 2 shows no edit.
    return None if isinstance(old, int | float) or isinstance(new, int | float) else "reworded"


def _object_verdict(old: Json, new: Json, field: Field, context: Context) -> Verdict | None:
    before, after = rough(old), rough(new)
    if same_words(before, after):
        corrected = _parts(old) != _parts(new) and not context.inferred
        return "changed" if corrected else None
    if _sense(before, context) == _sense(after, context):
        return "reworded"
    if _parts(old) != _parts(new) or not _parts(new):
        return "changed"
    # Dice with equal parts may still differ in the words after them: "1d4 feu", "1d4 froid".
    partial = context.inferred and field["type"] not in ("cost", "roll")
    a, b = Text(before), Text(after)
    hunks = align(a, b, context.renames)
    return (
        "changed"
        if partial or find_clues(a, b, hunks, context.words, context.terms)
        else "reworded"
    )


def _parts(value: Json) -> dict[str, str]:
    return {
        key: json.dumps(sorted(part, key=str) if isinstance(part, list) else part)
        for key, part in value.items()
        if key != "text" and not is_empty(part)
    }


def _printed(value: Json, field: Field) -> str:
    text = rough(value)
    return field.get("values", {}).get(text, text)


def _sense(text: str, context: Context) -> list[list[str]]:
    """What a short value says, whatever its case, accents, punctuation and order of items."""
    items: list[list[str]] = [[]]
    tokens = by_value(Text(text), context.words)
    for at, token in enumerate(tokens):
        if token in (",", ";"):
            items.append([])
        elif token not in _PUNCTUATION or (token == "-" and _is_range(tokens, at)):
            items[-1].append(token)
    numeric = any(item[0][-1].isdecimal() for item in items if len(item) == 1)
    # Bare numbers are told apart by their rank alone: "1, 2" is not "2, 1".
    return items if numeric else sorted(filter(None, items))


def _is_range(tokens: list[str], at: int) -> bool:
    return at > 0 and tokens[at - 1][-1].isdecimal()
