"""Find where the reading may be wrong: a close call, or a rule that departs from its like."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from ruledex.core.words import shorten, slug
from ruledex.document.rich import Rich
from ruledex.document.tree import Table
from ruledex.layout.looks import Looks
from ruledex.layout.measures import BARE_TITLE, LONE_TITLE, REAL_PROSE, SEVERAL, SHORT_VALUE
from ruledex.layout.model import Line, Node, Pair, Role
from ruledex.layout.overruns import runs_on
from ruledex.layout.values import plain_value
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_listed, is_title, word_count

# A habit is what so many rules of a family have, and so large a share. A label needs more.
_FEWEST, _HABIT, _ALL_BUT_FEW = 5, 0.85, 0.95

_SIGNS = frozenset("=;|")  # which part values, in a short line

Doubt = tuple[Line, Role, str]


def find_doubts(root: Node, looks: Looks) -> None:
    """Give each rule and section its worst doubt, on the line that it concerns."""
    families: defaultdict[object, list[Node]] = defaultdict(list)
    naming = {node.look for node in root.walk() if node.role == "name" and node.kind == "heading"}
    for node in root.walk():
        if node.role == "name":
            is_firm = node.pattern is not None and node.pattern.is_firm
            families[node.pattern if is_firm else (node.kind, node.look)].append(node)
        elif node.role == "section":
            _keep_first(node, _in_section(node, looks, node.look in naming))
    _doubt_parts(root)
    sections = Counter[object](node.look for node in root.walk() if node.role == "section")
    for members in families.values():
        family = _Family(members, looks, sections)
        for node in members:
            _keep_first(node, family.doubts(node))


def _doubt_parts(root: Node) -> None:
    """A rare part that is set as many rules' names are."""
    run_ins = [node for node in root.walk() if node.kind == "run_in"]
    counts = Counter((node.role, node.look) for node in run_ins)
    for node in run_ins:
        is_rare = counts["part", node.look] <= min(SEVERAL, counts["name", node.look] - 1)
        if node.role == "part" and is_rare and node.opening:
            node.opening.hesitate("name", f"«{node.name}» is read as a part, but set as a name")


def _keep_first(node: Node, doubts: Iterator[Doubt]) -> None:
    own = node.all_lines() if node.role == "name" else node.lines()
    if not any(line.doubt for line in own):
        for line, role, reason in doubts:
            if not line.fixed:
                return line.hesitate(role, reason)
    return None


def _quoted(line: Line) -> str:
    return f"«{shorten(line.label.name.plain if line.label else line.text.plain)}»"


def _could_be_names(lines: list[Line], looks: Looks) -> Iterator[Line]:
    """The lines of a text that open as a name does, or stand alone as a title does."""
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        text, label = line.text.plain, line.label
        if not line.paragraph or line.role != "text" or not text[:1].isalnum():
            continue
        if label and label.body and label.style != "bare":
            is_marked = line.is_sure or label.style in ("bold", "capitals", "dashed")
            if is_marked and not label.runs_on and not label.name.plain[0].islower():
                yield line
        elif is_title(text.rstrip(" :"), BARE_TITLE) and not ends_sentence(text):
            is_set_apart = looks.contrast(line.look, looks.body) > 0
            heads = below is not None and not line.marker and not text.endswith(":")
            if (is_set_apart or heads) and not text[0].islower() and not line.reasons:
                yield line


def _in_section(node: Node, looks: Looks, is_set_as_name: bool) -> Iterator[Doubt]:
    lines = node.lines()
    for line in _could_be_names(lines, looks):
        yield line, "name", f"{_quoted(line)} is read as text, but may name a rule"
    items = [line for line in lines if line.marker and line.text.plain[:1].isupper()]
    if len(items) > SEVERAL:
        yield items[0], "name", f"the list that opens on {_quoted(items[0])} may be one of rules"
    size = sum(word_count(line.text.plain) for line in lines)
    if node.opening and not node.items and is_set_as_name:
        yield node.opening, "name", f"«{node.name}» is set as a name, but nothing stands under it"
    if node.opening and size >= (SHORT_VALUE if is_set_as_name else 2 * REAL_PROSE):
        yield node.opening, "name", f"«{node.name}» is read as a section, but has a text of its own"
    elif size >= SEVERAL * REAL_PROSE and not node.children():
        first = next(line for line in lines if line.paragraph)
        yield first, "name", f"no rule was found in the text that opens on {_quoted(first)}"


def _text(node: Node) -> list[Line]:
    return [line for line in node.lines() if line.role == "text" and line.paragraph]


def _prose(node: Node) -> list[str]:
    first = node.opening.rest.plain if node.opening and node.kind == "run_in" else ""
    # What follows a line's values is text too.
    lines = (x.text if x.role == "text" else x.rest for x in node.lines() if x.paragraph)
    return [text for text in (first, *(line.plain for line in lines)) if text]


def _labels(node: Node) -> list[str]:
    lines = (line for line in node.all_lines() if line.role == "field")
    return [value.label for value in (*node.values, *(v for x in lines for v in x.values))]


def _values(node: Node) -> Iterator[Pair]:
    return (value for line in node.lines() if line.role == "field" for value in line.values)


def _is_habit(cases: list[bool]) -> bool:
    return sum(cases) >= max(_FEWEST, _HABIT * len(cases))


def _is_finished(node: Node) -> bool:
    prose = _prose(node)
    return not prose or ends_sentence(prose[-1]) or any(x.marker for x in _text(node)[-1:])


def _has_qualifier(node: Node) -> bool:
    return any(map(str.isdigit, node.qualifier))


def _has_bare_name(node: Node) -> bool:
    name = node.name.partition("(")[0]
    return not any(char.isdigit() or char in ":=|" for char in name) and is_title(name)


class _Family:
    """The rules of one pattern, or of one look: what nearly all have, each is expected to have."""

    def __init__(self, members: list[Node], looks: Looks, sections: Counter[object]) -> None:
        self._members, self._looks, self._sections = members, looks, sections
        counts = Counter(label for node in members for label in set(_labels(node)))
        nearly_each = max(SEVERAL, min(len(members) - 1, _ALL_BUT_FEW * len(members)))
        self._labels = [label for label, count in counts.items() if label and count >= nearly_each]
        self._habits: dict[Callable[[Node], object], bool] = {}
        emphases = Counter(node.opening.look[1:3] for node in members if node.opening)
        self._emphasis = emphases.most_common(1)[0][0]
        are_short: defaultdict[str, list[bool]] = defaultdict(list)
        for value in (value for node in members for value in _values(node)):
            are_short[value.label].append(word_count(plain_value(value)) <= SHORT_VALUE)
        self._brief = {label for label, own in are_short.items() if _is_habit(own)}
        sizes = sorted(sum(map(word_count, _prose(node))) for node in members)
        self._long = max(SEVERAL * REAL_PROSE, 2 * SEVERAL * sizes[len(sizes) // 2])

    def _is_set_alike(self, node: Node) -> bool:
        return node.opening is not None and node.opening.look[1:3] == self._emphasis

    def _departs(self, node: Node, habit: Callable[[Node], object]) -> bool:
        if habit not in self._habits:
            self._habits[habit] = _is_habit([bool(habit(member)) for member in self._members])
        return self._habits[habit] and not habit(node)

    def doubts(self, node: Node) -> Iterator[Doubt]:
        assert node.opening
        title, name, text = node.opening, f"«{shorten(node.name)}»", _text(node)
        labels = list(map(slug, _labels(node)))
        twice = [label for label in self._labels if labels.count(slug(label)) > 1]
        if len(twice) * 2 > len(self._labels):
            yield title, "section", f"{name} has «{twice[0]}» twice: it may hold two rules"
        for label in self._labels:
            if slug(label) not in labels:
                yield title, "text", f"{name} lacks «{label}», which the rules set like it have"
        # A card or a lettered item ends where its frame or its letter says.
        is_open = node.kind not in ("card", "item")
        for line in _could_be_names(node.lines() * is_open, self._looks):
            is_first = line is node.items[0] and not ends_sentence(line.text.plain)
            if (
                node.pattern
                and node.pattern.is_firm
                and line.label
                and line.look == self._looks.body
            ):
                continue  # in a series, a name would be set as the others are
            role: Role = "name" if not is_first else "field" if line.label else "subtitle"
            what = "be one of its values" if is_first else "name a rule of its own"
            yield line, role, f"{_quoted(line)} is read as text of {name}, but may {what}"
        yield from self._lumps(node)
        if node.pattern and len(node.pattern.members) == 1:
            for line in (x.opening for x in node.children() if x.role == "field" and x.opening):
                yield line, "section", f"{_quoted(line)} is read as a value of {name} alone"
        if (
            node.kind == "heading"
            and not node.pattern
            and self._sections[node.look] > 1 == len(self._members)
        ):
            yield (
                title,
                "section",
                f"{name} is read as a rule, but the titles set like it are sections",
            )
        if node.pattern and not title.look.level and self._departs(node, self._is_set_alike):
            yield title, "text", f"{name} is read as a name, but not set like one"
        if self._departs(node, _has_bare_name):
            yield title, "text", f"{name} is not worded as the names set like it are"
        if self._departs(node, _prose) and not node.children():
            yield title, "text", f"{name} has no text, unlike the rules set like it"
        if self._departs(node, _has_qualifier):
            yield title, "text", f"{name} lacks the figure that the names set like it have"
        if self._departs(node, _is_finished):
            yield (text or [title])[-1], "section", f"the text of {name} stops in mid-sentence"
        if text and not node.pattern and sum(map(word_count, _prose(node))) > self._long:
            yield text[-1], "section", f"{name} is much longer than the rules set like it"

    def _lumps(self, node: Node) -> Iterator[Doubt]:
        """Values that hold another label, or that were left in the text."""
        for line in node.lines():
            if line.role == "field" and not isinstance(line.block, Table):
                for value in line.values:
                    text = plain_value(value)
                    if value.label in self._brief and runs_on(text):
                        yield line, "text", f"the value of «{value.label}» may run on into the text"
                    label = split_label(Rich(text)) if ":" in text else None
                    if label and label.sure and is_listed(label.name.plain, "field_labels"):
                        yield line, "field", f"the value of «{value.label}» holds another label"
        first = (_prose(node) or [""])[0]
        figures = sum(word[:1].isdigit() for word in first.split()[: 2 * SHORT_VALUE])
        is_figure = first[:1].isdigit() and word_count(first) <= LONE_TITLE + SEVERAL
        is_figure = is_figure or (word_count(first) <= SHORT_VALUE and not _SIGNS.isdisjoint(first))
        if (figures > SEVERAL or is_figure) and not ends_sentence(first) and node.opening:
            line = (_text(node) or [node.opening])[0]
            yield line, "field", f"«{shorten(first)}» is read as text, but may hold values"
