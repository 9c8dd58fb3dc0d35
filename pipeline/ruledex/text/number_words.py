"""Numbers in words: `quatre-vingt-dix-sept`, `two and a half`, `un quart d'` before `heure`."""

import re
from functools import cache
from typing import NamedTuple

from ruledex.core.language import LANGUAGES, phrases
from ruledex.core.words import flat

_WORD = re.compile(r"([ '-]?)([^\W\d_]+)")
_LONGEST = 20  # words


class Grammar(NamedTuple):
    """One language's table of `languages/numbers.toml`."""

    words: dict[str, int]
    shares: dict[str, int]
    articles: frozenset[str]
    doubtful: frozenset[str]
    of: frozenset[str]
    link: str
    links_tens: bool

    @property
    def openers(self) -> frozenset[str]:
        """The words that a number can start with."""
        return self.articles.union(self.words, self.shares)


class Word(NamedTuple):
    text: str
    end: int
    after_hyphen: bool


_NO_WORD = Word("", 0, False)


class Spelt(NamedTuple):
    """A `weak` number may be an ordinary word: `un`, or the `neuf` of `un arc neuf`."""

    value: float
    end: int
    weak: bool = False


@cache
def grammar(language: str) -> Grammar:
    table = phrases("numbers", language)
    articles, doubtful, of = (frozenset(table[key]) for key in ("articles", "doubtful", "of"))
    links = table["and"], table["and_after_tens"]
    return Grammar(table["words"], table["shares"], articles, doubtful, of, *links)


@cache
def _grammars() -> dict[str, Grammar]:
    """The language of each word that opens a number, since sheets mix them."""
    return {word: grammar(code) for code in LANGUAGES for word in grammar(code).openers}


def openers() -> frozenset[str]:
    """The words that a number can start with, in any language."""
    return frozenset(_grammars())


@cache
def measure_units() -> frozenset[str]:
    """The words for lengths and times, in the singular and the plural."""
    tables = (phrases("mechanics", code)[key] for code in LANGUAGES for key in ("lengths", "times"))
    units = {flat(word) for table in tables for spellings in table.values() for word in spellings}
    return frozenset(units | {f"{unit}s" for unit in units})


def words_at(text: str, start: int, most: int = _LONGEST) -> list[Word]:
    """The flat words that follow each other from an offset, as far as any other sign."""
    found: list[Word] = []
    while len(found) < most and (word := _WORD.match(text, start)):
        start = word.end()
        found.append(Word(flat(word[2]), start, word[1] == "-"))
    return found


def spelt_at(text: str, start: int, language: str) -> Spelt | None:
    """The longest number in words at an offset. A share counts only before a unit."""
    first = _WORD.match(text, start)
    opener = flat(first[2]) if first and not first[1] else ""
    if opener not in _grammars():
        return None
    own = grammar(language)
    rules = own if opener in own.words else _grammars()[opener]
    words = [*words_at(text, start), *[_NO_WORD] * 4]
    value, count = _cardinal(words, rules)
    if share := _share(words, count, value, rules):
        return share
    if not count:
        return None
    before_plural = words[count].text.endswith(("s", "x"))
    is_doubtful = opener in rules.articles or (opener in rules.doubtful and not before_plural)
    return Spelt(value, words[count - 1].end, count == 1 and is_doubtful)


def added_share(text: str, start: int) -> Spelt | None:
    """Reads the `et demie` of `une heure et demie`, and `and a half`, from the space before it."""
    words = [*words_at(text, start, 3), *[_NO_WORD] * 2]
    for rules in map(grammar, LANGUAGES):
        share = words[1 + (words[1].text in rules.articles)]
        # A third is more often a rank: "two rounds and a third".
        if words[0].text == rules.link and rules.shares.get(share.text) in (2, 4):
            # "2 heures et demi-dégâts" and "1 round and half damage" add nothing.
            is_whole = text[share.end : share.end + 1] != "-" or words[0].after_hyphen
            if is_whole and (rules.links_tens or share is words[2]):
                return Spelt(1 / rules.shares[share.text], share.end)
    return None


def _share(words: list[Word], count: int, value: int, rules: Grammar) -> Spelt | None:
    """Reads `half an`, `une demi-` and `trois quarts d'`, up to the unit that follows."""
    parts = rules.shares.get(words[count].text)
    if not parts:
        return None
    last = count + (words[count + 1].text in rules.of)
    last += words[last + 1].text in rules.articles
    # "The third round" is a rank, where "a third of a mile" is a share.
    if words[last + 1].text not in measure_units() or (parts == 3 and last == count):
        return None
    return Spelt((value if count else 1) / parts, words[last].end)


def _cardinal(words: list[Word], rules: Grammar) -> tuple[int, int]:
    """The value of the whole number that the words open with, and how many of them it takes."""
    last = 1 if words[0].text in rules.articles else rules.words.get(words[0].text)
    if last is None:
        return 0, 0
    done, value, count = (last, 0, 1) if last >= 1000 else (0, last, 1)
    while (following := _following(words, count, last, rules)) is not None:
        part, taken = following
        if part >= 1000 and value and (not done or value * part < done):
            done, value = done + value * part, 0
        elif part == 100 and 0 < value < 20:
            value *= 100
        elif part == 20 and last == 4 and rules.links_tens:
            value += 76  # quatre-vingts
        elif 0 < part < _room(last, value):
            value += part
        else:
            break
        last, count = part, taken
    return done + value, count


def _room(last: int, value: int) -> int:
    """What the next word must stay under to add to a number: `vingt-neuf`, `soixante-douze`."""
    if last >= 100:
        return last
    if last < 10 or last % 10:
        return 0
    return 20 if value % 100 in (60, 80) else 10


def _following(words: list[Word], at: int, last: int, rules: Grammar) -> tuple[int, int] | None:
    """The value of the next word of a number, past an `et`, and how many words that makes."""
    is_linked = words[at].text == rules.link
    word = words[at + is_linked]
    is_one = rules.links_tens and word.text in rules.articles and last >= 20
    part = 1 if is_one else rules.words.get(word.text)
    if part is None or (is_one and last < 100 and not (is_linked or word.after_hyphen)):
        return None
    if is_linked and not _may_link(last, part, rules.words.get(words[at + 2].text, 0), rules):
        return None
    return part, at + is_linked + 1


def _may_link(last: int, part: int, after: int, rules: Grammar) -> bool:
    """`Vingt et un` and `a hundred and five` are one number; `entre dix et vingt` has two."""
    if rules.links_tens:
        return last >= 20 and part in (1, 11)
    # In "between one hundred and two hundred", the second number starts at the link.
    return last >= 100 and part < 100 and after not in (100, last)
