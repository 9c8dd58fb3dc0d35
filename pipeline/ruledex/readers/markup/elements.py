"""A forgiving parser of HTML into elements that know their source line.

One parser serves pages, fragments in cells and the HTML inside Markdown, where tags and other
content arrive in turn. It never opens a file or a link, and expands only HTML's own entities.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core import limits
from ruledex.readers.markup.tags import BLOCKS, TAG, VOID, attributes, is_tag, without_entities

# Most tags are a pair around a few words, `<b>Cost</b>`: the first two groups take it in one step.
_TOKEN = re.compile(rf"<(b|i|em|strong)>([^<&\n]++)</\1>|<!--|<[!?][^<>]*+>|{TAG}")
_RAW = {"script", "style", "title", "textarea", "template", "svg", "xml"}
_CELLS = frozenset({"td", "th"})
_ROW_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_TABLE_PARTS = _CELLS | _ROW_GROUPS | {"tr", "caption"}
_TABLE = frozenset({"table"})
_BOXES = _CELLS | _TABLE | {"caption"}
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_TERMS = (frozenset({"dt", "dd"}), _BOXES | {"dl"})
# End tags are optional. A tag: the open elements that it ends, and those it cannot reach past.
_ENDS = {
    **dict.fromkeys(_CELLS, (_CELLS | {"caption"}, _TABLE)),
    **dict.fromkeys(_ROW_GROUPS, (_TABLE_PARTS, _TABLE)),
    "tr": (_CELLS | {"tr", "caption"}, _TABLE),
    "li": (frozenset({"li"}), _BOXES | {"ul", "ol"}),
    "dt": _TERMS,
    "dd": _TERMS,
}


class Text(NamedTuple):
    """`literal` text holds no emphasis typed with stars."""

    text: str
    line: int
    literal: bool


class Element:
    __slots__ = ("attributes", "children", "end_line", "line", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.line = self.end_line = line
        self.children: list[Element | Text] = []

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


class Parser:
    """With `literal`, as in a page, stars and underscores are no emphasis."""

    def __init__(self, *, literal: bool = False) -> None:
        self.root = Element("", {}, 1)
        self._open = [self.root]
        self._literal = literal
        self._any_tag = False
        self._never_closed: set[str] = set()

    def feed(self, source: str, line: int, *, any_tag: bool = False) -> None:
        """With `any_tag`, whatever looks like a tag is one. Otherwise only well-known tags are."""
        self._any_tag = any_tag
        self._never_closed = set()
        at = 0
        while found := _TOKEN.search(source, at):
            start, end = found.span()
            if start > at:
                line = self._words(source[at:start], line)
            if found[1]:
                self._pair(found[1], found[2], line)
                at = end
                continue
            if found[4]:
                end = self._tag(found, line)
            elif found[0] == "<!--" and (close := source.find("-->", start + 2)) >= 0:
                end = close + 3
                self.leaf("comment", source[start + 4 : close], line)
            elif found[0] == "<!--":
                # A browser would hide the rest. Keeping it loses nothing.
                self._words("<!--", line)
                source = source[:end] + source[end:].replace("<!--", "&lt;!--")
            elif not self._any_tag:
                self._words(found[0], line)
            line += source.count("\n", start, end)
            at = end
        if at < len(source):
            self._words(source[at:], line)

    def add(self, text: str, line: int, literal: bool = False) -> None:
        self._open[-1].children.append(Text(text, line, literal))

    def leaf(
        self, tag: str, text: str, line: int, attributes: dict[str, str] | None = None
    ) -> None:
        element = Element(tag, attributes or {}, line)
        element.children.append(Text(text, line, True))
        self._open[-1].children.append(element)

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        stack = self._open
        if tag in BLOCKS and tag != "br" and len(stack) > 1:
            if tag in _ENDS:
                self._end_implied(*_ENDS[tag])
            if stack[-1].tag == "p" or (tag in HEADINGS and stack[-1].tag in HEADINGS):
                stack.pop()
            elif tag == "p":
                self._end_implied(frozenset({"p"}), BLOCKS)
        element = Element(tag, attributes, line)
        stack[-1].children.append(element)
        # Old pages leave hundreds of <font> open: past a depth they wrap nothing more.
        if tag in VOID or (tag not in BLOCKS and len(stack) > limits.NESTING // 2):
            return
        if len(stack) > limits.NESTING:
            hint = "Close the tags that are left open, or flatten the lists and tables."
            raise limits.exceeded("the depth of nesting", limits.NESTING, hint, line)
        stack.append(element)

    def end(self, tag: str, line: int) -> None:
        stack = self._open
        if stack[-1].tag == tag:
            stack.pop().end_line = line
            return
        for depth in range(len(stack) - 1, 0, -1):
            inner = stack[depth].tag
            if inner == tag or (inner in HEADINGS and tag in HEADINGS):
                stack[depth].end_line = line
                del stack[depth:]
                return
            if tag != "table" and inner in (_TABLE if tag in _TABLE_PARTS else _BOXES):
                return

    def _end_implied(self, ended: frozenset[str], walls: frozenset[str]) -> None:
        stack = self._open
        for depth in range(len(stack) - 1, 0, -1):
            if stack[depth].tag in ended:
                del stack[depth:]
            elif stack[depth].tag in walls:
                return

    def _words(self, text: str, line: int) -> int:
        words = without_entities(text, lenient=self._any_tag) if "&" in text else text
        self._open[-1].children.append(Text(words, line, self._literal))
        return line + text.count("\n") if "\n" in text else line

    def _pair(self, tag: str, text: str, line: int) -> None:
        element = Element(tag, {}, line)
        element.children.append(Text(text, line, self._literal))
        self._open[-1].children.append(element)

    def _tag(self, found: re.Match[str], line: int) -> int:
        """Acts on a tag, and gives the offset at which reading goes on."""
        closing, tag, rest = found[3], found[4].lower(), found[5]
        if not (self._any_tag or is_tag(tag, rest)):
            self._words(found[0], line)
        elif closing:
            if tag == "br":
                self.start(tag, {}, line)
            elif tag not in ("body", "html"):
                self.end(tag, line)
        elif tag in _RAW and not _closes_itself(rest):
            return self._raw(tag, found, line)
        elif tag not in ("html", "head", "body"):
            self.start(tag, attributes(rest) if rest else {}, line)
            if rest and _closes_itself(rest) and tag not in BLOCKS and tag not in VOID:
                self.end(tag, line)
        return found.end()

    def _raw(self, tag: str, opening: re.Match[str], line: int) -> int:
        """Takes an element whose content is not markup. Left open, it ends at the next tag."""
        source, start = opening.string, opening.end()
        close = None
        if tag not in self._never_closed:
            close = re.compile(rf"</{tag}\s*+>", re.IGNORECASE).search(source, start)
        if not close:
            self._never_closed.add(tag)
            close = _TOKEN.search(source, start)
        end = close.start() if close else len(source)
        self.leaf(tag, without_entities(source[start:end]), line)
        return end


def _closes_itself(rest: str) -> bool:
    """`<a name="x"/>` does; the slash of `<a href=/index/>` belongs to the address."""
    return rest == "/" or rest.endswith((" /", '"/', "'/"))
