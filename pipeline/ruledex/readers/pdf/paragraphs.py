"""Decide where one paragraph ends and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.readers.pdf.fonts import family
from ruledex.readers.pdf.habits import USUAL_LEADING, WIDEST_LEADING, Habits, settings, wraps
from ruledex.readers.pdf.lines import (
    BULLETS,
    DASHES,
    LABEL,
    LARGER,
    NUMBERING,
    are_fields,
    ends_sentence,
    is_bold,
    is_pushed_right,
    is_set_off,
    line,
    opens_on_sign,
    runs_on,
)
from ruledex.readers.pdf.shapes import Line, Piece, joined_text

_LONGEST_TITLE = 3  # lines
_MARKS = f"{BULLETS}{DASHES} "
_NARROW_CELL = 9  # type sizes
_NEARBY = 3  # lines on either side that show how wide the text runs


class Passage(NamedTuple):
    """The lines of one paragraph. `tight`: there is no extra space above it."""

    lines: list[Line]
    tight: bool


def to_passages(lines: Sequence[Line], habits: Habits) -> Iterator[Passage]:
    lines = [part for whole in lines for part in _by_label(whole)]
    current, tight = [lines[0]], False
    for at in range(1, len(lines)):
        above, below = lines[at - 1], lines[at]
        close = _is_close(lines, at, habits)
        moved = above.frame != below.frame and _flows_into(above, below)
        may_go_on = (close or moved) and below.base != above.base and not habits.parts(above, below)
        if may_go_on and (_continues(lines, at, current, moved) or habits.joins(above, below)):
            current.append(below)
        else:
            yield Passage(current, tight)
            current, tight = [below], close
    yield Passage(current, tight)


def _by_label(whole: Line) -> Iterator[Line]:
    """Labelled values set side by side are lines of their own; so is a title before small type."""
    pieces = whole.pieces
    if len(pieces) > 1 and _is_side_title(pieces[0], pieces[1]):
        yield from (_part(whole, part) for part in (pieces[:1], pieces[1:]))
        return
    if len(pieces) > 1 and are_fields(pieces):
        yield from (_part(whole, [part]) for part in pieces)
        return
    starts = [0] if len(pieces) > 1 and LABEL.match(whole.text) else []
    for at in range(1, len(pieces)) if starts else ():
        text = pieces[at].text
        wide = pieces[at].rect.x0 - pieces[at - 1].rect.x1 > 1.5 * whole.size
        if wide and text[0].isupper() and LABEL.match(text) and pieces[at - 1].text[-1] != ":":
            starts.append(at)
    if len(starts) < 2:
        yield whole
    else:
        yield from (_part(whole, pieces[a:b]) for a, b in pairwise([*starts, len(pieces)]))


def _part(whole: Line, pieces: list[Piece]) -> Line:
    return replace(line(pieces, whole.frame), box=whole.box)


def _is_side_title(first: Piece, second: Piece) -> bool:
    run_in = first.text[-1] in ".:" or second.text[0] in ":" + DASHES
    ratio = 1.08 if is_bold(first.words) else 1.25
    larger = first.size > ratio * second.size and not second.words[0].style & RAISED
    return larger and not run_in and first.text[0].isupper() and len(first.text) > 2


def _is_close(lines: Sequence[Line], at: int, habits: Habits) -> bool:
    above, below = lines[at - 1], lines[at]
    size, pitch = max(above.size, below.size), below.base - above.base
    if above.frame != below.frame or pitch > WIDEST_LEADING * size:
        return False
    usual = habits.leading(size)
    for a, b in pairwise(lines[max(at - 2, 0) : at + 2]):
        if a.frame == b.frame and a.size == size and wraps(a, b) and _is_full(a, b, a.frame.right):
            usual = b.base - a.base
            if a is above:
                return True
    return pitch < usual + 0.17 * size


def _flows_into(above: Line, below: Line) -> bool:
    """Whether text may run on from one column into another."""
    if above.frame.closed or below.frame.closed:
        if above.frame.page != below.frame.page:
            return runs_on(above.text, below.text)
        if abs(above.rect.x0 - below.rect.x0) < 1 and below.base > above.base:
            # A stray rule has cut one text in two.
            return below.base - above.base < USUAL_LEADING * below.size and wraps(above, below)
        # Columns may each have a background of their own.
        is_next = above.box and below.box and below.box.x0 > above.box.x
        return bool(is_next) and wraps(above, below) and len(below.words) > 2
    return not ends_sentence(above.text) or below.text[0].islower()


def _continues(lines: Sequence[Line], at: int, current: list[Line], moved: bool) -> bool:
    above, below = lines[at - 1], lines[at]
    upper, lower = above.text, below.text
    worded = runs_on(upper, lower)
    if abs(above.size - below.size) > (0.2 if worded else 0.06) * above.size:
        return False
    if _opens_item(above, below, current) or below.words[0].style & RAISED:
        return False
    if len(current) == 1 and is_pushed_right(above, below) and is_bold(above.words + below.words):
        return True
    if _ends_value(current, below):
        return True
    if _changes_face(current, below, worded):
        return False
    if len(current) < _LONGEST_TITLE and _is_wrapped_title(lines, at, current):
        return True
    if not (
        _is_full(above, below, above.frame.right) or _is_full(above, below, _reach(lines, at - 1))
    ):
        return _goes_on_anyway(current, below, worded)
    if worded:
        return not (LABEL.match(lower) and _starts_bold(above, below) and ends_sentence(upper))
    if _is_restyled(above, below, current) or _is_labelled(above, below, current):
        return False
    indent = below.rect.x0 - above.rect.x0 - (below.frame.left - above.frame.left if moved else 0)
    if abs(indent) < 0.5 * below.size or abs(below.rect.x - above.rect.x) < 2:
        return True
    return len(current) == 1 or not (ends_sentence(upper) or indent < 0)


def _ends_value(current: list[Line], below: Line) -> bool:
    """Whether a word or two end a labelled value that a narrow cell has wrapped."""
    frame = below.frame
    narrow = frame.closed and frame.right - frame.left < _NARROW_CELL * below.size
    return narrow and len(below.words) < 3 and ":" in joined_text(current) and ":" not in below.text


def _changes_face(current: list[Line], below: Line, worded: bool) -> bool:
    """Whether a name stands over its text, or under the text before it, in a face of its own.

    A stressed phrase that happens to fill a line is no name: its sentence runs through it.
    """
    above = current[-1]
    if worded:
        return False
    upper, lower = _faces(above), _faces(below)
    if not upper or not lower or upper[-1] == lower[0]:
        return False
    if len(set(upper)) == 1 and len(current) <= _LONGEST_TITLE:
        is_whole = all(set(_faces(one)) <= {upper[0]} for one in current[:-1])
        if is_whole and lower.count(upper[0]) < len(lower) / 2 and above.text[-1] != ":":
            return True
    closes = ends_sentence(below.text) and not ends_sentence(above.text)
    return len(set(lower)) == 1 and lower[0] not in upper and not closes


def _faces(one: Line) -> list[tuple[str, int, int]]:
    return [
        (family(word.font), word.style, word.colour)
        for word in one.words
        if not word.style & RAISED and (word.text[0].isalnum() or word.text[-1].isalnum())
    ]


def _is_wrapped_title(lines: Sequence[Line], at: int, current: list[Line]) -> bool:
    """Whether a few lines in a type of their own open a text: a title may have a narrower frame."""
    above, below = lines[at - 1], lines[at]
    if ":" in below.text or ends_sentence(above.text) or above.frame != below.frame:
        return False
    setting = settings([*current, below])
    rest = lines[at + 1 : at + 1 + _LONGEST_TITLE - len(current)]
    after = next((one for one in rest if settings([one]) != setting), None)
    if len(setting) != 1 or not after:
        return False
    if runs_on(above.text.lower(), "A"):
        return True  # `ASSAUT DE / LA FORCE`
    width = max(one.rect.width for one in (*current, below))
    is_full = above.rect.width + below.words[0].x1 - below.rect.x0 > width - below.size
    is_long = above.rect.width + below.rect.width > 0.9 * (above.frame.right - above.frame.left)
    return below.size >= LARGER * after.size and (is_long or (is_full and len(above.words) > 1))


def _reach(lines: Sequence[Line], at: int) -> float:
    """How far a line could have run: less than its column beside a picture, or when indented."""
    this = lines[at]
    near = [
        other
        for other in lines[max(at - _NEARBY, 0) : at + _NEARBY + 1]
        if other.frame == this.frame and abs(other.base - this.base) < 5 * this.size
    ]
    wrapped = [a for a, b in pairwise(near) if wraps(a, b)]
    longest = max((other.rect.x1 for other in wrapped), default=0)
    broad = longest - this.frame.left > 0.6 * (this.frame.right - this.frame.left)
    if len(wrapped) < 2 and not (wrapped and broad):
        return this.frame.right
    if any(other is this for other in wrapped) and not LABEL.match(lines[at + 1].text):
        return this.rect.x1
    return min(this.frame.right, longest)


def _is_full(above: Line, below: Line, reach: float) -> bool:
    """Whether the first word below would not have fitted on the line above."""
    first = end = below.words[0]
    for word in below.words[1:]:
        if word.space != "" and word.text[0] not in ":;!?»%" and end.text != "«":
            break
        end = word
    room = reach - above.rect.x1
    indent = above.rect.x0 - above.frame.left
    if indent > above.size and abs(above.rect.x - below.rect.x) < 2 < abs(above.rect.x0 - first.x0):
        room += min(indent, room)
    return room < end.x1 - first.x0 + 0.5 * below.size


def _goes_on_anyway(current: list[Line], below: Line, worded: bool) -> bool:
    """Short lines are still one text if a word or a phrase is cut, or if they are a title."""
    above = current[-1]
    if above.text[-1] == "-" and above.text[-2:-1].isalpha() and below.text[0].islower():
        return True
    if len(above.words) > 4 and above.text[-1].isalpha() and not LABEL.match(below.text):
        # A picture may narrow the lines, or their author may have wrapped them by hand.
        is_alike = above.words[-1].font == below.words[0].font
        is_phrase = (
            len(below.words) > 2 and is_alike and current[0].text.lstrip(_MARKS)[:1].isupper()
        )
        if runs_on(above.text, "A") or wraps(above, below):
            return is_phrase or (wraps(above, below) and runs_on(above.text, "A"))
    centred = abs(above.rect.x - below.rect.x) < 2 < abs(above.rect.x0 - below.rect.x0)
    alike = (above.words[0].style, above.size) == (below.words[0].style, below.size)
    title = alike and ":" not in below.text and (centred or is_bold(above.words + below.words))
    return title and (worded or (centred and above.text[-1] == ":"))


def _opens_item(above: Line, below: Line, current: list[Line]) -> bool:
    first = below.words[0].text
    if first[0] in BULLETS and first[0] not in "→\ufffd":
        return True
    # An icon may also land at the start of a wrapped line.
    if opens_on_sign(below.words) and (
        current[0].words[0].text == first or not runs_on(above.text, below.words[1].text)
    ):
        return True
    lead, *rest = below.pieces
    if rest and lead.text.isdigit() and rest[0].text[0].isupper():
        return True
    if len(below.words) < 2 or not (first in DASHES or NUMBERING.fullmatch(first)):
        return False
    opener = current[0].words[0].text
    listed = opener == first or bool(NUMBERING.fullmatch(opener) and first not in DASHES)
    level = abs(current[0].rect.x0 - below.rect.x0) < below.size
    tabbed = len(below.pieces) > 1 and len(below.pieces[0].words) == 1
    return (listed and level) or tabbed or ends_sentence(above.text) or above.text[-1] == ";"


def _starts_bold(above: Line, below: Line) -> bool:
    return bool(below.words[0].style & BOLD) and not above.words[-1].style & BOLD


def _is_restyled(above: Line, below: Line, current: list[Line]) -> bool:
    """Whether a whole line changes its type, as a title and its text do."""
    if (len(current) == 1 and len(below.words) > 3 and is_set_off(above.words, below.words)) or (
        ends_sentence(above.text) and is_set_off(below.words, above.words)
    ):
        return True
    if is_bold(above.words) and len(current) < 3 and not below.words[0].style & BOLD:
        return is_bold(current[0].words)
    if ends_sentence(above.text):
        italic = [all(word.style & ITALIC for word in one.words) for one in (above, below)]
        capitals = below.text.isupper() and len(below.words) > 1 and not above.text.isupper()
        return italic[0] != italic[1] or capitals or above.words[-1].font != below.words[0].font
    return is_bold(below.words) and not any(word.style & BOLD for word in above.words)


def _is_labelled(above: Line, below: Line, current: list[Line]) -> bool:
    """Whether a line opens on a run-in name or a label."""
    label = LABEL.match(below.text)
    if _starts_bold(above, below):
        return bool(label) or ends_sentence(above.text) or bool(current[0].words[0].style & BOLD)
    if not label or len(label[0].split()) > 5:
        return False
    return ends_sentence(above.text) or bool(LABEL.match(current[0].text))
