"""One version of an edited text: its senses, its sentences, and what a word is in them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.negations import read_negations
from ruledex.changes.senses import Sense, grammar, read_senses
from ruledex.changes.tokens import Text

_SENTENCE_ENDS = frozenset(".!?")
_CLAUSE_ENDS = frozenset(".!?,;:(")


class Passage:
    """`edits` are the ranges of tokens that differ from the other version."""

    def __init__(self, text: Text, edits: Iterable[range], words: Lexicon) -> None:
        self.text, self.known = text, grammar(words.language)
        self.tokens = self.known.tokens(text)
        senses = list(read_senses(text, words))
        self.edits = list(edits)
        self.edited = {at for edit in self.edits for at in edit}
        phrases = (s for s in senses if s.weight == "strong" and s.end > s.start + 1)
        self._in_phrases = {at for sense in phrases for at in range(sense.start, sense.end)}
        found = read_negations(text, words)
        self.negations = [span for span in found if span[-1] not in self._in_phrases]
        # The `plus` that closes a negation says nothing more.
        closing = {span[-1] for span in self.negations}
        completions = words.words["completions"]
        self.senses = [
            s for s in senses if s.start not in closing or self.word(s) not in completions
        ]
        ends = (at + 1 for at, token in enumerate(self.tokens) if token in _SENTENCE_ENDS)
        self._starts = [0, *ends, len(self.tokens) + 1]

    def is_edited(self, sense: Sense) -> bool:
        return not self.edited.isdisjoint(range(sense.start, sense.end))

    @cached_property
    def edited_tokens(self) -> set[str]:
        return {self.tokens[at] for at in self.edited}

    @cached_property
    def edited_fillers(self) -> set[str]:
        used = {at for sense in self.senses for at in range(sense.start, sense.end)}
        return {self.tokens[at] for at in self.edited - used}

    def senses_in(self, tokens: range) -> list[Sense]:
        start, stop = (
            bisect_left(self.senses, at, key=lambda sense: sense.start)
            for at in (tokens.start, tokens.stop)
        )
        return self.senses[start:stop]

    def is_in_phrase(self, at: int) -> bool:
        """Whether a token is part of a set phrase, as `moins` is in `au moins`."""
        return at in self._in_phrases

    def sentence(self, at: int) -> range:
        """The tokens of the sentence around one."""
        index = bisect_right(self._starts, at)
        return range(self._starts[index - 1], min(self._starts[index], len(self.tokens)))

    def word(self, sense: Sense) -> str:
        return "".join(self.tokens[sense.start : sense.end])

    def quote(self, senses: list[Sense]) -> str:
        return self.text.quote(senses[0].start, senses[-1].end) if senses else ""

    def before(self, at: int) -> str:
        """The token before one, over an apostrophe; a full stop at the start."""
        return next((t for t in reversed(self.tokens[max(at - 2, 0) : at]) if t != "'"), ".")

    def after(self, sense: Sense) -> str:
        return next(iter(self.tokens[sense.end : sense.end + 1]), ".")

    def is_capitalised(self, sense: Sense) -> bool:
        """Whether it has a capital that no start of a sentence explains, as `Armure` has."""
        printed = self.text.keys[sense.start]
        if len(printed) > 1 and printed.isupper():
            return not self.text.plain.isupper()
        offset = self.text.offset(sense.start)
        before = self.text.plain[max(offset - 3, 0) : offset]
        opens = "\n" in before or self.before(sense.start) in {*_SENTENCE_ENDS, ":", "...", "-"}
        return printed[0].isupper() and not opens

    def is_noun(self, sense: Sense) -> bool:
        """Whether it follows a determiner or a number."""
        words, before = self.known.words, self.before(sense.start)
        is_determiner = before in words["articles"] or before in words["possessives"]
        return (is_determiner and not self._is_infinitive(sense)) or before[-1].isdecimal()

    def is_state(self, sense: Sense) -> bool:
        """Whether it follows `est` or `becomes`, and no preposition makes a passive of it."""
        words = self.known.words
        is_passive = self.after(sense) in words["prepositions"]
        return self.before(sense.start) in words["copulas"] and not is_passive

    def is_verb(self, sense: Sense) -> bool:
        """Whether it follows a subject, opens an order, or takes an object."""
        words, before = self.known.words, self.before(sense.start)
        if self.is_noun(sense) or self.is_state(sense) or self.is_capitalised(sense):
            return False
        if before in words["subjects"] or sense.topic in ("verb", "effect"):
            return True
        after = self.after(sense)
        has_object = (
            after in words["objects"] or after in words["possessives"] or after[0].isdecimal()
        )
        if before in _CLAUSE_ENDS:
            return has_object or self.word(sense).endswith(self.known.letters["order_endings"])
        return self._is_infinitive(sense) or (has_object and before not in words["prepositions"])

    def _is_infinitive(self, sense: Sense) -> bool:
        has_ending = self.word(sense).endswith(self.known.letters["infinitive_endings"])
        has_object = self.after(sense) in self.known.words["objects"]
        return has_ending and (has_object or self.before(sense.start) in self.known.words["modals"])
