"""From bytes to text, however the file was saved."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError, Severity
from ruledex.document.characters import attach_accents

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# On a tie, the first wins.
_LEGACY = ("windows-1252", "mac-roman", "cp850", "iso-8859-15")
_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*+[mK]")
_CHARSET = re.compile(rb"<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)=[\"']?([\w-]+)", re.I)
_HIGH_BYTE = re.compile(rb"(?=(.[\x80-\xff].))", re.DOTALL)
# Only the UTF-8 of Western text: in Windows-1252, `É` and a no-break space are valid UTF-8 too.
_WESTERN_UTF_8 = re.compile(
    rb"((?:[\xc2\xc3][\x80-\xbf]|\xc5[\x92\x93\xb8]|\xcc[\x80-\xa7]"
    rb"|\xe2[\x80-\x9f][\x80-\xbf]|\xef[\xac\xbb][\x80-\xbf])+)"
)
_MOJIBAKE = re.compile("[ÃÂ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|Ã |â[€\x80ˆ]|Å[“’\x92\x93]|ï»¿")
_MAC_MOJIBAKE = re.compile("√[©®†™¢¥ßâªÆπ]|‚Ä|¬[†´ª]")
_SIGNS = ("Ã", "Â", "â", "Å", "ï", "√", "‚", "¬")  # what both patterns start with
_RESAVE = "Save the file as UTF-8."


def decode(data: bytes) -> tuple[str, str, tuple[Diagnostic, ...]]:
    """The text with `\\n` line ends, the name of its encoding, and what was doubtful."""
    text, encoding = _decoded(data)
    text = text.rstrip("\0\x1a").lstrip("\ufeff")
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) // 50 + ("\0" not in sample):
        raise _binary()
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    repaired = _without_mojibake(text)
    findings = tuple(_findings(text, repaired, encoding))
    if "\n" not in repaired.rstrip():
        repaired = re.sub("[\x85\u2028\u2029]", "\n", repaired)
    return attach_accents(repaired), encoding, findings


def _decoded(data: bytes) -> tuple[str, str]:
    if encoding := _wide_encoding(data):
        return data.decode(encoding, "replace"), encoding
    try:
        return data.decode("utf-8"), "utf-8"
    except UnicodeDecodeError:
        pass
    if b"\0" in data[:_SAMPLE].rstrip(b"\0"):
        raise _binary()
    if encoding := _declared(data):
        return data.decode(encoding, "replace"), encoding
    parts = _WESTERN_UTF_8.split(data)
    encoding = _legacy_encoding(b"e".join(parts[::2]), mixed=len(parts) > 1)
    if len(parts) == 1 or encoding not in _LEGACY:
        return data.decode(encoding, "replace"), encoding
    return "\n".join(_mixed(line, encoding) for line in data.split(b"\n")), f"utf-8+{encoding}"


def _mixed(line: bytes, encoding: str) -> str:
    parts = _WESTERN_UTF_8.split(line)
    if len(parts) > 1 and (text := line.decode("utf-8", "ignore")).encode() == line:
        return text
    return "".join(
        part.decode("utf-8" if index % 2 else encoding, "replace")
        for index, part in enumerate(parts)
    )


def _wide_encoding(data: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # In UTF-16, every other byte of Western text is zero.
    even, odd = data[0:4096:2], data[1:4096:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > 0.7 * len(zeros) and letters.count(0) < 0.05 * len(letters):
            return encoding
    return None


def _declared(data: bytes) -> str | None:
    """A page's own charset, unless it is one that editors write whatever the bytes are."""
    found = _CHARSET.search(data[:4096])
    name = found[1].decode().lower() if found else ""
    if not re.fullmatch(r"iso-8859-(?!1$)\d+|windows-125[013-8]|macintosh|koi8-r", name):
        return None
    try:
        codecs.lookup(name)
    except LookupError:
        return None
    return name


def _legacy_encoding(data: bytes, *, mixed: bool) -> str:
    """The encoding in which the bytes above ASCII read most like Western text."""
    start = re.search(rb"[\x80-\xff]", data)
    at = max(start.start() - 1, 0) if start else 0
    contexts = Counter(_HIGH_BYTE.findall(b" " + data[at : at + _SAMPLE] + b" "))
    scores = {
        name: sum(_likelihood(*three.decode(name, "replace")) * n for three, n in contexts.items())
        for name in _LEGACY
    }
    best = max(_LEGACY, key=scores.__getitem__)
    if scores[best] >= 0 or mixed or contexts.total() < 20:
        return best
    import chardet

    guess = chardet.detect(data[:_SAMPLE])["encoding"]
    if not guess:
        raise _binary()
    return guess.lower()


def _likelihood(before: str, char: str, after: str) -> int:
    in_word = before.isalpha() and after.isalpha()
    if char in "éèàêçôîûâùïëœü":
        if not before.isascii() and not after.isascii():
            return -2
        return 2 if before.isalpha() or after.isalpha() or char == "à" else -1
    if char in "ÉÈÀÊÇÔÎÛÂÙÏËŒ":
        return -2 if before.islower() else 2 if char in "ÉÀ" or after.isalpha() else 0
    if char == "’":
        return 2
    if char in "«»“”‘–—…•°×²½€·\u00a0":
        return -1 if in_word and char != "\u00a0" else 1
    return 0 if char in "áíóúñäöß" and before.isascii() and after.isascii() else -2


def _without_mojibake(text: str) -> str:
    """Undoes UTF-8 that was read as another encoding and saved again."""
    if not any(_is_garbled(text[at : at + 3]) for sign in _SIGNS for at in _places(sign, text)):
        return text
    import ftfy

    # ftfy is wary of short lines. When the whole text goes back to UTF-8, there is no doubt.
    for encoding in ("sloppy-windows-1252", "sloppy-windows-1252", "latin-1", "mac-roman"):
        try:
            text = text.encode(encoding).decode("utf-8-sig")
        except UnicodeError:
            continue
    return "\n".join(
        ftfy.fix_encoding(line).replace("\n", " ") if _is_garbled(line) else line
        for line in text.split("\n")
    )


def _places(sign: str, text: str) -> Iterator[int]:
    """Looking for one character is far quicker than running a pattern over the text."""
    at = -1
    while (at := text.find(sign, at + 1)) >= 0:
        yield at


def _is_garbled(text: str) -> bool:
    return bool(_MOJIBAKE.search(text) or _MAC_MOJIBAKE.search(text))


def _findings(text: str, repaired: str, encoding: str) -> Iterator[Diagnostic]:
    def finding(severity: Severity, code: str, message: str, hint: str, line: int) -> Diagnostic:
        return Diagnostic(severity, code, message, hint, Position(line, line))

    if "+" in encoding:
        message = f"the file mixes two encodings ({encoding.replace('+', ' and ')})"
        yield finding("info", "encoding-mixed", message, _RESAVE, 1)
    elif not encoding.startswith("utf") and encoding not in _LEGACY:
        yield finding("info", "encoding-unusual", f"the file was read as {encoding}", _RESAVE, 1)
    if repaired != text:
        pairs = zip(text.split("\n"), repaired.split("\n"), strict=False)
        line = next((number for number, (old, new) in enumerate(pairs, 1) if old != new), 1)
        message = "garbled accents, such as Ã© for é, were repaired"
        yield finding("info", "encoding-repaired", message, "Check the accents.", line)
    if (at := repaired.find("\ufffd")) >= 0:
        count = repaired.count("\ufffd")
        message = f"the file has unreadable characters ({count}), shown as \ufffd"
        hint = "Retype them, or export the sheet again as UTF-8."
        yield finding("warning", "characters-lost", message, hint, repaired.count("\n", 0, at) + 1)


def _binary() -> RuledexError:
    hint = "Give a text, Markdown, HTML, CSV, XLSX, DOCX, ODT or PDF file."
    return RuledexError("format-unsupported", "this is a binary file, not a rule sheet", hint)
