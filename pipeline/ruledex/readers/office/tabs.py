"""Tables that an author typed with the tab key."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.document.spans import Piece
from ruledex.readers.office.items import Grid, GridCell, Item, Line, Role, is_blank
from ruledex.text.markers import is_marker


def with_tab_tables(items: list[Item]) -> Iterator[Item]:
    """The items, with two or more tab-separated lines in a row made one table."""
    for tabbed, group in groupby(items, _is_tabbed):
        run = list(group)
        if not tabbed or len(run) < 2:
            yield from run
            continue
        rows = [_split(line) for line in run if isinstance(line, Line)]
        filled = [[cell for cell in row if not is_blank([cell])] for row in rows]
        if all(len(row) == 2 and _leads_in(row[0].text.strip()) for row in filled):
            yield from run
            continue
        # Several tabs reach one stop, unless every line has as many: then a cell is empty.
        if len({len(row) for row in rows}) > 1 or len({len(row) for row in filled}) == 1:
            rows = _keep_corner(rows, filled)
        yield Grid(
            [GridCell(r, c, [cell]) for r, row in enumerate(rows) for c, cell in enumerate(row)]
        )


def _leads_in(text: str) -> bool:
    """A tab after a typed bullet, an item's number or a label only lines up the text."""
    return is_marker(text) or text.endswith(":")


def _keep_corner(rows: list[list[Line]], filled: list[list[Line]]) -> list[list[Line]]:
    """A first line that starts with a tab and is one cell short has nothing over column one."""
    if is_blank([rows[0][0]]) and len(filled[0]) == len(filled[1]) - 1:
        return [[rows[0][0], *filled[0]], *filled[1:]]
    return filled


def _is_tabbed(item: Item) -> bool:
    if not isinstance(item, Line) or item.role.level or item.role.marker:
        return False
    return "\t" in item.text.strip()


def _split(line: Line) -> list[Line]:
    cells: list[list[Piece]] = [[]]
    for text, style, face in line.spans:
        first, *others = text.split("\t")
        cells[-1].append((first, style, face))
        cells += ([(other, style, face)] for other in others)
    return [Line(Role(), spans=spans) for spans in cells]
