"""The bullets and numbers that open the items of a list, typed or computed."""

import re

from ruledex.document.rich import Rich

BULLETS = "•●○◦▪▫■□‣⁃∙►▶▸➢➤➔→◆◇♦❖✦✧❱❯➣▹▷⮞⬥⬩"
# These open an item only when they stand apart on a page: in text, `★ Rare` is a rating.
PRINTED_BULLETS = BULLETS + "·✓✔★\ufffd"
ITEM_NUMBER = r"\d{1,3}[.)]|[A-Za-z][.)]|(?:[ivx]{2,4}|[IVX]{2,4})[.)]"

_BULLET = rf"[-*+—·>] |[{BULLETS}] ?|° ?(?=[^\W\d_]{{2}})"
_OPENING = re.compile(rf"(?:({_BULLET})(?=\S))?(?:({ITEM_NUMBER}) (?=\S))?")
_ANY_MARKER = re.compile(rf"[^\w\s]|o|\d{{1,3}}(?:\.\d{{1,2}})+[.)]|{ITEM_NUMBER}")
# A dash with no space after it, a closing quote, and what OCR makes of a round bullet.
_DOUBTFUL_BULLET = re.compile(r"-(?=[^\W\d_]{2})|[»›eo¢©®] (?=[^\W\d_])")
_SIGNED = re.compile(r"\+ \d|> \d|([-*·]) \1(?: |$)")
_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_NOTE_SIGNS = "*†‡§"
_LARGEST_SPELT = 1_000


def spell(number: int, form: str) -> str:
    """A number in the form of `1`, `01`, `a`, `A`, `i`, `I` or `*`."""
    if not 0 < number <= _LARGEST_SPELT:
        return str(number)
    if form in ("a", "A"):
        return chr(ord(form) + (number - 1) % 26) * ((number + 25) // 26)
    if form == "*":
        return _NOTE_SIGNS[(number - 1) % 4] * ((number + 3) // 4)
    if form in ("i", "I"):
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
        return text.upper() if form == "I" else text
    return f"{number:02}" if form == "01" else str(number)


def split_marker(text: Rich) -> tuple[str, Rich]:
    """The list marker ("-" for any bullet, "" for none) and the text after it."""
    if text.plain[:5].isalpha():
        return "", text
    opening = _OPENING.match(text.plain)
    if not opening or not opening.end() or _SIGNED.match(text.plain):
        return "", text
    rest = text.cut(opening.end())
    if len(rest.marks) < len(text.marks):
        return "", text
    return opening[2] or "-", rest


def is_marker(text: str) -> bool:
    """Whether what stands before a tab or a gap is only a bullet or an item's number."""
    return bool(_ANY_MARKER.fullmatch(text))


def doubtful_bullet(line: str) -> str:
    """The opening of a line that is a bullet if several lines have it: `e ` in `e Flamme`."""
    found = _DOUBTFUL_BULLET.match(line)
    return found[0] if found else ""


def _is_addition(line: str, line_above: str) -> bool:
    """Whether a `+` opens a line only because `Ruse + dé` was wrapped before it."""
    in_sentence = line_above[-1:].isalnum() and not line_above.startswith("+")
    return in_sentence and line.startswith("+ ") and line[2:3].islower()


class Numbering:
    """Tells an item from a wrapped line that happens to start with `10.` or `p.`."""

    def __init__(self) -> None:
        self._expected = {"1", "a", "A", "i", "I"}

    def split(self, text: Rich, line_above: str) -> tuple[str, Rich]:
        """As `split_marker`, for a line that may go on from the one above it."""
        marker, rest = split_marker(text)
        is_item = marker and not _is_addition(text.plain, line_above)
        return (marker, rest) if is_item and self._accepts(marker, line_above) else ("", text)

    def _accepts(self, marker: str, line_above: str) -> bool:
        label = marker[:-1]
        if marker == "-":
            return True
        in_sentence = line_above[-1:].isalnum() or line_above[-1:] in ("(", ",")
        if in_sentence and label not in self._expected and (label.isdigit() or len(label) == 1):
            return False
        self._expected.add(str(int(label) + 1) if label.isdigit() else chr(ord(label[0]) + 1))
        return True


class Indents:
    """The depth of list items, from how far they are indented."""

    def __init__(self) -> None:
        self._open: list[int] = []

    def item(self, indent: int) -> int:
        while self._open and self._open[-1] > indent - 2:
            self._open.pop()
        self._open.append(indent)
        return len(self._open)

    def prose(self, indent: int) -> int:
        """The depth of a line without a marker: that of the item it is indented under."""
        while self._open and self._open[-1] >= indent:
            self._open.pop()
        return len(self._open)
