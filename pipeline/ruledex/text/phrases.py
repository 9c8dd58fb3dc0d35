"""What a short text looks like: a name, a sentence, a number, nothing at all."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ruledex.core.language import in_any_language
from ruledex.core.words import words

_BRACKETS = re.compile(r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}")
_SENTENCE_END = re.compile(r"[.!?…][ \"»')\]]{0,4}$")
_NUMERIC = re.compile(
    r"[<>≤≥~x×]? ?[+-]? ?(?:[dD]?\d)[\d ,.dDx×/+%\"'()-]{0,24}"
    r"(?:[^\W\d]{1,12}\.?(?: [^\W\d]{1,8}| \d{1,4})?)?"
)
DIE = re.compile(r"(\d{0,2}) ?[dD] ?(\d{1,4}|%)")
# A refrain is under so many characters, and comes so many times and once in so many lines.
_REFRAIN, _OFTEN, _EVERY = 25, 6, 25
_BLANKS = frozenset(["", "-", "--", "—", "/", "n/a", "N/A"])


def is_listed(text: str, key: str) -> bool:
    """Whether the whole text is in one of the word lists of `languages/layout.toml`."""
    return len(text) < 40 and _key(text) in in_any_language("layout", key)


@lru_cache(maxsize=8192)
def _key(text: str) -> str:
    return " ".join(words(text))


def word_count(text: str) -> int:
    return text.count(" ") + 1 if text else 0


def usual_length(texts: Iterable[str]) -> float:
    """The median number of words in one or more texts."""
    counts = sorted(map(word_count, texts))
    return (counts[len(counts) // 2] + counts[(len(counts) - 1) // 2]) / 2


def without_brackets(text: str) -> str:
    if "(" not in text and "[" not in text and "{" not in text:
        return text.strip() or text
    return _BRACKETS.sub("", text).strip() or text


def is_blank(text: str) -> bool:
    """Nothing, or the dash that stands for nothing."""
    return text in _BLANKS


def is_capitals(text: str) -> bool:
    """In capitals, a bracketed aside apart."""
    return text.isupper() or (text[:2].isupper() and without_brackets(text).isupper())


def is_numeric(text: str) -> bool:
    """A number, a range or dice, with at most a unit after it."""
    return text.isdecimal() or (len(text) < 48 and _NUMERIC.fullmatch(text) is not None)


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-6:]) is not None


def is_sentence(text: str) -> bool:
    """Whether it reads as a clause. Capitals are a name whatever their words."""
    if text.isupper() or (" " not in text):
        return False
    found = words(text)
    if len(found) > 2 and found[0] in in_any_language("layout", "openers"):
        return True
    return len(found) > 3 and not in_any_language("layout", "verbs").isdisjoint(found)


@lru_cache(maxsize=4096)
def is_title(text: str, most_words: int = 8) -> bool:
    """Short enough, and bare enough, to name a rule or a section."""
    if len(text) > 140:
        return False
    core = without_brackets(text)
    if not 0 < word_count(core) <= most_words or not any(char.isalnum() for char in core):
        return False
    stops = core.endswith((",", ";")) or (core.endswith(".") and not core.endswith("..."))
    return not stops and not is_sentence(core)


def runs_on(text: str) -> bool:
    """Whether a line stops where no sentence or title can: on a comma, `de`, a cut word."""
    if text.endswith((",", "'", "(", "«")) or (text.endswith("-") and text[-2:-1].isalnum()):
        return True
    last = text[-12:].rpartition(" ")[2]
    # One capital is a label ("Table A") more often than a word.
    is_word = last.isalpha() and (last.islower() or (last.isupper() and len(last) > 1))
    return is_word and " " in text and is_listed(last, "linking")


def find_refrains(lines: list[str]) -> set[str]:
    """Short lines, such as `effet` on every card, that come too often to be the ends of others."""
    counts = Counter(text for text in lines if len(text) < _REFRAIN and text[-1:].isalnum())
    return {text for text, count in counts.items() if count >= max(_OFTEN, len(lines) / _EVERY)}


def may_be_value(label: str, text: str) -> bool:
    """Whether the line under a bare label is its value: a sentence is no cost or range."""
    wants_short = is_listed(label, "field_labels") and not is_listed(label, "text_columns")
    return not (wants_short and text[:1].isupper() and ends_sentence(text))
