"""Find the tables whose columns are lined up with spaces, as `pdftotext -layout` prints them."""

import re
from itertools import pairwise

from ruledex.readers.text.tables import Found, LineAt
from ruledex.text.markers import is_marker

_GAP = re.compile(r"(?<=\S) {2,}+(?=\S)")
_WORD = re.compile(r"\S+(?: \S+)*")
_RULE = re.compile(r"[-=_─ ]*+")
_LONGEST_LINE = 400
_WORDS_OF_PROSE = 5


def aligned_table(line_at: LineAt, start: int) -> Found:
    """The lines that share the gaps of the first. They have no rows unless clearly a table."""
    first = line_at(start).rstrip()
    if len(first) > _LONGEST_LINE or not _GAP.search(first) or _RULE.fullmatch(first):
        return Found([], start + 1)
    gaps = [set(range(*gap.span())) for gap in _GAP.finditer(first)]
    # The header may leave the first column blank.
    margin = set(range(len(first) - len(first.lstrip())))
    indexes, gaps = _sharing(line_at, start, gaps)
    lines = [line_at(index) for index in indexes]
    margin = margin.difference(*map(_inked, lines))
    edges = [0, *(max(gap) for gap in [margin, *gaps] if gap), _LONGEST_LINE]
    columns = [[line[left:right].strip() for line in lines] for left, right in pairwise(edges)]
    columns = [column for column in columns if any(column)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if not _is_table(rows, columns):
        return Found([], start + max(1, (indexes[-1] - start) * (len(indexes) > 3)))
    end = indexes[-1] + 1
    return Found(list(zip(indexes, rows, strict=True)), end)


def _sharing(line_at: LineAt, start: int, gaps: list[set[int]]) -> tuple[list[int], list[set[int]]]:
    """The indexes of the lines that leave some of every gap blank, and what they leave."""
    indexes, kept, kept_gaps = [start], 1, gaps
    index, spaced_out = start, True
    while len(indexes) - kept < 6:
        index += 1
        line = line_at(index).rstrip()
        if _RULE.fullmatch(line):
            # A blank line ends the table, unless blank lines have parted all its rows.
            if (not line and not spaced_out) or index - indexes[-1] > 2:
                break
            continue
        inked = _inked(line[:_LONGEST_LINE])
        gaps = [gap - inked for gap in gaps]
        if len(line) > _LONGEST_LINE or not all(gaps):
            break
        touches = index == indexes[-1] + 1
        spaced_out = spaced_out and not touches
        indexes.append(index)
        is_wrapped_cell = touches and kept == len(indexes) - 1 and min(inked) > min(gaps[0])
        if is_wrapped_cell or min(inked) < min(gaps[0]) < max(inked) or _GAP.search(line):
            kept, kept_gaps = len(indexes), gaps
    return indexes[:kept], kept_gaps


def _inked(line: str) -> set[int]:
    return {column for word in _WORD.finditer(line) for column in range(*word.span())}


def _is_table(rows: list[list[str]], columns: list[list[str]]) -> bool:
    from statistics import median  # slow to import, and few sheets come this far

    full = sum(sum(map(bool, row)) > 1 for row in rows)
    if len(columns) < 2 or full < (2 if len(columns) > 2 else 3):
        return False
    cells = [[cell for cell in column if cell] for column in columns]
    if len(columns) == 2 and all(is_marker(cell) for cell in cells[0]):
        return False
    labelled = sum(":" in row[0] or row[1].startswith(":") for row in rows)
    lengths = [median(len(cell.split()) for cell in column) for column in cells]
    return labelled <= len(rows) / 2 and min(lengths) < _WORDS_OF_PROSE
