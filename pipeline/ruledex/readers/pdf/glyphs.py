"""Read a page's characters from PDFium and gather them into words, in drawing order."""

import math
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.document.rich import ITALIC
from ruledex.readers.pdf import fonts
from ruledex.readers.pdf.objects import Objects, overprinted
from ruledex.readers.pdf.pens import SLANTED, Pen, Pens, owners_of
from ruledex.readers.pdf.shapes import Word

_ACCENTS = dict(
    zip("´`ˆ^¨˜~¸˚ˇ", "\u0301\u0300\u0302\u0302\u0308\u0303\u0303\u0327\u030a\u030c", strict=True)
)
_LIGATURES = {"i", "l", "ff", "fi", "fl", "ffi", "ffl"}  # PDFium splits those that it knows
_WORD_GAP = 0.15  # of the type size, like every gap
_LONGEST_LINE = 100  # characters: PDFium may move an accent to the end of its text object


class _Glyph(NamedTuple):
    text: str
    x0: float
    x1: float
    pen: Pen
    space: str | None
    colour: int


def read_words(text_page: Any, objects: Objects) -> dict[int, list[Word]]:
    """The words for each direction of writing, placed as if the page were turned to read them."""
    count = pdfium.FPDFText_CountChars(text_page)
    owners = owners_of(text_page, count)
    doubled = overprinted(objects, set(filter(None, owners)))
    turns: dict[int, list[_Glyph]] = defaultdict(list)
    for glyph in _glyphs(text_page, owners, doubled):
        turns[glyph.pen.turn].append(glyph)
    return {turn: _words(_ligatured(_accented(_sized(glyphs)))) for turn, glyphs in turns.items()}


def _glyphs(text_page: Any, owners: list[int | None], doubled: set[int]) -> list[_Glyph]:
    glyphs: list[_Glyph] = []
    pens = Pens(text_page)
    box = pdfium.FS_RECTF()
    code_at, box_at = pdfium.FPDFText_GetUnicode, pdfium.FPDFText_GetLooseCharBox
    last, pen, high, colour = None, Pen(0, 0, 0, 0, ""), 0, 0
    space: str | None = None
    for index, owner in enumerate(owners):
        code = code_at(text_page, index)
        if code == 32 or not owner:
            if owner and not pdfium.FPDFText_IsGenerated(text_page, index):
                space = " "
            elif not space:
                space = None
            continue
        if owner != last:
            last, pen = owner, pens.at(index, owner, owner in doubled)
            colour = colour if space == "" else pens.colour(index)
        if 0xD800 <= code < 0xE000:
            if code < 0xDC00:
                high = code
                continue
            code = 0x10000 + ((high & 0x3FF) << 10) + (code & 0x3FF)
        text = fonts.character(code, pen.font)
        if text == " ":
            space = " "
            continue
        box_at(text_page, index, box)
        x0, x1 = _along(box, pen.turn) if pen.turn else (box.left, box.right)
        if math.isfinite(x0 + x1 + pen.base + pen.size):
            glyphs.append(_Glyph(text, x0, x1, pen, space, colour))
        space = ""
    return glyphs


def _along(box: Any, turn: int) -> tuple[float, float]:
    if turn == SLANTED:
        return 0.0, 0.0
    if turn == 1:
        return box.bottom, box.top
    return (-box.right, -box.left) if turn == 2 else (-box.top, -box.bottom)


def _sized(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Bitmap fonts have no name and any unit: their size is about twice a letter's width."""
    widths: dict[float, list[float]] = defaultdict(list)
    for glyph in glyphs:
        if not glyph.pen.font:
            widths[glyph.pen.size].append(glyph.x1 - glyph.x0)
    sizes = {size: float(round(2 * median(found))) for size, found in widths.items()}
    sizes = {size: real for size, real in sizes.items() if real and not 0.3 < real / size < 3}
    if not sizes:
        return glyphs
    return [
        glyph._replace(pen=glyph.pen._replace(size=sizes[glyph.pen.size]))
        if not glyph.pen.font and glyph.pen.size in sizes
        else glyph
        for glyph in glyphs
    ]


def _accented(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Put back on its letter an accent that is drawn over it."""
    used = set()
    for index in [index for index, glyph in enumerate(glyphs) if glyph.text in _ACCENTS]:
        accent = glyphs[index]
        middle = (accent.x0 + accent.x1) / 2
        for at in (index + way * step for step in range(1, _LONGEST_LINE) for way in (1, -1)):
            letter = glyphs[at] if 0 <= at < len(glyphs) else accent
            close = abs(letter.pen.base - accent.pen.base) < 0.6 * letter.pen.size
            if (
                close
                and letter.text.isalpha()
                and letter.text not in _ACCENTS
                and letter.x0 < middle < letter.x1
            ):
                text = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                space = accent.space if at == index + 1 else letter.space
                glyphs[at] = letter._replace(text=unicodedata.normalize("NFC", text), space=space)
                used.add(index)
                break
    return [glyph for index, glyph in enumerate(glyphs) if index not in used] if used else glyphs


def _ligatured(glyphs: list[_Glyph]) -> list[_Glyph]:
    """InDesign draws a space inside `fi` and `fl`, and may give them codes that name nothing.

    Of the two, only `fi` ever comes before a consonant.
    """
    found = [
        at
        for at, (a, b) in enumerate(pairwise(glyphs))
        if b.space == " " and a.text in _LIGATURES and abs(b.x0 - a.x1) < 0.05 * a.pen.size
        if len(a.text) > 1 or (at and glyphs[at - 1].text == "f")
        if b.text.islower() or b.text == "-"
    ]
    dotted = {
        (glyphs[at].text, glyphs[at].pen.font)
        for at in found
        if glyphs[at + 1].text in "-bcdglmnqrstvx"
    }
    for at in found:
        glyph = glyphs[at]
        glyphs[at + 1] = glyphs[at + 1]._replace(space="")
        if len(glyph.text) > 1:
            start = "ff" if glyph.x1 - glyph.x0 > 0.75 * glyph.pen.size else "f"
            is_i = (glyph.text, glyph.pen.font) in dotted or glyph.text == start + "i"
            glyphs[at] = glyph._replace(text=start + ("i" if is_i else "l"))
    return glyphs


def _words(glyphs: list[_Glyph]) -> list[Word]:
    words: list[Word] = []
    word = Word("", 0, 0, math.inf, 0, 0, "", None)
    start = 0.0
    wraps: dict[bool, list[Word]] = defaultdict(list)
    for text, x0, x1, (_, base, size, style, font), space, colour in glyphs:
        gap = x0 - word.x1
        beside = x0 > start - 0.3 * size and abs(base - word.base) < 0.6 * max(size, word.size)
        start = x0
        drawn = space == " "
        if not beside or (space == "" and gap > _WORD_GAP * size):
            space = None
        elif space is None and gap < 0.06 * size:
            italic = (style | word.style) & ITALIC
            space = "" if not italic or _fits(word.text[-1] + text, gap / size, font) else None
        same = size == word.size and style == word.style and abs(base - word.base) < 0.2 * size
        if space == "" and same:
            word.text += text
            word.x1 = x1
        else:
            word = Word(text, x0, x1, base, size, style, font, space, colour)
            words.append(word)
            if not beside and text.islower():
                wraps[drawn].append(word)
    # Where wrapped lines end on a space, one that does not may end inside a word.
    for word in wraps[False] if len(wraps[True]) > 2 else ():
        word.unspaced = True
    return words


def _fits(pair: str, gap: float, font: str) -> bool:
    """Whether two italic letters touch. The box of an `f`, or of faked italic, covers a space."""
    return abs(gap) < 0.015 and "f" not in pair and bool(fonts.emphasis(font, 0, 0) & ITALIC)


def main_turn(words: dict[int, list[Word]]) -> int:
    """The direction in which most of the page is written."""
    counts = Counter({turn: sum(len(w.text) for w in found) for turn, found in words.items()})
    del counts[SLANTED]
    return counts.most_common(1)[0][0] if counts else 0
