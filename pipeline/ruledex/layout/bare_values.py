"""Find values that have no labels, by the form that most rules give them."""

import re
from collections import defaultdict

from ruledex.document.tree import Paragraph
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import BARE_TITLE, LONE_TITLE, MOST, SEVERAL
from ruledex.layout.model import SUBTITLE, Line, Node, Pair
from ruledex.text.phrases import ends_sentence, is_sentence, without_brackets, word_count

_BETWEEN = " • "
_OPENING = re.compile(r"([^.!?:]{1,120})\. (?=[A-ZÀ-Ý])")


def find_bare_values(nodes: list[Node]) -> None:
    """`3 PA • 1 assaut` over `Contact • 1D6`, in most of these rules, is one list of values."""
    alike: defaultdict[Lettering | None, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.title and node.items:
            alike[node.look].append(node)
    for members in alike.values():
        terse = [node for node in members if len(node.items) > 1 and all(map(_is_bare, node.items))]
        parted = sum(any(_BETWEEN in line.text.plain for line in node.lines()) for node in terse)
        if parted >= max(SEVERAL, MOST * len(members)):
            for line in (line for node in terse for line in node.lines()):
                line.label, line.values, line.is_sure = None, [Pair("", _items(line))], True
                line.decide("field", f"{len(terse)} rules have only such values", "text")


def cut_opening_values(rules: list[Node]) -> None:
    """`Eau, 8 heures. Vous touchez…`: a few values before the text of most of these rules."""
    found = {
        rule: (line, opening)
        for rule in rules
        if (line := rule.opening) and (opening := _OPENING.match(line.rest.plain))
        if _are_values(opening[1])
    }
    lists = [without_brackets(opening[1]).split(", ") for _, opening in found.values()]
    recur = len({values[0] for values in lists}) <= MOST * len(lists)
    are_several = sum(len(values) > 1 for values in lists) * SEVERAL >= len(lists)
    if len(found) >= max(SEVERAL, MOST * len(rules)) and recur and are_several:
        for rule, (line, opening) in found.items():
            values = Paragraph(line.rest.cut(0, opening.end(1)), line.block.position)
            rule.values.append(Pair(SUBTITLE, (values,)))
            line.rest = line.rest.cut(opening.end())


def _are_values(text: str) -> bool:
    values = without_brackets(text).split(", ")
    return all(word_count(value) < BARE_TITLE and not is_sentence(value) for value in values)


def _is_bare(item: Line | Node) -> bool:
    if isinstance(item, Node) or not item.paragraph or item.fixed or item.is_sure:
        return False
    values = item.text.plain.split(_BETWEEN)
    return all(word_count(value) <= LONE_TITLE and not ends_sentence(value) for value in values)


def _items(line: Line) -> tuple[Paragraph, ...]:
    items, start = [], 0
    for value in line.text.plain.split(_BETWEEN):
        text = line.text.cut(start, start + len(value))
        items.append(Paragraph(text, line.block.position, marker="-", depth=1))
        start += len(value) + len(_BETWEEN)
    return tuple(items)
