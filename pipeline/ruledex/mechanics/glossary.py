"""Collect the game's terms: those of the vocabulary, and keywords printed in capitals."""

import re
from collections.abc import Iterator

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
    if not passage.vocabulary.terms:
        return []
    return [
        term
        for term in passage.vocabulary.terms.scan(tokens)
        if not (term.value.needs_capital and tokens.printed[term.start].islower())
    ]


def find_keywords(tokens: Tokens, known: set[int]) -> Iterator[str]:
    """Words in capitals outside the `known` tokens, unless the capitals are only for stress."""
    printed = tokens.printed
    places = [at for at in tokens.capitals() if printed[at].isupper()]
    if not places or all(len(printed[at]) == 1 for at in places):
        return
    small = words("small_words", topic="references")
    stressed = words("stressed_words", topic="references")
    for start, end in _runs(places):
        if end - start > _LONGEST_KEYWORD or not stressed.isdisjoint(tokens.stems[start:end]):
            continue
        free = [
            i for i in range(start, end) if i not in known and _may_be_keyword(tokens, i, small)
        ]
        for first, last in _runs(free):
            if max(map(len, printed[first:last])) <= _LONGEST_INITIALS:
                yield from printed[first:last]
            else:
                yield tokens.quote(first, last)


def _runs(places: list[int]) -> list[list[int]]:
    """The start and the end of each stretch of places that follow each other."""
    runs: list[list[int]] = []
    for at in places:
        if runs and runs[-1][1] == at:
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    return runs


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
