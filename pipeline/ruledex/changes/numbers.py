"""Read the numbers of a text, in digits or in words."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.tokens import Text


class Number(NamedTuple):
    """A `weak` one (an article, a rank, a share) counts only against another number.

    `values` has more than one reading for a share: "half" is 0.5, or the 2 of "divided by 2".
    """

    values: tuple[str, ...]
    start: int
    end: int
    weak: bool = False

    @property
    def is_dice(self) -> bool:
        return "d" in self.values[0]


def read_numbers(text: Text, words: Lexicon) -> Iterator[Number]:
    tokens, end = text.flat, 0
    for at, token in enumerate(tokens):
        if at < end:
            continue
        if token[-1].isdecimal():
            yield _in_digits(tokens, at)
        elif token in words.numbers:
            value, end = _in_words(tokens, at, words)
            before_plural = end < len(tokens) and tokens[end].endswith(("s", "x"))
            doubtful = token in words.words["doubtful_numbers"] and not before_plural
            yield Number((str(value),), at, end, doubtful and end == at + 1)
        elif token in words.amounts:
            yield Number(tuple(f"{value:g}" for value in words.amounts[token]), at, at + 1, True)


def by_value(text: Text, words: Lexicon) -> list[str]:
    """The flat tokens, with each number spelt one way."""
    tokens: list[str] = []
    done = 0
    for number in read_numbers(text, words):
        tokens += [*text.flat[done : number.start], number.values[0]]
        done = number.end
    return tokens + text.flat[done:]


def _in_digits(tokens: list[str], at: int) -> Number:
    token = tokens[at]
    if "d" in token:
        return Number((f"1{token}" if token[0] == "d" else token,), at, at + 1)
    whole, _, decimals = token.replace(",", ".").partition(".")
    value = f"{whole.lstrip('0') or 0}.{decimals}".rstrip("0").rstrip(".")
    sign = tokens[at - 1] if at else ""
    # The dash of "1-3" is no sign; that of "1d6-1" is one.
    if sign in ("+", "-") and not (at > 1 and tokens[at - 2].isdecimal()):
        return Number((f"-{value}" if sign == "-" else value,), at - 1, at + 1)
    return Number((value,), at, at + 1)


def _in_words(tokens: list[str], at: int, words: Lexicon) -> tuple[int, int]:
    """The value of the longest number that starts here, and where it ends."""
    thousands, value, end = 0, words.numbers[tokens[at]], at + 1
    last = value
    while True:
        ahead = end
        linked = False
        while ahead < len(tokens) and tokens[ahead] in {"-", *words.words["number_links"]}:
            linked = linked or tokens[ahead] != "-"
            ahead += 1
        word = tokens[ahead] if ahead < len(tokens) else ""
        is_one = word in words.words["articles"] and ahead > end and last >= 20
        part = 1 if is_one else words.numbers.get(word)
        if part is None or (linked and last < 100 and not (last >= 20 and part in (1, 11))):
            break
        if part == 1000 and not thousands and value < 1000:
            thousands, value = value * 1000, 0
        elif part == 100 and 1 < last < 20:
            value += last * 99
        elif part == 20 and last == 4:
            value += 76
        elif last >= 10 and last % 10 == 0 and part < last:
            value += part
        else:
            break
        last, end = part, ahead + 1
    return thousands + value, end
