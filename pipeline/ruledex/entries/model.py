"""Rules as their shape gives them, before any profile says what they mean."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Paragraph, Row, on_one_line, texts

Shape = Literal["run_in", "heading", "item", "row", "card", "note"]
Blocks = tuple[Block, ...]


class Value(NamedTuple):
    """A cell under its column's label, or what follows a label.

    `parts` are the named entries that its blocks hold, such as a monster's actions.
    """

    label: str
    blocks: Blocks
    parts: "tuple[Entry, ...]" = ()

    @property
    def text(self) -> Rich:
        return on_one_line(self.blocks)

    @property
    def plain(self) -> str:
        """Without emphasis or marks, a paragraph a line."""
        blocks = self.blocks
        if len(blocks) == 1 and type(blocks[0]) is Paragraph:
            return blocks[0].text.plain
        lines = (
            (" " if type(block) is Paragraph and block.tight and not block.marker else "\n")
            + " ".join(text.plain for text in texts([block]))
            for block in blocks
        )
        return "".join(lines).strip()


@dataclass(frozen=True, slots=True, eq=False)
class Columns:
    """What the rows of one table share. `header` is there to print rows back under it."""

    labels: tuple[str, ...]
    name_label: str
    text_label: str
    header: Row | None
    printed_order: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Entry:
    """`printed` is the entry as it stands in the document, for when no collection takes it."""

    shape: Shape
    name: str
    position: Position
    printed: Blocks
    qualifier: str = ""
    aliases: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    values: list[Value] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)
    columns: Columns | None = None
    copies: "list[Entry]" = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)
    # Where the row or the description that it took in is printed.
    joined: list[Position] = field(default_factory=list)
    pattern: object = None  # the same for the entries that are set alike
    collection: str | None = None  # the one that a correction names


@dataclass(slots=True, eq=False)
class Part:
    """A section: its text, its entries and the sections inside it, in printed order."""

    title: str | None
    position: Position
    items: "list[Block | Entry | Part]" = field(default_factory=list)
    copies: list[Position] = field(default_factory=list)
    is_group_row: bool = False
    doubts: list[Diagnostic] = field(default_factory=list)

    def entries(self) -> list[Entry]:
        return [item for item in self.items if isinstance(item, Entry)]

    def walk(self, above: "tuple[Part, ...]" = ()) -> "Iterator[tuple[Part, ...]]":
        """The path from the root to this section and to each one inside it."""
        path = (*above, self)
        yield path
        for item in self.items:
            if isinstance(item, Part):
                yield from item.walk(path)


def placed_entries(
    part: Part, above: tuple[Part, ...] = ()
) -> Iterator[tuple[Entry, tuple[Part, ...]]]:
    """Every entry in printed order, with the sections around it, outermost first."""
    path = (*above, part)
    for item in part.items:
        if isinstance(item, Entry):
            yield item, path
        elif isinstance(item, Part):
            yield from placed_entries(item, path)


def nearest_title(path: tuple[Part, ...]) -> str | None:
    return path[-1].title or next((part.title for part in reversed(path) if part.title), None)


def sole_heading(root: Part) -> Part | None:
    """The section that holds every rule, if there is one: its heading is the document's title."""
    inside = [item for item in root.items if isinstance(item, Entry | Part)]
    first = inside[0] if len(inside) == 1 else None
    return first if isinstance(first, Part) and first.title else None
