"""Turn a table into entries: one a row, under the group rows that divide them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ruledex.core.diagnostics import Diagnostic, doubt
from ruledex.core.words import shorten
from ruledex.document.rich import BOLD, EMPTY, ITALIC, Rich
from ruledex.document.tree import Block, Cell, Paragraph, Row, Table
from ruledex.entries.model import Blocks, Columns, Entry, Part, Value
from ruledex.entries.names import named_entry
from ruledex.entries.row_doubts import doubt_rows
from ruledex.layout.columns import Roles, column_labels, column_roles, is_front_matter
from ruledex.layout.mending.rows import filled, lone_cell, plain_cells
from ruledex.text.labels import split_label
from ruledex.text.phrases import (
    is_blank,
    is_capitals,
    is_listed,
    is_numeric,
    is_title,
    word_count,
)

_LONGEST_NAME = 16  # words


def table_entries(
    table: Table,
    title: str,
    column_word: str,
    found: list[Diagnostic],
    name_column: int | None = None,
) -> list[Block | Entry | Part]:
    """`column_word` starts the label of a column that has none.

    `name_column`, counted from 0, overrides the choice of the column that names the rows.
    """
    table = _merge_spanned_columns(table)
    header = table.rows[0] if table.rows[0].header else None
    body = table.rows[1:] if header else table.rows
    data = [row for row in body if lone_cell(row) is None]
    labels = column_labels(table, column_word)
    if not body or (header is None and len(data) < 2):
        return [table]
    if name_column is None and is_front_matter(table, title):
        return [table]
    roles = column_roles(labels, data or body, title, name_column)
    if roles.name > 0 and (carried := _kinds_carried_down(body)):
        message = f"empty cells under «{labels[0]}» were read as the value above them"
        hint = "Type a dash in a cell that has no value."
        found.append(Diagnostic("info", "ambiguous-layout", message, hint, table.position))
        body = carried
    # Rows that go by a number keep it as a value too, where it can be typed.
    taken = (roles.name if roles.named else None, roles.text)
    others = [at for at in range(len(labels)) if at not in taken]
    columns = Columns(
        tuple(labels[at] for at in others),
        labels[roles.name],
        "" if roles.text is None else labels[roles.text],
        header,
        tuple(labels),
    )
    rows = _Rows(roles, columns, others, body, found)
    items = rows.items()
    doubt_rows(rows.whole, labels, roles)
    return items


def _kinds_carried_down(rows: Sequence[Row]) -> tuple[Row, ...]:
    """A kind printed once at the left of its rows, as merged cells are saved in a CSV."""
    kinds = [row.cells[0].text.plain for row in rows if row.cells[0].blocks]
    repeats = len(set(kinds)) < len(kinds)
    if (
        not rows[0].cells[0].blocks
        or len(kinds) > min(len(rows) - 2, 0.75 * len(rows))
        or len(kinds) < 2
        or repeats
    ):
        return ()
    if any(map(is_numeric, kinds)) or any(map(lone_cell, rows)):
        return ()
    done = [rows[0]]
    for row in rows[1:]:
        first = row.cells[0] if row.cells[0].blocks else Cell(done[-1].cells[0].blocks, "up")
        done.append(row._replace(cells=(first, *row.cells[1:])))
    return tuple(done)


def _merge_spanned_columns(table: Table) -> Table:
    """Columns under one label are one column, where the rows span them too."""
    header, rows = table.rows[0], table.rows
    spanned = {
        at
        for at, cell in enumerate(header.cells if header.header else ())
        if cell.span == "left"
        and any(r.cells[at].span == "left" and not lone_cell(r) for r in rows[1:])
    }

    def merge(row: Row) -> Row:
        cells: list[Cell] = []
        for at, cell in enumerate(row.cells):
            if at not in spanned:
                cells.append(cell)
            elif cell.blocks and not cell.span:
                cells[-1] = Cell((() if cells[-1].span else cells[-1].blocks) + cell.blocks)
        return row._replace(cells=tuple(cells))

    return table._replace(rows=tuple(map(merge, rows))) if spanned else table


class _Rows:
    def __init__(
        self,
        roles: Roles,
        columns: Columns,
        others: list[int],
        rows: Sequence[Row],
        found: list[Diagnostic],
    ) -> None:
        self._roles, self._columns, self._others = roles, columns, others
        self._labelled = list(zip(columns.labels, others, strict=True))
        self._rows, self._diagnostics = rows, found
        self.whole: list[tuple[Entry, Row]] = []  # each entry with the row that it starts on
        header = columns.header.cells if columns.header else ()
        self._marks = [mark.label for cell in header for mark in cell.text.marks]
        lone = [cell for row in rows if (cell := lone_cell(row))]
        self._opens_on_group = lone_cell(rows[0]) is not None and len(lone) < len(rows)
        long = sum(not is_title(cell.text.plain, 12) for cell in lone)
        # A line across the table under most rows is each row's description.
        self._has_descriptions = long > 1 and long * 4 > len(rows)

    def items(self) -> list[Block | Entry | Part]:
        top: list[Block | Entry | Part] = []
        items, last = top, None
        for row, below in zip(self._rows, (*self._rows[1:], None), strict=True):
            cell = lone_cell(row)
            if cell and self._is_group(row, cell, last is None or _holds_values(below)):
                group = Part(cell.text.plain.rstrip(" :"), row.position, is_group_row=True)
                top.append(group)
                items, last = group.items, None
            elif cell and last and self._has_descriptions and not is_title(cell.text.plain, 4):
                self._extend(last, row)
                last.body += cell.blocks
            elif last and self._goes_on(row):
                self._add_row(last, row)
            elif entry := self._entry(row):
                items.append(last := entry)
                self.whole.append((entry, row))
            else:
                items += cell.blocks if cell else [self._unplaced(row)]
                last = None
        header = self._columns.header
        inner = (item for part in top if isinstance(part, Part) for item in part.items)
        is_shown = any(isinstance(item, Entry | Table) for item in chain(top, inner))
        return top if is_shown or not header else [_printed(header), *top]

    def _is_group(self, row: Row, cell: Cell, may_open: bool) -> bool:
        text = cell.text
        if cell.span or is_numeric(text.plain) or len(cell.blocks) > 1:
            return False
        if not is_title(text.plain.rstrip(" :"), 12):
            return False
        spans = any(other.span == "left" for other in row.cells)
        apart = not row.cells[self._roles.name].blocks or text.plain.endswith(":")
        return spans or apart or (self._opens_on_group and may_open) or self._stands_out(text)

    def _stands_out(self, text: Rich) -> bool:
        names = [row.cells[self._roles.name].text for row in self._rows[:8] if not lone_cell(row)]
        for style in BOLD, ITALIC:
            if text.is_all(style) and not all(name.is_all(style) for name in names):
                return True
        return is_capitals(text.plain) and not all(is_capitals(name.plain) for name in names)

    def _goes_on(self, row: Row) -> bool:
        """More values for the name above: it spans this row, or the row has no start of its own."""
        name = row.cells[self._roles.name]
        starts = (cell.blocks and not cell.span for cell in row.cells[: self._roles.name + 1])
        return self._roles.named and (name.span == "up" or not name.blocks) and not any(starts)

    def _add_row(self, entry: Entry, row: Row) -> None:
        is_spanned = row.cells[self._roles.name].span is not None
        if not is_spanned:
            message = f"the row «{_quote(row)}» has no name; read as more of «{entry.name}»"
            hint = "Give it a name if it is a rule of its own."
            self._warn("ambiguous-layout", message, hint, row)
        self._extend(entry, row)
        for index, at in enumerate(self._others):
            label, blocks, _ = entry.values[index]
            if (cell := row.cells[at]).span is None and not is_blank(cell.text.plain):
                entry.values[index] = Value(label, blocks + cell.blocks)
                if is_spanned and blocks and is_numeric(cell.text.plain) and not entry.doubts:
                    reason = f"«{entry.name}» spans several rows, whose «{label}» are in one value"
                    words = filled(row)[0].text.plain
                    entry.doubts.append(doubt(row.position, reason, words, "name"))
        if self._roles.text is not None and row.cells[self._roles.text].span is None:
            entry.body += row.cells[self._roles.text].blocks

    def _extend(self, entry: Entry, row: Row) -> None:
        entry.position = entry.position.through(row.position)
        entry.printed += (_printed(row),)

    def _warn(self, code: str, message: str, hint: str, row: Row) -> None:
        self._diagnostics.append(Diagnostic("warning", code, message, hint, row.position))

    def _unplaced(self, row: Row) -> Table:
        message = f"the row «{_quote(row)}» names no rule; kept as section text"
        hint = "Give it a name if it is one."
        self._warn("unplaced-text", message, hint, row)
        header = self._columns.header
        return Table((header, row) if header else (row,), row.position)

    def _entry(self, row: Row) -> Entry | None:
        name, body = self._name(row)
        if is_blank(name.plain) or (row is self._rows[-1] and is_listed(name.plain, "totals")):
            return None
        entry = named_entry("row", name, row.position, (_printed(row),))
        entry.columns, entry.body = self._columns, list(body)
        for label, at in self._labelled:
            cell = row.cells[at]
            # A cell across columns holds for each, unless it is the name or the text.
            repeated = cell.span == "left" and at - 1 in (self._roles.name, self._roles.text)
            entry.values.append(Value(label, () if repeated else cell.blocks))
        text = None if self._roles.text is None else row.cells[self._roles.text]
        if text and text.span != "left" and not is_blank(text.text.plain):
            entry.body += text.blocks
        if self._marks:
            entry.marks = (*self._marks, *entry.marks)
        return entry

    def _name(self, row: Row) -> tuple[Rich, Blocks]:
        """The row's name, and the text that shares its cell."""
        cell = row.cells[self._roles.name]
        first = cell.blocks[0] if cell.blocks else None
        if not isinstance(first, Paragraph):
            return (EMPTY, ()) if lone_cell(row) else (self._other_name(row), cell.blocks)
        label = split_label(first.text, lenient=True) if self._roles.run_in else None
        if label:
            text = (Paragraph(label.body, first.position),) if label.body else ()
            return label.name, text + cell.blocks[1:]
        if self._roles.run_in and not lone_cell(row) and not is_title(first.text.plain):
            message = f"the row «{_quote(row)}» has no name before its text, unlike the others"
            self._warn("ambiguous-layout", message, "Write it as `Name : text`.", row)
        if is_blank(cell.text.plain):
            return self._other_name(row), ()
        if word_count(first.text.plain) > _LONGEST_NAME:
            return (EMPTY, ()) if lone_cell(row) else (self._other_name(row), cell.blocks)
        if lone_cell(row) and not is_title(first.text.plain):
            return EMPTY, ()
        restyled = first.text.is_all(BOLD) and not cell.text.is_all(BOLD)
        remark = restyled and not cell.text.plain.endswith(")")
        if len(cell.blocks) > 1 and word_count(cell.text.plain) <= 6 and not remark:
            return cell.text, ()
        return first.text, cell.blocks[1:]

    def _other_name(self, row: Row) -> Rich:
        """A row without a name goes by its first short value, such as its roll."""
        return next(_short_values(row, self._others), EMPTY)


def _holds_values(row: Row | None) -> bool:
    return row is not None and lone_cell(row) is None


def _printed(row: Row) -> Table:
    return Table((row,), row.position, None)


def _quote(row: Row) -> str:
    return shorten(" | ".join(filter(None, plain_cells(row))))


def _short_values(row: Row, columns: list[int]) -> Iterator[Rich]:
    for at in columns:
        text = row.cells[at].text
        if not is_blank(text.plain) and word_count(text.plain) <= 6:
            yield text
