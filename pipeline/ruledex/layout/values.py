"""Read the labelled values that one line, or one small table, may hold."""

import re
from itertools import pairwise
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.document.rich import BOLD, Rich
from ruledex.document.tree import Paragraph, Table, on_one_line
from ruledex.layout.model import Pair
from ruledex.text.labels import Label, split_label
from ruledex.text.phrases import (
    ends_sentence,
    is_blank,
    is_listed,
    is_numeric,
    is_title,
    word_count,
)

_WORD = r"[^\W\d_][^\W\d_']{0,15}"
_NEXT_LABEL = re.compile(
    rf"(?:(?:[;|,•·.]| -| /) ((?:{_WORD}[ ']){{0,2}}{_WORD})| ([A-ZÀ-Ý][^\W\d_]{{0,15}})) ?: "
)
_SEGMENT = re.compile(r"(?:[^,;|•·()]|,(?=\d)|\([^()]{0,80}\)){1,400}")
_AMOUNT = r"[+-]?(?:\d{0,3}[dD])?\d{1,6}(?:[,./]\d{1,3})?(?:[+-]\d{1,3})?[+%\"]?"
_NUMBER_FIRST = re.compile(rf"({_AMOUNT}) ({_WORD}\.?(?: {_WORD})?)")
_LABEL_FIRST = re.compile(
    rf"([A-ZÀ-Ý][^\W\d_]{{0,15}}\.?(?: {_WORD}){{0,2}}?) ?[:= ] ?({_AMOUNT}.{{0,40}})"
)
_PAIR = re.compile(rf"([A-ZÀ-Ý][^\W\d_]{{0,11}}) ?:? ?({_AMOUNT}(?: \([+-]?\d+\))?)(?: |$)")
_SENTENCE_BREAK = re.compile(r"(?<=[\d)a-zé])\. (?=[A-ZÀ-Ý][a-zà-ÿ'])|(?<=\d); (?=[a-zà-ÿ]+[ ,;])")
_TWO_NUMBERS = re.compile(r"\D{0,30}+\d++\D++\d")
_BETWEEN_VALUES = re.compile(r" [/|•·] ")
_BEFORE_STATISTICS = re.compile(r"[A-ZÀ-Ý][a-zà-ÿœ][^\d:,;.]{1,40}?(?= [A-Z]{2,4} [+-]?\d)")
_ABBREVIATED = re.compile(rf"(?<!\S)([A-Z]{{2,4}}) ({_AMOUNT})(?= |$)")
_SEPARATORS = " ;|,•·-/"
_SHORT_VALUE = 6  # words
_SMALL_TABLE = 14  # rows


class Cut(NamedTuple):
    """A label inside a line. Its value starts at `end`."""

    label: str
    start: int
    end: int


def labelled_values(line: Paragraph, label: Label) -> list[Pair]:
    """The values of a line that opens on a label: one, or several on end."""
    cuts = _bold_pieces(label.body) if label.style == "bold" else _plain_pieces(label.body)
    return cut_values(line, label.name.plain, label.body, cuts)


def cut_values(line: Paragraph, first: str, text: Rich, cuts: list[Cut]) -> list[Pair]:
    """The value labelled `first` that opens a text, then one for each label inside it."""
    names = [first, *(cut.label for cut in cuts)]
    starts = [0, *(cut.end for cut in cuts)]
    ends = [*(cut.start for cut in cuts), len(text.plain)]
    return [
        _value(name, _trimmed(text, start, end), line)
        for name, start, end in zip(names, starts, ends, strict=True)
    ]


def _bold_pieces(body: Rich) -> list[Cut]:
    found = []
    for run in body.runs:
        name, after = body.plain[run.start : run.end], body.plain[run.end : run.end + 2]
        if not run.style & BOLD or run.start == 0 or word_count(name) > 5:
            continue
        if name.endswith(":") or after.lstrip().startswith(":"):
            end = run.end if name.endswith(":") else run.end + after.index(":") + 1
            found.append(Cut(name.rstrip(" :"), run.start, end))
        elif name[0].isupper() and body.plain[: run.start][-3:].rstrip().endswith((";", "|", "•")):
            found.append(Cut(name, run.start, run.end))
    return found


def _plain_pieces(body: Rich) -> list[Cut]:
    text = body.plain
    if ":" not in text or len(text) > 400:
        return []
    found = [
        Cut(match[1] or match[2], match.start(), match.end())
        for match in _NEXT_LABEL.finditer(text)
        if text.count("(", 0, match.start()) == text.count(")", 0, match.start())
    ]
    edges = [0, *(edge for _, start, end in found for edge in (start, end)), len(text)]
    values = [text[start:end] for start, end in list(pairwise(edges))[::2]]
    return found if all(0 < word_count(value) <= _SHORT_VALUE for value in values) else []


def _trimmed(text: Rich, start: int, end: int) -> Rich:
    value = text.plain[start:end]
    if value.endswith(".") and value[-2:-1].isdigit() and is_numeric(value[:-1].strip()):
        return text.cut(start, end - 1)
    if start == 0 and end == len(text.plain):
        return text.cut(0, end - 1) if value.endswith((";", ",")) else text
    return text.cut(start, start + (len(value.rstrip(_SEPARATORS)) or len(value)))


def _value(label: str, text: Rich, line: Paragraph) -> Pair:
    return Pair(label, (Paragraph(text, line.position),) if text else ())


def statistics(text: Rich, line: Paragraph) -> tuple[list[Pair], Rich] | None:
    """A one-line stat block (`4 PV, 12 FOR, épée (d6)`): its values, and the sentences after it.

    What has no label of its own, such as the sword, gets an empty one.
    """
    if not _TWO_NUMBERS.match(text.plain, 0, 48):
        return None
    stop = _SENTENCE_BREAK.search(text.plain, 0, 400)
    end = stop.start() if stop else len(text.plain.removesuffix("."))
    if end > 400:
        return None
    pairs = _spaced_pairs(text.plain[:end]) or _separated_pairs(text.plain[:end])
    if pairs is None:
        return None
    return [_value(label, Rich(value), line) for label, value in pairs], text.cut(end + 1)


def named_statistics(text: Rich, line: Paragraph) -> Label | None:
    """`Gobelin PV 5, CA 12`: a name that nothing parts from its statistics."""
    found = _BEFORE_STATISTICS.match(text.plain)
    if not found or text.runs or not is_title(found[0], 4):
        return None
    body = text.cut(found.end())
    stats = statistics(body, line)
    is_all_stats = stats and not stats[1] and all(value.label for value in stats[0][:2])
    return Label(text.cut(0, found.end()), body, "plain", sure=True) if is_all_stats else None


def bare_cost(line: Paragraph) -> Pair | None:
    """`COÛT 5`, without a colon."""
    label, _, amount = line.text.plain.partition(" ")
    is_cost = is_listed(label, "cost_labels") and is_numeric(amount)
    return _value(label, Rich(amount), line) if is_cost else None


def _spaced_pairs(text: str) -> list[tuple[str, str]] | None:
    """`FOR 12 DEX 14 CON 10`"""
    pairs, at = [], 0
    while found := _PAIR.match(text, at):
        pairs.append((found[1], found[2]))
        at = found.end()
    rest = text[at:]
    if len(pairs) < 2 or rest[:1] in tuple(_SEPARATORS):
        return None
    # After a value without a label, only abbreviations are still taken for labels.
    pairs += _ABBREVIATED.findall(rest)
    rest = " ".join(_ABBREVIATED.sub("", rest).split()).strip(_SEPARATORS)
    if len(pairs) < 3:
        return None
    return [*pairs, ("", rest)] if rest else pairs


def _separated_pairs(text: str) -> list[tuple[str, str]] | None:
    segments = [segment.strip() for segment in _SEGMENT.findall(text.replace(" - ", ";"))]
    if sum(map(str.isalnum, "".join(segments))) != sum(map(str.isalnum, text)):
        return None
    pairs: list[tuple[str, str]] = []
    others: list[str] = []
    for segment in filter(None, segments):
        if found := _NUMBER_FIRST.fullmatch(segment):
            pairs.append((found[2], found[1]))
        elif found := _LABEL_FIRST.fullmatch(segment):
            pairs.append((found[1], found[2]))
        elif pairs or not others:
            others.append(segment)
        else:
            return None
    if len(pairs) < max(2, len(others)):
        return None
    return [*pairs, ("", ", ".join(others))] if others else pairs


def plain_value(value: Pair) -> str:
    return on_one_line(value.blocks).plain


def table_values(table: Table, title: str) -> list[Pair]:
    """The values of a table about one rule: labels over one row, or beside their values."""
    rows = table.rows
    if len(rows) > _SMALL_TABLE:
        return []
    if len(rows) == 2 and rows[0].header:
        pairs = zip(rows[0].cells, rows[1].cells, strict=True)
        across = [Pair(label.text.plain, cell.blocks) for label, cell in pairs]
        if not any(is_numeric(value.label) for value in across):
            return across if _are_about(title, across) else []
    if len(rows[0].cells) not in (2, 4):
        return []
    values = [
        Pair(row.cells[at].text.plain.rstrip(" :"), row.cells[at + 1].blocks)
        for row in rows
        for at in range(0, len(row.cells), 2)
        if row.cells[at].blocks or row.cells[at + 1].blocks
    ]
    labels = [value.label for value in values]
    if not all(is_title(label, 4) and not is_numeric(label) for label in labels):
        return []
    # A price list has one kind of value, under a header; a rule's values are of all kinds.
    mixed = len({is_numeric(plain_value(value)) for value in values[1:]}) > 1
    colons = rows[-1].cells[0].text.plain.endswith(":")
    known = sum(is_listed(label, "field_labels") for label in labels) * 2 >= len(labels)
    return values if mixed or colons or known or not rows[0].header else []


def is_list_of_values(text: str) -> bool:
    """Values without labels, such as `Feu / 10 / Contact`."""
    parts = _BETWEEN_VALUES.split(text) if len(text) < 120 and not ends_sentence(text) else []
    return len(parts) > 1 and all(word_count(part) <= _SHORT_VALUE for part in parts)


def _are_about(title: str, values: list[Pair]) -> bool:
    """Whether a table's only row describes the heading above, rather than naming its own rule."""
    if not all(is_title(value.label, 4) for value in values if value.label):
        return False
    texts = [on_one_line(value.blocks) for value in values]
    if slug(texts[0].plain) in slug(title) and texts[0].plain[:1].isalpha():
        return True
    if any(is_listed(value.label, "name_columns") for value in values):
        return False
    if any((label := split_label(text)) and label.sure for text in texts):
        return False
    known = sum(is_listed(value.label, "field_labels") for value in values)
    is_wordy = not (is_numeric(texts[0].plain) or is_blank(texts[0].plain))
    return not is_wordy or known * 2 > len(values) + 1 or is_listed(values[0].label, "field_labels")
