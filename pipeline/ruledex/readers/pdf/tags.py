"""Read what a PDF says of its own structure: the tags of its paragraphs, and its bookmarks."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from ruledex.core import limits
from ruledex.core.words import words
from ruledex.readers.pdf.shapes import Tag

_BLOCK = re.compile(r"H\d?|P|Title|Caption|LI|BlockQuote|TOCI|Note|FENote|T[HD]")
_TABLE_PARTS = {"Table": 0, "TR": 1, "TD": 2, "TH": 2}
_MOST_ELEMENTS = 50_000
_NUMBERING = re.compile(r"^(?:(?:\d+|[ivx]+) )+")

Bookmarks = dict[int, dict[str, int]]


def read_tags(page: Any) -> dict[int, Tag]:
    """For each marked-content number of a page, the paragraph, heading or cell that holds it."""
    tree = pdfium.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    try:
        count = pdfium.FPDF_StructTree_CountChildren(tree)
        roots = [pdfium.FPDF_StructTree_GetChildAtIndex(tree, at) for at in range(count)]
        return dict(_tagged(roots))
    finally:
        pdfium.FPDF_StructTree_Close(tree)


def _tagged(roots: list[Any]) -> Iterator[tuple[int, Tag]]:
    waiting = [(root, Tag()) for root in reversed(roots) if root]
    for number in range(1, _MOST_ELEMENTS):
        if not waiting:
            return
        element, tag = waiting.pop()
        kind = _kind(element)
        if _BLOCK.fullmatch(kind):
            tag = tag._replace(name=kind, number=number)
        if kind in _TABLE_PARTS:
            tag = tag._replace(cell=(*tag.cell[: _TABLE_PARTS[kind]], number))
        for at in reversed(range(pdfium.FPDF_StructElement_CountChildren(element))):
            if child := pdfium.FPDF_StructElement_GetChildAtIndex(element, at):
                waiting.append((child, tag))
            elif (mcid := pdfium.FPDF_StructElement_GetChildMarkedContentID(element, at)) >= 0:
                yield mcid, tag


def _kind(element: Any) -> str:
    name = ctypes.create_string_buffer(pdfium.FPDF_StructElement_GetType(element, None, 0))
    pdfium.FPDF_StructElement_GetType(element, name, len(name))
    return name.raw.decode("utf-16-le", "replace").rstrip("\0")


def read_bookmarks(document: Any) -> Bookmarks:
    """For each page number, the level (from 1) of each title that points to it, by `title_key`."""
    found: Bookmarks = defaultdict(dict)
    waiting = [(pdfium.FPDFBookmark_GetFirstChild(document, None), 1)]
    for _ in range(_MOST_ELEMENTS):
        if not waiting:
            break
        mark, level = waiting.pop()
        if mark and level <= limits.NESTING:
            waiting.append((pdfium.FPDFBookmark_GetNextSibling(document, mark), level))
            waiting.append((pdfium.FPDFBookmark_GetFirstChild(document, mark), level + 1))
            if place := pdfium.FPDFBookmark_GetDest(document, mark):
                number = pdfium.FPDFDest_GetDestPageIndex(document, place) + 1
                found[number].setdefault(title_key(_title(mark)), level)
    return dict(found)


def _title(mark: Any) -> str:
    title = ctypes.create_string_buffer(pdfium.FPDFBookmark_GetTitle(mark, None, 0))
    pdfium.FPDFBookmark_GetTitle(mark, title, len(title))
    return title.raw.decode("utf-16-le", "replace").rstrip("\0")


def title_key(text: str) -> str:
    """What a bookmark and its heading have in common: `lecombat` for `2.1 Le Combat`."""
    return _NUMBERING.sub("", " ".join(words(text))).replace(" ", "")
