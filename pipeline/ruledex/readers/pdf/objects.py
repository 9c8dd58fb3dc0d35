"""Walk the objects of a page: its rules and shadings, its pictures, and text drawn twice."""

import ctypes
from collections.abc import Iterator
from ctypes import c_float
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core import limits
from ruledex.readers.pdf.shapes import Drawing, Rect

Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]

# From the file's coordinates to the reader's, for each quarter turn that text may have.
TURNS: tuple[Matrix, ...] = (
    (1, 0, 0, -1, 0, 0),
    (0, 1, 1, 0, 0, 0),
    (-1, 0, 0, 1, 0, 0),
    (0, -1, -1, 0, 0, 0),
)
_THICKEST_RULE = 3.2
_SHORTEST_RULE = 3.0
_LEVEL = 0.6
_ROUNDED_BOX_POINTS = 200
_MOST_POINTS = 20_000
_WHITE = 253


class Objects(NamedTuple):
    """The page's objects by kind. Paths and pictures come with the matrix of their parents."""

    texts: list[Any]
    paths: list[tuple[Any, Matrix]]
    pictures: list[tuple[Any, Matrix]]


def list_objects(page: Any) -> Objects:
    found = Objects([], [], [])
    count = pdfium.FPDFPage_CountObjects(page)
    children = (pdfium.FPDFPage_GetObject(page, index) for index in range(count))
    _collect(children, (1, 0, 0, 1, 0, 0), found, 0)
    return found


def address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents)


def turned(box: tuple[float, float, float, float], matrix: Matrix) -> Rect:
    """The place of a (left, bottom, right, top) box under a matrix."""
    (x0, y0), (x1, y1) = _apply(matrix, box[0], box[1]), _apply(matrix, box[2], box[3])
    return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def overprinted(objects: Objects, read: set[int]) -> set[int]:
    """The texts that fake bold by being drawn twice. PDFium reads only the first copy."""
    found = set()
    for index, text in enumerate(objects.texts):
        if address(text) in read:
            continue
        copy = _bounds(text)
        near = (copy[3] - copy[1]) / 4
        if not near:
            continue
        for earlier in objects.texts[max(index - 5, 0) : index]:
            if all(abs(a - b) < near for a, b in zip(copy, _bounds(earlier), strict=True)):
                found.add(address(earlier))
    return found


def pictured_area(objects: Objects) -> float:
    rects = [turned(_bounds(picture), matrix) for picture, matrix in objects.pictures]
    return sum(rect.width * rect.height for rect in rects)


def read_drawing(objects: Objects, turn: int) -> Drawing:
    drawing = Drawing()
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for path, parents in objects.paths:
        pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
        matrix = _times(_times(_matrix(path), parents), TURNS[turn])
        for points, curved in _outlines(path, matrix):
            if len(points) > 3 and _is_dot(rect := _extent(points), curved):
                drawing.dots.append(rect)
                continue
            if stroke.value:
                _add_strokes(points, curved, drawing)
            if fill.value:
                _add_fill(points, curved, _is_tinted(path), drawing)
    return drawing


def _collect(children: Iterator[Any], matrix: Matrix, found: Objects, depth: int) -> None:
    for child in children:
        kind = pdfium.FPDFPageObj_GetType(child)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            found.texts.append(child)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            found.paths.append((child, matrix))
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append((child, matrix))
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < limits.NESTING:
            count = pdfium.FPDFFormObj_CountObjects(child)
            inner = [pdfium.FPDFFormObj_GetObject(child, index) for index in range(count)]
            _collect(iter(inner), _times(_matrix(child), matrix), found, depth + 1)


def _bounds(item: Any) -> tuple[float, float, float, float]:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def _matrix(item: Any) -> Matrix:
    m = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, m)
    return m.a, m.b, m.c, m.d, m.e, m.f


def _times(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    p, q, r, s, _, _ = then
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *_apply(then, e, f)


def _apply(m: Matrix, x: float, y: float) -> Point:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]


def _is_tinted(path: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha):
        return True
    return alpha.value > 0 and min(red.value, green.value, blue.value) < _WHITE


def _outlines(path: Any, matrix: Matrix) -> Iterator[tuple[list[Point], bool]]:
    """The points of each part of a path, and whether it has curves. Artwork is left at once."""
    points: list[Point] = []
    curved = False
    x, y = c_float(), c_float()
    for index in range(min(pdfium.FPDFPath_CountSegments(path), _MOST_POINTS)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO and points:
            yield points, curved
            points, curved = [], False
        curved = curved or kind == pdfium.FPDF_SEGMENT_BEZIERTO
        if curved and len(points) > _ROUNDED_BOX_POINTS:
            return
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        points.append(_apply(matrix, x.value, y.value))
    if points:
        yield points, curved


def _extent(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _is_dot(rect: Rect, curved: bool) -> bool:
    """Small squares are left out: they are also the corners of a table's borders."""
    return (1.5 if curved else _THICKEST_RULE) < rect.width < 7 and abs(
        rect.width - rect.height
    ) < 1


def _is_box(points: list[Point], rect: Rect) -> bool:
    """Whether the outline, sharp or rounded, covers nearly all of its extent."""
    area = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*points, points[0]])) / 2
    return abs(area) > 0.93 * rect.width * rect.height


def _add_strokes(points: list[Point], curved: bool, drawing: Drawing) -> None:
    if curved:
        x0, top, x1, bottom = rect = _extent(points)
        if not _is_box(points, rect):
            return
        points = [(x0, top), (x1, top), (x1, bottom), (x0, bottom), (x0, top)]
    for ends in pairwise(points):
        _add_rule(_extent(list(ends)), _LEVEL, drawing)


def _add_fill(points: list[Point], curved: bool, tinted: bool, drawing: Drawing) -> None:
    rect = _extent(points)
    if min(rect.width, rect.height) <= _THICKEST_RULE:
        if curved and max(rect.width, rect.height) < 4 * _THICKEST_RULE:
            return
        _add_rule(rect, _THICKEST_RULE, drawing)
    elif tinted and _is_box(points, rect):
        drawing.fills.append(rect)


def _add_rule(rect: Rect, thickness: float, drawing: Drawing) -> None:
    if rect.height <= thickness and rect.width > max(_SHORTEST_RULE, rect.height):
        drawing.across.append(Rect(rect.x0, rect.y, rect.x1, rect.y))
    elif rect.width <= thickness and rect.height > _SHORTEST_RULE:
        drawing.down.append(Rect(rect.x, rect.top, rect.x, rect.bottom))
