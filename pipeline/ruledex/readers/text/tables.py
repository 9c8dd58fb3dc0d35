"""Find the tables typed with tabs or bars among lines of text."""

import re
from collections.abc import Callable
from itertools import groupby, zip_longest
from typing import NamedTuple

from ruledex.text.markers import is_marker

LineAt = Callable[[int], str]  # gives "" past the last line

_BORDER = re.compile(r"(?=.*?[-=─═━])[-=:+|\s\u2500-\u257f]++")
_HEADER_BORDER = re.compile(r"\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|?")
_BAR = re.compile(r"\\\||\[\[[^\[\]]{1,200}\]\]|`[^`]{1,200}`|([|│┃║])")
_PARAGRAPH = re.compile(r"<p[\s>]", re.IGNORECASE)


class Found(NamedTuple):
    """Each row with the index of its line, and the index of the first line after them."""

    rows: list[tuple[int, list[str]]]
    end: int
    has_header: bool = False


def is_tab_row(cells: list[str]) -> bool:
    """Whether a line is a row by itself, and not an indented paragraph or a list item."""
    filled = [text for cell in cells if (text := cell.strip())]
    if len(filled) == 1:
        return "<" in filled[0] and len(_PARAGRAPH.findall(filled[0])) > 1
    return len(filled) > 2 or (len(filled) == 2 and not is_marker(filled[0]))


def tab_stretch(cells_at: Callable[[int], list[str]], start: int) -> tuple[int, bool]:
    """Where the tabbed lines from `start` end, and whether they make a table."""
    end, is_table = start, False
    while True:
        cells = cells_at(end)
        if len(cells) > 1:
            is_table = is_table or is_tab_row(cells)
        elif is_tab_row(cells):
            is_table = True
        elif not (is_table and cells[0].strip() and is_tab_row(cells_at(end + 1))):
            return end, is_table
        end += 1


def bar_table(line_at: LineAt, start: int) -> Found | None:
    """A Markdown pipe table, or one drawn with bars and box characters."""
    top = start + bool(_is_border(line_at(start)))
    first, second = line_at(top).strip(), line_at(top + 1).strip()
    if not has_bar(first) or _is_border(first):
        return None
    ruled = _is_border(second) and (len(second) > 2 and not set(second) <= set("-="))
    boxed = first[0] in "|│┃║" and second[:1] == first[0]
    if not (ruled or boxed or _evenly_barred(line_at, top)):
        return None
    groups = [[(top, _split(first))]]  # the lines between two borders
    groups += [[]] * ruled
    end = top + 1 + ruled
    while has_bar(line := line_at(end).strip()) or (line[:1] in "+└├╚╠" and _is_border(line)):
        # Under the header, `| - | - |` is a row of dashes.
        if _is_border(line) and re.search(r"[-=─═━]{3}", line):
            groups.append([])
        else:
            groups[-1].append((end, _split(line)))
        end += 1
    rows = _rows([group for group in groups if group])
    has_header = ruled and bool(_HEADER_BORDER.fullmatch(second)) and any(rows[0][1])
    return Found(rows, end, has_header)


def _rows(groups: list[list[tuple[int, list[str]]]]) -> list[tuple[int, list[str]]]:
    """In a grid with a border under each row, the lines between two borders are one row."""
    are_rows = (len(group) == 1 or not all(cells[0] for _, cells in group) for group in groups)
    if len(groups) < 3 or 3 * sum(are_rows) < 2 * len(groups):
        return [line for group in groups for line in group]
    return [(group[0][0], joined_cells([cells for _, cells in group])) for group in groups]


def joined_cells(lines: list[list[str]]) -> list[str]:
    """The cells of a row of several lines. An empty line in a cell parts its paragraphs."""
    return [
        "<br>".join(" ".join(group) for has_text, group in groupby(column, bool) if has_text)
        for column in zip_longest(*lines, fillvalue="")
    ]


def has_bar(line: str) -> bool:
    return "|" in line or "│" in line or "║" in line or "┃" in line


def _is_border(line: str) -> bool:
    return bool(_BORDER.fullmatch(line))


def _evenly_barred(line_at: LineAt, start: int) -> bool:
    """Three lines cut alike, the first without the labels or figures of a stat line."""
    counts = {line_at(index).count("|") for index in range(start, start + 3)}
    header = line_at(start)
    return len(counts) == 1 and counts != {0} and not re.search(r":|\b\d|\[\[", header)


def _split(line: str) -> list[str]:
    cuts = [bar.start() for bar in _BAR.finditer(line) if bar[1]]
    edges = zip([-1, *cuts], [*cuts, len(line)], strict=True)
    cells = [line[left + 1 : right].strip().replace("\\|", "|") for left, right in edges]
    return cells[cuts[:1] == [0] : len(cells) - (cuts[-1:] == [len(line) - 1])] or [""]
