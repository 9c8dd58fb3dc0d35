"""Lines with their roles, and the outline that they make."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.document.rich import EMPTY, Rich
from ruledex.document.tree import Block, Heading, Paragraph
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import SEVERAL
from ruledex.text.labels import Label

Role = Literal["section", "name", "subtitle", "field", "text", "part", "ignore"]
Kind = Literal["root", "heading", "item", "card", "group", "run_in"]
# The label of a value that classes its rule. No printed label starts with a space.
SUBTITLE = " subtitle"


class Pair(NamedTuple):
    """A label and what follows it. A value printed without a label has an empty one."""

    label: str
    blocks: tuple[Block, ...]


@dataclass(slots=True, eq=False)
class Line:
    """A block, the ways in which it can be read, and the role that it was given.

    `look` is the lettering of its opening. `values` is its reading as fields, with `rest` left
    over, and `is_sure` says that its label is one whatever stands around it; `is_known`,
    that several lines have it. `heading` is its reading as a title, once it is taken for one.
    `fixed` is the role that a correction gives it.
    """

    block: Block
    look: Lettering = field(default_factory=Lettering)
    label: Label | None = None
    values: list[Pair] = field(default_factory=list)
    rest: Rich = EMPTY
    is_sure: bool = False
    is_known: bool = False
    heading: Heading | None = None
    fixed: Role | None = None
    collection: str | None = None
    name_column: int | None = None
    is_dropped: bool = False
    role: Role = "text"
    reasons: tuple[str, ...] = ()
    runner_up: Role | None = None
    doubt: str = ""

    @property
    def text(self) -> Rich:
        """Its words; none for a table or a note."""
        return self.block.text if isinstance(self.block, Paragraph | Heading) else EMPTY

    @property
    def paragraph(self) -> Paragraph | None:
        """Its block, unless that is a table, a note or a title."""
        return self.block if isinstance(self.block, Paragraph) and not self.heading else None

    @property
    def depth(self) -> int:
        """How deep in a list it is; 0 outside any."""
        return self.block.depth if isinstance(self.block, Paragraph) else 0

    @property
    def marker(self) -> str:
        return self.block.marker if isinstance(self.block, Paragraph) else ""

    @property
    def tight(self) -> bool:
        return isinstance(self.block, Paragraph) and self.block.tight

    def decide(self, role: Role, reason: str, runner_up: Role | None = None) -> None:
        self.role, self.runner_up = role, self.runner_up if self.doubt else runner_up
        self.reasons += (reason,)

    def hesitate(self, runner_up: Role, doubt: str) -> None:
        """Record that the call was close. `doubt` says why, to the user."""
        if not self.fixed:
            self.runner_up, self.doubt = runner_up, doubt


@dataclass(slots=True, eq=False)
class Pattern:
    """Rules that are set alike. `usual` are the labels that most of them have."""

    usual: frozenset[str]
    members: "list[Node]" = field(default_factory=list)

    @property
    def is_firm(self) -> bool:
        """Whether enough rules share enough for this to be no accident."""
        return len(self.members) >= SEVERAL and len(self.members) * len(self.usual) > SEVERAL**2


@dataclass(slots=True, eq=False)
class Node:
    """A title or a run-in name, with what stands under it.

    `qualifier` and `values` were printed on its line, after the name. The rules of one kind have
    the same `kin`.
    """

    kind: Kind
    title: Rich | None
    position: Position
    opening: Line | None = None
    items: "list[Line | Node]" = field(default_factory=list)
    role: Role = "section"
    qualifier: str = ""
    values: list[Pair] = field(default_factory=list)
    pattern: Pattern | None = None
    kin: Pattern | None = None

    @property
    def name(self) -> str:
        return self.title.plain if self.title else ""

    @property
    def look(self) -> Lettering | None:
        return self.opening.look if self.opening else None

    @property
    def fixed(self) -> Role | None:
        return self.opening.fixed if self.opening else None

    def decide(self, role: Role, reason: str, runner_up: Role | None = None) -> None:
        self.role = role
        if self.opening:
            self.opening.decide(role, reason, runner_up)

    def lines(self) -> list[Line]:
        return [item for item in self.items if isinstance(item, Line)]

    def children(self) -> "list[Node]":
        return [item for item in self.items if isinstance(item, Node)]

    def walk(self) -> "Iterator[Node]":
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children())

    def all_lines(self) -> Iterator[Line]:
        """Every line in printed order, its own title first."""
        if self.opening:
            yield self.opening
        for item in self.items:
            yield from item.all_lines() if isinstance(item, Node) else [item]
