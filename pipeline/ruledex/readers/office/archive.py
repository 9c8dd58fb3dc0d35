"""The zip files that office programs save, told apart by their content.

Only the parts that hold text are unpacked, up to a limit on their real size. A part that declares
XML entities is refused, and no link is followed.

Errors: `file-damaged`, `file-encrypted`, `format-unsupported` and `limit-exceeded`.
"""

import io
import posixpath
import zipfile
import zlib
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError

Element: TypeAlias = etree._Element

_ODF = "application/vnd.oasis.opendocument."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_TOO_DEEP = f"boolean({'/*' * (limits.NESTING + 1)})"
_OTHER_KINDS = {
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary Excel workbook (XLSB)",
    "meta-inf/container.xml": "an EPUB book",
    "index/document.iwa": "an Apple Pages or Numbers file",
    "content.xml": "an OpenDocument file that is neither a text nor a spreadsheet",
}
# Strict Office Open XML is the usual one under other namespaces.
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMES = (
    b"wordprocessingml/main", b"spreadsheetml/main", b"drawingml/main",
    b"officeDocument/relationships", b"officeDocument/math",
)  # fmt: skip


def zip_format(data: bytes) -> str:
    """`docx`, `xlsx`, or `odt` for OpenDocument texts and spreadsheets alike."""
    archive = Archive(data)
    kind = archive.read("mimetype").decode("latin-1") if "mimetype" in archive else ""
    if kind.startswith((f"{_ODF}text", f"{_ODF}spreadsheet")) or (
        not kind and "content.xml" in archive
    ):
        archive.refuse_encrypted()
        return "odt"
    main = archive.related("", "officeDocument")
    for part in (*main, "word/document.xml", "xl/workbook.xml"):
        if part in archive and part.endswith(".xml"):
            start = archive.read(part)[:4096].replace(b"\0", b"")
            if part.startswith("xl/") or b"workbook " in start:
                return "xlsx"
            if part.startswith("word/") or b"wordprocessingml" in start:
                return "docx"
    for part, name in _OTHER_KINDS.items():
        if part in archive:
            hint = "Save it as DOCX, ODT, XLSX, HTML or PDF."
            raise RuledexError("format-unsupported", f"this is {name}", hint)
    if main:
        raise damaged(f"{main[0]} is missing or unknown")
    hint = "Unpack it, and name the sheets inside."
    raise RuledexError("format-unsupported", "this is a zip archive, not a document", hint)


def damaged(cause: str) -> RuledexError:
    hint = "Open it in the program that made it, and save it again."
    return RuledexError("file-damaged", f"the file is damaged: {cause}", hint)


class Archive:
    """The parts of a zip file, by names in which case does not count."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise damaged("its zip archive is cut short or corrupt") from None
        self._parts = {_key(info.filename): info for info in self._zip.infolist()}
        self._bytes = self._tags = 0

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._parts

    def read(self, name: str) -> bytes:
        if name not in self:
            raise damaged(f"{name} is missing")
        data = self._unpack(self._parts[_key(name)])
        self._tags += data.count(b"<")
        if self._tags > limits.XML_TAGS:
            raise limits.exceeded("the number of XML tags", limits.XML_TAGS, "Split the document.")
        if b"<!ENTITY" in data.replace(b"\0", b""):
            raise damaged(f"{name} declares XML entities, which are never expanded")
        if _STRICT in data:
            for strict in _STRICT_NAMES:
                usual = b"http://schemas.openxmlformats.org/" + strict.replace(b"/", b"/2006/")
                data = data.replace(_STRICT + strict, usual)
        return data

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            if "Excessive depth" not in str(error):
                raise damaged(f"{name} is not well-formed XML") from None
        else:
            if not root.xpath(_TOO_DEEP):
                if name.startswith("xl/") and next(root.iter(etree.Entity), None) is not None:
                    raise damaged(f"{name} has an XML entity in place of a value")
                etree.strip_elements(root, etree.Entity, with_tail=False)
                return root
        raise limits.exceeded("the depth of nesting", limits.NESTING, "Flatten nested tables.")

    def links(self, part: str, kind: str) -> dict[str | None, str]:
        """The parts of one kind that an Office Open XML part ("" for the file) points to, by id."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id"): posixpath.normpath(
                posixpath.join("/", folder, unquote(link.get("Target", "")))
            ).lstrip("/")
            for link in (self.xml(links) if links in self else ())
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        }

    def related(self, part: str, kind: str) -> list[str]:
        return list(dict.fromkeys(self.links(part, kind).values()))

    def related_xml(self, part: str, kind: str) -> list[Element]:
        return [self.xml(name) for name in self.related(part, kind) if name in self]

    def refuse_encrypted(self) -> None:
        """OpenDocument encrypts parts inside a plain zip, and says so in its manifest."""
        manifest = "META-INF/manifest.xml"
        if manifest in self and b"encryption-data" in self.read(manifest):
            raise _encrypted()

    def _unpack(self, info: zipfile.ZipInfo) -> bytes:
        if info.flag_bits & 1:
            raise _encrypted()
        # The other methods cannot be unpacked a little at a time, and no office program uses them.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(f"{info.filename} is packed in an unusual way")
        self._bytes += info.file_size
        if self._bytes > limits.UNPACKED_BYTES:
            raise too_large()
        try:
            with self._zip.open(info) as part:
                # Never more than the size it states: a part that lies then fails its checksum.
                return part.read(info.file_size + 1)
        except _ZIP_ERRORS:
            raise damaged(f"{info.filename} cannot be unpacked") from None


def too_large() -> RuledexError:
    return limits.exceeded("the unpacked size in bytes", limits.UNPACKED_BYTES, "Split the file.")


def whole_number(text: str | None, default: int) -> int:
    """An attribute that should be a whole number."""
    try:
        return int(text or "")
    except ValueError:
        return default


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


def _encrypted() -> RuledexError:
    hint = "Save a copy without the password."
    return RuledexError("file-encrypted", "the file is encrypted with a password", hint)
