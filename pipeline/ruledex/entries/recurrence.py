"""Tell fields from rules: a label that recurs under different names is a field."""

from collections import defaultdict
from collections.abc import Iterable

from ruledex.core.words import slug
from ruledex.document.tree import Paragraph, Table
from ruledex.entries.model import Value
from ruledex.entries.outline import Line, Node
from ruledex.entries.values import statistics
from ruledex.text.phrases import is_listed

_SHORT_VALUE = 60  # characters
_MOST_FIELD_HEADINGS = 8
_MANY_LABELS = 1000


class Recurrence:
    """For each label and subheading, the names that it is printed under."""

    def __init__(self, root: Node) -> None:
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._parents: defaultdict[str, set[str]] = defaultdict(set)
        for node in root.walk():
            name = slug(node.title.plain) if node.title else None
            for line in node.lines():
                if name is not None:
                    self._count(line.values, name)
                if line.label and isinstance(line.block, Paragraph):
                    stats = statistics(line.label.body, line.block)
                    self._count(stats[0] if stats else [], slug(line.label.name.plain))
            for child in node.children() if name else ():
                if child.kind == "heading" and child.title:
                    self._parents[slug(child.title.plain)].add(name or "")
        self._most = max(map(len, self._names.values()), default=0)

    def _count(self, values: Iterable[Value], name: str) -> None:
        for value in values:
            self._names[slug(value.label)].add(name)

    def count(self, label: str) -> int:
        return len(self._names.get(slug(label), ()))

    def is_field(self, label: str) -> bool:
        return self.count(label) > 1 or is_listed(label, "field_labels")

    def are_fields(self, values: list[Value]) -> bool:
        labels = {value.label for value in values if value.label}
        return sum(map(self.is_field, labels)) * 2 > len(labels)

    def field_lines(self, node: Node) -> list[Line]:
        """The lines of a heading or a card that are its values; none if they are rules."""
        lines = node.lines()
        candidates = [line for line in lines if self._is_labelled(line)]
        opening = self._opening(lines)
        values = [value for line in candidates for value in line.values]
        leading = {v.label for line in opening for v in line.values if self.is_field(v.label)}
        starts_on_field = bool(opening) and self.are_fields(opening[0].values)
        enclosed = node.kind in ("card", "item")
        if not (enclosed or self.are_fields(values) or (starts_on_field and len(leading) > 1)):
            return []
        first = set(opening if node.kind == "card" or starts_on_field else ())
        return [line for line in candidates if self._is_value(line, line in first)]

    def _is_labelled(self, line: Line) -> bool:
        if line.is_sure or not line.values:
            return line.is_sure
        label = line.label
        if label and label.body and (label.runs_on or label.style not in ("bold", "italic")):
            # "Mot. Suite" opens many a sentence: it must recur widely to be a label.
            return self.count(line.values[0].label) >= max(3, self._most // 10)
        return self.are_fields(line.values)

    def _opening(self, lines: list[Line]) -> list[Line]:
        """The labelled lines at the top, under at most a subtitle and a line of flavour."""
        start = next((at for at, line in enumerate(lines[:3]) if self._is_labelled(line)), None)
        if start is None:
            return []
        end = start
        while end < len(lines) and self._is_labelled(lines[end]):
            end += 1
        return lines[start:end]

    def _is_value(self, line: Line, in_opening: bool) -> bool:
        if isinstance(line.block, Table) or not line.label:
            return self.are_fields(line.values)
        label = line.values[0].label
        if in_opening:
            short = len(line.values[0].text.plain) <= _SHORT_VALUE
            is_own = short and not line.depth
            # Hundreds of labels, one for each rule, would make a table of empty columns.
            if len(self._names) <= _MANY_LABELS and (is_own or self.is_field(label)):
                return True
        # Two monsters that share a trait do not make it a column of the bestiary.
        return self.count(label) >= max(2, self._most // 10) or is_listed(label, "field_labels")

    def field_headings(self, node: Node) -> list[Node]:
        """The subheadings that recur under other names, if they are most of them."""
        children = node.children()
        recurring = [
            child
            for child in children
            if child.kind == "heading" and child.title and child.items and not child.children()
            if len(self._parents.get(slug(child.title.plain), ())) > 1
            if not any(isinstance(line.block, Table) for line in child.lines())
        ]
        if len(recurring) > _MOST_FIELD_HEADINGS:
            return []  # rules that several lists share, such as the talents of two trees
        if recurring and self.field_lines(node):
            return recurring
        # One that lists rules of its own stays a section, unless the name above has other fields.
        fields = [
            child
            for child in recurring
            if sum(line.is_sure for line in child.lines()) < 2 or self.field_lines(child)
        ]
        if len(recurring) * 2 < len(children):
            return []
        return recurring if len(fields) > 1 else fields
