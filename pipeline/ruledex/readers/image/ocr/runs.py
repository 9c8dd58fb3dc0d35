"""Gather blots of ink into runs: the letters of one baseline, with no wide gap between them.

The engine says where text is. The ink says exactly how far it goes, and shows what the engine
passes over: a lone digit, a dash, the colon at the end of a line.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from ruledex.readers.image.ocr.engine import Pixels
from ruledex.readers.pdf.shapes import Rect, around

TALL = 0.72  # the height of capitals, digits and tall letters, in type sizes
_WIDE_GAP = 0.95  # type sizes
_STEP = 0.17  # between two baselines that are not one
_TALLEST = 3.6  # heights of its line's core: a taller blot is not one of its letters


@dataclass(slots=True)
class Run:
    """`blots` go from left to right. A `stray` run lies where the engine saw no text."""

    blots: list[Rect]
    base: float
    size: float
    stray: bool = False

    @property
    def rect(self) -> Rect:
        return around(self.blots)

    def gaps(self) -> list[tuple[float, float]]:
        """Where each blank between blots starts and ends."""
        found, reach = [], self.blots[0].x1
        for blot in self.blots[1:]:
            if blot.x0 > reach:
                found.append((reach, blot.x0))
            reach = max(reach, blot.x1)
        return found

    def between(self, x0: float, x1: float) -> list[Rect]:
        return [blot for blot in self.blots if x0 <= blot.x < x1]


def find_runs(
    letters: Pixels, cores: list[Rect], walls: list[Rect], letter: float
) -> tuple[list[Run], list[Rect]]:
    """The runs of a page, and the cores of the lines that run up or down it."""
    stats = cv2.connectedComponentsWithStats(letters)[2][1:]
    stats = stats[stats[:, 4] >= max(letter**2 / 90, 2)]
    boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(float)
    free = np.ones(len(boxes), bool)
    runs: list[Run] = []
    sideways = []
    for core in cores:
        rows = _rows(_take(core, boxes, free))
        if _is_sideways(core, rows):
            sideways.append(core)
        else:
            runs += (run for row in rows for run in _in_row(row, walls))
    usual = median(run.size for run in runs for _ in run.blots) if runs else letter / 0.55
    for run in runs:
        # Neither a dash nor small letters alone, as in "ou", show the size of their type.
        if len(run.blots) < 3 and run.rect.height < 0.35 * usual:
            run.base, run.size = run.rect.y + 0.3 * usual, usual
        elif all(run.base - blot.top > 0.78 * TALL * run.size for blot in run.blots):
            run.size = max(run.size, min(usual, run.size / 0.7))
        # A drawing that was taken for a huge letter must not gather the text around it.
        if len(run.blots) > 3 or run.size < 2.5 * usual:
            _absorb(run, boxes, free, walls)
    lines = [run.rect for run in runs]
    strays = _strays(boxes, free, walls, usual)
    runs += (run for run in strays if not any(line.touches(run.rect, 1) for line in lines))
    return _joined(runs, walls), sideways


def _take(core: Rect, boxes: Pixels, free: Pixels) -> list[Rect]:
    """The blots of a line's core. Letters of two lines that touch are one blot, which both get."""
    x0, top, x1, bottom = boxes.T
    height = bottom - top
    shared = np.minimum(bottom, core.bottom) - np.maximum(top, core.top)
    inside = (x1 > core.x0 - core.height / 3) & (x0 < core.x1 + core.height / 3)
    inside &= (shared > 0.4 * np.minimum(height, core.height)) & free
    inside &= height < _TALLEST * core.height
    if not inside.any():
        return []
    is_double = height > 2.4 * np.percentile(height[inside], 60)
    is_double &= height > 2 * core.height
    free[inside & ~is_double] = False
    blots = [Rect(*box) for box in boxes[inside & ~is_double].tolist()]
    own = around(blots)
    for blot in map(Rect._make, boxes[inside & is_double].tolist()):
        blots.append(blot._replace(top=max(blot.top, own.top), bottom=min(blot.bottom, own.bottom)))
    return [blot for blot in blots if blot.height > 0]


def _rows(blots: list[Rect]) -> list[list[Rect]]:
    """The engine may take a column of digits for one line: cut it where no letter reaches."""
    tallest = max((blot.height for blot in blots), default=0)
    spans: list[list[float]] = []
    for blot in sorted((b for b in blots if b.height > tallest / 3), key=lambda blot: blot.top):
        if not spans or blot.top > spans[-1][1]:
            spans.append([blot.top, blot.bottom])
        spans[-1][1] = max(spans[-1][1], blot.bottom)
    rows: list[list[Rect]] = [[] for _ in spans]
    for blot in sorted(blots):
        away = [max(top - blot.y, blot.y - bottom) for top, bottom in spans]
        rows[away.index(min(away))].append(blot)
    return rows


def _is_sideways(core: Rect, rows: list[list[Rect]]) -> bool:
    """Whether what looks like rows is the letters of a word that runs up or down the page."""
    if core.height < 2.5 * core.width or len(rows) < 3:
        return False
    rects = [around(row) for row in rows]
    return median(b.top - a.bottom for a, b in pairwise(rects)) < 0.3 * around(rects).width


def _in_row(blots: list[Rect], walls: list[Rect]) -> Iterator[Run]:
    whole = measured(blots)
    for part in _cut(blots, whole.size, walls):
        run = measured(part)
        yield run if run.size > 0.5 * whole.size else Run(part, whole.base, whole.size)


def measured(blots: list[Rect], stray: bool = False) -> Run:
    """A run whose baseline is where most of its letters stand."""
    height = float(np.percentile([blot.height for blot in blots], 75))
    letters = [blot for blot in blots if blot.height >= 0.5 * height]
    bottoms = np.array([blot.bottom for blot in letters])
    agreeing = np.abs(bottoms[:, None] - bottoms) <= 0.1 * height
    # Of two baselines that as many letters stand on, the other is that of tails or of note marks.
    votes = agreeing.sum(axis=1) - np.abs(bottoms - bottoms.max() + 0.2 * height) / (9 * height)
    base = float(bottoms[agreeing[votes.argmax()]].mean())
    standing = [blot for blot in letters if blot.top < base < blot.bottom + 0.2 * height]
    heights = [base - blot.top for blot in standing]
    # A capital joined to its accent, or an icon, is taller still.
    tall = max(each for each in heights if each <= 1.75 * median(heights) or len(heights) < 3)
    return Run(blots, base, max(float(tall), 2) / TALL, stray)


def _cut(blots: list[Rect], size: float, walls: list[Rect]) -> Iterator[list[Rect]]:
    near = [wall for wall in walls if wall.touches(around(blots), 0)]
    start, last = 0, blots[0]
    for at, blot in enumerate(blots[1:], 1):
        gap = (blot.x0 - last.x1) / size
        is_step = gap > _WIDE_GAP / 2 and _is_step(blots[start:at][-8:], blots[at:][:8], size)
        if gap > _WIDE_GAP or is_step or _is_walled(last, blot, near):
            yield blots[start:at]
            start = at
        last = max(last, blot, key=lambda blot: blot.x1)
    yield blots[start:]


def _is_step(left: list[Rect], right: list[Rect], size: float) -> bool:
    """Whether the words on two sides of a gap stand on different baselines, as two cells may."""
    is_long = min(len(left), len(right)) > 3
    return is_long and abs(measured(left).base - measured(right).base) > _STEP * size


def _is_walled(left: Rect, right: Rect, walls: list[Rect]) -> bool:
    return any(left.x < wall.x0 < right.x and wall.top < right.y < wall.bottom for wall in walls)


def _absorb(run: Run, boxes: Pixels, free: Pixels, walls: list[Rect]) -> None:
    """Give a run its accents and stops, and the letters just past its ends."""
    x0, top, x1, bottom = boxes.T
    level = (top > run.base - 1.1 * run.size) & (bottom < run.base + 0.35 * run.size)
    level &= (bottom > run.base - 0.85 * run.size) & (top < run.base + 0.05 * run.size)
    while True:
        rect, reach = run.rect, 0.7 * run.size
        near = np.flatnonzero(free & level & (x1 > rect.x0 - reach) & (x0 < rect.x1 + reach))
        found = {at: Rect(*boxes[at].tolist()) for at in near}
        found = {
            at: blot
            for at, blot in found.items()
            if not _is_walled(blot, run.blots[0], walls)
            and not _is_walled(run.blots[-1], blot, walls)
        }
        if not found:
            return
        free[list(found)] = False
        run.blots = sorted({*run.blots, *found.values()})


def _strays(boxes: Pixels, free: Pixels, walls: list[Rect], size: float) -> Iterator[Run]:
    """Blots of a letter's size, or a dash's or a bullet's, on clean paper."""
    x0, top, x1, bottom = boxes.T
    width, height = x1 - x0, bottom - top
    sized = (height < 1.1 * size) & (width < 2 * size) & (np.maximum(width, height) > 0.2 * size)
    for at in sorted(np.flatnonzero(free & sized), key=lambda at: -height[at]):
        if not free[at]:
            continue
        free[at] = False
        blot = Rect(*boxes[at].tolist())
        run = measured([blot], stray=True)
        if blot.height < 0.45 * size:
            run.base, run.size = blot.y + 0.3 * size, size
        run.size = max(run.size, 0.9 * size)
        _absorb(run, boxes, free, walls)
        rect = run.rect
        close = (x1 > rect.x0 - size) & (x0 < rect.x1 + size) & (width < 8 * size)
        close &= (bottom > rect.top - size / 3) & (top < rect.bottom + size / 3)
        if not (close & free & (width * height > size**2 / 30)).any():
            yield run


def _joined(runs: list[Run], walls: list[Rect]) -> list[Run]:
    """Make one of the runs that follow each other closely on a baseline."""
    joined: list[Run] = []
    ends: list[float] = []
    for run in sorted(runs, key=lambda run: run.blots[0]):
        for at, before in enumerate(joined):
            if _goes_on(before, ends[at], run) and not _is_walled(
                before.blots[-1], run.blots[0], walls
            ):
                main = max(before, run, key=lambda run: sum(b.width * b.height for b in run.blots))
                blots = sorted({*before.blots, *run.blots})
                joined[at] = Run(blots, main.base, main.size, before.stray and run.stray)
                ends[at] = joined[at].rect.x1
                break
        else:
            joined.append(run)
            ends.append(run.rect.x1)
    return sorted(joined, key=lambda run: (run.base, run.blots[0]))


def _goes_on(before: Run, end: float, run: Run) -> bool:
    small, large = sorted((before.size, run.size))
    if run.blots[0].x0 - end > 0.8 * small or abs(run.base - before.base) > 0.6 * large:
        return False
    is_small = 0.45 < max(blot.height for blot in run.blots) / (TALL * before.size) < 0.92
    is_mark = is_small and len(run.blots) < 8 and run.base < before.base
    return is_mark or (abs(run.base - before.base) < _STEP * small and large < 1.5 * small)
