"""The document as a tree of headings, each block read once for the labels that it may hold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ruledex.core import limits
from ruledex.core.diagnostics import Position
from ruledex.document.rich import EMPTY, Rich
from ruledex.document.tree import Block, Card, Group, Heading, Paragraph, Table
from ruledex.entries.model import Value
from ruledex.entries.values import (
    bare_cost,
    labelled_values,
    named_statistics,
    statistics,
    table_values,
)
from ruledex.layout.mending.numbering import is_lettered
from ruledex.text.labels import Label, split_label
from ruledex.text.phrases import is_listed

_CLASSES = re.compile(r" [|/•]|\d,|, .{0,30}\d")

Kind = Literal["root", "heading", "item", "card", "group"]


@dataclass(slots=True, eq=False)
class Line:
    """A block, the label that opens it, and its reading as values, with any text left over."""

    block: Block
    label: Label | None = None
    values: list[Value] = field(default_factory=list)
    rest: Rich = EMPTY
    is_sure: bool = False

    @property
    def depth(self) -> int:
        """How deep in a list it is; 0 outside any."""
        return self.block.depth if isinstance(self.block, Paragraph) else 0


@dataclass(slots=True, eq=False)
class Node:
    kind: Kind
    title: Rich | None
    position: Position
    level: int = 0
    opening: Block | None = None
    items: "list[Line | Node]" = field(default_factory=list)

    def lines(self) -> list[Line]:
        return [item for item in self.items if isinstance(item, Line)]

    def children(self) -> "list[Node]":
        return [item for item in self.items if isinstance(item, Node)]

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.children():
            yield from child.walk()

    def blocks(self) -> Iterator[Block]:
        """Everything as printed, the heading included."""
        if self.opening:
            yield self.opening
        for item in self.items:
            yield from item.blocks() if isinstance(item, Node) else [item.block]


def outline(blocks: Iterable[Block]) -> Node:
    root = _fill(Node("root", None, Position(1, 1)), blocks)
    subtitled = [node for node in root.walk() if _has_subtitle_heading(node)]
    for node in subtitled if len(subtitled) > 2 else ():
        [child] = node.children()
        node.items[node.items.index(child) :] = [_as_line(child), *child.items]
    for node in root.walk():
        children = node.children()
        # A title over nothing, such as a cost in large type, ends the text above it.
        if children and node.title and node.lines() and all(_is_empty(child) for child in children):
            node.items = [_as_line(item) for item in node.items]
    return root


def _has_subtitle_heading(node: Node) -> bool:
    """A name whose only subheading, such as `Mage 2, Feu`, classes it and holds its values."""
    child = node.items[-1] if 0 < len(node.items) <= 2 else None
    if not (node.title and isinstance(child, Node) and child.kind == "heading" and child.title):
        return False
    has_values = any(line.is_sure for line in child.lines()[:2])
    return has_values and len(node.children()) == 1 and bool(_CLASSES.search(child.title.plain))


def _is_empty(node: Node) -> bool:
    return node.kind == "heading" and not node.items


def _as_line(item: Line | Node) -> Line:
    return (
        item if isinstance(item, Line) else read_line(Paragraph(item.title or EMPTY, item.position))
    )


def _fill(root: Node, blocks: Iterable[Block]) -> Node:
    stack = [root]

    def close(level: int) -> None:
        while len(stack) > 1 and stack[-1].level >= level:
            stack.pop()

    for block in blocks:
        if isinstance(block, Heading) and block.text.plain:
            kind: Kind = "item" if is_lettered(block.marker) else "heading"
            node = Node(kind, block.text, block.position, block.level or 1, block)
            close(node.level)
            stack[-1].items.append(node)
            stack.append(node)
            if len(stack) > limits.NESTING:
                hint = "Use fewer levels of headings."
                raise limits.exceeded("the nesting", limits.NESTING, hint, block.position.line)
        elif isinstance(block, Group):
            if block.level is not None or stack[-1].kind == "item":
                close(block.level or stack[-1].level)
            title = Paragraph(block.title, block.position) if block.title else None
            first = block.position._replace(end_line=block.position.line)
            stack[-1].items.append(_fill(Node("group", block.title, first, 0, title), block.blocks))
        elif isinstance(block, Card) and isinstance(name := block.blocks[0], Paragraph | Heading):
            card = Node("card", name.text, block.position, 0, name)
            card.items += (read_line(inner, name.text) for inner in block.blocks[1:])
            stack[-1].items.append(card)
        else:
            stack[-1].items.append(read_line(block, stack[-1].title))
    return root


def read_line(block: Block, title: Rich | None = None) -> Line:
    if isinstance(block, Table):
        return Line(block, values=table_values(block, title.plain if title else ""))
    if not isinstance(block, Paragraph):
        return Line(block)
    text = block.text
    if text.plain.startswith("(") and text.plain.find(")") == len(text.plain) - 1:
        inside = split_label(text.cut(1, len(text.plain) - 1)._replace(runs=()))
        if inside and inside.sure and len(values := labelled_values(block, inside)) > 1:
            return Line(block, None, values)
    label = split_label(text)
    if label and not block.marker and is_listed(label.name.plain.rstrip("0123456789 "), "remarks"):
        return Line(block)
    if label and label.sure:
        return Line(block, label, labelled_values(block, label), is_sure=True)
    if named := named_statistics(text, block):
        return Line(block, named, labelled_values(block, named), is_sure=True)
    if cost := bare_cost(block):
        return Line(block, None, [cost])
    if stats := statistics(block.text, block):
        return Line(block, None, *stats)
    return Line(block, label, labelled_values(block, label) if label else [])
