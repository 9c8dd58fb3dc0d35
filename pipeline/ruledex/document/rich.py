"""A line of text with its emphasis and note marks kept beside it, not inside it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ruledex.document.looks import Face

BOLD = 1
ITALIC = 2


class Run(NamedTuple):
    """A stretch of emphasis. `style` is BOLD, ITALIC or both."""

    start: int
    end: int
    style: int


class Mark(NamedTuple):
    """A note mark, printed just before the character at `offset`."""

    offset: int
    label: str


class Stretch(NamedTuple):
    """A stretch of text in one face."""

    start: int
    end: int
    face: Face


class Rich(NamedTuple):
    """Text on one line. Runs are in order and never overlap; so are faces, where there are any.

    Marks stay out of `plain`, so that a 4 with the note 1 is never read as 41.
    """

    plain: str
    runs: tuple[Run, ...] = ()
    marks: tuple[Mark, ...] = ()
    faces: tuple[Stretch, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.plain or self.marks)

    def cut(self, start: int, end: int | None = None) -> "Rich":
        """The part between two offsets, without the spaces at its ends."""
        end = len(self.plain) if end is None else end
        part = self.plain[start:end]
        plain = part.strip()
        if not self.runs and not self.marks and not self.faces:
            return Rich(plain)
        first = start + len(part) - len(part.lstrip())
        size = len(plain)
        runs = tuple([
            Run(max(run.start - first, 0), min(run.end - first, size), run.style)
            for run in self.runs
            if run.end > first and run.start < first + size
        ])  # fmt: skip
        faces = tuple(
            Stretch(max(start - first, 0), min(end - first, size), face)
            for start, end, face in self.faces
            if end > first and start < first + size
        )
        # A mark on a boundary goes with the words before it.
        marks = tuple(
            Mark(min(max(mark.offset - first, 0), size), mark.label)
            for mark in self.marks
            if start < mark.offset <= end or mark.offset == start == 0
        )
        return Rich(plain, runs, marks, faces)

    def delete(self, pattern: re.Pattern[str]) -> "Rich":
        """The text without the characters that the pattern matches."""
        gaps = [found.span() for found in pattern.finditer(self.plain)]
        if not gaps:
            return self
        edges = _moved([edge for run in self.runs for edge in run[:2]], gaps)
        runs = [Run(next(edges), next(edges), run.style) for run in self.runs]
        ends = _moved([edge for stretch in self.faces for edge in stretch[:2]], gaps)
        faces = [Stretch(next(ends), next(ends), stretch.face) for stretch in self.faces]
        offsets = _moved([mark.offset for mark in self.marks], gaps)
        return Rich(
            pattern.sub("", self.plain),
            tuple(run for run in runs if run.start < run.end),
            tuple(Mark(next(offsets), mark.label) for mark in self.marks),
            tuple(stretch for stretch in faces if stretch.start < stretch.end),
        )

    def lead(self, style: int) -> int:
        """The length of the opening that has this style throughout, spaces aside."""
        end = 0
        for run in self.runs:
            if not run.style & style or self.plain[end : run.start].strip():
                break
            end = run.end
        return end

    @property
    def face(self) -> Face:
        """The face of its longest stretch."""
        return (
            max(self.faces, key=lambda part: part.end - part.start).face if self.faces else Face()
        )

    def is_all(self, style: int) -> bool:
        """Whether every word has this style."""
        end = self.lead(style)
        return end > 0 and not any(char.isalnum() for char in self.plain[end:])


EMPTY = Rich("")


def join(parts: Iterable[Rich], separator: str = " ") -> Rich:
    """Texts end to end. Emphasis that only the separator interrupts becomes one run."""
    texts: list[str] = []
    runs: list[Run] = []
    marks: list[Mark] = []
    faces: list[Stretch] = []
    size = 0
    for part in parts:
        if texts and part.plain:
            size += len(separator)
        for start, end, style in part.runs:
            first = size + start
            if start == 0 and runs and runs[-1][1:] == (size - len(separator), style):
                first = runs.pop().start
            runs.append(Run(first, size + end, style))
        for start, end, face in part.faces:
            first = faces.pop().start if faces and faces[-1].face == face else size + start
            faces.append(Stretch(first, size + end, face))
        marks += (Mark(size + offset, label) for offset, label in part.marks)
        if part.plain:
            texts.append(part.plain)
            size += len(part.plain)
    return Rich(separator.join(texts), tuple(runs), tuple(marks), tuple(faces))


def _moved(offsets: list[int], gaps: list[tuple[int, int]]) -> Iterator[int]:
    """Where rising offsets land once the gaps are closed."""
    index = removed = 0
    for offset in offsets:
        while index < len(gaps) and gaps[index][1] <= offset:
            removed += gaps[index][1] - gaps[index][0]
            index += 1
        inside = max(0, offset - gaps[index][0]) if index < len(gaps) else 0
        yield offset - removed - inside
