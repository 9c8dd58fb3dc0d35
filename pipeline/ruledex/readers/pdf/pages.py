"""Open a PDF and give its pages, each turned so that its text reads from left to right."""

from collections.abc import Callable
from contextlib import closing
from threading import Lock
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.readers.pdf import glyphs, objects
from ruledex.readers.pdf.drawing import read_drawing
from ruledex.readers.pdf.marks import mark_underlined, with_drawn_bullets
from ruledex.readers.pdf.pens import SLANTED
from ruledex.readers.pdf.pieces import gather
from ruledex.readers.pdf.shapes import Page, Piece, Word, piece, text_of

_PDFIUM = Lock()  # PDFium must not be called from two threads at once.


def read_pages(data: bytes, progress: Callable[[int, int], None] | None) -> list[Page]:
    with _PDFIUM, closing(_open(data)) as document:
        total = len(document)
        if total > limits.PAGES:
            hint = "Split the file, or keep only the pages that hold rules."
            raise limits.exceeded("the number of pages", limits.PAGES, hint)
        pages = []
        for number in range(1, total + 1):
            try:
                with closing(document[number - 1]) as page:
                    pages.append(_read_page(page, number))
            except pypdfium2.PdfiumError:
                raise _damaged(f"page {number} of this PDF is damaged") from None
            if progress:
                progress(number, total)
        return pages


def _open(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            hint = "Open it with its password and save a copy without one."
            raise RuledexError("file-encrypted", "this PDF is encrypted", hint) from None
        raise _damaged("this PDF is damaged or cut short") from None


def _damaged(message: str) -> RuledexError:
    return RuledexError("file-damaged", message, "Download or export it again.")


def _read_page(page: Any, number: int) -> Page:
    found = objects.list_objects(page.raw)
    with closing(page.get_textpage()) as text_page:
        words = glyphs.read_words(text_page.raw, found)
    turn = glyphs.main_turn(words)
    rect = objects.turned(page.get_bbox(), objects.TURNS[turn])
    slanted = words.pop(SLANTED, [])
    drawing = read_drawing(found, turn)
    pieces = with_drawn_bullets(gather(words.pop(turn, [])), drawing.dots)
    mark_underlined(pieces, drawing.across)
    for other, sideways in words.items():
        for part in gather(sideways):
            pieces.append(_upright(part, (other - turn) % 4, len(pieces)))
    strays = [text_of(slanted)] if slanted else []
    strays += [part.text for part in pieces if not rect.touches(part.rect, 0)]
    return Page(
        number,
        rect,
        [part for part in pieces if rect.touches(part.rect, 0)],
        drawing,
        strays,
        objects.pictured_area(found) / (rect.width * rect.height or 1),
        (turn - page.get_rotation() // 90) % 4,
    )


def _upright(part: Piece, quarters: int, order: int) -> Piece:
    """Text that runs up or down the page, such as a narrow column's label, as one word."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarters]
    rect = objects.turned(part.rect, (cos, -sin, sin, cos, 0, 0))
    first = part.words[0]
    base = rect.bottom if quarters == 1 else rect.top + part.size
    word = Word(part.text, rect.x0, rect.x1, base, part.size, first.style, first.font, None)
    return piece([word], order)
