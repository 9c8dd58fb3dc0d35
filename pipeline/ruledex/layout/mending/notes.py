"""Find the notes, in a table's spare cells or under it, and the marks typed as `*` or `†`."""

import re
from collections.abc import Iterator, Sequence

from ruledex.document.rich import Mark, Rich, join
from ruledex.document.tree import Block, Cell, Document, Group, Note, Paragraph, Row, Table
from ruledex.layout.mending.rows import filled, lone_cell, with_rows
from ruledex.layout.mending.walk import Blocks, Report, rewrite_tables
from ruledex.text.phrases import is_listed

_SIGNS = "*†‡"
_SIGN_SET = frozenset(_SIGNS)
_OPENING_SIGN = re.compile(rf"([{_SIGNS}]{{1,3}}) ?(?=[^{_SIGNS} ])")
_NEXT_SIGN = re.compile(rf"(?<=[.;]) ([{_SIGNS}]{{1,3}}) ?(?=\w)")
_NEARBY_ROWS = 200
_AFTER_MARK = re.compile(r"(?:[:.)]|- )? ?")


def lift_notes(document: Document, report: Report) -> Document:
    document = rewrite_tables(document, lambda table: _out_of_table(table, report))
    done: list[Block] = []
    for index, block in enumerate(document.blocks):
        note = _as_note((block,)) or _starred_bullet(document.blocks, index)
        if note:
            report(block.position, f"note {note.mark}")
        done.append(note or block)
    return document._replace(blocks=tuple(done))


def _out_of_table(table: Table, report: Report) -> Iterator[Block]:
    rows: list[Row] = []
    notes: list[Note] = []
    title: Cell | None = None
    for row in table.rows:
        cell = lone_cell(row)
        note = _as_note(_star_restored(cell.blocks, rows)) if cell and rows else None
        if note is None:
            rows.append(_with_marks(row, report))
            continue
        report(note.position, f"note {note.mark} lifted out of the table")
        above = lone_cell(rows[-1])
        if not notes and len(rows) > 1 and above and is_listed(above.text.plain, "notes_titles"):
            title = filled(rows.pop())[0]
        notes += _one_by_one(note)
    yield with_rows(table, rows) if notes else table._replace(rows=tuple(rows))
    if title:
        position = title.blocks[0].position.through(notes[-1].position)
        yield Group(title.text, tuple(notes), position)
    else:
        yield from notes


def _star_restored(blocks: Blocks, above: list[Row]) -> Blocks:
    """`* text` reads as a bullet, but under rows that use the mark it is the note."""
    first = blocks[0]
    if not isinstance(first, Paragraph) or first.marker != "-" or not _uses_star(above):
        return blocks
    return (Paragraph(join([Rich("*"), first.text]), first.position), *blocks[1:])


def _uses_star(rows: Sequence[Row]) -> bool:
    cells = (cell for row in rows[-_NEARBY_ROWS:] for cell in row.cells)
    return any(mark.label == "*" for cell in cells for mark in cell.text.marks)


def _one_by_one(note: Note) -> list[Note]:
    """Several notes may share a line: `* Deux mains. † En ville.`"""
    first = note.blocks[0]
    if not isinstance(first, Paragraph) or len(note.blocks) > 1:
        return [note]
    signs = list(_NEXT_SIGN.finditer(first.text.plain))
    marks = [note.mark, *(sign[1] for sign in signs)]
    starts, ends = [0, *(sign.end() for sign in signs)], [*(sign.start() for sign in signs), None]
    return [
        Note(mark, (first._replace(text=first.text.cut(start, end)),), note.position)
        for mark, start, end in zip(marks, starts, ends, strict=True)
    ]


def _as_note(blocks: Blocks) -> Note | None:
    first = blocks[0]
    if not isinstance(first, Paragraph) or first.marker or not first.text.plain:
        return None
    text = first.text
    if text.marks and text.marks[0].offset == 0:
        mark, text, start = text.marks[0].label, text._replace(marks=text.marks[1:]), 0
    elif (sign := _OPENING_SIGN.match(text.plain)) and not text.plain.endswith(sign[1]):
        mark, start = sign[1], sign.end()
    else:
        return None
    separator = _AFTER_MARK.match(text.plain, start)
    body = first._replace(text=text.cut(separator.end() if separator else start), tight=False)
    return Note(mark, (body, *blocks[1:]), first.position.through(blocks[-1].position))


def _starred_bullet(blocks: Blocks, index: int) -> Note | None:
    """The only bullet under a table may be its note."""
    block, above = blocks[index], blocks[index - 1] if index else None
    if not (isinstance(block, Paragraph) and block.marker == "-" and isinstance(above, Table)):
        return None
    if any(isinstance(b, Paragraph) and b.marker for b in blocks[index + 1 : index + 2]):
        return None
    return _as_note(_star_restored((block,), list(above.rows)))


def _with_marks(row: Row, report: Report) -> Row:
    """The row with the signs that end a cell, as in `Dague*`, turned into note marks."""
    for at, cell in enumerate(row.cells):
        last = cell.blocks[-1] if cell.blocks else None
        if type(last) is not Paragraph or last.text.plain[-1:] not in _SIGN_SET:
            continue
        text = last.text.cut(0, len(last.text.plain.rstrip(_SIGNS)))
        sign = last.text.plain[len(text.plain) :].strip()
        if text.plain and len(sign) <= 3 and sign[0] not in text.plain:
            report(row.position, f"«{sign}» is a note mark")
            marked = text._replace(marks=(*text.marks, Mark(len(text.plain), sign)))
            cell = cell._replace(blocks=(*cell.blocks[:-1], last._replace(text=marked)))
            row = row._replace(cells=(*row.cells[:at], cell, *row.cells[at + 1 :]))
    return row
