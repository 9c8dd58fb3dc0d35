"""Say what could not be read in a PDF: as an error if it is all of it, or else as warnings."""

import re
from collections.abc import Iterator

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.readers.pdf.fonts import UNKNOWN
from ruledex.readers.pdf.shapes import Page

INSTALL_OCR = "Install OCR, in ruledex's folder: pip install '.[ocr]'"
_OCR = (
    "Add a text layer with OCRmyPDF (ocrmypdf --force-ocr -l fra IN.pdf OUT.pdf), then try again."
)
# A lone unknown character is a bullet or an ornament.
_UNNAMED = re.compile(f"[{UNKNOWN}\ue000-\uf8ff](?:\\S|(?<=\\S.))")
_SCANNED_SHARE = 0.5  # of the page under pictures
_STAMP_WORDS = 12  # a scanner's stamp or a page number is no text layer
_UNREADABLE_SHARE = 0.3
_LISTED = 10


def is_scanned(page: Page) -> bool:
    pictured = sum(picture.width * picture.height for picture in page.drawing.pictures)
    covered = pictured > _SCANNED_SHARE * page.rect.width * page.rect.height
    return covered and len(page.text.split()) < _STAMP_WORDS


def has_usable_text(page: Page) -> bool:
    is_legible = page.text.count(UNKNOWN) <= _UNREADABLE_SHARE * len(page.text)
    return bool(page.text) and is_legible and not is_scanned(page)


def check_text_layer(pages: list[Page]) -> None:
    text = "".join(page.text for page in pages if not is_scanned(page))
    if not text and any(page.drawing.pictures for page in pages):
        raise RuledexError("pdf-scanned", "this PDF is scanned: it has no text layer", INSTALL_OCR)
    if not text and not any(page.taken for page in pages):
        message = "this PDF has no text layer: it is blank, scanned or drawn as outlines"
        raise RuledexError("pdf-scanned", message, INSTALL_OCR)
    if text.count(UNKNOWN) > _UNREADABLE_SHARE * len(text):
        message = "this PDF's fonts do not say which characters they draw"
        raise RuledexError("pdf-unreadable-text", message, INSTALL_OCR)


def warnings(
    pages: list[Page], damaged: list[int], places: dict[int, Position]
) -> Iterator[Diagnostic]:
    """One warning of each kind, at the first page concerned."""
    kinds = (
        (
            "pdf-damaged-pages",
            damaged,
            "the file is damaged: text may be missing or wrong on {}",
            "Download or export it again.",
        ),
        (
            "pdf-scanned-pages",
            [page.number for page in pages if is_scanned(page)],
            "any text in the scanned or picture-only {} was not read",
            INSTALL_OCR,
        ),
        (
            "pdf-unknown-characters",
            [page.number for page in pages if _UNNAMED.search(page.text)],
            f"a font leaves characters unnamed, shown as {UNKNOWN} or a box, on {{}}",
            _OCR,
        ),
    )
    for code, numbers, message, hint in kinds:
        if numbers:
            yield Diagnostic(
                "warning", code, message.format(_listed(numbers)), hint, places[numbers[0]]
            )


def _listed(numbers: list[int]) -> str:
    shown = ", ".join(map(str, numbers[:_LISTED])) + ("…" if len(numbers) > _LISTED else "")
    return f"pages {shown}" if len(numbers) > 1 else f"page {shown}"
