"""Word's tables: each cell's place, its spans, and the look that the table's style gives it."""

from collections.abc import Callable, Iterator

from ruledex.readers.office.archive import Element, whole_number
from ruledex.readers.office.docx_styles import Properties, Styles, W, is_on, properties, value
from ruledex.readers.office.items import WHITE, Grid, GridCell, Item, colour, is_blank, shaded

_WRAPPERS = frozenset(W + name for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo"))
# Each edge's attribute in `tblLook`, and its bit in the older `w:val`.
_EDGES = {"firstRow": ("firstRow", 0x20), "firstCol": ("firstColumn", 0x80)}


def read_table(
    table: Element, styles: Styles, read_cell: Callable[[Element, Properties], list[Item]]
) -> Grid:
    style = styles.get(value(table, "tblPr", "tblStyle"))
    top, left = (style.edges.get(edge, {}) if _shows(table, edge) else {} for edge in _EDGES)
    cells: list[GridCell] = []
    headers: set[int] = set()
    above: dict[int, int] = {}  # for each column of the last row, the index of its cell
    rows = (r for r in _children(table, "tr") if "del" not in properties(r, "trPr"))
    for index, row in enumerate(rows):
        settings = properties(row, "trPr")
        # Word repeats only the rows at the top, whichever others carry the flag.
        if is_on(settings.get("tblHeader")) and len(headers) == index:
            headers.add(index)
        column = max(whole_number(settings.get("gridBefore"), 0), 0)
        here: dict[int, int] = {}
        for cell in _children(row, "tc"):
            own = properties(cell, "tcPr")
            items = read_cell(cell, style.run | ({} if column else left) | ({} if index else top))
            shaded(items, colour(own.get("shd.fill"), WHITE))
            wide = max(whole_number(own.get("gridSpan"), 1), 1)
            if _continues(own, "vMerge") and column in above and is_blank(items):
                at = here[column] = above[column]
                cells[at] = cells[at]._replace(rows=index - cells[at].row + 1)
            elif _continues(own, "hMerge") and here and is_blank(items):
                at = next(reversed(here.values()))
                cells[at] = cells[at]._replace(columns=column + wide - cells[at].column)
            else:
                here[column] = len(cells)
                cells.append(GridCell(index, column, items, columns=wide))
            column += wide
        above = here
    # A flag on every row was set on the whole table, and tells no row apart.
    all_flagged = bool(cells) and len(headers) > cells[-1].row > 0
    return Grid(cells, frozenset(() if all_flagged else headers))


def _continues(cell: Properties, merge: str) -> bool:
    return cell.get(merge, "restart") != "restart"


def _shows(table: Element, edge: str) -> bool:
    look = table.find(f"{W}tblPr/{W}tblLook")
    attribute, bit = _EDGES[edge]
    if look is None or look.get(W + attribute):
        return look is None or is_on(look.get(W + attribute))
    try:
        return bool(int(look.get(f"{W}val", "0"), 16) & bit)
    except ValueError:
        return False


def _children(parent: Element, name: str) -> Iterator[Element]:
    for child in parent:
        if child.tag == W + name:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _children(child, name)
