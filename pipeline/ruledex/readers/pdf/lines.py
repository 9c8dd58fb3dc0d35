"""Set pieces on their baselines, and give a line's text and style."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter

from ruledex.core.language import in_any_language
from ruledex.core.words import flat
from ruledex.document import spans
from ruledex.document.looks import Face
from ruledex.document.rich import BOLD, Rich
from ruledex.readers.pdf.fonts import UNKNOWN, family, has_small_capitals, is_pictorial
from ruledex.readers.pdf.pieces import mark_raised
from ruledex.readers.pdf.shapes import Frame, Line, Piece, Word, around, main_word
from ruledex.text import phrases
from ruledex.text.markers import ITEM_NUMBER, PRINTED_BULLETS

BULLETS = PRINTED_BULLETS
DASHES = "-–—−*"
NUMBERING = re.compile(rf"{ITEM_NUMBER}|\((?:\d{{1,2}}|[a-z])\)")
LABEL = re.compile(r"[^\W\d_][^:.,;!?]{0,40}:(?!\S)")

_SHAPES = "❍❑❒⬧⧫⬥⌘❀✿◉◎🟂★✶✴✹✵⟡✪✰➲⇨⇒◊☞☼☐·"
_SETTING = attrgetter("style", "font", "size", "colour", "underlined", "small_capitals")
LARGER = 1.12  # than the text: the size of a title
_ASIDE = 1.5  # type sizes


def to_lines(pieces: Iterable[Piece], frame: Frame) -> list[Line]:
    lines: list[Line] = []
    for found in (line(row, frame) for row in baselines(pieces)):
        if frame.closed and lines and _is_wrapped_mark(lines[-1], found):
            marks = [replace(word, style=word.style | spans.RAISED) for word in found.words]
            lines[-1] = _with_words(lines[-1], marks)
        else:
            lines.append(found)
    return lines


def _is_wrapped_mark(above: Line, below: Line) -> bool:
    """Whether a line is only the note mark of the one above, for which a cell had no room."""
    short = len(below.words) < 3 and all(len(word.text) <= 3 for word in below.words)
    close = below.base - above.base < 1.4 * above.size
    return short and close and below.size < 0.9 * above.size and not below.text.islower()


def _with_words(above: Line, words: list[Word]) -> Line:
    *others, last = above.pieces
    pieces = [*others, last.with_words(last.words + words)]
    return replace(above, pieces=pieces, words=above.words + words)


def baselines(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Pieces by line, from the top. A small raised or lowered piece stays with its line."""
    rows: list[list[Piece]] = []
    main = None
    for part in sorted(pieces, key=lambda part: part.base):
        if main and _level(main, part) and not any(_collide(part, p) for p in rows[-1][-8:]):
            rows[-1].append(part)
            main = part if part.size > main.size else main
        else:
            rows.append([part])
            main = part
    return [sorted(row, key=lambda part: part.rect.x0) for row in rows]


def line(pieces: list[Piece], frame: Frame) -> Line:
    if len(pieces) == 1:
        only = pieces[0]
        return Line(pieces, only.words, only.rect, only.base, only.size, frame)
    for before, part in pairwise(pieces):
        if abs(part.rect.x0 - before.rect.x1) < 0.08 * part.size and part.words[0].space is None:
            part.words[0].space = ""
    words = [word for part in pieces for word in part.words]
    main = main_word(words)
    if any(len(part.text) < 4 and part.size < main.size for part in pieces):
        mark_raised(words)
    return Line(pieces, words, around(part.rect for part in pieces), main.base, main.size, frame)


def rich(words: Sequence[Word]) -> Rich:
    """The text of words, with their emphasis and faces."""
    found: list[tuple[str, int, Face]] = []
    for index, part in enumerate(_set_apart(words)):
        for (style, *rest), group in groupby(part, _SETTING):
            text = "".join([w.text if w.space == "" else f" {w.text}" for w in group])
            if index and found[-1][1] == style and text.startswith(f" {part[0].text}"):
                found.append((*spans.ASIDE, _face(*rest)))
            found.append((text, style, _face(*rest)))
    return spans.faced(found)


def _is_aside(before: Word, word: Word) -> bool:
    lower = word.base - before.base > word.size and word.space != ""
    return word.x0 - before.x1 > _ASIDE * word.size or (lower and not word.style & spans.RAISED)


def _set_apart(words: Sequence[Word]) -> list[Sequence[Word]]:
    """The parts of a line that a wide blank sets apart, such as a name and a cost at the right."""
    cuts = [
        at
        for at, (a, b) in enumerate(pairwise(words), 1)
        if (b.x0 - a.x1 > b.size or a.base != b.base) and _is_aside(a, b)
    ]
    return [words[a:b] for a, b in pairwise([0, *cuts, len(words)])]


@lru_cache(maxsize=1024)
def _face(font: str, size: float, colour: int, underlined: bool, small_capitals: bool) -> Face:
    shade = f"#{colour:06x}" if colour > 0 else ""
    return Face(family(font), size, shade, underlined, small_capitals or has_small_capitals(font))


def unbroken(lines: Sequence[Line]) -> list[list[Word]]:
    """The words of each line; but a word too long for its cell is put together again."""
    found = [lines[0].words]
    for above, below in pairwise(lines):
        first, *rest = below.words
        if first.unspaced and _is_broken(above, first.text):
            found[-1] = [*found[-1], replace(first, space=""), *rest]
        elif is_pushed_right(above, below):
            found[-1] = [*found[-1], *below.words]
        else:
            found.append(below.words)
    return found


def is_pushed_right(above: Line, below: Line) -> bool:
    """Whether a line is the aside of the one above, such as a cost for which it had no room."""
    return below.rect.x0 > above.rect.x and below.rect.x1 > above.rect.x1 + _ASIDE * above.size


def _is_broken(above: Line, rest: str) -> bool:
    if not above.frame.closed or len(above.words) > 1 or not above.text[-1].isalpha():
        return False
    room = (above.frame.right - above.frame.left - above.rect.width) / above.size
    # A space that had no room is not drawn either: then only a stub of a word counts.
    stub = len(rest) < 3 and flat(rest) not in in_any_language("layout", "linking")
    return room < 0.7 and (room > 0.35 or stub)


def is_bold(words: Iterable[Word]) -> bool:
    """Whether there are letters or digits, and all of them are bold."""
    found = False
    for word in words:
        if not word.style & spans.RAISED and any(char.isalnum() for char in word.text):
            if not word.style & BOLD:
                return False
            found = True
    return found


def is_set_off(words: Sequence[Word], text: Sequence[Word]) -> bool:
    """Whether all the words have a colour or an underline that the text has not."""
    if all(word.underlined for word in words) and not any(word.underlined for word in text):
        return True
    colours = {word.colour for word in words}
    return 0 not in colours and sum(word.colour in colours for word in text) < len(text) / 4


def are_fields(pieces: Sequence[Piece]) -> bool:
    """Whether each piece is a bold label and its plain value."""
    return all(
        part.words[0].style & BOLD and not part.words[-1].style & BOLD and part.text[0].isupper()
        for part in pieces
    )


def is_marker(text: str) -> bool:
    """Whether this could be the bullet or the number of a list item."""
    return (len(text) == 1 and text in BULLETS + DASHES) or bool(NUMBERING.fullmatch(text))


def opens_on_sign(words: Sequence[Word]) -> bool:
    """Whether a line opens on a bullet from a symbol font, whatever its shape."""
    sign = words[0]
    if len(words) < 2 or len(sign.text) > 1 or sign.font == words[1].font:
        return False
    # Word draws a second-level bullet as an "o" in Courier.
    is_unnamed = sign.text in ("o", UNKNOWN) or unicodedata.category(sign.text) == "Co"
    return is_unnamed or (is_pictorial(sign.font) and sign.text in _SHAPES)


def runs_on(above: str, below: str) -> bool:
    """Whether the words alone show that one line goes on in the next."""
    if below[0].islower() or below[0] in "(»:;,.!?)":
        return below[0] != "(" or not ends_sentence(above)
    # Capitals may be an abbreviation in a cell, and a quote may be a measure.
    return above[-1] in "/&" or (
        not above[-1].isupper()
        and above[-1] != "'"
        and phrases.runs_on(f" {above}".replace("–", "-"))
    )


def ends_sentence(text: str) -> bool:
    """As in any text, with its quotes still curled; a colon also ends a printed paragraph."""
    end = text.rstrip(" »”\"’')")[-1:]
    return end == ":" or (not end.isalnum() and phrases.ends_sentence(end))


def _level(first: Piece, second: Piece) -> bool:
    size = max(first.size, second.size)
    unequal = min(first.size, second.size) < 0.85 * size
    return second.base - first.base < (0.45 if unequal else 0.3) * size


def _collide(first: Piece, second: Piece) -> bool:
    overlap = min(first.rect.x1, second.rect.x1) - max(first.rect.x0, second.rect.x0)
    return overlap > 2 * first.size and abs(first.base - second.base) > 1
