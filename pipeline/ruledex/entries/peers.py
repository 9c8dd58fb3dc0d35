"""Settle the headings that could be a rule or a section, by what the headings beside them are."""

from ruledex.document.phrases import word_count
from ruledex.document.tree import Note, Paragraph, Table
from ruledex.entries.outline import Line, Node
from ruledex.entries.run_ins import opening_lines

_REAL_PROSE = 35  # words; fewer only introduce what follows
_FEW = 4


class Peers:
    """The headings of one section."""

    def __init__(self, nodes: list[Node]) -> None:
        headings = [node for node in nodes if node.kind == "heading" and node.items]
        self._run_ins = {node: opening_lines(node.lines()) for node in headings}
        simple = [node for node in headings if not node.children() and not _has_table(node)]
        self._prose = sum(not self._run_ins[node] for node in simple)
        self._lists = len(headings) - sum(len(self._run_ins[node]) < 2 for node in simple)

    def holds_entries(self, node: Node) -> bool:
        lines, run_ins = node.lines(), self._run_ins[node]
        if node.children() or _has_table(node):
            return True
        if not run_ins:
            return all(isinstance(line.block, Note) for line in lines)
        if run_ins[0] is lines[0]:
            return len(run_ins) > 1 or len(lines) == 1 or self._lists >= self._prose
        if len(run_ins) == 1:
            return self._lists > self._prose
        # Among rules of plain prose, a few labelled points or short values are one rule's details.
        are_details = len(run_ins) <= _FEW or _are_short(run_ins)
        return not are_details or self._prose < max(_FEW, 3 * self._lists)

    def own_text(self, node: Node) -> list[Line]:
        """Among rules of plain prose, one that adds a table or smaller rules is a rule still."""
        if self._prose < max(2, self._lists / 2) or any(c.kind == "item" for c in node.children()):
            return []
        lines, run_ins = node.lines(), self._run_ins[node]
        end = lines.index(run_ins[0]) if len(run_ins) > 1 else len(lines)
        own = [line for line in lines[:end] if isinstance(line.block, Paragraph)]
        size = sum(
            word_count(line.block.text.plain) for line in own if isinstance(line.block, Paragraph)
        )
        return own if size >= _REAL_PROSE and own[0] is node.items[0] else []


def _has_table(node: Node) -> bool:
    return any(isinstance(line.block, Table) for line in node.lines())


def _are_short(lines: list[Line]) -> bool:
    return sum(word_count(line.values[0].text.plain) <= 3 for line in lines) * 2 > len(lines)
