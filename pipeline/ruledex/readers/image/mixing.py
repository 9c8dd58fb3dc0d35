"""Put what OCR reads of a PDF's pages and pictures among what its text layer gave."""

from dataclasses import replace
from functools import partial

from PIL.Image import Image

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.document.tree import Document
from ruledex.readers import pdf
from ruledex.readers.image import insets
from ruledex.readers.image.doubts import checked_document
from ruledex.readers.image.pages import Placed, ScannedPage, rescaled, to_pages
from ruledex.readers.image.pictures import pdf_picture
from ruledex.readers.image.scanning import is_installed, scan_all
from ruledex.readers.image.scans import Scan
from ruledex.readers.image.wanted import Wanted
from ruledex.readers.pdf import findings
from ruledex.readers.pdf.shapes import Page, Rect

_GLANCE = 1.25  # pixels to a point, to tell print from artwork
_LEVEL = 0.3  # degrees
_RESCAN = "If it holds rules, scan it again: flat, in focus, at 300 dots an inch."


def with_ocr(
    data: bytes, layer: pdf.TextLayer, wanted: list[Wanted], progress: pdf.Progress | None
) -> Document:
    has_text = any(map(findings.has_usable_text, layer.pages))
    wanted = worth_reading(data, layer.pages, wanted)
    if not is_installed():
        findings.check_text_layer(layer.pages)
        return _warned(checked_document(layer, []), [each for each in wanted if each.picture])
    scans = scan_all([partial(_picture, data, each) for each in wanted], progress) if wanted else []
    placed = [_placed(each, scan) for each, scan in zip(wanted, scans, strict=True)]
    is_whole = [each.picture is None for each in wanted]
    whole = to_pages(rescaled([each for each, yes in zip(placed, is_whole, strict=True) if yes]))
    if has_text:
        whole = [each for each in whole if insets.holds_text(each.page)]
    elif not any(scan.letters for scan in scans):
        message = "this PDF has no text layer, and OCR found no text in it"
        raise RuledexError("pdf-scanned", message, _RESCAN)
    pages = {page.number: page for page in layer.pages}
    pages |= {page.number: page for page in pdf.lay_out_batch([each.page for each in whole])}
    tables: list[ScannedPage] = []
    for each in to_pages([each for each, yes in zip(placed, is_whole, strict=True) if not yes]):
        if insets.holds_table(each.page):
            insets.insert(each.page, pages[each.page.number])
            tables.append(each._replace(is_whole=False))
    document = checked_document(layer._replace(pages=list(pages.values())), whole + tables)
    return document._replace(diagnostics=tuple(map(_reworded, document.diagnostics)))


def worth_reading(data: bytes, pages: list[Page], wanted: list[Wanted]) -> list[Wanted]:
    """All of a scan; but among pages of text, only what looks like print rather than artwork."""
    if not any(map(findings.has_usable_text, pages)):
        return wanted
    return [each for each in wanted if insets.looks_printed(_picture(data, each, _GLANCE))]


def _picture(data: bytes, wanted: Wanted, scale: float | None = None) -> Image:
    page, part = wanted
    if part is None:
        return pdf_picture(data, page.number, scale=scale)
    x, y = page.rect.x0, page.rect.top
    part = Rect(part.x0 - x, part.top - y, part.x1 - x, part.bottom - y)
    return pdf_picture(data, page.number, page.turn, part, scale)


def _placed(wanted: Wanted, scan: Scan) -> Placed:
    rect = wanted.picture or wanted.page.rect
    scale = max(rect.width, rect.height, 1) / scan.length
    if wanted.picture is None:
        return Placed(wanted.page.number, scan, scale)
    # A picture that was turned is larger, or lies the other way: it must still fit its place.
    if abs(scan.turn) > _LEVEL:
        scale = min(rect.width / scan.width, rect.height / scan.height)
    return Placed(wanted.page.number, scan, scale, rect.x0, rect.top)


def _warned(document: Document, unread: list[Wanted]) -> Document:
    """With a warning for each page that has a picture of print, which only OCR could read."""
    lines = {block.position.page or 0: block.position.line for block in reversed(document.blocks)}
    found = []
    for number in dict.fromkeys(each.page.number for each in unread):
        line = max((line for page, line in lines.items() if page <= number), default=1)
        message = "a picture that may be a table was not read"
        position = Position(line, line, None, number)
        found.append(
            Diagnostic("warning", "pdf-picture-unread", message, findings.INSTALL_OCR, position)
        )
    return document._replace(diagnostics=(*document.diagnostics, *found))


def _reworded(found: Diagnostic) -> Diagnostic:
    """With OCR at hand, a page that is still unread has no text that it could find."""
    return replace(found, hint=_RESCAN) if found.code == "pdf-scanned-pages" else found
