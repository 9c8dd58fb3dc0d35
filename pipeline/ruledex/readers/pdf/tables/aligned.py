"""Find the tables that have no grid: lines whose wide gaps fall under one another."""

from collections.abc import Iterator
from itertools import accumulate
from statistics import median

from ruledex.readers.pdf.lines import LABEL, are_fields, is_bold
from ruledex.readers.pdf.shapes import Drawing, Grid, Item, Line, Piece, text_of
from ruledex.readers.pdf.tables import measures
from ruledex.readers.pdf.tables.bands import (
    Band,
    count_level,
    gaps,
    titles_first,
    to_bands,
    uncrowded,
)
from ruledex.readers.pdf.tables.channels import Span, column_spans, columns_of
from ruledex.readers.pdf.tables.rows import grid_of, to_rows
from ruledex.text.markers import is_marker


def find_tables(lines: list[Line], drawing: Drawing) -> Iterator[Item]:
    """The lines, with those of each table replaced by it."""
    lines = titles_first(lines)
    bands = to_bands(lines)
    offsets = [0, *accumulate(len(band.lines) for band in bands)]
    done = start = 0
    while start < len(bands):
        if len(bands[start].cells) < 2 or _are_fields(bands[start]):
            start += 1
            continue
        body = _downwards(bands, start)
        head = _upwards(bands, start, done, body)
        end = start + len(body)
        if grid := _table(head + body, lines[offsets[start] : offsets[end]], drawing):
            yield from lines[offsets[done] : offsets[start - len(head)]]
            yield grid
            done = end
        start = end
    yield from lines[offsets[done] :]


def _are_fields(band: Band) -> bool:
    """Whether each cell has its own label: in bold or, in a scan, an icon read as a bullet."""
    has_icons = all(cell.words[0].measured and cell.text.startswith("• ") for cell in band.cells)
    return has_icons or (len(band.lines) == 1 and are_fields(band.cells))


def _upwards(bands: list[Band], start: int, done: int, body: list[Band]) -> list[Band]:
    """The first rows may have no wide gap, or a cell that begins higher than the others."""
    seed = bands[start].cells
    model = max((band.cells for band in body[: measures.RECENT_ROWS]), key=len)
    head: list[Band] = []
    for at in range(start - 1, done - 1, -1):
        above, below = bands[at], bands[at + 1]
        if (
            len(above.cells) > 1
            or below.pitch(above) < 0
            or abs(above.size - below.size) > measures.PADDING * below.size
        ):
            break
        pitch = below.pitch(above)
        inner = above.rect.x0 > seed[0].rect.x1 and is_bold(above.words) == is_bold(seed[-1].words)
        if pitch < measures.NEAR_ROW and (row := uncrowded(above, model)):
            head.append(row)
        elif inner and pitch < measures.WIDEST_LEADING and not _crosses(above, [seed]):
            head.append(above)
        else:
            break
    return head[::-1]


def _downwards(bands: list[Band], start: int) -> list[Band]:
    """The bands of the table that has a row at `start`, from that one on."""
    taken, rows = [bands[start]], [bands[start].cells]
    loose: list[Band] = []  # since the last row: they are in the table if it goes on
    pitches: list[float] = []
    size = bands[start].size
    for at in range(start + 1, len(bands)):
        recent = rows[-measures.RECENT_ROWS :] + rows[:1]
        band = uncrowded(bands[at], max(recent, key=len)) or bands[at]
        pitch = band.pitch(bands[at - 1])
        widest = measures.WIDEST_PITCH * (2 if _repeats_columns(band, rows[-1]) else 1)
        if pitch < 0 and len(band.cells) < 2:
            break
        if pitch * band.size > widest * size or _is_larger(band, size, rows[-1]):
            break
        if band is not bands[at] and _runs_on_across(bands[at + 1 : at + 2], recent):
            break
        if len(band.cells) > 1:
            if not _agrees(band.cells, recent) or _opens_table(bands, at, rows, bool(loose)):
                break
            rows.append(band.cells)
            pitches = [*pitches[-2 * measures.RECENT_ROWS :], pitch]
            size = max(size, band.size)
        elif loose or not _goes_on(band, pitch, recent, pitches):
            if len(loose) > 2 or (_crosses(band, recent) and not _could_be_group(band)):
                break
            loose.append(band)
            continue
        taken += [*loose, band]
        loose = []
    return taken


def _is_larger(band: Band, size: float, row: list[Piece]) -> bool:
    """Whether it is a title after the table, or prose in a larger type."""
    is_title = band.size > measures.TITLE_SIZE * size and len(band.cells) < 4
    return is_title or (band.size > measures.OTHER_SIZE * size and 2 * len(band.cells) < len(row))


def _runs_on_across(below: list[Band], recent: list[list[Piece]]) -> bool:
    """Whether the next line is prose that goes on from this one, which is then no row."""
    return any(band.cells[0].text[0].islower() and _crosses(band, recent) for band in below)


def _repeats_columns(band: Band, above: list[Piece]) -> bool:
    enough = max(3, len(band.cells) - 1)
    return not is_bold(band.words) and count_level(band.cells, above, 0.5) >= enough


def _agrees(row: list[Piece], recent: list[list[Piece]]) -> bool:
    """Whether at least half the gaps of a line meet those of an earlier row."""
    own = gaps(row)
    for other in map(gaps, recent):
        met = sum(any(lo < end and start < hi for start, end in other) for lo, hi in own)
        if met >= min(len(own), len(other)) / 2:
            return True
    return False


def _crosses(band: Band, recent: list[list[Piece]]) -> bool:
    x0, _, x1, _ = band.rect
    crossed = sum(any(x0 < lo and hi < x1 for lo, hi in gaps(row)) for row in recent)
    return crossed > len(recent) / 2


def _opens_table(bands: list[Band], at: int, rows: list[list[Piece]], apart: bool) -> bool:
    """Whether another table starts here: the columns move for good, or a header stands apart."""
    band = bands[at]
    if len(rows) < 2:
        return False
    inner = band.cells[1:]
    moved = not any(count_level(inner, row[1:]) for row in (rows[0], *rows[-2:]))
    if moved and len(rows) > 2 and count_level(rows[-1][1:], rows[-2][1:]):
        below = [b for b in bands[at + 1 : at + measures.TALLEST_ROW] if len(b.cells) > 1][:2]
        if below and not any(count_level(b.cells[1:], rows[-1][1:]) for b in below):
            return True
    if not is_bold(band.words) or is_bold(word for part in rows[-1] for word in part.words):
        return False
    pitch, before = band.pitch(bands[at - 1]), bands[at - 1].pitch(bands[at - 2])
    return apart or (moved and len(inner) > 1) or pitch > max(1.5 * before, 2)


def _goes_on(band: Band, pitch: float, recent: list[list[Piece]], pitches: list[float]) -> bool:
    """Whether a line by itself is more of a cell."""
    if band.rect.x0 > min(row[0].rect for row in recent).x1:
        under = any(count_level(band.cells, row[1:]) for row in recent)
        return pitch < 2 + under / 2 and (under or not _crosses(band, recent))
    if _crosses(band, recent):
        return False
    padded = len(pitches) > 1 and pitch < median(pitches) - measures.PADDING
    return pitch < measures.WIDEST_LEADING and (padded or not band.cells[0].text[0].isupper())


def _could_be_group(band: Band) -> bool:
    text = text_of(band.words)
    stressed = all(word.style for word in band.words)
    short = len(band.words) <= measures.GROUP_WORDS * (1 + stressed)
    return short and text[-1] not in ".:," and not text[0].islower()


def _table(bands: list[Band], printed: list[Line], drawing: Drawing) -> Grid | None:
    full = [band for band in bands if len(band.cells) > 1]
    spans = column_spans([band.cells for band in full])
    if len(spans) < 2 or _is_labelled(full, len(spans)) or not _is_tabular(full, spans):
        return None
    if _is_numbered_prose(full, bands, printed):
        return None
    rows = to_rows(bands, spans, drawing)
    return grid_of(rows, spans, bands[0].lines[0].frame.page, "aligned") if len(rows) > 1 else None


def _is_numbered_prose(full: list[Band], bands: list[Band], printed: list[Line]) -> bool:
    """Whether each opens on a number and a tab, with text that wraps back under the number."""
    if any(len(band.cells) > 2 or len(band.cells[0].text) > 3 for band in full):
        return False
    return bands[0].cells[0].text[0].isdigit() and any(
        line.text[0].islower()
        and abs(line.rect.x0 - full[0].rect.x0) < measures.LEVEL
        and line.rect.x1 > full[0].cells[1].rect.x0
        for line in printed
    )


def _is_labelled(rows: list[Band], width: int) -> bool:
    """Whether these are `Label : value` lines, lined up with tabs."""
    texts = [cell.text for row in rows for cell in row.cells]
    halves = sum(text.endswith(":") or text.startswith(":") for text in texts)
    whole = sum(bool(LABEL.match(text)) and not text.endswith(":") for text in texts)
    headed = is_bold(rows[0].words) and all(cell.text[-1] == ":" for cell in rows[0].cells)
    return not headed and (2 * halves + whole >= 0.6 * len(texts) or halves >= len(rows) > width)


def _is_tabular(rows: list[Band], spans: list[Span]) -> bool:
    """Whether there are enough rows, and they line up better than chance would have it."""
    header = is_bold(rows[0].words) and not is_bold(rows[-1].words)
    stretched = all(cell.text[0].islower() for row in rows for cell in row.cells)
    listed = 2 * sum(cell.text[-1] == "," for cell in rows[-1].cells) > len(rows[-1].cells)
    bulleted = all(len(row.cells[0].text) == 1 and is_marker(row.cells[0].text) for row in rows)
    if (
        len(rows) < 2
        or bulleted
        or ((stretched or listed) and len(rows) < 4 and not (header and stretched))
    ):
        return False
    if len(rows) == 2 and len(rows[0].cells) == len(rows[1].cells) and (header or len(spans) > 3):
        return True
    body = rows[1:] if len(rows) > 3 or (header and len(rows) > 2) else rows
    placed = [(columns_of(cell, spans)[0], cell.rect) for row in body for cell in row.cells]
    for column in range(1, len(spans)):
        rects = [rect for at, rect in placed if at == column]
        # The right edge of justified prose lines up too, so it only counts for short values.
        short = [rect.x1 for rect in rects if rect.width < measures.SHORT_VALUE * body[0].size]
        for xs in ([r.x0 for r in rects], [r.x for r in rects], short):
            if _most_alike(xs) >= max(2, 0.6 * len(rects)):
                return len(rows) > 2 or len(spans) > 2 or _stands_apart(*rows)
    return False


def _stands_apart(first: Band, second: Band) -> bool:
    narrowest = min(hi - lo for lo, hi in (gaps(first.cells)[0], gaps(second.cells)[0]))
    alike = abs(first.size - second.size) < 0.5
    return alike and narrowest > first.size and not is_bold(second.words)


def _most_alike(xs: list[float]) -> int:
    xs, best, start = sorted(xs), 0, 0
    for end, x in enumerate(xs):
        while x - xs[start] > measures.LEVEL:
            start += 1
        best = max(best, end - start + 1)
    return best
