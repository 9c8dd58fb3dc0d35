"""The nodes of a document. They are immutable: a repair returns new ones."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.document.looks import PLAIN, Look
from ruledex.document.rich import EMPTY, Rich, join


class Heading(NamedTuple):
    """`level` starts at 1, and is None where the format gives none.

    `marker` is the number or letter before the title ("3.", "a)"), once a repair has found it.
    """

    text: Rich
    position: Position
    level: int | None
    marker: str = ""
    look: Look = PLAIN


class Paragraph(NamedTuple):
    """A paragraph or, with a `marker` ("-" for any bullet, "1.", "a)"), a list item.

    `tight` means that it starts on the line right under the block before it, after a line
    break rather than a paragraph break: `rejoin_lines` decides whether the two are one.
    `depth` is 0 outside lists, 1 in a list, 2 in a list inside that one. A later paragraph of
    an item has the item's depth and no marker.
    """

    text: Rich
    position: Position
    tight: bool = False
    marker: str = ""
    depth: int = 0
    look: Look = PLAIN


class Cell(NamedTuple):
    """`span` names the neighbour whose span covers this cell; the cell repeats its blocks."""

    blocks: "tuple[Block, ...]"
    span: Literal["left", "up"] | None = None

    @property
    def text(self) -> Rich:
        return on_one_line(self.blocks)


class Row(NamedTuple):
    """`header` is set only where the format says so; otherwise a repair decides."""

    cells: tuple[Cell, ...]
    position: Position
    header: bool = False


class Table(NamedTuple):
    """Rows of equal length. `title` is a caption, or the name of a worksheet."""

    rows: tuple[Row, ...]
    position: Position
    title: Rich | None = None


class Note(NamedTuple):
    """The text that a note mark points to."""

    mark: str
    blocks: "tuple[Block, ...]"
    position: Position


class PageBreak(NamedTuple):
    position: Position


class Card(NamedTuple):
    """One rule boxed by itself, with its name first. Only repairs make cards."""

    blocks: "tuple[Block, ...]"
    position: Position


class Group(NamedTuple):
    """A titled table or a card grid: a section that ends where it ends. Made by repairs.

    With a `level`, it closes the open headings as a heading of that level would.
    """

    title: Rich | None
    blocks: "tuple[Block, ...]"
    position: Position
    level: int | None = None


Block: TypeAlias = Heading | Paragraph | Table | Note | PageBreak | Card | Group
BLANK = Cell(())


class Furniture(NamedTuple):
    """Printed matter that is no rule: a page header, navigation, front matter."""

    kind: str
    text: str
    position: Position


class Link(NamedTuple):
    """A link's words, and the address or the wiki page that it leads to."""

    text: str
    target: str
    position: Position


class Document(NamedTuple):
    """`title` is one that the file states (front matter, <title>), never its name.

    `turns` has, for each page that OCR read, the degrees by which it was turned anticlockwise.
    """

    blocks: tuple[Block, ...]
    title: str | None = None
    furniture: tuple[Furniture, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    turns: Mapping[int, float] = {}
    links: tuple[Link, ...] = ()


def on_one_line(blocks: tuple[Block, ...]) -> Rich:
    if len(blocks) == 1 and type(blocks[0]) is Paragraph:
        return blocks[0].text
    return join(texts(blocks)) if blocks else EMPTY


def texts(blocks: Iterable[Block]) -> Iterator[Rich]:
    """Every text in the blocks, in reading order."""
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield block.text
        elif not isinstance(block, PageBreak):
            if isinstance(block, Table | Group) and block.title:
                yield block.title
            if isinstance(block, Table):
                for row in block.rows:
                    yield from texts(b for c in row.cells if not c.span for b in c.blocks)
            else:
                yield from texts(block.blocks)
