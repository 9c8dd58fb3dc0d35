"""Names for files, sheets, tables and columns: allowed where they go, and never used twice."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from ruledex.core.words import slug
from ruledex.dataset.model import Data
from ruledex.writers.values import title_of

# What Windows forbids, and what means something in a wiki link or in a link's label.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#^\[\]%`$~]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?= *(?:\.|$))", re.IGNORECASE)
_NAME_BYTES = 80


class Names:
    """Hands out names that differ even where case is ignored, by numbering the later ones."""

    def __init__(self, pattern: str = "{} ({})", taken: Iterable[str] = (), width: int = 0) -> None:
        self._pattern, self._width = pattern, width or None
        self._taken = {name.casefold() for name in taken}
        self._last: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted = wanted[: self._width]
        while name.casefold() in self._taken:
            self._last[wanted.casefold()] += 1
            number = self._last[wanted.casefold()] + 1
            room = self._width and self._width - len(self._pattern.format("", number))
            name = self._pattern.format(wanted[:room], number)
        self._taken.add(name.casefold())
        return name


def file_stem(text: str) -> str:
    """As much of the text as every file system takes in a name."""
    stem = " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", text)).split()).strip(". ")
    stem = stem.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return _DEVICE.sub(r"\g<0>_", stem, count=1) if _DEVICE.match(stem) else stem or "_"


def ascii_name(text: str, fallback: str) -> str:
    """Lower-case letters, digits, `_` and `-`, for the formats that take nothing else."""
    kept = text if re.fullmatch(r"[a-z0-9_-]+", text) else re.sub(r"[^a-z0-9-]", "", slug(text))
    return file_stem(kept[:60].strip("-") or fallback)


def own_name(data: Data) -> str:
    """What tells this sheet's folder from another's: its title, or else its first heading."""
    headings = (section["title"] for section in data["sections"] if section["title"])
    return data["title"] or next(headings, title_of(data))
