"""Say what OCR may have misread, and read again the cells that break their column's type."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ruledex.core.diagnostics import DOUBT, Box, Diagnostic, Position
from ruledex.document.tree import Block, Document, PageBreak, Table
from ruledex.readers import pdf
from ruledex.readers.image.pages import Read, ScannedPage
from ruledex.readers.pdf.shapes import Grid, Item, Line, Page, Rect, lines_in, piece

_SURE_NUMBER, _SURE_WORD = 0.97, 0.8  # confidences under which a reading is a doubt
_TYPED_SHARE = 0.7  # of a column's cells
_FEWEST_LETTERS = 12  # on a page that gave something
_TYPES = {
    "numbers": re.compile(r"[-+–×x]?\d+(?:[.,/–-]\d+| \d{3})*[+%-]?"),
    "dice": re.compile(r"\+?\d*[dD]\d+(?: ?[-+] ?\d+)?"),
}
_NUMBER = re.compile(r"[-+]?\d+(?:[.,/-]\d+)?|[½¼¾×÷≤≥<>%]")
_NO_VALUE = frozenset("-–—")
# A letter among digits, where it is most often a digit: 1O, l2, ld6.
_MIXED = re.compile(r"\d[lIOoSB](?![^\W\d])|(?<![^\W\d])[lIOoSB][dD]?\d")
_CHECK = "Compare it with the page in `ruledex review`, and correct it with an erratum."


def checked_document(layer: pdf.TextLayer, scanned: Sequence[ScannedPage]) -> Document:
    """The document of pages that are laid out, with the doubts of those that OCR read."""
    findings = _Findings(scanned, layer.pages)
    findings.check_cells()
    document = pdf.to_document(*layer)
    found = findings.diagnostics(document.blocks) if scanned else ()
    turns = {each.page.number: each.placed.scan.turn for each in scanned if each.is_whole}
    return document._replace(diagnostics=(*document.diagnostics, *found), turns=turns)


class _Findings:
    """The doubts of a document's scanned pages. Each has a box at first, and a line once placed."""

    def __init__(self, scanned: Sequence[ScannedPage], pages: Sequence[Page]) -> None:
        self._scanned = scanned
        self._pages = {page.number: page for page in pages}
        self._read = {id(read.word): read for each in scanned for read in each.words}
        self._found: list[tuple[Box, Diagnostic]] = []

    def check_cells(self) -> None:
        """In a column of numbers or of dice, take the reading of a cell that has that type."""
        for number in dict.fromkeys(each.page.number for each in self._scanned):
            for column in _columns(self._pages[number].items):
                cells = [lines[0] for lines in column if lines and lines[0].text not in _NO_VALUE]
                for name, form in _TYPES.items():
                    odd = [line for line in cells if not form.fullmatch(line.text)]
                    typed = len(cells) - len(odd)
                    if typed > 1 and typed >= _TYPED_SHARE * (len(cells) - 1):
                        header = column[0][:1]
                        for line in (line for line in odd if line not in header):
                            self._check_cell(line, name, number)

    def _check_cell(self, line: Line, kind: str, number: int) -> None:
        first = self._read.get(id(line.words[0]))
        words = [word for word in line.words if id(word) in self._read]
        words = [word for word in words if not self._read[id(word)].seen.raised]
        text = " ".join(word.text for word in words)
        if not first or len(text) > 5 or any(form.fullmatch(text) for form in _TYPES.values()):
            return
        if _TYPES[kind].fullmatch(first.figures):
            reason = f'"{text}" is in a column of {kind}, and was read again as "{first.figures}"'
            first.word.text, first.word.x1 = first.figures, words[-1].x1
            line.words = [first.word, *(w for w in line.words if all(w is not o for o in words))]
            line.text = first.figures
        elif len(text) < 3 and not any(map(str.isdigit, text)):
            reason = f'OCR read "{text}" in a column of {kind}'
        else:
            return
        self._doubt(number, line.rect, reason)
        for word in words:
            del self._read[id(word)]

    def diagnostics(self, blocks: Sequence[Block]) -> Iterator[Diagnostic]:
        """Every finding, at the paragraph, row or cell that is printed at its place."""
        for each in self._scanned:
            self._check_page(each)
        places: dict[int, list[tuple[Box, Position]]] = {}
        for position in _positions(blocks):
            for box in position.boxes:
                places.setdefault(box.page, []).append((box, position))
        for box, found in self._found:
            near = places.get(box.page) or [(box, _line_before(places, box.page))]
            _, position = min(near, key=lambda place: _distance(box, place[0]))
            yield replace(found, position=position._replace(page=box.page, boxes=(box,)))

    def _check_page(self, scanned: ScannedPage) -> None:
        page, placed, words, _ = scanned
        taken = " ".join(text for _, text in self._pages[page.number].taken).split()
        kept = {
            id(word) for line in lines_in(self._pages[page.number].items) for word in line.words
        }
        for read in words:
            is_furniture = id(read.word) not in kept and read.word.text in taken
            if id(read.word) in self._read and not is_furniture and (reason := _reason(read)):
                self._doubt(page.number, piece([read.word], 0).rect, reason)
        for rect in placed.scan.unread:
            self._doubt(page.number, placed.rect(rect), "OCR could not read what is printed here")
        unsure = sum(read.seen.confidence < _SURE_WORD for read in words) + len(placed.scan.unread)
        if placed.scan.letters < _FEWEST_LETTERS:
            self._warn(page, "OCR found next to no text on this page")
        elif unsure > len(words) / 4:
            self._warn(page, "OCR is unsure of much of this page")

    def _doubt(self, number: int, rect: Rect, reason: str) -> None:
        box = self._pages[number].box(rect)
        self._found.append((box, Diagnostic("info", DOUBT, reason, _CHECK)))

    def _warn(self, page: Page, message: str) -> None:
        hint = "If it holds rules, scan it again: flat, in focus, at 300 dots an inch."
        found = Diagnostic("warning", "page-unread", message, hint)
        self._found.append((Box(page.number, 0, 0, 1, 1), found))


def _reason(read: Read) -> str:
    """Why a word is doubtful, or "" if it is not."""
    text, rival, confidence = read.seen.text, read.seen.rival, read.seen.confidence
    if _MIXED.search(text):
        return f'OCR read "{text}", which mixes digits with letters that look like them'
    changes_number = _NUMBER.findall(text) != _NUMBER.findall(rival)
    if confidence >= (_SURE_NUMBER if changes_number else _SURE_WORD):
        return ""
    other = f': it may be "{rival}"' if rival.strip() and "\ufffd" not in rival else ""
    return f'OCR is only {int(100 * confidence)}% sure of "{text}"{other}'


def _columns(items: Iterable[Item]) -> Iterator[list[list[Line]]]:
    """The lines of each cell, column by column, of every table. Merged cells are left out."""
    for grid in items:
        if isinstance(grid, Grid):
            rows = [row.cells for row in grid.rows if len(row.cells) == len(grid.edges) - 1]
            for cells in zip(*rows, strict=True):
                yield [list(lines_in(cell.items)) for cell in cells]
            yield from _columns(i for row in grid.rows for cell in row.cells for i in cell.items)


def _positions(blocks: Iterable[Block]) -> Iterator[Position]:
    for block in blocks:
        if isinstance(block, Table):
            for row in block.rows:
                yield from _positions(b for cell in row.cells if not cell.span for b in cell.blocks)
        elif not isinstance(block, PageBreak):
            yield block.position


def _line_before(places: dict[int, list[tuple[Box, Position]]], page: int) -> Position:
    earlier = (p.end_line for number, found in places.items() if number < page for _, p in found)
    line = max(earlier, default=1)
    return Position(line, line)


def _distance(box: Box, place: Box) -> tuple[float, float]:
    """How far the middle of a box is from a place; then, to part equals, the place's area."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    away = max(place.left - x, x - place.right, 0) + max(place.top - y, y - place.bottom, 0)
    return away, (place.right - place.left) * (place.bottom - place.top)
