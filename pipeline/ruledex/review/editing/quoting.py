"""Name a place of the sheet by its words alone, so that a correction outlives a revision."""

import re
from collections.abc import Iterator
from functools import cached_property

from ruledex.core.words import flat
from ruledex.document.rich import Rich
from ruledex.review.source import Printed

_WORD = re.compile(r"\S+")
_SEPARATORS = " :–—-"
_LONGEST_NAME = 10  # words: a longer line is first offered by its opening
_QUOTED = 5  # words, for `after` and `until`
_LOOKED_BACK = 50  # paragraphs


def word_spans(text: Rich) -> list[tuple[int, int]]:
    return [found.span() for found in _WORD.finditer(text.plain)]


def chosen_words(text: Rich, first: int, last: int) -> str:
    """The words from one rank to another, without a colon or a dash after them."""
    spans = word_spans(text)[first : last + 1]
    words = text.plain[spans[0][0] : spans[-1][1]] if spans else ""
    return words.rstrip(_SEPARATORS) or words


def offered_words(text: Rich, wanted: str) -> tuple[int, int]:
    """The ranks of the first and the last of some words in a line.

    Without them, of those that it opens on, before its type changes or a colon: `Feinte : …`.
    """
    spans = word_spans(text)
    if wanted and (start := text.plain.find(wanted)) >= 0:
        end = start + len(wanted)
        return sum(span[1] <= start for span in spans), sum(span[0] < end for span in spans) - 1
    colon = text.plain.find(":")
    end = min((edge for edge in (*_edges(text), colon) if edge > 0), default=len(text.plain))
    count = sum(span[0] < end for span in spans)
    return 0, (max(count, 1) if count <= _LONGEST_NAME else _QUOTED) - 1


class Quoter:
    """The keys of a `[[layout]]` table that say where it applies."""

    def __init__(self, printed: list[Printed]) -> None:
        self._printed = printed

    def place(self, at: str, number: int) -> dict[str, str]:
        """For words of a paragraph: `after` and `file`, if other lines or runs open on them too."""
        own, wanted = self._printed[number], _key(at)
        is_opening = self._opens(number, wanted)
        rivals = [
            other
            for other, text in enumerate(self._texts)
            if other != number and wanted in text and (not is_opening or self._opens(other, wanted))
        ]
        if not rivals:
            return {}
        file = own.position.file
        place = {"file": file} if file else {}
        if all(self._printed[other].position.file != file for other in rivals):
            return place
        latest = max((other for other in rivals if other < number), default=0)
        return place | self._after(range(number - 1, max(latest, number - _LOOKED_BACK) - 1, -1))

    def until(self, last: int) -> dict[str, str]:
        """What makes a passage end with a paragraph. Nothing, if the sheet ends there too."""
        following = (p.text for p in self._printed[last + 1 :] if p.text.plain)
        text = next(following, None)
        return {"until": chosen_words(text, 0, _QUOTED - 1)} if text else {}

    def _after(self, nearest_first: range) -> dict[str, str]:
        """The opening of the nearest paragraph that is printed once, else of the nearest."""
        openings = [chosen_words(self._printed[n].text, 0, _QUOTED - 1) for n in nearest_first]
        openings = [words for words in openings if any(map(str.isalpha, words))]
        once = (words for words in openings if self._whole.count(_key(words)) == 1)
        return {"after": next(once, openings[0])} if openings else {}

    def _opens(self, number: int, wanted: str) -> bool:
        text = self._printed[number].text
        return any(_key(text.plain[edge:]).startswith(wanted) for edge in (0, *_edges(text)))

    @cached_property
    def _texts(self) -> list[str]:
        return [_key(printed.text.plain) for printed in self._printed]

    @cached_property
    def _whole(self) -> str:
        return "\n".join(self._texts)


def _key(text: str) -> str:
    return "".join(flat(text).split())


def _edges(text: Rich) -> Iterator[int]:
    """The offsets where the type changes."""
    for stretch in (*text.runs, *text.faces):
        yield from stretch[:2]
