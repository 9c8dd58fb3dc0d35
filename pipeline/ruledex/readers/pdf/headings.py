"""Tell headings from text by their type, and rank them."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from ruledex.document.rich import ITALIC
from ruledex.readers.pdf.fonts import typeface
from ruledex.readers.pdf.lines import BULLETS, DASHES, LABEL, is_bold, is_set_off
from ruledex.readers.pdf.paragraphs import Passage
from ruledex.readers.pdf.shapes import Grid, Line, Word, joined_text, main_word, usual_size

_LARGER = 1.12
_BOLD_LARGER = 1.08
_LONGEST_LARGE = 140
_LONGEST_BOLD = 70
_LEAST_PROSE = 0.15
_DEEPEST = 6


class Look(NamedTuple):
    """The type of a heading. The greater of two looks is the higher heading."""

    size: float
    bold: bool
    underlined: bool
    capitals: bool
    upright: bool


def body_size(lines: list[Line]) -> float:
    """The largest size in which much of the text is set: small print may outweigh the rules."""
    usual = usual_size(word for line in lines for word in line.words)
    prose = Counter(line.size for line in lines if len(line.words) > 6 and not is_bold(line.words))
    least = max(3, _LEAST_PROSE * prose.total())
    return max([usual, *(size for size, count in prose.items() if count >= least)])


def heading_look(passage: Passage, after: Passage | Grid | None, body_size: float) -> Look | None:
    """`after` is what follows the passage."""
    words = [word for line in passage.lines for word in line.words]
    text = joined_text(passage.lines)
    if len(passage.lines) > 3 or len(text) > _LONGEST_LARGE or not any(map(str.isalnum, text)):
        return None
    # A title may be followed on its line by smaller words.
    main = max(main_word(words), _first_word(words), key=lambda word: word.size)
    below = (
        [word for line in after.lines for word in line.words] if isinstance(after, Passage) else []
    )
    bold, italic = is_bold(words), all(word.style & ITALIC for word in words)
    if main.size >= _LARGER * body_size:
        found = _is_large_title(text, main, words, below)
    elif not _could_be_title(text) or _is_row(passage.lines[0]):
        found = False
    elif _is_display(passage, words, below, body_size):
        found = True
    else:
        # `Cost: 2` is a value even in bold, unless it is the title of a table.
        valued = LABEL.match(text) and not isinstance(after, Grid) and not _is_banner(text, words)
        found = not (valued or text[0].islower()) and _stands_out(passage, main, words, below)
        found = found and main.size > 0.85 * body_size
    # Type smaller than the text has only capitals, whatever was typed.
    capitals = text.isupper() and 0.88 < main.size / body_size < _LARGER
    underlined = all(word.underlined for word in words)
    return Look(round(main.size * 2) / 2, bold, underlined, capitals, not italic) if found else None


def levels(looks: Iterable[Look]) -> dict[Look, int]:
    """Where there are too many looks, the rarest share the level above: a cover has several."""
    counts = Counter(looks)
    ranked = sorted(counts, reverse=True)
    leading = {*ranked[:1], *sorted(ranked[1:], key=lambda look: -counts[look])[: _DEEPEST - 1]}
    return dict(zip(ranked, accumulate(int(look in leading) for look in ranked), strict=True))


def _first_word(words: list[Word]) -> Word:
    return next((word for word in words if sum(map(str.isalpha, word.text)) > 1), words[-1])


def _is_large_title(text: str, main: Word, words: list[Word], below: list[Word]) -> bool:
    """Large type is a title, unless it reads as a sentence or as a name run into its text."""
    if (
        text[0] in BULLETS
        or (text[0] in DASHES and text[-1] not in DASHES)
        or (text[-1] in ".,;" and len(words) > 6)
    ):
        return False
    if main_word(words).size < main.size and (":" in text or text[-1] == "."):
        return False
    same = bool(below) and (main_word(below).size, is_bold(below)) == (main.size, is_bold(words))
    return not same or (len(below) < 12 and text[-1] not in ".:" and not LABEL.match(text))


def _could_be_title(text: str) -> bool:
    if len(text) > _LONGEST_BOLD or not text.upper().isupper():
        return False
    return text[-1] not in ".,;:" + DASHES and text[0] not in BULLETS + DASHES


def _is_row(line: Line) -> bool:
    return sum(b.rect.x0 - a.rect.x1 > line.size for a, b in pairwise(line.pieces)) > 2


def _is_banner(text: str, words: list[Word]) -> bool:
    """Whether a line with a colon is stressed twice over, and holds no figure."""
    stressed = text.isupper() or all(word.underlined for word in words)
    return stressed and is_bold(words) and not any(map(str.isdigit, text))


def _is_display(passage: Passage, words: list[Word], below: list[Word], body_size: float) -> bool:
    """Whether a line is in bold of another family than its text: such type may run smaller."""
    if passage.tight or len(below) < 8 or is_bold(below) or not is_bold(words):
        return False
    size = main_word(words).size
    large = size > 0.75 * max(body_size, main_word(below).size)
    return large and {typeface(w.font) for w in words}.isdisjoint(typeface(w.font) for w in below)


def _stands_out(passage: Passage, main: Word, words: list[Word], below: list[Word]) -> bool:
    """Whether a short line is bolder, larger or otherwise marked than the text that it opens."""
    bold = is_bold(words)
    if not below:
        return (bold or all(word.underlined for word in words)) and not passage.tight
    under = main_word(below)
    if main.size >= (_BOLD_LARGER if bold else _LARGER) * under.size:
        return bold or not passage.tight
    if main.size < 0.9 * under.size:
        return False
    if not passage.tight and is_set_off(words, below) and not any("/" in w.text for w in words):
        return True
    if not bold and len(below) > 12 and not main.style & ITALIC:
        # Display type has no bold: it is enough that the text never uses it.
        faces = {word.font for word in words}
        other = faces.isdisjoint(word.font for word in below) and not under.style
        return other and not passage.tight
    # Bold over bold is one more sentence, or one more cell of a list.
    alike = is_bold(below) and (len(below) > 12 or passage.lines[0].frame.closed)
    return bold and not passage.tight and not alike
