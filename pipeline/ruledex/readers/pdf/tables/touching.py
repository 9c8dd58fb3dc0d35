"""Part the cells that nearly touch: a gap too narrow for one line to tell shows over several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ruledex.readers.pdf.shapes import Line, Piece, piece
from ruledex.readers.pdf.tables import measures

_FEWEST_LINES = 3
_Place = tuple[int, int, int]  # a line, one of its pieces, and the word that the gap is before


@dataclass
class _Channel:
    """White that runs down some lines. `places` are where it passes through a piece."""

    left: float
    right: float
    count: int
    places: list[_Place]


def part_touching(lines: Sequence[Line]) -> list[Line]:
    """The lines, with their pieces cut wherever a white channel runs through them."""
    cuts: dict[tuple[int, int], set[int]] = defaultdict(set)
    for channel in _channels(lines):
        for line, part, word in channel.places if channel.count >= _FEWEST_LINES else ():
            cuts[line, part].add(word)
    done = list(lines)
    for at in {line for line, _ in cuts}:
        pieces = [
            piece(part.words[start:end], part.order)
            for index, part in enumerate(lines[at].pieces)
            for start, end in pairwise([0, *sorted(cuts.get((at, index), ())), None])
        ]
        done[at] = replace(lines[at], pieces=pieces)
    return done


def _channels(lines: Sequence[Line]) -> Iterator[_Channel]:
    running: list[_Channel] = []
    for at, line in enumerate(lines):
        least = measures.WIDEST_SPACE * line.size
        fresh, kept = list(_gaps(at, line)), []
        for channel in running:
            met = [
                gap
                for gap in fresh
                if min(gap.right, channel.right) - max(gap.left, channel.left) > least
            ]
            for gap in met:
                gap.left, gap.right = max(gap.left, channel.left), min(gap.right, channel.right)
                gap.count, gap.places = channel.count + 1, channel.places + gap.places
            x0, _, x1, _ = line.rect
            if not met and (x1 < channel.right - least or channel.left + least < x0):
                kept.append(channel)
            elif not met:
                yield channel
        running = (kept + fresh)[-measures.MOST_COLUMNS :]
    yield from running


def _gaps(at: int, line: Line) -> Iterator[_Channel]:
    for a, b in pairwise(line.pieces):
        yield _Channel(a.rect.x1, b.rect.x0, 1, [])
    for index, part in enumerate(line.pieces):
        for word in _after_wide_gaps(part):
            yield _Channel(part.words[word - 1].x1, part.words[word].x0, 1, [(at, index, word)])


def _after_wide_gaps(part: Piece) -> list[int]:
    """The words after a gap wider than a space, unless the line is justified."""
    gaps = {at: b.x0 - a.x1 for at, (a, b) in enumerate(pairwise(part.words), 1) if b.space != ""}
    least = measures.NARROWEST_CHANNEL * part.size
    if not gaps or max(gaps.values()) < least:
        return []
    is_prose = 3 * sum(word.text[0].islower() for word in part.words) > len(part.words) > 2
    is_even = (
        len(gaps) > 2
        and max(gaps.values()) - min(gaps.values()) < measures.SAME_STOP * part.size * 3
    )
    if is_prose or is_even or any(word.text[-1] == "," for word in part.words):
        least = max(least, 1.3 * sorted(gaps.values())[(len(gaps) - 1) // 2])
    return [at for at, gap in gaps.items() if gap > least and not _is_monospaced(part, at, gap)]


def _is_monospaced(part: Piece, at: int, gap: float) -> bool:
    """Whether the gap is one space of a typewriter face: as wide as each letter around it."""
    widths = ((word.x1 - word.x0) / len(word.text) for word in part.words[at - 1 : at + 1])
    return all(abs(width - gap) < measures.SAME_STOP * part.size for width in widths)
