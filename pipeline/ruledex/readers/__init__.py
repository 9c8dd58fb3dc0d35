"""One reader for each format. Readers transcribe a file into the document tree, and no more."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import Document, texts
from ruledex.readers.converted import without_converter_marks
from ruledex.readers.decoding import decode
from ruledex.readers.detection import binary_format, text_format
from ruledex.readers.footers import without_site_lines
from ruledex.readers.front_matter import split_front_matter, without_fence
from ruledex.readers.markup.formulas import without_latex
from ruledex.readers.text.unclosed import close_bold
from ruledex.readers.text.wiki import from_wiki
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
# Hashes before a no-break space, which French keyboards slip in, or before no space at all.
_LOOSE_HEADING = re.compile(
    r"^\u200b?(#{1,6}(?=[\u00a0\u202f])|#{2,6}(?=[^\W\d_]))[\u00a0\u202f]?", re.MULTILINE
)


class Reading(NamedTuple):
    """`text` is the decoded source: positions count its lines. Binary formats have none."""

    document: Document
    format: str
    encoding: str | None
    text: str | None


def read(
    name: str,
    data: bytes,
    progress: Callable[[int, int], None] | None = None,
    *,
    encoding: str | None = None,
) -> Reading:
    """A file's document, whatever its format. `progress` gets pages done and pages in all."""
    try:
        if kind := binary_format(data):
            arguments = (data, progress) if kind == "pdf" else (data,)
            reading = Reading(_reader(kind)(*arguments), kind, None, None)
        else:
            reading = _read_text(name, data, encoding)
        document = reading.document
        if not any(texts(document.blocks)):
            raise _empty(document)
    except RuledexError as error:
        raise error.in_file(name) from None
    except RecursionError:
        hint = "Flatten the lists, quotes and tables that lie inside each other."
        raise limits.exceeded("the depth of nesting", limits.NESTING, hint).in_file(name) from None
    findings = (*document.diagnostics, *unread_signs(document.blocks))
    return reading._replace(document=document._replace(diagnostics=findings))


def _read_text(name: str, data: bytes, stated: str | None) -> Reading:
    text, encoding, findings = decode(data, stated)
    content = _LOOSE_HEADING.sub(r"\1 ", without_fence(text))
    kind = text_format(name, content)
    content, title, matter = split_front_matter(content)
    content = without_latex(content)
    if kind in ("text", "markdown"):
        content = from_wiki(content)
        document = close_bold(_reader(kind)(content), content)
    else:
        document = _reader(kind)(content)
    document = without_site_lines(without_converter_marks(document, content))
    document = document._replace(
        title=title or document.title,
        furniture=(*matter, *document.furniture),
        diagnostics=findings + document.diagnostics,
    )
    return Reading(document, kind, encoding, text)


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
