"""Tell which titles stand over values: a label that recurs under different names is a field."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ruledex.core.words import slug
from ruledex.document.tree import Table
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import BARE_TITLE, MOST, SEVERAL, SHORT_VALUE
from ruledex.layout.model import Line, Node, Pair
from ruledex.layout.values import plain_value, statistics
from ruledex.text.labels import EMPHASISED
from ruledex.text.phrases import (
    ends_sentence,
    is_listed,
    is_numeric,
    is_sentence,
    is_title,
    word_count,
)

_MOST_FIELD_HEADINGS = 8
_BEFORE_VALUES = 3  # lines: a subtitle and a line of flavour may come first


class Recurrence:
    """For each label and subheading, the names that it is printed under."""

    def __init__(self, root: Node) -> None:
        _read_bare_labels(root)
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        self._parents: defaultdict[str, set[str]] = defaultdict(set)
        for node in root.walk():
            for child in node.children() if node.title else ():
                if child.kind == "heading" and child.items:
                    self._parents[slug(child.name)].add(slug(node.name))
        self._count_under(root, "")
        self._most = max(map(len, self._names.values()), default=0)

    def _count_under(self, node: Node, name: str) -> None:
        own = slug(node.name)
        # Figures under a subheading that recurs belong to the name above it.
        name = f"{name}/{own}" if name and self.recurs(node) else own
        for line in node.lines():
            if node.title and line.values:
                self._count(line.values, name if is_value_like(line) else own)
            if line.label and line.paragraph:
                stats = statistics(line.label.body, line.paragraph)
                self._count(stats[0] if stats else [], slug(line.label.name.plain))
        self._count(node.values, own)
        for child in node.children():
            self._count_under(child, name)

    def _count(self, values: Iterable[Pair], name: str) -> None:
        for value in values:
            self._names[slug(value.label)].add(name)

    def count(self, label: str) -> int:
        return len(self._names.get(slug(label), ()))

    def recurs(self, node: Node) -> bool:
        """Whether a subheading is printed under several names."""
        is_free = node.kind == "heading" and node.fixed in (None, "field")
        return is_free and (len(self._parents.get(slug(node.name), ())) > 1 or bool(node.fixed))

    def is_field(self, label: str) -> bool:
        return self.count(label) > 1 or is_listed(label, "field_labels")

    def is_usual(self, label: str) -> bool:
        """Whether a label recurs about as widely as the document's commonest ones."""
        return self.count(label) >= max(2, self._most // 10)

    def _is_common(self, line: Line) -> bool:
        label = line.values[0].label if line.values else ""
        return self.count(label) >= SEVERAL or is_listed(label, "field_labels")

    def _opens_many(self, line: Line) -> bool:
        """`Prérequis : Feu`, as the first line of many rules."""
        label = line.values[0].label if line.values else ""
        is_common = self.count(label) > 2 * SEVERAL and is_listed(label, "field_labels")
        return is_common and is_value_like(line)

    def are_fields(self, values: list[Pair]) -> bool:
        labels = {value.label for value in values if value.label}
        return sum(map(self.is_field, labels)) * 2 > len(labels)

    def labelled(self, lines: list[Line]) -> list[Line]:
        """The lines that open on a label, or hold several values."""
        if not any(line.values or line.fixed for line in lines):
            return []
        counts = [self.count(line.values[0].label) if line.values else 0 for line in lines]
        beside = zip(lines, map(max, [0, *counts], [*counts[1:], 0]), strict=False)
        figures = _lone_figures(lines)
        found = [x for x, count in beside if x in figures or self._is_labelled(x, count)]
        return list(_outside_parts(found))

    def _is_labelled(self, line: Line, beside: int) -> bool:
        """`beside` is how often the commoner of its neighbours' labels recurs."""
        if line.fixed or line.is_sure or not line.values:
            return line.fixed == "field" or (line.is_sure and not line.fixed)
        label, count = line.label, self.count(line.values[0].label)
        if label and word_count(label.name.plain) > BARE_TITLE:
            return False  # a sentence that several rules open on
        if label and label.style == "bare":
            return min(count, beside) > 1 and count * 2 > beside and count * 10 > self._most
        if label and label.body and (label.runs_on or label.style not in EMPHASISED):
            # "Mot. Suite" opens many a sentence: it must recur widely to be a label.
            is_in_block = label.runs_on and beside > 1 and is_value_like(line)
            return count >= (2 if is_in_block else max(SEVERAL, self._most // 10))
        return self.are_fields(line.values) or (beside > 1 and is_value_like(line))

    def holds_values(self, node: Node) -> bool:
        """Whether the labelled lines under a title are its values, rather than rules."""
        lines = node.lines()
        labelled = self.labelled(lines)
        fixed = [item.fixed for item in node.items]
        if ("name" not in fixed and ("field" in fixed or "part" in fixed)) or _lone_figures(lines):
            return True
        if any(line.role == "field" for line in lines):
            return True
        if labelled == lines[:1] and _is_lone_value(lines):
            return True
        if node.kind in ("card", "item") or node.values:
            return bool(labelled or node.values)
        values = [value for line in labelled for value in line.values]
        counts = Counter(slug(value.label) for value in values if self.is_field(value.label))
        if sum(count > SEVERAL for count in counts.values()) * 2 > len(counts):
            return False  # the values of several rules that are named in the text
        opening = opening_block(lines, set(labelled))
        if opening[:1] == lines[:1] != [] and self._opens_many(lines[0]):
            return True
        # A list of rules may be printed under two titles; labels come back more often.
        rules = [x for x in labelled if not is_value_like(x) and not self._is_common(x)]
        opens_on_values = len(opening) > 1 and all(map(self._is_common, opening[:2]))
        if len(rules) > max(SEVERAL, MOST * len(labelled)) and not opens_on_values:
            return False
        leading = {v.label for line in opening for v in line.values if self.is_field(v.label)}
        starts_on_field = bool(opening) and self.are_fields(opening[0].values)
        # Other rules that share some of these names do not make them labels: values are short.
        short = [value for line in labelled if is_value_like(line) for value in line.values]
        return (
            self.are_fields(values)
            or (starts_on_field and len(leading) > 1)
            or (len(short) > SEVERAL and self.are_fields(short) and len(short) * 3 > len(values))
        )

    def field_headings(self, node: Node, holds_values: bool) -> list[Node]:
        """The subheadings that recur under other names, if they are most of them."""
        children = node.children()
        recurring = [child for child in children if self.recurs(child) and child.items]
        if not recurring:
            return _lone_headings(children, holds_values and _has_figures(node))
        # Among rules set like it, one that several lists share is a rule still.
        rules = Counter(x.look for x in children if not self.recurs(x) and self.holds_values(x))
        recurring = [
            child
            for child in recurring
            if child.fixed or (rules[child.look] < 2 and not self._heads_rules(child))
        ]
        if holds_values or any(child.fixed for child in recurring):
            return recurring if len(recurring) <= _MOST_FIELD_HEADINGS else []
        recurring = [child for child in recurring if _is_flat(child)]
        if len(recurring) >= SEVERAL and not node.lines():
            recurring = list(filter(self._is_heading, recurring))
        # Many are rules that several lists share, such as the talents of two trees.
        if len(recurring) > _MOST_FIELD_HEADINGS or len(recurring) * 2 < len(children):
            return []
        # One that lists rules of its own stays a section, unless the name above has other fields.
        fields = [
            child
            for child in recurring
            if sum(line.is_sure for line in child.lines()) < 2 or self.holds_values(child)
        ]
        is_form = sum(map(self._is_widespread, recurring)) >= SEVERAL
        return recurring if len(fields) > 1 or (is_form and node.lines()) else fields

    def _heads_rules(self, node: Node) -> bool:
        inside = list(node.walk())[1:]
        return len(inside) > SEVERAL or any(_has_figures(x) and not self.recurs(x) for x in inside)

    def _is_widespread(self, node: Node) -> bool:
        return len(self._parents.get(slug(node.name), ())) > _MOST_FIELD_HEADINGS

    def _is_heading(self, node: Node) -> bool:
        """Under two bare titles alone, a title over sentences is a rule that both speak of."""
        is_label = is_listed(node.name, "field_labels") or is_listed(node.name, "field_headings")
        is_rare = len(self._parents.get(slug(node.name), ())) < SEVERAL
        return is_label or not is_rare or all(map(is_value_like, node.lines()))


def _outside_parts(lines: list[Line]) -> Iterator[Line]:
    """Leave out `*Touché :* 5` under `**Morsure.** …`: a weaker label is that part's own."""
    in_part = False
    for line in lines:
        style = line.label.style if line.label else None
        if style == "bold":
            in_part = line.look.italic and not is_value_like(line)
        if line.fixed or not (in_part and style == "italic"):
            yield line


def _has_figures(node: Node) -> bool:
    return sum(len(line.values) for line in node.lines() if is_value_like(line)) >= SEVERAL


def _lone_headings(children: list[Node], is_stat_block: bool) -> list[Node]:
    """`Actions` under the only stat block, or subheadings that each stand over a few figures."""
    flat = [child for child in children if child.kind == "heading" and _is_flat(child)]
    listed = [
        child for child in flat if is_listed(child.name, "field_headings") and not child.fixed
    ]
    if is_stat_block:
        return listed
    is_terse = all(0 < len(x.items) <= SHORT_VALUE and is_value_like(x.lines()[0]) for x in flat)
    is_block = len(listed) > 1 and len(listed) * 2 >= len(children) == len(flat)
    return flat if is_block and is_terse and not any(x.fixed for x in flat) else []


def _is_flat(node: Node) -> bool:
    tables = (line for line in node.lines() if isinstance(line.block, Table) and not line.values)
    return not node.children() and not any(tables)


def is_value_like(line: Line) -> bool:
    """Whether what follows the label is a figure or a list, rather than sentences."""
    if isinstance(line.block, Table) or len(line.values) > 1:
        return True
    text = plain_value(line.values[0]) if line.values else line.text.plain
    if word_count(text) <= SHORT_VALUE:
        return not (ends_sentence(text) and text[0].isupper() and word_count(text) > 2)
    return not ends_sentence(text) and not text.endswith(":") and not is_sentence(text)


def opening_block(lines: list[Line], labelled: set[Line]) -> list[Line]:
    """The labelled lines at the top of a rule."""
    start = next((at for at, line in enumerate(lines[:_BEFORE_VALUES]) if line in labelled), None)
    if start is None:
        return []
    end = start
    while end < len(lines) and (lines[end] in labelled or _is_between(lines, end, labelled)):
        end += 1
    return [line for line in lines[start:end] if line in labelled]


def _is_between(lines: list[Line], at: int, labelled: set[Line]) -> bool:
    """A short line among the values does not end them."""
    is_short = is_title(lines[at].text.plain, 2 * SHORT_VALUE)
    return is_short and any(line in labelled for line in lines[at + 1 : at + _BEFORE_VALUES])


def _is_lone_value(lines: list[Line]) -> bool:
    """`Requiert : Force 13`, alone above a rule's text."""
    if len(lines) < 2 or not lines[0].is_sure or not lines[0].values or lines[1].marker:
        return False
    value = plain_value(lines[0].values[0])
    is_short = 0 < word_count(value) <= BARE_TITLE and not ends_sentence(value)
    return is_short and word_count(lines[1].text.plain) > SHORT_VALUE


def _lone_figures(lines: list[Line]) -> list[Line]:
    """`**CA** 13` over `**PV** 11`: figures after labels that no sign ends name no rules."""
    figures = [
        line
        for line in lines[: 2 * _BEFORE_VALUES]
        if line.label and line.label.style in EMPHASISED and not line.is_sure
        if is_numeric(line.label.body.plain.partition(" ")[0]) and is_value_like(line)
    ]
    return figures if len(figures) >= SEVERAL else []


def _read_bare_labels(root: Node) -> None:
    """A word alone on its line in most rules, over lines that vary, is a label."""
    groups: defaultdict[Lettering | None, list[Node]] = defaultdict(list)
    for node in root.walk():
        groups[node.look].append(node)
    for nodes in groups.values():
        holders: defaultdict[str, set[Node]] = defaultdict(set)
        followers: defaultdict[str, set[str]] = defaultdict(set)
        for node in nodes if len(nodes) >= SEVERAL else ():
            for line, below in _lone_words(node):
                holders[line.text.plain].add(node)
                followers[line.text.plain].add(below.text.plain)
        for node in nodes if holders else ():
            for line, _ in _lone_words(node):
                word = line.text.plain
                least = max(SEVERAL, len(nodes) / SEVERAL)
                if len(holders[word]) >= least and len(followers[word]) >= SEVERAL:
                    line.values, line.is_sure = [Pair(word, ())], True


def _lone_words(node: Node) -> Iterator[tuple[Line, Line]]:
    for line, below in pairwise(node.lines()):
        text = line.text.plain
        is_free = line.paragraph and not (line.values or line.marker or line.fixed)
        if is_free and line.role == "text" and is_title(text, 2) and text[-1].isalpha():
            yield line, below
