"""Lay one page out as lines and tables in reading order."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ruledex.readers.pdf import boxes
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
)
from ruledex.readers.pdf.tables.aligned import find_tables
from ruledex.readers.pdf.tables.borders import borders
from ruledex.readers.pdf.tables.lattice import lattices
from ruledex.readers.pdf.tables.ruled import boxed, enclose
from ruledex.readers.pdf.tables.tagged import with_tagged_tables

_TICK_BOX = 16.0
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
    for panel in boxes.panels(page):
        inside = [atom for atom in atoms if panel.holds(atom.rect)]
        if boxes.is_one_text(inside, panel):
            atoms = [atom for atom in atoms if not panel.holds(atom.rect)]
            atoms += boxed(panel, inside, page, arrange)
    for rect, inside in boxes.cards(atoms, page):
        taken = set(map(id, inside))
        rest = [atom for atom in atoms if id(atom) not in taken]
        if len(rest) + len(inside) == len(atoms):  # or a neighbour has taken some of its text
            atoms = [*rest, Box(arrange(inside, rect), rect, min(atom.order for atom in inside))]
    notes = list(boxes.margin_notes(atoms))
    noted = {id(atom) for note in notes for atom in note}
    atoms = boxes.in_rows([atom for atom in atoms if id(atom) not in noted])
    text = around(atom.rect for atom in atoms)
    margin = min(text.x0 - page.rect.x0, page.rect.width / 7)
    right = text.x1 if notes else max(text.x1, page.rect.x1 - margin)
    items = _read(split_columns(atoms, right), page, False)
    for note in notes:
        rect = around(atom.rect for atom in note)
        after = max((at + 1 for at, i in enumerate(items) if i.rect.top < rect.top + 1), default=0)
        items[after:after] = _unpacked(Box(arrange(note, rect), rect, note[0].order))
    return items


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
    boxes.mark_box(atom)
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
