"""Measure how thick the strokes of a font are, for fonts that state neither name nor weight.

TeX's bitmap fonts are such, and so are the variable fonts of a page that a browser prints.
"""

import math
import re
from collections import defaultdict
from ctypes import c_float, cast, string_at
from functools import cached_property
from statistics import median
from typing import Any

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.readers.pdf import calls
from ruledex.readers.pdf.objects import bounds, matrix_of

_BOLD = 0.125  # of the type size
_NO_STROKE = 0.3  # the size is in another unit
_BOLDER, _BOLDEST = 1.33, 3.0  # times the text's; more is a dash or a bullet
_TEXTS_TRIED = 12  # of each font
_HEIGHT = 40  # pixels, at which a text is drawn
_WIDEST = 4000  # pixels
_ENOUGH = 300  # strokes crossed
_INK = re.compile(rb"[\x80-\xff]+")


class Stems:
    """The stroke widths of one page's fonts, measured when asked for."""

    def __init__(self, page: Any, texts: list[int]) -> None:
        self._page, self._texts = page, texts

    def is_bold(self, font: int) -> bool:
        """Whether a font's strokes are thick, or much thicker than those of the page's text."""
        width = self._width(font)
        return _BOLD < width < _NO_STROKE or _BOLDER < width / (self._usual or math.inf) < _BOLDEST

    @cached_property
    def _by_font(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for text in self._texts:
            found[calls.font_of(text)].append(text)
        return found

    @cached_property
    def _usual(self) -> float:
        def length(font: int) -> float:
            return sum(right - left for left, _, right, _ in map(bounds, self._by_font[font]))

        return self._width(max(self._by_font, key=length, default=0))

    def _width(self, font: int) -> float:
        """The usual width of a font's upright strokes, as a share of its size."""
        widths: list[float] = []
        for text in self._by_font.get(font, [])[:_TEXTS_TRIED]:
            if len(widths) < _ENOUGH:
                widths += self._strokes(text)
        return median(widths) if widths else 0

    def _strokes(self, text: int) -> list[float]:
        left, bottom, right, top = bounds(text)
        if not 0 < _HEIGHT * (right - left) < _WIDEST * (top - bottom):
            return []
        scale = _HEIGHT / (top - bottom)
        handle = cast(text, pdfium.FPDF_PAGEOBJECT)
        stated = c_float()
        pdfium.FPDFTextObj_GetFontSize(handle, stated)
        size = abs(stated.value) * math.hypot(*matrix_of(text)[:2]) or 1
        bitmap = pdfium.FPDFTextObj_GetRenderedBitmap(self._page.pdf, self._page, handle, scale)
        if not bitmap:
            return []
        length = pdfium.FPDFBitmap_GetStride(bitmap) * pdfium.FPDFBitmap_GetHeight(bitmap)
        opacity = string_at(pdfium.FPDFBitmap_GetBuffer(bitmap), length)[3::4]
        pdfium.FPDFBitmap_Destroy(bitmap)
        return [len(stroke) / scale / size for stroke in _INK.findall(opacity)]
