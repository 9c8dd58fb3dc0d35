"""What a font says of its emphasis, and what its private character codes stand for."""

import re
from functools import lru_cache

from ruledex.document.rich import BOLD, ITALIC
from ruledex.text.symbols import PICTURE, as_drawn

UNKNOWN = "\ufffd"

_SUBSET = re.compile(r"^[A-Z]{6}\+")
# The short forms are those of TeX's and URW's fonts.
_BOLD = re.compile(
    r"(?i:bold|black(?!ad|let|ch|moor)|heavy|demi(?!l)|gras)|[-,](?:Bd|Blk|Medi(?!um)|B$|BI$)"
    r"|^(?:CM|SF|EC)(?:SS)?(?:BX|B\d|BI|SX|RB)|^Lin\w+[OT][BZ]I?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|[-,]B?I$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL|BI)")
_VARIANT = re.compile(
    r"[-,+].*|(?: ?(?:(?:Semi|Demi|Extra)?[Bb]old|Italic|Oblique|Regular|Gras|Italique|PS|MT))+"
    r"(?=$|[-,+])"
)
_SMALL_CAPITALS = re.compile(r"(?i:small ?caps)|[a-z-]SC(?![a-zA-Z])|^CMCSC|^SFCC")
_PLAIN = re.compile(r"(?i)regu|roma|book|light|normal|medium")
_ANONYMOUS = re.compile(r"CIDFont|(?:F|T|C|R|TTE?|Font|MSTT)_?\d")
_PICTURES = re.compile(r"(?i)wingding|webding|dingbat|^symbol(?:mt|ps|(?![a-z]))")
_ICONS = re.compile(r"(?i:(?<![a-z])icon|glyph|.symbol)|Icon|Dice")
_UNICODE_SYMBOLS = re.compile(r"(?i)noto|segoe|apple|open|star ?sym|math")
_ITALIC_FLAG = 1 << 6
_BOLD_FLAG = 1 << 18
_BOLD_WEIGHT = 600

# TeX's fonts often come without a map to Unicode, and keep these below the space.
_CONTROLS = {
    0x02: "-",  # PDFium's stand-in for a hyphen at the end of a line
    **dict(zip(range(0x0B, 0x10), ("ff", "fi", " ", "ffi", "ffl"), strict=True)),
    **dict(zip(range(0x10, 0x17), "“”„«»–—", strict=True)),
    **dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    **dict(zip(range(0xFB00, 0xFB07), ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
    0xAD: "-",
    **dict.fromkeys((0x2500, 0x2501), "—"),
    0x336: "—",  # a stroke with no letter to go through, typed as a dash
}
# Printer drivers give Calibri's ligatures the numbers of their glyphs.
_CALIBRI = {0x19F: "ti", 0x1A9: "tt", 0x1AB: "tti", 0x19E: "tf", 0x14C: "ft", 0x138: "ffi"}
# Adobe's private codes for old-style figures and small capitals, less 0xF700.
_ADOBE_VARIANTS = {*range(0x30, 0x3A), *range(0x61, 0x7B), *range(0xE0, 0x100)}
# Inter swaps these for variants with private codes: signs beside figures or capitals, list numbers.
_INTER = {
    **dict(enumerate("0123456789", 0xE071)),
    **dict(enumerate("()[]", 0xE081)),
    **dict(zip((0xE088, 0xE089, 0xE092, 0xE094, 0xE097, 0xE098), "-–:.<>", strict=True)),
    **dict(zip((0xE09B, 0xE09D, 0xE09F, 0xE0A3, 0xE0A4), "=+×~*", strict=True)),
}
# The fonts whose codes `as_drawn` knows, whatever a PDF adds to their names.
_SYMBOL_FONT = re.compile(
    r"(?i)wingdings(?:[ _-]?[23])?|webdings|^symbol(?![a-z])|^symbol(?=mt|ps)"
)
_TRUE_SYMBOLS = "¬°±µ×÷®©"  # the Latin-1 signs that Symbol has: such a code is Unicode already
_PRIVATE = 0xF000


def without_subset(name: str) -> str:
    """A font's name without the tag of its subset."""
    return _SUBSET.sub("", name)


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """A font's name without its weight and slant: `Arial` for `Arial-BoldItalicMT`."""
    return name if is_anonymous(name) else _VARIANT.sub("", name) or name


def has_small_capitals(name: str) -> bool:
    return bool(_SMALL_CAPITALS.search(name))


def may_be_bold(name: str, weight: int) -> bool:
    """Whether a font is worth measuring. PDFium's weight comes from a figure that files make up."""
    return not name or is_anonymous(name) or (weight >= _BOLD_WEIGHT and not _PLAIN.search(name))


def emphasis(name: str, flags: int) -> int:
    """What a font's name and flags say."""
    bold = _BOLD.search(name) or (flags & _BOLD_FLAG and not _PLAIN.search(name))
    italic = _ITALIC.search(name) or flags & _ITALIC_FLAG
    return (BOLD if bold else 0) | (ITALIC if italic else 0)


def is_anonymous(name: str) -> bool:
    """Printer drivers name their fonts `CIDFont+F2` or `TT1A4t00`."""
    return bool(_ANONYMOUS.match(name))


def stated_emphasis(program: bytes) -> int | None:
    """What a TrueType or OpenType file says of itself, in `macStyle` of its `head` table."""
    if program[:4] not in (b"\0\1\0\0", b"true", b"OTTO"):
        return None
    for at in range(12, 12 + 16 * int.from_bytes(program[4:6]), 16):
        if program[at : at + 4] == b"head":
            start = int.from_bytes(program[at + 8 : at + 12]) + 44
            bits = int.from_bytes(program[start : start + 2])
            return (BOLD if bits & 1 else 0) | (ITALIC if bits & 2 else 0)
    return None


def is_pictorial(name: str) -> bool:
    return bool(_PICTURES.search(name))


@lru_cache(maxsize=1024)
def may_be_icons(name: str) -> bool:
    """Whether a font's name suggests a game's own icons, drawn in the place of letters."""
    return bool(_ICONS.search(name)) and not _UNICODE_SYMBOLS.search(name)


def as_icons(text: str) -> str:
    """A picture's mark before each character that an icon font has borrowed, figures aside."""
    plain = (chr(ord(c) - _PRIVATE) if 0x20 < ord(c) - _PRIVATE < 0x7F else c for c in text)
    return "".join(
        PICTURE + char if char not in "•0123456789" and char.encode("mac-roman", "ignore") else char
        for char in plain
    )


@lru_cache(maxsize=4096)
def character(code: int, font: str) -> str:
    """The text of a character code: a space for any blank, UNKNOWN where the file does not say."""
    low = code - _PRIVATE if 0x20 <= code - _PRIVATE <= 0xFF else code
    if low in (0x09, 0x0A, 0x20):
        return " "
    if 0x20 < low <= 0xFF and (known := _SYMBOL_FONT.search(font)):
        is_unicode = known[0].lower() == "symbol" and chr(code) in _TRUE_SYMBOLS
        return chr(code) if is_unicode else as_drawn(chr(low), re.sub("[_-]", "", known[0]))
    if 0x20 < low <= 0xFF and is_pictorial(font):
        return chr(_PRIVATE + low)
    if low != code and low < 0x40:
        return chr(low)
    if code in _CALIBRI and font.startswith(("Calibri", "Carlito")):
        return _CALIBRI[code]
    if code in _INTER and font.startswith("Inter"):
        return _INTER[code]
    if code - 0xF700 in _ADOBE_VARIANTS:
        return chr(code - 0xF700)
    if code in _CONTROLS:
        return _CONTROLS[code]
    if 0x80 <= code < 0xA0:
        return bytes([code]).decode("cp1252", "replace")
    if code < 0x20 or 0xD800 <= code < 0xE000 or code in (0x7F, 0xFFFE, 0xFFFF) or code > 0x10FFFF:
        return UNKNOWN
    return " " if chr(code).isspace() else chr(code)
