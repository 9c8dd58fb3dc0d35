"""Walk the objects of a page: its paths, its pictures, and text drawn twice."""

from collections.abc import Iterator, Sequence
from ctypes import c_float
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core import limits
from ruledex.readers.pdf import calls
from ruledex.readers.pdf.shapes import Rect

Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]

# From the file's coordinates to the reader's, for each quarter turn that text may have.
TURNS: tuple[Matrix, ...] = (
    (1, 0, 0, -1, 0, 0),
    (0, 1, 1, 0, 0, 0),
    (-1, 0, 0, 1, 0, 0),
    (0, -1, -1, 0, 0, 0),
)
_ROOM = calls.Numbers(c_float, 6)  # safe to share, as PDFium serves one thread at a time


class Objects(NamedTuple):
    """The page's objects by kind. Paths and pictures come with the matrix of their parents."""

    page: Any  # a pypdfium2.PdfPage
    texts: list[int]
    paths: list[tuple[int, Matrix]]
    pictures: list[tuple[int, Matrix]]


def list_objects(page: Any) -> Objects:
    found = Objects(page, [], [], [])
    count = pdfium.FPDFPage_CountObjects(page)
    children = map(calls.page_child, repeat(calls.address(page.raw)), range(count))
    _collect(children, (1, 0, 0, 1, 0, 0), found, 0)
    return found


def turned(box: Sequence[float], matrix: Matrix) -> Rect:
    """The place of a (left, bottom, right, top) box under a matrix."""
    (x0, y0), (x1, y1) = moved(matrix, box[0], box[1]), moved(matrix, box[2], box[3])
    return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def overprinted(objects: Objects, read: set[int]) -> set[int]:
    """The texts that fake bold by being drawn twice. PDFium reads only the first copy."""
    found = set()
    for index, text in enumerate(objects.texts):
        if text in read:
            continue
        copy = bounds(text)
        near = (copy[3] - copy[1]) / 4
        if not near:
            continue
        for earlier in objects.texts[max(index - 5, 0) : index]:
            if all(abs(a - b) < near for a, b in zip(copy, bounds(earlier), strict=True)):
                found.add(earlier)
    return found


def _collect(children: Iterator[int], matrix: Matrix, found: Objects, depth: int) -> None:
    for child in children:
        kind = calls.kind_of(child)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            found.texts.append(child)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            found.paths.append((child, matrix))
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            found.pictures.append((child, matrix))
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < limits.NESTING:
            inner = map(calls.form_child, repeat(child), range(calls.form_size(child)))
            _collect(inner, times(matrix_of(child), matrix), found, depth + 1)


def bounds(item: int) -> Sequence[float]:
    """An object's left, bottom, right and top, in the space of its parent."""
    calls.bounds_of(item, *_ROOM.addresses[:4])
    return _ROOM.values()[:4]


def matrix_of(item: int) -> Matrix:
    calls.matrix_of(item, _ROOM.start)
    a, b, c, d, e, f = _ROOM.values()
    return a, b, c, d, e, f


def times(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    p, q, r, s, _, _ = then
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *moved(then, e, f)


def moved(m: Matrix, x: float, y: float) -> Point:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]
