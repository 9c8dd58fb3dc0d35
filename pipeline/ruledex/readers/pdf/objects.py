"""Walk the objects of a page: its paths, its pictures, and text drawn twice."""

import ctypes
from collections.abc import Iterator
from ctypes import c_float
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core import limits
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
    (x0, y0), (x1, y1) = moved(matrix, box[0], box[1]), moved(matrix, box[2], box[3])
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
            _collect(iter(inner), times(matrix_of(child), matrix), found, depth + 1)


def _bounds(item: Any) -> tuple[float, float, float, float]:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def matrix_of(item: Any) -> Matrix:
    m = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(item, m)
    return m.a, m.b, m.c, m.d, m.e, m.f


def times(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    p, q, r, s, _, _ = then
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *moved(then, e, f)


def moved(m: Matrix, x: float, y: float) -> Point:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]
