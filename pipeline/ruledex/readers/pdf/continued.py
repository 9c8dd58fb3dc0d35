"""Keep a sentence whole where a box or a footnote is printed in the middle of it."""

from itertools import groupby

from ruledex.document.spans import RAISED
from ruledex.readers.pdf.lines import ends_sentence
from ruledex.readers.pdf.shapes import Item, Line

_LEADING = 1.4  # type sizes: closer lines have a box beside them, not between them


def defer_asides(items: list[Item]) -> list[Item]:
    """Move a box or a footnote that stands in the middle of a sentence to after its paragraph."""
    done: list[Item] = []
    waiting: list[Item] = []
    groups = [(aside, list(group)) for aside, group in groupby(items, _is_aside)]
    for at, (aside, group) in enumerate(groups):
        if aside and done and at + 1 < len(groups) and _interrupted(done[-1], groups[at + 1][1][0]):
            waiting += group
            continue
        end = next((i + 1 for i, item in enumerate(group) if _ends_paragraph(item)), len(group))
        done += [*group[:end], *waiting, *group[end:]]
        waiting = []
    return done


def _is_aside(item: Item) -> bool:
    return isinstance(item, Line) and (item.frame.closed or bool(item.words[0].style & RAISED))


def _interrupted(before: Item, after: Item) -> bool:
    if not isinstance(before, Line) or not isinstance(after, Line) or before.size != after.size:
        return False
    is_next = before.frame == after.frame and 0 < after.base - before.base < _LEADING * after.size
    return is_next or (not ends_sentence(before.text) and after.text[0].islower())


def _ends_paragraph(item: Item) -> bool:
    if not isinstance(item, Line):
        return True
    return ends_sentence(item.text) and item.rect.x1 < item.frame.right - 4 * item.size
