"""Tell a file's format from its content. Its extension only settles a doubt."""

import re
from pathlib import PurePath

from ruledex.core.diagnostics import RuledexError
from ruledex.readers.front_matter import split_front_matter
from ruledex.readers.text.separated import guess_separator

_OLE = b"\xd0\xcf\x11\xe0"
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL
)
_UNPACK = "Unpack it, and give the sheet inside."
_REFUSED = (
    (rb"\s*\{\\rtf", "an RTF file", "Save it as DOCX or ODT."),
    (rb"....ftyp(?:hei|avif|mif1)|AT&TFORM", "a HEIC, AVIF or DjVu image", "Save it as JPEG."),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "an archive", _UNPACK),
    (rb"SQLite format 3\0", "an SQLite database", "Export its tables as CSV."),
    (rb"%!PS", "a PostScript file", "Convert it to PDF."),
    (rb"MIME-Version:|From: <Saved by", "a web archive (MHTML)", "Save the page as HTML."),
)
_SAMPLE = 50_000
_PAGE = re.compile(
    r"\s*+(?:(?:<\?xml[^>]*+>|<!--.*?-->)\s*+)*+<(?:!doctype html|html|head|body|meta)\b",
    re.IGNORECASE | re.DOTALL,
)
_STRUCTURE = re.compile(r"<(?:table|h[1-6]|div|dl|section|article|main|pre)[\s>]", re.IGNORECASE)
_PROSE_TAG = re.compile(r"<(?:p|li|br)[\s/>]", re.IGNORECASE)
_MARKDOWN = re.compile(
    r"^(?:#{1,6} +\S|```|\[\^[^\]\n]{1,24}\]:|\|? ?:?-{3,}+:? ?\|)|\]\([^\s()]++\)", re.MULTILINE
)
_JSON = re.compile(r'[\[\s]*+(?:\{\s*+"[^"\n]*+"\s*+:|\{?[\]}]$)|\[[\[\s]*+(?:"|\d++,)')
_INNER_TAB = re.compile(r"\S *+\t")

_LONE_PARAGRAPH = re.compile(r"\n\n[^\t\n]{40,}+(?=\n\n)")


def binary_format(data: bytes) -> str | None:
    """The format of a file that is not text. Raises for those that we know and cannot read."""
    head = data[:1024]
    if head.lstrip().startswith(b"%PDF-") or (b"%PDF-" in head and b"%%EOF" in data[-1024:]):
        return "pdf"
    if _IMAGE.match(head):
        return "image"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from ruledex.readers.office.archive import zip_format

        return zip_format(data)
    if head.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            hint = "Open it with its password, and save a copy without one."
            raise RuledexError("file-encrypted", "this Office file is encrypted", hint)
        raise _unsupported("a legacy Office file (.doc or .xls)", "Save it as DOCX or XLSX.")
    for signature, what, hint in _REFUSED:
        if re.match(signature, head, re.DOTALL):
            raise _unsupported(what, hint)
    return None


def text_format(name: str, text: str) -> str:
    suffix = PurePath(name).suffix.lower()
    body, front_matter = split_front_matter(text)
    sample = body.lstrip("\n")[:_SAMPLE]
    if _PAGE.match(sample):
        return "html"
    _refuse_data(suffix, body.strip())
    lines = [line for line in sample.split("\n") if line.strip()]
    tabbed = sum("\t" in line and bool(_INNER_TAB.search(line)) for line in lines)
    signs = len(_MARKDOWN.findall(sample))
    if _is_html(suffix, sample, signs, tabbed > len(lines) / 4):
        return "html"
    if suffix in (".md", ".markdown", ".mdx") and (signs or front_matter):
        return "markdown"
    separator = guess_separator(sample, expected=suffix in (".csv", ".tsv", ".tab"))
    if separator == "\t":
        # Paragraphs between the tables make it a sheet of text, whatever its name.
        return "text" if len(_LONE_PARAGRAPH.findall(sample)) > 2 else "tsv"
    if separator:
        return "csv"
    if tabbed > signs:
        return "text"
    return "markdown" if suffix in (".md", ".markdown") or signs > 1 or front_matter else "text"


def _is_html(suffix: str, sample: str, markdown_signs: int, tabbed: bool) -> bool:
    """Whether markup without <html> is a page, rather than text with a few tags."""
    opens = sample.lstrip().startswith("<")
    structured = bool(_STRUCTURE.search(sample))
    if tabbed and not (opens and structured):
        return False
    if suffix in (".html", ".htm", ".xhtml"):
        return (structured or bool(_PROSE_TAG.search(sample))) and (opens or markdown_signs < 2)
    lines = sample.split("\n")
    marked = sum("<" in line or not line.strip() for line in lines)
    is_markdown = markdown_signs or suffix in (".md", ".markdown")
    return opens and structured and not is_markdown and marked > 0.7 * len(lines)


def _refuse_data(suffix: str, text: str) -> None:
    if text.startswith(("<?xml", "<svg")) and not _STRUCTURE.search(text[:_SAMPLE]):
        raise _unsupported("an XML file", "Save it as DOCX, ODT, XLSX or HTML.")
    if _JSON.match(text) and (suffix == ".json" or text.endswith(("]", "}"))):
        hint = "Give the sheet itself; `validate`, `export` and `diff` take a dataset."
        raise _unsupported("a JSON file", hint)


def _unsupported(what: str, hint: str) -> RuledexError:
    return RuledexError("format-unsupported", f"this is {what}, which cannot be read", hint)
