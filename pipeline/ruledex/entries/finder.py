"""Turn an outline with its roles into sections and entries. Nothing more is decided here."""

import re
from collections.abc import Iterable, Iterator

from ruledex.core.diagnostics import Diagnostic, doubt
from ruledex.core.words import slug
from ruledex.document.tree import Block, Furniture, Note, Paragraph, Table, on_one_line
from ruledex.entries.model import Blocks, Entry, Part, Shape, Value, placed_entries
from ruledex.entries.names import named_entry
from ruledex.entries.rows import table_entries
from ruledex.layout.model import SUBTITLE, Line, Node, Pair

_STARS = re.compile(r"(?<=\w)\*+(?=$| \()")

Item = Block | Entry | Part


class Finder:
    """`names` are the language's words for the values that have no printed label."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self.diagnostics: list[Diagnostic] = []
        self.furniture: list[Furniture] = []

    def section(self, node: Node) -> Part:
        heading = node.opening.heading if node.opening else None
        part = Part(heading.text.plain if heading else node.name or None, node.position)
        part.doubts += _doubts([*filter(None, [node.opening]), *node.lines()])
        for item in node.items:
            if isinstance(item, Node):
                is_rule = item.role == "name"
                part.items.append(self._entry(item) if is_rule else self.section(item))
            elif isinstance(item.block, Table) and item.fixed != "text":
                _add_table(part, self._rows(item, item.block, part.title or ""))
            elif isinstance(item.block, Note):
                _last_table(part).items.append(_note(item.block))
            else:
                part.items.append(item.block)
        return part

    def _rows(self, line: Line, table: Table, title: str) -> list[Item]:
        column = self._names["column"]
        items = table_entries(table, title, column, self.diagnostics, line.name_column)
        for entry, _ in (
            placed_entries(Part(None, table.position, items)) if line.collection else ()
        ):
            entry.collection = line.collection
        return items

    def _entry(self, node: Node) -> Entry:
        assert node.title
        assert node.opening
        shape: Shape = "heading" if node.kind in ("root", "group") else node.kind
        printed = _printed(node.all_lines())
        position = node.position.through(printed[-1].position)
        entry = named_entry(shape, node.title, position, printed)
        entry.qualifier = " ".join(dict.fromkeys((entry.qualifier, node.qualifier))).strip()
        if (bare := _STARS.sub("", entry.name)) != entry.name and not entry.marks:
            entry.aliases += (bare,)  # no note has that star, but the text calls it by this name
        entry.pattern = node.kin
        entry.collection = node.opening.collection
        entry.doubts += _doubts(node.all_lines()) if node.role == "name" else []
        self._add_values(entry, node.values)
        opening = node.opening
        if node.kind == "run_in" and opening.label:
            text = opening.rest if node.role == "name" else opening.label.body
            entry.body += [Paragraph(text, node.position)] if text else []
        body, parts = self._contents(entry, node.items, opening.depth * (node.kind == "run_in"))
        entry.body += body
        if parts:
            blocks = tuple(block for part in parts for block in part.printed)
            entry.values.append(Value("", blocks, tuple(parts)))
        return entry

    def _contents(
        self, entry: Entry, items: list[Line | Node], depth: int = 0
    ) -> tuple[list[Block], list[Entry]]:
        """Give the entry the values among the items. The text and the parts are returned."""
        body: list[Block] = []
        parts: list[Entry] = []
        for item in items:
            if isinstance(item, Node) and item.role == "part":
                parts.append(self._entry(item))
            elif isinstance(item, Node) and item.role == "field":
                self._add_subheading(entry, item)
            elif isinstance(item, Node):
                body += _printed(item.all_lines())
            elif item.role == "subtitle":
                block = (
                    item.paragraph._replace(marker="", depth=0) if item.paragraph else item.block
                )
                self._add_values(entry, [Pair(SUBTITLE, (block,))])
            elif item.role == "field" and (item.values or not entry.values):
                self._add_values(entry, item.values or [Pair("", (item.block,))])
                body += [Paragraph(item.rest, item.block.position)] if item.rest else []
            elif item.role == "field":
                last = entry.values[-1]
                entry.values[-1] = last._replace(blocks=(*last.blocks, item.block))
            elif depth and item.paragraph:
                body.append(item.paragraph._replace(depth=max(item.depth - depth, 0)))
            else:
                body.append(item.block)
        return body, parts

    def _add_subheading(self, entry: Entry, node: Node) -> None:
        place = len(entry.values)
        _, parts = self._contents(entry, node.items)
        own = (item for item in node.items if isinstance(item, Node) or item.role != "field")
        blocks = _printed(x for i in own for x in (i.all_lines() if isinstance(i, Node) else [i]))
        is_taken = any(slug(value.label) == slug(node.name) for value in entry.values[:place])
        if blocks:
            label = f"{node.name} 2" if is_taken else node.name
            entry.values.insert(place, Value(label, blocks, tuple(parts)))
        else:
            self.furniture.append(Furniture("label", node.name, node.position))

    def _add_values(self, entry: Entry, pairs: Iterable[Pair]) -> None:
        for label, blocks in pairs:
            if label == SUBTITLE:
                label = self._names["subtitle"]
                twins = [v.plain for v in entry.values if v.label.startswith(label)]
                if on_one_line(blocks).plain in twins:  # as on both cards of one rule
                    self.furniture.append(Furniture("header", twins[-1], blocks[0].position))
                    continue
                count = len(twins)
                label += f" {count + 1}" if count else ""
            entry.values.append(Value(label or self._names["other"], blocks))


def _printed(lines: Iterable[Line]) -> Blocks:
    return tuple(line.heading or line.block for line in lines)


def _doubts(lines: Iterable[Line]) -> Iterator[Diagnostic]:
    for line in lines:
        if line.doubt and line.runner_up:
            is_named = line.label and line.runner_up in ("name", "part", "field")
            words = line.label.name if line.label and is_named else line.text
            yield doubt(line.block.position, line.doubt, words.plain, line.runner_up)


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
