"""Give every record and section its mechanics and references, and the dataset its glossary."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from ruledex.core.diagnostics import Diagnostic
from ruledex.dataset.model import Data
from ruledex.document.markdown import plain_text
from ruledex.mechanics.glossary import Glossary, find_keywords, find_terms
from ruledex.mechanics.homonyms import Homonyms
from ruledex.mechanics.names import Names
from ruledex.mechanics.notes import Notes, marks
from ruledex.mechanics.passage import Mechanic
from ruledex.mechanics.reading import open_passage, read_mechanics
from ruledex.mechanics.texts import Holder, Text, holders, parts, texts
from ruledex.mechanics.vocabulary import Vocabulary

_NEARBY = 4
_REMEMBERED = 1024


class _Mention(NamedTuple):
    """A name as printed, the rules that bear it, and the stems around it."""

    text: str
    bearers: list[Holder]
    nearby: list[str]


_Findings = tuple[list[Mechanic], list[_Mention], list[str]]  # and the terms


def annotate(data: Data, vocabulary: Vocabulary) -> list[Diagnostic]:
    """Fill in `mechanics`, `refs` and the glossary, in place. Ids must be final."""
    names, glossary, linker = Names(data, vocabulary), Glossary(), _Linker(Notes(data))
    # The cells of a table repeat a few short values.
    read = lru_cache(_REMEMBERED)(partial(_read, vocabulary, data["language"], names))
    for holder in holders(data):
        for own in (holder, *parts(holder)):
            mechanics: list[Mechanic] = []
            mentions: list[_Mention] = []
            for text in (own_texts := texts(own)):
                stated, named, terms = read(text)
                mechanics += stated
                mentions += named
                for term in terms if holder.collection != "sections" else ():
                    glossary.add(term, holder.record["id"])
            own.record["mechanics"] = list(map(dict, _distinct(mechanics))) if mechanics else []
            own.record["refs"] = linker.link(holder, marks(own, own_texts), mentions)
    data["glossary"] = glossary.terms()
    return linker.diagnostics


def _read(vocabulary: Vocabulary, language: str, names: Names, text: Text) -> _Findings:
    markdown = text.value if text.is_markdown else ""
    passage = open_passage(plain_text(markdown) if markdown else text.value, vocabulary, language)
    tokens = passage.tokens
    if not text.is_aside:
        read_mechanics(passage)
    terms = find_terms(passage)
    known, mentions = passage.taken, []
    for bearers, start, end in names.find(passage, markdown, terms):
        nearby = tokens.stems[max(start - _NEARBY, 0) : start] + tokens.stems[end : end + _NEARBY]
        mentions.append(_Mention(tokens.quote(start, end), bearers, nearby))
        known.update(range(start, end))
    if text.is_aside:
        return [], mentions, []
    used = []
    for spelling, start, end in terms:
        used.append(spelling.term)
        known.update(range(start, end))
    if markdown:
        used += find_keywords(tokens, known)
    return passage.mechanics(), mentions, used


def _distinct(mechanics: list[Mechanic]) -> list[Mechanic]:
    """The first mention of each mechanic: saying a thing twice changes no rule."""
    if len(mechanics) < 2:
        return mechanics
    first: dict[str, Mechanic] = {}
    for mechanic in mechanics:
        first.setdefault(repr({**mechanic, "text": ""}), mechanic)
    return list(first.values())


class _Linker:
    """Turns the names and note marks of each record into its references."""

    def __init__(self, notes: Notes) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._notes = notes
        self._homonyms: dict[int, Homonyms] = {}

    def link(
        self, source: Holder, marks: Iterable[str], mentions: list[_Mention]
    ) -> list[dict[str, str]]:
        own_id = source.record["id"]
        refs = self._named(source, mentions) if mentions else {}
        for mark in marks if self._notes else ():
            if note := self._notes.find(mark, own_id):
                refs.setdefault(note, mark)
        return [{"id": id_, "text": text} for id_, text in refs.items() if id_ != own_id]

    def _named(self, source: Holder, mentions: list[_Mention]) -> dict[str, str]:
        sure = [mention.bearers[0] for mention in mentions if len(mention.bearers) == 1]
        sections = list({rule.section: None for rule in sure})[:_NEARBY]
        refs: dict[str, str] = {}
        unsure: dict[int, Diagnostic] = {}
        for text, bearers, nearby in mentions:
            target: Holder | None = bearers[0]
            if len(bearers) > 1:
                if id(bearers) not in self._homonyms:
                    self._homonyms[id(bearers)] = Homonyms(bearers)
                homonyms = self._homonyms[id(bearers)]
                if not (target := homonyms.choose(source, nearby, sections)):
                    unsure.setdefault(id(bearers), homonyms.ambiguity(source, text))
            if target:
                refs.setdefault(target.record["id"], text)
        self.diagnostics.extend(unsure.values())
        return refs
