"""Read each block once for the labels and values that it may hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ruledex.core.words import slug
from ruledex.document.rich import BOLD, EMPTY, Rich
from ruledex.document.tree import Block, Heading, Paragraph
from ruledex.layout.looks import Looks
from ruledex.layout.measures import SEVERAL, SHORT_VALUE
from ruledex.layout.model import SUBTITLE, Line, Pair
from ruledex.layout.values import (
    Cut,
    bare_cost,
    cut_values,
    labelled_values,
    named_statistics,
    plain_value,
    statistics,
)
from ruledex.text.labels import Label, split_label
from ruledex.text.phrases import ends_sentence, is_listed, is_title, word_count

_LABEL_WORDS = 4
_STAT_LINE = 400  # characters
_BEFORE_COLON = re.compile(r"((?:[^\W\d_][\w.'-]{0,24} ){0,3}[^\W\d_][\w.'-]{0,24}) ?: ?")
_BARE_VALUE = re.compile(r"\D{0,30}\d.{1,50}$")
_BEFORE_NUMBER = re.compile(r"[A-ZÀ-ÝŒ][^\W\d_]*(?:[ '][^\W\d_]+){0,3}(?= [+-]?\d)")


class LineReader:
    """Knows the labels of the whole document, so that one ends the value printed before it."""

    def __init__(self, blocks: Iterable[Paragraph | Heading], looks: Looks) -> None:
        self._looks = looks
        self._counts: Counter[str] = Counter()
        for block in blocks:
            self._counts.update(set(map(slug, _possible_labels(block.text))))

    def lines(self, blocks: Iterable[Block]) -> list[Line]:
        return [self.read(block) for block in blocks]

    def read(self, block: Block) -> Line:
        if isinstance(block, Heading):
            return Line(block, self._looks.opening(block), heading=block)
        if not isinstance(block, Paragraph):
            return Line(block)
        line = self._values(block)
        end = len(line.label.name.plain) if line.label and line.label.body else None
        line.look = self._looks.opening(block, end)
        line.is_known = (
            line.label is not None and self._counts[slug(line.label.name.plain)] >= SEVERAL
        )
        return line

    def is_known(self, label: str) -> bool:
        return self._counts[slug(label)] >= SEVERAL or is_listed(label, "field_labels")

    def cuts(self, text: Rich) -> list[Cut]:
        """Where the document's labels stand inside a line, after its first word."""
        if len(text.plain) > _STAT_LINE:
            return []
        found = {cut.start: cut for cut in (*self._before_colons(text), *self._in_bold(text))}
        cuts: list[Cut] = []
        for cut in sorted(found.values(), key=lambda cut: cut.start):
            is_outside = text.plain.count("(", 0, cut.start) <= text.plain.count(")", 0, cut.start)
            if is_outside and cut.start >= (cuts[-1].end if cuts else 1):
                cuts.append(cut)
        return cuts

    def _before_colons(self, text: Rich) -> Iterator[Cut]:
        for found in _BEFORE_COLON.finditer(text.plain) if ":" in text.plain else ():
            label = next((s for s in _endings(found[1]) if self.is_known(s)), None)
            if label:
                yield Cut(label, found.end(1) - len(label), found.end())

    def _in_bold(self, text: Rich) -> Iterator[Cut]:
        for start, end, label in _bold_words(text):
            if self.is_known(label) and label[0].isupper():
                after = text.plain[end : end + 2]
                yield Cut(label, start, end + after.find(":") + 1)

    def _values(self, block: Paragraph) -> Line:
        text = block.text
        label = split_label(text)
        if values := _bracketed_values(block):
            return Line(block, label=None if text.plain[0] == "(" else label, values=values)
        if label and not block.marker and _is_remark(label):
            return Line(block)
        if line := self._after_bare_value(block, label):
            return line
        if label and (line := self._at_known_labels(block, label)):
            return line
        if label and label.sure:
            return Line(block, label=label, values=labelled_values(block, label), is_sure=True)
        if label and label.style in ("bold", "faced"):
            name = label.name.plain
            if self.is_known(name) or text.plain[len(name)] in ",;":
                return Line(block, label=label, values=labelled_values(block, label))
        if named := named_statistics(text, block):
            return Line(block, label=named, values=labelled_values(block, named), is_sure=True)
        if cost := bare_cost(block):
            return Line(block, values=[cost])
        if stats := statistics(text, block):
            return Line(block, values=stats[0], rest=stats[1])
        label = label or _bare_label(text) or _bold_item(block)
        return Line(block, label=label, values=labelled_values(block, label) if label else [])

    def _at_known_labels(self, block: Paragraph, label: Label) -> Line | None:
        """`Vitesse : 9 m Moral : 7` as two values. `Morsure. … Touché : 5.` is a text."""
        name, text = label.name.plain, block.text.plain
        if not self.is_known(name) or (text[len(name)] == "." and ends_sentence(text)):
            return None
        stats = None if label.sure else statistics(block.text, block)
        if stats and len(stats[0]) > SEVERAL and stats[0][0].label == name:
            return Line(block, values=stats[0], rest=stats[1])
        cuts = self.cuts(label.body)
        values = cut_values(block, name, label.body, cuts) if cuts else []
        is_prose = any(_is_prose(value) for value in values[:-1])
        if len(values) > len(labelled_values(block, label)) and not is_prose:
            return Line(block, label=label, values=values, is_sure=label.sure)
        return None

    def _after_bare_value(self, block: Paragraph, label: Label | None) -> Line | None:
        """`Mage 3 Durée : 1 tour` as two values, the first without a label."""
        text = block.text
        before, colon, _ = text.plain.partition(":")
        if not colon or (label and label.style != "plain") or not _BARE_VALUE.match(before):
            return None
        cuts = self.cuts(text)
        if not cuts or cuts[0].start > len(before) or ends_sentence(text.plain):
            return None
        first = Paragraph(text.cut(0, cuts[0].start), block.position)
        return Line(
            block, values=[Pair(SUBTITLE, (first,)), *cut_values(block, "", text, cuts)[1:]]
        )


def _bracketed_values(block: Paragraph) -> list[Pair]:
    """`(P : 6 m, D : 2 tours)`, alone or after a word or two that class the rule."""
    text = block.text
    start = text.plain.find("(") if text.plain.endswith(")") else -1
    if start < 0:
        return []
    before = text.cut(0, start)
    if ":" in before.plain or word_count(before.plain) > 2:
        return []
    inside = split_label(text.cut(start + 1, len(text.plain) - 1)._replace(runs=(), faces=()))
    values = labelled_values(block, inside) if inside and inside.sure else []
    subtitle = [Pair(SUBTITLE, (Paragraph(before, block.position),))] if before else []
    return subtitle + values if len(values) > 1 else []


def _is_prose(value: Pair) -> bool:
    """Whether a value breaks off as a sentence does before a word that is only stressed."""
    text = plain_value(value)
    last = text.rpartition(" ")[2]
    return not text or (len(last) > 1 and is_listed(last, "linking") and last.islower())


def _is_remark(label: Label) -> bool:
    return is_listed(label.name.plain.rstrip("0123456789 "), "remarks")


def _bare_label(text: Rich) -> Label | None:
    """`Points de vie 22`: a label only if other rules have it too."""
    if word_count(text.plain) > SHORT_VALUE + _LABEL_WORDS or text.runs:
        return None
    found = _BEFORE_NUMBER.match(text.plain)
    if not found or not is_title(found[0], _LABEL_WORDS):
        return None
    return Label(text.cut(0, found.end()), text.cut(found.end()), "bare", sure=False)


def _bold_item(block: Paragraph) -> Label | None:
    """`- **Embuscade.**`, which may name the items under it."""
    name = block.text.cut(0, len(block.text.plain.removesuffix(".")))
    is_name = block.marker == "-" and name.is_all(BOLD) and is_title(name.plain)
    return Label(name, EMPTY, "bold", sure=False) if is_name else None


def _possible_labels(text: Rich) -> Iterator[str]:
    """The label that opens a line and, in a line of values, the words that could be labels."""
    label = split_label(text) or (_bare_label(text) if word_count(text.plain) == 2 else None)
    if label is None or not (
        label.sure or not label.body or label.style in ("bold", "faced", "bare")
    ):
        return
    yield label.name.plain
    if len(text.plain) <= _STAT_LINE and not ends_sentence(text.plain):
        yield from (words for start, _, words in _bold_words(text) if start)
        for found in _BEFORE_COLON.finditer(text.plain) if ":" in text.plain else ():
            yield from _endings(found[1])[-1:]


def _endings(words: str) -> list[str]:
    """The ends of a phrase that start on a capital, longest first."""
    parts = words.split(" ")
    return [" ".join(parts[at:]) for at in range(len(parts)) if parts[at][0].isupper()]


def _bold_words(text: Rich) -> Iterator[tuple[int, int, str]]:
    for start, end, style in text.runs:
        words = text.plain[start:end].rstrip(" :")
        if style & BOLD and words[:1].isalpha() and word_count(words) <= _LABEL_WORDS:
            yield start, end, words
