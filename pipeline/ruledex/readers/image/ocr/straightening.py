"""Find how a page is tilted, how large its letters are, and where its lines of text lie."""

import cv2
import numpy as np

from ruledex.readers.image.ocr.engine import TILE, Pixels, find_text
from ruledex.readers.pdf.shapes import Rect

_STEEPEST = 45  # degrees; beyond, it is a quarter turn and a tilt the other way
_FEWEST_LETTERS = 12  # to show a tilt
_LEVEL = 0.04  # degrees
_CORE_LETTER = 7.5  # pixels: the height of letters at which lines are looked for
_CORE_PIXELS = 2_000_000  # at most, which bounds the finder's time and memory
_CORE_ODDS, _LINE_ODDS = 0.3, 0.5


def letter_boxes(grey: Pixels) -> Pixels:
    """The left, top, width and height of each blot that could be a letter, dark or light."""
    found = []
    for plane in (grey, 255 - grey):
        dark = cv2.adaptiveThreshold(
            plane, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 41, 25
        )
        stats = cv2.connectedComponentsWithStats(dark)[2][1:]
        long, short = stats[:, 2:4].max(axis=1), stats[:, 2:4].min(axis=1)
        found.append(stats[(long >= 6) & (short >= 3) & (long < 4 * short) & (long < 150), :4])
        if np.median(grey[::8, ::8]) > 127:
            break
    return max(found, key=len)


def letter_height(boxes: Pixels) -> float:
    """The height of the usual small letter, whichever way up. Specks count for little."""
    sides = np.sort(boxes[:, 2:4].max(axis=1))
    weights = np.cumsum(np.minimum(sides, 30))
    return float(sides[np.searchsorted(weights, 0.4 * weights[-1])])


def tilt(boxes: Pixels) -> float:
    """The anticlockwise turn, in degrees, that best puts letters in rows, level or upright."""
    if len(boxes) < _FEWEST_LETTERS:
        return 0.0
    x, y = boxes[:, 0] + boxes[:, 2] / 2, boxes[:, 1] + boxes[:, 3] / 2
    height = letter_height(boxes)

    def sharpness(degrees: float, step: float) -> float:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        rows = [(y + way * boxes[:, 3] / 2) * cos - x * sin for way in (-1, 1)]
        columns = [(x + way * boxes[:, 2] / 2) * cos + y * sin for way in (-1, 1)]
        return max(sum(_peaks(edge / step) for edge in edges) for edges in (rows, columns))

    rough = max(np.arange(-_STEEPEST, _STEEPEST, 0.25), key=lambda a: sharpness(a, height / 2))
    fine = max(rough + np.arange(-0.4, 0.41, 0.02), key=lambda a: sharpness(a, height / 10))
    is_better = sharpness(fine, height / 10) > 1.03 * sharpness(0, height / 10)
    return round(float(fine), 2) if is_better and abs(fine) > _LEVEL else 0.0


def _peaks(places: Pixels) -> float:
    """How much the places bunch together, less how much their neighbourhoods do."""
    counts = np.bincount(((places - places.min()) * 4).astype(int) + 8, minlength=32)
    near = np.convolve(counts, [1, 2, 3, 4, 3, 2, 1])
    return float(((near[8:] - near[:-8]) ** 2).sum())


def text_cores(grey: Pixels, letter: float) -> list[Rect]:
    """The middle band of each line of text, about as high as its small letters."""
    scale = min(_CORE_LETTER / letter, (_CORE_PIXELS / grey.size) ** 0.5)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    # Blank margins cost as much as text.
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 24
    left, top, width, height = cv2.boundingRect(edges.astype(np.uint8))
    if not width:
        return []
    padded = cv2.copyMakeBorder(
        small, TILE // 2, 2 * TILE, TILE // 2, 2 * TILE, cv2.BORDER_REPLICATE
    )
    width, height = ((side // TILE + 2) * TILE for side in (width, height))
    odds = find_text(padded[top : top + height, left : left + width])
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (odds > _CORE_ODDS).astype(np.uint8), connectivity=4
    )
    sums = np.bincount(labels.ravel(), odds.ravel(), count)
    cores = []
    for (x, y, w, h, area), total in zip(stats[1:].tolist(), sums[1:], strict=True):
        if total > _LINE_ODDS * area and min(w, h) > 1:
            x, y = x + left - TILE // 2, y + top - TILE // 2
            cores.append(
                Rect(max(x, 0) / scale, max(y, 0) / scale, (x + w) / scale, (y + h) / scale)
            )
    return [core for core in cores if core.x < grey.shape[1] and core.y < grey.shape[0]]


def is_sideways(cores: list[Rect]) -> bool:
    """Whether most of the text runs up or down the page."""
    level = sum(core.width for core in cores if core.width > 3 * core.height)
    return sum(core.height for core in cores if core.height > 3 * core.width) > level
