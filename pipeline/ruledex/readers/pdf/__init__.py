"""Read a PDF that has a text layer.

A PDF holds only letters and lines at given places, so the tree is worked out from geometry:

- Reading order over any number of columns, with titles and tables across them, boxes and cards.
  A turned page is read upright.
- Paragraphs, joined over lines, columns and pages; lists; bold (faked too), italic and raised
  note marks. Spaced letters, small capitals, drop caps, ligatures and loose accents become words.
- Headings from type size, weight, family, colour and underline, with a level for each look.
- Tables with a grid (merged, wrapped and nested cells), with shaded cells, with level rules or
  shaded rows only, or with nothing but aligned columns or dot leaders. A table that runs over a
  page or a column is joined, less its repeated header.
- Page headers, footers and numbers, repeated table headers, a table of contents, and text that
  is slanted or off the page, all kept as furniture.

Known limits:

- Pictures, form fields and comments are not read, nor are the tags of a tagged PDF. A border or
  a bullet that is a picture is not seen.
- A heading that differs from the text only by its slant is a paragraph.
- A full line is taken to run on, unless the next opens on a label, a bullet or an indent.
- Without a grid, cells that touch in every row are one cell, and so are rows set at the spacing
  of wrapped lines whose words seem to run on.
- The header or footer of a one-page file is text, unless it holds an address, a date, a
  copyright sign or the page number.
- A word that a narrow cell breaks without a hyphen may stay in two parts.
- Text that is hidden, or covered by a picture, is read like the rest.
- Text runs from left to right; a table turned on an upright page is read as loose lines.

Errors: `pdf-scanned` (no text layer), `pdf-unreadable-text` (fonts that do not name their
characters), `file-encrypted`, `file-damaged`, `limit-exceeded`. Warnings: `pdf-scanned-pages`,
`pdf-unknown-characters`.
"""

import re
from collections.abc import Callable, Iterator

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.document.spans import plain
from ruledex.document.tree import Document, Furniture
from ruledex.readers.pdf.blocks import Builder
from ruledex.readers.pdf.continued import defer_asides, join_tables
from ruledex.readers.pdf.fonts import UNKNOWN
from ruledex.readers.pdf.furniture import Taken, take_furniture
from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.pages import read_pages
from ruledex.readers.pdf.shapes import Item, Page, joined_text, usual_size

_OCR = (
    "Add a text layer with OCRmyPDF (ocrmypdf --force-ocr -l fra IN.pdf OUT.pdf), then try again."
)
_UNNAMED = re.compile(f"[{UNKNOWN}\ue000-\uf8ff]")
_SCANNED_SHARE = 0.5  # of the page under pictures
_STAMP_WORDS = 12  # a scanner's stamp or a page number is no text layer
_UNREADABLE_SHARE = 0.3


def read_pdf(data: bytes, progress: Callable[[int, int], None] | None = None) -> Document:
    """`progress` is given the number of pages done, and their total."""
    pages = read_pages(data, progress)
    _check_text_layer(pages)
    warnings = list(_warnings(pages))
    size = usual_size(word for page in pages for part in page.pieces for word in part.words)
    taken = take_furniture(pages, size)
    items: list[Item] = []
    for page in pages:
        items += lay_out(page, items[-1] if items else None)
    items, repeats = join_tables(items)
    for number, header in repeats:
        taken[number].append(Taken("repeated-header", header))
    builder = Builder(defer_asides(items), pages)
    blocks = builder.build()
    places, line = {}, 1
    for page in pages:
        line = builder.first_lines.get(page.number, line)
        places[page.number] = Position(line, line, None, page.number)
    furniture = tuple(
        Furniture(kind, plain(text).plain, place)
        for number, place in places.items()
        for kind, text in taken[number]
    )
    diagnostics = tuple(
        Diagnostic("warning", code, message, _OCR, places[number])
        for number, code, message in warnings
    )
    return Document(blocks, None, furniture, diagnostics)


def _is_scanned(page: Page) -> bool:
    return page.pictured > _SCANNED_SHARE and len(joined_text(page.pieces).split()) < _STAMP_WORDS


def _check_text_layer(pages: list[Page]) -> None:
    text = "".join(joined_text(page.pieces) for page in pages if not _is_scanned(page))
    if not text and any(page.pictured for page in pages):
        raise RuledexError("pdf-scanned", "this PDF is scanned: it has no text layer", _OCR)
    if not text and not any(page.strays for page in pages):
        message = "this PDF has no text layer: it is blank, scanned or drawn as outlines"
        raise RuledexError("pdf-scanned", message, _OCR)
    if text.count(UNKNOWN) > _UNREADABLE_SHARE * len(text):
        message = "this PDF's fonts do not say which characters they draw"
        raise RuledexError("pdf-unreadable-text", message, _OCR)


def _warnings(pages: list[Page]) -> Iterator[tuple[int, str, str]]:
    """The first page concerned, a code and a message."""
    if found := [page.number for page in pages if _is_scanned(page)]:
        message = f"any text in the scanned or picture-only {_listed(found)} was not read"
        yield found[0], "pdf-scanned-pages", message
    # A lone unknown character is a bullet or an ornament.
    if found := [
        page.number
        for page in pages
        if any(
            len(w.text) > 1 and _UNNAMED.search(w.text) for part in page.pieces for w in part.words
        )
    ]:
        message = (
            f"a font leaves characters unnamed, shown as {UNKNOWN} or a box, on {_listed(found)}"
        )
        yield found[0], "pdf-unknown-characters", message


def _listed(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:10])) + ("…" if len(numbers) > 10 else "")
    return f"pages {shown}" if len(numbers) > 1 else f"page {shown}"
