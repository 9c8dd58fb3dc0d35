"""Put in reading order a page of text whose prose is printed in two columns."""

import re
from collections import Counter

_GAP = re.compile(r" {2,}+(?=\S)")
_FEWEST_LINES = 6
_NARROWEST = 25
_DRIFT = 8  # how far a PDF tool lets a column's edge wander
_WORDS_OF_PROSE = 5


def reading_order(lines: list[str]) -> list[tuple[int, str]] | None:
    """Each part of a line with the index of that line, or None for a page in one column."""
    starts = Counter(
        gap.end()
        for line in lines
        if "  " in line
        for gap in _GAP.finditer(line)
        if gap.start() and gap.end() >= _NARROWEST
    )
    if not starts:
        return None
    edge = starts.most_common(1)[0][0]
    halves = [_halves(line, edge) for line in lines]
    pairs = [pair for pair in halves if pair and pair[0].strip() and pair[1]]
    if len(pairs) < _FEWEST_LINES or not all(
        map(_is_prose, zip(*filter(None, halves), strict=True))
    ):
        return None
    order: list[tuple[int, str]] = []
    right: list[tuple[int, str]] = []
    for index, pair in enumerate(halves):
        # A line across both columns comes after all that is above it.
        if pair is None:
            order += [*right, (index, lines[index])]
            right = []
        else:
            order.append((index, pair[0]))
            right += [(index, pair[1])] if right or pair[1] else []
    return order + right


def _halves(line: str, edge: int) -> tuple[str, str] | None:
    gaps = [gap for gap in _GAP.finditer(line) if gap.start() < edge <= gap.end() + _DRIFT]
    if gaps:
        return line[: gaps[-1].start()], line[gaps[-1].end() :]
    return (line, "") if len(line.rstrip()) < edge + _DRIFT else None


def _is_prose(lines: tuple[str, ...]) -> bool:
    """Unlike the cells of a table, lines of prose are long and often start inside a sentence."""
    from statistics import median  # slow to import, and few sheets come this far

    parts = [line.strip() for line in lines if line.strip()]
    running = sum(part[0].islower() and "   " not in part for part in parts)
    return running > len(parts) / 4 and median(len(p.split()) for p in parts) >= _WORDS_OF_PROSE
