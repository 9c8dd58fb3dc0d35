"""Join wrapped lines, mending the words that a line's end cut in two."""

import re
from collections.abc import Callable, Container, Iterable
from functools import cache, cached_property
from itertools import pairwise

from ruledex.core.language import guess_language, in_any_language
from ruledex.core.words import flat
from ruledex.document.rich import Rich, join

_CUT = re.compile(r"(-?)([^\W\d_]+)-$")
_START = re.compile(r"([^\W\d_]+)(-?)")
# A hyphen beside a figure is never the typesetter's: `2-/4`, `10-/foot`, `level-/3`.
_BESIDE_FIGURE = re.compile(r"\d-[\da-zà-ÿ]|[^\W\d_]-\d")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_WORD = 40
_SHORTEST_HALF = 3  # letters: most shorter words are also syllables
_FEWEST_CUTS = 5  # to tell that a document never hyphenates


class Joiner:
    """Tells `dépla-/cement` from `razor-/sharp`.

    It asks how the document spells the word elsewhere, then whether the document hyphenates at
    all, and only then a dictionary.
    """

    def __init__(self, text: str | Callable[[], str]) -> None:
        """`text` is the whole document, or a function that gives it if a word is ever cut."""
        self._source = text

    @cached_property
    def _text(self) -> str:
        return self._source if isinstance(self._source, str) else self._source()

    @cached_property
    def _tokens(self) -> list[str]:
        return flat(self._text).split()

    @cached_property
    def _spellings(self) -> frozenset[str]:
        """Each word, and each two words that a hyphen links."""
        found = set()
        for token in set(self._tokens):
            found.update(_WORD.findall(token))
            if "-" in token:
                pairs = pairwise(_WORD.findall(token))
                found.update(pair for pair in map("-".join, pairs) if pair in token)
        return frozenset(found)

    @cached_property
    def _never_hyphenates(self) -> bool:
        """Whether several lines end on a word's own hyphen, and none on the typesetter's."""
        cuts = [
            (cut[2], rest[1])
            for above, below in pairwise(self._tokens)
            if above[-1] == "-" and (cut := _CUT.search(above[-_LONGEST_WORD:]))
            if (rest := _START.match(below))
        ]
        own = sum(f"{start}-{rest}" in self._spellings for start, rest in cuts)
        added = sum(start + rest in self._spellings for start, rest in cuts)
        return own >= _FEWEST_CUTS * (added + 1)

    @cached_property
    def _dictionary(self) -> Container[str]:
        return _dictionary(guess_language(self._text))

    def join(self, lines: Iterable[Rich]) -> Rich:
        """The lines as one paragraph."""
        stretches: list[list[Rich]] = []  # the lines of a stretch meet without a space
        for line in lines:
            if not stretches or not (last := stretches[-1][-1]).plain.endswith("-"):
                stretches.append([line])
                continue
            cut = _CUT.search(last.plain[-_LONGEST_WORD:])
            if cut and line.plain.startswith("-"):  # some repeat the hyphen on the next line
                line = line.cut(1)
            rest = _START.match(line.plain)
            if rest and self._is_suspended(cut, line.plain):
                stretches.append([line])
            elif cut and rest:
                if not self._keeps_hyphen(cut[2], rest[1], in_compound=bool(cut[1] or rest[2])):
                    stretches[-1][-1] = last.cut(0, len(last.plain) - 1)
                stretches[-1].append(line)
            elif _BESIDE_FIGURE.fullmatch(last.plain[-2:] + line.plain[:1]):
                stretches[-1].append(line)
            else:
                stretches.append([line])
        parts = [stretch[0] if len(stretch) == 1 else join(stretch, "") for stretch in stretches]
        return parts[0] if len(parts) == 1 else join(parts)

    def _is_suspended(self, cut: re.Match[str] | None, below: str) -> bool:
        """Whether the hyphen waits for a later word, as in `one-/or two-handed`."""
        link, _, after = below.partition(" ")
        if link not in in_any_language("layout", "conjunctions"):
            return False
        if not cut:
            return True
        return "-" in after.partition(" ")[0] and not self._is_word(cut[2] + link)

    def _is_word(self, word: str) -> bool:
        return flat(word) in self._spellings or word.lower() in self._dictionary

    def _keeps_hyphen(self, start: str, rest: str, in_compound: bool) -> bool:
        if rest[0].isupper() and not start.isupper():
            return True
        first, second = flat(start), flat(rest)
        if f"{first}-{second}" in self._spellings:
            return True
        if first + second in self._spellings:
            return False
        is_prefix = first in in_any_language("layout", "prefixes")
        is_suffix = second in in_any_language("layout", "suffixes")
        if self._never_hyphenates or (is_prefix and is_suffix):
            return True
        if self._is_word(start + rest):
            return False
        if in_compound or is_prefix or (is_suffix and len(rest) > _SHORTEST_HALF):
            return True
        if second in in_any_language("layout", "endings"):
            return False
        is_second = is_suffix or (len(rest) >= _SHORTEST_HALF and rest.lower() in self._dictionary)
        return is_second and len(start) >= _SHORTEST_HALF and start.lower() in self._dictionary


@cache
def _dictionary(language: str) -> Container[str]:
    """The words of a language. Loading them takes a tenth of a second or more, so it waits."""
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary
