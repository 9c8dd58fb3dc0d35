"""Read image files, each frame as a page."""

from collections.abc import Iterable
from functools import partial

from PIL.Image import Image

from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import Document
from ruledex.readers import pdf
from ruledex.readers.image import pictures
from ruledex.readers.image.doubts import checked_document
from ruledex.readers.image.pages import Placed, rescaled, to_pages
from ruledex.readers.image.scanning import is_installed, scan_all
from ruledex.readers.pdf.findings import INSTALL_OCR

NO_TEXT = "picture-without-text"
_A4_HEIGHT = 842  # points: a picture is taken for such a page, unless its type then looks odd
_FEWEST_LETTERS = 4


def read_image(
    data: bytes, progress: pdf.Progress | None = None, pages: Iterable[int] | None = None
) -> Document:
    """An image file's document, from all its pages or from those numbered in `pages`."""
    frames = pictures.frames_of(data)
    numbers = pdf.selected(pages, len(frames))
    return read_frames({number: (data, frames[number - 1]) for number in numbers}, progress)


def read_frames(frames: dict[int, tuple[bytes, int]], progress: pdf.Progress | None) -> Document:
    """One document from pages that are each a frame of an image file, by page number."""
    if not is_installed():
        message = "this is an image, which cannot be read without OCR"
        raise RuledexError("format-unsupported", message, INSTALL_OCR)
    scans = scan_all([partial(pictures.frame_picture, *each) for each in frames.values()], progress)
    if sum(scan.letters for scan in scans) < _FEWEST_LETTERS:
        hint = "Check that this is the right file; if it is a page, scan it at 300 dots an inch."
        raise RuledexError(NO_TEXT, "OCR found no text in this picture", hint)
    placed = [
        Placed(n, scan, _A4_HEIGHT / scan.length) for n, scan in zip(frames, scans, strict=True)
    ]
    scanned = to_pages(rescaled(placed))
    laid_out = pdf.lay_out_batch([each.page for each in scanned])
    return checked_document(pdf.TextLayer(laid_out, {}, []), scanned)


def upright_picture(data: bytes, page: int, turn: float = 0) -> Image:
    """A page of an image file or a PDF, as its boxes measure it. `turn` is in `Document.turns`."""
    if b"%PDF-" in data[:1024]:
        return pictures.turned(pictures.pdf_picture(data, page), turn)
    return pictures.turned(pictures.frame_picture(data, pictures.frames_of(data)[page - 1]), turn)
