"""Run RapidOCR's two models: one finds lines of text, and the other reads a line.

RapidOCR's own pipeline gives one score for a line. Running its models directly gives the place
and the odds of each character, lets the alphabet be narrowed, and cannot start a download.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

from ruledex.readers.image.ocr.weights import without_vanishing_weights

Pixels = NDArray[Any]

STRIP_HEIGHT = 48  # the reading model takes no other
FRAME = 8  # pixels of a strip for each of the model's answers
TILE = 32  # the finding model takes sides that are multiples of this
OTHER = "\ufffd"  # any character outside the alphabet: most often an icon
_FAINTEST_ODDS = 0.02
_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_FINDING = Lock()  # the finder takes far more memory than the reader, and a tenth of the time
_ALPHABET = [
    "",
    OTHER,
    *map(chr, range(0x20, 0x7F)),
    *"ÀÁÂÄÇÈÉÊËÍÎÏÑÓÔÖÙÚÛÜŒÆàáâäçèéêëíîïñóôöùúûüÿœæß",
    *"«»…•°×÷±≤≥½¼¾€£§©®™†‡→←↑↓★☆✓",
]
_INDEX = {char: at for at, char in enumerate(_ALPHABET)}
# Shapes that print does not tell apart, beside those that Unicode itself folds.
_LIKE = {"'": "’‘′`´", '"': "“”″", "-": "−–—―一", "•": "·∙●■▪◆", ".": "。", "«": "《", "»": "》"}
_SAME = {shape: char for char, shapes in _LIKE.items() for shape in shapes}


class Letter(NamedTuple):
    """`x` is its middle in the strip, and `space` the odds of a space before it.

    `rival` is the next best reading: "" for no letter at all, or two if one may have been skipped.
    """

    char: str
    x: float
    confidence: float
    rival: str
    space: float


def find_text(grey: Pixels) -> Pixels:
    """For each pixel, the odds that it lies in the core of a line of text."""
    with _FINDING:
        return _run(_FINDER, grey)[0]  # type: ignore[no-any-return]


def read_strip(strip: Pixels) -> Pixels:
    """For each frame of a line, dark on white, the odds of each character of the alphabet."""
    odds = _run(_READER, strip)
    sources, folding = _folding()
    found: Pixels = odds[:, sources] @ folding
    found[:, _INDEX[OTHER]] = np.maximum(1 - found.sum(axis=1), 0)
    return found


def decode(odds: Pixels) -> list[Letter]:
    """The likeliest letters. Frames that follow one another with one answer are one letter."""
    spaces, odds = odds[:, _INDEX[" "]], odds.copy()
    odds[:, 0] += spaces
    odds[:, _INDEX[" "]] = 0
    best = odds.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    letters, done = [], 0
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        if index := best[start]:
            frame = odds[start + odds[start:end, index].argmax()]
            rival, x = _ALPHABET[np.argsort(frame)[-2]], float(start + end) / 2 * FRAME
            space = float(spaces[done : start + 1].max())
            letters.append(Letter(_ALPHABET[index], x, float(frame[index]), rival, space))
            done = end
    return _with_skipped(letters, odds, best)


def _with_skipped(letters: list[Letter], odds: Pixels, best: Pixels) -> list[Letter]:
    """Make a letter unsure where the engine nearly read one more beside it.

    In tight type a thin letter has no frame of its own: "Traiter" comes out as "Trater", sure of
    each letter. The "i" is then the second answer of a frame, and the first of none around it.
    """
    others, frames = odds.copy(), np.arange(len(best))
    others[:, [0, _INDEX[OTHER]]] = 0
    for step in (-1, 0, 1):
        others[frames, best[np.clip(frames + step, 0, len(best) - 1)]] = 0
    for frame in np.flatnonzero(others.max(axis=1) > _FAINTEST_ODDS) if letters else ():
        x, char = (frame + 0.5) * FRAME, _ALPHABET[others[frame].argmax()]
        at = int(np.abs(np.array([letter.x for letter in letters]) - x).argmin())
        near, confidence = letters[at], 1 - float(others[frame].max())
        if near.char != OTHER and confidence < near.confidence:
            rival = char + near.char if x < near.x else near.char + char
            letters[at] = near._replace(confidence=confidence, rival=rival)
    return letters


def narrowed(odds: Pixels, allowed: Iterable[str], alike: dict[str, str]) -> Pixels:
    """The odds of the allowed characters alone, each with those of the letters that it is like."""
    kept = [0, *(_INDEX[char] for char in allowed)]
    found = np.zeros_like(odds)
    found[:, kept] = odds[:, kept]
    for letter, char in alike.items():
        found[:, _INDEX[char]] += odds[:, _INDEX[letter]]
    return found


def _run(model: str, grey: Pixels) -> Pixels:
    planes = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return _session(model).run(None, {"x": planes})[0][0]  # type: ignore[no-any-return]


@cache
def _session(model: str) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Pages are shared between processes, and one thread always adds in the same order.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = model == _READER
    options.log_severity_level = 3
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{model}")
    graph = without_vanishing_weights(Path(str(path)).read_bytes())
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


@cache
def _folding() -> tuple[list[int], Pixels]:
    """The model's classes that are in the alphabet, and the matrix that adds them up."""
    known = _session(_READER).get_modelmeta().custom_metadata_map["character"].splitlines()
    pairs = []
    for source, char in enumerate(["", *known, " "]):
        same = char if char in _INDEX else _SAME.get(char) or unicodedata.normalize("NFKC", char)
        if same in _INDEX:
            pairs.append((source, _INDEX[same]))
    sources, targets = zip(*pairs, strict=True)
    return list(sources), np.eye(len(_ALPHABET), dtype=np.float32)[list(targets)]
