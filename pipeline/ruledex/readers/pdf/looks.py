"""Say how a paragraph is set and where it is printed, from the geometry of its lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ruledex.core import diagnostics
from ruledex.document.looks import Look
from ruledex.readers.pdf.habits import Habits
from ruledex.readers.pdf.shapes import (
    ASCENT,
    DESCENT,
    Item,
    Line,
    Page,
    Rect,
    around,
    joined_text,
    page_of,
)
from ruledex.readers.pdf.tags import Bookmarks, title_key

_OFF_CENTRE = 0.6  # of the type size
_LONGEST_TITLE = 3  # lines


class Looks:
    """The looks and places of one document's paragraphs."""

    def __init__(self, pages: Iterable[Page], habits: Habits, bookmarks: Bookmarks) -> None:
        self._bookmarks = bookmarks
        self._pages = {page.number: page for page in pages}
        self._habits = habits
        self._boxes: dict[tuple[int, Rect], int] = {}

    def look(self, lines: Sequence[Line], above: Item | None) -> Look:
        """`above` is the line or table that is read just before the paragraph."""
        first = lines[0]
        page = self._pages[first.frame.page]
        centred = _is_centred(lines, page)
        boxes, tint, tag = self._boxes, page.drawing.tint_under(first.rect), _tag(lines, page)
        return Look(
            style=tag,
            indent=0 if centred else round((first.rect.x0 - first.frame.left) / first.size, 1),
            centred=centred,
            gap=self._gap(above, first),
            box=boxes.setdefault((page.number, first.box), len(boxes) + 1) if first.box else 0,
            fill="" if tint is None else f"#{tint:06x}",
            outline=self._outline(lines, tag),
        )

    def places(self, items: Iterable[Item]) -> tuple[diagnostics.Box, ...]:
        """One box for each column that the lines of a paragraph run over."""
        return tuple(
            self._pages[page_of(found[0])].box(around(item.rect for item in found))
            for found in (list(group) for _, group in groupby(items, lambda item: item.frame))
        )

    def row_places(self, lines: Iterable[Line]) -> tuple[diagnostics.Box, ...]:
        """One box for each page that the lines of a table's row are on."""
        return tuple(
            self._pages[number].box(around(line.rect for line in group))
            for number, group in groupby(sorted(lines, key=page_of), page_of)
        )

    def _outline(self, lines: Sequence[Line], tag: str) -> int:
        """The level of the bookmark that has the words of these lines, or else of their tag."""
        if len(lines) > _LONGEST_TITLE:
            return 0
        titles = self._bookmarks.get(lines[0].frame.page)
        if titles and (key := title_key(joined_text(lines))) and key in titles:
            return titles[key]
        return int(tag[1:]) if tag[1:].isdecimal() else 0

    def _gap(self, above: Item | None, line: Line) -> float:
        """Nothing at the top of a column, where the blank above says nothing."""
        if not above or page_of(above) != line.frame.page or above.rect.x1 < line.frame.left:
            return 0
        size = min(above.size, line.size) if isinstance(above, Line) else line.size
        leading = self._habits.leading(size)
        blank = line.rect.top - above.rect.bottom - (leading - (ASCENT + DESCENT) * size)
        return max(round(blank / leading, 1), 0)


def _is_centred(lines: Sequence[Line], page: Page) -> bool:
    """Whether each line is in the middle of its column, box or page, and one is clearly short."""
    first = lines[0]
    frame, slack = first.frame, _OFF_CENTRE * first.size
    middles = (frame.left + frame.right) / 2, (first.box or page.rect).x
    blanks = (max(line.rect.x0 - frame.left, (frame.right - line.rect.x1) / 2) for line in lines)
    return max(blanks) > first.size and any(
        all(abs(line.rect.x - middle) < slack for line in lines) for middle in middles
    )


def _tag(lines: Sequence[Line], page: Page) -> str:
    """The tag of a paragraph, if the file tags these very lines as one."""
    ends = lines[0].words[-1], lines[-1].words[-1]
    first, last = (page.tags.get(word.mcid) for word in ends)
    is_same = first == last or lines[0].frame.page != lines[-1].frame.page
    return first.name if first and is_same else ""
