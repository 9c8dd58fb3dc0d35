"""Recover the tables that are typed, or pasted, as lines of text."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from ruledex.document import grid
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Document, Paragraph, Row
from ruledex.layout.mending.rows import Typed, row_of
from ruledex.layout.mending.typed_rolls import roll_table
from ruledex.layout.mending.walk import Report
from ruledex.text.phrases import is_blank, is_listed, is_numeric, is_title

_LEADER = re.compile(r" ?(?:\. ?){4,200}+")
# A number or dice with at most a word for its unit, or the dash that stands for none.
_VALUE = r"((?:[+-]?\d|[dD]\d)[\w/+,.%\"'-]*+(?: [a-zà-ÿ]\S*+)?|[-—])"
_LONGEST_VALUE = 30
_MOST_COLUMNS = 12
_FEWEST_ROWS = 3
_LABEL_WORDS = 4


def find_tables(document: Document, report: Report) -> Document:
    """Roll tables, price lists with dot leaders, and tables that lost their tabs when pasted."""
    blocks = document.blocks
    done: list[Block] = []
    taken = at = 0
    while at < len(blocks):
        found = None
        if isinstance(blocks[at], Paragraph):
            finders = roll_table, _price_list, _cell_a_line, _cells_a_space_apart
            found = next(filter(None, (find(blocks, at) for find in finders)), None)
        if found and found.table and found.start >= taken:
            report(found.table.position, f"{found.end - found.start} lines are a table")
            done += [*blocks[taken : found.start], found.table]
            taken = found.end
        at = found.end if found else at + 1
    return document._replace(blocks=(*done, *blocks[taken:]))


def _lines(blocks: Sequence[Block], start: int) -> Iterator[Paragraph]:
    for at in range(start, len(blocks)):
        block = blocks[at]
        if not isinstance(block, Paragraph):
            return
        yield block


def _cut(line: Paragraph, parts: Sequence[Rich]) -> Row:
    return row_of([line._replace(text=part, tight=False, marker="", depth=0) for part in parts])


def _price_list(blocks: Sequence[Block], start: int) -> Typed | None:
    """`Corde ...... 2 po`, on two lines or more."""
    rows = []
    for line in _lines(blocks, start):
        text = line.text
        found = (
            _LEADER.search(text.plain) if "...." in text.plain or ". . ." in text.plain else None
        )
        if (
            not found
            or not found.start()
            or not 0 < len(text.plain) - found.end() <= _LONGEST_VALUE
        ):
            break
        rows.append(_cut(line, [text.cut(0, found.start()), text.cut(found.end())]))
    if len(rows) < 2:
        return None
    # Page numbers only rise: that is a table of contents.
    pages = [int(value) for row in rows if (value := row.cells[1].text.plain).isdecimal()]
    is_contents = len(pages) == len(rows) and pages == sorted(pages)
    return Typed(start, start + len(rows), None if is_contents else grid.table(rows))


def _is_label(text: str) -> bool:
    return is_listed(text, "name_columns") or is_listed(text, "field_labels")


def _cell_a_line(blocks: Sequence[Block], start: int) -> Typed | None:
    """A label a line, then a cell a line, with numbers at the same places in each row."""
    short = takewhile(_is_short_label, _lines(blocks, start))
    labels = [line.text.plain for line in islice(short, _MOST_COLUMNS + 2)]
    if len(labels) < 3 or not any(map(_is_label, labels[:2])):
        return None
    if is_listed(labels[1], "name_columns"):  # the first line is the title
        return None
    for width in range(2, len(labels)):
        lines = _lines(blocks, start)
        header, first = (list(islice(lines, width)) for _ in range(2))
        pattern = [is_numeric(line.text.plain) for line in first]
        rows = [row_of(header)._replace(header=True)]
        cells = first if any(pattern) and not any(map(_is_label, labels[width:])) else []
        while len(cells) == width and _has_pattern(cells, pattern):
            rows.append(row_of([cell._replace(tight=False) for cell in cells]))
            cells = list(islice(lines, width))
        if len(rows) > _FEWEST_ROWS and len({r.cells[0].text for r in rows}) == len(rows):
            return Typed(start, start + width * len(rows), grid.table(rows))
    return None


def _is_short_label(line: Paragraph) -> bool:
    text = line.text.plain
    short = len(text) < _LONGEST_VALUE and text[:1].isupper() and is_title(text, _LABEL_WORDS)
    return short and not line.marker and ":" not in text and not any(map(str.isdigit, text))


def _has_pattern(cells: list[Paragraph], numbers: list[bool]) -> bool:
    texts = [cell.text.plain for cell in cells]
    fits = (is_blank(text) or is_numeric(text) == n for text, n in zip(texts, numbers, strict=True))
    return is_title(texts[0]) and not any(cell.marker and cell.text for cell in cells) and all(fits)


def _cells_a_space_apart(blocks: Sequence[Block], start: int) -> Typed | None:
    """`Arme Prix Dégâts`, then lines such as `Épée courte 10 po 1d6`. The last may be words."""
    header = next(_lines(blocks, start))
    text = header.text
    labels = text.plain.split(" ", _MOST_COLUMNS) if text.plain[:1].isupper() else []
    if not 1 < len(labels) <= _MOST_COLUMNS or not all(label[0].isupper() for label in labels):
        return None
    if not any(map(_is_label, labels)) or not all(label[-1].isalpha() for label in labels):
        return None
    last = rf" (?:{_VALUE}|([A-ZÀ-Ý].*))" if len(labels) > 2 else f" {_VALUE}"
    pattern = re.compile(r"([^\W\d][^:]{0,60}?)" + f" {_VALUE}" * (len(labels) - 2) + last)
    rows = [_cut(header, [text.cut(*word.span()) for word in re.finditer(r"\S+", text.plain)])]
    for line in _lines(blocks, start + 1):
        if line.marker or not (found := pattern.fullmatch(line.text.plain)):
            break
        spans = (found.span(group) for group in range(1, pattern.groups + 1) if found[group])
        rows.append(_cut(line, [line.text.cut(*span) for span in spans]))
    if len(rows) <= _FEWEST_ROWS:
        return None
    return Typed(start, start + len(rows), grid.table([rows[0]._replace(header=True), *rows[1:]]))
