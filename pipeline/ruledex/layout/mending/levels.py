"""Give a level to the headings that have none, from their style, numbering and words."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from ruledex.core.words import shorten, words
from ruledex.document.rich import BOLD
from ruledex.document.tree import Document, Group, Heading, Paragraph, Table
from ruledex.layout.mending.numbering import is_lettered
from ruledex.layout.mending.walk import Blocks, Report
from ruledex.text.labels import has_short_value
from ruledex.text.phrases import is_capitals


@dataclass(slots=True)
class _Open:
    """A heading whose section is still open."""

    index: int
    style: str
    level: int
    words: list[str]
    bare: bool  # another heading follows it at once
    labelled: bool  # labelled values follow it
    extends: bool = False
    has_table: bool = False


def nest_headings(document: Document, report: Report) -> Document:
    blocks = list(document.blocks)
    if not any(isinstance(block, Heading) and block.level is None for block in blocks):
        return document
    numbering = _Numbering(document.blocks)
    stack: list[_Open] = []
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            heading = _describe(index, block, document.blocks[index + 1 : index + 5])
            del stack[_depth(heading, stack, numbering) :]
            if block.level is None:
                heading.level = stack[-1].level + 1 if stack else 1
                blocks[index] = block._replace(level=heading.level)
                report(block.position, f"«{shorten(block.text.plain)}» is level {heading.level}")
            stack.append(heading)
        elif isinstance(block, Group) and (depth := _group_depth(block, stack)) is not None:
            blocks[index] = block._replace(level=stack[depth].level)
            del stack[depth:]
        elif isinstance(block, Table) and stack:
            stack[-1].has_table = True
    return document._replace(blocks=tuple(blocks))


class _Numbering:
    """What the numbers and letters ahead say about the numbered section that is open."""

    def __init__(self, blocks: Blocks) -> None:
        self.lists: Counter[int] = Counter()  # numbered heading: how many lettered lists it holds
        self.goes_on: set[int] = set()  # headings after which the numbering continues
        section, waiting = -1, []
        for index, block in enumerate(blocks):
            if not isinstance(block, Heading):
                continue
            if not block.marker:
                waiting.append(index)
                continue
            if block.marker.rstrip(".)") not in ("1", "I"):
                self.goes_on.update(waiting)
            waiting.clear()
            if not is_lettered(block.marker):
                section = index
            elif block.marker[0] in "aA":
                self.lists[section] += 1


def _describe(index: int, heading: Heading, below: Blocks) -> _Open:
    text, marker = heading.text, heading.marker
    if heading.level is not None:
        style = "marked"
    elif is_lettered(marker):
        style = "lettered"
    elif marker:
        style = f"numbered {marker.rstrip('.)').count('.') if marker[0].isdigit() else 'roman'}"
    else:
        style = "capitals" if is_capitals(text.plain) else "bold" if text.is_all(BOLD) else "plain"
    bare = bool(below) and isinstance(below[0], Heading) and not marker
    own = takewhile(lambda block: not isinstance(block, Heading), below)
    labelled = any(isinstance(b, Paragraph) and has_short_value(b.text) for b in own)
    return _Open(index, style, heading.level or 0, words(text.plain), bare, labelled)


def _depth(heading: _Open, stack: list[_Open], numbering: _Numbering) -> int:
    """How many of the open headings are this one's ancestors."""
    if heading.style == "marked":
        above = [
            at for at, o in enumerate(stack) if o.style == "marked" and o.level < heading.level
        ]
        return above[-1] + 1 if above else 0
    top = len(stack) - (bool(stack) and stack[-1].style == "lettered")
    floor = max((at + 1 for at in range(top) if stack[at].style == "marked"), default=0)
    numbered = [at for at in range(floor, top) if stack[at].style.startswith("numbered")]
    if heading.style == "lettered":
        # One lettered list belongs to the numbered section, whatever rules are printed before it.
        single = numbered and numbering.lists[stack[numbered[-1]].index] <= 1
        return numbered[-1] + 1 if single and not stack[top - 1].bare else top
    if numbered and heading.index in numbering.goes_on:
        floor = numbered[-1] + 1
    peers = [at for at in range(floor, top) if stack[at].style == heading.style]
    for at in reversed(peers):
        if not heading.style.startswith("numbered") and _extends(heading, stack[at]):
            heading.extends = True
            return at + 1
    siblings = [at for at in peers if not stack[at].extends and stack[at].bare == heading.bare]
    if siblings:
        return siblings[-1]
    return _first_of_its_kind(heading, stack, floor, top)


def _first_of_its_kind(heading: _Open, stack: list[_Open], floor: int, top: int) -> int:
    """A new style goes under the open headings, but not under a weaker style or its own kind."""
    for at in range(floor, top):
        other = stack[at]
        weaker = other.style == "plain" and heading.style != "plain" and not other.bare
        if weaker or (other.style == heading.style and heading.bare and not other.bare):
            return at
    return top


def _extends(heading: _Open, parent: _Open) -> bool:
    size = len(parent.words)
    longer = 0 < size < len(heading.words) and heading.words[:size] == parent.words
    return longer and not parent.labelled


def _group_depth(group: Group, stack: list[_Open]) -> int | None:
    """A table titled in capitals is the peer of a heading in capitals that has its own table."""
    if not (group.title and is_capitals(group.title.plain) and stack and stack[-1].has_table):
        return None
    if stack[-1].style != "capitals":
        return None
    title = _Open(-1, "capitals", 0, words(group.title.plain), bare=False, labelled=False)
    parents = [at for at, other in enumerate(stack) if _extends(title, other)]
    if parents:
        return parents[-1] + 1 if parents[-1] + 1 < len(stack) else None
    return max(at for at, o in enumerate(stack) if o.style == "capitals" and not o.extends)
