"""Gather blots of ink into runs: the letters of one baseline, with no wide gap between them.

The engine says where text is. The ink says exactly how far it goes, and shows what the engine
passes over: a lone digit, a dash, the colon at the end of a line.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from ruledex.readers.image.ocr.engine import Pixels
from ruledex.readers.pdf.shapes import Rect, around

TALL = 0.72  # the height of capitals, digits and tall letters, in type sizes
_WIDE_GAP = 0.95  # type sizes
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


def find_runs(letters: Pixels, cores: list[Rect], walls: list[Rect], letter: float) -> list[Run]:
    """The runs of a page, from its letters' pixels, the cores of its lines and its upright rules."""
    stats = cv2.connectedComponentsWithStats(letters)[2][1:]
    stats = stats[stats[:, 4] >= max(letter**2 / 90, 2)]
    boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(float)
    free = np.ones(len(boxes), bool)
    runs = [run for core in cores for run in _in_core(core, boxes, free, walls)]
    usual = median(r.size for r in runs for _ in r.blots) if runs else letter / 0.55
    for run in runs:
        # Small letters alone, as in "ou", do not show the size of their type.
        if all(blot.height > 0.85 * TALL * run.size for blot in run.blots):
            run.size = max(run.size, min(usual, run.size / 0.7))
        _absorb(run, boxes, free, walls)
    return _joined(runs + list(_strays(boxes, free, walls, usual)), walls)


def _in_core(core: Rect, boxes: Pixels, free: Pixels, walls: list[Rect]) -> Iterator[Run]:
    x0, top, x1, bottom = boxes.T
    shared = np.minimum(bottom, core.bottom) - np.maximum(top, core.top)
    inside = (x1 > core.x0 - core.height / 3) & (x0 < core.x1 + core.height / 3)
    inside &= (shared > 0.4 * np.minimum(bottom - top, core.height)) & free
    inside &= bottom - top < _TALLEST * core.height
    if not inside.any():
        return
    blots = sorted(Rect(*box) for box in boxes[inside].tolist())
    whole = measured(blots)
    # Letters of two lines that touch are one blot: each line has its part.
    limits = whole.base - 1.05 * whole.size, whole.base + 0.4 * whole.size
    free[inside & (top > limits[0]) & (bottom < limits[1])] = False
    high, low = whole.base - 0.8 * whole.size, whole.base + 0.2 * whole.size
    for part in _cut(blots, whole.size, walls):
        run = measured(part)
        if run.size < 0.5 * whole.size:
            run.base, run.size = whole.base, whole.size
        elif len(part) < 4 and run.size > 1.7 * whole.size:
            part = [b._replace(top=max(b.top, high), bottom=min(b.bottom, low)) for b in part]
            run = measured(part)
        yield run


def measured(blots: list[Rect], stray: bool = False) -> Run:
    """A run whose baseline is where most of its letters stand."""
    height = float(np.percentile([blot.height for blot in blots], 75))
    letters = [blot for blot in blots if blot.height >= 0.5 * height]
    bottoms = np.array([blot.bottom for blot in letters])
    agreeing = np.abs(bottoms[:, None] - bottoms) <= 0.1 * height
    # Of two baselines that as many letters stand on, the other is that of tails or of note marks.
    votes = agreeing.sum(axis=1) - np.abs(bottoms - bottoms.max() + 0.2 * height) / (9 * height)
    base = float(bottoms[agreeing[votes.argmax()]].mean())
    standing = [blot for blot in letters if blot.bottom > base - 0.2 * height]
    tall = np.percentile([base - blot.top for blot in standing], 90, method="nearest")
    return Run(blots, base, max(float(tall), 2) / TALL, stray)


def _cut(blots: list[Rect], size: float, walls: list[Rect]) -> Iterator[list[Rect]]:
    near = [wall for wall in walls if wall.touches(around(blots), 0)]
    start, last = 0, blots[0]
    for at, blot in enumerate(blots[1:], 1):
        if blot.x0 - last.x1 > _WIDE_GAP * size or _is_walled(last, blot, near):
            yield blots[start:at]
            start = at
        last = max(last, blot, key=lambda blot: blot.x1)
    yield blots[start:]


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
    sized = (height < 1.3 * size) & (width < 2 * size) & (np.maximum(width, height) > 0.2 * size)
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
    is_mark = len(run.blots) < 8 and run.size < 0.95 * before.size and run.base < before.base
    return is_mark or (abs(run.base - before.base) < 0.25 * small and large < 1.5 * small)
