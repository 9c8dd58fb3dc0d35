"""Read the numbers of a rule with their units, and tell whether two of them agree."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from ruledex.changes.lexicon import lexicon
from ruledex.changes.numbers import Number, read_numbers
from ruledex.changes.tokens import Text
from ruledex.core.language import whole_topic

_TOLERANCE = 0.03
_DICE = "dice"


class Unit(NamedTuple):
    """`sizes` has each size that translators give it, the most usual first."""

    kind: str
    sizes: tuple[float, ...]
    power: int = 1


class Measure(NamedTuple):
    """A number as printed. `values` has a roll such as `2d6`, or each reading of a number.

    A `weak` one may be an ordinary word, such as `un`: it can agree, but never disagrees.
    """

    text: str
    values: tuple[str, ...]
    unit: Unit | None
    sign: str
    weak: bool

    @property
    def kind(self) -> str:
        return _DICE if "d" in self.values[0] else self.unit.kind if self.unit else ""

    @property
    def dimension(self) -> tuple[str, int]:
        """Its kind and power, such as `("length", 2)` for m². Only equal ones are compared."""
        return self.kind, self.unit.power if self.unit else 1

    @property
    def amounts(self) -> list[float]:
        return [float(value) for value in self.values if value.replace(".", "", 1).isdecimal()]


@cache
def _units() -> dict[str, Unit]:
    table = whole_topic("translations")["units"]
    return {
        w: Unit(kind, tuple(sizes)) for key, (kind, *sizes) in table.items() for w in key.split()
    }


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(whole_topic("translations")["words"][key].split())


def read_measures(text: Text, language: str, label: str = "") -> Iterator[Measure]:
    """The numbers of a text. A unit in its `label`, as in `Range (ft)`, goes for bare ones."""
    in_brackets = Text(label.partition("(")[2]).flat
    default = next((_units()[word] for word in in_brackets if word in _units()), None)
    numbers = list(read_numbers(text, lexicon(language)))
    for index, number in enumerate(numbers):
        before = [
            token for token in text.flat[max(number.start - 2, 0) : number.start] if token != "."
        ]
        if before and before[-1] in _words("pages"):
            continue
        unit, end = _unit(text, number)
        following = numbers[index + 1] if index + 1 < len(numbers) else None
        if not unit and following and _are_linked(text, number, following):
            unit = _unit(text, following)[0]
        sign, start = _sign(text, number)
        values = tuple(value.removeprefix("-") for value in number.values)
        # `une minute` is a number, and the `dix mille` of `dix mille-pattes` is none.
        is_one = text.flat[number.start] in lexicon(language).words["articles"]
        in_a_word = text.flat[end - 1].isalpha() and text.flat[end : end + 1] == ["-"]
        weak = number.weak and not is_one if unit else number.weak or in_a_word
        yield Measure(text.quote(start, end), values, unit or default, sign, weak)


def _sign(text: Text, number: Number) -> tuple[str, int]:
    """A number's sign and its start. A dash that stands apart is a sign only after a roll."""
    at = number.start
    if text.flat[at] not in ("+", "-"):
        return "", at
    is_apart = text.spans[at][1] < text.spans[at + 1][0]
    is_dash = text.flat[at] == "-" and is_apart and not (at and text.flat[at - 1][-1].isdecimal())
    return ("", at + 1) if is_dash else (text.flat[at], at)


def _are_linked(text: Text, first: Number, second: Number) -> bool:
    between = text.flat[first.end : second.start]
    return len(between) == 1 and between[0] in _words("links") and not second.weak


def _unit(text: Text, number: Number) -> tuple[Unit | None, int]:
    """The unit in or after a number, and where it ends: `20-foot`, `5 cubic feet`, `9 m²`."""
    if number.unit:
        return _units().get(number.unit[0]), number.end
    start = number.end + (text.flat[number.end : number.end + 1] == ["-"])
    first, second, *_ = *text.flat[start : start + 2], "", ""
    for name, other in ((second, first), (first, second)):
        power = 2 if other in _words("squared") else 3 if other in _words("cubed") else 0
        # A `10-foot cube` has sides of 10 feet, where `10 cubic feet` is a volume.
        if power and start == number.end and (unit := _units().get(name)) and unit.kind == "length":
            sizes = (*(size**power for size in unit.sizes), *unit.sizes)
            return Unit(unit.kind, sizes, power), start + 2
    return (_units()[first], start + 1) if first in _units() else (None, number.end)


def agree(one: Measure, other: Measure) -> bool:
    """Whether both say the same, as `30 feet` and `9 mètres` do."""
    if one.sign and other.sign and one.sign != other.sign:
        return False
    same_figure = not set(one.values).isdisjoint(other.values)
    if _DICE in (one.kind, other.kind) or not (one.unit and other.unit):
        return same_figure
    if one.kind != other.kind:
        return False
    if one.kind == "degrees":
        pairs = product(one.amounts, other.amounts)
        return same_figure or any(_is_celsius(a, b) or _is_celsius(b, a) for a, b in pairs)
    if one.unit == other.unit:
        return same_figure
    is_exact = len(one.unit.sizes) == len(other.unit.sizes) == 1
    for a, size, b, other_size in product(
        one.amounts, one.unit.sizes, other.amounts, other.unit.sizes
    ):
        if math.isclose(a * size, b * other_size, rel_tol=1e-9 if is_exact else _TOLERANCE):
            return True
        if not is_exact and (
            _rounds(a * size / other_size, b) or _rounds(b * other_size / size, a)
        ):
            return True
    return False


def _rounds(exact: float, printed: float) -> bool:
    """Whether a conversion was rounded to a whole number that is still near it: 7.5 to 8."""
    return abs(exact - printed) <= min(0.5, printed / 5) and printed == round(printed)


def _is_celsius(fahrenheit: float, celsius: float) -> bool:
    """Whether two temperatures agree within 3 °C. A measure has no sign, so both are tried."""
    return any(abs(abs((sign * fahrenheit - 32) / 1.8) - celsius) <= 3 for sign in (1, -1))
