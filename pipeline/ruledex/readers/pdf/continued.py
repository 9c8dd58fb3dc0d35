"""Join what a page, a column or a box has cut: the parts of a table, or of a sentence."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise

from ruledex.document.spans import RAISED
from ruledex.readers.pdf.lines import ends_sentence, is_bold, line, runs_on
from ruledex.readers.pdf.shapes import Grid, GridCell, GridRow, Item, Line, joined_text

_SAME_EDGE = 4.0
_REPEATED_ROWS = 4


def join_tables(items: list[Item]) -> tuple[list[Item], list[tuple[int, str]]]:
    """The items, and the page and text of each repeated header that was left out."""
    joined: list[Item] = []
    repeats: list[tuple[int, str]] = []
    for item in items:
        last = joined[-1] if joined else None
        if isinstance(item, Grid) and isinstance(last, Grid):
            last = _as_header(last, item) or last
        if isinstance(item, Grid) and isinstance(last, Grid) and (rows := _rest(last, item)):
            repeats += ((row.page, " ".join(_texts(row))) for row in item.rows[: -len(rows)])
            if _is_cut_row(last.rows[-1], rows[0]):
                last.rows[-1] = _mended(last.rows[-1], rows.pop(0))
            last.rows.extend(rows)
            joined[-1] = last._replace(frame=item.frame, rect=item.rect, lines=())
        else:
            joined.append(item)
    return [part for item in joined for part in _settled(item)], repeats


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
    return not ends_sentence(before.text) and after.text[0].islower()


def _ends_paragraph(item: Item) -> bool:
    if not isinstance(item, Line):
        return True
    return ends_sentence(item.text) and item.rect.x1 < item.frame.right - 4 * item.size


def _settled(item: Item) -> Sequence[Item]:
    return item.lines if isinstance(item, Grid) and item.lines else [item]


def _as_header(lone: Grid, table: Grid) -> Grid | None:
    """A bold line left behind by a ruled table, as a header in the columns of that table."""
    if len(lone.lines) != 1 or not table.ruled or _is_headed(table):
        return None
    (header,) = lone.lines
    places = {bisect_right(table.edges, part.rect.x): part for part in header.pieces}
    columns = range(1, len(table.edges))
    if len(places) < len(header.pieces) or not is_bold(header.words) or places.keys() - columns:
        return None
    cells = [GridCell([line([places[at]], header.frame)] if at in places else []) for at in columns]
    rows = [GridRow(cells, header.frame.page, header=True)]
    return lone._replace(rows=rows, edges=table.edges, ruled=True)


def _rest(first: Grid, second: Grid) -> list[GridRow]:
    """The rows that the second table adds to the first; none if it is another table."""
    if not first.frame or not second.frame or first.ruled != second.ruled:
        return []
    if second.lines and (first.lines or is_bold(second.lines[0].words)):
        return []
    turned = second.frame.page > first.frame.page
    if not turned and not (second.rect.x0 > first.rect.x1 and second.rect.top < first.rect.y):
        return []
    columns = _columns(first, second)
    if columns is None:
        return []
    rows = [_widened(row, columns, len(first.edges) - 1) for row in second.rows]
    repeated = 0
    for old, new in zip(first.rows[:_REPEATED_ROWS], rows, strict=False):
        if _texts(old) != _texts(new):
            break
        repeated += 1
    rows = rows[repeated:]
    if len(first.rows) == 1 and not repeated and not _is_headed(second):
        return rows
    if any(row.header for row in rows) or not (turned or repeated or _is_headed(first)):
        return []
    return rows


def _is_headed(grid: Grid) -> bool:
    return any(row.header for row in grid.rows[:_REPEATED_ROWS])


def _columns(first: Grid, second: Grid) -> list[int] | None:
    """For each column of the second table, the column of the first that it continues."""
    old = [edge - first.edges[0] for edge in first.edges]
    new = [edge - second.edges[0] for edge in second.edges]
    if len(old) == len(new):
        # Without rules, an edge is only where the longest text of a column happens to start.
        slack = _SAME_EDGE if first.ruled else max(old[-1], new[-1]) / 8
        pairs = list(zip(old, new, strict=True))[: None if first.ruled else -1]
        same = _texts(first.rows[0]) == _texts(second.rows[0])
        return (
            list(range(len(new) - 1)) if same or all(abs(a - b) < slack for a, b in pairs) else None
        )
    found = [next((i for i, a in enumerate(old) if abs(a - b) < _SAME_EDGE), -1) for b in new[:-1]]
    if first.ruled and abs(old[-1] - new[-1]) > _SAME_EDGE:
        return None
    rising = all(a < b for a, b in pairwise([*found, len(old) - 1]))
    return found if rising and len(found) > 1 else None


def _widened(row: GridRow, columns: list[int], width: int) -> GridRow:
    """A row with blanks for the columns that this part of the table leaves empty."""
    if len(columns) == width or sum(cell.columns for cell in row.cells) < len(columns):
        return row
    cells, at, stops = [], 0, [*columns, width]
    for cell in row.cells:
        room = stops[at + cell.columns] - stops[at]
        at += cell.columns
        if cell.columns > 1:
            cells.append(cell._replace(columns=room))
        else:
            cells += [cell, *(GridCell([], 1, cell.rows) for _ in range(room - 1))]
    return row._replace(cells=cells)


def _texts(row: GridRow) -> list[str]:
    return [text for cell in row.cells if (text := _text(cell))]


def _text(cell: GridCell) -> str:
    return joined_text(item for item in cell.items if isinstance(item, Line))


def _is_cut_row(above: GridRow, below: GridRow) -> bool:
    """Whether the page ended in the middle of a row."""
    if above.header or [c.columns for c in above.cells] != [c.columns for c in below.cells]:
        return False
    pairs = [(_text(a), _text(b)) for a, b in zip(above.cells, below.cells, strict=True)]
    name, rest = pairs[0]
    if not name or any(cell.rows > 1 for cell in below.cells):
        return False
    filled = [(a, b) for a, b in pairs if b]
    if not rest:
        return len(filled) < len(pairs) - 1 or any(a and not b.isdigit() for a, b in filled)
    if len(name) > 1 and name[-1] in "-–" and name[-2].isalnum() and len(filled) > 1:
        return True
    return not name[0].islower() and all(a and runs_on(a, b) for a, b in filled)


def _mended(above: GridRow, below: GridRow) -> GridRow:
    pairs = zip(above.cells, below.cells, strict=True)
    return above._replace(cells=[a._replace(items=a.items + b.items) for a, b in pairs])
