"""Numbers in digits or words, their signs, and dice."""

import re
from typing import NamedTuple

from ruledex.mechanics.grammar import links, number_words, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Tokens

TIMES = frozenset("x×*")
_OPERATORS = TIMES | {"/"}
_SIGNS = {"+": 1, "-": -1}
_USUAL_SIDES = frozenset([3, 4, 6, 8, 10, 12, 20, 100])
# Several d6 read as digits: no die has that many sides.
_DIGIT_DICE = (66, 666)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:(?: [0-9]{3})+|,000|(?:,[0-9]{3}){2,})")
# 1,500 is one and a half in French and fifteen hundred in English.
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_DECIMAL = re.compile(r"[0-9]+[.,][0-9]+")
_MOST_DIGITS = 12


class Amount(NamedTuple):
    """A number or a roll. `start` is that of its sign, and `sign` is 0 where it has none."""

    start: int
    end: int
    number: float | None = None
    dice: str | None = None
    sign: int = 0


def digits(token: str) -> float | None:
    """The value of a token in digits."""
    if not "0" <= token < ":" or len(token) > _MOST_DIGITS:
        return None
    if token.isdecimal():
        return int(token)
    if _THOUSANDS.fullmatch(token):
        return int(token.replace(" ", "").replace(",", ""))
    if _DECIMAL.fullmatch(token) and not _AMBIGUOUS.fullmatch(token):
        return tidy(float(token.replace(",", ".")))
    return None


def whole(token: str) -> int | None:
    """The value of a token that is a whole number in digits."""
    number = digits(token)
    return number if isinstance(number, int) else None


def tidy(number: float) -> float:
    """A number as JSON should show it: 2 rather than 2.0."""
    return int(number) if number == int(number) else round(number, 6)


def read_amount(passage: Passage, at: int) -> Amount | None:
    """The amount of which this token is the first number. Dice are noted on the way."""
    tokens = passage.tokens
    word = tokens.stems[at]
    if word == "%":
        is_die = tokens.stems[at - 1] == "d" and not tokens.gap(at)
        return _roll(passage, at - 1, at + 1, 1, 100) if is_die else None
    number = number_words().get(word) or digits(word)
    # The stem of the French "à" is the English "a".
    if number is None or (len(word) == 1 and not tokens.printed[at].isascii()):
        return None
    if tokens.stems[at - 1] == "d" and not tokens.gap(at):
        return _unless_term(tokens, _lone_die(passage, at - 1))
    if isinstance(number, int) and number and (dice := _counted_dice(passage, at, number)):
        return _unless_term(tokens, dice)
    if _is_part(tokens, at):
        return None
    sign = _sign(passage, at)
    return Amount(at - abs(sign), at + 1, number, None, sign)


def _unless_term(tokens: Tokens, roll: Amount | None) -> Amount | None:
    """The 1d4 of "2d6 + 1d4" or "3 + 1d4" is a roll, but only a part of the amount."""
    if not roll or not roll.dice:
        return None
    is_added = tokens.stems[roll.start - 1] in _SIGNS and tokens.at(roll.start - 2)[:1].isdigit()
    return None if is_added else roll


def _is_part(tokens: Tokens, at: int) -> bool:
    """Whether a number belongs to a code, a range, a fraction or a product."""
    before = tokens.stems[at - 1]
    if before in _OPERATORS or before == "-":
        follows_number = tokens.at(at - 2)[:1].isdigit()
        return follows_number or (before == "-" and not tokens.gap(at - 1))
    return before.isalpha() and not tokens.gap(at)


def _sign(passage: Passage, at: int) -> int:
    tokens = passage.tokens
    sign = _SIGNS.get(tokens.stems[at - 1], 0)
    if not sign or tokens.at(at - 2)[:1].isdigit() or not tokens.stems[at][0].isdigit():
        return 0
    if not tokens.gap(at) or tokens.at(at - 2) in words("of"):
        return sign
    # Apart from its number, a sign is mostly a dash, or an addition as in "égal à Force + 2".
    stat = passage.vocabulary.stats.before(tokens, at - 1)
    return sign if stat and tokens.stems[stat.start - 1] not in links() else 0


def _lone_die(passage: Passage, letter: int) -> Amount | None:
    """D10 is a die, and D2 a level of difficulty in a game that has them."""
    sides = whole(passage.tokens.stems[letter + 1])
    if sides in _USUAL_SIDES and passage.tokens.gap(letter + 2) != "-":
        return _roll(passage, letter, letter + 2, 1, sides)
    return None


def _counted_dice(passage: Passage, at: int, count: int) -> Amount | None:
    tokens = passage.tokens
    if at + 1 in passage.taken:
        return None
    if tokens.stems[at + 1] == "d" and not tokens.gap(at + 2):
        sides = 100 if tokens.stems[at + 2] == "%" else whole(tokens.stems[at + 2])
        apart = tokens.gap(at + 1)
        if sides in _DIGIT_DICE:
            return Amount(at, at + 3)
        if sides and sides > 1 and (not apart or sides in _USUAL_SIDES):
            return _roll(passage, at, at + 3, count, sides)
    if passage.vocabulary.table and (die := passage.vocabulary.dice.at(tokens, at + 1)):
        return _roll(passage, at, die.end, count, die.value.sides, die.value.key)
    return None


def _roll(
    passage: Passage, start: int, end: int, count: int, sides: int, die: str | None = None
) -> Amount:
    tokens = passage.tokens
    bonus = stat = None
    if sign := _SIGNS.get(tokens.at(end)):
        number = whole(tokens.at(end + 1))
        if number is not None and not _starts_more(passage, end + 2):
            bonus, end = sign * number, end + 2
        elif sign > 0 and (added := passage.vocabulary.stats.at(tokens, end + 1)):
            stat, end = added.value, added.end
    passage.add("dice", start, end, count=count, sides=sides, bonus=bonus, stat=stat, die=die)
    passage.take(start, end)
    written = f"{count}d{sides}{f'{bonus:+}' if bonus else ''}{f'+{stat}' if stat else ''}"
    sign = _sign(passage, start) if start - 2 not in passage.taken else 0
    return Amount(start - abs(sign), end, dice=f"{count} {die}" if die else written, sign=sign)


def _starts_more(passage: Passage, at: int) -> bool:
    """Whether the number before this token counts other dice, or is a rate."""
    tokens = passage.tokens
    word = tokens.at(at)
    if word in words("per") or word in _OPERATORS or passage.vocabulary.dice.at(tokens, at):
        return True
    return word == "d" and not tokens.gap(at + 1)
