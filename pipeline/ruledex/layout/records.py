"""Give each line inside a rule its role, by what the rules of its pattern have in common."""

from collections import Counter
from collections.abc import Iterator

from ruledex.core.words import slug
from ruledex.document.rich import ITALIC
from ruledex.document.tree import Note, Table
from ruledex.layout.columns import holds_rules
from ruledex.layout.fields import Recurrence, is_value_like, opening_block
from ruledex.layout.measures import LONE_TITLE, SEVERAL
from ruledex.layout.model import Line, Node, Pair, Pattern
from ruledex.layout.parts import (
    LONG_PART,
    Item,
    LabelLook,
    could_open_part,
    label_look,
    own_names,
    with_parts,
)
from ruledex.layout.patterns import could_be_subtitle, value_lines
from ruledex.layout.values import is_list_of_values, plain_value
from ruledex.text.labels import EMPHASISED
from ruledex.text.phrases import (
    ends_sentence,
    is_capitals,
    is_listed,
    is_numeric,
    is_title,
    may_be_value,
)

_SHORT_VALUE = 60  # characters
_MOST_PARTS = 5  # for a lone rule; twice that in a series
_MANY_LABELS = 300
_LONG_SERIES = 20  # rules


class Records:
    """Reads the rules of one pattern. `headings` gives the field subheadings of each."""

    def __init__(
        self, pattern: Pattern, headings: dict[Node, list[Node]], recurrence: Recurrence
    ) -> None:
        self._size, self._headings, self._recurrence = len(pattern.members), headings, recurrence
        self._is_firm, self._is_item = pattern.is_firm, pattern.members[0].kind == "item"
        self._looks = {node.look for node in pattern.members}
        self._subheadings = Counter({node: len(node.children()) for node in pattern.members})
        self._counts: Counter[str] = Counter()
        looks: dict[LabelLook, Counter[str]] = {}
        for node in pattern.members:
            lines = [x for x in value_lines(node, headings.get(node, []), recurrence) if x.values]
            self._counts.update({slug(value.label) for line in lines for value in line.values})
            for line in lines:
                looks.setdefault(label_look(line), Counter())[slug(line.values[0].label)] += 1
        self._field_looks = {look for look, found in looks.items() if pattern.usual & found.keys()}
        self._parts = own_names(pattern, headings) if self._is_firm else set()
        # `At Higher Levels` is set as a part is, but far outnumbers any other label set so.
        tops = (found.most_common(2) for found in looks.values())
        self._leading = {
            top[0][0]
            for top in tops
            if top[0][1] >= max(SEVERAL, self._size / 10, SEVERAL * top[-1][1] * (len(top) - 1))
        }

    def read(self, node: Node) -> list[Item]:
        """Settle the inside of a rule. What it does not take is removed from it, and returned."""
        headings = self._headings.get(node, [])
        after = _cut_at_name(node)
        after[:0] = _cut_at_list(node, _MOST_PARTS * (1 + self._is_firm))
        node.items = list(_with_text_after(node.items, headings))
        lines = node.lines()
        labelled = set(self._recurrence.labelled(lines))
        opening = set(opening_block(lines, labelled))
        for line in lines:
            if line in labelled and line.role == "text" and self._is_field(line, line in opening):
                line.decide("field", self._why(line), "part")
        _find_subtitles(node)
        _carry_values(lines)
        mine = [item for item in node.items if self._takes(node, item, headings)]
        taken = set(mine)
        outside = [item for item in node.items if item not in taken]
        for child in (item for item in mine if isinstance(item, Node)):
            outside += self._read_subheading(child, child in headings)
        node.items = with_parts(mine) if node.kind == "heading" else mine
        return outside + after

    def _why(self, line: Line) -> str:
        count = self._counts[slug(line.values[0].label)] if line.values else 0
        return f"{count} of the {self._size} rules of its pattern have this label"

    def _is_field(self, line: Line, in_opening: bool) -> bool:
        if line.fixed or isinstance(line.block, Table) or not line.label:
            return bool(line.fixed) or self._recurrence.are_fields(line.values)
        if line in self._parts:
            return False
        label = line.values[0].label
        count, is_short = self._counts[slug(label)], is_value_like(line)
        is_alike = label_look(line) in self._field_looks
        if is_listed(label, "field_labels") or slug(label) in self._leading:
            return True
        if count >= max(2, self._size / (10 if is_short else 4 if is_alike else 1.5)):
            return True
        if not self._is_firm and self._recurrence.is_usual(label):
            return True
        # Hundreds of labels, one for each rule, would make a table of empty columns.
        if len(self._counts) > _MANY_LABELS and count < 2:
            return False
        is_figure = line.is_sure or (in_opening and line.label.style in EMPHASISED)
        if self._size == 1 and is_short and is_figure and len(self._counts) >= SEVERAL:
            return True
        is_brief = len(plain_value(line.values[0])) <= _SHORT_VALUE
        if self._size == 1 and not self._recurrence.is_field(label) and len(self._counts) == 1:
            return in_opening and not self._is_item and not ends_sentence(line.text.plain)
        if in_opening and not is_alike:
            return is_brief and not line.depth and (is_short or not self._field_looks)
        if in_opening:
            return is_short or is_brief or (self._size == 1 and self._recurrence.is_field(label))
        return is_alike and is_short and (count > 1 or line.is_sure) and bool(line.label.body)

    def _takes(self, node: Node, item: Item, headings: list[Node]) -> bool:
        if node.kind != "heading" or item.fixed in ("part", "field", "text"):
            return item.fixed not in ("name", "section")
        if isinstance(item, Node):
            is_few = self._subheadings[node] - len(headings) <= _MOST_PARTS
            is_own = item.pattern is not None or item.fixed is not None
            return (
                item in headings
                or item.kind == "item"
                or (not is_own and is_few and self._is_detail(item))
            )
        return item.role != "text" or not _stands_alone(item) or self._is_own_table(node, item)

    def _is_own_table(self, node: Node, line: Line) -> bool:
        """In a long series of rules, the roll table that one of them prints is part of its text."""
        if not isinstance(line.block, Table) or line.fixed or self._size < _LONG_SERIES:
            return False
        has_text = any(ends_sentence(other.text.plain) for other in node.lines())
        return has_text and all(is_numeric(row.cells[0].text.plain) for row in line.block.rows[1:])

    def _is_detail(self, child: Node) -> bool:
        """In a series of rules, a subheading over text alone is a part of its rule."""
        is_text = child.kind == "heading" and not any(n.pattern for n in child.walk())
        is_text = is_text and not any(isinstance(x.block, Table) for x in child.all_lines())
        return (
            self._is_firm
            and is_text
            and sum(line.is_sure for line in child.lines()) <= LONG_PART
            and child.look not in self._looks
            and len(list(child.walk())) <= SEVERAL
        )

    def _read_subheading(self, node: Node, is_field: bool) -> list[Item]:
        """Settle a subheading, and give back the rules and tables of rules found under it."""
        if node.kind != "heading" or node.fixed == "text":
            node.decide("text", "it lies inside a rule")
            return []
        if is_field:
            node.decide("field", "it comes back under other names", "section")
        elif is_field := sum(map(could_open_part, node.lines())) >= SEVERAL and not node.fixed:
            node.decide("field", "it heads several parts of one rule", "section")
        else:
            node.decide("part", "it is a subheading of one rule in a series", "name")
        after, lines = _cut_at_name(node), node.lines()
        for line in self._recurrence.labelled(lines) if is_field else ():
            if is_value_like(line) and self._is_field(line, in_opening=False):
                line.decide("field", self._why(line), "part")
        _carry_values(lines, loosely=True)
        outside = [item for item in node.items if _is_apart(item)]
        node.items = [item for item in node.items if not _is_apart(item)]
        for child in node.children():
            outside += self._read_subheading(child, is_field=False)
        if is_field:
            node.items = with_parts(node.items)
        return outside + after


def _cut_at_name(node: Node) -> list[Item]:
    """Remove and give what stands from the first line that a correction takes out of the rule."""
    ends = (
        at
        for at, x in enumerate(node.items)
        if isinstance(x, Line) and x.paragraph and x.fixed in ("name", "section")
    )
    end = next(ends, len(node.items))
    node.items, after = node.items[:end], node.items[end:]
    return after


def _cut_at_list(node: Node, most: int) -> list[Item]:
    """Remove and give a long list of named texts, under a title that has hardly any values."""
    lines = node.lines()
    named = [line for line in lines if could_open_part(line) and not is_value_like(line)]
    values = sum(len(line.values) for line in lines if line.label and is_value_like(line))
    is_free = node.kind != "card" and not any(item.fixed for item in node.items)
    if not is_free or len(named) <= most or len(named) < 2 * values:
        return []
    start = node.items.index(named[0])
    node.items, after = node.items[:start], node.items[start:]
    return after


def _stands_alone(line: Line) -> bool:
    block = line.block
    is_rules = isinstance(block, Table) and (line.fixed == "name" or holds_rules(block))
    return (is_rules and line.fixed != "text") or isinstance(block, Note)


def _is_apart(item: Item) -> bool:
    if isinstance(item, Node):
        return item.fixed in ("name", "section") or item.pattern is not None or item.kind == "group"
    return item.role == "text" and _stands_alone(item)


def _with_text_after(items: list[Item], headings: list[Node]) -> Iterator[Item]:
    """Sentences after the short value of the last subheading are the rule's own text again."""
    yield from items
    last = items[-1] if items else None
    if isinstance(last, Node) and last in headings and not last.children():
        lines = last.lines()
        short = next((at for at, x in enumerate(lines) if ends_sentence(x.text.plain)), 0)
        after = lines[short]
        if short and not (after.values or after.marker or lines[short - 1].text.plain[-1:] == ":"):
            del last.items[short:]
            yield from lines[short:]


def _find_subtitles(node: Node) -> None:
    """Short lines before or among a rule's first values, such as a spell's school."""
    items = node.items[: 2 * SEVERAL + 1]
    for at, line in enumerate(items[:-1]):
        if not isinstance(line, Line) or line.role != "text":
            continue
        if not could_be_subtitle(line):
            if at or ends_sentence(line.text.plain) is False:
                break
            continue
        text, ahead = line.text, items[at + 1 : at + SEVERAL]
        above = items[at - 1] if at else None
        if isinstance(above, Line) and above.values and not above.values[-1].blocks:
            continue
        is_set_off = text.is_all(ITALIC) or is_capitals(text.plain)
        is_like = not line.marker or any(isinstance(x, Line) and x.marker for x in items[:at])
        if any(x.role in ("field", "subtitle") for x in ahead) or (at and line.marker):
            is_subtitle = is_like and (is_set_off or is_title(text.plain, LONE_TITLE + SEVERAL))
        else:
            is_subtitle = not at and node.kind != "item" and is_list_of_values(text.plain)
        if is_subtitle:
            line.decide("subtitle", "it is a short line among the rule's first values", "text")


def _carry_values(lines: list[Line], loosely: bool = False) -> None:
    """A label with nothing after it takes what is printed below. `loosely`, so does any figure."""
    label, wants_list, is_empty = "", False, False
    seen: Counter[str] = Counter()
    for line in lines:
        if is_empty and line.label and line.label.style == "bare" and not line.fixed:
            line.role = "text"
        if line.role == "field" and line.values:
            label, is_empty = line.values[-1].label, not line.values[-1].blocks
            wants_list = is_empty
            seen[label] += is_empty
            if is_empty and seen[label] > 1:
                line.values[-1] = Pair(f"{label} {seen[label]}", ())
            continue
        is_value = line.paragraph is not None and may_be_value(label, line.text.plain)
        is_figure = loosely and label and line.paragraph and not ends_sentence(line.text.plain)
        goes_on = (wants_list and line.depth) or (is_empty and is_value) or is_figure
        if line.role == "text" and not line.fixed and goes_on:
            line.values = []
            line.decide("field", f"it is the value of «{label}»", "text")
        else:
            label, wants_list = "", False
        is_empty = False
