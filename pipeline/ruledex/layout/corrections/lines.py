"""Read a corrected block as its correction says."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, pairwise

from ruledex.document.rich import EMPTY, join
from ruledex.document.tree import Block, Furniture, Heading, Paragraph, texts
from ruledex.layout.corrections.model import Fix
from ruledex.layout.corrections.tables import split_line
from ruledex.layout.headings import make_title, unmake_title
from ruledex.layout.lines import LineReader
from ruledex.layout.looks import Lettering, Looks
from ruledex.layout.measures import LARGER, LONE_TITLE, SEVERAL
from ruledex.layout.model import Line, Node
from ruledex.layout.values import labelled_values
from ruledex.text.labels import Label, split_label
from ruledex.text.phrases import ends_sentence, word_count

_REASON = "a correction says so"


class CorrectedReader(LineReader):
    def __init__(
        self, blocks: Iterable[Paragraph | Heading], looks: Looks, fixes: dict[int, Fix]
    ) -> None:
        super().__init__(blocks, looks)
        self._fixes, self._ratio = fixes, looks.ratio

    def lines(self, blocks: Iterable[Block]) -> list[Line]:
        lines = [line for b in blocks for line in _fixed_lines(b, self._fixes.get(id(b)), self)]
        for look in {line.look for line in lines if _is_made_name(line)}:
            for is_title, stretch in groupby(lines, partial(self._stands_over, look)):
                if not is_title:
                    _join_run_ins([*stretch], look)
        return lines

    def _stands_over(self, look: Lettering, line: Line) -> bool:
        return isinstance(line.block, Heading) or self._ratio(line.look, look) >= LARGER


def _is_made_name(line: Line) -> bool:
    return line.fixed == "name" and line.heading is not None and isinstance(line.block, Paragraph)


def _join_run_ins(lines: list[Line], look: Lettering) -> None:
    """Among names that end on a colon, one that lacks it is their peer, not a title over them."""
    peers = Counter(
        line.text.plain
        for line in lines
        if line.look == look and not line.fixed and line.label and not line.label.body
    )
    if sum(count == 1 and text.endswith(":") for text, count in peers.items()) < SEVERAL:
        return
    for line, below in pairwise(lines):
        is_over_text = not (below.fixed or below.is_sure)
        if line.heading and _is_made_name(line) and line.look == look and is_over_text:
            line.label = Label(line.heading.text, EMPTY, "plain", sure=True)
            unmake_title(line, "the names around it open their paragraphs")


def _fixed_lines(block: Block, fix: Fix | None, reader: LineReader) -> list[Line]:
    """The block as a line; as two, where a title has values after it."""
    line = reader.read(block)
    if fix is None or fix.with_contents:
        line.is_dropped = fix is not None
        return [line]
    line.fixed, line.collection, line.name_column = fix.role, fix.collection, fix.column
    if not isinstance(block, Paragraph | Heading):
        return [line]
    name, rest = split_line(block.text, fix.end)
    is_aside = word_count(rest.plain) <= LONE_TITLE and not ends_sentence(rest.plain)
    is_title = line.heading is not None or not rest or (is_aside and not line.is_sure)
    if fix.role in ("text", "subtitle"):
        unmake_title(line, _REASON)
        line.role, line.label, line.values, line.is_sure = fix.role, None, [], False
    elif fix.role == "section" and not line.heading and ends_sentence(block.text.plain):
        line.reasons += (f"{_REASON}: it is its section's own text",)
    elif fix.role == "section" or (is_title and fix.role != "field") or (line.heading and not rest):
        return _as_title(line, block, fix, reader)
    else:
        unmake_title(line, _REASON)
        assert line.paragraph
        if not (line.label and line.label.name.plain.partition(" (")[0] == name.plain):
            line.label = Label(name, rest, "plain", sure=True)
            line.values = labelled_values(line.paragraph, line.label)
        line.is_sure = True
    return [line]


def _as_title(line: Line, block: Paragraph | Heading, fix: Fix, reader: LineReader) -> list[Line]:
    name, rest = split_line(block.text, fix.end)
    if rest.plain[:1] in ("(", "[") and rest.plain[-1] in ")]":
        inside = rest.cut(1, len(rest.plain) - 1)
        is_field = fix.role == "name" and (label := split_label(inside)) and label.sure
        name, rest = (name, inside) if is_field else (block.text, rest.cut(0, 0))
    line.block, line.label, line.values, line.is_sure = block._replace(text=name), None, [], False
    if isinstance(line.block, Heading):
        line.heading = line.block
    else:
        make_title(line, _REASON)
    if not rest:
        return [line]
    after = reader.read(Paragraph(rest, block.position, tight=True))
    if fix.role == "name" and after.is_sure:
        after.fixed = "field"
    elif fix.role == "name":
        after.decide("subtitle", "it follows a name that a correction quotes")
    return [line, after]


def drop_ignored(node: Node) -> Iterator[Furniture]:
    """Take out the lines, rules and sections that corrections ignore, and give their text."""
    kept: list[Line | Node] = []
    gone = None
    for item in node.items:
        first = item.opening if isinstance(item, Node) else item
        # What a rule does not take stands after it, in a section of the same title.
        if (first and first.is_dropped) or (isinstance(item, Node) and item.position == gone):
            gone = item.position if isinstance(item, Node) else None
            for line in item.all_lines() if isinstance(item, Node) else [item]:
                yield Furniture("ignored", join(texts([line.block])).plain, line.block.position)
        else:
            kept.append(item)
            yield from drop_ignored(item) if isinstance(item, Node) else ()
    node.items = kept
