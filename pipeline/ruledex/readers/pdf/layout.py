"""Lay one page out as lines and tables in reading order."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ruledex.readers.pdf.columns import Column, split_columns
from ruledex.readers.pdf.lines import baselines, ends_sentence, to_lines
from ruledex.readers.pdf.shapes import (
    Atom,
    Box,
    Frame,
    Grid,
    Item,
    Page,
    Piece,
    Rect,
    around,
    lines_in,
)
from ruledex.readers.pdf.tables.aligned import find_tables
from ruledex.readers.pdf.tables.borders import borders
from ruledex.readers.pdf.tables.lattice import SNAP, lattices
from ruledex.readers.pdf.tables.ruled import boxed, enclose
from ruledex.readers.pdf.tables.tagged import with_tagged_tables

_TICK_BOX = 16.0
_MOST_PANELS = 60
_PADDING = 6.0  # the most that a border usually leaves before its text


def lay_out(page: Page) -> list[Item]:
    def arrange(atoms: list[Atom], rect: Rect) -> list[Item]:
        if not atoms:
            return []
        padding = min(max(min(atom.rect.x0 for atom in atoms) - rect.x0, 0), 2 * _PADDING)
        return _read(split_columns(atoms, rect.x1 - padding), page, closed=True)

    atoms: list[Atom] = list(page.pieces)
    if not atoms:
        return []
    for cells in lattices(*borders(page)):
        if around(cells).height > _TICK_BOX or around(cells).width > 3 * _TICK_BOX:
            atoms = enclose(cells, atoms, page, arrange)
    atoms = with_tagged_tables(atoms, page)
    for panel in _panels(page):
        inside = [atom for atom in atoms if panel.holds(atom.rect)]
        if _is_one_text(inside, panel):
            atoms = [atom for atom in atoms if not panel.holds(atom.rect)]
            atoms += boxed(panel, inside, page, arrange)
    text = around(atom.rect for atom in atoms)
    margin = min(text.x0 - page.rect.x0, page.rect.width / 7)
    return _read(split_columns(atoms, max(text.x1, page.rect.x1 - margin)), page, False)


def _panels(page: Page) -> list[Rect]:
    """Shaded areas that hold several lines and are not cells among other cells."""
    fills = page.drawing.fills
    tall = sorted({fill for fill in fills if fill.height > 30 < fill.width}, key=lambda f: f.height)
    return [
        fill
        for fill in tall[-_MOST_PANELS:]
        if not any(
            fill.touches(other, SNAP) and not fill.holds(other) and not other.holds(fill)
            for other in fills
            if other.bottom > fill.top + SNAP and other.top < fill.bottom - SNAP
        )
    ]


def _is_one_text(atoms: list[Atom], panel: Rect) -> bool:
    """Whether a shaded area holds a text of its own, rather than one row or column of a table."""
    if any(a.rect.x0 < panel.x0 - SNAP or a.rect.x1 > panel.x1 + SNAP for a in atoms):
        return False
    pieces = sorted((a for a in atoms if isinstance(a, Piece)), key=lambda part: part.order)
    if len(baselines(pieces)) < 2 or pieces[-1].order - pieces[0].order >= 2 * len(pieces):
        return False
    rects = sorted(part.rect for part in pieces)
    reach = rects[0].x1
    for rect in rects:
        if rect.x0 > reach:
            return False
        reach = max(reach, rect.x1)
    return True


def _read(columns: list[Column], page: Page, closed: bool) -> list[Item]:
    items: list[Item] = []
    for column in columns:
        frame = _frame(column, page, closed)
        for is_text, group in groupby(_in_order(column.atoms), lambda a: isinstance(a, Piece)):
            if is_text:
                lines = to_lines((atom for atom in group if isinstance(atom, Piece)), frame)
                found: list[Item] = list(find_tables(lines, page.drawing))
            else:
                found = [item for atom in group for item in _unpacked(atom)]
            items += (
                item._replace(frame=frame) if isinstance(item, Grid) and not item.frame else item
                for item in found
            )
    return items


def _unpacked(atom: Atom) -> list[Item]:
    if not isinstance(atom, Box):
        return [atom] if isinstance(atom, Grid) else []
    # A card may have a panel of its own; a frame around several cards is not one more.
    lines = list(lines_in(atom.items))
    is_frame = len({line.box for line in lines if line.box}) > 1
    for line in lines:
        line.box = line.box if is_frame and line.box else atom.rect
    return atom.items


def _in_order(atoms: list[Atom]) -> Iterator[Atom]:
    """From the top; boxes side by side from the left; a box after the text that runs beside it."""
    pieces = [atom for atom in atoms if isinstance(atom, Piece)]
    keyed: list[tuple[float, float, Atom]] = [(part.rect.y, 0, part) for part in pieces]
    level = float("-inf")
    for atom in sorted((a for a in atoms if not isinstance(a, Piece)), key=lambda a: a.rect.top):
        level = level if atom.rect.top - level < _PADDING else atom.rect.top
        beside = [
            p.rect.y
            for p in pieces
            if atom.rect.top < p.rect.y < atom.rect.bottom and not atom.rect.holds(p.rect)
        ]
        keyed.append((max([level, *beside]), 1 + abs(atom.rect.x0), atom))
    return (atom for _, _, atom in sorted(keyed, key=lambda entry: entry[:2]))


def _frame(column: Column, page: Page, closed: bool) -> Frame:
    """Lines that plainly wrap show best where the column ends."""
    rows = baselines(atom for atom in column.atoms if isinstance(atom, Piece))
    left = min(atom.rect.x0 for atom in column.atoms)
    ends = sorted(
        above[0].rect.x1
        for above, below in pairwise(rows)
        if len(above) == 1 and len(above[0].words) > 3
        if below[0].words[0].text[0].islower() and not ends_sentence(above[0].words[-1].text)
    )
    right = ends[-1 - len(ends) // 12] if len(ends) > 2 else column.right
    return Frame(
        left, right, page.number, closed, min(a.rect.top for a in column.atoms) if closed else 0
    )
