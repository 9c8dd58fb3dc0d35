"""Settle the headings that could be a rule or a section, by what the headings beside them are."""

from ruledex.document.tree import Note, Paragraph, Table
from ruledex.entries.outline import Line, Node
from ruledex.entries.run_ins import opening_lines
from ruledex.layout.columns import holds_rules
from ruledex.text.phrases import word_count

_REAL_PROSE = 35  # words; fewer only introduce what follows
_FEW = 4


class Peers:
    """The headings of one section."""

    def __init__(self, nodes: list[Node]) -> None:
        headings = [node for node in nodes if node.kind == "heading" and node.items]
        self._run_ins = {node: opening_lines(node.lines()) for node in headings}
        simple = [node for node in headings if not node.children() and not _lists_rows(node)]
        self._prose = sum(not self._run_ins[node] for node in simple)
        self._lists = len(headings) - sum(len(self._run_ins[node]) < 2 for node in simple)
        # Nearly all open on a text of their own: this is a list of rules, some with details.
        described = sum(map(_opens_on_prose, headings))
        self._are_rules = self._prose > 1 and described >= max(_FEW + 1, 0.8 * len(headings))

    def holds_entries(self, node: Node) -> bool:
        lines, run_ins = node.lines(), self._run_ins[node]
        if node.children() or _has_table(node):
            return True
        if not run_ins:
            return all(isinstance(line.block, Note) for line in lines)
        if run_ins[0] is lines[0]:
            return len(run_ins) > 1 or len(lines) == 1 or self._lists >= self._prose
        if self._are_rules and all(line.depth for line in run_ins) and len(run_ins) <= 2 * _FEW:
            return False
        if len(run_ins) == 1:
            return self._lists > self._prose
        # Among rules of plain prose, a few labelled points or short values are one rule's details.
        are_details = len(run_ins) <= _FEW or _are_short(run_ins)
        return not are_details or self._prose < max(_FEW, 3 * self._lists)

    def own_text(self, node: Node) -> list[Line]:
        """Among rules of plain prose, one that adds a table or smaller rules is a rule still."""
        among_rules = self._are_rules or self._prose >= max(2, self._lists / 2)
        if not among_rules or any(child.kind == "item" for child in node.children()):
            return []
        lines, run_ins = node.lines(), self._run_ins[node]
        end = lines.index(run_ins[0]) if len(run_ins) > 1 else len(lines)
        own = [
            line
            for line in lines[:end]
            if isinstance(line.block, Paragraph) or _only_illustrates(line)
        ]
        size = sum(
            word_count(line.block.text.plain) for line in own if isinstance(line.block, Paragraph)
        )
        enough = _REAL_PROSE // 2 if self._are_rules else _REAL_PROSE
        return own if size >= enough and own[0] is node.items[0] else []


def _opens_on_prose(node: Node) -> bool:
    lines = node.items[:2]
    return any(
        isinstance(line, Line)
        and isinstance(line.block, Paragraph)
        and not line.is_sure
        and word_count(line.block.text.plain) >= 8
        for line in lines
    )


def _lists_rows(node: Node) -> bool:
    return any(isinstance(line.block, Table) and not line.values for line in node.lines())


def _only_illustrates(line: Line) -> bool:
    return isinstance(line.block, Table) and not holds_rules(line.block)


def _has_table(node: Node) -> bool:
    return any(isinstance(line.block, Table) for line in node.lines())


def _are_short(lines: list[Line]) -> bool:
    return sum(word_count(line.values[0].text.plain) <= 3 for line in lines) * 2 > len(lines)
