"""Name a place of the sheet by its words alone, so that a correction outlives a revision."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate
from typing import Any

from ruledex.core.diagnostics import Position, RuledexError
from ruledex.core.words import flat
from ruledex.document.rich import Rich
from ruledex.document.tree import Document
from ruledex.layout import quotable
from ruledex.layout.corrections.model import Correction, Place
from ruledex.review.editing.toml_text import Table
from ruledex.review.source import Printed

_WORD = re.compile(r"\S+")
_NOT_WORD = re.compile(r"[\W_]+")
_SEPARATORS = " :,;–—-"
_LONGEST_NAME = 10  # words: a longer line is first offered by its opening
_LENGTHS = (5, 12)  # words quoted by `after` and `until`: the second, if the first is not enough
_NEAR = 500  # lines above a place, where its words may come back
_TRIED = 40  # lines above a place, among which `after` is chosen


def word_spans(text: Rich) -> list[tuple[int, int]]:
    return [found.span() for found in _WORD.finditer(text.plain)]


def chosen_words(text: Rich, first: int, last: int) -> str:
    """The words from one rank to another, without a colon, a comma or a dash after them."""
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
    return 0, (max(count, 1) if count <= _LONGEST_NAME else _LENGTHS[0]) - 1


class Quoter:
    """The keys of a `[[layout]]` table that say where it applies: as few as lead back there."""

    def __init__(self, document: Document) -> None:
        self._places = quotable(document)

    def place(self, at: str, position: Position, line: str = "") -> Table:
        """For words at a position, in the paragraph that reads `line` if that is known.

        Nothing, if the words alone mean this place. A page comes last, since pages shift.
        """
        if not (meant := self._meant(position, at, line)):
            message = f"«{at}» is set aside here, or is not on one line"
            raise RuledexError("stale-correction", message, "Choose other words.")
        for keys in self._narrowings(meant, at):
            with suppress(RuledexError):
                if self._places.find(Correction(at, "text", **keys)).order == meant.order:
                    return keys
        message = f"«{at}» cannot be told from the same words elsewhere"
        raise RuledexError("stale-correction", message, "Choose more words, or another line.")

    def until(self, last: Printed) -> Table:
        """What makes a passage end with a paragraph; at the sheet's end, just before it."""
        end = self._meant(last.position, "", last.text.plain)
        if not end:
            return {}
        following = (
            place
            for place in self._places.all[end.order + 1 :]
            if place.block.text.plain and not (end.table is place.table and _in_row(place, end))
        )
        text = next(following, end).block.text
        before = [flat(place.block.text.plain) for place in self._places.all[: end.order]]
        openings = (chosen_words(text, 0, count - 1) for count in _LENGTHS)
        unseen = (o for o in openings if not any(b.startswith(flat(o)) for b in before[-_NEAR:]))
        return {"until": next(unseen, chosen_words(text, 0, _LENGTHS[-1] - 1))}

    def _meant(self, position: Position, at: str, line: str) -> Place | None:
        """The line of the mended document that a paragraph became, or became a part of."""
        there = [place for place in self._places.all if covers(place.block.position, position)]
        there = [place for place in there if _key(at) in _key(place.block.text.plain)]

        def likeness(place: Place) -> tuple[bool, ...]:
            text = _key(place.block.text.plain)
            in_cell = place.block.position.cell == position.cell
            return in_cell, _key(line) in text or text in _key(line), text.startswith(_key(at))

        return max(there, key=likeness, default=None)

    def _narrowings(self, meant: Place, at: str) -> Iterator[dict[str, Any]]:
        position = meant.block.position
        yield {}
        file = {"file": position.file} if position.file else {}
        yield file
        above = self._places.all[max(meant.order - _TRIED, 0) : meant.order][::-1]
        for count in _LENGTHS:
            for place in above:
                words = chosen_words(place.block.text, 0, count - 1)
                if any(map(str.isalpha, words)) and self._is_first(words, place):
                    yield {"after": words}
        before = meant.block.text.plain[: max(meant.block.text.plain.find(at), 0)].split()
        for count in _LENGTHS if before else ():
            yield {"after": " ".join(before[-count:])}
        if position.page:
            yield file | {"page": position.page}

    def _is_first(self, words: str, place: Place) -> bool:
        return self._whole.find(_key(words)) == self._offsets[place.order]

    @cached_property
    def _keys(self) -> list[str]:
        return [_key(place.block.text.plain) + "\n" for place in self._places.all]

    @cached_property
    def _whole(self) -> str:
        return "".join(self._keys)

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(map(len, self._keys))]


def covers(place: Position, at: Position) -> bool:
    """Whether a position runs over the line where another starts."""
    return place.file == at.file and place.line <= at.line <= place.end_line


def _in_row(place: Place, other: Place) -> bool:
    return place.table is not None and place.row == other.row


def _key(text: str) -> str:
    return _NOT_WORD.sub("", flat(text))


def _edges(text: Rich) -> Iterator[int]:
    """The offsets where the type changes."""
    for stretch in (*text.runs, *text.faces):
        yield from stretch[:2]
