"""The PDFium functions that are called for each character or object, over plain addresses.

pypdfium2's own bindings build a pointer object for each result and release the interpreter's lock
at each call, which costs more than most of these functions do. Addresses can also be hashed.
"""

import ctypes
from ctypes import c_double, c_int, c_uint, c_void_p
from typing import Any

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]


def address(thing: Any) -> int:
    """Where a PDFium handle points to."""
    return ctypes.cast(thing, c_void_p).value or 0


def _direct(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, c_void_p, *arguments))


# Of a text page and the index of a character.
code_at = _direct(pdfium.FPDFText_GetUnicode, c_uint, c_int)
owner_at = _direct(pdfium.FPDFText_GetTextObject, c_void_p, c_int)
box_at = _direct(pdfium.FPDFText_GetLooseCharBox, c_int, c_int, c_void_p)
is_generated = _direct(pdfium.FPDFText_IsGenerated, c_int, c_int)
matrix_at = _direct(pdfium.FPDFText_GetMatrix, c_int, c_int, c_void_p)
origin_at = _direct(pdfium.FPDFText_GetCharOrigin, c_int, c_int, c_void_p, c_void_p)
size_at = _direct(pdfium.FPDFText_GetFontSize, c_double, c_int)

# Of a page, a form or one of their objects.
page_child = _direct(pdfium.FPDFPage_GetObject, c_void_p, c_int)
form_child = _direct(pdfium.FPDFFormObj_GetObject, c_void_p, ctypes.c_ulong)
form_size = _direct(pdfium.FPDFFormObj_CountObjects, c_int)
kind_of = _direct(pdfium.FPDFPageObj_GetType, c_int)
matrix_of = _direct(pdfium.FPDFPageObj_GetMatrix, c_int, c_void_p)
bounds_of = _direct(pdfium.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 4)
fill_of = _direct(pdfium.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 4)
font_of = _direct(pdfium.FPDFTextObj_GetFont, c_void_p)
text_mode_of = _direct(pdfium.FPDFTextObj_GetTextRenderMode, c_int)
content_id_of = _direct(pdfium.FPDFPageObj_GetMarkedContentID, c_int)
mark_count = _direct(pdfium.FPDFPageObj_CountMarks, c_int)
mark_of = _direct(pdfium.FPDFPageObj_GetMark, pdfium.FPDF_PAGEOBJECTMARK, ctypes.c_ulong)

# Of a path or one of its segments.
path_mode_of = _direct(pdfium.FPDFPath_GetDrawMode, c_int, c_void_p, c_void_p)
stroke_width_of = _direct(pdfium.FPDFPageObj_GetStrokeWidth, c_int, c_void_p)
segment_count = _direct(pdfium.FPDFPath_CountSegments, c_int)
segment_of = _direct(pdfium.FPDFPath_GetPathSegment, c_void_p, c_int)
segment_kind = _direct(pdfium.FPDFPathSegment_GetType, c_int)
segment_point = _direct(pdfium.FPDFPathSegment_GetPoint, c_int, c_void_p, c_void_p)


class Numbers:
    """Room for the numbers that a call writes: one address for each, then `values`."""

    def __init__(self, kind: Any, count: int) -> None:
        self._array = (kind * count)()
        start, size = ctypes.addressof(self._array), ctypes.sizeof(kind)
        self.addresses = range(start, start + count * size, size)
        self.start = start

    def view(self) -> Any:
        """The numbers in place, for when there are many."""
        return memoryview(self._array).cast("B").cast(self._array._type_._type_)

    def values(self) -> list[Any]:
        found: list[Any] = self._array[:]
        return found
