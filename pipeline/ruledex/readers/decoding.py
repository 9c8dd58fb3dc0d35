"""From bytes to text."""

from ruledex.core.diagnostics import Diagnostic


def decode(data: bytes) -> tuple[str, str, tuple[Diagnostic, ...]]:
    try:
        text, encoding = data.decode("utf-8-sig"), "utf-8"
    except UnicodeDecodeError:
        text, encoding = data.decode("cp1252", "replace"), "windows-1252"
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding, ()
