"""Read cards that hold nothing but values without labels, as where icons stand for the labels."""

from collections import defaultdict

from ruledex.document.tree import Paragraph
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import LONE_TITLE, MOST, SEVERAL
from ruledex.layout.model import Line, Node, Pair
from ruledex.text.phrases import ends_sentence, word_count

_BETWEEN = " • "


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
