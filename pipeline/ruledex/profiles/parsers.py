"""Read one printed value as one type. Each parser gives None for what it cannot be sure of."""

import re
from collections.abc import Callable
from itertools import pairwise

from ruledex.core.language import in_any_language
from ruledex.core.words import flat
from ruledex.dataset.model import Json
from ruledex.text.phrases import is_listed


def _any_of(key: str) -> str:
    return "|".join(map(re.escape, sorted(in_any_language("layout", key), reverse=True)))


_DIGITS = r"[0-9]{1,3}(?:[ ,][0-9]{3}){1,4}(?:\.[0-9]{1,9})?|[0-9]{1,15}(?:[.,][0-9]{1,9})?"
_NUMBER = re.compile(rf"([+-]?) ?({_DIGITS})")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")
_END = r"([+-]?[0-9]{1,9})"
_RANGE = re.compile(rf"{_END}(?: ?(?:-|—|\.\.\.?|{_any_of('to')}) ?{_END})?")
_OR_MORE = re.compile(rf"{_END} ?(?:\+|{_any_of('or_more')})|(?:≥|>=) ?{_END}")
_OR_LESS = re.compile(rf"{_END} ?(?:-|{_any_of('or_less')})|(?:≤|<=) ?{_END}")
_CHOICE = re.compile(rf", ?| ?/ ?| (?:{_any_of('or')}) ")
_DICE = re.compile(r"([0-9]{0,3}) ?d([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,6}))?(?: [^\W\d]{2,20}){0,3}")
_UNIT = re.compile(r"[\"'%°€$£]|[^\W\d_]{1,15}[.²³]?(?:[ /][^\W\d_]{1,15})?")


def parse_number(text: str, language: str) -> int | float | None:
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    digits = found[2].replace(" ", "")
    if language == "en" and _THOUSANDS.fullmatch(digits.partition(".")[0]):
        digits = digits.replace(",", "")
    elif language != "en" and _THOUSANDS.fullmatch(digits) and ("." in digits or digits[-1] == "0"):
        return None  # 1.500 and 1,500 are one and a half, or fifteen hundred
    digits = digits.replace(",", ".")
    if digits.count(".") > 1:
        return None
    value = float(found[1] + digits)
    return int(value) if value.is_integer() else value


def parse_integer(text: str, language: str) -> int | None:
    value = parse_number(text, language)
    return value if isinstance(value, int) else None


def parse_boolean(text: str, language: str) -> bool | None:
    return True if is_listed(text, "yes") else False if is_listed(text, "no") else None


def parse_roll(text: str, language: str) -> dict[str, Json] | None:
    text = flat(text).removesuffix(".")
    if found := _RANGE.fullmatch(text):
        # On percentile dice, 00 is a hundred, except where a table starts from it.
        high = 100 if (found[2] or found[1]) == "00" else int(found[2] or found[1])
        high = 10 if found[2] == "0" and found[1] in tuple("123456789") else high  # 9-0 on a d10
        low = int(found[1]) if found[2] else high
        return {"min": low, "max": high} if low <= high else None
    if found := _OR_MORE.fullmatch(text):
        return {"min": int(found[1] or found[2]), "max": None}
    if found := _OR_LESS.fullmatch(text):
        return {"min": None, "max": int(found[1] or found[2])}
    options = _options(text)
    if options and all(b == a + 1 for a, b in pairwise(options)):
        return {"min": options[0], "max": options[-1]}
    return None


def parse_cost(text: str, language: str) -> dict[str, Json] | None:
    if (amount := parse_number(text, language)) is not None:
        return {"min": amount, "max": amount} if isinstance(amount, int) else None
    if options := _options(flat(text)):
        return {"min": min(options), "max": max(options), "options": options}
    bounds = parse_roll(text, language)
    return bounds if bounds and bounds["min"] is not None else None


def _options(text: str) -> list[int]:
    parts = _CHOICE.split(text) if len(text) < 80 else []
    numeric = all(part.isascii() and part.isdigit() and len(part) < 10 for part in parts)
    return [int(part) for part in parts] if len(parts) > 1 and numeric else []


def parse_dice(text: str, language: str) -> dict[str, Json] | None:
    found = _DICE.fullmatch(flat(text))
    if not found or int(found[2]) < 2:
        return None
    bonus = int(found[3] + found[4]) if found[3] else 0
    return {"count": int(found[1] or 1), "sides": int(found[2]), "bonus": bonus}


def parse_quantity(text: str, language: str) -> dict[str, Json] | None:
    found = _NUMBER.match(text)
    value = parse_number(found[0], language) if found else None
    if not found or value is None:
        return None
    unit = text[found.end() :].strip()
    return {"value": value, "unit": unit or None} if not unit or _UNIT.fullmatch(unit) else None


PARSERS: dict[str, Callable[[str, str], Json]] = {
    "integer": parse_integer,
    "number": parse_number,
    "boolean": parse_boolean,
    "cost": parse_cost,
    "roll": parse_roll,
    "dice": parse_dice,
    "quantity": parse_quantity,
    "object": lambda text, language: {},
}
