"""Numbers in digits: `1 500`, `0,5`, `1/2`, `1½`, and which of them could be two numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from ruledex.core.language import LANGUAGES, phrases

VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_DIGITS = (
    r"[1-9][0-9]{0,2}(?P<group>[ ,.])[0-9]{3}(?:(?P=group)[0-9]{3}){0,3}(?![0-9])"
    r"(?:(?!(?P=group))[.,][0-9]{1,9})?|[0-9]{1,15}(?:[.,][0-9]{1,9})?|\.[0-9]{1,9}"
)
_DECIMAL = re.compile(rf"(?:{_DIGITS})(?![0-9])")
_FRACTION = re.compile(
    rf"(?:([0-9]{{1,3}})[ -]?(?=[{VULGAR}])|([0-9]{{1,3}})[ -])?"
    rf"(?:([{VULGAR}])|([0-9]{{1,2}})([/⁄])([1-9][0-9]{{0,2}})(?![0-9]|[.,/][0-9]|[dD][0-9]))"
)
# The one form that French and English read differently.
_THREE_PLACES = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}([.,])([0-9]{3})(?![0-9]|[.,][0-9])")
_SURE_DECIMAL = re.compile(
    r"(?<![0-9.,])(?:0([.,])[0-9]+|[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,}))(?![0-9]|[.,][0-9])"
)
_SURE_GROUPS = re.compile(r"[0-9]([.,])[0-9]{3}[.,][0-9]")
_WHOLE = re.compile(r"(?<![0-9.,])[0-9]+(?![0-9]|[.,][0-9])")
_SLASHED = re.compile(r"(?<![0-9.,])([0-9]{1,9}) ?/ ?([0-9]{1,9})( ?/ ?[0-9])?")
# Other numbers around a slash are a pair or a choice: `20/60`, `2/4`, `4/5`.
_USUAL_FRACTIONS = frozenset(
    [(1, below) for below in (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 100)]
    + [(2, 3), (3, 4), (3, 8), (5, 8), (7, 8)]
)
# In a column of whole numbers that reach this, `1,500` is no one and a half.
_LARGE = 100

Reading = Literal["decimals", "thousands", "either"]


class Notation(NamedTuple):
    """How a sheet or a column writes numbers.

    `comma` and `point` say what three digits after that mark are; None leaves it to the
    language. `pairs` says that a slash parts two numbers, even in `1/2`.
    """

    language: str
    comma: Reading | None = None
    point: Reading | None = None
    pairs: bool = False


class Numeral(NamedTuple):
    """`value` is None where the digits could be two numbers."""

    value: float | None
    end: int
    is_fraction: bool = False


def tidy(number: float) -> float:
    """A number as JSON should show it: 2 rather than 2.0, and a third in six places."""
    return int(number) if number == int(number) else round(number, 6)


def numeral_at(text: str, start: int, notation: Notation) -> Numeral | None:
    """The number in digits that starts at an offset: `1 1/2` gives 1.5, and `20/60` gives 20."""
    if (found := _FRACTION.match(text, start)) and (share := _share(found, notation)):
        return Numeral(tidy(int(found[1] or found[2] or 0) + share), found.end(), True)
    found = _DECIMAL.match(text, start)
    return Numeral(_decimal(found[0], found["group"], notation), found.end()) if found else None


def _share(found: re.Match[str], notation: Notation) -> float | None:
    if found[3]:
        return unicodedata.numeric(found[3])
    above, below = int(found[4]), int(found[6])
    is_usual = (above, below) in _USUAL_FRACTIONS and not notation.pairs
    return above / below if is_usual or found[5] == "⁄" else None


def _decimal(digits: str, group: str | None, notation: Notation) -> float | None:
    if digits.isdecimal():
        return int(digits)
    if found := _THREE_PLACES.fullmatch(digits):
        reading = notation.comma if group == "," else notation.point
        reading = reading or _by_language(found[1], found[2], notation.language)
        if reading == "either":
            return None
        group = group if reading == "thousands" else None
    value = float(digits.replace(group or " ", "").replace(",", "."))
    return int(value) if value.is_integer() else value


def _by_language(mark: str, places: str, language: str) -> Reading:
    """English reads `1,500` one way. French has both habits, and pads `1,5 kg` to `1,500 kg`."""
    if places == "000":
        return "thousands"
    if _decimal_mark(language) == ".":
        return "decimals" if mark == "." else "thousands"
    return "decimals" if mark == "," and places[-1] != "0" else "either"


@cache
def _decimal_mark(language: str) -> str:
    return phrases("numbers", language)["decimal"] if language in LANGUAGES else ","


def column_notation(values: Iterable[str], language: str) -> Notation:
    """What a column shows of its own habits: beside `0,5`, `1,500` is 1.5 in any language."""
    column = "\n".join(values)
    doubtful = _THREE_PLACES.findall(column)
    comma, point = (_by_column(mark, doubtful, column, language) for mark in ",.")
    return Notation(language, comma, point, "/" in column and _has_pairs(column))


def _by_column(
    mark: str, doubtful: list[tuple[str, str]], column: str, language: str
) -> Reading | None:
    readings = {_by_language(mark, places, language) for own, places in doubtful if own == mark}
    if not readings:
        return None
    decimals = {first or second for first, second in _SURE_DECIMAL.findall(column)}
    groups = set(_SURE_GROUPS.findall(column))
    is_foreign = mark != _decimal_mark(language)
    if mark in decimals:
        return "either" if mark in groups else "decimals"
    if mark in groups or (decimals and is_foreign):
        return "thousands"
    if groups:
        return "decimals"
    wholes = [int(whole[:15]) for whole in _WHOLE.findall(column)]
    if "thousands" in readings and not decimals:
        # Three zeros are no decimals, unless every value is padded to three places.
        return "thousands" if wholes or is_foreign or len(readings) == 1 else "either"
    if "either" not in readings:
        return None
    counts = not decimals and (max(wholes, default=0) >= _LARGE or (is_foreign and len(wholes) > 1))
    return "thousands" if counts else "either"


def _has_pairs(column: str) -> bool:
    """Whether slashes part numbers here: one of them is no fraction, or `2/3` comes with `3/4`."""
    slashed = _SLASHED.findall(column)
    pairs = {(int(above), int(below)) for above, below, _ in slashed}
    steps = {pair for pair in pairs if pair[1] == pair[0] + 1}
    is_ladder = len(steps) > 1 and len(slashed) > column.count("\n") and steps == pairs
    return is_ladder or any(third for _, _, third in slashed) or not pairs <= _USUAL_FRACTIONS
