"""Build clean rich text from the styled pieces that a reader finds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from ruledex.document.characters import SOFT_HYPHEN, clean, is_usual
from ruledex.document.looks import NO_FACE, Face
from ruledex.document.rich import Mark, Rich, Run, Stretch

# Style flags for readers only. Raised text becomes an ordinal, a power or a note mark;
# the text of a MARK is the label of a note, whatever it looks like.
RAISED = 4
MARK = 16
_SET_APART = RAISED | MARK

Span = tuple[str, int]
Piece = tuple[str, int, Face]
# Stands before text that is pushed to the side of the line: its emphasis starts a run of its own.
_ASIDE = 32
ASIDE: Span = (" ", _ASIDE)

_RAISED_CHARACTERS = "⁰¹²³⁴-⁹⁽⁾ⁱⁿʰʲʳʷʸˡˢˣᵃᵇᶜᵈᵉᶠᵍᵏᵐᵒᵖᵗᵘᵛᶻ"
_SUPERSCRIPT = "([R][R]*(?:[,˒][R]+)*)".replace("R", _RAISED_CHARACTERS)
# Raised letters that end a word, and what must stand before them.
_ENDINGS = (
    (r"(?:e|è|i?[èe]me|nde?)s?|st|rd|th", r"(?:\d|\b[IVX]+)$"),
    (r"(?:er|re|[èe]re)s?", r"(?:\d|\bI)$"),
    (r"de?s?", r"(?:\b2|\bII)$"),
    (r"(?:er|[èe]re|i?[èe]me|nde?)s?", r"\d $"),
    (r"os?", r"\bn$"),
    (r"(?:me|lle|gr)s?", r"\bM$"),
)
_BLANK = r"[\t-\r\x1c-\x1f\x85\u1680\u2028\u2029]"
_BEFORE_POWER = r"(?:\b|\d)(?:[cdkm]?m|ft|in|mètres?|cases?|pieds?|pouces?)$"
_POWERS = {"2": "²", "3": "³"}
_LONGEST_MARK = 4


def rich(spans: Iterable[Span]) -> Rich:
    """One line from (text, style) pieces: characters cleaned, spaces single, marks set apart."""
    pieces = list(spans)
    whole = "".join([text for text, _ in pieces])
    if not is_usual(whole):
        pieces = list(_cleaned(pieces))
    elif len(pieces) == 1 and not pieces[0][1]:
        return Rich(_spaced(whole))
    line = ""
    runs: list[Run] = []
    marks: list[Mark] = []
    gap = aside = False
    for index, (text, style) in enumerate(pieces):
        if not text:
            continue
        core = _spaced(text)
        gap = gap or text[0].isspace()
        aside = aside or style == _ASIDE
        if style & _SET_APART and core:
            after = pieces[index + 1][0] if index + 1 < len(pieces) else ""
            core, labels = _lower(core, style, line[-12:] + " " * gap, after)
            marks += [Mark(len(line), label) for label in labels]
            gap = gap and not (core.isalpha() and _is_ending(core, f"{line[-12:]} "))
            style &= ~_SET_APART
        if core:
            end = len(line)
            line += f" {core}" if gap and end else core
            if style:
                joined = runs and runs[-1].end == end and runs[-1].style == style and not aside
                start = runs.pop().start if joined else len(line) - len(core)
                runs.append(Run(start, len(line), style))
            gap = aside = False
        gap = gap or text[-1].isspace()
    return Rich(line, tuple(runs), tuple(marks))


def faced(pieces: Iterable[Piece]) -> Rich:
    """As `rich`, from (text, style, face) pieces, for a format that says how its text is set."""
    found = list(pieces)
    line = rich([(text, style) for text, style, _ in found])
    shown = {face for text, _, face in found if text.strip()}
    if shown == {NO_FACE}:
        return line
    if len(shown) < 2:
        whole = [Stretch(0, len(line.plain), face) for face in shown if line.plain]
        return line._replace(faces=tuple(whole)) if whole else line
    faces: list[Stretch] = []
    for face, group in groupby(found, key=lambda piece: piece[2]):
        words = rich((text, style) for text, style, _ in group).plain
        done = faces[-1].end if faces else 0
        start = line.plain.find(words, done, done + len(words) + _LONGEST_MARK + 1)
        if words and start >= 0:
            first = faces.pop().start if faces and faces[-1].face == face else start
            faces.append(Stretch(first, start + len(words), face))
    return line._replace(faces=tuple(faces))


def plain(text: str) -> Rich:
    """One line from text without emphasis."""
    if not is_usual(text):
        return rich([(text, 0)])
    return Rich(_spaced(text))


def _spaced(text: str) -> str:
    """Single spaces, in text whose only blank is the space."""
    return " ".join(text.split()) if "  " in text else text.strip()


def _cleaned(spans: list[Span]) -> Iterator[Span]:
    """Clean pieces, in which characters such as `¹` are raised text."""
    while spans and not spans[-1][0].strip():
        spans.pop()
    if spans and (last := spans[-1][0].rstrip()).endswith(SOFT_HYPHEN):
        # It shows at the end of a line, where it tells that the word goes on.
        spans[-1] = (f"{last[:-1]}-", spans[-1][1])
    for text, style in spans:
        if is_usual(text):
            yield text, style
            continue
        text = clean(text)
        parts = [text] if is_usual(text) else re.split(_SUPERSCRIPT, re.sub(_BLANK, " ", text))
        for index, part in enumerate(parts):
            if index % 2:
                yield unicodedata.normalize("NFKC", part).replace("˒", ","), style | RAISED
            elif part:
                yield part, style


def _is_ending(text: str, before: str) -> bool:
    return any(
        re.fullmatch(ending, text, re.IGNORECASE) and re.search(stem, before, re.IGNORECASE)
        for ending, stem in (_ENDINGS if before.strip() else ())
    )


def _lower(text: str, style: int, before: str, after: str) -> tuple[str, list[str]]:
    """What raised text adds to the line, and the note marks that it holds."""
    if style & MARK:
        return "", [text]
    is_numerator = text.isdigit() and after[:1] in ("/", "⁄") and not before[-1:].isalnum()
    if is_numerator or _is_ending(text, before):
        return text, []
    if text in _POWERS and re.search(_BEFORE_POWER, before):
        return _POWERS[text], []
    labels = [label for part in re.split(r"[,; ]+", text) if (label := part.strip("()[]"))]
    if labels and all(len(label) <= _LONGEST_MARK for label in labels):
        return "", labels
    return text, []
