"""The numbers of a text by their tokens, in the form in which two versions are compared."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.tokens import Text
from ruledex.text.numbers import number_at
from ruledex.text.numerals import VULGAR, Notation


class Number(NamedTuple):
    """A `weak` one (an article, a rank, a share) counts only against another number.

    `values` has more than one reading for a share: "half" is 0.5, or the 2 of "divided by 2".
    `unit` holds the unit that is printed inside the number, as in "1m50".
    """

    values: tuple[str, ...]
    start: int
    end: int
    weak: bool = False
    unit: tuple[str, ...] = ()

    @property
    def is_dice(self) -> bool:
        return "d" in self.values[0]


def read_numbers(text: Text, words: Lexicon) -> Iterator[Number]:
    """Every number of a text: rolls, numbers in digits or in words, ranks and shares."""
    tokens, end, notation = text.flat, 0, Notation(words.language)
    for at, token in enumerate(tokens):
        if at < end:
            continue
        in_digits = token[-1].isdecimal() or token in VULGAR
        if in_digits and "d" in token:
            yield Number((f"1{token}" if token[0] == "d" else token,), at, at + 1)
        elif (in_digits or token in words.numbers) and (number := _read(text, at, notation)):
            end = number.end
            if tokens[end : end + 1] == ["%"] and number.values[0].isdecimal():
                number = number._replace(values=(*number.values, f"{int(number.values[0]) / 100}"))
            if (
                token in words.words["pronouns"]
                and tokens[at - 1] in words.words["before_pronouns"]
            ):
                number = number._replace(weak=True)
            yield _signed(tokens, number) if in_digits else number
        elif in_digits:
            yield Number((token,), at, at + 1)
        elif token in words.amounts:
            yield Number(tuple(f"{value:g}" for value in words.amounts[token]), at, at + 1, True)


def by_value(text: Text, words: Lexicon) -> list[str]:
    """The flat tokens, with each number spelt one way."""
    tokens: list[str] = []
    done = 0
    for number in read_numbers(text, words):
        tokens += [*text.flat[done : number.start], number.values[0], *number.unit]
        done = number.end
    return tokens + text.flat[done:]


def _read(text: Text, at: int, notation: Notation) -> Number | None:
    """The number that starts at a token. One that could be two is its print, equal to no other."""
    start = text.offset(at)
    if not (number := number_at(text.plain, start, notation)):
        return None
    value = text.plain[start : number.end] if number.value is None else f"{number.value:.15g}"
    unit = (text.flat[text.token_from(number.unit[0])],) if number.unit else ()
    return Number((value,), at, text.token_from(number.end), number.form == "weak", unit)


def _signed(tokens: list[str], number: Number) -> Number:
    at, value = number.start, number.values[0]
    sign = tokens[at - 1] if at else ""
    # The dash of "1-3" is no sign; that of "1d6-1" is one.
    if sign in ("+", "-") and not (at > 1 and tokens[at - 2].isdecimal()):
        return number._replace(values=(f"-{value}" if sign == "-" else value,), start=at - 1)
    return number
