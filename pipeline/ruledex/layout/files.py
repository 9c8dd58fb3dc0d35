"""Files that are one rule each, and the values that their front matter states."""

import re
from collections import Counter
from itertools import islice

from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.document.looks import FILE_TITLE, FRONT_MATTER
from ruledex.document.rich import BOLD
from ruledex.document.tree import Heading, Paragraph, Table
from ruledex.layout.columns import holds_rules
from ruledex.layout.fields import Recurrence
from ruledex.layout.headings import unmake_title
from ruledex.layout.measures import MOST, SEVERAL
from ruledex.layout.model import Line, Node, Pair

_FIGURE = re.compile(r" ?\d[\d /.,]*")


def read_stated_values(lines: list[Line]) -> None:
    """Front matter has one label a line, whatever its words. `FP 2` under each title is a value."""
    for line in filter(_is_stated, lines):
        assert isinstance(line.block, Paragraph)
        end = line.text.runs[0].end if line.text.lead(BOLD) else 0
        value = line.block._replace(text=line.text.cut(line.text.plain.find(":", end) + 1))
        line.values = [Pair(line.text.plain[:end].rstrip(" :"), (value,))]
        line.heading, line.is_sure = None, True
    if not any(_has_style(line, FILE_TITLE) for line in lines):
        return
    forms = {line: form for line in lines if (form := _form(line))}
    counts = Counter(form for line, form in forms.items() if not line.heading)
    for line, form in forms.items():
        if line.heading and isinstance(line.block, Paragraph) and counts[form] >= SEVERAL:
            unmake_title(line, "other files have the same words with another value")


def _form(line: Line) -> str:
    """What stays of a line when its value changes: its label, or its words around a figure."""
    if 0 < (end := line.text.lead(BOLD)) < len(line.text.plain):
        return line.text.plain[:end].rstrip(" :").lower()
    form, figures = _FIGURE.subn("0", line.text.plain.lower())
    return form if figures else ""


def settle_files(root: Node, recurrence: Recurrence) -> None:
    """Fix which files are one rule. Their tables and odd subheadings are part of its text."""
    for folder in list(root.walk()):
        files = list(filter(_is_file, folder.children()))
        # A folder's own page heads the files under it, and is no rule.
        heads = {node for node in files if any(map(_is_file, islice(node.walk(), 1, None)))}
        valued = {node for node in files if _states_values(node) or recurrence.holds_values(node)}
        is_series = len(valued) >= max(SEVERAL, MOST * len(files))
        for node in (node for node in files if not node.fixed):
            stated = [line for line in node.lines() if _is_stated(line) and not line.fixed]
            odd = [child for child in node.children() if not _is_usual(child, recurrence)]
            is_lone = bool(stated or is_series) and _is_small(node, odd)
            is_rule = node not in heads and (is_lone or (is_series and node in valued))
            for line in stated:
                line.fixed = "field" if is_rule else "text"
                line.decide(line.fixed, "the file's front matter states it")
            if is_rule and len(odd) <= SEVERAL:
                _keep_inside(node, odd)


def _keep_inside(node: Node, odd: list[Node]) -> None:
    for inner in node.walk():
        is_open = not any(line.fixed for line in inner.all_lines())
        for line in (
            inner.all_lines() if is_open and (inner in odd or inner.kind == "group") else ()
        ):
            line.fixed = "text"
        for line in inner.lines():
            if isinstance(line.block, Table) and not line.values and not line.fixed:
                line.fixed = "text"


def _is_usual(child: Node, recurrence: Recurrence) -> bool:
    """A subheading that other files have too, or a list of the front matter."""
    if child.opening and _has_style(child.opening, FRONT_MATTER) and not child.fixed:
        child.opening.fixed = "field"
    return bool(child.fixed) or recurrence.recurs(child)


def _is_small(node: Node, odd: list[Node]) -> bool:
    """Whether nothing in a file looks like a list of rules."""
    own = [line for line in node.lines() if not _is_stated(line)]
    tables = (line.block for line in own if isinstance(line.block, Table) and not line.values)
    is_flat = len(odd) <= 1 and not any(child.children() for child in odd)
    return (
        is_flat
        and sum(line.is_sure for line in own) <= SEVERAL
        and not any(map(holds_rules, tables))
    )


def _states_values(node: Node) -> bool:
    """Any page may have tags or a description."""
    labels = ("".join(words(line.values[0].label)) for line in node.lines() if _is_stated(line))
    return not in_any_language("front_matter", "page_keys").issuperset(labels)


def _is_file(node: Node) -> bool:
    return node.opening is not None and _has_style(node.opening, FILE_TITLE)


def _is_stated(line: Line) -> bool:
    return isinstance(line.block, Paragraph) and _has_style(line, FRONT_MATTER)


def _has_style(line: Line, style: str) -> bool:
    return isinstance(line.block, Paragraph | Heading) and line.block.look.style == style
