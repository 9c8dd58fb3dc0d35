"""Find the named entries inside a rule: a creature's attacks, a spell's options."""

from collections import Counter, defaultdict
from itertools import takewhile

from ruledex.core.words import slug
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import MOST, SEVERAL
from ruledex.layout.model import Line, Node, Pattern
from ruledex.text.labels import EMPHASISED
from ruledex.text.phrases import is_listed

LONG_PART = 12  # lines

Item = Line | Node
LabelLook = tuple[Lettering, str]


def label_look(line: Line) -> LabelLook:
    """How a label is set, with the sign that ends it. Its case is its own."""
    end = len(line.label.name.plain) if line.label else 0
    sign = line.text.plain[end : end + 2].strip()[:1]
    return line.look._replace(capitals=False), sign if sign in ":.-—=" else ""


def with_parts(items: list[Item]) -> list[Item]:
    """The items, with each named sub-entry and the lines that go on with it made a part."""
    named = [item for item in items if isinstance(item, Line) and could_open_part(item)]
    looks = Counter(map(label_look, named))
    strong = [x for x in named if x.fixed or _is_set_off(x)]
    openers = {
        line
        for line in (strong or named)
        if line.fixed or (line.is_sure and strong) or looks[label_look(line)] > 1
    }
    done: list[Item] = []
    part: Node | None = None
    for at, item in enumerate(items):
        if isinstance(item, Line) and item in openers and not _is_inside(item, part):
            assert item.label
            part = Node("run_in", item.label.name, item.block.position, item)
            part.decide("part", "it is named, inside a rule that has values", "name")
            done.append(part)
        elif (
            part
            and isinstance(item, Line)
            and _goes_on(part, item, items[at + 1 : at + LONG_PART], openers)
        ):
            part.items.append(item)
        else:
            part = None
            done.append(item)
    return done


def could_open_part(line: Line) -> bool:
    label = line.label
    if line.role != "text" or line.fixed not in (None, "part") or not label or not label.body:
        return False
    is_named = line.is_sure or label.style in (*EMPHASISED, "capitals")
    return is_named and not label.runs_on and not label.name.plain[0].islower()


def _is_inside(line: Line, part: Node | None) -> bool:
    return part is not None and part.opening is not None and line.depth > part.opening.depth > 0


def _goes_on(part: Node, line: Line, after: list[Item], openers: set[Line]) -> bool:
    assert part.opening
    if line.role != "text" or line.fixed:
        return False
    if part.opening.depth:
        return line.depth > part.opening.depth or (line.depth > 0 and not line.marker)
    last = (part.lines() or [part.opening])[-1]
    is_announced = line.tight or line.marker or line.is_sure or last.text.plain.endswith(":")
    return bool(is_announced) or any(item in openers for item in after)


def own_names(pattern: Pattern, headings: dict[Node, list[Node]]) -> set[Line]:
    """`Lance : +3` in one rule and `Bec : +2` in the next, at one place, are names of parts.

    A place is under one subheading, or else after the last label that most rules have.
    """
    places: defaultdict[str, list[list[Line]]] = defaultdict(list)
    for node in pattern.members:
        last = takewhile(lambda line: _key(line) not in pattern.usual, reversed(_named(node)))
        places[""].append(list(last))
        for heading in headings.get(node, ()):
            places[slug(heading.name)].append(_named(heading))
    found: set[Line] = set()
    for lists in places.values():
        counts = Counter(key for lines in lists for key in set(map(_key, lines)))
        if sum(count == 1 for count in counts.values()) >= max(2 * SEVERAL, len(lists) / 2):
            rare = {key for key, count in counts.items() if count < MOST * len(lists)}
            found.update(line for lines in lists for line in lines if _key(line) in rare)
    # In plain type, such a line alone would open no part.
    set_off = filter(_is_set_off, found)
    return {line for line in set_off if not is_listed(line.values[0].label, "field_labels")}


def _is_set_off(line: Line) -> bool:
    return line.label is not None and line.label.style in ("bold", "faced")


def _named(node: Node) -> list[Line]:
    return [line for line in node.lines() if line.label and line.values and line.is_sure]


def _key(line: Line) -> str:
    return slug(line.values[0].label)
