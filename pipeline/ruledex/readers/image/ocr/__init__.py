"""See one page's picture: turn it upright, then find its rules, its words and their type.

This is the only package that needs the `ocr` extra.
"""

from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from ruledex.readers.image.ocr import ink as inks
from ruledex.readers.image.ocr import measuring, reading, straightening
from ruledex.readers.image.ocr.engine import OTHER, Pixels
from ruledex.readers.image.ocr.runs import TALL, Run, find_runs
from ruledex.readers.image.pictures import turned
from ruledex.readers.image.scans import Scan, SeenLine, SeenWord
from ruledex.readers.pdf.shapes import Rect
from ruledex.text.symbols import PICTURE

_LETTER_PIXELS = 13, 26  # a page is resized if its small letters are not within these
_MOST_PIXELS = 12_000_000
_LINES_TRIED = 4  # to tell which way up a page is
_LEGIBLE = 0.93  # the mean confidence in lines that are surely the right way up
_NOISE = 0.5  # the mean confidence under which a line is no text
_SURE_STRAY = 0.85
_LEANING = 0.3
_ORNAMENTS = "★☆✓→"  # at the start of a line, these are bullets


class _Sheet(NamedTuple):
    """A picture that is level, and what was found in it."""

    colours: Pixels
    ink: Pixels
    cores: list[Rect]
    across: list[Rect]
    down: list[Rect]
    runs: list[Run]
    sideways: list[Rect]


def see(picture: Image.Image) -> Scan:
    """What an RGB picture shows."""
    cv2.setNumThreads(1)
    boxes = straightening.letter_boxes(np.asarray(picture.convert("L")))
    if not len(boxes):
        return Scan(*picture.size, max(picture.size))
    letter, turn = straightening.letter_height(boxes), straightening.tilt(boxes)
    zoom = float(np.clip(letter, *_LETTER_PIXELS)) / letter
    zoom = min(zoom, (_MOST_PIXELS / (picture.width * picture.height)) ** 0.5)
    if zoom != 1:
        size = (max(round(side * zoom), 1) for side in picture.size)
        picture, letter = picture.resize(tuple(size), Image.Resampling.LANCZOS), letter * zoom  # type: ignore[arg-type]
    sheet, quarters = _upright(np.asarray(turned(picture, turn)), letter)
    height, width = sheet.ink.shape
    scan = Scan(width, height, max(picture.size), zoom, turn + 90 * quarters)
    scan.across, scan.down, scan.unread = sheet.across, sheet.down, sheet.sideways
    scan.fills = inks.fills_of(sheet.colours, sheet.cores, letter)
    blacks = [float(np.percentile(sheet.ink[inks.window(run.rect)], 99)) for run in sheet.runs]
    usual = float(np.percentile(blacks or [255], 75))
    for run, black in zip(sheet.runs, blacks, strict=True):
        if run.stray and black < usual / 2:
            continue
        # Thin, blurred strokes never reach the black of their ink.
        if line := _line(sheet, run, max(black, 0.85 * usual, 1)):
            scan.lines.append(line)
        elif not run.stray and len(run.blots) > 3:
            scan.unread.append(run.rect)
    return scan


def _upright(colours: Pixels, letter: float) -> tuple[_Sheet, int]:
    """The sheet the way up in which it reads best, and its anticlockwise quarter turns."""
    cores = straightening.text_cores(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), letter)
    quarters = int(straightening.is_sideways(cores))
    sheet = _sheet(colours, letter, quarters, None if quarters else cores)
    longest = sorted(sheet.runs, key=lambda run: -len(run.blots))[:_LINES_TRIED]
    legible = sum(reading.confidence_of(sheet.ink, run) for run in longest)
    if legible >= _LEGIBLE * len(longest):
        return sheet, quarters
    height, width = sheet.ink.shape
    cores = [
        Rect(width - c.x1, height - c.bottom, width - c.x0, height - c.top) for c in sheet.cores
    ]
    other = _sheet(colours, letter, quarters + 2, cores)
    longest = sorted(other.runs, key=lambda run: -len(run.blots))[:_LINES_TRIED]
    if sum(reading.confidence_of(other.ink, run) for run in longest) > 1.05 * legible:
        return _sheet(colours, letter, quarters + 2, None), quarters + 2
    return sheet, quarters


def _sheet(colours: Pixels, letter: float, quarters: int, cores: list[Rect] | None) -> _Sheet:
    colours = np.ascontiguousarray(np.rot90(colours, quarters))
    grey = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)
    cores = straightening.text_cores(grey, letter) if cores is None else cores
    ink = inks.ink_of(grey, cores, letter)
    across, down = inks.take_rules(ink, grey, cores, letter)
    inks.wipe_badges(ink, letter)
    letters = inks.letters_of(ink, letter)
    runs, sideways = find_runs(letters, cores, down, letter) if cores else ([], [])
    return _Sheet(colours, ink, cores, across, down, runs, sideways)


def _line(sheet: _Sheet, run: Run, black: float) -> SeenLine | None:
    if sign := _sign(run, sheet.ink):
        word = SeenWord(sign, run.rect.x0, run.rect.x1)
        return SeenLine([word], run.base, run.size, capitals=TALL * run.size)
    words = reading.read_run(sheet.ink, run)
    sure = [0 if OTHER in word.text else word.confidence for word in words]
    if not words or max(sure) < (_SURE_STRAY if run.stray else _NOISE if len(words) > 1 else 0.2):
        return None
    for word in words:
        measuring.measure(word, run, sheet.ink, sheet.colours, black)
        word.text = word.text.replace(OTHER, PICTURE)
    _mend_slashes(words)
    if len(words) > 1 and words[0].text in (PICTURE, *_ORNAMENTS):
        words[0].text, words[0].confidence = "•", 1
    line = measuring.measured_line(sheet.ink, run, words)
    text = "".join(word.text for word in words)
    if len(text) < 9 and not text.isdigit() and sum(map(str.isalpha, text)) < 4:
        line.figures = reading.read_figures(sheet.ink, run)
    return line


def _mend_slashes(words: list[SeenWord]) -> None:
    """A lone stroke that leans, outside italics, is the slash that the engine put second."""
    for word in words:
        if word.text in ("1", "l", "I", "|") and word.rival == "/" and word.confidence < _LEGIBLE:
            is_upright = median([w.slant for w in words if w is not word] or [-1]) < 0
            if is_upright and word.slant > _LEANING:
                word.text, word.rival = word.rival, word.text


def _sign(run: Run, ink: Pixels) -> str:
    """A dash or a bullet that stands alone, which its shape tells better than the engine."""
    blot = run.rect
    if len(run.blots) > 1 or blot.height > 0.5 * run.size:
        return ""
    if blot.width > 1.5 * blot.height:
        return reading.dash(blot.width / run.size)
    crop = ink[inks.window(blot)]
    is_round = 0.75 < blot.width / blot.height < 1.3 and blot.width > 0.2 * run.size
    return "•" if is_round and (crop > crop.max() / 2).mean() > 0.7 else ""
