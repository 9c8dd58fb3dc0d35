"""One spelling for each character, so that a sheet saved another way reads the same."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"

_CONTROLS = [*range(0x09), *range(0x0E, 0x1C), *range(0x7F, 0x85), *range(0x86, 0xA0)]
_INVISIBLE = [0xAD, 0x34F, 0xFEFF, 0xFFFE, 0xFFFF, 0xFE0E, 0xFE0F, 0xFFFC]
_DIRECTIONS = [0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A)]
_SAME = {
    **dict.fromkeys("’‘ʼ′‛‚´", "'"),
    **dict.fromkeys("“”″„‟", '"'),
    **dict.fromkeys("–−‐‑‒﹣－", "-"),
    **dict.fromkeys("\u00a0\u202f\u205f\u3000", " "),
    **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
    **dict.fromkeys(map(chr, [*_CONTROLS, *_INVISIBLE, *_DIRECTIONS]), ""),
    # The bullets of the Symbol and Wingdings fonts.
    **dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf076", "•"),
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
    "…": "...",
    "―": "—",
    **dict(zip("＋：．，／％０１２３４５６７８９", "+:.,/%0123456789", strict=True)),
}
_ODD = re.compile(f"[{''.join(_SAME)}\ud800-\udfff]")  # Lone surrogates are lost characters.
_USUAL = bytes(0x20 <= code < 0x7F or code >= 0xC0 for code in range(256))
_GUILLEMET = re.compile(r"«(?! )|(?<! )»")

_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327"}
_ACCENTED = ("´[eE]", "`[aeuAEU]", "ˆ[aeiıouAEIOU]", "¨[eiıouEIOU]", "¸[cC]")
_ACCENT_FIRST = "|".join(_ACCENTED)
_ACCENT_LAST = "|".join(pair[1:] + pair[0] for pair in _ACCENTED)
# A caret is also a power and a note mark: it is an accent only inside a word.
_CARET_FIRST = r"(?<![\[\d])\^[aeiıouAEIOU](?=[^\W\d_])|(?<=\b[dmD])\^u\b"
_CARET_LAST = r"(?<=[aeiıouAEIOU])\^(?=[^\W\d_])"
_DETACHED = re.compile("[´ˆ¨¸\u0300-\u0327]")
_SPACED_ACCENT = "(?<=[aeiouAEIOUcC]) (?=[\u0300-\u0327])"
_ELISION = r"(?i)(?:\b[cdjlmnst]|qu)´(?=[aiouyhéèêàâîô]|e[nlsuxmr])"


def clean(text: str) -> str:
    """Composed accents, straight quotes, plain hyphens and spaces, no ligatures.

    Guillemets get their inner spaces. Control and invisible characters go.
    """
    if is_usual(text):
        return text
    if _DETACHED.search(text):
        text = attach_accents(text)
    text = unicodedata.normalize("NFC", _ODD.sub(lambda odd: _SAME.get(odd[0], "\ufffd"), text))
    if "«" in text or "»" in text:
        return _GUILLEMET.sub(lambda mark: "« " if mark[0] == "«" else " »", text)
    return text


def is_usual(text: str) -> bool:
    """Whether the text is only ASCII, accented letters and plain spaces: nothing to clean."""
    try:
        # Several times faster than a regular expression.
        return 0 not in text.encode("latin-1").translate(_USUAL)
    except UnicodeEncodeError:
        return False


def attach_accents(text: str) -> str:
    """Puts on its letter an accent printed beside it, as in `d´egˆats` or `de´gaˆts`."""
    if not _DETACHED.search(text):
        return text
    text = re.sub(_SPACED_ACCENT, "", text)
    text = re.sub(_ELISION, lambda word: word[0].replace("´", "'"), text)
    first, last = re.findall(_ACCENT_FIRST, text), re.findall(_ACCENT_LAST, text)
    # Grave accents alone are Markdown's backticks.
    if any("`" not in pair for pair in first + last):
        is_first = len(first) >= len(last)
        text = re.sub(_ACCENT_FIRST if is_first else _ACCENT_LAST, _composed, text)
        if "^" in text:
            text = _attach_carets(unicodedata.normalize("NFC", text), is_first)
    return unicodedata.normalize("NFC", text)


def _attach_carets(text: str, is_first: bool) -> str:
    if not is_first:
        return re.sub(_CARET_LAST, "\u0302", text)
    return re.sub(_CARET_FIRST, lambda found: found[0][1].replace("ı", "i") + "\u0302", text)


def _composed(found: re.Match[str]) -> str:
    accent, letter = sorted(found[0], key=lambda char: char not in _ACCENTS)
    return letter.replace("ı", "i") + _ACCENTS[accent]
