"""Turn the cells of a lattice into tables and boxes, with the text that lies in them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from ruledex.readers.pdf.lines import baselines
from ruledex.readers.pdf.shapes import (
    Atom,
    Box,
    Grid,
    GridCell,
    GridRow,
    Item,
    Page,
    Piece,
    Rect,
    around,
    piece,
)
from ruledex.readers.pdf.tables.lattice import connected

Arrange = Callable[[list[Atom], Rect], list[Item]]
Contents = dict[Rect, list[Atom]]

_WHOLE_PAGE = 0.7  # of its height
_TALLEST_LONE_ROW = 0.2  # of the page: a taller one is a frame around columns of text


def enclose(cells: list[Rect], atoms: list[Atom], page: Page, arrange: Arrange) -> list[Atom]:
    """The atoms, with those inside the cells replaced by tables and boxes."""
    if len(cells) == 1:
        cells = [_with_tabs(cells[0], atoms)]
    contents, outside = _share_out(cells, atoms)
    outside += _take_overlays(contents)
    for group in (part for whole in _adjoining(cells, contents) for part in _unstacked(whole)):
        filled = {cell: contents[cell] for cell in group if cell in contents}
        if filled:
            outside += _read(group, filled, page, arrange)
    return outside


def boxed(rect: Rect, atoms: list[Atom], page: Page, arrange: Arrange) -> list[Atom]:
    """The atoms as one box, unless the border is the page's own or only stresses a word."""
    if rect.height > _WHOLE_PAGE * page.rect.height and rect.width > 0.6 * page.rect.width:
        return atoms
    if len(atoms) == 1 or all(isinstance(a, Piece) and rect.height < 3 * a.size for a in atoms):
        return atoms
    return [Box(arrange(atoms, rect), rect, min(atom.order for atom in atoms))]


def _with_tabs(box: Rect, atoms: list[Atom]) -> Rect:
    """A box, grown to hold the text that sits astride its top or its foot."""
    within = (a.rect for a in atoms if isinstance(a, Piece) and box.x0 < a.rect.x0 < box.x1)
    tabs = [
        r
        for r in within
        if r.x1 < box.x1 and (r.top < box.top < r.bottom or r.top < box.bottom < r.bottom)
    ]
    return around([box, *tabs])


def _share_out(cells: list[Rect], atoms: list[Atom]) -> tuple[Contents, list[Atom]]:
    outer = around(cells)
    ys = sorted({y for cell in cells for y in (cell.top, cell.bottom)})
    strips: dict[int, list[Rect]] = defaultdict(list)
    for cell in sorted(cells):
        for at in range(bisect_right(ys, cell.top), bisect_right(ys, cell.bottom)):
            strips[at].append(cell)
    contents: Contents = {}
    outside: list[Atom] = []
    for atom in atoms:
        strip = strips.get(bisect_right(ys, atom.rect.y), []) if outer.touches(atom.rect, 0) else []
        for part in _cut_at_walls(atom, strip) if strip and isinstance(atom, Piece) else [atom]:
            # Text that overflows its cell belongs where it starts.
            x = min(part.rect.x, part.rect.x0 + 10) if isinstance(part, Piece) else part.rect.x
            home = next((cell for cell in strip if cell.x0 <= x < cell.x1), None)
            if home and (isinstance(part, Piece) or part.rect.width <= home.width):
                contents.setdefault(home, []).append(part)
            else:
                outside.append(part)
    return contents, outside


def _take_overlays(contents: Contents) -> list[Atom]:
    """Remove each line that is written across several cells, over their own text."""
    found: list[Atom] = []
    for cell, atoms in contents.items():
        long = [a for a in atoms if isinstance(a, Piece) and a.rect.x1 > cell.x1 + 4 * a.size]
        for part in long:
            if sum(other.touches(part.rect, 0) for other in contents) > 2 and len(atoms) > 1:
                level = [a for a in atoms if isinstance(a, Piece) and a.base == part.base]
                if len(level) < len(atoms):
                    found += level
                    atoms[:] = [atom for atom in atoms if atom not in level]
    return found


def _cut_at_walls(part: Piece, strip: list[Rect]) -> Iterator[Piece]:
    walls = [cell.x0 for cell in strip if part.rect.x0 < cell.x0 < part.rect.x1]
    start = 0
    for at, (before, word) in enumerate(pairwise(part.words) if walls else (), 1):
        apart = word.space is None or word.x0 - before.x1 > 0.35 * word.size
        if apart and any(before.x1 - 1 <= wall <= word.x0 + 1 for wall in walls):
            yield piece(part.words[start:at], part.order)
            start = at
    yield piece(part.words[start:], part.order) if start else part


def _adjoining(cells: list[Rect], contents: Contents) -> list[list[Rect]]:
    """Cells that share a side. A tall empty cell is the space between two tables."""
    tops = sorted({cell.top for cell in cells})
    cells = [
        cell
        for cell in cells
        if cell in contents or bisect_left(tops, cell.bottom) - bisect_left(tops, cell.top) < 2
    ]
    corners: dict[tuple[float, float], int] = {}
    links = [
        (at, corners.setdefault((x, y), at))
        for at, cell in enumerate(cells)
        for x in (cell.x0, cell.x1)
        for y in (cell.top, cell.bottom)
    ]
    return [[cells[at] for at in group] for group in connected(len(cells), links)]


def _unstacked(cells: list[Rect]) -> Iterator[list[Rect]]:
    """Part tables that touch, one under the other: no upright rule goes on from one to the next."""
    rows: dict[float, list[Rect]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.top):
        rows[cell.top].append(cell)
    levels = list(rows.values())
    walls = [set(sorted(cell.x0 for cell in row)[1:]) for row in levels]
    part: list[Rect] = []
    bottom = float("-inf")
    for at, row in enumerate(levels):
        # Each row of a form has its own rules; a table keeps them for two rows at least.
        kept = at < 2 or walls[at - 1] == walls[at - 2] or len(walls[at]) > 2
        steady = kept and walls[at] in walls[at + 1 : at + 2]
        moved = at and walls[at] and walls[at - 1] and not walls[at] & walls[at - 1]
        if moved and steady and bottom <= row[0].top:
            yield part
            part = []
        part += row
        bottom = max(bottom, *(cell.bottom for cell in row))
    yield part


def _read(cells: list[Rect], filled: Contents, page: Page, arrange: Arrange) -> list[Atom]:
    rows: dict[float, list[Rect]] = defaultdict(list)
    for cell in sorted(filled):
        rows[cell.top].append(cell)
    wide = [row for row in rows.values() if len(row) > 1]
    atoms = [atom for found in filled.values() for atom in found]
    outer = around(cells)
    if len({cell.x0 for cell in cells}) == 1 < len(filled) and _is_list(filled, page):
        items = [item for cell in sorted(filled) for item in arrange(filled[cell], cell)]
        return [Box(items, outer, min(atom.order for atom in atoms))]
    is_cut = _may_be_cut(outer, page)
    if len({cell.x0 for cell in cells}) == 1 or (len(filled) == 1 and not is_cut):
        return boxed(outer, atoms, page, arrange)
    stacked = sum(_is_stack([filled[cell] for cell in row]) for row in wide)
    if stacked and stacked >= (len(wide) - 1) / 2:
        return [Box(arrange(atoms, outer), outer, min(atom.order for atom in atoms))]
    is_tall = any(cell.height > _TALLEST_LONE_ROW * page.rect.height for cell in filled)
    if len(wide) < 2 and is_tall and not is_cut:
        return [a for cell, found in filled.items() for a in boxed(cell, found, page, arrange)]
    return [_grid(cells, filled, page, arrange)]


def _may_be_cut(outer: Rect, page: Page) -> bool:
    """Whether cells open the page or close it, without filling it: their table may go on."""
    is_first = all(part.base > outer.top for part in page.pieces)
    is_last = all(part.base < outer.bottom for part in page.pieces)
    return (is_first or is_last) and outer.height < _WHOLE_PAGE * page.rect.height


def _is_list(filled: Contents, page: Page) -> bool:
    """Whether cells under one another hold a text each, and no columns that the rules leave out."""
    return around(filled).width < 0.6 * page.rect.width and not any(
        b.rect.x0 - a.rect.x1 > a.size and len(a.text) > 1
        for atoms in filled.values()
        for line in baselines(atom for atom in atoms if isinstance(atom, Piece))
        for a, b in pairwise(line)
    )


def _is_stack(row: list[list[Atom]]) -> bool:
    """Whether a ruled row holds several rows that no rule parts: short texts, level all across."""
    columns = [baselines(atom for atom in cell if isinstance(atom, Piece)) for cell in row]
    names = [line[0] for line in columns[0]]
    starts = [name for name in names if not name.text[0].islower() and name.text[0] != "("]
    if len(names) == len(starts) == 2:
        return _are_two_rows(columns)
    if len(starts) < 3 or len(starts) < 0.7 * len(names):
        return False
    levels = [{round(line[0].base) for line in column} for column in columns[1:]]
    shared = max(sum(round(name.base) in found for name in starts) for found in levels)
    briefest = min(sum(len(line[0].words) for line in c) / (len(c) or 1) for c in columns)
    labelled = sum(":" in name.text for name in starts) > len(starts) / 3
    return shared >= 0.9 * len(starts) and briefest <= 2.5 and not labelled


def _are_two_rows(columns: list[list[list[Piece]]]) -> bool:
    """Two lines are one wrapped row, unless each cell has both, and one has a number on each."""
    levels = {tuple(round(line[0].base) for line in column) for column in columns}
    has_numbers = any(all(line[0].text.isdecimal() for line in column) for column in columns[1:])
    return len(levels) == 1 and has_numbers


def _grid(cells: list[Rect], filled: Contents, page: Page, arrange: Arrange) -> Grid:
    tops = sorted({cell.top for cell in filled})
    # An empty column counts, as it may be filled on the next page, unless it is only a sliver.
    narrowest = min(12, *(cell.width for cell in filled))
    kept = [c for c in cells if c in filled or (c.width >= narrowest and c.top in tops)]
    lefts = sorted({cell.x0 for cell in kept})
    starts = {
        (bisect_left(tops, cell.top), bisect_left(lefts, cell.x0)): cell
        for cell in kept
        if cell in filled
    }
    covered: set[tuple[int, int]] = set()
    rows = []
    for y in range(len(tops)):
        row = []
        for x in range(len(lefts)):
            if cell := starts.get((y, x)):
                right, bottom = bisect_left(lefts, cell.x1), bisect_left(tops, cell.bottom)
                covered.update((j, i) for j in range(y, bottom) for i in range(x, right))
                row += _cell(cell, filled[cell], [*lefts[x:right], cell.x1], bottom - y, arrange)
            elif (y, x) not in covered:
                row.append(GridCell([]))
        rows.append(GridRow(row, page.number))
    outer = around(cells)
    order = min(atom.order for found in filled.values() for atom in found)
    return Grid(rows, [*lefts, outer.x1], outer, order, "ruled")


def _cell(
    rect: Rect, atoms: list[Atom], edges: list[float], rows: int, arrange: Arrange
) -> list[GridCell]:
    """A merged cell; or several, where a row has no upright rules but keeps to the columns."""
    columns = [Rect(x0, rect.top, x1, rect.bottom) for x0, x1 in pairwise(edges)]
    if len(columns) > 1 < len(atoms):
        parts = [[a for a in atoms if c.x0 <= a.rect.x0 and a.rect.x1 <= c.x1] for c in columns]
        used = sum(map(bool, parts))
        if sum(map(len, parts)) == len(atoms) and used > max(1, len(columns) / 2):
            pairs = zip(parts, columns, strict=True)
            return [GridCell(arrange(part, column), 1, rows) for part, column in pairs]
    return [GridCell(arrange(atoms, rect), len(columns), rows)]
