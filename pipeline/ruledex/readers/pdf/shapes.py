"""What lies on a page. Distances are in points, and y grows down the page as it is read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from ruledex.core import diagnostics

# The share of the type size that letters take above and below their baseline.
ASCENT = 0.7
DESCENT = 0.15
WHITE = 0xFFFFFF
CLEAR = -1  # the colour of text that is not painted


class Rect(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Rect") -> bool:
        """Whether the middle of the other one is inside."""
        return self.top <= other.y < self.bottom and self.x0 <= other.x < self.x1

    def covers(self, other: "Rect", slack: float) -> bool:
        across = self.x0 - slack <= other.x0 and other.x1 <= self.x1 + slack
        return across and self.top - slack <= other.top and other.bottom <= self.bottom + slack

    def touches(self, other: "Rect", slack: float) -> bool:
        across = self.x0 - slack <= other.x1 and other.x0 - slack <= self.x1
        return across and self.top - slack <= other.bottom and other.top - slack <= self.bottom


def around(rects: Iterable[Rect]) -> Rect:
    found = list(rects)
    if len(found) == 1:
        return found[0]
    lefts, tops, rights, bottoms = zip(*found, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(slots=True)
class Word:
    """Characters of one style. `space` tells what parts it from the word drawn before.

    It is " " for a space character, "" for nothing at all, and None for a mere jump.
    """

    text: str
    x0: float
    x1: float
    base: float
    size: float
    style: int
    font: str
    space: str | None
    colour: int = 0  # 0xRRGGBB; 0 for black and the darkest shades
    mcid: int = -1  # the number by which a tagged PDF names this content of the page
    artifact: bool = False  # marked as no part of the content
    underlined: bool = False
    unspaced: bool = False  # opens a line, and lacks the space that the page draws at other wraps
    small_capitals: bool = False
    sideways: bool = False  # stands for a label that runs up or down the page
    measured: bool = False  # by OCR, so its edges are only near the true ones

    def __reduce__(self) -> tuple[type["Word"], tuple[object, ...]]:
        """Three times faster than a dataclass's own way between processes."""
        return Word, _VALUES(self)


_VALUES = attrgetter(*(each.name for each in fields(Word)))


class Piece(NamedTuple):
    """Words on one baseline with no wide gap. `order` is its turn in the page's drawing."""

    words: list[Word]
    rect: Rect
    base: float
    size: float
    order: int
    text: str

    def with_words(self, words: list[Word]) -> "Piece":
        """In the same place, with other words."""
        return self._replace(words=words, text=text_of(words))


def piece(words: list[Word], order: int) -> Piece:
    main = words[0] if len(words) == 1 else main_word(words)
    top, bottom = main.base - ASCENT * main.size, main.base + DESCENT * main.size
    rect = Rect(words[0].x0, top, words[-1].x1, bottom)
    return Piece(words, rect, main.base, main.size, order, text_of(words))


def main_word(words: Sequence[Word]) -> Word:
    """A word of the size that most of the characters have."""
    if len({word.size for word in words}) == 1:
        return words[0]
    sizes: dict[float, int] = {}
    for word in words:
        if not word.text.isascii() and len(word.text) == 1 and not word.text.isalnum():
            sizes.setdefault(word.size, 0)
        else:
            sizes[word.size] = sizes.get(word.size, 0) + len(word.text)
    size = max(sizes, key=sizes.__getitem__)
    return next(word for word in words if word.size == size)


def text_of(words: Iterable[Word]) -> str:
    return "".join([w.text if w.space == "" else " " + w.text for w in words]).lstrip()


def usual_size(words: Iterable[Word]) -> float:
    sizes: Counter[float] = Counter()
    for size, group in groupby(words, attrgetter("size")):
        sizes[size] += sum([len(word.text) for word in group])
    return sizes.most_common(1)[0][0] if sizes else 0.0


class Frame(NamedTuple):
    """The column that lines are set in. Text may run on into an open frame, never a closed one."""

    left: float
    right: float
    page: int
    closed: bool = False
    top: float = 0.0  # tells a box from the one under it


@dataclass(slots=True)
class Line:
    """The pieces on one baseline of a column, from left to right."""

    pieces: list[Piece]
    words: list[Word]
    rect: Rect
    base: float
    size: float
    frame: Frame
    box: Rect | None = None  # the border, shaded area or card that it is in
    text: str = field(init=False)

    def __post_init__(self) -> None:
        first = self.pieces[0]
        self.text = first.text if first.words is self.words else text_of(self.words)


def joined_text(parts: Iterable[Piece | Line]) -> str:
    return " ".join(part.text for part in parts)


class GridCell(NamedTuple):
    items: "list[Item]"
    columns: int = 1
    rows: int = 1


class GridRow(NamedTuple):
    """Cells that a span covers are left out."""

    cells: list[GridCell]
    page: int
    header: bool = False


# What shows the table: rules, tags, text in line, or only the table that it goes on from.
GridKind: TypeAlias = Literal["ruled", "tagged", "aligned", "loose"]


class Grid(NamedTuple):
    """A table. `edges` holds the left of each column, then the right of the last."""

    rows: list[GridRow]
    edges: list[float]
    rect: Rect
    order: int
    kind: GridKind
    frame: Frame | None = None


class Box(NamedTuple):
    """Text that a border or a background sets apart, already in reading order."""

    items: "list[Item]"
    rect: Rect
    order: int


Atom: TypeAlias = Piece | Grid | Box
Item: TypeAlias = Line | Grid


def page_of(item: Item) -> int:
    """The page on which a line is, or on which a table ends."""
    return item.frame.page if isinstance(item, Line) else item.rows[-1].page


def lines_in(items: Iterable[Item]) -> Iterator[Line]:
    """Every line, those of cells too, in reading order."""
    for item in items:
        if isinstance(item, Line):
            yield item
        else:
            yield from lines_in(i for row in item.rows for cell in row.cells for i in cell.items)


@dataclass(slots=True)
class Drawing:
    """Rules have no thickness: `across` are level, `down` upright. `fills` are shaded areas."""

    across: list[Rect] = field(default_factory=list)
    down: list[Rect] = field(default_factory=list)
    fills: list[Rect] = field(default_factory=list)
    dots: list[Rect] = field(default_factory=list)  # small shapes that may be bullets
    tints: dict[Rect, int] = field(default_factory=dict)  # the colour of each fill, as 0xRRGGBB
    pictures: list[Rect] = field(default_factory=list)
    icons: list[Rect] = field(default_factory=list)  # shapes about as large as a letter
    outlines: list[Rect] = field(default_factory=list)  # large shapes that are nearly boxes

    def tint_under(self, rect: Rect) -> int | None:
        """The colour of the last area that is painted under the middle of a text."""
        x, y = rect.x, rect.y
        for fill, tint in reversed(self.tints.items()):
            if fill.top <= y < fill.bottom and fill.x0 <= x < fill.x1:
                return tint
        return None


class Taken(NamedTuple):
    """Text that is set aside as furniture."""

    kind: str
    text: str


class Tag(NamedTuple):
    """A paragraph or heading of a tagged PDF. Numbers rise in the order of the page's structure.

    `cell` has the numbers of the innermost table, row and cell that it lies in.
    """

    name: str = ""
    number: int = 0
    cell: tuple[int, ...] = ()


@dataclass(slots=True)
class Page:
    """What a page holds. `pieces` loses what is `taken`, and is then laid out as `items`."""

    number: int
    rect: Rect
    pieces: list[Piece]
    drawing: Drawing
    turn: int = 0  # the clockwise quarter turns from the page as it is shown to the page as read
    tags: dict[int, Tag] = field(default_factory=dict)  # by `Word.mcid`
    taken: list[Taken] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    banner: list[Piece] = field(default_factory=list)  # a running header as large as a heading
    text: str = field(init=False)  # all of it, furniture included

    def __post_init__(self) -> None:
        self.text = joined_text(self.pieces)

    def box(self, rect: Rect) -> diagnostics.Box:
        """Where a rectangle lies on the page as it is shown."""
        x0, y0, x1, y1 = self.rect
        width, height = (x1 - x0) or 1, (y1 - y0) or 1
        left, right = max((rect.x0 - x0) / width, 0), min((rect.x1 - x0) / width, 1)
        top, bottom = max((rect.top - y0) / height, 0), min((rect.bottom - y0) / height, 1)
        for _ in range(self.turn):
            left, top, right, bottom = top, 1 - right, bottom, 1 - left
        return diagnostics.Box(self.number, left, top, right, bottom)

    def take(self, kind: str, pieces: list[Piece]) -> None:
        """Set pieces aside as furniture, unless that is done already."""
        gone = {id(part) for part in pieces}
        kept = [part for part in self.pieces if id(part) not in gone]
        if len(kept) < len(self.pieces):
            self.pieces = kept
            self.taken.append(Taken(kind, joined_text(pieces)))
