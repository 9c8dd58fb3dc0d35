"""Read a page's paths as rules, shaded areas and dots."""

import math
from collections.abc import Iterator
from ctypes import c_float, c_uint
from itertools import pairwise

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.readers.pdf import calls
from ruledex.readers.pdf.objects import (
    TURNS,
    Matrix,
    Objects,
    Point,
    bounds,
    matrix_of,
    moved,
    times,
    turned,
)
from ruledex.readers.pdf.shapes import Drawing, Rect

_THICKEST_RULE = 3.2
_THINNEST_BAR = 4.6
_SHORTEST_RULE = 3.0
_LARGEST_ICON = 30.0
_BOX_FILLING = 0.93  # with sharp or rounded corners
_CARD_FILLING = 0.8  # with cut corners or torn edges
_LEVEL = 0.6
_ROUNDED_BOX_POINTS = 200
_MOST_POINTS = 20_000
_PALE = 128
_WHITE = 253
_RECENT_FILLS = 100
_WHOLE, _REAL = calls.Numbers(c_uint, 4), calls.Numbers(c_float, 2)


def read_drawing(objects: Objects, turn: int) -> Drawing:
    drawing = Drawing()
    for path, parents in objects.paths:
        calls.path_mode_of(path, *_WHOLE.addresses[:2])
        fill, stroke, _, _ = _WHOLE.values()
        matrix = times(times(matrix_of(path), parents), TURNS[turn])
        for points, curved in _outlines(path, matrix):
            if len(points) > 2:
                rect = _extent(points)
                if _is_dot(rect, curved) and len(points) > 3:
                    drawing.dots.append(rect)
                    continue
                if min(rect.width, rect.height) > _THICKEST_RULE and (stroke or fill):
                    _add_shape(points, rect, drawing, _tint(path) if fill else None)
            if stroke and (len(points) > 3 or not _is_bar(path, matrix)):
                _add_strokes(points, curved, drawing)
            if fill:
                _add_fill(points, curved, path, drawing)
    for picture, parents in objects.pictures:
        drawing.pictures.append(turned(bounds(picture), times(parents, TURNS[turn])))
    return drawing


def _tint(path: int) -> int | None:
    """The colour of a fill, unless it is white or clear."""
    if not calls.fill_of(path, *_WHOLE.addresses):
        return 0
    red, green, blue, alpha = _WHOLE.values()
    return red << 16 | green << 8 | blue if alpha and min(red, green, blue) < _WHITE else None


def _outlines(path: int, matrix: Matrix) -> Iterator[tuple[list[Point], bool]]:
    """The points of each part of a path, and whether it has curves. Artwork is left at once."""
    points: list[Point] = []
    curved = False
    for index in range(min(calls.segment_count(path), _MOST_POINTS)):
        segment = calls.segment_of(path, index)
        kind = calls.segment_kind(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO and points:
            yield points, curved
            points, curved = [], False
        curved = curved or kind == pdfium.FPDF_SEGMENT_BEZIERTO
        if curved and len(points) > _ROUNDED_BOX_POINTS:
            return
        calls.segment_point(segment, *_REAL.addresses)
        points.append(moved(matrix, *_REAL.values()))
    if points:
        yield points, curved


def _extent(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _is_bar(path: int, matrix: Matrix) -> bool:
    """Whether a stroke is too thick for a border, like the links between cards."""
    calls.stroke_width_of(path, _REAL.start)
    width: float = _REAL.values()[0]
    return width * math.hypot(matrix[0], matrix[1]) > _THINNEST_BAR


def _is_dot(rect: Rect, curved: bool) -> bool:
    """Small squares are left out: they are also the corners of a table's borders."""
    return (1.5 if curved else _THICKEST_RULE) < rect.width < 7 and abs(
        rect.width - rect.height
    ) < 1


def _filling(points: list[Point], rect: Rect) -> float:
    """The share of its extent that an outline covers."""
    area = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]])) / 2
    return abs(area) / (rect.width * rect.height or 1)


def _add_shape(points: list[Point], rect: Rect, drawing: Drawing, tint: int | None) -> None:
    if max(rect.width, rect.height) < _LARGEST_ICON:
        # A plain rectangle is a cell or a tick box, unless it is a square of a strong colour.
        is_strong = tint is not None and min(tint.to_bytes(3)) < _PALE
        is_square = abs(rect.width - rect.height) < _LEVEL
        if _filling(points, rect) < _BOX_FILLING or (is_strong and is_square):
            drawing.icons.append(rect)
    elif min(rect.width, rect.height) > _LARGEST_ICON and _filling(points, rect) > _CARD_FILLING:
        drawing.outlines.append(rect)


def _add_strokes(points: list[Point], curved: bool, drawing: Drawing) -> None:
    if curved:
        x0, top, x1, bottom = rect = _extent(points)
        if _filling(points, rect) < _BOX_FILLING:
            return
        points = [(x0, top), (x1, top), (x1, bottom), (x0, bottom), (x0, top)]
    for ends in pairwise(points):
        _add_rule(_extent(list(ends)), _LEVEL, drawing)


def _add_fill(points: list[Point], curved: bool, path: int, drawing: Drawing) -> None:
    rect = _extent(points)
    if min(rect.width, rect.height) <= _THICKEST_RULE:
        if curved and max(rect.width, rect.height) < 4 * _THICKEST_RULE:
            return
        _add_rule(rect, _THICKEST_RULE, drawing)
    elif _filling(points, rect) > _BOX_FILLING and (tint := _tint(path)) is not None:
        # Word shades a cell, then each of its lines again: those edges cannot be seen.
        recent = drawing.fills[:-_RECENT_FILLS:-1]
        if next((drawing.tints[fill] for fill in recent if fill.covers(rect, 1)), None) != tint:
            drawing.fills.append(rect)
            drawing.tints[rect] = tint


def _add_rule(rect: Rect, thickness: float, drawing: Drawing) -> None:
    if rect.height <= thickness and rect.width > max(_SHORTEST_RULE, rect.height):
        drawing.across.append(Rect(rect.x0, rect.y, rect.x1, rect.y))
    elif rect.width <= thickness and rect.height > _SHORTEST_RULE:
        drawing.down.append(Rect(rect.x, rect.top, rect.x, rect.bottom))
