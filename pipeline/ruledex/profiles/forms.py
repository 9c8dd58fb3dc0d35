"""Learn the form that the lines of a column share, and the places where it varies.

`Évocation de niveau 3 (rituel)` and `Illusion de niveau 1` share the form `… de niveau … (…)`.
A line is cut into segments at a separator, and each segment into words, numbers and a bracket.
Each place that varies becomes a slot, with a pattern that a profile could hold.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ruledex.core.words import flat
from ruledex.profiles.wording import Item, Shape, counted_word, segment_shape
from ruledex.text.numerals import Notation

_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_ANY_BRACKET = r"[(\[][^)\]]*[)\]]"
_SEPARATORS = ("|", "•", "·", ";", " — ", " - ", "/", ",")
_ANY_SEPARATOR = ", |[;|•·]"
_MOST_SEGMENTS = 8
_SHARE_OF_COUNTED = 0.2
# A bracket that fewer lines have than this share is a remark, and no part of the form.
_SHARE_OF_BRACKETS = 0.03
# Segments between commas that share more of their words than this are the items of a list.
_MOST_SHARED = 0.2


class Slot(NamedTuple):
    """One place that varies. `pattern` finds it in a line, as the group `value`.

    `word` is the fixed word that announces it, such as `niveau`.
    """

    kind: Literal["number", "words"]
    pattern: str
    word: str
    in_brackets: bool = False
    after_number: bool = False


class Form(NamedTuple):
    slots: list[Slot]
    separator: str


def learn_form(lines: list[str], share: float, notation: Notation) -> Form | None:
    """The form that this share of the lines has, if they have one."""
    separator, count = _separator(lines, share, notation)
    rows = [row for line in lines if len(row := _segments(line, separator, count)) == count]
    has_brackets = any(map(_BRACKET.search, lines))
    slots: list[Slot] = []
    for at in range(count):
        column = [row[at] for row in rows]
        heads = [_BRACKET.sub("", segment).strip() for segment in column]
        shape = segment_shape(heads, share * len(lines), is_first=at == 0)
        if shape is None and count == 1:
            return None
        # The last words take the rest of the line, further separators and all.
        is_open = at == count - 1 and (not shape or shape[-1].kind == "words")
        stop = "" if is_open else separator
        frame = _Frame(_start(separator, at, has_brackets), stop, has_brackets)
        slots += _head_slots(shape or (Item("words"),), frame)
        slots += _bracket_slots(column, share, frame)
    return Form(slots, separator)


def counted_words(lines: list[str]) -> list[Slot]:
    """A slot for each word that often comes with a number between commas, wherever it stands.

    `6 HP, 1 Armor, 14 STR` and `3 HP, 8 STR` have three, though they differ in form.
    """
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        segments = re.split(_ANY_SEPARATOR, _BRACKET.sub("", line))
        for segment in segments if len(segments) > 1 else ():
            if key := counted_word(segment.strip(" .")):
                alike[key].append(segment.strip(" ."))
    slots = []
    for segments in alike.values():
        is_usual = len(segments) >= max(2, _SHARE_OF_COUNTED * len(lines))
        shape = segment_shape(segments, 1, is_first=False) if is_usual else None
        for at, item in enumerate(shape or ()):
            if shape and item.kind == "number" and item.word:
                body = _pattern(shape, at, _Frame("", "", False))
                pattern = rf"(?:\A|{_ANY_SEPARATOR}) ?{body}(?= ?(?:[,;|•·(\[]|\.?$))"
                slots.append(Slot("number", pattern, item.word))
    return slots


def _separator(lines: list[str], share: float, notation: Notation) -> tuple[str, int]:
    """The sign that cuts enough lines into as many segments, and how many."""
    bare = [_BRACKET.sub("", line) for line in lines]
    for sign in _SEPARATORS:
        if sum(sign in line for line in bare) < share * len(lines):
            continue
        if sign == "/" and not notation.pairs and not _is_between_words(bare):
            continue  # the slash of a fraction
        rows = [_segments(line, sign, _MOST_SEGMENTS + 1) for line in bare]
        count, times = Counter(map(len, rows)).most_common(1)[0]
        is_usual = 1 < count <= _MOST_SEGMENTS and times >= share * len(lines)
        if is_usual and not (sign == "," and _are_items([row for row in rows if len(row) > 1])):
            return sign, count
    return "", 1


def _is_between_words(lines: list[str]) -> bool:
    return not any(re.search(r"(?<![/\d])\d+/\d+(?![/\d])", line) for line in lines)


def _are_items(rows: list[list[str]]) -> bool:
    """The same words come first in one line and later in another: `V, S` and `S, M`."""
    first = {flat(row[0]) for row in rows if not row[0][:1].isdecimal()}
    later = {flat(segment) for row in rows for segment in row[1:]}
    return len(first & later) > _MOST_SHARED * len(first)


def _segments(line: str, separator: str, most: int) -> list[str]:
    """Cut at a separator outside brackets. A comma before a digit is part of a number."""
    if not separator:
        return [line]
    hidden = _BRACKET.sub(lambda found: "_" * len(found[0]), line)
    cuts = [found.span() for found in re.finditer(_sign(separator), hidden)][: most - 1]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line)]
    return [line[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _sign(separator: str) -> str:
    return ", " if separator == "," else separator.replace("|", r"\|")


def _before(separator: str, has_brackets: bool) -> str:
    """A pattern for one character, or one bracket, that does not end a segment."""
    brackets = r"(\[" * has_brackets
    if len(separator) > 1 or separator == ",":
        one = rf"(?!{_sign(separator)})[^{brackets}\n]"
    else:
        one = rf"[^{separator}{brackets}\n]"
    return f"(?:{one}|{_ANY_BRACKET})" if has_brackets else f"(?:{one})"


def _start(separator: str, at: int, has_brackets: bool) -> str:
    """A pattern for a line up to one of its segments."""
    if not at:
        return r"\A"
    segment = f"{_before(separator, has_brackets)}*{_sign(separator)}"
    start = rf"\A{segment}" if at == 1 else rf"\A(?:{segment}){{{at}}}"
    return start if segment.endswith(" ") else f"{start} ?"


class _Frame(NamedTuple):
    """The pattern that leads to a segment, and the separator that ends it, if any."""

    start: str
    stop: str
    has_brackets: bool

    @property
    def end(self) -> str:
        ends = [r"[(\[]"] * self.has_brackets + [_sign(self.stop)] * bool(self.stop)
        return f"(?= ?(?:{'|'.join(ends)})|\\.?$)" if ends else r"\.?$"


def _head_slots(shape: Shape, frame: _Frame) -> Iterator[Slot]:
    for at, item in enumerate(shape):
        if item.kind != "fixed":
            pattern = frame.start + _pattern(shape, at, frame) + frame.end
            yield Slot(
                item.kind, pattern, item.word, False, at > 0 and shape[at - 1].kind == "number"
            )


def _bracket_slots(column: list[str], share: float, frame: _Frame) -> Iterator[Slot]:
    """What a segment's first bracket holds: its numbers if it has a form of them, else its text."""
    inside = [found[1].strip() for text in column if (found := _BRACKET.search(text))]
    if len(inside) < max(min(2, len(column)), _SHARE_OF_BRACKETS * len(column)):
        return
    stop = f"(?!{_sign(frame.stop)})" if frame.stop else ""
    start = frame.start + (rf"(?:{stop}[^(\[\n])*" if stop else r"[^(\[\n]*") + r"[(\[] ?"
    shape = segment_shape(inside, share * len(inside), is_first=False)
    if not shape or all(item.kind != "number" for item in shape):
        yield Slot("words", start + r"(?P<value>[^)\]]+)[)\]]", "", True)
        return
    for at, item in enumerate(shape):
        if item.kind != "fixed":
            pattern = start + _pattern(shape, at, _Frame("", "", False), r")\]") + r" ?[)\]]"
            yield Slot(item.kind, pattern, item.word, True)


def _pattern(shape: Shape, wanted: int, frame: _Frame, stops: str = "") -> str:
    """A pattern for a whole shape, with one of its items as the group `value`."""
    has_numbers = any(item.kind == "number" for item in shape)
    stops += r"\d" * has_numbers + r"(\[" * frame.has_brackets
    stops += frame.stop if len(frame.stop) == 1 else ""
    pieces = []
    for at, item in enumerate(shape):
        body = item.pattern or rf"[^{stops}\n]{{1,80}}?"
        piece = f"(?P<value>{body})" if at == wanted else body
        if item.kind == "words" and frame.has_brackets and at < len(shape) - 1:
            piece += f"(?: {_ANY_BRACKET})?"
        pieces.append(item.glue + piece + item.suffix)
    return "".join(pieces)
