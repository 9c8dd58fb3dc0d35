"""Read the table of statistics that each rule of a series has under its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ruledex.document.tree import Cell, Paragraph, Row, Table
from ruledex.layout.measures import SEVERAL
from ruledex.layout.mending.rows import filled, plain_cells
from ruledex.layout.model import Line, Node, Pair
from ruledex.text.labels import split_label
from ruledex.text.phrases import is_blank, is_numeric

_MOST_ROWS = 6
_LABEL = re.compile(r"([^\W\d_]{1,14}(?: [^\W\d_]{1,14})?)(?: [+-]?\d{1,3})?")


def read_stat_tables(root: Node) -> None:
    """Set `values` on the lines that are such tables."""
    _read_rows(root)
    _read_labelled_figures(root)


def _read_rows(root: Node) -> None:
    """A few rows under a header, where several titles each have them, hold that title's values."""
    found: defaultdict[tuple[str, ...], list[tuple[Line, Table]]] = defaultdict(list)
    for node in root.walk():
        tables = [(x, x.block) for x in node.lines() if isinstance(x.block, Table) and not x.fixed]
        headers = [tuple(cell.text.plain for cell in table.rows[0].cells) for _, table in tables]
        counts = Counter(headers)
        for header, (line, table) in zip(headers, tables, strict=True):
            if node.title and _is_stat_table(table) and counts[header] == 1:
                found[header].append((line, table))
    for members in found.values():
        for line, table in members if len(members) >= SEVERAL else ():
            line.values = _stat_table_values(table)


def _read_labelled_figures(root: Node) -> None:
    """So does a table of figures whose labels, in its rows, come back under several titles."""
    found: defaultdict[tuple[str, ...], dict[Node, tuple[Line, list[Pair]]]] = defaultdict(dict)
    for node in root.walk():
        for line in node.lines() if node.title and node.kind != "group" else ():
            is_open = not line.fixed and not line.values
            if (
                is_open
                and isinstance(line.block, Table)
                and (values := _figures_beside(line.block))
            ):
                found[tuple(value.label for value in values)][node] = line, values
    for members in found.values():
        for line, values in members.values() if len(members) > SEVERAL else ():
            line.values = values


def _is_stat_table(table: Table) -> bool:
    """One row under a header; or a few, where they hold figures and labelled values alone."""
    header, *rows = table.rows
    if not 1 < len(rows) < _MOST_ROWS:
        return len(rows) == 1
    figures = [row for row in rows if _holds_figures(row)]
    is_wide = header.header and len(header.cells) > SEVERAL
    is_labelled = all(_labelled(filled(row)[0]) for row in rows[len(figures) :] if filled(row))
    return is_wide and 0 < len(figures) <= 2 and is_labelled


def _stat_table_values(table: Table) -> list[Pair]:
    """Each cell under its label. Those of a second row of figures are `FOR 2`, `DEX 2`."""
    labels = plain_cells(table.rows[0])
    return [pair for at, row in enumerate(table.rows[1:], 1) for pair in _values(row, labels, at)]


def _figures_beside(table: Table) -> list[Pair]:
    """`For | 16 | +3 | Dex 17 | +3`, under `Mod`: `For`, `For Mod`, `Dex` and `Dex Mod`.

    Nothing, unless the table is small and holds only labels and their figures.
    """
    first = table.rows[0]
    tops = plain_cells(first) if first.header else [""] * len(first.cells)
    values: list[Pair] = []
    for row in table.rows[first.header :] if len(table.rows) <= 2 * _MOST_ROWS else ():
        label, rank = "", 0
        for top, cell in zip(tops, row.cells, strict=True):
            if cell.span or not (text := cell.text).plain:
                continue
            if found := _LABEL.fullmatch(text.plain):
                label, rank, text = found[1], 0, text.cut(found.end(1))
            elif not label or not (is_numeric(text.plain) or is_blank(text.plain)):
                return []
            if text:
                rank += 1
                name = label if rank == 1 else f"{label} {top or rank}"
                values.append(Pair(name, (Paragraph(text, cell.blocks[0].position),)))
    return values if len({value.label for value in values}) == len(values) > SEVERAL else []


def _values(row: Row, labels: list[str], rank: int) -> Iterator[Pair]:
    if rank > 1 and not _holds_figures(row):
        yield from (_labelled(cell) or Pair("", cell.blocks) for cell in filled(row))
        return
    for label, cell in zip(labels, row.cells, strict=True):
        if not cell.span:
            yield Pair(f"{label} {rank}" if rank > 1 else label, cell.blocks)


def _holds_figures(row: Row) -> bool:
    texts = [text for text in plain_cells(row) if not is_blank(text)]
    return len(texts) > SEVERAL and all(map(is_numeric, texts))


def _labelled(cell: Cell) -> Pair | None:
    label = split_label(cell.text)
    if not label or not label.body:
        return None
    return Pair(label.name.plain, (Paragraph(label.body, cell.blocks[0].position),))
