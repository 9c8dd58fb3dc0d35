"""Numbers in digits or words, their signs, and dice."""

from typing import NamedTuple

from ruledex.mechanics.grammar import links, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Tokens
from ruledex.text.numbers import Number

TIMES = frozenset("x×*")
_OPERATORS = TIMES | {"/"}
_SIGNS = {"+": 1, "-": -1}
_USUAL_SIDES = frozenset([3, 4, 6, 8, 10, 12, 20, 100])
# Several d6 read as digits: no die has that many sides.
_DIGIT_DICE = (66, 666)
_MOST_DIGITS = 12


class Amount(NamedTuple):
    """A number or a roll. `start` is that of its sign, and `sign` is 0 where it has none.

    Its unit is at `end`, and what follows the unit, as in "1m50", stops at `through`.
    `is_measure` is for what only a unit can follow, such as a fraction.
    """

    start: int
    end: int
    number: float | None = None
    dice: str | None = None
    sign: int = 0
    through: int = 0
    is_measure: bool = False
    is_article: bool = False


def whole(token: str) -> int | None:
    """The value of a token of digits alone."""
    return int(token) if token.isdecimal() and len(token) <= _MOST_DIGITS else None


def lone_number(tokens: Tokens, at: int) -> float | None:
    """The value of a number that is one token, and no article."""
    found = tokens.number(at)
    is_alone = found and found.form != "weak" and tokens.token_from(found.end) == at + 1
    return found.value if found and is_alone else None


def read_amount(passage: Passage, at: int) -> Amount | None:
    """The amount of which this token is the first number. Dice are noted on the way."""
    tokens = passage.tokens
    word = tokens.stems[at]
    if word == "%":
        is_die = tokens.stems[at - 1] == "d" and not tokens.gap(at)
        return _roll(passage, at - 1, at + 1, 1, 100) if is_die else None
    # The stem of the French "à" is the English "a".
    if tokens.printed[at] in ("à", "À") or not (number := tokens.number(at)):
        return None
    if tokens.stems[at - 1] == "d" and not tokens.gap(at):
        return _unless_term(tokens, _lone_die(passage, at - 1))
    through = tokens.token_from(number.end)
    count = number.value if isinstance(number.value, int) and not number.unit else 0
    if count and (dice := _counted_dice(passage, at, through, count)):
        return _unless_term(tokens, dice)
    is_part = _is_part(tokens, at) or (number.form == "words" and tokens.at(at - 1).isdecimal())
    # The rest of the number starts no other: the "quatre" of "vingt-quatre".
    passage.take(at + 1, through)
    if number.value is None or is_part:
        return None
    sign = _sign(passage, at)
    end = tokens.token_from(number.unit[0]) if number.unit else through
    is_measure = bool(number.unit) or _is_share(number)
    is_article = number.form == "weak" and word in words("articles")
    return Amount(at - abs(sign), end, number.value, None, sign, through, is_measure, is_article)


def _is_share(number: Number) -> bool:
    return number.form != "digits" and 0 < (number.value or 0) < 1


def _unless_term(tokens: Tokens, roll: Amount | None) -> Amount | None:
    """The 1d4 of "2d6 + 1d4" or "3 + 1d4" is a roll, but only a part of the amount."""
    if not roll or not roll.dice:
        return None
    is_added = tokens.stems[roll.start - 1] in _SIGNS and tokens.at(roll.start - 2)[:1].isdigit()
    return None if is_added else roll


def _is_part(tokens: Tokens, at: int) -> bool:
    """Whether a number belongs to a code, a range, a fraction or a product."""
    before = tokens.stems[at - 1]
    if before in (".", ",") and not tokens.gap(at) and not tokens.gap(at - 1):
        return tokens.at(at - 2)[:1].isdigit()
    if before in _OPERATORS or before == "-":
        follows_number = tokens.at(at - 2)[:1].isdigit()
        return follows_number or (before == "-" and not tokens.gap(at - 1))
    return before.isalpha() and not tokens.gap(at)


def _sign(passage: Passage, at: int) -> int:
    tokens = passage.tokens
    sign = _SIGNS.get(tokens.stems[at - 1], 0)
    if not sign or tokens.at(at - 2)[:1].isdigit() or not tokens.stems[at][0].isnumeric():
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


def _counted_dice(passage: Passage, start: int, at: int, count: int) -> Amount | None:
    """The roll whose count is printed from `start` up to `at`."""
    tokens = passage.tokens
    if at in passage.taken:
        return None
    if tokens.stems[at] == "d" and not tokens.gap(at + 1):
        sides = 100 if tokens.stems[at + 1] == "%" else whole(tokens.stems[at + 1])
        apart = tokens.gap(at)
        if sides in _DIGIT_DICE:
            return Amount(start, at + 2)
        if sides and sides > 1 and (not apart or sides in _USUAL_SIDES):
            return _roll(passage, start, at + 2, count, sides)
    if passage.vocabulary.table and (die := passage.vocabulary.dice.at(tokens, at)):
        return _roll(passage, start, die.end, count, die.value.sides, die.value.key)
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
