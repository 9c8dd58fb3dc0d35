"""Get what a page holds: its words, rules and shaded areas, turned to read from left to right.

`to_page` is the seam: whatever finds words and rules, the stages after it lay them out alike.
"""

from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2  # type: ignore[import-untyped]

from ruledex.readers.pdf import objects
from ruledex.readers.pdf.drawing import read_drawing
from ruledex.readers.pdf.files import damaged
from ruledex.readers.pdf.hidden import split_hidden
from ruledex.readers.pdf.icons import with_icons
from ruledex.readers.pdf.marks import mark_underlined, with_drawn_bullets
from ruledex.readers.pdf.pens import SLANTED
from ruledex.readers.pdf.pieces import gather
from ruledex.readers.pdf.shapes import Drawing, Page, Piece, Rect, Taken, Word, piece, text_of
from ruledex.readers.pdf.slanted import place_headers
from ruledex.readers.pdf.tags import read_tags
from ruledex.readers.pdf.words import main_turn, read_words


def to_page(number: int, rect: Rect, words: list[Word], drawing: Drawing) -> Page:
    """A page from its upright words, in the order in which they are drawn or read."""
    pieces = with_drawn_bullets(gather(with_icons(words, drawing)), drawing.dots)
    mark_underlined(pieces, drawing.across)
    page = Page(number, rect, [part for part in pieces if rect.touches(part.rect, 0)], drawing)
    page.taken += (Taken("overprint", p.text) for p in pieces if not rect.touches(p.rect, 0))
    return page


def read_page(document: Any, number: int) -> Page:
    """A page of an open PDF, from its text layer."""
    try:
        with closing(document[number - 1]) as source:
            return _read_page(source, number)
    except pypdfium2.PdfiumError:
        raise damaged(f"page {number} of this PDF is damaged") from None


def _read_page(source: Any, number: int) -> Page:
    found = objects.list_objects(source)
    with closing(source.get_textpage()) as text_page:
        words = read_words(text_page.raw, found)
    turn = main_turn(words)
    rect = objects.turned(source.get_bbox(), objects.TURNS[turn])
    drawing = read_drawing(found, turn)
    from_shown = (turn - source.get_rotation() // 90) % 4
    shown, hidden = split_hidden(words.pop(turn, []), drawing, source, rect, from_shown)
    slanted = place_headers(words.pop(SLANTED, []), shown, drawing)
    page = to_page(number, rect, shown, drawing)
    page.turn, page.tags = from_shown, read_tags(source.raw)
    aside = ("overprint", slanted), ("hidden", hidden)
    page.taken += (Taken(kind, text_of(unread)) for kind, unread in aside if unread)
    for other, sideways in words.items():
        for part in gather(sideways):
            upright = _upright(part, (other - turn) % 4, len(page.pieces))
            if rect.touches(upright.rect, 0):
                page.pieces.append(upright)
            else:
                page.taken.append(Taken("overprint", part.text))
    return page


def _upright(part: Piece, quarters: int, order: int) -> Piece:
    """Text that runs up or down the page, such as a narrow column's label, as one word."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarters]
    rect = objects.turned(part.rect, (cos, -sin, sin, cos, 0, 0))
    base = rect.bottom if quarters == 1 else rect.top + part.size
    word = replace(part.words[0], text=part.text, x0=rect.x0, x1=rect.x1, base=base, space=None)
    word.sideways = True
    return piece([word], order)
