"""One reader for each format. Readers transcribe a file into the document tree, and no more."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import Document, texts
from ruledex.readers.decoding import decode
from ruledex.readers.detection import binary_format, text_format
from ruledex.readers.front_matter import without_fence
from ruledex.readers.text.unclosed import close_bold
from ruledex.readers.unread import unread_signs

# Format: the module and its function. A module is imported when a file needs it.
FORMATS = {
    "text": ("text.reader", "read_text"),
    "markdown": ("markdown.reader", "read_markdown"),
    "html": ("html.reader", "read_html"),
    "csv": ("spreadsheet.delimited", "read_delimited"),
    "tsv": ("spreadsheet.delimited", "read_delimited"),
    "pdf": ("pdf", "read_pdf"),
    "docx": ("office.docx", "read_docx"),
    "odt": ("office.odt", "read_odt"),
    "xlsx": ("spreadsheet.xlsx", "read_xlsx"),
}


class Reading(NamedTuple):
    """`text` is the decoded source: positions count its lines. Binary formats have none."""

    document: Document
    format: str
    encoding: str | None
    text: str | None


def read(name: str, data: bytes, progress: Callable[[int, int], None] | None = None) -> Reading:
    """A file's document, whatever its format. `progress` gets pages done and pages in all."""
    try:
        reading = _read(name, data, progress)
        if not any(texts(reading.document.blocks)):
            hint = "Check that this is the right file, and that it was saved."
            raise RuledexError("file-empty", "the file is empty: it holds no text", hint)
    except RuledexError as error:
        raise error.in_file(name) from None
    except RecursionError:
        hint = "Flatten the lists, quotes and tables that lie inside each other."
        raise limits.exceeded("the depth of nesting", limits.NESTING, hint).in_file(name) from None
    document = reading.document
    findings = (*document.diagnostics, *unread_signs(document.blocks))
    return reading._replace(document=document._replace(diagnostics=findings))


def _read(name: str, data: bytes, progress: Callable[[int, int], None] | None) -> Reading:
    if kind := binary_format(data):
        arguments = (data, progress) if kind == "pdf" else (data,)
        return Reading(_reader(kind)(*arguments), kind, None, None)
    text, encoding, findings = decode(data)
    content = without_fence(text)
    kind = text_format(name, content)
    document = _reader(kind)(content)
    if kind in ("text", "markdown"):
        document = close_bold(document, content)
    document = document._replace(diagnostics=findings + document.diagnostics)
    return Reading(document, kind, encoding, text)


def _reader(kind: str) -> Callable[..., Document]:
    module, function = FORMATS[kind]
    reader: Callable[..., Document] = getattr(import_module(f"{__name__}.{module}"), function)
    return reader
