"""Read one printed value as one type. Each parser gives None for what it cannot be sure of."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NotRequired, TypedDict

from ruledex.core.language import in_any_language
from ruledex.core.words import flat
from ruledex.dataset.model import Json
from ruledex.text.misreadings import mend_dice, mend_digits
from ruledex.text.number_words import measure_units
from ruledex.text.numbers import Number, number_at
from ruledex.text.numerals import Notation, numeral_at
from ruledex.text.phrases import is_listed


def _any_of(key: str) -> str:
    return "|".join(map(re.escape, sorted(in_any_language("layout", key), reverse=True)))


_SIGN = re.compile(r"(?:([+-]) ?(?![^\W\d_]{2}))?")
_END = r"([+-]?(?:[1-9][0-9]{0,2}(?:[ ,.][0-9]{3}){1,2}|[0-9]{1,9}))"
_RANGE = re.compile(rf"{_END}(?: ?(?:-|—|\.\.\.?|{_any_of('to')}) ?{_END})?")
_OR_MORE = re.compile(rf"{_END} ?(?:\+|{_any_of('or_more')})|(?:≥|>=) ?{_END}")
_OR_LESS = re.compile(rf"{_END} ?(?:-|{_any_of('or_less')})|(?:≤|<=) ?{_END}")
_CHOICE = re.compile(rf", ?| ?/ ?| (?:{_any_of('or')}) ")
_GROUPED = re.compile(r"[0-9],[0-9]{3}")
_DICE = re.compile(r"([0-9]{0,3}) ?d([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,6}))?(?: [^\W\d]{2,20}){0,3}")
_UNIT = re.compile(r"''|[\"'%°€$£]|[^\W\d_]{1,15}[.²³]?(?:[ /][^\W\d_]{1,15})?")


class Bounds(TypedDict):
    """A roll or a cost. An open end is None, and only a choice of costs has `options`."""

    min: int | None
    max: int | None
    options: NotRequired[list[int]]


class Dice(TypedDict):
    count: int
    sides: int
    bonus: int


class Quantity(TypedDict):
    value: float
    unit: str | None


def _opening_number(text: str, notation: Notation) -> Number | None:
    """The signed number that a text opens with, unless it could be two."""
    sign = _SIGN.match(text)
    number = number_at(text, sign.end(), notation) if sign else None
    if not sign or not number or number.value is None:
        return None
    return number._replace(value=-number.value) if sign[1] == "-" and number.value else number


def parse_number(text: str, notation: Notation) -> float | None:
    """`+2`, `1 500`, `0,5`, `1½`, `douze`. The `A` of a grade is no article, and no number."""
    number = _opening_number(text, notation)
    if not number or number.end < len(text) or number.unit:
        return None
    return None if number.form == "weak" and flat(text) in ("a", "an") else number.value


def parse_integer(text: str, notation: Notation) -> int | None:
    value = parse_number(text, notation)
    return value if isinstance(value, int) else None


def parse_boolean(text: str, notation: Notation) -> bool | None:
    return True if is_listed(text, "yes") else False if is_listed(text, "no") else None


def parse_roll(text: str, notation: Notation) -> Bounds | None:
    """`4`, `96-00`, `11+`, `2 ou moins`, `1/2`: no die shows a half."""
    text = flat(text).removesuffix(".")
    if found := _RANGE.fullmatch(text):
        return _range(found[1], found[2] or found[1], notation)
    if found := _OR_MORE.fullmatch(text):
        low = parse_integer(found[1] or found[2], notation)
        return None if low is None else {"min": low, "max": None}
    if found := _OR_LESS.fullmatch(text):
        high = parse_integer(found[1] or found[2], notation)
        return None if high is None else {"min": None, "max": high}
    options = _options(text)
    if options and all(b == a + 1 for a, b in pairwise(options)):
        return {"min": options[0], "max": options[-1]}
    return None


def _range(first: str, last: str, notation: Notation) -> Bounds | None:
    low, high = parse_integer(first, notation), parse_integer(last, notation)
    if last == "00":  # on percentile dice, a hundred
        low, high = 100 if first == last else low, 100
    elif last == "0" and first in tuple("123456789"):  # 9-0 on a d10
        high = 10
    is_range = low is not None and high is not None and low <= high
    return {"min": low, "max": high} if is_range else None


def parse_cost(text: str, notation: Notation) -> Bounds | None:
    if (amount := parse_number(text, notation)) is not None:
        return {"min": amount, "max": amount} if isinstance(amount, int) else None
    # `1,500` may be read in two ways, and neither is "1 or 500"; nor is `1 / 2` surely a choice.
    bare = text.replace(" / ", "/")
    if (numeral := numeral_at(bare, 0, notation)) and numeral.end == len(bare):
        return None
    if options := _options(flat(text)):
        is_grouped = _GROUPED.search(text) is not None
        return (
            None if is_grouped else {"min": min(options), "max": max(options), "options": options}
        )
    bounds = parse_roll(text, notation)
    return bounds if bounds and bounds["min"] is not None else None


def _options(text: str) -> list[int]:
    """The numbers of `2 ou 4`, `2/4` and `1, 2, 3`."""
    parts = _CHOICE.split(text) if len(text) < 80 else []
    numeric = all(part.isascii() and part.isdigit() and len(part) < 10 for part in parts)
    return [int(part) for part in parts] if len(parts) > 1 and numeric else []


def parse_dice(text: str, notation: Notation) -> Dice | None:
    found = _DICE.fullmatch(flat(text))
    if not found or int(found[2]) < 2:
        return None
    bonus = int(found[3] + found[4]) if found[3] else 0
    return {"count": int(found[1] or 1), "sides": int(found[2]), "bonus": bonus}


def parse_quantity(text: str, notation: Notation) -> Quantity | None:
    """`1,5 kg`, `1½ lb.`, `1m50`, `une demi-heure`. A number in words needs a known unit."""
    if text[:1] in ("$", "£", "€"):
        value = parse_number(text[1:].lstrip(), notation)
        return None if value is None else {"value": value, "unit": text[0]}
    number = _opening_number(text, notation)
    if not number or number.value is None or mend_digits(text) != text:
        return None
    unit = text[number.end :].strip()
    if number.unit:
        return None if unit else {"value": number.value, "unit": text[slice(*number.unit)]}
    if number.form in ("words", "weak"):
        unit = unit.lstrip("-'")
        if flat(unit) not in measure_units() and (unit or parse_number(text, notation) is None):
            return None
    # `2 ou plus` is a range, not two of a unit.
    is_unit = not unit or (_UNIT.fullmatch(unit) and not parse_roll(text, notation))
    return {"value": number.value, "unit": unit or None} if is_unit else None


def mended(kind: str, text: str, notation: Notation) -> str | None:
    """The value with digits for the letters that stand for them, if only then it is of its type."""
    if kind not in ("integer", "number", "cost", "roll", "quantity", "dice"):
        return None
    fixed = mend_dice(text) if kind == "dice" else mend_digits(text)
    parse = PARSERS[kind]
    is_mended = (
        fixed != text and parse(text, notation) is None and parse(fixed, notation) is not None
    )
    return fixed if is_mended else None


PARSERS: dict[str, Callable[[str, Notation], Json]] = {
    "integer": parse_integer,
    "number": parse_number,
    "boolean": parse_boolean,
    "cost": parse_cost,
    "roll": parse_roll,
    "dice": parse_dice,
    "quantity": parse_quantity,
    "object": lambda text, notation: {},
}
