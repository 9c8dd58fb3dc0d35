"""Decide, for each heading and card, whether it is a rule or a section of rules."""

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import slug
from ruledex.document.phrases import ends_sentence, is_capitals, is_title, word_count
from ruledex.document.rich import ITALIC
from ruledex.document.tree import Block, Note, Paragraph, Table
from ruledex.entries.model import Entry, Part, Shape, Value
from ruledex.entries.names import named_entry
from ruledex.entries.outline import Line, Node
from ruledex.entries.recurrence import Recurrence
from ruledex.entries.rows import holds_rules, table_entries
from ruledex.entries.run_ins import RunIns, opening_lines

Item = Block | Entry | Part
_REAL_PARAGRAPH = 25  # words; less only introduces a table


class Finder:
    """`names` are the language's words for the values that have no printed label."""

    def __init__(self, root: Node, names: dict[str, str]) -> None:
        self._recurrence = Recurrence(root)
        self._names = names
        self.diagnostics: list[Diagnostic] = []

    def section(self, node: Node) -> Part:
        part = Part(node.title.plain if node.title else None, node.position)
        run_ins = RunIns(node.lines(), self._recurrence, self.diagnostics)
        peers = _Peers(node.children())
        for item in node.items:
            if isinstance(item, Node):
                run_ins.close()
                part.items += self._read(item, peers)
            elif isinstance(item.block, Table):
                run_ins.close()
                _add_table(part, table_entries(item.block, part.title or "", self._names["column"]))
            elif isinstance(item.block, Note):
                run_ins.close()
                _last_table(part).items.append(_note(item.block))
            elif (found := run_ins.read(item)) is not None:
                part.items.append(found)
        run_ins.close()
        return part

    def _read(self, node: Node, peers: "_Peers") -> list[Item]:
        if node.title is None or not node.title.plain:
            return [self.section(node)]
        fields = self._recurrence.field_lines(node)
        if node.kind in ("item", "card"):
            return [self._entry(node, node.items, fields, [])]
        headings = self._recurrence.field_headings(node)
        if fields or headings or _is_illustrated(node, peers):
            return self._entry_with_fields(node, fields, headings)
        if node.kind == "heading" and node.items and not _holds_entries(node, peers):
            return [self._entry(node, node.items, [], [])]
        return [self.section(node)]

    def _entry_with_fields(
        self, node: Node, fields: list[Line], headings: list[Node]
    ) -> list[Item]:
        """The rule, then a section of the same title for the rules printed under it."""
        own: list[Line | Node] = []
        below: list[Line | Node] = []
        taken = {*fields, *headings}
        for item in node.items:
            (below if item not in taken and _stands_alone(item) else own).append(item)
        entry = self._entry(node, own, fields, headings)
        if not below:
            return [entry]
        return [entry, self.section(Node("heading", node.title, node.position, items=below))]

    def _entry(
        self, node: Node, items: list[Line | Node], fields: list[Line], headings: list[Node]
    ) -> Entry:
        assert node.title
        shape: Shape = node.kind if node.kind in ("item", "card") else "heading"
        printed = tuple(Node("heading", None, node.position, 0, node.opening, items).blocks())
        position = node.position.through(printed[-1].position)
        entry = named_entry(shape, node.title, position, printed)
        taken: set[Line | Node] = {*fields, *headings}
        takes_list = False
        for at, item in enumerate(items):
            if isinstance(item, Node):
                self._add_subheading(entry, item, item in taken)
            elif item in taken:
                self._add_values(entry, item)
            elif at < 2 and not entry.values and _is_subtitle(items[at : at + 2], taken):
                entry.values.append(Value(self._names["subtitle"], (item.block,)))
            elif takes_list and (item.depth or _is_bare_value(entry, item)):
                label, blocks = entry.values[-1]
                entry.values[-1] = Value(label, (*blocks, item.block))
                continue
            else:
                entry.body.append(item.block)
            # A label with nothing after it takes what is printed below.
            takes_list = isinstance(item, Line) and item in taken and not entry.values[-1].blocks
        return entry

    def _add_values(self, entry: Entry, line: Line) -> None:
        entry.values += (Value(v.label or self._names["other"], v.blocks) for v in line.values)
        if line.rest:
            entry.body.append(Paragraph(line.rest, line.block.position))

    def _add_subheading(self, entry: Entry, node: Node, is_field: bool) -> None:
        blocks = tuple(node.blocks())
        if is_field and node.title:
            entry.values.append(Value(node.title.plain, blocks[1:]))
        else:
            entry.body += blocks


def _is_bare_value(entry: Entry, line: Line) -> bool:
    return not entry.values[-1].blocks and isinstance(line.block, Paragraph)


class _Peers:
    """What the headings of one section are like, to settle those that could be either."""

    def __init__(self, nodes: list[Node]) -> None:
        leaves = [node for node in nodes if node.kind == "heading" and not node.children()]
        self.run_ins = {node: opening_lines(node.lines()) for node in leaves}
        tables = {node for node in leaves if _has_table(node)}
        self.lists = sum(len(lines) > 1 or node in tables for node, lines in self.run_ins.items())
        self.prose = sum(not lines and node not in tables for node, lines in self.run_ins.items())


def _has_table(node: Node) -> bool:
    return any(isinstance(line.block, Table) for line in node.lines())


def _is_illustrated(node: Node, peers: _Peers) -> bool:
    """Among rules of plain prose, one that adds a table to its own prose is still a rule."""
    if node not in peers.run_ins or peers.prose < max(4, peers.lists) or not _has_table(node):
        return False
    if len(peers.run_ins[node]) > 1:
        return False
    first = node.lines()[0].block
    return isinstance(first, Paragraph) and word_count(first.text.plain) >= _REAL_PARAGRAPH


def _holds_entries(node: Node, peers: _Peers) -> bool:
    lines = node.lines()
    if node.children() or _has_table(node):
        return True
    run_ins = peers.run_ins[node]
    if not run_ins:
        return all(isinstance(line.block, Note) for line in lines)
    if run_ins[0] is lines[0]:
        return len(run_ins) > 1 or len(lines) == 1 or peers.lists >= peers.prose
    if len(run_ins) == 1:
        return peers.lists > peers.prose
    # Among rules of plain prose, a few labelled points are one rule's details.
    return len(run_ins) > 4 or peers.prose < max(4, 3 * peers.lists)


def _stands_alone(item: Line | Node) -> bool:
    if isinstance(item, Node):
        return item.kind != "item"
    return isinstance(item.block, Note) or (
        isinstance(item.block, Table) and holds_rules(item.block)
    )


def _is_subtitle(items: list[Line | Node], fields: set[Line | Node]) -> bool:
    """A short line between a name and its values, such as a spell's school."""
    first = items[0]
    if len(items) < 2 or not isinstance(first, Line) or not isinstance(first.block, Paragraph):
        return False
    text = first.block.text
    if first.block.marker or ends_sentence(text.plain) or text.plain.endswith(":"):
        return False
    set_off = text.is_all(ITALIC) or is_capitals(text.plain)
    return items[1] in fields and (
        is_title(text.plain, 10) or (set_off and word_count(text.plain) < 16)
    )


def _note(note: Note) -> Entry:
    return Entry("note", note.mark, note.position, (note,), body=list(note.blocks))


def _add_table(part: Part, items: list[Item]) -> None:
    """Under no heading, a table has a section to itself, which the rest of it shares."""
    first = next((item for item in items if isinstance(item, Entry)), None)
    if part.title is not None or first is None:
        part.items += items
        return
    last = _last_table(part)
    if last is not part and _header(last) == _header_of(first):
        last.items += items
    else:
        part.items.append(Part(None, first.position._replace(end_line=first.position.line), items))


def _last_table(part: Part) -> Part:
    """The untitled section that ends this one, if any; else this one."""
    last = part.items[-1] if part.items else None
    return last if isinstance(last, Part) and last.title is None else part


def _header(part: Part) -> list[str] | None:
    first = next((item for item in part.items if isinstance(item, Entry)), None)
    return _header_of(first) if first else None


def _header_of(entry: Entry) -> list[str] | None:
    columns = entry.columns
    return [slug(label) for label in (columns.name_label, *columns.labels)] if columns else None
