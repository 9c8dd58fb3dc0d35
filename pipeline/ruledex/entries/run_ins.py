"""Find the rules written as `Name : text`, with the paragraphs and values that follow each."""

from collections import Counter
from itertools import pairwise

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import shorten, slug
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Paragraph
from ruledex.entries.model import Entry, Part, Value
from ruledex.entries.names import named_entry
from ruledex.entries.outline import Line
from ruledex.entries.recurrence import Recurrence
from ruledex.entries.values import is_list_of_values, labelled_values, statistics
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_listed, word_count


def opening_lines(lines: list[Line]) -> list[Line]:
    """The lines that open on a name. A doubtful one counts when enough others are like it."""
    paragraphs = sum(isinstance(line.block, Paragraph) for line in lines)
    alike = Counter(
        line.label.style
        for line in lines
        if line.label and line.label.body and not line.label.runs_on
    )
    sure = sum(line.is_sure for line in lines)

    def opens(at: int, line: Line) -> bool:
        if line.label is None or line.is_sure:
            return line.is_sure and (
                not _is_sub_item(line) or (sure == paragraphs > 1 and not line.depth)
            )
        style = line.label.style
        if line.label.runs_on:
            return False
        if not line.label.body:
            below = lines[at + 1] if at + 1 < len(lines) else None
            heads_text = below is not None and isinstance(below.block, Paragraph)
            return heads_text and alike[style] > 1 and not (below and below.is_sure)
        if style in ("bold", "capitals"):
            return alike[style] >= (2 if style == "bold" else 3)
        if style == "italic" and alike[style] >= max(2, 0.6 * paragraphs):
            return True
        if style == "dashed":
            return alike[style] >= max(3, 0.4 * paragraphs) or alike[style] == paragraphs == 2
        return alike[style] - sure >= 3 and alike[style] >= 0.6 * paragraphs

    return [line for at, line in enumerate(lines) if opens(at, line)]


def _is_sub_item(line: Line) -> bool:
    """A label in lower case is a list's item or part of a sentence, unless it is emphasised."""
    label = line.label
    return label is not None and label.style == "plain" and label.name.plain[0].islower()


class RunIns:
    """Reads the paragraphs of one section, in order."""

    def __init__(
        self,
        lines: list[Line],
        recurrence: Recurrence,
        words: dict[str, str],
        found: list[Diagnostic],
    ) -> None:
        self._words = words
        self._recurrence = recurrence
        self._diagnostics = found
        openers = opening_lines(lines)
        self._fields = _field_lines(openers, recurrence)
        self._names = set(openers) - self._fields
        self._open: Entry | None = None
        self._leftovers: list[Paragraph] = []
        self._depth = 0
        self._announces = False  # the open entry ended on its colon: the list below is its text

    def close(self) -> None:
        """End the open entry."""
        self._open = None
        if self._leftovers:
            self._diagnostics.append(_unplaced(self._leftovers))
            self._leftovers = []

    def read(self, line: Line) -> Block | Entry | None:
        """What the line adds to the section; None if it goes on with the open entry."""
        block, entry = line.block, self._open
        if not isinstance(block, Paragraph):
            self.close()
            return block
        inside = entry is not None and block.depth > self._depth
        if line in self._names and not (inside and self._depth):
            self.close()
            self._open, self._depth = self._entry(line, block), block.depth
            self._announces = not self._open.body and not self._open.values
            return self._open
        if entry is None or not self._belongs(line, block):
            self._open = None
            return block
        if _is_leftover(line, block, entry):
            self._leftovers.append(block)
            return block
        if self._leftovers:
            self.close()
            return block
        entry.position = entry.position.through(block.position)
        entry.printed += (block,)
        if line in self._fields or (not line.label and self._recurrence.are_fields(line.values)):
            self._add_values(entry, line.values)
            entry.body += [Paragraph(line.rest, block.position)] if line.rest else []
        else:
            entry.body.append(block._replace(depth=max(block.depth - self._depth, 0)))
        return None

    def _belongs(self, line: Line, block: Paragraph) -> bool:
        """After a list's item, only what is inside the item goes on with it."""
        if not self._depth or block.depth > self._depth or line in self._fields:
            return True
        if block.marker:
            return self._announces and block.depth == self._depth
        return block.tight or block.depth > 0

    def _entry(self, line: Line, block: Paragraph) -> Entry:
        assert line.label
        entry = named_entry("run_in", line.label.name, block.position, (block,))
        values, body = self._inline_values(line.label.body, block)
        self._add_values(entry, values)
        if body:
            entry.body.append(Paragraph(body, block.position))
        return entry

    def _add_values(self, entry: Entry, values: list[Value]) -> None:
        entry.values += (Value(v.label or self._words["other"], v.blocks) for v in values)

    def _inline_values(self, body: Rich, block: Paragraph) -> tuple[list[Value], Rich]:
        """`Gobelin : PV 4, CA 12` has values where other rules have their text."""
        stats = statistics(body, block)
        if stats and all(self._recurrence.count(v.label) > 1 for v in stats[0][:2]):
            return stats
        if is_list_of_values(body.plain) and ":" not in body.plain:
            return [Value(self._words["subtitle"], (Paragraph(body, block.position),))], Rich("")
        label = split_label(body) if ":" in body.plain[:30] else None
        values = labelled_values(block, label) if label and label.sure else []
        return (values, Rich("")) if len(values) > 1 else ([], body)


def _is_leftover(line: Line, block: Paragraph, entry: Entry) -> bool:
    """A few words without a stop, after a rule whose last sentence has ended."""
    last = entry.body[-1] if entry.body else None
    if block.marker or line.values or not isinstance(last, Paragraph):
        return False
    text = block.text.plain
    is_fragment = word_count(text) <= 3 and not ends_sentence(text) and not text.endswith(":")
    return is_fragment and ends_sentence(last.text.plain)


def _unplaced(blocks: list[Paragraph]) -> Diagnostic:
    quoted = shorten(" ".join(block.text.plain for block in blocks))
    message = f"«{quoted}» is no part of a rule; kept as section text"
    hint = "Remove it from the sheet, or write it as a sentence if it ends the rule above."
    position = blocks[0].position.through(blocks[-1].position)
    return Diagnostic("warning", "unplaced-text", message, hint, position)


def _field_lines(openers: list[Line], recurrence: Recurrence) -> set[Line]:
    """The labelled lines that give a value to the run-in name above them."""
    keys = {line: slug(line.label.name.plain) for line in openers if line.label}
    counts = Counter(keys.values())

    def recurs(line: Line) -> bool:
        count = counts[keys[line]]
        under_name = isinstance(line.block, Paragraph) and line.block.tight and not line.depth
        short = len(line.values[0].text.plain) < 30
        known = is_listed(line.values[0].label, "field_labels")
        return count > 2 or (count == 2 and (under_name or short)) or (known and under_name)

    fields = {line for line in openers if recurs(line)}
    names = [a for a, b in pairwise(openers) if b in fields and a not in fields]
    if len(names) < 2:
        return set()
    # A rare label is a field too, when it is set like the fields and unlike the names.
    name_style, field_style = _usual_style(names), _usual_style(list(fields))
    if name_style != field_style:
        fields |= {line for line in openers if _style(line) == field_style}
    first_name = next((at for at, line in enumerate(openers) if _style(line) == name_style), 0)
    return fields - set(openers[: first_name + 1])


def _style(line: Line) -> tuple[str, bool, int]:
    assert line.label
    name = line.label.name.plain
    return line.label.style, name[:4].isupper(), line.depth


def _usual_style(lines: list[Line]) -> tuple[str, bool, int]:
    counts = Counter(map(_style, lines))
    return max(sorted(counts), key=counts.__getitem__)


def doubtful_ending(items: list[Block | Entry | Part]) -> Diagnostic | None:
    """Paragraphs after the last of several one-paragraph rules may be the section's own."""
    entries = [item for item in items if isinstance(item, Entry) and item.shape == "run_in"]
    if len(entries) < 3 or any(len(entry.body) > 1 for entry in entries[:-1]):
        return None
    last = entries[-1]
    extra = [b for b in last.body[1:] if isinstance(b, Paragraph) and not b.depth and not b.tight]
    if not extra:
        return None
    message = f"«{shorten(extra[0].text.plain)}» was read as the end of «{last.name}»"
    hint = "If it is about the whole section, move it above the rules or under a heading."
    return Diagnostic("info", "ambiguous-layout", message, hint, extra[0].position)
