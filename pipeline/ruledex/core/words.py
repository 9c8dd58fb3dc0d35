"""Compare words whatever their case, accents and typography, and turn them into ids."""

import re
import unicodedata
from functools import lru_cache

_TYPOGRAPHY = {"’": "'", "‘": "'", "–": "-", "−": "-", "‑": "-", "\u00a0": " ", "\u202f": " "}


class _BaseLetters(dict[int, str]):
    """A translation table, filled on demand, from any character to its lower-case base."""

    def __missing__(self, code: int) -> str:
        char = _TYPOGRAPHY.get(chr(code), chr(code))
        base = self[code] = unicodedata.normalize("NFD", char.lower()[0])[0]
        return base


_BASE = _BaseLetters()
_LATIN_1_BASE = "".join(_BASE[code] for code in range(256)).encode("latin-1")
_SIGN = re.compile(r"(?<![^\W_])([+-]) ?(?=\d)|\+")
_WORD = re.compile(r"[^\W_]+")


def flat(text: str) -> str:
    """Lower case without accents, of the same length: an offset holds in both texts."""
    try:
        # Ten times faster than str.translate, and enough for nearly all French text.
        return text.encode("latin-1").translate(_LATIN_1_BASE).decode("latin-1")
    except UnicodeEncodeError:
        return text.translate(_BASE)


def words(text: str) -> list[str]:
    """The flat words and numbers of a text, without punctuation."""
    return _WORD.findall(_unjoin(flat(text)))


@lru_cache(maxsize=65536)
def slug(text: str) -> str:
    """A part of an id. Signs count: `Visée +1` is `visee-plus-1`, `Visée -1` `visee-minus-1`."""
    text = flat(text)
    if "-" in text or "+" in text:
        text = _SIGN.sub(lambda sign: " minus " if sign[1] == "-" else " plus ", text)
    return "-".join(_WORD.findall(_unjoin(text)))


def shorten(text: str, width: int = 60) -> str:
    """The start of a text on one line, to quote in a message."""
    line = " ".join(text[: width * 4].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def _unjoin(text: str) -> str:
    if text.isascii():
        return text
    return text.replace("œ", "oe").replace("æ", "ae").replace("ß", "ss")
