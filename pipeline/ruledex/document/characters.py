"""One spelling for each character, so that a sheet saved another way reads the same."""

import re
import unicodedata

_SAME = {
    **dict.fromkeys("’‘ʼ", "'"),
    **dict.fromkeys("“”″", '"'),
    **dict.fromkeys("–−‐‑", "-"),
    **dict.fromkeys("\u00ad\u200b\ufeff", ""),
    "…": "...",
    "ﬁ": "fi",
    "ﬂ": "fl",
}
_ODD = re.compile(f"[{''.join(_SAME)}]")


def clean(text: str) -> str:
    """Composed accents, straight quotes, plain hyphens and no ligatures."""
    if text.isascii():
        return text
    return _ODD.sub(lambda odd: _SAME[odd[0]], unicodedata.normalize("NFC", text))
