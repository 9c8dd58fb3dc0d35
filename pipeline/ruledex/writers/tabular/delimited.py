"""The text of a CSV file, and the names of a set of them."""

import re
from collections.abc import Iterable

from ruledex.writers.names import Names, ascii_name
from ruledex.writers.tabular.tables import Table


def csv_text(rows: Iterable[Iterable[str]], separator: str, line_end: str) -> str:
    # The csv module quotes a carriage return or not, depending on Python's version.
    needs_quotes = re.compile(f'[{separator}"\r\n]').search

    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell

    return "".join(separator.join(map(quoted, row)) + line_end for row in rows)


def file_names(tables: dict[str, Table]) -> dict[str, str]:
    """Each table's name, fit for a file and for a data package's resource."""
    names = Names("{}_{}")
    return {key: names.claim(ascii_name(table.name, "table")) for key, table in tables.items()}
