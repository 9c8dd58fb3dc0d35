"""Read a PDF that has a text layer."""

from collections.abc import Callable, Iterator

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.document.spans import plain
from ruledex.document.tree import Document, Furniture
from ruledex.readers.pdf.blocks import Builder
from ruledex.readers.pdf.continued import join_tables
from ruledex.readers.pdf.fonts import UNKNOWN
from ruledex.readers.pdf.furniture import take_furniture
from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.pages import read_pages
from ruledex.readers.pdf.shapes import Item, Page, usual_size

_OCR = "Add a text layer with OCRmyPDF (ocrmypdf --force-ocr -l fra IN.pdf OUT.pdf), then try again."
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
    builder = Builder(join_tables(items))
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


def _text(page: Page) -> str:
    return " ".join(part.text for part in page.pieces)


def _is_scanned(page: Page) -> bool:
    return page.pictured > _SCANNED_SHARE and len(_text(page).split()) < _STAMP_WORDS


def _check_text_layer(pages: list[Page]) -> None:
    text = "".join(_text(page) for page in pages if not _is_scanned(page))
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
        if any(UNKNOWN in w.text and len(w.text) > 1 for part in page.pieces for w in part.words)
    ]:
        message = f"a font does not name some characters, shown as {UNKNOWN}, on {_listed(found)}"
        yield found[0], "pdf-unknown-characters", message


def _listed(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:10])) + ("…" if len(numbers) > 10 else "")
    return f"pages {shown}" if len(numbers) > 1 else f"page {shown}"
