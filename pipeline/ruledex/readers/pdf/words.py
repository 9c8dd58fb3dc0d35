"""Gather a page's glyphs into words, in drawing order."""

import math
import unicodedata
from collections import Counter, defaultdict
from itertools import groupby, pairwise
from statistics import median
from typing import Any

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.pdf import fonts
from ruledex.readers.pdf.glyphs import ACCENTS, TOUCHING, Glyph, read_glyphs
from ruledex.readers.pdf.objects import Objects
from ruledex.readers.pdf.pens import SLANTED
from ruledex.readers.pdf.shapes import CLEAR, WHITE, Word

_WORD_GAP = 0.15  # of the type size, like every gap
_LONGEST_LINE = 100  # characters: PDFium may move an accent to the end of its text object
_HYPHENS = ("-", "\u2010", "\u2011")
_SLANTED_STEP = 1.7  # the most from one letter to the next, over a space
_MOST_ICONS = 3  # different ones in a row


def read_words(text_page: Any, objects: Objects) -> dict[int, list[Word]]:
    """The words for each direction of writing, placed as if the page were turned to read them."""
    turns: dict[int, list[Glyph]] = defaultdict(list)
    for turn, glyphs in groupby(read_glyphs(text_page, objects), lambda glyph: glyph.pen.turn):
        turns[turn] += glyphs
    return {
        turn: _labels(glyphs)
        if turn == SLANTED
        else _with_icons(_words(_ligatured(_accented(_sized(_single(glyphs))))))
        for turn, glyphs in turns.items()
    }


def main_turn(words: dict[int, list[Word]]) -> int:
    """The direction in which most of the page is written."""
    counts = Counter({turn: sum(len(w.text) for w in found) for turn, found in words.items()})
    del counts[SLANTED]
    return counts.most_common(1)[0][0] if counts else 0


def _single(glyphs: list[Glyph]) -> list[Glyph]:
    """Drop each glyph that is stacked on its like.

    Word for Mac maps its hyphen to four characters. A browser fakes bold with a second font.
    """
    kept = glyphs[:1]
    for before, glyph in pairwise(glyphs):
        if abs(glyph.x0 - before.x0) > TOUCHING or glyph.pen.base != before.pen.base:
            kept.append(glyph)
        elif glyph.text == before.text and glyph.pen.font != before.pen.font:
            kept[-1] = kept[-1]._replace(pen=kept[-1].pen._replace(style=before.pen.style | BOLD))
        elif glyph.text not in _HYPHENS or before.text not in _HYPHENS:
            kept.append(glyph)
    return kept


def _sized(glyphs: list[Glyph]) -> list[Glyph]:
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


def _accented(glyphs: list[Glyph]) -> list[Glyph]:
    """Put back on its letter an accent that is drawn over it."""
    used = set()
    for index in [index for index, glyph in enumerate(glyphs) if glyph.text in ACCENTS]:
        accent = glyphs[index]
        middle = (accent.x0 + accent.x1) / 2
        for at in (index + way * step for step in range(1, _LONGEST_LINE) for way in (1, -1)):
            letter = glyphs[at] if 0 <= at < len(glyphs) else accent
            close = abs(letter.pen.base - accent.pen.base) < 0.6 * letter.pen.size
            if (
                close
                and letter.text.isalpha()
                and letter.text not in ACCENTS
                and letter.x0 < middle < letter.x1
            ):
                text = letter.text.replace("ı", "i") + ACCENTS[accent.text]
                space = accent.space if at == index + 1 else letter.space
                glyphs[at] = letter._replace(text=unicodedata.normalize("NFC", text), space=space)
                used.add(index)
                break
    return [glyph for index, glyph in enumerate(glyphs) if index not in used] if used else glyphs


def _ligatured(glyphs: list[Glyph]) -> list[Glyph]:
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


def _words(glyphs: list[Glyph]) -> list[Word]:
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
        if font != word.font and (fonts.may_be_icons(font) or fonts.may_be_icons(word.font)):
            same = False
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


def _labels(glyphs: list[Glyph]) -> list[Word]:
    """Each stretch of slanted text as one narrow word, at its lower end."""
    stretches: list[list[Glyph]] = []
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
