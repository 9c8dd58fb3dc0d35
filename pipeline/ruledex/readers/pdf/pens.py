"""Ask PDFium how each text object is drawn: its direction, baseline, size, emphasis and colour."""

import ctypes
import math
from ctypes import c_int, c_void_p
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.pdf import fonts

SLANTED = 4  # beside the four quarter turns

_DARKEST = 64  # of 255: printers' black is seldom 0
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)
# The same functions over plain addresses, which unlike pointer objects can be hashed.
_owner = ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.CFUNCTYPE(c_void_p, c_void_p, c_int))
_font = ctypes.cast(pdfium.FPDFTextObj_GetFont, ctypes.CFUNCTYPE(c_void_p, c_void_p))
_mode = ctypes.cast(pdfium.FPDFTextObj_GetTextRenderMode, ctypes.CFUNCTYPE(c_int, c_void_p))


class Pen(NamedTuple):
    turn: int
    base: float
    size: float
    style: int
    font: str


def owners_of(text_page: Any, count: int) -> list[int | None]:
    """The address of the text object that draws each character."""
    handle = ctypes.cast(text_page, c_void_p).value
    return [_owner(handle, index) for index in range(count)]


class Pens:
    """The pens of one page. Some files have an object for each letter, so little is asked twice."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._matrix = pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._ink = [ctypes.c_uint() for _ in range(4)]
        self._fonts: dict[int, tuple[str, int]] = {}
        self._known: dict[tuple[float, ...], Pen] = {}

    def at(self, index: int, owner: int, doubled: bool) -> Pen:
        page, m = self._page, self._matrix
        pdfium.FPDFText_GetMatrix(page, index, m)
        pdfium.FPDFText_GetCharOrigin(page, index, self._x, self._y)
        scale, bold = pdfium.FPDFText_GetFontSize(page, index), doubled or _mode(owner) in _STROKED
        key = _font(owner), bold, m.a * scale, m.b * scale, m.c * scale, m.d * scale
        if key not in self._known:
            if key[0] not in self._fonts:
                self._fonts[key[0]] = self._describe(index, key[0])
            font, style = self._fonts[key[0]]
            self._known[key] = _pen(font, style | (BOLD if bold else 0), *key[2:])
        turn, _, size, style, font = self._known[key]
        x, y = self._x.value, self._y.value
        return Pen(turn, (-y, x, y, -x, 0.0)[turn], size, style, font)

    def colour(self, index: int) -> int:
        """As 0xRRGGBB, and 0 for any shade that passes for black."""
        red, green, blue, _ = self._ink
        pdfium.FPDFText_GetFillColor(self._page, index, *self._ink)
        is_black = max(red.value, green.value, blue.value) < _DARKEST
        return 0 if is_black else red.value << 16 | green.value << 8 | blue.value

    def _describe(self, index: int, font: int) -> tuple[str, int]:
        buffer, flags = ctypes.create_string_buffer(256), c_int()
        pdfium.FPDFText_GetFontInfo(self._page, index, buffer, len(buffer), flags)
        name = fonts.without_subset(buffer.value.decode("utf-8", "replace"))
        style = fonts.stated_emphasis(_program(font)) if fonts.is_anonymous(name) else None
        if style is None:
            weight = pdfium.FPDFText_GetFontWeight(self._page, index)
            style = fonts.emphasis(name, flags.value, weight)
        return name, style


def _program(address: int) -> bytes:
    """The font file that the PDF embeds."""
    font, size = ctypes.cast(address, pdfium.FPDF_FONT), ctypes.c_size_t()
    if pdfium.FPDFFont_GetIsEmbedded(font) != 1:
        return b""
    pdfium.FPDFFont_GetFontData(font, None, 0, size)
    buffer = (ctypes.c_uint8 * size.value)()
    pdfium.FPDFFont_GetFontData(font, buffer, size.value, size)
    return bytes(buffer)


def _pen(font: str, style: int, a: float, b: float, c: float, d: float) -> Pen:
    width = math.hypot(a, b) or 1.0
    size = max(abs(a * d - b * c) / width, 0.1)
    style |= ITALIC if (a * c + b * d) / width > 0.12 * size else 0
    quarters = math.atan2(b, a) / (math.pi / 2) if math.isfinite(width) else 0.0
    turn = SLANTED if abs(quarters - round(quarters)) > 0.12 else round(quarters) % 4
    return Pen(turn, 0.0, round(size, 1), style, font)
