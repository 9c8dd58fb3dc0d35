"""From bytes to text, however the file was saved."""

import re
from collections.abc import Iterator

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError, Severity
from ruledex.document.characters import attach_accents

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("windows-1252", "mac-roman", "cp850", "iso-8859-15")
# The names that provenance files have for them.
_NAMES = {"macroman": "mac-roman", "iso8859-15": "iso-8859-15", "utf-8-sig": "utf-8"}
# A page's own charset, less those that editors write whatever the bytes are.
_CHARSET = re.compile(rb"charset=[\"']?(iso-8859-[2-9]|windows-125[013-8]|koi8-r)\b", re.IGNORECASE)
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x19]")
_TERMINAL_COLOUR = re.compile(rb"\x1b\[[\d;]*+[mK]")
# UTF-8 that was read as another encoding has one of these. ftfy is slow to load and to run.
_MAY_BE_GARBLED = re.compile("[ÃÂÅ√¬├][^!-~À-ÿ]|[√├][À-ÿ]|â[€\x80ˆ]|‚Ä|ï»¿")
_STATE_IT = "set `encoding` in the sheet's settings file"


def decode(data: bytes, stated: str | None = None) -> tuple[str, str, tuple[Diagnostic, ...]]:
    """The text with `\\n` line ends, the name of its encoding, and what was doubtful."""
    data = _TERMINAL_COLOUR.sub(b"", data)
    encoding = stated or ("utf-8" if _is_utf_8(data) else _detected(data))
    text = data.decode(encoding, "replace").rstrip("\0\x1a").lstrip("\ufeff")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    repaired = _without_mojibake(text)
    findings = tuple(_findings(text, repaired, encoding))
    if "\n" not in repaired.rstrip():
        repaired = re.sub("[\x85\u2028\u2029]", "\n", repaired)
    return attach_accents(repaired), encoding, findings


def _is_utf_8(data: bytes) -> bool:
    """There is nothing to guess of valid UTF-8, and chardet would add half to a sheet's time."""
    return (
        not _CONTROL.search(data.rstrip(b"\0")) and data.decode("utf-8", "ignore").encode() == data
    )


def _detected(data: bytes) -> str:
    import chardet

    own = [name.decode().lower() for name in _CHARSET.findall(data[:4096])]
    # Latin-9 has no character from 0x80 to 0x9F, but chardet may choose it for a mixed file.
    legacy = _LEGACY[:-1] if re.search(rb"[\x80-\x9f]", data) else _LEGACY
    candidates = [*_UNICODE, *legacy, *own]
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates)
    if not found["encoding"]:
        hint = "Give a text, Markdown, HTML, CSV, XLSX, DOCX, ODT or PDF file."
        raise RuledexError("format-unsupported", "this is a binary file, not a rule sheet", hint)
    name = found["encoding"].lower()
    return _NAMES.get(name, name)


def _without_mojibake(text: str) -> str:
    """Undoes UTF-8 that was read as another encoding and saved again: `dÃ©` is `dé`."""
    if not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy

    return "\n".join(
        ftfy.fix_encoding(line).replace("\n", " ") if _MAY_BE_GARBLED.search(line) else line
        for line in text.split("\n")
    )


def _findings(text: str, repaired: str, encoding: str) -> Iterator[Diagnostic]:
    def finding(severity: Severity, code: str, message: str, hint: str, line: int) -> Diagnostic:
        return Diagnostic(severity, code, message, hint, Position(line, line))

    if repaired != text:
        pairs = zip(text.split("\n"), repaired.split("\n"), strict=True)
        line = next(number for number, (old, new) in enumerate(pairs, 1) if old != new)
        if encoding in _LEGACY:
            message = f"the file mixes two encodings (utf-8 and {encoding})"
            yield finding("info", "encoding-mixed", message, "Save the file as UTF-8.", line)
        else:
            message = "garbled accents, such as Ã© for é, were repaired"
            yield finding("info", "encoding-repaired", message, "Check the accents.", line)
    if (at := repaired.find("\ufffd")) >= 0:
        count = repaired.count("\ufffd")
        message = f"the file has unreadable characters ({count}), shown as \ufffd"
        hint = f"Retype them, export the sheet again as UTF-8, or {_STATE_IT}."
        yield finding("warning", "characters-lost", message, hint, repaired.count("\n", 0, at) + 1)
