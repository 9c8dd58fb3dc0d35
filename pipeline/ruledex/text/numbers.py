"""The one reading of a number, in digits or in words, for fields, mechanics and the diff."""

import re
from functools import cache
from typing import Literal, NamedTuple

from ruledex.core.language import LANGUAGES, in_any_language, phrases
from ruledex.core.words import flat
from ruledex.text.number_words import added_share, measure_units, spelt_at, words_at
from ruledex.text.numerals import Notation, Numeral, numeral_at, tidy

_UNIT = re.compile(r"[ -]?([^\W\d_]+)")
_SUBUNITS = re.compile(r"( ?)([0-9]{1,3})(?![0-9]|[.,/][0-9]|[dD][0-9]| ?%)(?:mi?n\b|cm\b)?")
_INCHES = re.compile(r"' ?(1[01]|[0-9])(?:\"|'')")
_MARK = re.compile(r"(?:\"|'')|'(?![^\W\d_])")
_OPENING = {mark: re.compile(rf"(?<![^\s(\[]){mark}(?=\S)") for mark in "\"'"}
# A quotation that opened further back than this is taken to be closed.
_LONGEST_QUOTATION = 200
# A smaller number in words after a unit starts something else: "une heure deux ou trois fois".
_FEWEST_SPELT = 10

Form = Literal["digits", "fraction", "words", "weak"]


class Number(NamedTuple):
    """`value` is None where the print could be two numbers, as `1,500` in French.

    `unit` is the span of a unit printed inside the number: the `m` of `1m50`.
    A `weak` form may be an ordinary word, such as `un`.
    """

    value: float | None
    end: int
    form: Form
    unit: tuple[int, int] | None = None


def number_at(text: str, start: int, notation: Notation) -> Number | None:
    """The number that starts at an offset, without its sign.

    `1 500`, `1½`, `vingt-quatre`, `1m50` and `an hour and a half` are each one number.
    """
    if numeral := numeral_at(text, start, notation):
        number = Number(numeral.value, numeral.end, "fraction" if numeral.is_fraction else "digits")
    elif spelt := spelt_at(text, start, notation.language):
        number = Number(tidy(spelt.value), spelt.end, "weak" if spelt.weak else "words")
    else:
        return None
    return (_with_rest(text, number, number.value) if type(number.value) is int else None) or number


def _with_rest(text: str, number: Number, whole: int) -> Number | None:
    """Add what is printed after a whole number, or after its unit: a share, or a smaller unit."""
    end = number.end
    if found := _INCHES.match(text, end):
        return Number(tidy(whole + int(found[1]) / 12), found.end(), "digits", (end, end + 1))
    if not (unit := _UNIT.match(text, end)):
        return None
    word, form = flat(unit[1]), "words" if number.form == "weak" else number.form
    if word in _links() and (share := added_share(text, end)):
        return Number(whole + share.value, share.end, form)
    if word in measure_units() and (share := added_share(text, unit.end())):
        return Number(whole + share.value, share.end, form, unit.span(1))
    if word in _subdivided() and (rest := _subunits(text, unit.end(), _subdivided()[word])):
        value = None if rest.value is None else tidy(whole + rest.value)
        return Number(value, rest.end, form, unit.span(1))
    return None


def _subunits(text: str, start: int, size: int) -> Numeral | None:
    """The share that the `50` of `1m50` or of `un mètre cinquante` adds. `1m5` is unsure."""
    if found := _SUBUNITS.match(text, start):
        count, end, is_apart = int(found[2]), found.end(), bool(found[1])
        if len(found[2]) != len(str(size - 1)) or count >= size:
            is_power = found[2] in ("2", "3")  # m2 and m3 are a surface and a volume
            return None if is_apart or is_power else Numeral(None, end)
    elif text[start : start + 1] == " " and (spelt := spelt_at(text, start + 1, "")):
        count, end, is_apart = int(spelt.value), spelt.end, True
        if not _FEWEST_SPELT <= count < size:
            return None
    else:
        return None
    return None if is_apart and _counts_something(text, end) else Numeral(count / size, end)


def _counts_something(text: str, end: int) -> bool:
    """The 10 of `à 3 m 10 fois` is a number of its own, and the 50 of `1 m 50 de haut` is not."""
    following = words_at(text, end, 1)
    return bool(following) and following[0].text not in in_any_language("layout", "linking")


@cache
def _links() -> frozenset[str]:
    return frozenset(phrases("numbers", code)["and"] for code in LANGUAGES)


@cache
def _subdivided() -> dict[str, int]:
    tables = (phrases("numbers", code)["subdivided"] for code in LANGUAGES)
    return {unit: int(size) for table in tables for size, units in table.items() for unit in units}


def length_mark(text: str, end: int) -> tuple[Literal["inch", "foot"], int] | None:
    """The unit that a mark right after a number stands for, and where the mark ends.

    `6"` is six inches and `6'` six feet, but the mark of `"rank 6"` closes a quotation.
    """
    if not (found := _MARK.match(text, end)):
        return None
    mark = found[0][0]
    start = max(text.rfind("\n", 0, end) + 1, end - _LONGEST_QUOTATION)
    openings = [opening.end() for opening in _OPENING[mark].finditer(text, start, end)]
    if openings and not re.search(rf"{mark}(?!\w)", text[openings[-1] : end]):
        return None
    return "foot" if found[0] == "'" else "inch", found.end()
