"""Put the lines under their titles."""

from collections.abc import Iterable

from ruledex.core import limits
from ruledex.core.diagnostics import Position
from ruledex.document.tree import Card, Group, Heading, Paragraph, Table
from ruledex.layout.headings import unmake_title
from ruledex.layout.lines import LineReader
from ruledex.layout.mending.numbering import is_lettered
from ruledex.layout.model import Kind, Line, Node
from ruledex.layout.stat_tables import read_stat_tables
from ruledex.layout.values import table_values


def outline(lines: list[Line], reader: LineReader) -> Node:
    root = _fill(Node("root", None, Position(1, 1)), lines, reader)
    for node in root.walk():
        children = node.children()
        if node.kind == "item" and sum(child.kind == "heading" for child in children) > 1:
            node.kind = "heading"
        # A title over nothing, such as a cost in large type, ends the text above it.
        if children and node.title and node.lines() and all(map(_is_empty, children)):
            node.items = [_as_line(item, reader) for item in node.items]
    read_stat_tables(root)
    return root


def _is_empty(node: Node) -> bool:
    return node.kind == "heading" and not node.items and not node.fixed


def _as_line(item: Line | Node, reader: LineReader) -> Line:
    if isinstance(item, Line):
        return item
    assert item.opening
    unmake_title(item.opening, "nothing stands under it")
    line = reader.read(item.opening.block)
    line.reasons = item.opening.reasons
    return line


def _fill(root: Node, lines: Iterable[Line], reader: LineReader) -> Node:
    stack = [(0, root)]
    for line in lines:
        block = line.block
        if line.role == "ignore":
            continue
        if line.heading and line.heading.text.plain:
            level = line.heading.level or 1
            _close(stack, level)
            kind: Kind = "item" if is_lettered(line.heading.marker) else "heading"
            node = Node(kind, line.heading.text, block.position, line)
            stack[-1][1].items.append(node)
            stack.append((level, node))
            if len(stack) > limits.NESTING:
                hint = "Use fewer levels of headings."
                raise limits.exceeded("the nesting", limits.NESTING, hint, block.position.line)
        elif isinstance(block, Group):
            if block.level is not None or stack[-1][1].kind == "item":
                _close(stack, block.level or stack[-1][0])
            stack[-1][1].items.append(_group(block, reader))
        elif isinstance(block, Card) and isinstance(block.blocks[0], Paragraph | Heading):
            stack[-1][1].items += _cards(block, reader)
        else:
            if line.fixed == "section" and len(stack) > 1 and stack[-1][1].opening:
                is_rule = not any(other.is_sure for other in stack[-1][1].lines())
                del stack[len(stack) - is_rule :]
            stack[-1][1].items.append(_under(stack[-1][1], line))
    return root


def _close(stack: list[tuple[int, Node]], level: int) -> None:
    while len(stack) > 1 and stack[-1][0] >= level:
        stack.pop()


def _group(group: Group, reader: LineReader) -> Node:
    title = Line(Paragraph(group.title, group.position)) if group.title else None
    first = group.position._replace(end_line=group.position.line)
    return _fill(Node("group", group.title, first, title), reader.lines(group.blocks), reader)


def _cards(card: Card, reader: LineReader) -> list[Line | Node]:
    """One rule, unless a correction names another in it, or says that its first line is none."""
    done: list[Line | Node] = []
    for line in reader.lines(card.blocks):
        if (line.fixed == "name" and line.heading) or not (done or line.fixed):
            position = line.block.position if done else card.position
            done.append(Node("card", line.text, position, line))
        elif done and isinstance(last := done[-1], Node):
            last.items.append(_under(last, line))
        else:
            done.append(line)
    return done


def _under(node: Node, line: Line) -> Line:
    """A table may hold the values of the title above it."""
    if isinstance(line.block, Table) and not line.fixed:
        line.values = table_values(line.block, node.name)
    return line
