"""The sheet as rows of cells to show: its own lines, or its blocks where it has none to read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from ruledex.core.diagnostics import Position
from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Block, Document, Heading, Note, PageBreak, Paragraph, Table, texts
from ruledex.readers import Reading

_TAG = re.compile(r"(</?[a-zA-Z][^<>]{0,200}>)")
_ENDS_BLOCK = re.compile(r"</(?:p|li|div|h\d)>|<br")
_BAR = re.compile(r"(?<!\\)\|")
_LONG = 40
_EMPHASIS = {BOLD: "bold", ITALIC: "italic", BOLD | ITALIC: "bold italic"}


class Piece(NamedTuple):
    """A cell, or a whole line. It is the smallest thing that can be selected."""

    text: str
    html: Markup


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


def shows_own_lines(reading: Reading) -> bool:
    """Markup and quoted values are unreadable as they stand, and a binary file has no lines."""
    return reading.format in ("text", "markdown")


def lines_of(reading: Reading) -> list[Line]:
    if reading.text is None or not shows_own_lines(reading):
        return _document_lines(reading.document)
    lines = reading.text.removesuffix("\n").split("\n")
    return [_own_line(line, number, reading.format) for number, line in enumerate(lines, 1)]


def _own_line(line: str, number: int, format: str) -> Line:
    cells = [line]
    if format == "text":
        cells = line.split("\t")
    elif line.lstrip().startswith("|"):
        cells = _BAR.split(line.strip()[1:])
        if len(cells) > 1 and not cells[-1]:
            cells.pop()
    style = "row" if cells != [line] else "text" if line.strip() else "blank"
    return Line(Position(number, number), style, [_verbatim(cell) for cell in cells])


def _verbatim(text: str) -> Piece:
    """The very characters, with tags dimmed so that the words stand out."""
    parts = [
        Markup('<span class="tag{}">{}</span>').format(" end" * bool(_ENDS_BLOCK.match(part)), part)
        if index % 2
        else part
        for index, part in enumerate(_TAG.split(text.replace("\f", "␌")))
    ]
    return Piece(text.strip(), Markup("").join(parts))


def _document_lines(document: Document) -> list[Line]:
    aside = [
        Line(item.position, "furniture", [Piece(item.text, escape(item.text))])
        for item in document.furniture
    ]
    return sorted([*_block_lines(document.blocks), *aside], key=lambda line: line.position.line)


def _block_lines(blocks: Iterable[Block]) -> Iterator[Line]:
    for block in blocks:
        if isinstance(block, Table):
            if block.title:
                start = block.position._replace(end_line=block.position.line)
                yield Line(start, "heading", [_piece([block.title])])
            for row in block.rows:
                cells = [_piece(() if cell.span else texts(cell.blocks)) for cell in row.cells]
                yield Line(row.position, "row", cells)
        elif isinstance(block, Heading):
            yield Line(block.position, "heading", [_piece([block.text])])
        elif isinstance(block, Paragraph):
            yield Line(block.position, "text", [_piece([block.text], block.marker)])
        elif isinstance(block, Note):
            yield Line(block.position, "text", [_piece(texts(block.blocks), f"[{block.mark}]")])
        elif not isinstance(block, PageBreak):
            yield from _block_lines(block.blocks)


def _piece(paragraphs: Iterable[Rich], marker: str = "") -> Piece:
    listed = list(paragraphs)
    html = Markup("<br>").join(_styled(text) for text in listed)
    plain = " ".join(text.plain or " ".join(mark.label for mark in text.marks) for text in listed)
    return Piece(plain, escape(f"{marker} " if marker else "") + html)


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
