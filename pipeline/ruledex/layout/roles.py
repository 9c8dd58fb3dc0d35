"""Decide, for each title, whether it names a rule, heads a section of rules, or does both."""

from collections import Counter, defaultdict, deque

from ruledex.core.diagnostics import Diagnostic
from ruledex.document.tree import Note, Table
from ruledex.layout.columns import holds_rules
from ruledex.layout.fields import Recurrence
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import LONE_TITLE, NEARLY_ALL, REAL_PROSE, SEVERAL, SHORT_VALUE
from ruledex.layout.model import Line, Node, Pattern
from ruledex.layout.parts import Item
from ruledex.layout.records import Records
from ruledex.layout.run_ins import RunIns, opening_lines
from ruledex.layout.values import plain_value
from ruledex.text.phrases import ends_sentence, is_listed, word_count

_FEW = SEVERAL + 1


class Roles:
    """`headings` gives the field subheadings of each title that stands over values."""

    def __init__(
        self, root: Node, recurrence: Recurrence, headings: dict[Node, list[Node]]
    ) -> None:
        # The heading over nearly all else is the document's title, whatever text it has.
        sizes = {node: len(list(node.walk())) for node in root.children()}
        whole = max(SEVERAL, NEARLY_ALL * sum(sizes.values()))
        self._cover = next((node for node, size in sizes.items() if size >= whole), None)
        titles = Counter(node.look for node in root.walk())
        rules = Counter(node.look for node in root.walk() if is_plain_rule(node))
        self._name_looks = {look for look, n in rules.items() if n >= max(2, titles[look] / 5)}
        self._recurrence, self._headings = recurrence, headings
        self._records: dict[Pattern, Records] = {}
        for node in headings:
            if node.pattern and node.pattern not in self._records:
                self._records[node.pattern] = Records(node.pattern, headings, recurrence)
        self.diagnostics: list[Diagnostic] = []

    def settle(self, section: Node) -> None:
        """Settle all that a section holds."""
        alike: defaultdict[Lettering | None, list[Node]] = defaultdict(list)
        for child in section.children():
            alike[child.look].append(child)
        groups = ((nodes, self._peers(nodes)) for nodes in alike.values())
        peers = {node: own for nodes, own in groups for node in nodes}
        items: list[Item] = []
        waiting = deque(section.items)
        beside: dict[Line | None, Pattern | None] = {}
        while waiting:
            item = waiting.popleft()
            if isinstance(item, Line):
                items.append(item)
                continue
            outside = self._read(item, peers.get(item) or self._peers([item]))
            items.append(item)
            if outside and outside[0].fixed == "name":
                # A rule that a correction takes out of another is its sibling, and of its kind.
                beside |= {x.opening if isinstance(x, Node) else x: item.pattern for x in outside}
                waiting.extendleft(reversed(outside))
            elif outside:
                items.append(below := Node("heading", item.title, item.position, items=outside))
                self.settle(below)
        section.items = items
        section.items = RunIns(section, self._recurrence, self.diagnostics).items()
        for child in section.children() if beside else ():
            child.pattern = child.pattern or beside.get(child.opening)

    def _peers(self, nodes: list[Node]) -> "Peers":
        return Peers(nodes, nodes[0].look in self._name_looks, bool(self._name_looks))

    def _read(self, node: Node, peers: "Peers") -> list[Item]:
        """Decide a title. What stands under a rule but is not its own is removed and returned."""
        if _is_apparatus(node):
            node.decide("section", "it is about the book, not the game", "name")
            node.items = _as_text(node)
            return []
        is_cover = node is self._cover and not node.fixed and not node.pattern
        if node.kind == "group" or not node.name or node.fixed == "section" or is_cover:
            outside = node.items
        elif node.pattern or node.kind in ("item", "card"):
            pattern = node.pattern or Pattern(frozenset(), [node])
            records = self._records.get(pattern) or Records(pattern, {}, self._recurrence)
            node.decide("name", f"it stands over values, as {len(pattern.members)} rules do")
            outside = records.read(node)
        else:
            outside = peers.read(node)
        if node.role == "section":
            self.settle(node)
            return []
        return outside


def _is_apparatus(node: Node) -> bool:
    """Contents, credits, an index, an example of play: short of any rule with values."""
    if node.fixed or not is_listed(node.name, "apparatus"):
        return False
    # Contents are short lines. Sentences after them are rules whose own title was not seen.
    sentences = sum(ends_sentence(line.text.plain) for line in node.all_lines())
    if is_listed(node.name, "contents") and sentences >= SEVERAL:
        return False
    inside = list(node.walk())
    return len(inside) <= _FEW and not any(other.fixed for other in inside)


def _as_text(node: Node) -> list[Item]:
    lines = [line for line in node.all_lines() if line is not node.opening]
    for line in lines:
        line.role = line.fixed = "text"
    return [*lines]


class Peers:
    """The titles of one look in one section, which are mostly all rules or all sections."""

    def __init__(self, nodes: list[Node], rules_alike: bool, among_prose: bool) -> None:
        """`among_prose`: the document has titled rules of prose. `rules_alike`: in this look."""
        self._rules_alike, self._among_prose = rules_alike, among_prose
        headings = [node for node in nodes if node.kind == "heading" and node.items]
        self._run_ins = {node: opening_lines(node.lines()) for node in headings}
        simple = [node for node in headings if not node.children() and not _lists_rows(node)]
        self._prose = sum(not self._run_ins[node] for node in simple)
        self._lists = len(headings) - sum(len(self._run_ins[node]) < 2 for node in simple)
        rules = self._prose + sum(node.pattern is not None for node in headings)
        self._are_most_rules = rules > 0 and rules * 2 >= len(headings)
        # Nearly all open on a text of their own: this is a list of rules, some with details.
        described = sum(map(_opens_on_prose, headings))
        self._are_rules = self._prose > 1 and described >= max(_FEW + 1, NEARLY_ALL * len(headings))

    def read(self, node: Node) -> list[Item]:
        """Decide a title that has no values. What a rule does not take is removed and returned."""
        if node.items and not self._holds_entries(node):
            node.decide("name", "it stands over a text of its own", "section")
            return []
        own = self._own_text(node) if node.items else []
        if not node.items and self._are_most_rules and node.opening and node.opening.marker:
            node.decide("name", "it is numbered among rules", "section")
            return []
        if not own and node.fixed != "name":
            node.decide("section", "rules or tables stand under it", "name")
            return []
        node.decide("name", "it has a text of its own, as the titles set like it do", "section")
        mine = set(own)
        outside = [item for item in node.items if item not in mine]
        node.items = [*own]
        _doubt_cut(node, outside)
        return outside

    def _holds_entries(self, node: Node) -> bool:
        lines, run_ins = node.lines(), self._run_ins[node]
        if node.children() or any(isinstance(line.block, Table) for line in lines):
            return True
        if not run_ins:
            return all(isinstance(line.block, Note) for line in lines)
        if _any_fixed(run_ins):
            return True
        if run_ins[0] is lines[0]:
            return len(run_ins) > 1 or len(lines) == 1 or self._lists >= self._prose
        if len(run_ins) >= _FEW and _are_sentences(run_ins):
            return True
        if self._are_rules and all(line.depth for line in run_ins) and len(run_ins) <= 2 * _FEW:
            return False
        if len(run_ins) == 1:
            return self._lists > self._prose
        # Among rules of plain prose, a few labelled points or short values are one rule's details.
        are_details = len(run_ins) <= _FEW or _are_short(run_ins)
        return not are_details or self._prose < max(_FEW, SEVERAL * self._lists)

    def _own_text(self, node: Node) -> list[Line]:
        """Among rules of plain prose, one that adds a table or smaller rules is a rule still."""
        lines, run_ins = node.lines(), self._run_ins[node]
        end = lines.index(run_ins[0]) if len(run_ins) > 1 or _any_fixed(run_ins) else len(lines)
        if not node.fixed and not self._says_enough(node, lines[:end]):
            return []
        # A table of figures belongs to a real text; under a mere note, it is the subject.
        size = sum(word_count(line.text.plain) for line in lines[:end])
        is_text = size >= REAL_PROSE or self._are_most_rules
        own = [x for x in lines[:end] if x.paragraph or (is_text and _only_illustrates(x))]
        return own if node.fixed or own[:1] == node.items[:1] else []

    def _says_enough(self, node: Node, lines: list[Line]) -> bool:
        words = sum(word_count(line.text.plain) for line in lines)
        if self._are_most_rules and words >= (REAL_PROSE if node.children() else SHORT_VALUE):
            return True
        # In a chapter of spells or of lettered items, the text before them only introduces them.
        for child in node.children():
            is_series = child.pattern and len(child.pattern.usual) > 1 and child.pattern.is_firm
            if is_series or child.kind == "item":
                return False
        # So does the end of a line that stops on a colon.
        texts = (line.text.plain for line in lines)
        size = sum(word_count(text) - SHORT_VALUE * text.endswith(":") for text in texts)
        return self._among_prose and size >= (LONE_TITLE if self._rules_alike else REAL_PROSE)


def _doubt_cut(rule: Node, outside: list[Item]) -> None:
    """A lone table, or a few named lines, under a rule may as well be the end of its text."""
    lines = [item for item in outside if isinstance(item, Line) and not item.fixed]
    if rule.opening and 0 < len(lines) == len(outside) <= _FEW:
        what = "list" if lines[0].paragraph else "table"
        reason = f"the {what} under «{rule.name}» is read apart from its text"
        rule.opening.hesitate("section", reason)


def is_plain_rule(node: Node) -> bool:
    """A title over prose and nothing else."""
    lines = node.lines()
    is_prose = len(lines) == len(node.items) > 0 and all(line.paragraph for line in lines)
    return (
        node.kind == "heading" and not node.pattern and is_prose and len(opening_lines(lines)) < 2
    )


def _any_fixed(lines: list[Line]) -> bool:
    return any(line.fixed for line in lines)


def _opens_on_prose(node: Node) -> bool:
    return any(
        isinstance(line, Line) and not line.is_sure and word_count(line.text.plain) >= SHORT_VALUE
        for line in node.items[:2]
    )


def _lists_rows(node: Node) -> bool:
    return any(isinstance(line.block, Table) and not line.values for line in node.lines())


def _only_illustrates(line: Line) -> bool:
    return isinstance(line.block, Table) and not holds_rules(line.block)


def _are_sentences(lines: list[Line]) -> bool:
    labels = (line.label for line in lines if line.label)
    own = (x.body.plain for x in labels if x.body.plain[:1].isupper() or x.style == "bold")
    return sum(map(ends_sentence, own)) * 2 > len(lines)


def _are_short(lines: list[Line]) -> bool:
    return sum(word_count(plain_value(line.values[0])) <= SEVERAL for line in lines) * 2 > len(
        lines
    )
