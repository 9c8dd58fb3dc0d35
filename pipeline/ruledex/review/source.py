"""The sheet as rows of cells to show: its own lines, or its blocks where it has none to read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from ruledex.core.diagnostics import Position
from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Block, Furniture, Heading, Note, PageBreak, Paragraph, Table
from ruledex.readers import Reading

_TAG = re.compile(r"(</?[a-zA-Z][^<>]{0,200}>)")
_ENDS_BLOCK = re.compile(r"</(?:p|li|div|h\d)>|<br")
_BAR = re.compile(r"(?<!\\)\|")
_LONG = 40
_EMPHASIS = {BOLD: "bold", ITALIC: "italic", BOLD | ITALIC: "bold italic"}


class Printed(NamedTuple):
    """A paragraph or a heading as its reader gave it. `number` counts them from 0."""

    number: int
    text: Rich
    position: Position


class Piece(NamedTuple):
    """A cell, or a whole line, with the paragraphs that were read from it."""

    text: str
    html: Markup
    printed: Sequence[Printed] = ()


class Line(NamedTuple):
    """`style` is `row` for a table's row, whose pieces are its cells; else there is one piece."""

    position: Position
    style: str
    pieces: Sequence[Piece]

    def widths(self) -> list[int]:
        """The columns that each cell takes: a long text runs over the blank cells after it."""
        widths = [1] * len(self.pieces)
        long = None
        for index, piece in enumerate(self.pieces):
            if piece.text:
                long = index if len(piece.text) > _LONG else None
            elif long is not None:
                widths[long], widths[index] = widths[long] + 1, 0
        return widths


class Transcript:
    """`lines` are the rows to show, and `printed` is every paragraph in reading order.

    With `is_verbatim`, the lines are the file's own. Markup and quoted values are unreadable as
    they stand, and a binary file has no lines: those are shown as they were read.
    """

    def __init__(self, reading: Reading) -> None:
        self.printed: list[Printed] = []
        read = list(self._block_lines(reading.document.blocks))
        self._by_line: dict[tuple[str | None, int], list[Printed]] = defaultdict(list)
        for printed in self.printed:
            at = printed.position
            for number in range(at.line, at.end_line + 1):
                self._by_line[at.file, number].append(printed)
        files = files_of(reading)
        self.is_verbatim = all(map(_has_own_lines, files.values()))
        shown: dict[str | None, list[Line]] = defaultdict(list)
        for line in (*read, *map(_set_aside, reading.document.furniture)):
            shown[line.position.file].append(line)
        self.lines: list[Line] = []
        for file, own in files.items():
            if file:
                title = Piece(file, escape(file))
                self.lines.append(Line(Position(0, 0, file=file), "file", [title]))
            if _has_own_lines(own):
                typed = enumerate((own.text or "").removesuffix("\n").split("\n"), 1)
                self.lines += (self._own_line(line, n, file, own.format) for n, line in typed)
            else:
                self.lines += sorted(shown[file], key=lambda line: line.position.line)

    def at(self, position: Position) -> list[Printed]:
        """The paragraphs on a position's lines; only those of its cell, if it has one there."""
        numbers = range(position.line, position.end_line + 1)
        found = {p.number: p for n in numbers for p in self._by_line.get((position.file, n), ())}
        in_cell = [p for p in found.values() if position.cell and p.position.cell == position.cell]
        return in_cell or list(found.values())

    def _own_line(self, line: str, number: int, file: str | None, format: str) -> Line:
        cells, position = _cells(line, format), Position(number, number, file=file)
        style = "row" if cells != [line] else "text" if line.strip() else "blank"
        pieces = [
            _verbatim(cell, self.at(position._replace(cell=column if style == "row" else None)))
            for column, cell in enumerate(cells, 1)
        ]
        return Line(position, style, pieces)

    def _block_lines(self, blocks: Iterable[Block]) -> Iterator[Line]:
        for block in blocks:
            if isinstance(block, Table):
                if block.title:
                    start = block.position._replace(end_line=block.position.line)
                    yield Line(start, "heading", [self._piece([Paragraph(block.title, start)])])
                for row in block.rows:
                    cells = [self._piece(() if cell.span else cell.blocks) for cell in row.cells]
                    yield Line(row.position, "row", cells)
            elif isinstance(block, Heading):
                yield Line(block.position, "heading", [self._piece([block])])
            elif isinstance(block, Paragraph):
                yield Line(block.position, "text", [self._piece([block], block.marker)])
            elif isinstance(block, Note):
                yield Line(block.position, "text", [self._piece(block.blocks, f"[{block.mark}]")])
            elif not isinstance(block, PageBreak):
                yield from self._block_lines(block.blocks)

    def _piece(self, blocks: Iterable[Block], marker: str = "") -> Piece:
        numbered = enumerate(paragraphs(blocks), len(self.printed))
        own = [Printed(number, block.text, block.position) for number, block in numbered]
        self.printed += own
        html = Markup("<br>").join(_styled(p.text) for p in own)
        plain = " ".join(p.text.plain or " ".join(m.label for m in p.text.marks) for p in own)
        return Piece(plain, escape(f"{marker} " if marker else "") + html, own)


def files_of(reading: Reading) -> dict[str | None, Reading]:
    """The reading of each file of a book by name, or of the one sheet under None."""
    return dict(reading.files.items()) if reading.files else {None: reading}


def paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph | Heading]:
    """Every paragraph and heading in the blocks, in reading order."""
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield block
        elif isinstance(block, Table):
            cells = (cell for row in block.rows for cell in row.cells if not cell.span)
            yield from paragraphs(inner for cell in cells for inner in cell.blocks)
        elif not isinstance(block, PageBreak):
            yield from paragraphs(block.blocks)


def _cells(line: str, format: str) -> list[str]:
    if format == "text":
        return line.split("\t")
    if not line.lstrip().startswith("|"):
        return [line]
    cells = _BAR.split(line.strip()[1:])
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells


def _verbatim(text: str, printed: Sequence[Printed]) -> Piece:
    """The very characters, with tags dimmed so that the words stand out."""
    parts = [
        Markup('<span class="tag{}">{}</span>').format(" end" * bool(_ENDS_BLOCK.match(part)), part)
        if index % 2
        else part
        for index, part in enumerate(_TAG.split(text.replace("\f", "␌")))
    ]
    return Piece(text.strip(), Markup("").join(parts), printed)


def _has_own_lines(reading: Reading) -> bool:
    return reading.format in ("text", "markdown")


def _set_aside(furniture: Furniture) -> Line:
    return Line(furniture.position, "furniture", [Piece(furniture.text, escape(furniture.text))])


def _styled(text: Rich) -> Markup:
    inserts = [(mark.offset, 1, f"<sup>{escape(mark.label)}</sup>") for mark in text.marks]
    for run in text.runs:
        inserts += [
            (run.start, 2, f'<span class="{_EMPHASIS[run.style]}">'),
            (run.end, 0, "</span>"),
        ]
    parts, done = [], 0
    for offset, _, tag in sorted(inserts, key=lambda insert: insert[:2]):
        parts += [escape(text.plain[done:offset]), Markup(tag)]
        done = offset
    return Markup("").join([*parts, text.plain[done:]])
