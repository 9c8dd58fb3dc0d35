"""Take the tables of a tagged PDF from its tags, where these agree with the page."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from ruledex.readers.pdf.shapes import Atom, Page, Piece, Word, around, piece
from ruledex.readers.pdf.tables import measures
from ruledex.readers.pdf.tables.bands import stacked
from ruledex.readers.pdf.tables.channels import column_spans
from ruledex.readers.pdf.tables.rows import grid_of

_Row = list[list[Piece]]  # the pieces of each cell
_TALLEST_CELL = 0.6  # of the page: a taller one is a column of the page


def with_tagged_tables(atoms: list[Atom], page: Page) -> list[Atom]:
    """The atoms, with the text of each tagged table replaced by that table."""
    if not any(len(tag.cell) == 3 for tag in page.tags.values()):
        return atoms
    tables: dict[int, list[Piece]] = defaultdict(list)
    done: list[Atom] = [atom for atom in atoms if not isinstance(atom, Piece)]
    for part in (p for atom in atoms if isinstance(atom, Piece) for p in _by_cell(atom, page)):
        if cell := _cell(part, page):
            tables[cell[0]].append(part)
        else:
            done.append(part)
    for pieces in tables.values():
        for rows in _in_one_column(_rows(pieces, page)):
            own = [[part for cell in row for part in cell] for row in rows]
            spans = column_spans([list(map(stacked, row)) for row in rows if len(row) > 1])
            if len(spans) > 1 and _agrees(rows, done, page):
                done.append(grid_of(own, spans, page.number, "tagged"))
            else:
                done += (part for row in own for part in row)
    return done


def _cell(part: Piece, page: Page) -> tuple[int, ...]:
    return next(filter(None, (_cell_of(word, page) for word in part.words)), ())


def _cell_of(word: Word, page: Page) -> tuple[int, ...]:
    tag = page.tags.get(word.mcid)
    return tag.cell if tag and len(tag.cell) == 3 else ()


def _by_cell(part: Piece, page: Page) -> Iterator[Piece]:
    """A piece, cut where it passes from one cell to the next. A drawn bullet has no tag."""
    cells = [(at, cell) for at, word in enumerate(part.words) if (cell := _cell_of(word, page))]
    cuts = [at for (_, before), (at, cell) in pairwise(cells) if cell != before]
    for start, end in pairwise([0, *cuts, None]):
        yield piece(part.words[start:end], part.order) if cuts else part


def _rows(pieces: list[Piece], page: Page) -> list[_Row]:
    placed = sorted(((_cell(part, page), part) for part in pieces), key=lambda pair: pair[0])
    return [
        [[part for _, part in cell] for _, cell in groupby(row, lambda pair: pair[0])]
        for _, row in groupby(placed, lambda pair: pair[0][1])
    ]


def _in_one_column(rows: list[_Row]) -> Iterator[list[_Row]]:
    """The parts of a table that runs over several columns of the page."""
    tops = [min(part.rect.top for cell in row for part in cell) for row in rows]
    starts = [at for at, (above, top) in enumerate(pairwise(tops), 1) if top < above]
    return (rows[start:end] for start, end in pairwise([0, *starts, None]))


def _agrees(rows: list[_Row], others: list[Atom], page: Page) -> bool:
    """Whether cells stand side by side with nothing among them, and do not just frame the page."""
    rects = [[around(part.rect for part in cell) for cell in row] for row in rows]
    whole = around(rect for row in rects for rect in row)
    return (
        all(a.x1 < b.x0 + measures.LEVEL for row in rects for a, b in pairwise(row))
        and all(rect.height < _TALLEST_CELL * page.rect.height for row in rects for rect in row)
        and not any(whole.holds(atom.rect) for atom in others)
    )
