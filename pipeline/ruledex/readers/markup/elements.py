"""Parsed HTML in which every element and every text knows its source line."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruledex.core import limits
from ruledex.readers.markup.tags import BLOCKS

_SELF_CLOSED = re.compile(r"""<(?!br\b|hr\b)([a-z][\w:]*+)((?:\s[^<>]*[\s"'])?\s?)/>""", re.I)
_TABLE_PART = re.compile(r"<(table|tr|td|th)[\s>]", re.IGNORECASE)


class Text(NamedTuple):
    """`literal` text holds no emphasis typed with stars."""

    text: str
    line: int
    literal: bool


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    end_line: int = 0
    children: "list[Element | Text]" = field(default_factory=list)

    def elements(self) -> "list[Element]":
        return [child for child in self.children if isinstance(child, Element)]

    def descendants(self) -> "Iterator[Element]":
        """Every element inside this one, in source order."""
        waiting = self.children[::-1]
        while waiting:
            child = waiting.pop()
            if isinstance(child, Element):
                yield child
                waiting += child.children[::-1]

    def text(self) -> str:
        """The words inside, with a space where a block starts."""
        return "".join(
            child.text if isinstance(child, Text) else " " * (child.tag in BLOCKS) + child.text()
            for child in self.children
            if isinstance(child, Text) or child.tag not in ("script", "style")
        )


# An element of a parser's tree: its tag, its attributes, the line on which its content starts
# (if the source has the tag), and its children. A text is a `str`.
Node = tuple[str, dict[str, str], int | None, Iterable[Any]]


def parse_fragment(source: str, line: int = 1) -> Element:
    """HTML that is no whole page, starting on the given line."""
    import turbohtml  # a sheet without tags never needs it

    source = forgiven(source)
    root = turbohtml.parse_fragment(source, source_locations="\n" in source)
    return numbered(root, parsed_node, line, source.count("\n"), literal=False)


def forgiven(source: str) -> str:
    """The source without the three slips for which a browser hides words or runs them together.

    They are XHTML's `<script/>`, a comment that never ends, and cells outside any table.
    """
    if "/>" in source:
        source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    closed = source.rfind("-->") + 1
    source = source[:closed] + source[closed:].replace("<!--", "&lt;!--")
    first = _TABLE_PART.search(source)
    if first and first[1].lower() != "table":
        return f"{source[: first.start()]}<table>{source[first.start() :]}"
    return source


def parsed_node(node: Any) -> Node | str:
    """One node of the HTML5 parser's tree."""
    kind = type(node).__name__
    if kind == "Text":
        return str(node.data)
    if kind != "Element":
        return "comment", {}, None, [node.data] if kind == "Comment" else []
    tag = node.tag
    if not node.attrs and tag != "pre":
        return tag, {}, node.source_line, node.children
    attributes = {
        name: " ".join(value) if isinstance(value, list) else value or ""
        for name, value in node.attrs.items()
    }
    place = node.source_location
    line = place.start_tag.end_line if place else node.source_line
    if tag == "pre" and place and place.end_tag:
        # The parser drops a line break that opens a <pre>.
        line = max(line or 1, place.end_tag.start_line - node.text.count("\n"))
    return tag, attributes, line, node.children


def numbered(
    root: Any, opened: Callable[[Any], Node | str], first: int, breaks: int, *, literal: bool
) -> Element:
    """A parser's tree as elements. Parsers give no line to a text: it is counted from the tag's.

    The source starts on the line `first`, and has `breaks` line breaks.
    """
    line, last = first, first + breaks

    def fill(parent: Element, nodes: Iterable[Any], depth: int, literal: bool) -> None:
        nonlocal line
        if depth > limits.NESTING:
            hint = "Close the tags that are left open, or flatten the lists and tables."
            raise limits.exceeded("the depth of nesting", limits.NESTING, hint, line)
        for child in nodes:
            node = child if type(child) is str else opened(child)
            if isinstance(node, str):
                parent.children.append(Text(node, line, literal))
                line = min(line + node.count("\n"), last)
                continue
            tag, attributes, start, children = node
            line = first + start - 1 if start else line
            if depth > limits.NESTING // 2 and tag in ("font", "span", "b", "i", "u", "a"):
                # Old pages leave hundreds of these open: past a depth they wrap nothing more.
                fill(parent, children, depth, literal)
                continue
            element = Element(tag, attributes, line)
            # A list and its item are one level.
            fill(element, children, depth + (tag not in ("li", "p")), literal or tag == "code")
            element.end_line = line
            parent.children.insert(_place(element, parent), element)

    whole = Element("", {}, first, last)
    fill(whole, root.children, 0, literal)
    return whole


def _place(element: Element, parent: Element) -> int:
    """What follows a table that is never closed goes after it, though a browser shows it before."""
    at = len(parent.children)
    if element.tag == "table":
        cells = (inner.line for inner in element.descendants() if inner.tag in ("td", "th"))
        end = max(cells, default=element.line)
        while at and parent.children[at - 1].line > end:
            at -= 1
    return at
