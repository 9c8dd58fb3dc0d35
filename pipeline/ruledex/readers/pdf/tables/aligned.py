"""Find the tables that have no grid: lines whose wide gaps fall under one another."""

from collections.abc import Iterator
from itertools import pairwise

from ruledex.readers.pdf.lines import BULLETS, LABEL, are_fields, is_bold, is_marker
from ruledex.readers.pdf.shapes import Drawing, Grid, Item, Line, Piece, around, piece
from ruledex.readers.pdf.tables.channels import Span, column_spans, place
from ruledex.readers.pdf.tables.rows import Placed, to_rows, with_header

_WIDEST_PITCH = 3.6  # type sizes from one row to the next
_RECENT = 4
_LONGEST_GROUP_ROW = 8  # words
_ALIGNED = 2.0


def find_tables(lines: list[Line], drawing: Drawing, after_table: bool) -> Iterator[Item]:
    """The lines, with those of each table replaced by it."""
    parts = [_cells(line) for line in lines]
    done = start = 0
    while start < len(lines):
        if len(parts[start]) < 2 or are_fields(parts[start]):
            start += 1
            continue
        end = _end(lines, parts, start)
        first = _start(lines, parts, start, done)
        at_break = (first == 0 and after_table) or end == len(lines)
        may_go_on = at_break and not lines[first].frame.closed
        grid = _table(lines[first:end], parts[first:end], drawing, may_go_on)
        if grid and not _is_tabbed_prose(lines, parts, first, end):
            yield from lines[done:first]
            yield grid
            done = end
        start = end
    yield from lines[done:]


def _is_tabbed_prose(lines: list[Line], parts: list[list[Piece]], first: int, end: int) -> bool:
    """Whether these open on a number and a tab, with text that wraps back under the number."""
    if any(len(row) > 2 or (len(row) > 1 and len(row[0].text) > 3) for row in parts[first:end]):
        return False
    return any(
        len(parts[at]) == 1 < len(parts[at - 1])
        and abs(lines[at].rect.x0 - lines[at - 1].rect.x0) < 1
        and lines[at].rect.x1 > parts[at - 1][0].rect.x1 + lines[at].size
        and lines[at].text[0].islower()
        for at in range(max(first - 1, 1), min(end + 1, len(lines)))
    )


def _cells(line: Line) -> list[Piece]:
    """A line's pieces. A bullet or an item's number goes with the text after it."""
    found: list[Piece] = []
    for part in line.pieces:
        last = found[-1] if found else None
        if last and (part.words[0].space == "" or _leads(last, part, len(found), len(line.pieces))):
            found[-1] = piece(last.words + part.words, last.order)
        else:
            found.append(part)
    return found


def _leads(marker: Piece, text: Piece, place: int, count: int) -> bool:
    if len(marker.words) > 1 or not is_marker(marker.text):
        return False
    near = text.rect.x0 - marker.rect.x1 < 2 * text.size
    return (place == 1 and count == 2) or (near and marker.text in BULLETS and len(text.text) > 1)


def _start(lines: list[Line], parts: list[list[Piece]], start: int, done: int) -> int:
    """The first rows may have no wide gap, or a cell that begins higher than the others."""
    seed = parts[start]
    while start > done and len(parts[start - 1]) == 1:
        above, below = lines[start - 1], lines[start]
        pitch = (below.base - above.base) / below.size
        inner = above.rect.x0 > seed[0].rect.x1 and is_bold(above.words) == is_bold(seed[-1].words)
        crowded = pitch < 2 and _is_crowded_row(above, seed[1:])
        partial = not _crosses(above, [seed]) and pitch < (1.35 if inner else 0.85)
        if not (crowded or partial) or abs(above.size - below.size) > 0.5:
            break
        start -= 1
    return start


def _end(lines: list[Line], parts: list[list[Piece]], start: int) -> int:
    rows, end, size = [parts[start]], start + 1, lines[start].size
    loose = 0  # lines since the last row that are no part of a cell
    for at in range(start + 1, len(lines)):
        line, recent = lines[at], rows[-_RECENT:] + rows[:1]
        pitch = line.base - lines[at - 1].base
        widest = _WIDEST_PITCH * (2 if _repeats_columns(parts[at], rows[-1]) else 1)
        if pitch > widest * size or (line.size > 1.15 * size and len(parts[at]) < 4):
            break
        if len(parts[at]) > 1 or _is_crowded_row(line, rows[-1][1:]):
            if not _agrees(parts[at], recent) or _is_new_header(lines, at, rows, bool(loose)):
                break
            rows += [parts[at]] if len(parts[at]) > 1 else []
            end, loose, size = at + 1, 0, max(size, line.size)
        elif not _crosses(line, recent) and (
            _is_staggered(lines, at) or (not loose and _goes_on(line, pitch, rows))
        ):
            end, loose = at + 1, 0
        elif loose > 1 or (_crosses(line, recent) and not _could_be_group(line)):
            break
        else:
            loose += 1
    return end


def _is_staggered(lines: list[Line], at: int) -> bool:
    """Whether the next line is half a line lower, as beside a cell that is centred in height."""
    return at + 1 < len(lines) and lines[at + 1].base - lines[at].base < 0.85 * lines[at].size


def _repeats_columns(row: list[Piece], above: list[Piece]) -> bool:
    plain = not is_bold(word for part in row for word in part.words)
    return plain and _level_cells(row, above, 0.5) >= max(3, len(row) - 1)


def _level_cells(row: list[Piece], above: list[Piece], slack: float) -> int:
    """How many cells start, end or are centred where one of another row is."""
    return sum(
        any(
            min(abs(a.x0 - b.x0), abs(a.x - b.x), abs(a.x1 - b.x1)) < slack
            for a in (part.rect for part in above)
        )
        for b in (part.rect for part in row)
    )


def _gaps(row: list[Piece]) -> list[Span]:
    return [(a.rect.x1, b.rect.x0) for a, b in pairwise(row)]


def _agrees(row: list[Piece], recent: list[list[Piece]]) -> bool:
    """Whether at least half the gaps of a line meet those of an earlier row."""
    gaps = _gaps(row)
    for other in map(_gaps, recent):
        met = sum(any(lo < end and start < hi for start, end in other) for lo, hi in gaps)
        if met >= min(len(gaps), len(other)) / 2:
            return True
    return False


def _crosses(line: Line, recent: list[list[Piece]]) -> bool:
    x0, x1 = line.rect.x0, line.rect.x1
    crossed = sum(any(x0 < lo and hi < x1 for lo, hi in _gaps(row)) for row in recent)
    return crossed > len(recent) / 2


def _is_crowded_row(line: Line, columns: list[Piece]) -> bool:
    """Whether a line without a wide gap has a word at the very start of every column."""
    starts = [word.x0 for word in line.words[1:] if word.space != ""]
    return all(any(abs(part.rect.x0 - x) < 0.15 for x in starts) for part in columns)


def _is_new_header(lines: list[Line], at: int, rows: list[list[Piece]], apart: bool) -> bool:
    if len(rows) < 2 or not is_bold(lines[at].words):
        return False
    if is_bold(word for part in rows[-1] for word in part.words):
        return False
    pitch, before = lines[at].base - lines[at - 1].base, lines[at - 1].base - lines[at - 2].base
    cells = lines[at].pieces
    shifted = len(cells) > 2 and all(
        _level_cells(cells, r, _ALIGNED) < 2 for r in (rows[0], rows[-1])
    )
    return apart or shifted or pitch > max(1.5 * before, 2 * lines[at].size)


def _goes_on(line: Line, pitch: float, rows: list[list[Piece]]) -> bool:
    """Whether a line by itself is more of a cell."""
    first = min(rows[0][0].rect, rows[-1][0].rect)
    if line.rect.x0 > first.x1:
        return pitch < 2 * line.size
    return pitch < 0.85 * line.size or (pitch < 1.45 * line.size and not line.text[0].isupper())


def _could_be_group(line: Line) -> bool:
    text = line.text
    stressed = all(word.style for word in line.words)
    short = len(line.words) <= _LONGEST_GROUP_ROW * (1 + stressed)
    return short and text[-1] not in ".:," and not text[0].islower()


def _table(
    lines: list[Line], parts: list[list[Piece]], drawing: Drawing, may_go_on: bool
) -> Grid | None:
    spans = column_spans([row for row in parts if len(row) > 1])
    if len(spans) < 2:
        return None
    placed = [Placed(line, place(row, spans)) for line, row in zip(lines, parts, strict=True)]
    full = [row for row in placed if len(row.cells) > 1]
    rect = around(line.rect for line in lines)
    if not full or _is_labelled(full, len(spans)):
        return None
    rows = with_header(to_rows(placed, spans, drawing), drawing.fills)
    tabular = _is_tabular(full, len(spans), rows[0].header)
    if not tabular and not (may_go_on and len(rows) < 3):
        return None
    edges = [start for start, _ in spans] + [rect.x1]
    return Grid(
        rows, edges, rect, lines[0].pieces[0].order, False, None, () if tabular else tuple(lines)
    )


def _is_labelled(rows: list[Placed], width: int) -> bool:
    """Whether these are `Label : value` lines, lined up with tabs."""
    texts = [cell.piece.text for row in rows for cell in row.cells]
    halves = sum(text.endswith(":") or text.startswith(":") for text in texts)
    whole = sum(bool(LABEL.match(text)) and not text.endswith(":") for text in texts)
    headed = is_bold(rows[0].line.words) and all(c.piece.text[-1] == ":" for c in rows[0].cells)
    return not headed and (2 * halves + whole >= 0.6 * len(texts) or halves >= len(rows) > width)


def _is_tabular(rows: list[Placed], width: int, header: bool) -> bool:
    """Whether there are enough rows, and they line up better than chance would have it."""
    stretched = all(cell.piece.text[0].islower() for row in rows for cell in row.cells)
    if len(rows) < 2 or (stretched and len(rows) < 4 and not header):
        return False
    if len(rows) == 2 and len(rows[0].cells) == len(rows[1].cells) and (header or width > 3):
        return True
    body = rows[1:] if len(rows) > 3 or (header and len(rows) > 2) else rows
    for column in range(1, width):
        rects = [cell.piece.rect for row in body for cell in row.cells if cell.first == column]
        # The right edge of justified prose lines up too, so it only counts for short values.
        short = [rect.x1 for rect in rects if rect.width < 8 * body[0].line.size]
        for xs in ([r.x0 for r in rects], [r.x for r in rects], short):
            if _most_alike(xs) >= max(2, 0.6 * len(rects)):
                return len(rows) > 2 or width > 2 or _stands_apart(rows)
    return False


def _stands_apart(rows: list[Placed]) -> bool:
    gaps = [row.cells[1].piece.rect.x0 - row.cells[0].piece.rect.x1 for row in rows]
    alike = abs(rows[0].line.size - rows[1].line.size) < 0.5
    return alike and min(gaps) > rows[0].line.size and not is_bold(rows[1].line.words)


def _most_alike(xs: list[float]) -> int:
    xs, best, start = sorted(xs), 0, 0
    for end, x in enumerate(xs):
        while x - xs[start] > _ALIGNED:
            start += 1
        best = max(best, end - start + 1)
    return best
