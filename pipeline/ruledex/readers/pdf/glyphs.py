"""Read a page's characters from PDFium and gather them into words, in drawing order."""

import math
import re
import sys
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from ctypes import c_float, c_ushort
from functools import partial
from itertools import count, groupby, pairwise, repeat
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.pdf import calls, fonts
from ruledex.readers.pdf.encodings import recoded
from ruledex.readers.pdf.objects import Objects, overprinted
from ruledex.readers.pdf.pens import SLANTED, Pen, Pens
from ruledex.readers.pdf.shapes import CLEAR, WHITE, Word
from ruledex.readers.pdf.stems import Stems

_ACCENTS = dict(
    zip("´`ˆ^¨˜~¸˚ˇ", "\u0301\u0300\u0302\u0302\u0308\u0303\u0303\u0327\u030a\u030c", strict=True)
)
_LOOSE_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_BLANKS = " \t\n\xa0"
# Characters that stand for themselves in any text font. Hyphens may be stacked.
_LITERAL = frozenset(map(chr, [*range(0x21, 0x7F), *range(0xC0, 0x180)])) - {"-"}
_ODD = re.compile(f"[^{re.escape(''.join(sorted(_LITERAL)))}{_BLANKS}]")
_HYPHENS = ("-", "\u2010", "\u2011")
_SLANTED_STEP = 1.7  # the most from one letter to the next, over a space
_MOST_ICONS = 3  # different ones in a row
_STAND_IN = re.compile("[\x00\ufffe]")
_STRIDE = 6
_TOUCHING = 0.5  # points
_KERNING = 3.0
_WORD_GAP = 0.15  # of the type size, like every gap
_LONGEST_LINE = 100  # characters: PDFium may move an accent to the end of its text object


class _Glyph(NamedTuple):
    """One glyph or, where none needs a closer look, several that touch."""

    text: str
    x0: float
    x1: float
    pen: Pen
    space: str | None
    is_ligature: bool = False  # as one code; PDFium splits those that it knows


def read_words(text_page: Any, objects: Objects) -> dict[int, list[Word]]:
    """The words for each direction of writing, placed as if the page were turned to read them."""
    turns: dict[int, list[_Glyph]] = defaultdict(list)
    for turn, glyphs in groupby(_glyphs(text_page, objects), lambda glyph: glyph.pen.turn):
        turns[turn] += glyphs
    return {
        turn: _labels(glyphs)
        if turn == SLANTED
        else _with_icons(_words(_ligatured(_accented(_sized(_single(glyphs))))))
        for turn, glyphs in turns.items()
    }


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


def _glyphs(text_page: Any, objects: Objects) -> Iterator[_Glyph]:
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
            yield _Glyph(text[index:done], x0, x1, pen, space)
            space = ""
            continue
        for at in range(first, end):
            pen = pens.at(indexes[at], owner) if pen.turn == SLANTED and at > first else pen
            char = _character(text, indexes[at], pen.font)
            x0, x1 = _along(boxes[4 * at : 4 * at + 4], pen)
            if char == " ":
                space = " "
            elif char and math.isfinite(x0 + x1 + pen.base + pen.size):
                yield _Glyph(char, x0, x1, pen, space, char.startswith("f") and len(char) > 1)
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
        if index - before > 1 or owner != owner_before or not -_KERNING < x0 - end < _TOUCHING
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


def _single(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Drop each glyph that is stacked on its like.

    Word for Mac maps its hyphen to four characters. A browser fakes bold with a second font.
    """
    kept = glyphs[:1]
    for before, glyph in pairwise(glyphs):
        if abs(glyph.x0 - before.x0) > _TOUCHING or glyph.pen.base != before.pen.base:
            kept.append(glyph)
        elif glyph.text == before.text and glyph.pen.font != before.pen.font:
            kept[-1] = kept[-1]._replace(pen=kept[-1].pen._replace(style=before.pen.style | BOLD))
        elif glyph.text not in _HYPHENS or before.text not in _HYPHENS:
            kept.append(glyph)
    return kept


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
        if a.text[-1] in "fil" and b.space == " " and abs(b.x0 - a.x1) < 0.05 * a.pen.size
        if (glyphs[at - 1].text + a.text).endswith(("ff", "fi", "fl"))
        if (b.text[0].islower() or b.text[0] == "-")
    ]
    dotted = {
        (glyphs[at].text, glyphs[at].pen.font)
        for at in found
        if glyphs[at + 1].text[0] in "-bcdglmnqrstvx"
    }
    for at in found:
        glyph = glyphs[at]
        glyphs[at + 1] = glyphs[at + 1]._replace(space="")
        if glyph.is_ligature:
            start = "ff" if glyph.x1 - glyph.x0 > 0.75 * glyph.pen.size else "f"
            is_i = (glyph.text, glyph.pen.font) in dotted or glyph.text == start + "i"
            glyphs[at] = glyph._replace(text=start + ("i" if is_i else "l"))
    return glyphs


def _words(glyphs: list[_Glyph]) -> list[Word]:
    words: list[Word] = []
    word = Word("", 0, 0, math.inf, 0, 0, "", None)
    start = 0.0
    wraps: dict[bool, list[Word]] = defaultdict(list)
    for text, x0, x1, pen, space, _ in glyphs:
        _, base, size, style, font, colour, mcid, artifact, _, _ = pen
        gap = x0 - word.x1
        beside = x0 > start - 0.3 * size and abs(base - word.base) < 0.6 * max(size, word.size)
        start = x0
        drawn = space == " "
        if not beside or (space == "" and gap > _WORD_GAP * size):
            space = None
        elif space is None and gap < 0.06 * size:
            italic = (style | word.style) & ITALIC
            space = "" if not italic or _fits(word.text[-1] + text[0], gap / size) else None
        same = size == word.size and style == word.style and abs(base - word.base) < 0.2 * size
        if (
            space == ""
            and same
            and (colour == word.colour or not _shows_apart(colour, word.colour))
        ):
            word.text += text
            word.x1 = x1
        else:
            word = Word(text, x0, x1, base, size, style, font, space, colour, mcid, artifact)
            words.append(word)
            if not beside and text[0].islower():
                wraps[drawn].append(word)
    # Where wrapped lines end on a space, one that does not may end inside a word.
    for word in wraps[False] if len(wraps[True]) > 2 else ():
        word.unspaced = True
    return words


def _with_icons(words: list[Word]) -> list[Word]:
    """Mark the letters of a font that is named as one of icons, and spells no word."""
    for font in filter(fonts.may_be_icons, {word.font for word in words}):
        signs = [word for word in words if word.font == font]
        if not any(word.text.isalpha() and len(set(word.text)) > _MOST_ICONS for word in signs):
            for word in signs:
                word.text = fonts.as_icons(word.text)
    return words


def _labels(glyphs: list[_Glyph]) -> list[Word]:
    """Each stretch of slanted text as one narrow word, at its lower end."""
    stretches: list[list[_Glyph]] = []
    for glyph in glyphs:
        last = stretches[-1][-1] if stretches else None
        step = math.dist((last.x0, last.pen.base), (glyph.x0, glyph.pen.base)) if last else math.inf
        if step > _SLANTED_STEP * glyph.pen.size:
            stretches.append([])
        stretches[-1].append(glyph)
    labels = []
    for stretch in stretches:
        text = "".join(g.text if g.space == "" else f" {g.text}" for g in stretch).lstrip()
        _, x0, x1, pen, _, _ = max(stretch, key=lambda glyph: glyph.pen.base)
        labels.append(Word(text, (x0 + x1) / 2, x1, *pen[1:5], None, *pen[5:8]))
    return labels


def _shows_apart(*colours: int) -> bool:
    """A coloured initial belongs to its word; a sign that may be hidden does not."""
    return CLEAR in colours or WHITE in colours


def _fits(pair: str, gap: float) -> bool:
    """Whether two italic letters touch. The box of an `f` covers a space."""
    return abs(gap) < 0.015 and "f" not in pair


def main_turn(words: dict[int, list[Word]]) -> int:
    """The direction in which most of the page is written."""
    counts = Counter({turn: sum(len(w.text) for w in found) for turn, found in words.items()})
    del counts[SLANTED]
    return counts.most_common(1)[0][0] if counts else 0
