"""Tell the gaps between cells or columns from the spaces between words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from ruledex.readers.pdf.shapes import Word

_WIDE_GAP = 0.8  # of the type size, like every gap: wider than any space of unstretched text
_NEAR_ROWS = 8  # type sizes
_STEPS = 10  # to a point, in comparing where words start

Starts = dict[int, list[Word]]


def cut_at_gaps(runs: list[list[Word]]) -> Iterator[list[Word]]:
    """The parts of each run of words."""
    wide = [_wide_gaps(run) for run in runs]
    starts: Starts = defaultdict(list)
    for run, cuts in zip(runs, wide, strict=True):
        for at in cuts:
            starts[round(run[at].x0 * _STEPS)].append(run[at])
    spaced = _draws_spaces(runs)
    for run, cuts in zip(runs, wide, strict=True):
        every = sorted(cuts | _jumps(run, cuts, starts) if spaced else cuts)
        yield from (run[a:b] for a, b in pairwise([0, *every, len(run)]))


def _wide_gaps(run: list[Word]) -> set[int]:
    stretched = _stretched_space(run)
    # A row of figures or initials is set closer than other cells.
    terse = len(run) > 5 and sum(len(word.text) <= 2 for word in run) > 0.75 * len(run)
    wide = _WIDE_GAP / 2 if terse else _WIDE_GAP
    return {
        at
        for at, (a, b) in enumerate(pairwise(run), 1)
        if b.x0 - a.x1 > max(wide * max(a.size, b.size), 1.15 * stretched)
    }


def _stretched_space(run: list[Word]) -> float:
    """The width of a space in a justified line: nearly all its gaps are alike. Otherwise 0."""
    gaps = [b.x0 - a.x1 for a, b in pairwise(run) if b.space != ""]
    if len(gaps) < 2 or not 0.6 * run[0].size < (usual := median(gaps)) < 3 * run[0].size:
        return 0.0
    alike = sum(abs(gap - usual) < 0.12 * run[0].size for gap in gaps)
    prose = sum(word.text[0].islower() for word in run) >= 0.4 * len(run)
    return usual if prose and alike >= 0.7 * len(gaps) else 0.0


def _draws_spaces(runs: list[list[Word]]) -> bool:
    pairs = [pair for run in runs for pair in pairwise(run)]
    moves = sum(b.space is None and 0 < b.x0 - a.x1 < a.size / 2 for a, b in pairs)
    return sum(b.space == " " for _, b in pairs) > 2 * moves


def _jumps(run: list[Word], cuts: set[int], starts: Starts) -> set[int]:
    """Narrow gaps without a space character that lead to another cell.

    PDFium loses a space that is drawn by itself, so the lack of one proves nothing: the gap must
    be wider than the line's spaces, or end where a cell starts in a row nearby.
    """
    gaps = {
        at: b.x0 - a.x1
        for at, (a, b) in enumerate(pairwise(run), 1)
        if b.space != "" and at not in cuts
    }
    usual = median(gaps.values()) if len(gaps) > 1 else 0.0
    return {
        at
        for at, gap in gaps.items()
        if (word := run[at]).space is None and word.size == run[at - 1].size
        if gap > max(0.4 * word.size, 1.4 * usual)
        or (
            gap > 0.18 * word.size
            and not _are_thousands(run[at - 1], word)
            and _starts_cell(word, starts, sure=bool(cuts) or len(run) < 6)
        )
    }


def _are_thousands(before: Word, word: Word) -> bool:
    return before.text.isdigit() and word.text.isdigit() and len(word.text) == 3


def _starts_cell(word: Word, starts: Starts, sure: bool) -> bool:
    """In a long line of plain spacing, one word may well fall under a cell by chance."""
    x = round(word.x0 * _STEPS)
    cells = [other for step in (x - 1, x, x + 1) for other in starts.get(step, ())]
    near = sum(
        other.size == word.size and abs(other.base - word.base) < _NEAR_ROWS * word.size
        for other in cells
    )
    return near >= (1 if sure else 2)
