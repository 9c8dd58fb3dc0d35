"""What Excel's and OpenDocument's worksheets have in common: hidden cells, numbers and dates."""

import re

from ruledex.core.words import words
from ruledex.readers.office.items import Alert, Grid, GridCell, Item, Line, asides

_NUMBER = re.compile(r"\d+(?:[.,'\s]\d+)*")
# `1.125` would be a thousand and more in some countries.
_TWO_READINGS = re.compile(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)")


def shown_only(grid: Grid, *, is_hidden: bool) -> list[Item]:
    """A worksheet less its hidden cells, which are set aside: players read the exports."""
    cells, hidden = [], []
    for cell in _without_ornaments(grid.cells):
        # A merged cell shows as long as one of its rows and one of its columns do.
        row, rows = _first_shown(cell.row, cell.rows, grid.hidden_rows)
        column, columns = _first_shown(cell.column, cell.columns, grid.hidden_columns)
        if rows and columns and not is_hidden:
            cells.append(cell._replace(row=row, rows=rows, column=column, columns=columns))
        else:
            hidden += asides("hidden", cell.items)
    if not hidden:
        return [grid._replace(cells=cells)]
    what = "all the cells" if is_hidden else "some rows or columns"
    hint = "To have them read, show them in the spreadsheet and save it again."
    notice = Alert(
        "hidden-cells", f'{what} of "{grid.sheet}" are hidden, and are set aside', hint, "info"
    )
    return [grid._replace(cells=cells, has_hidden=True), notice, *hidden]


def _without_ornaments(cells: list[GridCell]) -> list[GridCell]:
    """A picture is a cell's value only inside a table: a logo is outside its rows or columns."""
    pictures = {id(c) for c in cells if _is_picture(c)}
    rows, columns = ({cell[axis] for cell in cells if id(cell) not in pictures} for axis in (0, 1))
    return [c for c in cells if id(c) not in pictures or (c.row in rows and c.column in columns)]


def _is_picture(cell: GridCell) -> bool:
    return all(isinstance(item, Line) and not item.text.strip() for item in cell.items)


def _first_shown(first: int, size: int, hidden: frozenset[int]) -> tuple[int, int]:
    while size and first in hidden:
        first, size = first + 1, size - 1
    return first, size


def with_one_reading(shown: str) -> str:
    """A number that no country reads otherwise: `1.500` becomes `1.5`, and `1.125` `1.1250`."""
    return _TWO_READINGS.sub(
        lambda found: found[0].rstrip("0").rstrip(".") if found[0][-1] == "0" else f"{found[0]}0",
        shown,
    )


def without_separators(shown: str, number: float) -> str:
    """A cell as the computer that saved it showed it, given its number: `1,500 po` is `1500 po`."""

    def plain(found: re.Match[str]) -> str:
        *groups, last = re.findall(r"\d+", found[0])
        readings = ["".join(groups) + last, f"{''.join(groups)}.{last}"]
        best = min(readings, key=lambda reading: abs(float(reading) - abs(number)))
        return best if abs(float(best) - abs(number)) <= 0.5 else found[0]

    return shown if "/" in shown else with_one_reading(_NUMBER.sub(plain, shown))


def date_alerts(shown: str) -> list[Item]:
    """A date without its day or year is what a spreadsheet makes of `1-3` or `1/2`."""
    if len(words(shown)) != 2 or ":" in shown:
        return []
    message = f'"{shown}" is stored as a date, and may have been typed as a range such as 1-3'
    return [Alert("range-as-date", message, "Format the cell as text, and type it again.")]
