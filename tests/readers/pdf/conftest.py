"""Draw small PDFs, and read them back as short outlines."""

import io
from itertools import pairwise

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from ruledex.document.markdown import inline
from ruledex.document.tree import Heading, Table
from ruledex.layout.mending.headers import find_headers
from ruledex.layout.mending.rejoining import rejoin_tables
from ruledex.readers.pdf import read_pdf
from titles import with_titles

HEIGHT = 842


class Sheet:
    """An A4 canvas whose y runs down from the top."""

    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, **options)

    def text(self, x, y, text, font="Helvetica", size=10):
        """Draws one string and gives the x of its end."""
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - y, text)
        return x + self.canvas.stringWidth(text, font, size)

    def bold(self, x, y, text, size=10):
        return self.text(x, y, text, "Helvetica-Bold", size)

    def wrap(self, text, width):
        return simpleSplit(text, "Helvetica", 10, width)

    def lines(self, x, y, lines):
        """Draws lines under one another and gives the y of the next one."""
        for at, line in enumerate(lines):
            self.text(x, y + 12 * at, line)
        return y + 12 * len(lines)

    def prose(self, x, y, text, width=480):
        return self.lines(x, y, self.wrap(text, width))

    def row(self, xs, y, cells, bold=False):
        for x, cell in zip(xs, cells, strict=True):
            for at, line in enumerate(cell.splitlines()):
                (self.bold if bold else self.text)(x, y + 12 * at, line)

    def rule(self, x0, y0, x1, y1):
        self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def box(self, x, y, width, height, shaded=False):
        self.canvas.setFillGray(0.85)
        self.canvas.rect(x, HEIGHT - y - height, width, height, stroke=not shaded, fill=shaded)
        self.canvas.setFillGray(0)

    def grid(self, edges, y, rows, header=True):
        for at, cells in enumerate(rows):
            for x0, x1 in pairwise(edges):
                self.box(x0, y + 30 * at, x1 - x0, 30)
            self.row([x + 4 for x in edges[:-1]], y + 30 * at + 12, cells, header and not at)

    def page(self):
        self.canvas.showPage()

    def data(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self):
        self.document = read_pdf(self.data())
        return self.document

    def outline(self):
        """A string for each heading and paragraph, and a list of rows for each table."""
        return [_outline(block) for block in with_titles(self.read().blocks)]

    def tables(self):
        """As `outline`, once the parts of each table are joined and its header is found."""
        self.read()
        for step in rejoin_tables, find_headers:
            self.document = step(self.document, lambda *_: None)
        return [_outline(block) for block in with_titles(self.document.blocks)]


def _outline(block):
    if isinstance(block, Table):
        return [[cell.span or cell.text.plain for cell in row.cells] for row in block.rows]
    if isinstance(block, Heading):
        return f"{'#' * block.level} {inline(block.text)}"
    return f"{'  ' * (block.depth - 1)}{block.marker} " * bool(block.marker) + inline(block.text)


@pytest.fixture
def pdf():
    return Sheet()


@pytest.fixture
def new_pdf():
    return Sheet
