"""Measure the type of words from their ink: size, weight, slant and colour."""

import re
from statistics import median

import cv2
import numpy as np

from ruledex.readers.image.ocr.engine import Pixels
from ruledex.readers.image.ocr.ink import packed, window
from ruledex.readers.image.ocr.runs import TALL, Run
from ruledex.readers.image.scans import SeenLine, SeenWord
from ruledex.readers.pdf.shapes import Rect

_CAPITALS = re.compile(r"[A-Z0-9ÀÂÉÈÊÎÔ]+")
_ASCENDERS = re.compile("[bdhkl]")
_ACCENTED = "ÀÂÉÈÊÎÔ"  # the accent may touch its capital, and add to its height
_TALLER = re.compile(rf"[(\[{{/|\])}}⍰{_ACCENTED}]")
_SMALL = re.compile("[acemnorsuvwxz]")
_WIDEST_STEM = 0.3  # of the type size
_ITALIC_SLOPE = 0.21


def measured_line(ink: Pixels, run: Run, words: list[SeenWord]) -> SeenLine:
    """A line with the heights of its capitals, of its ascenders and of its small letters."""
    capitals: list[Rect] = []
    ascenders: list[Rect] = []
    small: list[Rect] = []
    for word in words:
        blots = [b for b in run.between(word.x0, word.x1) if b.height > 0.3 * run.size]
        if word.raised or not blots:
            continue
        base = median(blot.bottom for blot in blots) if len(blots) > 4 else run.base
        standing = [blot for blot in blots if abs(blot.bottom - base) < 0.12 * run.size]
        by_height = sorted(standing, key=lambda blot: blot.height)
        tall, low = len(_ASCENDERS.findall(word.text)), len(_SMALL.findall(word.text))
        if low > len(word.text) / 2:
            small += by_height[: low // 2]
        if tall and not _TALLER.search(word.text):
            ascenders += by_height[-1:]
        if _CAPITALS.fullmatch(word.text):
            capitals += standing
        elif _CAPITALS.match(word.text) and standing[:1] == blots[:1]:
            capitals += standing[:1] if word.text[0] not in _ACCENTED else []
    heights = [
        median(_height(ink, blot) for blot in found) if found else 0
        for found in (capitals, ascenders, small)
    ]
    line = SeenLine(words, run.base, run.size, *heights, len(capitals) + len(ascenders))  # type: ignore[call-arg,arg-type]
    line.capitals = line.capitals if any(heights) else TALL * run.size
    return line


def _height(ink: Pixels, blot: Rect) -> float:
    """A letter's height to a fraction of a pixel: its first and last rows are only part inked."""
    rows = ink[window(blot, 0, 1)].max(axis=1).astype(float)
    return float(np.minimum(rows / max(np.median(rows), 1), 1).sum())


def measure(word: SeenWord, run: Run, ink: Pixels, colours: Pixels, black: float) -> None:
    """Give a word its stem, slant and colour. `black` is the darkness of its line's ink."""
    place = window(Rect(word.x0, run.base - TALL * run.size, word.x1, run.base), 1)
    crop = ink[place].astype(np.float32)
    if crop.size < 9 or not crop.any():
        return
    word.stem = round(_stem(crop[len(crop) // 3 : -len(crop) // 8], black, run.size), 2)
    word.slant = round(_slant(crop), 3)
    word.colour = packed(np.median(colours[place][crop >= 0.9 * crop.max()], axis=0))


def _stem(band: Pixels, black: float, size: float) -> float:
    """The usual amount of ink that a row meets in crossing one stroke. Blur does not change it."""
    rows = np.pad(band, ((0, 0), (1, 1))).ravel()
    if not rows.any():
        return 0.0
    edges = np.flatnonzero(np.diff((rows > 0.4 * rows.max()).astype(np.int8)))
    total = np.cumsum(np.concatenate([[0], rows]))
    widths = np.sort(total[edges[1::2] + 2] - total[edges[::2]]) / black
    # A bar, as in "+" or "e", is crossed along its length. The thinnest strokes are hairlines.
    widths = widths[: max(np.searchsorted(widths, _WIDEST_STEM * size), 1)]
    return float(widths[int(0.35 * len(widths)) : int(0.75 * len(widths)) + 1].mean())


def _slant(crop: Pixels) -> float:
    """How much better the strokes line up once italics are stood upright, from -1 to 1."""
    height, width = crop.shape

    def sharpness(slope: float) -> float:
        shear = np.array([[1, slope, height / 4 - slope * height / 2], [0, 1, 0]])
        columns = cv2.warpAffine(crop, shear, (width + height // 2, height)).sum(axis=0)
        return float((np.diff(columns) ** 2).sum())

    # A slope of nearly nothing blurs the strokes as much as the other does.
    leaning, upright = sharpness(_ITALIC_SLOPE), sharpness(0.02)
    return (leaning - upright) / (leaning + upright + 1)
