"""Read a run of ink as words, each with its place and the engine's confidence."""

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
_SHORT = 7  # a line no longer than this may be a cell with a number
_FIGURES = "0123456789dD+-–/.,%×x "
_LIKE_FIGURES = dict(zip("lIi|!OoQSsBZz", "1111100055822", strict=True))
_SPACE = 0.3  # between two letters' ink, where the line has no other space to go by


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
    return "".join(letter.char for letter in engine.decode(odds)).strip() if fits else ""


def confidence_of(ink: Pixels, run: Run) -> float:
    """How sure the engine is of the start of a run, on average."""
    odds = engine.read_strip(_strip(ink, run, 0.8)[0][:, : _WIDEST_STRIP // 2])
    found = [0 if c.char == OTHER else c.confidence for c in engine.decode(odds)]
    return sum(found) / max(len(found), 5)


def _by_level(run: Run) -> Iterator[tuple[Run, bool]]:
    """The stretches of a run on its baseline, and those raised above it."""
    blots, size, done = run.blots, run.size, 0
    lifted = [blot.bottom < run.base - 0.22 * size for blot in blots]
    for start, blot in enumerate(blots):
        if start < done or not lifted[start] or blot.height < 0.34 * size:
            continue
        end = start + 1
        while end < len(blots) and (lifted[end] or _is_raised_comma(blots[end], run)):
            end += 1
        mark = around(blots[start:end])
        # An apostrophe is followed at once by a letter, and an accent lies over one.
        is_apart = end == len(blots) or blots[end].x0 - mark.x1 > 0.16 * size
        is_apart = is_apart or blots[end].height < 0.35 * size or mark.height > 0.45 * size
        is_clear = not start or blots[start - 1].x1 < blot.x
        if is_apart and is_clear and mark.top < run.base - TALL * size and end - start < len(blots):
            if start > done:
                yield Run(blots[done:start], run.base, size), False
            yield measured(blots[start:end]), True
            done = end
    if done < len(blots):
        yield Run(blots[done:], run.base, size), False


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
        if near:
            cuts.append(max(near, key=lambda gap: gap[1] - gap[0])[0])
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
    if _least(letters) < _SURE:
        again = _letters(ink, run, 1.35 * narrowing)
        letters = _better(letters, again)
    return [*letters, Letter(" ", run.rect.x1, 1, "")]


def _letters(ink: Pixels, run: Run, narrowing: float) -> list[Letter]:
    strip, scale = _strip(ink, run, narrowing)
    left = run.blots[0].x0 - 1
    found = engine.decode(engine.read_strip(strip))
    return [letter._replace(x=left + (letter.x - _MARGIN) / scale) for letter in found]


def _least(letters: list[Letter]) -> float:
    """The lowest confidence, but for spaces, which the ink settles."""
    return min((c.confidence for c in letters if " " not in (c.char, c.rival)), default=0)


def _better(first: list[Letter], second: list[Letter]) -> list[Letter]:
    return max(second, first, key=_least)


def _words(run: Run, letters: list[Letter]) -> list[SeenWord]:
    """Cut letters into words. The engine drops some spaces, which the blanks in the ink show."""
    marked = [
        (b, a.char == " ") for a, b in pairwise([Letter("", 0, 1, ""), *letters]) if b.char != " "
    ]
    if not marked:
        return []
    gaps, rect = run.gaps(), run.rect
    middles = [(start + end) / 2 for start, end in gaps]
    blanks = []
    for (a, _), (b, _) in pairwise(marked):
        near = gaps[bisect_left(middles, a.x) : bisect_right(middles, b.x)]
        blanks.append(max(near, key=lambda gap: gap[1] - gap[0], default=((a.x + b.x) / 2,) * 2))
    spaces = [
        end - start for (start, end), (_, said) in zip(blanks, marked[1:], strict=True) if said
    ]
    space = max(median(spaces), 0.25 * run.size) if len(spaces) > 1 else _SPACE * run.size * 1.2
    words, group, x0 = [], [marked[0][0]], rect.x0
    for (letter, said), (start, end) in zip(marked[1:], blanks, strict=True):
        if _is_space(group[-1].char, letter.char, said, (end - start) / space):
            words.append(_word(group, x0, start))
            group, x0 = [], end
        group.append(letter)
    return [*words, _word(group, x0, rect.x1)]


def _is_space(before: str, after: str, said: bool, blank: float) -> bool:
    """`blank` is in the line's spaces. Digits and stops have blanks of their own beside them."""
    if said:
        return blank > 0.45 or (before.isalpha() and after.isalpha()) or before in ".,;:!?"
    is_loose = before in "1('" or after in "1.,)'" or (before.isdigit() and after.isdigit())
    return blank > (1.15 if is_loose else 0.85)


def _word(letters: list[Letter], x0: float, x1: float) -> SeenWord:
    text = "".join(letter.char for letter in letters)
    odds = [1 if c.rival == " " else c.confidence for c in letters]
    at = odds.index(min(odds))
    rival = text[:at] + letters[at].rival + text[at + 1 :]
    return SeenWord(text, x0, max(x1, x0 + 1), confidence=round(odds[at], 3), rival=rival)
