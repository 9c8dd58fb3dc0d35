"""Find the pages whose data is damaged. PDFium reads what it can of them, and says nothing."""

import base64
import io
import re
import zlib
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

_START = re.compile(rb">>\s*stream(?:\r\n|\r|\n)")
_FILTERS = re.compile(rb"/Filter\s*\[?\s*(/ASCII85Decode\s*)?/FlateDecode")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_FLUSHED = b"\x00\x00\xff\xff"  # some programs end on this, and no last block
_CHUNK = 1 << 20


def damaged_pages(document: Any, data: bytes, numbers: Iterable[int]) -> list[int]:
    """The pages that draw from a broken stream or, in a broken file, draw nothing at all."""
    is_encrypted = pdfium.FPDF_GetSecurityHandlerRevision(document) >= 0
    is_whole = pdfium.FPDF_DocumentHasValidCrossReferenceTable(document) and _is_sound(
        _saved(document) if is_encrypted else data
    )
    return [] if is_whole else [number for number in numbers if _is_damaged(document, number)]


def _is_damaged(document: Any, number: int) -> bool:
    with closing(document[number - 1]) as page:
        if not pdfium.FPDFPage_CountObjects(page):
            return True
    with closing(pypdfium2.PdfDocument.new()) as alone:
        alone.import_pages(document, [number - 1])
        return not _is_sound(_saved(alone))


def _saved(document: Any) -> bytes:
    """PDFium copies compressed streams as they are, less their encryption."""
    copy = io.BytesIO()
    document.save(copy, flags=pdfium.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


def _is_sound(data: bytes) -> bool:
    """Whether each stream starts and ends, and unpacks to its checksum. Pictures do not count."""
    done = 0
    while start := _START.search(data, done):
        end = data.find(b"endstream", start.end())
        before = data[done : start.start()]
        _, opened, dictionary = before.rpartition(b"obj")
        if end < 0 or not opened or b"endstream" in before:
            return False
        filters = None if _PICTURE.search(dictionary) else _FILTERS.search(dictionary)
        if filters and not _unpacks(data[start.end() : end], in_ascii=bool(filters[1])):
            return False
        done = end + len(b"endstream")
    return data.find(b"endstream", done) < 0


def _unpacks(stream: bytes, in_ascii: bool) -> bool:
    if not stream.strip():
        return True
    try:
        packed = base64.a85decode(stream.strip(), adobe=True) if in_ascii else stream
        # Some programs leave the checksum out: the data must then at least reach its own end.
        is_ended = _ends(packed, zlib.MAX_WBITS) or _ends(packed[2:], -zlib.MAX_WBITS)
    except (zlib.error, ValueError):
        return False
    return is_ended or packed.rstrip(b"\r\n").endswith(_FLUSHED)


def _ends(packed: bytes, window: int) -> bool:
    unpacker = zlib.decompressobj(window)
    while unpacker.decompress(packed, _CHUNK) and not unpacker.eof:
        packed = unpacker.unconsumed_tail
    return unpacker.eof
