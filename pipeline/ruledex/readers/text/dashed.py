"""Find the tables whose columns a line of dashes marks, as Pandoc and reStructuredText write them.

Arme     Prix
-------- ----
Serpe    2
"""

import re
from bisect import bisect_right
from itertools import groupby

from ruledex.readers.text.tables import Found, LineAt, joined_cells

_COLUMNS = re.compile(r" *+([-=])\1{2,}+(?: ++\1{2,}+)++ *+")
_ACROSS = re.compile(r" *+-{8,}+ *+")
_CHUNK = re.compile(r"\S+(?: \S+)*")
_MOST_HEADER_LINES = 4
_MOST_LINES = 2_000


def dashed_table(line_at: LineAt, start: int) -> Found | None:
    """The table that opens at `start`: on its dashes, its header, or a rule over its header."""
    first = line_at(start)
    if "  " not in first and not first.startswith(("---", "===")):
        return None
    is_tall = bool(_ACROSS.fullmatch(first))  # its rows have several lines, and blanks between
    reach = start + 2 + _MOST_HEADER_LINES * is_tall
    rule = next((at for at in range(start, reach) if _COLUMNS.fullmatch(line_at(at))), None)
    if rule is None or not all(line_at(at).strip() for at in range(start, rule + 2)):
        return None
    header = list(range(start + is_tall, rule))
    if (
        rule == start
        and line_at(start + 2).rstrip() == first.rstrip()
        and line_at(start + 3).strip()
    ):
        header, rule = [start + 1], start + 2
    end, is_closed = _end(line_at, rule + 1, is_tall)
    starts = [run.start() for run in re.finditer(r"\S+", line_at(rule))]
    indexes = [*header, *range(rule + 1, end)]
    cells = dict(zip(indexes, _cut([line_at(at) for at in indexes], starts), strict=True))
    if not any(sum(map(bool, row)) > 1 for row in cells.values()) or not (header or is_closed):
        return None
    body = [[at] for at in range(rule + 1, end)]
    if any(not line_at(at) for at in range(rule + 1, end)):
        groups = groupby(range(rule + 1, end), lambda at: bool(line_at(at)))
        body = [list(group) for has_text, group in groups if has_text]
    rows = [(ats[0], joined_cells([cells[at] for at in ats])) for ats in [header, *body] if ats]
    return Found(rows, end + is_closed, has_header=bool(header))


def _end(line_at: LineAt, start: int, is_tall: bool) -> tuple[int, bool]:
    """The line after the last row, and whether it is a rule that closes the table."""
    blank = None
    for at in range(start, start + _MOST_LINES):
        line = line_at(at)
        if _COLUMNS.fullmatch(line) or _ACROSS.fullmatch(line):
            # Past a blank line, dashes with text under them open the next table.
            if blank is None or not line_at(at + 1).strip():
                return at, True
            break
        if not line:
            blank = at if blank is None else blank
            if not line_at(at + 1) or not (is_tall or line_at(at + 1).startswith("  ")):
                break
    return start + _MOST_LINES if blank is None else blank, False


def _cut(lines: list[str], starts: list[int]) -> list[list[str]]:
    """The cells of each line: by their gaps if these agree, as the dashes may have slipped."""
    chunks = [list(_CHUNK.finditer(line)) for line in lines]
    if len({len(found) for found in chunks}) == 1 and len(chunks[0]) >= len(starts):
        return [[chunk[0] for chunk in found] for found in chunks]
    rows = []
    for line in lines:
        words: list[list[str]] = [[] for _ in starts]
        for word in re.finditer(r"\S+", line):
            words[max(bisect_right(starts, (word.start() + word.end()) // 2) - 1, 0)].append(
                word[0]
            )
        rows.append([" ".join(cell) for cell in words])
    return rows
