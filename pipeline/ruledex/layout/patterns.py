"""Gather the rules that are set alike, by the labels and subtitles that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ruledex.core.words import slug
from ruledex.document.rich import ITALIC
from ruledex.layout.bare_values import find_bare_values
from ruledex.layout.fields import Recurrence, is_value_like
from ruledex.layout.looks import Lettering, Looks
from ruledex.layout.measures import BARE_TITLE, LIKE_TITLE, MOST, SEVERAL
from ruledex.layout.model import SUBTITLE, Line, Node, Pattern
from ruledex.layout.values import is_list_of_values
from ruledex.layout.wording import is_set_off
from ruledex.text.phrases import ends_sentence, runs_on, word_count

_RECENT = 12  # patterns to try for each label, which keeps the work linear


def find_patterns(root: Node, recurrence: Recurrence, looks: Looks) -> dict[Node, list[Node]]:
    """Set `pattern` on each title that stands over values, and give its field subheadings."""
    for parent in root.walk():
        find_bare_values(parent.children())
        _find_slots(parent.children(), looks)
    _find_known_subtitles(root)
    found: dict[Node, list[Node]] = {}
    waiting = root.children()
    while waiting:
        node = waiting.pop()
        headings: list[Node] = []
        if node.title and node.kind != "group" and node.fixed in (None, "name"):
            holds = recurrence.holds_values(node) or _has_subtitle(node)
            headings = recurrence.field_headings(node, holds)
            if holds or headings:
                found[node] = headings
        waiting += (child for child in node.children() if child not in headings)
    nodes = [node for node in root.walk() if node in found]
    gather({node: _signature(node, found[node], recurrence) for node in nodes})
    return found


def _has_subtitle(node: Node) -> bool:
    values = (line.values for line in node.lines() if line.role != "subtitle")
    is_chapter = len(node.children()) > 1 and not any(values)
    return not is_chapter and any(line.role == "subtitle" for line in node.lines())


def could_be_subtitle(line: Line) -> bool:
    """A short line that is neither a sentence nor a labelled value."""
    text = line.text.plain
    if not line.paragraph or line.fixed or line.is_sure or not any(map(str.isalnum, text)):
        return False
    is_open = text.endswith(":") or runs_on(text)
    return word_count(text) < LIKE_TITLE and not ends_sentence(text) and not is_open


def _find_slots(nodes: list[Node], looks: Looks) -> None:
    """A short line that most of these rules have once, set unlike their text, is a value."""
    titled = [node for node in nodes if node.title and node.items and node.kind != "group"]
    sizes = Counter(node.look for node in titled)
    titled = [node for node in titled if not node.children() or any(x.values for x in node.lines())]
    slots: defaultdict[tuple[Lettering | None, object], list[Line]] = defaultdict(list)
    for node in titled:
        lines = [line for line in node.lines() if line.paragraph and line.fixed != "field"]
        counts = Counter(line.look for line in lines if could_be_subtitle(line))
        for at, line in enumerate(lines):
            if not could_be_subtitle(line) or len(line.values) > 1:
                continue
            is_over_text = at == 0 and len(node.items) > 1 and not line.marker
            is_apart = _is_set_apart(line, looks) and (counts[line.look] == 1 or line.look.italic)
            if is_over_text and (
                is_apart or (_is_tag(line, lines[1:2]) and not line.text.runs + line.text.faces[1:])
            ):
                slots[node.look, "first"].append(line)
            elif counts[line.look] == 1 and not line.values and _is_faced(line.look, looks):
                slots[node.look, line.look].append(line)
    for (look, _), lines in slots.items():
        if len(lines) >= max(SEVERAL, MOST * sizes[look]):
            for line in lines:
                line.decide("subtitle", f"{len(lines)} rules have such a line", "text")


def _find_known_subtitles(root: Node) -> None:
    """The words that class several rules class any other that opens on them."""
    firsts = [node.items[0] for node in root.walk() if node.title and len(node.items) > 1]
    lines = [line for line in firsts if isinstance(line, Line) and could_be_subtitle(line)]
    known = Counter(line.text.plain for line in lines if line.role == "subtitle")
    for line in lines:
        if line.role == "text" and known[line.text.plain] > 1:
            line.decide("subtitle", "other rules have the same subtitle", "text")


def _is_set_apart(line: Line, looks: Looks) -> bool:
    text = line.text
    is_styled = text.is_all(ITALIC) or is_set_off(text) or _is_faced(line.look, looks)
    return is_styled or is_list_of_values(text.plain)


def _is_tag(line: Line, below: list[Line]) -> bool:
    """A few words, such as `action mineure`, over a real paragraph."""
    is_prose = any(
        ends_sentence(x.text.plain) or word_count(x.text.plain) > LIKE_TITLE for x in below
    )
    return is_prose and word_count(line.text.plain) <= BARE_TITLE and not below[0].marker


def _is_faced(look: Lettering, looks: Looks) -> bool:
    return (look.face, look.style) != (looks.body.face, looks.body.style)


def value_lines(node: Node, headings: list[Node], recurrence: Recurrence) -> Iterator[Line]:
    """The labelled lines of a rule, with the figures under its subheadings."""
    yield from recurrence.labelled(node.lines())
    for heading in headings:
        yield from filter(is_value_like, recurrence.labelled(heading.lines()))


def _signature(node: Node, headings: list[Node], recurrence: Recurrence) -> frozenset[str]:
    lines = list(value_lines(node, headings, recurrence))
    short = [line for line in lines if is_value_like(line)] or lines
    labels = [value.label for line in short for value in line.values]
    labels += (value.label for value in node.values)
    keys = {slug(label) for label in labels if recurrence.is_field(label)}
    keys |= {slug(heading.name) for heading in headings}
    return frozenset(keys - {""} or ({SUBTITLE} if _has_subtitle(node) else ()))


def gather(signatures: dict[Node, frozenset[str]]) -> None:
    """Give one pattern to the rules that have much the same labels, commonest sets first."""
    counts = Counter(signatures.values())
    index: defaultdict[str, list[Pattern]] = defaultdict(list)
    patterns: dict[frozenset[str], Pattern] = {}
    for labels, _ in counts.most_common():
        near = dict.fromkeys(p for label in sorted(labels) for p in index[label][:_RECENT])
        best = max(near, key=lambda pattern: _likeness(labels, pattern), default=None)
        if best is None or _likeness(labels, best) < MOST:
            best = Pattern(labels)
            for label in labels:
                index[label].append(best)
        patterns[labels] = best
    for node, labels in signatures.items():
        node.pattern = patterns[labels]
        node.pattern.members.append(node)
    for pattern in set(patterns.values()):
        found = Counter(label for node in pattern.members for label in signatures[node])
        pattern.usual = frozenset(k for k, n in found.items() if n >= MOST * len(pattern.members))


def _likeness(labels: frozenset[str], pattern: Pattern) -> float:
    return 2 * len(labels & pattern.usual) / (len(labels) + len(pattern.usual))
