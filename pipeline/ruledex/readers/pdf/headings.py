"""Tell headings from text by their type, and rank them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ruledex.document.rich import ITALIC
from ruledex.readers.pdf.lines import BULLETS, DASHES, LABEL, is_bold
from ruledex.readers.pdf.paragraphs import Passage
from ruledex.readers.pdf.shapes import Line, Word, main_word, usual_size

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
    capitals: bool
    upright: bool


def body_size(lines: list[Line]) -> float:
    """The largest size in which much of the text is set: small print may outweigh the rules."""
    usual = usual_size(word for line in lines for word in line.words)
    prose = Counter(line.size for line in lines if len(line.words) > 6 and not is_bold(line.words))
    least = max(3, _LEAST_PROSE * prose.total())
    return max([usual, *(size for size, count in prose.items() if count >= least)])


def heading_look(passage: Passage, after: Passage | None, body_size: float) -> Look | None:
    """`after` is the paragraph that follows, or None if a table or nothing does."""
    words = [word for line in passage.lines for word in line.words]
    text = " ".join(line.text for line in passage.lines)
    if len(passage.lines) > 3 or len(text) > _LONGEST_LARGE or not any(map(str.isalnum, text)):
        return None
    # A title may be followed on its line by smaller words.
    main = max(main_word(words), _first_word(words), key=lambda word: word.size)
    below = [word for line in after.lines for word in line.words] if after else []
    bold, italic = is_bold(words), all(word.style & ITALIC for word in words)
    if main.size >= _LARGER * body_size:
        found = _is_large_title(text, main, words, below)
    elif len(text) > _LONGEST_BOLD or text[-1] in ".,;:" or text[0] in BULLETS + DASHES:
        found = False
    else:
        found = _stands_out(passage, text, main, below) and main.size > 0.85 * body_size
    capitals = text.isupper() and main.size < _LARGER * body_size
    return Look(round(main.size * 2) / 2, bold, capitals, not italic) if found else None


def levels(looks: Iterable[Look]) -> dict[Look, int]:
    ranked = sorted(set(looks), reverse=True)
    return {look: min(level, _DEEPEST) for level, look in enumerate(ranked, 1)}


def _first_word(words: list[Word]) -> Word:
    return next((word for word in words if sum(map(str.isalpha, word.text)) > 1), words[-1])


def _is_large_title(text: str, main: Word, words: list[Word], below: list[Word]) -> bool:
    """Large type is a title, unless it reads as a sentence or as a name run into its text."""
    if text[0] in BULLETS or (text[-1] in ".,;" and len(words) > 6):
        return False
    if main_word(words).size < main.size and (":" in text or text[-1] == "."):
        return False
    same = bool(below) and (main_word(below).size, is_bold(below)) == (main.size, is_bold(words))
    return not same or (len(below) < 12 and text[-1] not in ".:" and not LABEL.match(text))


def _stands_out(passage: Passage, text: str, main: Word, below: list[Word]) -> bool:
    """Whether a short line is bolder or larger than the text that it opens."""
    if LABEL.match(text) or text[0].islower() or text[-1] in DASHES or not text.upper().isupper():
        return False
    bold = is_bold(word for line in passage.lines for word in line.words)
    if not below:
        return bold and not passage.tight
    under = main_word(below)
    if main.size >= (_BOLD_LARGER if bold else _LARGER) * under.size:
        return bold or not passage.tight
    if main.size < 0.9 * under.size:
        return False
    if not bold and len(below) > 12 and not main.style & ITALIC:
        # Display type has no bold: it is enough that the text never uses it.
        faces = {word.font for line in passage.lines for word in line.words}
        other = faces.isdisjoint(word.font for word in below) and not under.style
        return other and not passage.tight
    return bold and not passage.tight and not (is_bold(below) and len(below) > 12)
