"""Tell an export of one file, as ruledex wrote it, from a user's file or an edited export.

A text file ends with a checksum. A workbook or a database shows when another program saved it.
"""

import io
import re
import zipfile
import zlib

_SEAL = re.compile(rb"<!-- ruledex ([0-9a-f]{8}) -->\s*\Z")
# Version 1.0.0 sealed nothing. Its pages have its script, and its references have its anchors.
_OUR_SCRIPT = b'localStorage.getItem("ruledex-theme")'
_OUR_ANCHOR = re.compile(rb'<a id="[^"\s]+--[^"\s]+"></a>')
_SQLITE = b"SQLite format 3\0"
_SQLITE_CHANGES = slice(24, 28)


def sealed(text: str) -> bytes:
    """Markdown or HTML with a last line, which is not shown: `<!-- ruledex 1c291ca3 -->`."""
    content = text.encode()
    return content + b"<!-- ruledex %s -->\n" % _checksum(content)


def is_untouched_export(old: bytes, new: bytes) -> bool:
    """Whether ruledex wrote `old`, so that nothing is lost if the export `new` replaces it."""
    if old.startswith(_SQLITE):
        # SQLite counts the changes made to a file, and ours are made in memory.
        is_new = old[_SQLITE_CHANGES] == new[_SQLITE_CHANGES]
        return is_new and b"USING fts5(id UNINDEXED, collection UNINDEXED" in old
    if old.startswith(b"PK"):
        return _is_undated_workbook(old)
    if seal := _SEAL.search(old):
        return seal[1] == _checksum(old[: seal.start()])
    if b"<!-- ruledex " in old:  # text was added after the seal
        return False
    has_our_title = old.splitlines()[:1] == new.splitlines()[:1]
    is_marked = _OUR_SCRIPT in old or bool(_OUR_ANCHOR.search(old))
    return has_our_title and (is_marked or old.strip() == _SEAL.sub(b"", new).strip())


def _checksum(content: bytes) -> bytes:
    # Git may have changed the line ends.
    return b"%08x" % zlib.crc32(content.replace(b"\r\n", b"\n"))


def _is_undated_workbook(content: bytes) -> bool:
    """Whether a workbook is as ruledex wrote it: any spreadsheet program dates what it saves."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            properties = archive.open("docProps/core.xml").read(100_000)
            is_undated = all(member.date_time[0] == 1980 for member in archive.infolist())
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, ValueError, EOFError):
        return False
    return is_undated and b"<dc:title" in properties and b"<dcterms:" not in properties
