"""Keep a sentence whole where a box or a footnote is printed in the middle of it."""

from itertools import groupby

from ruledex.document.spans import RAISED
from ruledex.readers.pdf.lines import LARGER, ends_sentence, is_bold
from ruledex.readers.pdf.shapes import Item, Line, page_of

_LEADING = 2.2  # type sizes: closer lines have a box beside them, not between them
_LONGEST_WAIT = 60  # lines


def defer_asides(items: list[Item]) -> list[Item]:
    """Move a box or a footnote that stands in the middle of a sentence to after its paragraph."""
    done: list[Item] = []
    waiting: list[Item] = []
    groups = [(aside, list(group)) for aside, group in groupby(items, _is_aside)]
    for at, (aside, group) in enumerate(groups):
        is_inside = aside and done and at + 1 < len(groups)
        if is_inside and _interrupted(done[-1], group, groups[at + 1][1][0]):
            waiting += group
            continue
        end = _resting_place(group, waiting[0]) if waiting and not aside else 0
        if end is None:  # another aside stands in the same paragraph
            done += group
        else:
            done += [*group[:end], *waiting, *group[end:]]
            waiting = []
    return done + waiting


def _resting_place(items: list[Item], aside: Item) -> int | None:
    """After the paragraph; but a box with a title waits for the next, or it would cut a rule."""
    text = items[0]
    if isinstance(aside, Line) and isinstance(text, Line) and _is_title(aside, text):
        for at, item in enumerate(items[:_LONGEST_WAIT]):
            if at and isinstance(item, Line) and _is_title(item, text):
                return at
    return next((at + 1 for at, item in enumerate(items) if _ends_paragraph(item)), None)


def _is_title(line: Line, text: Line) -> bool:
    return line.size > LARGER * text.size or (is_bold(line.words) and not ends_sentence(line.text))


def _is_aside(item: Item) -> bool:
    return isinstance(item, Line) and (item.frame.closed or bool(item.words[0].style & RAISED))


def _interrupted(before: Item, aside: list[Item], after: Item) -> bool:
    if not isinstance(before, Line) or not isinstance(after, Line) or before.size != after.size:
        return False
    is_next = (
        page_of(before) == page_of(after) and 0 < after.base - before.base < _LEADING * after.size
    )
    is_beside = is_next and aside[0].rect.top < before.base and not _is_title(after, before)
    return is_beside or (not ends_sentence(before.text) and after.text[0].islower())


def _ends_paragraph(item: Item) -> bool:
    if not isinstance(item, Line):
        return True
    return ends_sentence(item.text) and item.rect.x1 < item.frame.right - 4 * item.size
