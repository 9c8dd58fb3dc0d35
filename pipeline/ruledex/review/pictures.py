"""The pages of a PDF or a scan as pictures, and what is drawn on them."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from math import cos, radians, sin
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from ruledex.core.diagnostics import Box
from ruledex.core.source import Source, readable_name
from ruledex.readers import Reading

if TYPE_CHECKING:
    from PIL.Image import Image

PAGED_FORMATS = ("pdf", "image")
_WEBP_QUALITY, _JPEG_QUALITY = 60, 85
_LONGEST_SIDE = 2  # times the width asked for, so that a strip of a page stays small
_GRID = 10_000  # the size of the device on which PDFium places a point for us
_MARGIN = 0.02  # of the page, beside a detail
_SHARP_WIDTH, _PAGES_KEPT = 1700, 3  # of the pictures that details are cut from

# A page's number in its file, its size, and the pictures that it draws.
_Page = tuple[int, tuple[float, float], list[Box]]


class Leaf(NamedTuple):
    """A page of the sheet, or of one file of a book. `number` counts all of them from 1.

    `turn` is set for a page that OCR read: the degrees by which it was turned upright.
    """

    number: int
    file: str | None
    page: int
    width: float
    height: float
    turn: float | None


class Pictures:
    """The pages of a sheet or of a book's files; only those in `selected`, if it is given."""

    def __init__(
        self, sheet: Source, readings: Mapping[str | None, Reading], selected: Sequence[int] | None
    ) -> None:
        openers = {readable_name(name): opener for name, opener in (sheet.files or {}).items()}
        self._files = {name: openers[name]().data if name else sheet.data for name in readings}
        self._sharp, self._drawing = lru_cache(_PAGES_KEPT)(self.image), Lock()
        self.leaves: list[Leaf] = []
        # Where each page draws pictures, which no reader transcribes.
        self.drawn: dict[Leaf, list[Box]] = {}
        for name, reading in readings.items():
            data, is_pdf = self._files[name], reading.format == "pdf"
            pages = _pdf_pages(data, selected) if is_pdf else _frames(data, selected)
            for number, size, drawn in pages:
                turn = reading.document.turns.get(number, None if is_pdf else 0)
                leaf = Leaf(len(self.leaves) + 1, name, number, *_turned(*size, turn or 0), turn)
                self.leaves.append(leaf)
                self.drawn[leaf] = drawn if turn is None else []

    def image(self, leaf: Leaf, width: int) -> "Image":
        """A page with `width` dots on its shorter side."""
        shorter, longer = sorted((leaf.width, leaf.height))
        scale = min(width / shorter, _LONGEST_SIDE * width / longer)
        if leaf.turn is not None:
            from ruledex.readers.image.reader import upright_picture

            image = upright_picture(self._files[leaf.file], leaf.page, leaf.turn)
            image.thumbnail((leaf.width * scale, leaf.height * scale))
            return image
        with (
            _opened(self._files[leaf.file]) as document,
            closing(document[leaf.page - 1]) as page,
            closing(page.render(scale)) as bitmap,
        ):
            rendered: Image = bitmap.to_pil().convert("RGB")
            return rendered

    def detail(self, leaf: Leaf, box: Box) -> "Image":
        """The part of a page that a box covers, with a margin."""
        with self._drawing:  # the details of one page are asked for together
            image = self._sharp(leaf, _SHARP_WIDTH)
        left, top = max(box.left - _MARGIN, 0), max(box.top - _MARGIN / 3, 0)
        right, bottom = min(box.right + _MARGIN, 1), min(box.bottom + _MARGIN / 3, 1)
        width, height = image.size
        return image.crop((left * width, top * height, right * width + 1, bottom * height + 1))

    def text_boxes(self, leaf: Leaf) -> list[Box]:
        """Where the page's text layer has words, whether or not they were read."""
        if leaf.turn is not None:
            return []
        with (
            _opened(self._files[leaf.file]) as document,
            closing(document[leaf.page - 1]) as page,
            closing(page.get_textpage()) as text,
        ):
            rects = (text.get_rect(index) for index in range(text.count_rects()))
            return [_shown(page, leaf.page, rect) for rect in rects]


def jpeg(image: "Image") -> bytes:
    """The picture as a JPEG: ten times quicker to make than WebP, if three times larger."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


def webp(image: "Image") -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=_WEBP_QUALITY, method=2)
    return file.getvalue()


def _opened(data: bytes) -> Any:
    from ruledex.readers.pdf.files import opened

    return opened(data)


def _pdf_pages(data: bytes, selected: Sequence[int] | None) -> Iterator[_Page]:
    with _opened(data) as document:
        for number in selected or range(1, len(document) + 1):
            with closing(document[number - 1]) as page:
                yield number, page.get_size(), list(_picture_boxes(page, number))


def _frames(data: bytes, selected: Sequence[int] | None) -> Iterator[_Page]:
    from ruledex.readers.image.pictures import frame_picture, frames_of

    for number, frame in enumerate(frames_of(data), 1):
        if not selected or number in selected:
            yield number, frame_picture(data, frame).size, []


def _turned(width: float, height: float, degrees: float) -> tuple[float, float]:
    """The size of the rectangle that holds a turned page."""
    along, across = abs(cos(radians(degrees))), abs(sin(radians(degrees)))
    return width * along + height * across, width * across + height * along


def _picture_boxes(page: Any, number: int) -> Iterator[Box]:
    import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

    for found in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        bounds, form = found.get_bounds(), found.container
        while form:  # an object's bounds are in the space of the form that holds it
            bounds, form = form.get_matrix().on_rect(*bounds), form.container
        yield _shown(page, number, bounds)


def _shown(page: Any, number: int, rect: tuple[float, float, float, float]) -> Box:
    """A rectangle of the PDF's own space, on the page as it is shown: cropped and turned."""
    import pypdfium2

    device = pypdfium2.PdfPosConv(page, (0, 0, _GRID, _GRID, 0))
    corners = device.to_bitmap(*rect[:2]), device.to_bitmap(*rect[2:])
    (left, right), (top, bottom) = (
        sorted(min(max(value / _GRID, 0), 1) for value in axis)
        for axis in zip(*corners, strict=True)
    )
    return Box(number, left, top, right, bottom)
