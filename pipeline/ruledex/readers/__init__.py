"""One reader for each format. Readers transcribe a file into the document tree, and no more."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import Document, texts
from ruledex.readers.decoding import decode
from ruledex.readers.detection import binary_format, text_format
from ruledex.readers.unread import unread_signs

# Format: the module and its function. A module is imported when a file needs it.
FORMATS = {
    "text": ("text.reader", "read_text"),
    "markdown": ("markdown.reader", "read_markdown"),
    "html": ("html.reader", "read_html"),
    "csv": ("spreadsheet.delimited", "read_delimited"),
    "tsv": ("spreadsheet.delimited", "read_delimited"),
    "pdf": ("image.pdfs", "read_any_pdf"),
    "image": ("image.reader", "read_image"),
    "docx": ("office.docx", "read_docx"),
    "odt": ("office.odt", "read_odt"),
    "xlsx": ("spreadsheet.xlsx", "read_xlsx"),
}


class Reading(NamedTuple):
    """`text` is the decoded source: positions count its lines. Binary formats have none.

    A book has the reading of each of its `files`, by its path in the book. `by_pages` is
    whether the reader could keep to the pages asked for, in a book that of any file.
    """

    document: Document
    format: str
    encoding: str | None
    text: str | None
    files: "Mapping[str, Reading] | None" = None
    by_pages: bool = False


def read(
    name: str,
    data: bytes,
    progress: Callable[[int, int], None] | None = None,
    *,
    encoding: str | None = None,
    pages: Iterable[int] | None = None,
    in_book: bool = False,
) -> Reading:
    """A file's document, whatever its format. `progress` gets pages done and pages in all."""
    try:
        if kind := binary_format(data):
            by_pages = kind in ("pdf", "image")
            arguments = (data, progress, pages) if by_pages else (data,)
            reading = Reading(_reader(kind)(*arguments), kind, None, None, by_pages=by_pages)
        else:
            reading = _read_text(name, data, encoding, in_book)
        document = reading.document
        if not any(texts(document.blocks)) and not (in_book and document.title):
            raise _empty(document)
    except RuledexError as error:
        raise error.in_file(name) from None
    except RecursionError:
        hint = "Flatten the lists, quotes and tables that lie inside each other."
        raise limits.exceeded("the depth of nesting", limits.NESTING, hint).in_file(name) from None
    findings = (*document.diagnostics, *unread_signs(document.blocks))
    return reading._replace(document=document._replace(diagnostics=findings))


def _read_text(name: str, data: bytes, stated: str | None, in_book: bool) -> Reading:
    from ruledex.readers.typed import read_typed, tidied

    text, encoding, findings = decode(data, stated)
    content = tidied(text)
    kind = text_format(name, content)
    document = read_typed(content, kind, _reader(kind), in_book=in_book)
    return Reading(
        document._replace(diagnostics=findings + document.diagnostics), kind, encoding, text
    )


def _empty(document: Document) -> RuledexError:
    """The error for a file without text, with its cause where a reader has found one."""
    for cause in document.diagnostics[:1]:
        return RuledexError("file-empty", f"the file gives no text: {cause.message}", cause.hint)
    hint = "Check that this is the right file, and that it was saved."
    return RuledexError("file-empty", "the file is empty: it holds no text", hint)


def _reader(kind: str) -> Callable[..., Document]:
    module, function = FORMATS[kind]
    reader: Callable[..., Document] = getattr(import_module(f"{__name__}.{module}"), function)
    return reader
