"""Put a scanned page's lines in the order in which a program would have drawn them.

The PDF layout tells columns from tables by that order: text is drawn column by column, and a
table row by row. A scan has none, so each white channel is judged by what lies on its two sides.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ruledex.readers.pdf.lines import is_bold
from ruledex.readers.pdf.shapes import Drawing, Rect, Word, around, piece
from ruledex.readers.pdf.tables.lattice import lattices, merged, merged_upright

# Lengths are in type sizes.
_COLUMN = 9  # no line of a column of text is narrower, but for the last of a paragraph
_NARROWEST_GUTTER = 0.5
_BLANK = 0.9  # between two paragraphs or rows
_SAME_LINE = 0.25
_TIED = 0.85  # the share of lines that are level on both sides of a table's channel
_EDGES_TRIED = 24


class _Unit(NamedTuple):
    """A line; or a box or ruled table, whose words are already in order; or a rule, with none."""

    rect: Rect
    words: list[Word]
    is_line: bool = False


def in_reading_order(lines: list[list[Word]], drawing: Drawing) -> list[Word]:
    if not lines:
        return []
    units = [_Unit(piece(words, 0).rect, words, True) for words in _cut_at_edges(lines)]
    size = sorted(words[0].size for words in lines)[len(lines) // 2]
    across = merged(drawing.across)
    panels = [[fill] for fill in drawing.fills if fill.height > 3 * size]
    areas = lattices(across, merged_upright(drawing.down)) + panels
    for cells in sorted(areas, key=lambda cells: around(cells).width * around(cells).height):
        units = _enclosed(units, cells, size)
    boxes = [unit.rect for unit in units if not unit.is_line]
    units += (_Unit(rule, []) for rule in across if not any(b.covers(rule, size) for b in boxes))
    return _ordered(units, size)


def _cut_at_edges(lines: list[list[Word]]) -> Iterator[list[Word]]:
    """Cut a line that runs over a narrow gutter: at a wide gap, where other lines start."""
    starts = sorted(words[0].x0 for words in lines)
    for words in lines:
        cuts = [0]
        for at, (before, word) in enumerate(pairwise(words), 1):
            slack = _SAME_LINE * word.size
            level = bisect(starts, word.x0 + slack) - bisect(starts, word.x0 - slack)
            if word.x0 - before.x1 > _NARROWEST_GUTTER * word.size and level > 2:
                cuts.append(at)
                word.space = None
        yield from (words[start:end] for start, end in pairwise([*cuts, None]))


def _enclosed(units: list[_Unit], cells: list[Rect], size: float) -> list[_Unit]:
    """Make one unit of those that lie in the cells of a table, or in a box."""
    outer, words = around(cells), []
    if any(outer.holds(unit.rect) and not outer.covers(unit.rect, size) for unit in units):
        return units
    for cell in [*sorted(cells, key=lambda cell: (round(cell.top), cell.x0)), outer]:
        words += _ordered([unit for unit in units if cell.holds(unit.rect)], size)
        units = [unit for unit in units if not cell.holds(unit.rect)]
    return [*units, _Unit(outer, words)] if words else units


def _ordered(units: list[_Unit], size: float) -> list[Word]:
    units = sorted(units, key=lambda unit: unit.rect.y)
    for x, stretch in _channels(units, size):
        if columns := _columns(stretch, x, size):
            inside = {id(unit) for unit in columns}
            top = min(unit.rect.y for unit in columns)
            rest = [unit for unit in units if id(unit) not in inside]
            above, below = [u for u in rest if u.rect.y <= top], [u for u in rest if u.rect.y > top]
            parts = above, *_sides(columns, x), below
            return [word for part in parts for word in _ordered(part, size)]
    return [word for row in _rows(units, size) for unit in row for word in unit.words]


def _rows(units: list[_Unit], size: float) -> list[list[_Unit]]:
    rows: list[list[_Unit]] = []
    for unit in sorted(units, key=_level):
        if not rows or _level(unit) - _level(rows[-1][0]) > 2 * _SAME_LINE * size:
            rows.append([])
        rows[-1].append(unit)
    return [sorted(row, key=lambda unit: unit.rect.x0) for row in rows]


def _level(unit: _Unit) -> float:
    return max(word.base for word in unit.words) if unit.is_line else unit.rect.top


def _channels(units: list[_Unit], size: float) -> list[tuple[float, list[_Unit]]]:
    """Each place across the page with the units beside which nothing crosses it, tallest first."""
    left = min((unit.rect.x0 for unit in units), default=0)
    edges: dict[int, list[_Unit]] = {}
    for unit in units:
        if unit.words and unit.rect.x0 > left + _COLUMN * size:
            edges.setdefault(round(unit.rect.x0 / size * 2), []).append(unit)
    fullest = sorted(edges.values(), key=lambda edge: -sum(unit.rect.height for unit in edge))
    found = []
    for edge in fullest[:_EDGES_TRIED]:
        x = min(unit.rect.x0 for unit in edge) - _NARROWEST_GUTTER * size / 2
        for stretch in _stretches(units, x, size):
            if all(sides := _sides(stretch, x)):
                top = max(min(unit.rect.top for unit in side) for side in sides)
                bottom = min(max(unit.rect.bottom for unit in side) for side in sides)
                found.append((round((top - bottom) / size), x, stretch))
    found.sort(key=lambda each: each[:2])
    return [(x, stretch) for height, x, stretch in found if height < -1]


def _stretches(units: list[_Unit], x: float, size: float) -> Iterator[list[_Unit]]:
    """The units between two that cross a place, less a last line that is a title to the next."""
    groups = [
        (crossed, list(group))
        for crossed, group in groupby(units, lambda unit: unit.rect.x0 < x < unit.rect.x1)
    ]
    for (crossed, stretch), (_, after) in pairwise([*groups, (True, [])]):
        if not crossed:
            *bands, last = _bands(stretch, size)
            rest, line = [unit for band in bands for unit in band], around(u.rect for u in last)
            above = line.top - max((unit.rect.bottom for unit in rest), default=line.top)
            is_title = (
                after and line.height < 2 * size and after[0].rect.top - line.bottom < above / 1.5
            )
            yield rest if is_title else stretch


def _sides(units: list[_Unit], x: float) -> tuple[list[_Unit], list[_Unit]]:
    return [u for u in units if u.rect.x < x], [u for u in units if u.rect.x >= x]


def _columns(stretch: list[_Unit], x: float, size: float) -> list[_Unit]:
    """The part of a stretch that is two columns, if any. A table may lie above or below them."""
    bands = list(_bands(stretch, size))
    while bands and _is_tabular(bands[0], x, size):
        del bands[0]
    while bands and _is_tabular(bands[-1], x, size):
        del bands[-1]
    # Cards go row by row: two titles side by side open the next row.
    titled = [at for at, band in enumerate(bands) if _opens_cards(band, x, size)]
    if titled and not all(_sides([unit for band in bands[: titled[0]] for unit in band], x)):
        bands = bands[titled[0] : titled[1] if len(titled) > 1 else None]
    units = [unit for band in bands for unit in band]
    left, right = ([unit for unit in side if unit.words] for side in _sides(units, x))
    return units if left and right and _are_columns(left, right, size) else []


def _bands(units: list[_Unit], size: float) -> Iterator[list[_Unit]]:
    """Cut across wherever a blank runs from side to side."""
    band: list[_Unit] = []
    bottom = float("-inf")
    for unit in sorted(units, key=lambda unit: unit.rect.top):
        if band and unit.rect.top - bottom > _BLANK * size:
            yield band
            band = []
        band.append(unit)
        bottom = max(bottom, unit.rect.bottom)
    if band:
        yield band


def _is_tabular(band: list[_Unit], x: float, size: float) -> bool:
    """Whether a band is rows of short cells that run across the channel."""
    left, right = _sides([unit for unit in band if unit.is_line], x)
    if not left or not right or any(_is_long(unit, size) for unit in left + right):
        return False
    is_wide = len(_rows(left + right, size)[0]) > 3 and not _opens_cards(band, x, size)
    return is_wide and _tied(left, right, size) > 0.7


def _opens_cards(band: list[_Unit], x: float, size: float) -> bool:
    sides = _sides([unit for unit in band if unit.words], x)
    if not all(sides):
        return False
    first, second = (_rows(side, size)[0][0] for side in sides)
    titled = all(u.words[0].size > 1.1 * size or u.words[0].text.isupper() for u in (first, second))
    titled = titled and all(not u.is_line or is_bold(u.words) for u in (first, second))
    return titled and abs(_level(first) - _level(second)) < _SAME_LINE * size


def _are_columns(left: list[_Unit], right: list[_Unit], size: float) -> bool:
    narrower, wider = sorted(around(unit.rect for unit in side).width for side in (left, right))
    if narrower < _COLUMN * size:
        return False
    if not any(unit.is_line for unit in left + right):
        return _tied(left, right, size) < _TIED  # boxes that are level with each other go by rows
    if _is_text(left, size) and _is_text(right, size):
        return _are_two_texts(left, right, size)
    # Text beside a table is one of its columns if each paragraph starts level with a row.
    text, table = (left, right) if _is_text(left, size) else (right, left)
    is_apart = _is_text(text, size) and _tied(_starts(text, size), table, 2 * size) < _TIED
    return is_apart and narrower > wider / 2 and len(_starts(text, size)) > 1


def _are_two_texts(left: list[_Unit], right: list[_Unit], size: float) -> bool:
    """The cells of a row start level with one another; paragraphs do so only by chance."""
    starts = _starts(left, size), _starts(right, size)
    if min(map(len, starts)) > 2 and _tied(*starts, size, max) > _TIED:
        return _opens_cards(left + right, min(unit.rect.x0 for unit in right), size)
    return _tied(left, right, size) < _TIED or _is_prose(left, size) or _is_prose(right, size)


def _starts(side: list[_Unit], size: float) -> list[_Unit]:
    """The first line of each paragraph or cell."""
    return [_rows(band, size)[0][0] for band in _bands(side, size)]


def _tied(
    left: list[_Unit], right: list[_Unit], size: float, among: Callable[[Iterable[int]], int] = min
) -> float:
    """The share of one side's lines that are level with a line of the other."""
    levels = [[_level(row[0]) for row in _rows(side, size)] for side in (left, right)]
    level = sum(any(abs(a - b) < _SAME_LINE * size for b in levels[1]) for a in levels[0])
    return level / among(map(len, levels))


def _firsts(side: list[_Unit], size: float) -> list[_Unit]:
    """The units that open the lines of a side's first column."""
    left = min(unit.rect.x0 for unit in side)
    firsts = [row[0] for row in _rows(side, size)]
    # Lines that start past a narrow column, such as one of prices, are in the next.
    ends = [unit.rect.x1 for unit in firsts if unit.rect.x0 < left + size]
    return [unit for unit in firsts if unit.rect.x0 < max(ends, default=left + _COLUMN * size)]


def _is_long(unit: _Unit, size: float) -> bool:
    return unit.rect.width > _COLUMN * size and len(unit.words) > 3


def _is_text(side: list[_Unit], size: float) -> bool:
    """Whether a side opens on long lines or boxes, rather than on a table's narrow column."""
    firsts = _firsts(side, size)
    long = sum(unit.rect.height for unit in firsts if _is_long(unit, size))
    return long > 0.3 * sum(unit.rect.height for unit in firsts)


def _is_prose(side: list[_Unit], size: float) -> bool:
    """Whether many lines run on from the one above."""
    firsts = _firsts(side, size)
    running = sum(_is_long(a, size) and b.words[0].text[0].islower() for a, b in pairwise(firsts))
    return running >= max(0.25 * len(firsts), 2)
