"""Read a run of ink as words, each with its place and the engine's confidence."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from ruledex.readers.image.ocr import engine
from ruledex.readers.image.ocr.engine import OTHER, STRIP_HEIGHT, Letter, Pixels
from ruledex.readers.image.ocr.ink import window
from ruledex.readers.image.ocr.runs import TALL, Run, measured
from ruledex.readers.image.scans import SeenWord
from ruledex.readers.pdf.shapes import Rect, around

# Lengths are in type sizes, but for those of a strip, which are in its pixels.
_ABOVE, _BELOW = 1.05, 0.35
_MARGIN = 12
_WIDEST_STRIP = 640  # a wider one costs more for each letter
# The engine's time goes by width, so a long line is narrowed until its strokes are this far apart.
_STROKE_PITCH = 9
_SURE = 0.9  # under this, a narrowed line is read again at its own width
_MOST_SKIPPED = 2  # with more blots to spare, the print is broken
_SHORT = 7  # a line no longer than this may be a cell with a number
_FIGURES = "0123456789dD+-/.,%×x "
_LIKE_FIGURES = dict(zip("lIi|!OoQSsBZz", "1111100055822", strict=True))
_CASELESS = re.compile("[COSVWXZ][.)]?")  # alone, only its height tells a capital
_SPACE = 0.36  # between two letters' ink, where the line has no other space to go by
_SURE_SPACE = 0.22
_HINTED_SPACE = 0.02  # the engine's odds of a space, which inside a word are far lower
_ICON = 0.62  # the least width and height of a sign that stands for a word

Blank = tuple[float, float]  # where it starts and ends, across the page


def read_run(ink: Pixels, run: Run) -> list[SeenWord]:
    """The words of a run. Note marks are read apart, so that a 4 with the note 1 is never 41."""
    words: list[SeenWord] = []
    for part, raised in _by_level(run):
        found = _words(
            part, [letter for piece in _pieces(ink, part) for letter in _read(ink, piece)]
        )
        if found and words:
            found[0].glued = found[0].x0 - words[-1].x1 < (0.35 if raised else 0.22) * run.size
        for word in found:
            word.raised = raised and any(map(str.isalnum, word.text))
        words += found
    return words


def read_figures(ink: Pixels, run: Run) -> str:
    """A short run read with the characters of numbers and dice alone, or "" if they do not fit."""
    if run.rect.width > _SHORT * run.size:
        return ""
    odds = engine.read_strip(_strip(ink, run, 1.2)[0])
    odds = engine.narrowed(odds, _FIGURES, _LIKE_FIGURES)
    fits = odds.sum(axis=1).min() > 0.2
    return "".join(letter.char for letter in engine.decode(odds)) if fits else ""


def confidence_of(ink: Pixels, run: Run) -> float:
    """How sure the engine is of the start of a run, on average."""
    odds = engine.read_strip(_strip(ink, run, 0.8)[0][:, : _WIDEST_STRIP // 2])
    found = [0 if c.char == OTHER else c.confidence for c in engine.decode(odds)]
    return sum(found) / max(len(found), 5)


def _by_level(run: Run) -> Iterator[tuple[Run, bool]]:
    """The stretches of a run on its baseline, and those raised above it."""
    blots, done = run.blots, 0
    lifted = [blot.bottom < run.base - 0.22 * run.size for blot in blots]
    for start, blot in enumerate(blots):
        if start < done or not lifted[start] or blot.height < 0.34 * run.size:
            continue
        end = start + 1
        while end < len(blots) and (lifted[end] or _is_raised_comma(blots[end], run)):
            end += 1
        if _is_note_mark(run, start, end):
            if start > done:
                yield Run(blots[done:start], run.base, run.size), False
            yield measured(blots[start:end]), True
            done = end
    if done < len(blots):
        yield Run(blots[done:], run.base, run.size), False


def _is_note_mark(run: Run, start: int, end: int) -> bool:
    """Whether raised blots stand by themselves: no apostrophe, top of a "!" or half a fraction."""
    mark, size = around(run.blots[start:end]), run.size
    before, after = run.blots[:start][-1:], run.blots[end:][:1]
    if not (before or after) or mark.top > run.base - TALL * size or mark.width > 4 * size:
        return False
    if any(b.x1 > mark.x0 + 0.1 * size or b.height < 0.2 * size > mark.x0 - b.x0 for b in before):
        return False
    is_large = mark.height > 0.45 * size
    return all(
        b.x0 - mark.x1 > (0 if is_large or b.height < 0.35 * size else 0.16 * size) for b in after
    )


def _is_raised_comma(blot: Rect, run: Run) -> bool:
    return blot.bottom < run.base - 0.1 * run.size and blot.width < 0.25 * run.size > blot.height


def _pieces(ink: Pixels, run: Run) -> Iterator[Run]:
    """A long run in even parts, cut at spaces. Each has its own baseline, as paper may curl."""
    rect, gaps = run.rect, run.gaps()
    count = int(rect.width * _zoom(run) * _narrowing(ink, run) // _WIDEST_STRIP) + 1
    if count == 1:
        yield run
        return
    cuts = [rect.x0]
    for share in range(1, count):
        aim = rect.x0 + rect.width * share / count
        near = [gap for gap in gaps if abs(gap[0] - aim) < rect.width / count / 4]
        start, end = max(near, key=lambda gap: gap[1] - gap[0], default=(0, 0))
        if end - start > _SURE_SPACE * run.size:
            cuts.append(start)
    for x0, x1 in pairwise([*cuts, rect.x1]):
        if blots := run.between(x0, x1):
            yield Run(blots, measured(blots).base if len(blots) > 9 else run.base, run.size)


def _zoom(run: Run) -> float:
    return STRIP_HEIGHT / ((_ABOVE + _BELOW) * run.size)


def _narrowing(ink: Pixels, run: Run) -> float:
    rect = run.rect
    if rect.width < _SHORT * run.size:
        return 1.0
    band = ink[window(Rect(rect.x0, run.base - 0.4 * run.size, rect.x1, run.base - 0.1 * run.size))]
    if not band.size:
        return 1.0
    strokes = (np.diff((band > band.max() / 2).astype(np.int8)) > 0).sum() / len(band)
    return float(np.clip(_STROKE_PITCH * strokes / (rect.width * _zoom(run)), 0.5, 1.2))


def _strip(ink: Pixels, run: Run, narrowing: float) -> tuple[Pixels, float]:
    """A run as the engine takes it, and the strip's pixels for each pixel across the page."""
    rect = run.rect
    top, bottom = round(run.base - _ABOVE * run.size), round(run.base + _BELOW * run.size)
    crop = np.zeros((bottom - top, round(rect.width) + 2), np.uint8)
    # Only the rows of its own ink: the lines above and below stay out.
    first, last = max(round(rect.top) - 1, top, 0), min(round(rect.bottom) + 1, bottom)
    own = ink[first : max(last, first), window(rect, 1)[1]]
    crop[first - top : first - top + len(own), : own.shape[1]] = own
    width = max(round(crop.shape[1] * _zoom(run) * narrowing), 2)
    way = cv2.INTER_AREA if _zoom(run) < 1 else cv2.INTER_CUBIC
    strip = cv2.resize(crop, (width, STRIP_HEIGHT), interpolation=way)
    strip = 255 - cv2.convertScaleAbs(strip, alpha=255 / max(int(crop.max()), 1))
    right = _MARGIN + -width % engine.FRAME
    return np.pad(strip, ((0, 0), (_MARGIN, right)), constant_values=255), width / crop.shape[1]


def _read(ink: Pixels, run: Run) -> list[Letter]:
    """The letters of a run, placed on the page."""
    narrowing = _narrowing(ink, run)
    letters = _letters(ink, run, narrowing)
    # The engine skips a letter without losing confidence. More blots than letters show it.
    skipped = 0 < len(run.gaps()) + 1 - len(letters) <= _MOST_SKIPPED
    if skipped or _least(letters) < _SURE:
        again = _letters(ink, run, 1.35 * narrowing)
        is_fuller = skipped and len(again) > len(letters)
        letters = again if is_fuller else max(again, letters, key=_least)
    return [first._replace(space=1) for first in letters[:1]] + letters[1:]


def _letters(ink: Pixels, run: Run, narrowing: float) -> list[Letter]:
    strip, scale = _strip(ink, run, narrowing)
    left = run.blots[0].x0 - 1
    found = engine.decode(engine.read_strip(strip))
    return [letter._replace(x=left + (letter.x - _MARGIN) / scale) for letter in found]


def _least(letters: list[Letter]) -> float:
    return min((letter.confidence for letter in letters if letter.char != OTHER), default=0)


def _with_icons(run: Run, letters: list[Letter]) -> list[Letter]:
    """Add a sign for each blot of an icon's size and shape, between spaces, that gave no letter."""
    rect, size = run.rect, run.size
    spaces = [edge for gap in run.gaps() if gap[1] - gap[0] > _SURE_SPACE * size for edge in gap]
    edges = [rect.x0, *spaces, rect.x1]
    for x0, x1 in zip(edges[::2], edges[1::2], strict=True):
        inside = [at for at, c in enumerate(letters) if x0 - size / 9 < c.x < x1 + size / 9]
        blot = around(run.between(x0, x1) or [rect])
        is_shaped = min(blot.width, blot.height) > _ICON * size and blot.width < 1.6 * size
        if is_shaped and not inside:
            at = sum(letter.x < x0 for letter in letters)
            after = [letter._replace(space=1) for letter in letters[at : at + 1]]
            letters[at : at + 1] = [Letter(OTHER, blot.x, 1, "", 1), *after]
    return letters


def _words(run: Run, letters: list[Letter]) -> list[SeenWord]:
    """Cut letters into words. The engine drops some spaces, which the blanks in the ink show."""
    if not letters:
        return []
    gaps, rect, letters = run.gaps(), run.rect, _with_icons(run, letters)
    middles = [(start + end) / 2 for start, end in gaps]
    blanks: list[Blank] = []
    for a, b in pairwise(letters):
        near = gaps[bisect_left(middles, a.x) : bisect_right(middles, b.x)]
        middle = (a.x + b.x) / 2
        blanks.append(max(near, key=lambda gap: gap[1] - gap[0], default=(middle, middle)))
    pairs = list(zip(letters[1:], blanks, strict=True))
    spaces = [end - start for letter, (start, end) in pairs if letter.space > 0.5]
    space = max(median(spaces), 0.27 * run.size) if len(spaces) > 1 else _SPACE * run.size
    words, group, x0 = [], [letters[0]], rect.x0
    for letter, (start, end) in zip(letters[1:], _matched(letters[1:], blanks, space), strict=True):
        if _is_space(group[-1].char, letter, (end - start) / space):
            words.append(_word(group, x0, start, run))
            group, x0 = [], end
        group.append(letter)
    return [*words, _word(group, x0, rect.x1, run)]


def _matched(letters: list[Letter], blanks: list[Blank], space: float) -> list[Blank]:
    """The blank before each letter, with each of the engine's spaces given its own.

    The engine places a thin letter loosely, so the blank after "qui" may seem to lie before its
    "i". Taken for another space, it would make "qu i".
    """
    blanks = list(blanks)

    def width(at: int) -> float:
        return blanks[at][1] - blanks[at][0]

    for at, letter in enumerate(letters):
        if letter.space > 0.5 and width(at) < 0.6 * space:
            near = [n for n in (at - 1, at + 1) if 0 <= n < len(letters) and letters[n].space < 0.1]
            other = max(near, key=width, default=at)
            if width(other) > 0.75 * space:
                blanks[at], blanks[other] = blanks[other], blanks[at]
    return blanks


def _is_space(before: str, after: Letter, blank: float) -> bool:
    """`blank` is in the line's spaces. Digits and stops have blanks of their own beside them."""
    if after.char in ".,)" or before in "('":
        return blank > (0.8 if after.space > 0.5 else 1.2)
    if after.space > 0.5:
        return True
    if before.isalpha() and after.char.isalpha() and after.space > _HINTED_SPACE:
        return blank > 0.35
    if before.isdigit() and after.char.isalpha() and after.char not in "dD":  # "3 kg", not "1d6"
        return blank > (0.6 if before != "1" or after.space > _HINTED_SPACE else 0.72)
    is_loose = before == "1" or after.char in "1'" or (before + after.char).isdigit()
    return blank > (1.2 if is_loose else 0.9) * (0.65 if after.space > 0.1 else 1)


def _word(letters: list[Letter], x0: float, x1: float, run: Run) -> SeenWord:
    if len(letters) > 1:  # inside a word, an unknown sign is a letter that was hard to read
        letters = [
            c._replace(char=c.rival, confidence=0.1, rival=OTHER)
            if c.char == OTHER and c.rival.isalnum()
            else c
            for c in letters
        ]
    text = "".join(letter.char for letter in letters)
    at, weakest = min(enumerate(letters), key=lambda pair: pair[1].confidence)
    rival = text[:at] + weakest.rival + text[at + 1 :]
    confidence, blots = round(weakest.confidence, 3), run.between(x0, x1)
    if text == "-":
        text = dash((x1 - x0) / run.size)
    elif _CASELESS.fullmatch(text) and blots and around(blots).height < 0.85 * TALL * run.size:
        text = text.lower()
    elif text.isdigit() and sum(x0 < start and end < x1 for start, end in run.gaps()) >= len(text):
        confidence, rival = min(confidence, 0.5), ""  # a sign or a digit was skipped
    return SeenWord(text, x0, max(x1, x0 + 1), confidence=confidence, rival=rival)


def dash(width: float) -> str:
    """The dash of a width, in type sizes."""
    return "-" if width < 0.38 else "–" if width < 0.75 else "—"
