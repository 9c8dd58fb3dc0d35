"""Collect the game's terms: those of the vocabulary, and keywords printed in capitals."""

import re
from collections.abc import Iterator
from itertools import groupby

from ruledex.core.words import slug
from ruledex.dataset.model import Term
from ruledex.mechanics.grammar import words
from ruledex.mechanics.lexicon import Match
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Tokens, stems
from ruledex.mechanics.vocabulary import Spelling

_ROMAN = re.compile(r"[IVX]+")
_LONGEST_KEYWORD = 4
_LONGEST_INITIALS = 3


def find_terms(passage: Passage) -> list[Match[Spelling]]:
    """The terms of the vocabulary that a passage uses."""
    tokens = passage.tokens
    return [
        term
        for term in passage.vocabulary.terms.scan(tokens)
        if not (term.value.needs_capital and tokens.printed[term.start].islower())
    ]


def find_keywords(tokens: Tokens, known: set[int]) -> Iterator[str]:
    """Words in capitals outside the `known` tokens, unless the capitals are only for stress."""
    printed = tokens.printed
    places = [at for at in tokens.capitals() if printed[at].isupper()]
    if all(len(printed[at]) == 1 for at in places):
        return
    small = words("small_words", topic="references")
    stressed = words("stressed_words", topic="references")
    for _, group in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0]):
        run = [at for _, at in group]
        if len(run) > _LONGEST_KEYWORD or any(tokens.stems[at] in stressed for at in run):
            continue
        for is_keyword, part in groupby(
            run, key=lambda at: at not in known and _may_be_keyword(tokens, at, small)
        ):
            keyword = list(part) if is_keyword else []
            if all(len(printed[at]) <= _LONGEST_INITIALS for at in keyword):
                yield from (printed[at] for at in keyword)
            else:
                yield tokens.quote(keyword[0], keyword[-1] + 1)


def _may_be_keyword(tokens: Tokens, at: int, small: frozenset[str]) -> bool:
    word = tokens.printed[at]
    return len(word) > 1 and tokens.stems[at] not in small and not _ROMAN.fullmatch(word)


class Glossary:
    """Spellings that differ by case, accent, hyphen or plural are one term."""

    def __init__(self) -> None:
        self._records: dict[str, dict[str, None]] = {}
        self._same: dict[str, dict[str, None]] = {}
        self._spellings: dict[str, str] = {}

    def add(self, term: str, record: str) -> None:
        if term not in self._same:
            key = "".join(stems(term))
            self._same[term] = self._records.setdefault(key, {})
            # The choice must not depend on the order of the rules.
            spellings = (self._spellings.get(key, term), term)
            self._spellings[key] = min(spellings, key=lambda spelling: (len(spelling), spelling))
        self._same[term][record] = None

    def terms(self) -> list[Term]:
        """Each term with the rules that use it, in the order of their ids."""
        found: dict[str, Term] = {}
        for key, term in self._spellings.items():
            id_ = f"glossary/{slug(term)}"
            earlier = found[id_]["records"] if id_ in found else []
            records = list(dict.fromkeys([*earlier, *self._records[key]]))
            found[id_] = {"id": id_, "term": term, "records": records}
        return [found[id_] for id_ in sorted(found) if id_ != "glossary/"]
