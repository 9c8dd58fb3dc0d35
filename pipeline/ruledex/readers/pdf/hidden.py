"""Set aside the text that a page holds and does not show, such as a white `¶`."""

from typing import Any

from ruledex.readers.pdf.shapes import ASCENT, CLEAR, WHITE, Drawing, Rect, Word, around, usual_size

# Both of 255.
_SAME_COLOUR = 64  # in red, green and blue
_SAME_SHADE = 20  # in lightness
_TINY = 0.2  # of the page's usual type size
_PIXELS = 1500  # along the longer side of the page


def split_hidden(
    words: list[Word], drawing: Drawing, page: Any, rect: Rect, turn: int
) -> tuple[list[Word], list[Word]]:
    """The words that are shown, and the others. `turn` is as in `Page`.

    Colours only tell which words to doubt: white letters may have an outline, and clear ones may
    spell what is drawn as shapes. So a picture of the page decides, where there is any doubt.
    """
    least = _TINY * usual_size(words) if len({word.size for word in words}) > 1 else 0
    doubtful = [word for word in words if word.colour and _may_not_show(word, drawing)]
    gone = {id(word) for word in _blank(doubtful, page, rect, turn)} if doubtful else set()
    shown, hidden = [], []
    is_after_hidden = False
    for word in words:
        if word.size < least or id(word) in gone:
            hidden.append(word)
            is_after_hidden = True
        else:
            word.space = word.space or None if is_after_hidden else word.space
            shown.append(word)
            is_after_hidden = False
    return shown, hidden


def _extent(word: Word) -> Rect:
    return Rect(word.x0, word.base - ASCENT * word.size, word.x1, word.base)


def _may_not_show(word: Word, drawing: Drawing) -> bool:
    """Whether a word has no colour, or that of what lies under it. A picture may be any colour."""
    extent = _extent(word)
    tint = drawing.tint_under(extent)
    if word.colour != CLEAR:
        shades = zip(
            word.colour.to_bytes(3), (WHITE if tint is None else tint).to_bytes(3), strict=True
        )
        if any(abs(ink - paper) > _SAME_COLOUR for ink, paper in shades):
            return False
    return not any(picture.holds(extent) for picture in drawing.pictures)


def _blank(words: list[Word], page: Any, rect: Rect, turn: int) -> list[Word]:
    """The words in whose place the page shows one flat colour."""
    words = [word for word in words if rect.covers(_extent(word), 0)]
    if not words:
        return []
    area = around(map(_extent, words))
    scale = _PIXELS / max(rect.width, rect.height)
    margins = (area.x0 - rect.x0, rect.bottom - area.bottom, rect.x1 - area.x1, area.top - rect.top)
    crop = [max(margin - 4 / scale, 0) for margin in margins]
    bitmap = page.render(scale, 90 * turn, crop, grayscale=True, may_draw_forms=False)
    pixels, left, top = bytes(bitmap.buffer), rect.x0 + crop[0], rect.top + crop[3]

    def is_flat(extent: Rect) -> bool:
        # A pixel is left on each side, for the edges of the letters next to it.
        x0, x1 = round((extent.x0 - left) * scale) + 1, round((extent.x1 - left) * scale) - 1
        rows = range(round((extent.top - top) * scale), round((extent.bottom - top) * scale))
        shades = b"".join(pixels[y * bitmap.stride + x0 : y * bitmap.stride + x1] for y in rows)
        return bool(shades) and max(shades) - min(shades) <= _SAME_SHADE

    return [word for word in words if is_flat(_extent(word))]
