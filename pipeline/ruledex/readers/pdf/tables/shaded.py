"""Find the cells of tables that are drawn with shading alone, cell by cell."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ruledex.readers.pdf.lines import baselines
from ruledex.readers.pdf.shapes import Page, Rect, around
from ruledex.readers.pdf.tables.lattice import SNAP

_FEWEST = 3  # rows, and columns
_TALLEST_HEADER = 50.0

Strip = list[Rect]


def shaded_cells(page: Page) -> Iterator[Rect]:
    """Alternate shaded rows are left out: too little of such a table is drawn."""
    for stack in _stacks(_strips(page.drawing.fills)):
        outer = around(cell for strip in stack for cell in strip)
        gaps = [(a, b) for a, b in pairwise(stack) if b[0].top - a[0].bottom > SNAP]
        ruled = any(
            outer.covers(r, SNAP) and outer.x0 + SNAP < r.x0 < outer.x1 - SNAP
            for r in page.drawing.down
        )
        if len(stack) < _FEWEST or len(gaps) > len(stack) / 3 or ruled:
            continue
        yield from (cell for strip in stack for cell in strip)
        for above, below in gaps:
            yield from _plain_rows(above, above[0].bottom, below[0].top, page)
        tallest = max(strip[0].height for strip in stack)
        yield from _header(stack[0], page) or _plain_rows(
            stack[0], outer.top - tallest, outer.top, page
        )
        yield from _plain_rows(stack[-1], outer.bottom, outer.bottom + tallest, page)


def _strips(fills: list[Rect]) -> list[Strip]:
    """Rows of shaded cells that stand side by side, from the top."""
    levels: dict[tuple[int, int], list[Strip]] = defaultdict(list)
    for fill in sorted(set(fills)):
        strips = levels[round(fill.top), round(fill.bottom)]
        if strips and abs(fill.x0 - strips[-1][-1].x1) < SNAP:
            strips[-1].append(fill)
        else:
            strips.append([fill])
    return [strip for key in sorted(levels) for strip in levels[key] if len(strip) >= _FEWEST]


def _stacks(strips: list[Strip]) -> list[list[Strip]]:
    """Strips of one width that follow one another, with at most a row's height between them."""
    stacks: dict[tuple[int, int], list[list[Strip]]] = defaultdict(list)
    for strip in strips:
        found = stacks[round(strip[0].x0), round(strip[-1].x1)]
        last = found[-1][-1] if found else None
        gap = strip[0].top - last[0].bottom if last else 0
        if last and (gap < SNAP or (len(last) == len(strip) and gap < _TALLEST_HEADER)):
            found[-1].append(strip)
        else:
            found.append([strip])
    return [stack for found in stacks.values() for stack in found]


def _header(first: Strip, page: Page) -> Strip:
    """The cells between the first strip and a rule of its width above it."""
    whole = around(first)
    widths: dict[int, float] = defaultdict(float)
    for rule in page.drawing.across:
        if SNAP < whole.top - rule.top < _TALLEST_HEADER and whole.x0 < rule.x < whole.x1:
            widths[round(rule.top)] += rule.width
    tops = [top for top, width in widths.items() if abs(width - whole.width) < 0.05 * whole.width]
    return [cell._replace(top=max(tops), bottom=whole.top) for cell in first] if tops else []


def _plain_rows(model: Strip, top: float, bottom: float, page: Page) -> Strip:
    """The cells of an unshaded row, around the lines that keep to the model's columns."""
    area = Rect(model[0].x0, top, model[-1].x1, bottom)
    lines = baselines(part for part in page.pieces if area.holds(part.rect))
    upward = bottom <= model[0].top + SNAP
    kept = []
    for line in reversed(lines) if upward else lines:
        if not all(any(c.x0 - 1 < p.rect.x0 and p.rect.x1 < c.x1 + 1 for c in model) for p in line):
            break
        kept.append(line)
    if not any(len(line) > len(model) / 2 for line in kept):
        return []
    if len(kept) < len(lines):
        text = around(part.rect for line in kept for part in line)
        top, bottom = (text.top - 1, bottom) if upward else (top, text.bottom + 1)
    return [cell._replace(top=top, bottom=bottom) for cell in model]
