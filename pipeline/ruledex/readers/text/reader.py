"""Plain text: typed, pasted from a spreadsheet, or printed by an OCR or PDF tool."""

import re
from itertools import accumulate

from ruledex.core.diagnostics import Position
from ruledex.document.grid import without_blank_edges
from ruledex.document.looks import PLAIN, Look
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Document, Heading, PageBreak, Paragraph, Row, Table
from ruledex.readers.markup.cells import Cells
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.inline import read_lines
from ruledex.readers.markup.tags import has_blocks
from ruledex.readers.text.aligned import aligned_table
from ruledex.readers.text.columns import reading_order
from ruledex.readers.text.dashed import dashed_table
from ruledex.readers.text.separated import records
from ruledex.readers.text.tables import Found, bar_table, has_bar, tab_stretch
from ruledex.text.markers import Indents, Numbering

_HEADING = re.compile(r" {0,3}(#{1,6}) +(?=[^\s:=#])")
_RULE = re.compile(r"\s*+([-=_*~^─═━—])(?: ?\1){2,}+\s*+")
_CHARACTERS_IN_EM = 2
_CONTAINER = re.compile(r"\s*+<(table|ul|ol|dl|p)[\s>]", re.IGNORECASE)


def read_text(text: str) -> Document:
    context = Context(read_blocks)
    pages = text.rstrip("\f\n ").split("\f")
    blocks: list[Block] = []
    line = 1
    for number, page in enumerate(pages, 1):
        context.page = number if len(pages) > 1 else None
        if number > 1:
            blocks.append(PageBreak(Position(line, line, None, number)))
        lines = range(line, line + page.count("\n") + 1)
        blocks += read_blocks(page, lines, context)
        line = lines[-1]
    return context.document(blocks)


def read_blocks(text: str, lines: range, context: Context) -> list[Block]:
    """The blocks of one page, or of preformatted text inside another format."""
    return _Page(text, lines, context).read()


class _Page:
    def __init__(self, text: str, lines: range, context: Context) -> None:
        self._records = list(records(text, "\t", in_prose=True))
        self._lines = ["\t".join(record) for record in self._records]
        heights = [line.count("\n") + 1 if "\n" in line else 1 for line in self._lines]
        # A <br> in preformatted text starts a line that the source does not have.
        last = lines[-1]
        self._numbers = [n if n < last else last for n in accumulate(heights, initial=lines.start)]
        if "\t" not in text and (order := reading_order(self._lines)):
            self._numbers = [self._numbers[index] for index, _ in order]
            self._lines = [part for _, part in order]
            self._records = [[part] for part in self._lines]
        self._context = context
        self._cells = Cells(context)
        self._blocks: list[Block] = []
        self._prose: list[int] = []  # the indexes of the lines that wait to become paragraphs
        self._rows: list[Row] = []  # tabbed rows that wait for more
        self._rows_are_spaced = False
        self._tabs_seen = self._gaps_seen = 0  # up to where lines are known to be no table
        self._indents = Indents()
        self._numbering = Numbering()

    def read(self) -> list[Block]:
        index = 0
        while index < len(self._lines):
            if self._lines[index].strip():
                index = self._table(index) or self._other(index)
            else:
                self._end_prose()
                index += 1
        self._add()
        return self._blocks

    def _line(self, index: int) -> str:
        return self._lines[index] if index < len(self._lines) else ""

    def _record(self, index: int) -> list[str]:
        return self._records[index] if index < len(self._records) else [""]

    def _position(self, index: int) -> Position:
        return Position(self._numbers[index], self._numbers[index], None, self._context.page)

    def _look(self, index: int, indent: int = 0) -> Look:
        """One blank line is the usual spacing. A ruled line counts as a blank one."""
        top = index
        while top and (not (line := self._lines[top - 1].strip()) or _RULE.fullmatch(line)):
            top -= 1
        gap = max(index - top - 1, 0) if top else 0
        return Look(indent=indent / _CHARACTERS_IN_EM, gap=gap) if indent or gap else PLAIN

    def _add(self, *blocks: Block) -> None:
        self._end_prose()
        self._end_rows()
        self._blocks += blocks

    def _table(self, index: int) -> int | None:
        """Reads the table that starts on a line, if one does, and gives the index after it."""
        line = self._lines[index]
        may_be_barred = (has_bar(line) or line.lstrip()[0] in "+┌╔") and "\t" not in line.strip()
        if may_be_barred and (bars := bar_table(self._line, index)):
            return self._add_found(bars)
        if dashed := dashed_table(self._line, index):
            return self._add_found(dashed)
        if index >= self._tabs_seen and ("\t" in line or "<" in line) and not _opens_table(line):
            self._tabs_seen, is_table = tab_stretch(self._record, index)
            if is_table:
                self._add_rows(range(index, self._tabs_seen))
                return self._tabs_seen
        if index >= self._gaps_seen and "  " in line.strip() and "\t" not in line:
            found = aligned_table(self._line, index)
            self._gaps_seen = found.end
            if found.rows:
                return self._add_found(found)
        return None

    def _add_found(self, found: Found) -> int:
        rows = [self._cells.row(cells, self._numbers[index]) for index, cells in found.rows]
        rows[0] = rows[0]._replace(header=found.has_header)
        self._add(*self._as_table(rows))
        return found.end

    def _add_rows(self, indexes: range) -> None:
        """Blank lines part two tables, but not the rows of a double-spaced one."""
        self._end_prose()
        rows = [self._cells.row(self._records[index], self._numbers[index]) for index in indexes]
        same_width = bool(self._rows) and len(self._rows[0].cells) == len(rows[0].cells)
        if not (same_width and (self._rows_are_spaced or len(rows) == 1)):
            self._end_rows()
        self._rows += rows
        self._rows_are_spaced = len(rows) == 1

    def _end_rows(self) -> None:
        if self._rows:
            self._blocks += self._as_table(self._rows)
            self._rows = []

    def _as_table(self, rows: list[Row]) -> list[Table]:
        rows = without_blank_edges(rows)
        return [self._context.tables.make(rows)] if rows else []

    def _other(self, index: int) -> int:
        line = self._lines[index]
        if heading := _HEADING.match(line):
            words = line[heading.end() :].rstrip()
            bare = words.rstrip("#")
            self._add_heading(bare if bare.endswith(" ") else words, index, len(heading[1]))
        elif rule := _RULE.fullmatch(line):
            self._rule(rule[1], len(line.strip()))
        elif has_blocks(line):
            end = self._markup_end(index)
            source = "\n".join(self._lines[index:end])
            self._add(*self._cells.fragment(source, self._numbers[index]))
            return end
        else:
            self._end_rows()
            self._prose.append(index)
        return index + 1

    def _add_heading(self, source: str, index: int, level: int) -> None:
        at = self._position(index)
        [text] = read_lines([source.replace("\n", " ")], self._context, at)
        self._add(Heading(text, at, level, look=self._look(index)))

    def _rule(self, sign: str, length: int) -> None:
        """A ruled line makes a heading of a lone title as long as itself; else it only parts."""
        title = self._lines[self._prose[0]].strip() if len(self._prose) == 1 else ""
        fits = sign == "=" or abs(len(title) - length) <= 3
        if title and sign in "=-~^" and fits and len(title) < 80 and not title.endswith("."):
            self._add_heading(title, self._prose.pop(), "=-~^".index(sign) + 1)
        self._add()

    def _markup_end(self, start: int) -> int:
        """The index after the last line of a table, list or paragraph written in HTML."""
        opening = _CONTAINER.match(self._lines[start])
        if not opening:
            return start + 1
        tag, depth = opening[1].lower(), 0
        for index in range(start, len(self._lines)):
            line = self._lines[index].lower()
            depth += len(re.findall(rf"<{tag}[\s>]", line)) - line.count(f"</{tag}>")
            if depth <= 0 or (tag != "table" and not line.strip()):
                return index + 1
        return len(self._lines)

    def _end_prose(self) -> None:
        if not self._prose:
            return
        indexes, self._prose = self._prose, []
        lines = [self._lines[index].replace("\n", " ") for index in indexes]
        texts = read_lines(lines, self._context, self._position(indexes[0]))
        above = ""
        for index, line, text in zip(indexes, lines, texts, strict=True):
            if text:
                self._blocks.append(self._paragraph(text, line, index, above))
            above = text.plain

    def _paragraph(self, text: Rich, line: str, index: int, above: str) -> Paragraph:
        indent = len(line.removesuffix(line.lstrip()).expandtabs(4)) if line[:1].isspace() else 0
        marker, rest = self._numbering.split(text, above)
        depth = self._indents.item(indent) if marker else self._indents.prose(indent)
        look = self._look(index, indent)
        return Paragraph(rest, self._position(index), bool(above), marker, depth, look)


def _opens_table(line: str) -> bool:
    return line.lstrip()[:6].lower() == "<table"
