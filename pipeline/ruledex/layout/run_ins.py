"""Find the rules written as `Name : text`, with the paragraphs and values that follow each."""

from collections import Counter
from itertools import groupby, pairwise

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import shorten, slug
from ruledex.document.rich import EMPTY
from ruledex.document.tree import Paragraph
from ruledex.layout.bare_values import cut_opening_values
from ruledex.layout.fields import Recurrence
from ruledex.layout.measures import BARE_TITLE, MOST, SEVERAL, SHORT_VALUE
from ruledex.layout.model import SUBTITLE, Line, Node, Pair
from ruledex.layout.parts import Item, label_look, with_parts
from ruledex.layout.values import is_list_of_values, labelled_values, plain_value, statistics
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_listed, without_brackets, word_count

_SHORT_VALUE = 30  # characters


def opening_lines(lines: list[Line]) -> list[Line]:
    """The lines that open on a name. A doubtful one counts when enough others are like it."""
    paragraphs = sum(line.paragraph is not None for line in lines)
    named = [line for line in lines if line.label and line.label.body and not line.label.runs_on]
    alike = Counter(line.label.style for line in named if line.label)
    signs = Counter(label_look(line)[1] for line in named if line.is_sure)
    sure = sum(line.is_sure for line in lines)
    spaced = sum(line.paragraph is not None and not line.tight for line in lines)
    listed, stacked = _in_series(lines), _over_their_text(lines)

    def opens(at: int, line: Line) -> bool:
        if line.fixed or line.label is None:
            return line.fixed == "name" and line.label is not None
        if line in listed or line in stacked:
            return True
        is_clause = word_count(without_brackets(line.label.name.plain)) >= BARE_TITLE
        if is_clause and line.label.style == "plain" and sure < SEVERAL:
            return False
        if line.is_sure:
            return not _is_sub_item(line) or (sure == paragraphs > 1 and not line.depth)
        style = line.label.style
        if line.label.runs_on or style == "bare":
            return False
        if not line.label.body:
            below = lines[at + 1] if at + 1 < len(lines) else None
            heads_text = below is not None and below.paragraph is not None and not below.is_sure
            return heads_text and alike[style] > 1
        if style in ("bold", "faced", "capitals"):
            return alike[style] >= (2 if style == "bold" else SEVERAL)
        if style == "italic" and alike[style] >= max(2, MOST * paragraphs):
            return True
        # One name lacks its bold, but is ended as the others are.
        like_it = paragraphs if line.tight else spaced
        if signs[label_look(line)[1]] >= max(SEVERAL, MOST * like_it):
            line.hesitate("text", f"«{line.label.name.plain}» is read as a name, but not set so")
            return True
        if style == "dashed" and line.marker and min(alike[style], sure) > 1:
            return True
        if style == "dashed":
            return alike[style] >= max(SEVERAL, 0.4 * paragraphs) or alike[style] == paragraphs == 2
        return alike[style] - sure >= SEVERAL and alike[style] >= MOST * paragraphs

    return [line for at, line in enumerate(lines) if opens(at, line)]


def _in_series(lines: list[Line]) -> set[Line]:
    """Several lines in a row that open the same way, each on other words."""
    found: set[Line] = set()

    def way(line: Line) -> object:
        label = line.label
        if (
            not label
            or not label.body
            or label.style == "bare"
            or not label.name.plain[0].isupper()
        ):
            return None
        return label.style, label_look(line), line.depth

    for key, group in groupby(lines, way):
        run = [(line, line.label) for line in group if line.label]
        # Emphasis that a sentence goes on from, or a first word and a stop, is often mere chance.
        is_faint = any(label.runs_on or label.style == "plain" for _, label in run)
        if key and len({label.name.plain for _, label in run}) >= SEVERAL + is_faint:
            found.update(line for line, _ in run)
    return found


def _over_their_text(lines: list[Line]) -> set[Line]:
    """Several names alone on their line, each with its text on the next."""
    found = {
        line
        for line, below in pairwise(lines)
        if line.label and not line.label.body and line.label.name.plain[0].isupper()
        if not below.marker or below.depth > line.depth > 0
        if not below.is_sure and word_count(below.text.plain) > SHORT_VALUE
    }
    return found if len({line.text.plain for line in found}) >= SEVERAL else set()


def _is_sub_item(line: Line) -> bool:
    """A label in lower case is a list's item or part of a sentence, unless it is emphasised."""
    label = line.label
    return label is not None and label.style == "plain" and label.name.plain[0].islower()


class RunIns:
    """Reads the paragraphs of one section, in order. Its warnings go to `found`."""

    def __init__(self, section: Node, recurrence: Recurrence, found: list[Diagnostic]) -> None:
        self._section, self._recurrence, self._diagnostics = section, recurrence, found
        openers = opening_lines(section.lines())
        self._fields = _field_lines(openers) | {x for x in section.lines() if x.fixed == "field"}
        self._names = set(openers) - self._fields
        self._open: Node | None = None
        self._leftovers: list[Line] = []
        self._depth = 0
        self._announces = False  # the open rule ended on its colon: the list below is its text

    def items(self) -> list[Item]:
        """The section's items, with each run-in name and what goes on with it made one."""
        done: list[Item] = []
        for item in self._section.items:
            if isinstance(item, Node) or not item.paragraph:
                self._close()
                done.append(item)
            elif (found := self._read(item)) is not None:
                done.append(found)
        self._close()
        rules = [item for item in done if isinstance(item, Node) and item.kind == "run_in"]
        cut_opening_values(rules)
        _doubt_ending(rules)
        return done

    def _close(self) -> None:
        if self._open and any(line.fixed == "part" for line in self._open.lines()):
            self._open.items = with_parts(self._open.items)
        self._open = None
        if kept := [line for line in self._leftovers if not line.is_dropped]:
            self._diagnostics.append(_unplaced(kept))
        self._leftovers = []

    def _read(self, line: Line) -> Item | None:
        """What the line adds to the section; None if it goes on with the open rule."""
        rule = self._open
        inside = rule is not None and line.depth > self._depth > 0 and not line.fixed
        if line in self._names and not inside:
            self._close()
            self._open, self._depth = self._rule(line), line.depth
            self._announces = not line.rest and not self._open.values
            return self._open
        if rule is None or line.fixed == "section" or not self._belongs(line):
            self._open = None
            return line
        if _is_leftover(line, rule):
            line.decide("text", "it is a fragment after the end of a rule", "name")
            self._leftovers.append(line)
            return line
        if self._leftovers:
            self._close()
            return line
        rule.items.append(line)
        if line in self._fields or (not line.label and self._recurrence.are_fields(line.values)):
            line.decide("field", "its label comes back under other names", "name")
        return None

    def _belongs(self, line: Line) -> bool:
        """After a list's item, only what is inside the item goes on with it."""
        if not self._depth or line.depth > self._depth or line in self._fields:
            return True
        if line.marker:
            return self._announces and line.depth == self._depth
        return line.tight or line.depth > 0

    def _rule(self, line: Line) -> Node:
        assert line.label
        rule = Node("run_in", line.label.name, line.block.position, line)
        rule.decide("name", "it opens a paragraph as a name does", "text")
        rule.values = self._inline_values(line)
        return rule

    def _inline_values(self, line: Line) -> list[Pair]:
        """`Gobelin : PV 4, CA 12` has values where other rules have text, which goes to `rest`."""
        assert line.label
        assert line.paragraph
        body, line.rest = line.label.body, EMPTY
        stats = statistics(body, line.paragraph)
        if stats and all(self._recurrence.count(v.label) > 1 for v in stats[0][:2]):
            values, line.rest = stats
            return values
        if is_list_of_values(body.plain) and ":" not in body.plain:
            return [Pair(SUBTITLE, (Paragraph(body, line.block.position),))]
        label = split_label(body) if ":" in body.plain[:_SHORT_VALUE] else None
        values = labelled_values(line.paragraph, label) if label and label.sure else []
        if len(values) > 1:
            return values
        line.rest = body
        return []


def _is_leftover(line: Line, rule: Node) -> bool:
    """A few words without a stop, after a rule whose last sentence has ended."""
    assert rule.opening
    if line.marker or line.fixed or (line.values and not (line.label and not line.label.sure)):
        return False
    text = line.text.plain
    is_fragment = word_count(text) <= SEVERAL and not ends_sentence(text) and text[-1:] != ":"
    last = next((x.text for x in reversed(rule.lines()) if x.role == "text"), rule.opening.rest)
    return is_fragment and ends_sentence(last.plain)


def _unplaced(lines: list[Line]) -> Diagnostic:
    quoted = shorten(" ".join(line.text.plain for line in lines))
    message = f"«{quoted}» is no part of a rule; kept as section text"
    hint = "Remove it from the sheet, or write it as a sentence if it ends the rule above."
    position = lines[0].block.position.through(lines[-1].block.position)
    return Diagnostic("warning", "unplaced-text", message, hint, position)


def _field_lines(openers: list[Line]) -> set[Line]:
    """The labelled lines that give a value to the run-in name above them."""
    keys = {line: slug(line.label.name.plain) for line in openers if line.label}
    counts = Counter(keys.values())

    def recurs(line: Line) -> bool:
        count = counts[keys[line]]
        under_name = line.tight and not line.depth
        short = len(plain_value(line.values[0])) < _SHORT_VALUE
        known = is_listed(line.values[0].label, "field_labels")
        return count > 2 or (count == 2 and (under_name or short)) or (known and under_name)

    free = [line for line in openers if not line.fixed]
    fields = {line for line in free if recurs(line)}
    names = [a for a, b in pairwise(openers) if b in fields and a not in fields]
    if len(names) < 2:
        return set()
    # A rare label is a field too, when it is set like the fields and unlike the names.
    name_style, field_style = _usual_style(names), _usual_style(list(fields))
    if name_style != field_style:
        fields |= {line for line in free if _style(line) == field_style}
    first_name = next((at for at, line in enumerate(openers) if _style(line) == name_style), 0)
    return fields - set(openers[: first_name + 1])


def _style(line: Line) -> tuple[str, bool, int]:
    assert line.label
    return line.label.style, line.label.name.plain[:4].isupper(), line.depth


def _usual_style(lines: list[Line]) -> tuple[str, bool, int]:
    counts = Counter(map(_style, lines))
    return max(sorted(counts), key=counts.__getitem__)


def _doubt_ending(rules: list[Node]) -> None:
    """Paragraphs after the last of several one-paragraph rules may be the section's own."""
    extras = [[line for line in rule.lines() if line.role == "text"] for rule in rules]
    if len(rules) < SEVERAL or any(extras[:-1]):
        return
    for line in [line for line in extras[-1] if not (line.depth or line.tight or line.fixed)][:1]:
        quoted = shorten(line.text.plain)
        line.hesitate("section", f"«{quoted}» is read as the end of «{rules[-1].name}»")
