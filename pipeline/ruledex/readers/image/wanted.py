"""Choose the pages and pictures of a PDF that may need OCR."""

from collections import Counter
from typing import NamedTuple

from ruledex.readers.pdf import findings
from ruledex.readers.pdf.shapes import Page, Rect

_SMALLEST_TABLE = 100, 35  # points across and down
_MOST_REPEATS = 2  # a picture at one place on more pages is an ornament


class Wanted(NamedTuple):
    """A page that may need OCR: all of it, or only one `picture` on it."""

    page: Page
    picture: Rect | None = None


def wanted_in(pages: list[Page]) -> list[Wanted]:
    """The pages without usable text, and the pictures on the others that could hold a table."""
    repeats = Counter(rect for page in pages for rect in set(page.drawing.pictures))
    wanted = []
    for page in pages:
        if not findings.has_usable_text(page):
            wanted.append(Wanted(page))
            continue
        shown = [
            _clipped(rect, page.rect)
            for rect in page.drawing.pictures
            if repeats[rect] <= _MOST_REPEATS
        ]
        wanted += (Wanted(page, rect) for rect in _joined(shown) if _could_be_table(rect, page))
    return wanted


def _clipped(rect: Rect, page: Rect) -> Rect:
    x0, top = max(rect.x0, page.x0), max(rect.top, page.top)
    return Rect(x0, top, min(rect.x1, page.x1), min(rect.bottom, page.bottom))


def _joined(pictures: list[Rect]) -> list[Rect]:
    """Printer drivers cut a picture into strips."""
    whole: list[Rect] = []
    for rect in sorted(set(pictures), key=lambda rect: (round(rect.x0), round(rect.x1), rect.top)):
        last = whole[-1] if whole else None
        if last and abs(last.x0 - rect.x0) + abs(last.x1 - rect.x1) < 1 and last.touches(rect, 0.5):
            whole[-1] = last._replace(bottom=max(last.bottom, rect.bottom))
        else:
            whole.append(rect)
    return whole


def _could_be_table(picture: Rect, page: Page) -> bool:
    is_large = picture.width >= _SMALLEST_TABLE[0] and picture.height >= _SMALLEST_TABLE[1]
    return is_large and not any(picture.holds(part.rect) for part in page.pieces)
