"""Decide, for each heading and card, whether it is a rule or a section of rules."""

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import slug
from ruledex.document.rich import ITALIC
from ruledex.document.tree import Block, Note, Paragraph, Table
from ruledex.entries.model import Entry, Part, Shape, Value
from ruledex.entries.names import named_entry
from ruledex.entries.outline import Line, Node
from ruledex.entries.peers import Peers
from ruledex.entries.recurrence import Recurrence
from ruledex.entries.rows import table_entries
from ruledex.entries.run_ins import RunIns, doubtful_ending
from ruledex.entries.values import is_list_of_values
from ruledex.layout.columns import holds_rules
from ruledex.text.phrases import ends_sentence, is_capitals, is_title, may_be_value, word_count

Item = Block | Entry | Part


class Finder:
    """`names` are the language's words for the values that have no printed label."""

    def __init__(self, root: Node, names: dict[str, str]) -> None:
        self._recurrence = Recurrence(root)
        self._names = names
        self.diagnostics: list[Diagnostic] = []

    def section(self, node: Node) -> Part:
        part = Part(node.title.plain if node.title else None, node.position)
        run_ins = RunIns(node.lines(), self._recurrence, self._names, self.diagnostics)
        peers = Peers(node.children())
        for item in node.items:
            if isinstance(item, Node):
                run_ins.close()
                part.items += self._read(item, peers)
            elif isinstance(item.block, Table):
                run_ins.close()
                _add_table(
                    part,
                    table_entries(
                        item.block, part.title or "", self._names["column"], self.diagnostics
                    ),
                )
            elif isinstance(item.block, Note):
                run_ins.close()
                _last_table(part).items.append(_note(item.block))
            elif (found := run_ins.read(item)) is not None:
                part.items.append(found)
        run_ins.close()
        self.diagnostics += filter(None, [doubtful_ending(part.items)])
        return part

    def _read(self, node: Node, peers: Peers) -> list[Item]:
        if node.title is None or not node.title.plain:
            return [self.section(node)]
        fields = self._recurrence.field_lines(node)
        if node.kind in ("item", "card"):
            return [self._entry(node, node.items, fields, [])]
        headings = self._recurrence.field_headings(node)
        if fields or headings:
            taken = {*fields, *headings}
            own = [item for item in node.items if item in taken or not _stands_alone(item)]
        elif node.kind != "heading" or not node.items:
            own = []
        else:
            own = [*peers.own_text(node)] if peers.holds_entries(node) else node.items
        if not own:
            return [self.section(node)]
        # What the rule does not take goes into a section of the same title.
        mine = set(own)
        below = Node("heading", node.title, node.position)
        below.items = [item for item in node.items if item not in mine]
        entry = self._entry(node, own, fields, headings)
        return [entry, self.section(below)] if below.items else [entry]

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
            elif at < 2 and not entry.values and _is_subtitle(items[at : at + 2], taken, shape):
                entry.values.append(Value(self._names["subtitle"], (item.block,)))
            elif takes_list and (item.depth or _is_bare_value(entry, item)):
                label, blocks, _ = entry.values[-1]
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
    label, blocks, _ = entry.values[-1]
    return (
        not blocks
        and isinstance(line.block, Paragraph)
        and may_be_value(label, line.block.text.plain)
    )


def _stands_alone(item: Line | Node) -> bool:
    if isinstance(item, Node):
        return item.kind != "item"
    return isinstance(item.block, Note) or (
        isinstance(item.block, Table) and holds_rules(item.block)
    )


def _is_subtitle(items: list[Line | Node], fields: set[Line | Node], shape: Shape) -> bool:
    """A short line under a name, such as a spell's school: before its values, or made of some."""
    first = items[0]
    if len(items) < 2 or not isinstance(first, Line) or not isinstance(first.block, Paragraph):
        return False
    text = first.block.text
    if first.block.marker or ends_sentence(text.plain) or text.plain.endswith(":"):
        return False
    if items[1] not in fields:
        return shape != "item" and is_list_of_values(text.plain)
    set_off = text.is_all(ITALIC) or is_capitals(text.plain)
    return is_title(text.plain, 10) or (set_off and word_count(text.plain) < 16)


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
