"""Find the numbers on which a rule and its translation disagree."""

from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from ruledex.translations.glosses import measure_sign
from ruledex.translations.measures import Measure, agree

# The firm numbers that are left on each side, between two that agree in the same order.
_Gaps = dict[int, tuple[list[Measure], list[Measure]]]


def disagreements(old: list[Measure], new: list[Measure]) -> Iterator[tuple[Measure, Measure]]:
    """Yield the pairs of numbers that stand in the same place and differ: 150 feet, 450 mètres.

    A number that only one side has is not reported.
    """
    gaps = _gaps(*([measure for measure in side if not measure.weak] for side in (old, new)))
    _strike_agreeing(gaps, old, new)
    left: tuple[list[Measure], list[Measure]] = ([], [])
    for gone, come in gaps.values():
        yield from _facing(gone, come)
        left[0].extend(measure for measure in gone if measure.kind)
        left[1].extend(measure for measure in come if measure.kind)
    # A sentence may be turned round, or the fields printed in another order.
    yield from _facing(*left)


def _gaps(old: list[Measure], new: list[Measure]) -> _Gaps:
    gaps: _Gaps = defaultdict(lambda: ([], []))
    signs = ([measure_sign(measure) for measure in side] for side in (old, new))
    gap = 0
    for step, i, i_end, j, j_end in Indel.opcodes(*signs).as_list():
        if step != "equal":
            gaps[gap][0].extend(old[i:i_end])
            gaps[gap][1].extend(new[j:j_end])
            continue
        for a, b in zip(old[i:i_end], new[j:j_end], strict=True):
            if agree(a, b):
                gap += 1
            else:
                gaps[gap][0].append(a)
                gaps[gap][1].append(b)
    return gaps


def _strike_agreeing(gaps: _Gaps, old: list[Measure], new: list[Measure]) -> None:
    """Strike out what the other side says in the same gap, then in another, then as a word."""
    for gone, come in gaps.values():
        _strike(gone, come)
    for gone, _ in gaps.values():
        for _, come in gaps.values():
            _strike(gone, come)
    for side, others in enumerate((new, old)):
        words = [measure for measure in others if measure.weak]
        for gap in gaps.values():
            _strike(gap[side], words)


def _strike(ours: list[Measure], theirs: list[Measure]) -> None:
    for measure in list(ours):
        if other := next((other for other in theirs if agree(measure, other)), None):
            ours.remove(measure)
            theirs.remove(other)


def _facing(old: list[Measure], new: list[Measure]) -> Iterator[tuple[Measure, Measure]]:
    """Pair the numbers of each kind in order, and remove them, if both sides have as many."""
    for kind in dict.fromkeys(measure.dimension for measure in old):
        ours, theirs = ([m for m in side if m.dimension == kind] for side in (old, new))
        if len(ours) == len(theirs):
            yield from zip(ours, theirs, strict=True)
            old[:], new[:] = ([m for m in side if m.dimension != kind] for side in (old, new))
