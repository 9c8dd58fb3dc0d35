"""Without a profile, give a column the type that its values agree on."""

import re
from collections import Counter
from itertools import pairwise

from ruledex.dataset.model import FieldType
from ruledex.profiles.parsers import PARSERS, mended, parse_roll
from ruledex.text.numerals import Notation, column_notation, numeral_at
from ruledex.text.phrases import DIE, ends_sentence, is_listed, usual_length

# One stray in ten is a value that did not parse; more, and the column is plain text.
_AGREEMENT = 0.9
_FEWEST_WITH_A_STRAY = 3
_DICE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_LEADING_ZERO = re.compile(r"0\d")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")


def infer_notation(label: str, values: list[str], language: str) -> Notation:
    """How a column writes numbers. A cost of `2/3` is a choice sooner than two thirds."""
    notation = column_notation(values, language)
    is_choice = is_listed(label, "cost_labels") and not {"2/3", "3/4"}.isdisjoint(values)
    return notation._replace(pairs=True) if is_choice else notation


def infer_type(label: str, values: list[str], notation: Notation) -> FieldType:
    """`values` are the column's printed values, blanks left out."""
    if not values:
        return "text"
    if all(value.lower() in ("true", "false") for value in values):
        return "boolean"  # as front matter has them; a printed "oui" is a word like any other
    # "Une cible" and "Deux mains" are words first.
    if sum(_DIGIT.search(value) is not None for value in values) * 2 > len(values) and (
        kind := _numeric_type(label, values, notation)
    ):
        return kind
    sentences = sum(map(ends_sentence, values)) * 2 > len(values)
    length = usual_length(values)
    return "prose" if length >= 20 or (sentences and length >= 6) else "text"


def _numeric_type(label: str, values: list[str], notation: Notation) -> FieldType | None:
    """Of the types that nearly all the values have, the simplest that reads the most."""
    counts = Counter(values)
    spare = max(int(len(values) * (1 - _AGREEMENT) + 1e-9), len(values) >= _FEWEST_WITH_A_STRAY)
    is_table = _follow_on(values, notation) and not is_listed(label, "cost_labels")
    if (is_table or _is_die(label)) and _strays("roll", counts, spare, _on_dice(notation)) <= spare:
        return "roll"
    are_pairs = notation.pairs and sum("/" in value for value in values) * 2 > len(values)
    if are_pairs and not is_listed(label, "cost_labels"):
        return None  # `3/4` beside `4/6` is two values, not a choice between them
    kinds: list[FieldType] = [] if any(map(_LEADING_ZERO.match, counts)) else ["integer", "number"]
    kinds += ["cost", "roll"] if is_listed(label, "cost_labels") else ["roll", "cost"]
    kinds += ["dice", "quantity"]
    strays = {kind: _strays(kind, counts, spare, notation) for kind in kinds}
    best = min(kinds, key=strays.__getitem__)
    if strays[best] > spare:
        return None
    if "integer" not in kinds:  # codes such as 007 are no numbers
        return None if not _strays("integer", counts, 0, notation) else best
    # A lone `2-4` or `5 kg` does not make ranges or quantities of a column of numbers.
    plain = min(kinds[:2], key=strays.__getitem__)
    return plain if strays[plain] <= min(spare, strays[best] + 1) else best


def count_strays(kind: FieldType, values: list[str], notation: Notation) -> int:
    """How many of a column's values would be left unparsed."""
    return _strays(kind, Counter(values), len(values), notation) if kind in PARSERS else 0


def _strays(kind: FieldType, counts: Counter[str], most: int, notation: Notation) -> int:
    """How many values are not of a type. It stops counting once they are more than `most`."""
    found = 0
    for value, count in counts.items():
        found += 0 if _fits(kind, value, notation) else count
        if found > most:
            break
    return found


def _fits(kind: FieldType, value: str, notation: Notation) -> bool:
    """`1,500` is some number, if not a sure one; `1/2` is a half sooner than a roll."""
    numeral = numeral_at(value, 0, notation)
    if numeral and kind == "roll" and numeral.is_fraction:
        return False
    if numeral and numeral.value is None and kind in ("number", "quantity"):
        value = f"1{value[numeral.end :]}"
    return PARSERS[kind](value, notation) is not None or bool(mended(kind, value, notation))


def _on_dice(notation: Notation) -> Notation:
    return notation._replace(pairs=True)


def _is_die(label: str) -> bool:
    return DIE.match(label) is not None or is_listed(label, "roll_columns")


def _follow_on(values: list[str], notation: Notation) -> bool:
    """Whether the values are ranges that each start where the last ends: `1`, `2`, `3-6`."""
    last = None
    for value in values:
        roll = parse_roll(value, notation)
        is_roll = roll and _fits("roll", value, notation)
        if not roll or not is_roll or (last and roll["min"] != (last["max"] or 0) + 1):
            return False
        last = roll
    return len(values) > 1 and not all(value.lstrip("+-").isdecimal() for value in values)


def infer_die(label: str, tables: list[list[str]], language: str) -> str | None:
    """What to roll on tables with these ranges: the die in the header, or the one they span."""
    spans = set()
    for values in tables:
        rolls = [roll for value in values if (roll := parse_roll(value, Notation(language)))]
        starts = [roll["min"] for roll in rolls if roll["min"] is not None]
        restarts = sum(b <= a for a, b in pairwise(starts))
        if len(starts) < 2 or restarts > 1:
            return None  # no table, or several rolls in one
        # A gap may be a misprint in a table of rolls; in any other column it says that it is none.
        gaps = any(b["min"] != (a["max"] or 0) + 1 for a, b in pairwise(rolls))
        if not _is_die(label) and (is_listed(label, "field_labels") or (gaps and starts[0] != 11)):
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
    if low is None or high is None or low not in (1, 2, 3) or high % low:
        return None
    return f"{low}d{high // low}" if high // low in _DICE_SIDES else None
