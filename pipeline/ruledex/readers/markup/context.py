"""What the blocks of one document share while it is read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from ruledex.core.diagnostics import Position
from ruledex.document.grid import Tables
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Furniture, Link


@dataclass
class Context:
    """`preformatted` reads the text of a <pre>, given its lines. `classes` holds CSS rules."""

    preformatted: "Callable[[str, range, Context], list[Block]]"
    classes: dict[str, str] = field(default_factory=dict)
    furniture: list[Furniture] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    page: int | None = None
    tables: Tables = field(default_factory=Tables)
    boxes: Iterator[int] = field(default_factory=lambda: count(1))

    def set_aside(self, kind: str, text: str, at: Position) -> None:
        if words := plain(text).plain:
            self.furniture.append(Furniture(kind, words, at))

    def document(self, blocks: Iterable[Block], title: str | None = None) -> Document:
        return Document(tuple(blocks), title, tuple(self.furniture), links=tuple(self.links))
