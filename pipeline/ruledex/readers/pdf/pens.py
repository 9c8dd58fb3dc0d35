"""Ask PDFium how each text object is drawn: its direction, baseline, size, emphasis and colour."""

import ctypes
import math
from ctypes import c_int
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.pdf import calls, fonts
from ruledex.readers.pdf.shapes import CLEAR
from ruledex.readers.pdf.stems import Stems

SLANTED = 4  # beside the four quarter turns

_DARKEST = 64  # of 255: printers' black is seldom 0
_ARTIFACT = "Artifact\0".encode("utf-16-le")
_FAKED_SLANT = 0.12
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


class Pen(NamedTuple):
    """`literal` says that the font is a named, upright one whose letters are letters."""

    turn: int = 0
    base: float = 0
    size: float = 0
    style: int = 0
    font: str = ""
    colour: int = 0
    mcid: int = -1
    artifact: bool = False
    literal: bool = False
    skew: float = 0


class Pens:
    """The pens of one page. Some files have an object for each letter, so little is asked twice."""

    def __init__(self, text_page: Any, doubled: set[int], stems: Stems) -> None:
        """`doubled` holds the text objects that are drawn twice."""
        self._page, self._address, self._doubled = text_page, calls.address(text_page), doubled
        self._stems = stems
        self._matrix = calls.Numbers(ctypes.c_float, 6)
        self._origin = calls.Numbers(ctypes.c_double, 2)
        self._ink = calls.Numbers(ctypes.c_uint, 4)
        self._fonts: dict[int, tuple[str, int]] = {}
        self._known: dict[tuple[float, ...], Pen] = {}

    def at(self, index: int, owner: int) -> Pen:
        """The pen of a character, given with the text object that draws it."""
        page, mode = self._address, calls.text_mode_of(owner)
        calls.matrix_at(page, index, self._matrix.start)
        calls.origin_at(page, index, *self._origin.addresses)
        a, b, c, d, _, _ = self._matrix.values()
        scale, bold = calls.size_at(page, index), owner in self._doubled or mode in _STROKED
        key = calls.font_of(owner), bold, a * scale, b * scale, c * scale, d * scale
        if key not in self._known:
            if key[0] not in self._fonts:
                self._fonts[key[0]] = self._describe(index, key[0])
            font, style = self._fonts[key[0]]
            self._known[key] = _pen(font, style | (BOLD if bold else 0), *key[2:])
        turn, _, size, style, font, _, _, _, literal, skew = self._known[key]
        x, y = self._origin.values()
        base = (-y, x, y, -x, -y)[turn]
        mcid = calls.content_id_of(owner)
        artifact = mcid < 0 and _is_artifact(owner)
        literal = literal and math.isfinite(base + size)
        return Pen(
            turn, base, size, style, font, self._colour(owner, mode), mcid, artifact, literal, skew
        )

    def _colour(self, owner: int, mode: int) -> int:
        """As 0xRRGGBB, and 0 for any shade that passes for black."""
        if not calls.fill_of(owner, *self._ink.addresses):
            return 0
        red, green, blue, alpha = self._ink.values()
        if not alpha or mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            return CLEAR
        return 0 if max(red, green, blue) < _DARKEST else red << 16 | green << 8 | blue

    def _describe(self, index: int, font: int) -> tuple[str, int]:
        buffer, flags = ctypes.create_string_buffer(256), c_int()
        pdfium.FPDFText_GetFontInfo(self._page, index, buffer, len(buffer), flags)
        name = fonts.without_subset(buffer.value.decode("utf-8", "replace"))
        style = fonts.stated_emphasis(_program(font)) if fonts.is_anonymous(name) else None
        if style is None:
            weight = pdfium.FPDFText_GetFontWeight(self._page, index)
            style = fonts.emphasis(name, flags.value)
            if not style & BOLD and fonts.may_be_bold(name, weight) and self._stems.is_bold(font):
                style |= BOLD
        return name, style


def _is_artifact(owner: int) -> bool:
    """Whether the file marks a text as no part of its content, as it does a running header."""
    name, length = (ctypes.c_ushort * 16)(), ctypes.c_ulong()
    for index in range(calls.mark_count(owner)):
        pdfium.FPDFPageObjMark_GetName(calls.mark_of(owner, index), name, len(bytes(name)), length)
        if bytes(name)[: length.value] == _ARTIFACT:
            return True
    return False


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
    skew = (a * c + b * d) / width / size
    style |= ITALIC if skew > _FAKED_SLANT else 0
    quarters = math.atan2(b, a) / (math.pi / 2) if math.isfinite(width) else 0.0
    turn = SLANTED if abs(quarters - round(quarters)) > 0.12 else round(quarters) % 4
    skew = skew if skew > _FAKED_SLANT and not turn else 0
    literal = bool(font) and not fonts.is_pictorial(font) and not skew and not turn
    return Pen(turn, 0.0, round(size, 1), style, font, literal=literal, skew=skew)
