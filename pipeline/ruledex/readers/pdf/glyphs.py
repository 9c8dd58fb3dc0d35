"""Ask PDFium for a page's characters, with the place and the pen of each, in drawing order."""

import math
import re
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from ctypes import c_float, c_ushort
from functools import partial
from itertools import count, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.readers.pdf import calls, fonts
from ruledex.readers.pdf.encodings import recoded
from ruledex.readers.pdf.objects import Objects, overprinted
from ruledex.readers.pdf.pens import SLANTED, Pen, Pens
from ruledex.readers.pdf.stems import Stems

ACCENTS = dict(
    zip("´`ˆ^¨˜~¸˚ˇ", "\u0301\u0300\u0302\u0302\u0308\u0303\u0303\u0327\u030a\u030c", strict=True)
)
_LOOSE_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_BLANKS = " \t\n\xa0"
# Characters that stand for themselves in any text font. Hyphens may be stacked.
_LITERAL = frozenset(map(chr, [*range(0x21, 0x7F), *range(0xC0, 0x180)])) - {"-"}
_ODD = re.compile(f"[^{re.escape(''.join(sorted(_LITERAL)))}{_BLANKS}]")
_STAND_IN = re.compile("[\x00\ufffe]")
_STRIDE = 6
TOUCHING = 0.5  # points
_KERNING = 3.0


class Glyph(NamedTuple):
    """One glyph or, where none needs a closer look, several that touch."""

    text: str
    x0: float
    x1: float
    pen: Pen
    space: str | None
    is_ligature: bool = False  # as one code; PDFium splits those that it knows


def _characters(text_page: Any) -> str:
    """A page's characters, one for each of PDFium's indexes."""
    page, length = calls.address(text_page), max(pdfium.FPDFText_CountChars(text_page), 0)
    room = (c_ushort * (2 * length + 1))()
    written = pdfium.FPDFText_GetText(text_page, 0, length, room) - 1
    text = bytes(room)[: 2 * length].decode("utf-16-le", "surrogatepass")

    def at(index: int) -> str:
        code = calls.code_at(page, index)
        return chr(code) if code <= sys.maxunicode else fonts.UNKNOWN

    # The text as a whole leaves some characters out, and has a stand-in for others.
    if written != length or len(text) != length:
        return "".join(map(at, range(length)))
    return _STAND_IN.sub(lambda found: at(found.start()), text)


def _owners(page: int, indexes: list[int]) -> list[int]:
    """The text object of each character. Those between two of one object are of that object."""
    ends = list(map(calls.owner_at, repeat(page), indexes[::_STRIDE]))
    owners: list[int] = []
    for start, owner, after in zip(count(0, _STRIDE), ends, [*ends[1:], None]):
        if owner and owner == after:
            owners += [owner] * _STRIDE
        else:
            owners += (
                owner,
                *map(calls.owner_at, repeat(page), indexes[start + 1 : start + _STRIDE]),
            )
    return owners


def read_glyphs(text_page: Any, objects: Objects) -> Iterator[Glyph]:
    """Most of a book's reading time is spent here, so PDFium is asked in bulk and little twice."""
    page = calls.address(text_page)
    # A carriage return is PDFium's own, or one of several blanks that one glyph stands for.
    text = recoded(_characters(text_page), partial(_font_at, page)).replace("\r", "\n")
    indexes = [index for index, char in enumerate(text) if char not in _BLANKS]
    owners = _owners(page, indexes)
    room = calls.Numbers(c_float, 4 * len(indexes))
    deque(map(calls.box_at, repeat(page), indexes, room.addresses[::4]), 0)
    boxes = room.view()  # left, top, right, bottom
    pens = Pens(text_page, overprinted(objects, set(owners)), Stems(objects.page, objects.texts))
    last, pen, done = None, Pen(), 0
    space: str | None = None
    for first, end in pairwise([*_starts(text, indexes, owners, boxes), len(indexes)]):
        index, owner = indexes[first], owners[first]
        if index > done and space != " ":
            space = " " if _is_drawn(page, text, done, index) else None
        done = index + end - first
        if not owner:
            space = space or None
            continue
        if owner != last or pen.turn == SLANTED:
            last, pen = owner, pens.at(index, owner)
        whole = pen.literal and (end - first > 1 or text[index] in _LITERAL)
        if whole and math.isfinite((x0 := boxes[4 * first]) + (x1 := boxes[4 * end - 2])):
            yield Glyph(text[index:done], x0, x1, pen, space)
            space = ""
            continue
        for at in range(first, end):
            pen = pens.at(indexes[at], owner) if pen.turn == SLANTED and at > first else pen
            char = _character(text, indexes[at], pen.font)
            x0, x1 = _along(boxes[4 * at : 4 * at + 4], pen)
            if char == " ":
                space = " "
            elif char and math.isfinite(x0 + x1 + pen.base + pen.size):
                yield Glyph(char, x0, x1, pen, space, char.startswith("f") and len(char) > 1)
                space = ""


def _font_at(page: int, index: int) -> int | None:
    owner = calls.owner_at(page, index)
    return calls.font_of(owner) if owner and not calls.is_generated(page, index) else None


def _starts(
    text: str, indexes: list[int], owners: list[int], boxes: Sequence[float]
) -> Sequence[int]:
    """Which characters do not simply follow the one before, in the same text object."""
    if _LOOSE_ACCENT.search(text):
        return range(len(indexes))
    odd = {at for found in _ODD.finditer(text) for at in found.span()}
    steps = zip(
        count(1), indexes, indexes[1:], owners, owners[1:], boxes[2::4], boxes[4::4], strict=False
    )
    return [0][: len(indexes)] + [
        at
        for at, before, index, owner_before, owner, end, x0 in steps
        if index - before > 1 or owner != owner_before or not -_KERNING < x0 - end < TOUCHING
        or index in odd
    ]  # fmt: skip


def _is_drawn(page: int, text: str, start: int, end: int) -> bool:
    """Whether the file has a blank here, beside those that PDFium makes up between words."""
    for index in range(start, end):
        if (char := text[index]) != "\n" and (char != " " or not calls.is_generated(page, index)):
            return True
    return False


def _character(text: str, index: int, font: str) -> str:
    """A character beyond 16 bits comes in two halves, and is given at the second."""
    code = ord(text[index])
    if 0xD800 <= code < 0xDC00:
        return ""
    if 0xDC00 <= code < 0xE000:
        code = 0x10000 + ((ord(text[index - 1]) & 0x3FF) << 10) + (code & 0x3FF)
    return fonts.character(code, font)


def _along(box: Sequence[float], pen: Pen) -> tuple[float, float]:
    """Where a glyph starts and ends in the direction of writing."""
    left, top, right, bottom = box
    if pen.skew:  # the box of faked italic leans with it, over the spaces on both sides
        return left - pen.skew * (pen.base + bottom), right - pen.skew * (pen.base + top)
    return ((left, right), (bottom, top), (-right, -left), (-top, -bottom), (left, right))[pen.turn]
