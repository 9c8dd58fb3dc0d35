"""Find the places where a text names a rule, and leave alone the common words that look alike."""

import re
from collections.abc import Iterator

from ruledex.core.language import in_any_language
from ruledex.dataset.model import Data
from ruledex.mechanics.grammar import words
from ruledex.mechanics.lexicon import Lexicon, Match
from ruledex.mechanics.notes import is_notes
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.texts import Holder, holders
from ruledex.mechanics.tokens import Memo, Tokens, stems
from ruledex.mechanics.vocabulary import Spelling, Vocabulary

_EMPHASIS = re.compile(r"(\*(?<![\\*]\*)\*{0,2})([^*\n]{3,80})\1")
_OPENERS = frozenset('«"(:')
_SHORTEST_NAME = 3


class Names:
    """Each name and alias, with the records that bear it. Notes are named by their mark alone."""

    def __init__(self, data: Data, vocabulary: Vocabulary) -> None:
        self._lexicon: Lexicon[list[Holder]] = Lexicon()
        cues = [*in_any_language("references", "rule_words")]
        self._cues = Lexicon((cue, cue) for cue in cues + vocabulary.table.get("rule_words", []))
        aliases = {_key(k): names for k, names in vocabulary.table.get("aliases", {}).items()}
        skipped = {"sections", *(name for name in data["collections"] if is_notes(data, name))}
        for holder in holders(data):
            if holder.collection not in skipped:
                name = holder.record["name"]
                declared = aliases.get(_key(name), ()) if aliases else ()
                short = [name.partition(" (")[0]] if name.endswith(")") else []
                for each in (name, *short, *holder.record.get("aliases", ()), *declared):
                    self._add(each, holder)

    def _add(self, name: str, holder: Holder) -> None:
        if len(name) >= _SHORTEST_NAME and name.lower() != name.upper():
            bearers = self._lexicon.add(_name_stems(name), [])
            if not bearers or bearers[-1] is not holder:
                bearers.append(holder)

    def find(
        self, passage: Passage, markdown: str, terms: list[Match[Spelling]]
    ) -> Iterator[Match[list[Holder]]]:
        """The names in a passage, given its Markdown if it is prose, and the game terms in it."""
        tokens, lexicon = passage.tokens, self._lexicon
        places = tokens.capitals() if markdown else range(len(tokens.stems) - 1)
        emphasis = _emphasis(markdown) if "*" in markdown else {}
        if emphasis and (italic := {first for first, is_it in emphasis.values() if is_it}):
            places = sorted({*places, *tokens.places(italic & lexicon.openings)})
        in_terms = {at: t.end for t in terms for at in range(t.start, t.end)} if terms else {}
        done = 0
        for name in lexicon.among(tokens, places):
            if name.start < done or name.start in passage.closed:
                continue
            done = name.end
            key = "".join(tokens.stems[name.start : name.end])
            if not markdown and _is_item(tokens, name.start, name.end):
                is_reference = name.start not in in_terms
            elif not tokens.printed[name.start][0].isupper():
                is_reference = key in emphasis and emphasis[key][1]
            elif self._cues.before_any(tokens, name.start, _OPENERS):
                is_reference = True
            elif in_terms.get(name.start, 0) >= name.end:
                is_reference = False
            else:
                is_reference = _stands_out(tokens, name.start, name.end, key in emphasis)
            if is_reference:
                yield name


def _name_stems(name: str) -> list[str]:
    """A name's stems without the punctuation at its end: the text may say Repli for "Repli !"."""
    found = stems(name)
    while found and found[-1] in "!?.:":
        found.pop()
    return found


# The same labels are in bold in every rule.
_phrase_stems = Memo(_name_stems).__getitem__


def _key(name: str) -> str:
    return "".join(_name_stems(name))


def _emphasis(markdown: str) -> dict[str, tuple[str, bool]]:
    """The key of each emphasised phrase, with its first stem and whether it is in italics."""
    found = {}
    for stars, phrase in _EMPHASIS.findall(markdown):
        if parts := _phrase_stems(phrase):
            found["".join(parts)] = (parts[0], stars != "**")
    return found


def _is_item(tokens: Tokens, start: int, end: int) -> bool:
    """Whether words are a whole item of a list such as "légère, lancer (6 m)"."""
    return tokens.stems[start - 1] in ("", ",") and tokens.stems[end] in ("", ",", "(")


def _stands_out(tokens: Tokens, start: int, end: int, emphasised: bool) -> bool:
    """Whether words that start with a capital are printed as a name, whole."""
    opens = tokens.opens_sentence(start)
    if opens and tokens.stems[end] == ":":
        return False  # a label
    if emphasised or end - start == len(tokens.stems) - 1:
        return True
    first = tokens.printed[start]
    if end == start + 1:
        if first.isupper():
            return not any(_is_stressed(tokens, at) for at in (start - 1, end))
        opens_list = tokens.stems[end] == "," and tokens.printed[end + 1].istitle()
        return (opens_list or not opens) and not _is_in_longer_name(tokens, start)
    if not opens or any(word[0].isupper() for word in tokens.printed[start + 1 : end]):
        return True
    is_verb = first.endswith(tuple(in_any_language("references", "verb_endings")))
    return not is_verb and tokens.stems[start] not in words("small_words", topic="references")


def _is_stressed(tokens: Tokens, at: int) -> bool:
    stressed = words("stressed_words", topic="references")
    return tokens.printed[at].isupper() and tokens.stems[at] in stressed


def _is_in_longer_name(tokens: Tokens, at: int) -> bool:
    """The Garde of "Test de Garde" or of "Garde Royale" is not the rule Garde."""
    of = words("of")
    before = at - 1 - (tokens.stems[at - 1] in of)
    if before >= 0 and tokens.printed[before].istitle() and not tokens.opens_sentence(before):
        return True
    after = at + 1 + (tokens.stems[at + 1] in of)
    return tokens.printed[after].istitle() or "-" in (tokens.gap(at), tokens.gap(at + 1))
