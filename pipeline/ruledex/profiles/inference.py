"""Without a profile, give a column the type that its values agree on."""

import re
from collections import Counter
from itertools import pairwise

from ruledex.dataset.model import FieldType
from ruledex.profiles.parsers import PARSERS, parse_roll
from ruledex.text.phrases import DIE, ends_sentence, is_listed, usual_length

# One stray in ten is a value that did not parse; more, and the column is plain text.
_AGREEMENT = 0.9
_FEWEST_WITH_A_STRAY = 4
_DICE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_LEADING_ZERO = re.compile(r"0\d")


def infer_type(label: str, values: list[str], language: str) -> FieldType:
    """`values` are the column's printed values, blanks left out."""
    counts = Counter(values)
    if not counts:
        return "text"

    def agree(kind: FieldType) -> bool:
        spare = len(values) - _AGREEMENT * len(values) + 1e-9
        if kind in ("integer", "number") and len(values) >= _FEWEST_WITH_A_STRAY:
            spare = max(spare, 1)
        for value, count in counts.items():
            spare -= count * (PARSERS[kind](value, language) is None)
            if spare < 0:
                return False
        return True

    def parsed(kind: FieldType) -> int:
        return sum(PARSERS[kind](value, language) is not None for value in counts)

    is_roll = DIE.match(label) or is_listed(label, "roll_columns")
    if is_roll and agree("roll"):
        return "roll"
    ranges: list[FieldType] = (
        ["cost", "roll"] if is_listed(label, "cost_labels") else ["roll", "cost"]
    )
    numbers: list[FieldType] = (
        [] if any(map(_LEADING_ZERO.match, counts)) else ["integer", "number"]
    )
    kinds: list[FieldType] = [*numbers, *ranges, "dice", "quantity"]
    # Of the types that fit, the simplest among those that read the most.
    best = max(filter(agree, kinds), key=parsed, default=None)
    if best and not (best in ranges and not numbers and parsed("integer") == len(counts)):
        return best
    sentences = sum(map(ends_sentence, values)) * 2 > len(values)
    length = usual_length(values)
    return "prose" if length >= 20 or (sentences and length >= 6) else "text"


def infer_die(label: str, tables: list[list[str]], language: str) -> str | None:
    """What to roll on tables with these ranges: the die in the header, or the one they span."""
    spans = set()
    for values in tables:
        rolls = [roll for value in values if (roll := parse_roll(value, language))]
        starts = [roll["min"] for roll in rolls if roll["min"] is not None]
        restarts = sum(b <= a for a, b in pairwise(starts))
        if len(starts) < 2 or restarts > 1:
            return None  # no table, or several rolls in one
        # A gap may be a misprint in a table of rolls; in any other column it says that it is none.
        gaps = any(b["min"] != (a["max"] or 0) + 1 for a, b in pairwise(rolls))
        is_named = DIE.match(label) or is_listed(label, "roll_columns")
        if not is_named and (is_listed(label, "field_labels") or (gaps and starts[0] != 11)):
            return None
        spans.add((rolls[0]["min"], rolls[-1]["max"]))
    if found := DIE.fullmatch(label):
        sides = 100 if found[2] in ("%", "00") else int(found[2])
        return "d66" if sides == 66 else f"{int(found[1] or 1)}d{sides}"
    if len(spans) != 1:
        return None
    low, high = spans.pop()
    if (low, high) == (11, 66):
        return "d66"
    fits = low in (1, 2, 3) and high and high % low == 0 and high // low in _DICE_SIDES
    return f"{low}d{high // low}" if fits else None
