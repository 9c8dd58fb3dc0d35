"""Put right the text of a font that gives its characters in the wrong encoding."""

import re
from collections import defaultdict
from collections.abc import Callable

from ruledex.core.language import in_any_language
from ruledex.core.words import words

_PRIVATE = 0xF000  # Windows adds this to the codes of a font that calls itself symbolic
_FEWEST = 2  # signs of a wrong encoding, in one font on one page

Table = dict[int, str]


def _table(shown: str, meant: str) -> Table:
    """From the characters that bytes show in one encoding to those that they are in another."""
    table = {}
    for byte in range(0x80, 0x100):
        wrong, right = (
            bytes([byte]).decode(name, "ignore") or chr(byte) for name in (shown, meant)
        )
        table[ord(wrong)] = right
    return table


# What gives each wrong encoding away, and what mends it.
_MIXED_UP: tuple[tuple[re.Pattern[str], Table], ...] = (
    # `dŽg‰ts`
    (re.compile("[a-z][ŽÕ‰\x8d\x8f\x90][a-z]|[a-z]{2}Ž"), _table("cp1252", "mac-roman")),
    # `dÈg‚ts`
    (re.compile("[a-z][ÈËÍÁÙ‚˚][a-z]|[a-z]{2}È"), _table("mac-roman", "cp1252")),
    # Words, and not the lone signs of an icon font.
    (
        re.compile("[\uf041-\uf05a\uf061-\uf07a][\uf061-\uf07a]{2}"),
        {_PRIVATE + code: bytes([code]).decode("cp1252", "replace") for code in range(0x20, 0x100)},
    ),
)
# A font with no map at all gives the numbers of its glyphs, which most TrueType fonts keep in one
# order: `7KH` is `The`, and the space is 3.
_GLYPH_ORDER = dict(
    enumerate(bytes([*range(0x20, 0x7F), *range(0x80, 0xCA)]).decode("mac-roman"), 3)
)
_SUSPECT = re.compile("[\x03ŽÕ‰\x8d\x8f\x90ÈËÍÁÙ‚˚\uf061-\uf07a]")


def recoded(text: str, font_at: Callable[[int], int | None]) -> str:
    """A page's characters, each in its place, with the fonts that are plainly wrong put right.

    `font_at` gives the font of the character at an index, and None for one that is not drawn.
    """
    if not _SUSPECT.search(text):
        return text
    if "\x03" not in text and not any(signs.search(text) for signs, _ in _MIXED_UP):
        return text
    by_font: dict[int | None, list[int]] = defaultdict(list)
    for index in range(len(text)):
        by_font[font_at(index)].append(index)
    by_font.pop(None, None)
    characters = list(text)
    for indexes in by_font.values():
        if table := _mending("".join(text[index] for index in indexes)):
            for index in indexes:
                characters[index] = text[index].translate(table)
    return "".join(characters)


def _mending(text: str) -> Table | None:
    if "\x03" in text and _common(text.translate(_GLYPH_ORDER)) >= _common(text) + _FEWEST:
        return _GLYPH_ORDER
    for signs, table in _MIXED_UP:
        # One rightly accented word shows that the font is sound.
        if len(signs.findall(text)) >= _FEWEST and "é" not in text:
            return table
    return None


def _common(text: str) -> int:
    common = in_any_language("layout", "common")
    return sum(word in common for word in words(text))
