"""Find the negations of a text, and leave out the words that only look like one."""

from collections.abc import Iterator

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.tokens import Text

# How many tokens may stand between the two halves of a negation.
_REACH = 8
_CLAUSE_ENDS = frozenset(".,;:!?()")


def read_negations(text: Text, words: Lexicon) -> Iterator[range]:
    """The tokens of each negation. "ne ... pas" is one, and "ne ... que" is none."""
    tokens, lists, end = text.flat, words.words, 0
    for at, token in enumerate(tokens):
        is_particle = token in lists["particles"]
        if at < end or not (is_particle or token in lists["negations"]):
            continue
        if _in_idiom(tokens, at, words) or not _is_that_word(text, at, words):
            continue
        if not is_particle:
            yield range(at - 2 if token == "t" else at, at + 1)
        elif found := _closed(tokens, at, end, words):
            end = found.stop
            yield found


def _closed(tokens: list[str], at: int, done: int, words: Lexicon) -> range | None:
    """The negation that a particle opens, if it opens one."""
    lists = words.words
    for ahead in range(at + 1, min(at + _REACH, len(tokens))):
        token = tokens[ahead]
        if token in _CLAUSE_ENDS or token in lists["particles"]:
            break
        if token in lists["restrictions"]:
            return None
        if token in lists["completions"] and not _is_noun(tokens, ahead, words):
            while ahead + 1 < len(tokens) and tokens[ahead + 1] in lists["completions"]:
                ahead += 1
            return range(at, ahead + 1)
    start = at
    while start > max(at - _REACH, done) and tokens[start - 1] not in _CLAUSE_ENDS:
        start -= 1
    before = tokens[start:at]
    # "Aucun allié ne bouge" was counted at its first word.
    counted = any(token in lists["negations"] and token in lists["completions"] for token in before)
    if counted or any(phrase in " ".join(before) for phrase in words.expletive_after):
        return None
    return range(at, min(at + (3 if tokens[at + 1 : at + 2] == ["'"] else 2), len(tokens)))


def _is_that_word(text: Text, at: int, words: Lexicon) -> bool:
    """Whether a token that is spelt like a negation is one: not "né", "n" alone or "un pas"."""
    tokens, token = text.flat, text.flat[at]
    if len(token) == 1:
        return tokens[at + 1 : at + 2] == ["'"] or (at > 1 and tokens[at - 1] == "'")
    return text.keys[at].isascii() and not _is_noun(tokens, at, words)


def _is_noun(tokens: list[str], at: int, words: Lexicon) -> bool:
    if not at or tokens[at] not in words.words["completions"]:
        return False
    before = tokens[at - 1]
    return before in words.words["determiners"] or before in words.numbers or before.isdecimal()


def _in_idiom(tokens: list[str], at: int, words: Lexicon) -> bool:
    starts = (
        (idiom, at - idiom.index(tokens[at])) for idiom in words.idioms if tokens[at] in idiom
    )
    return any(
        start >= 0 and tokens[start : start + len(idiom)] == idiom for idiom, start in starts
    )
