"""Find the words in which two texts differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from ruledex.changes.model import Piece
from ruledex.changes.tokens import Text

# Indel marks words best, but its memory grows with the product of the two lengths.
_LONG = 10_000


class Hunk(NamedTuple):
    """Old tokens, and the new ones in their place. Either range may be empty."""

    old: range
    new: range


class Renames:
    """The names that changed, to tell an edit from a mention that only follows one.

    `articles` may change with the name after them: `la Défense` becomes `l'Armure`.
    """

    def __init__(self, names: Iterable[tuple[str, str]] = (), articles: Iterable[str] = ()) -> None:
        self.articles = {*articles, "'"}
        self._pairs = {(_words(old), _words(new)) for old, new in names}
        self._names = {name for pair in self._pairs for name in pair if name}
        sizes = defaultdict(set)
        for name in self._names:
            sizes[name[0]].add(len(name))
        self._sizes = {first: sorted(found, reverse=True) for first, found in sizes.items()}

    def mentions(self, text: Text) -> Iterator[range]:
        end = 0
        for at, word in enumerate(text.flat if self._names else ()):
            for size in self._sizes.get(word, ()) if at >= end else ():
                if at + size <= len(text.flat) and tuple(text.flat[at : at + size]) in self._names:
                    end = at + size
                    yield range(at, end)
                    break

    def follows(self, old: list[str], new: list[str]) -> bool:
        return old != new and (tuple(old), tuple(new)) in self._pairs


def align(old: Text, new: Text, renames: Renames) -> list[Hunk]:
    """Every stretch of tokens that differs, less the mentions of a renamed rule."""
    if old.keys == new.keys:
        return []
    hunks = _hunks(old.keys, new.keys)
    old_names, new_names = list(renames.mentions(old)), list(renames.mentions(new))
    followed = [
        (a, b)
        for a, b in _facing(old_names, new_names, hunks)
        if renames.follows(old.flat[a.start : a.stop], new.flat[b.start : b.stop])
    ]
    if not followed:
        return hunks
    hunks, i, j = [], 0, 0
    for a, b in [*followed, (range(len(old.keys), 0), range(len(new.keys), 0))]:
        hunks += _hunks(old.keys[i : a.start], new.keys[j : b.start], i, j)
        if a and hunks and (hunks[-1].old.stop, hunks[-1].new.stop) == (a.start, b.start):
            gone, come = hunks[-1]
            if renames.articles >= {
                *old.flat[gone.start : a.start],
                *new.flat[come.start : b.start],
            }:
                hunks.pop()
        i, j = a.stop, b.stop
    return hunks


def pieces(old: Text, new: Text, hunks: list[Hunk]) -> tuple[Piece, ...]:
    """Both texts in one sequence, for marking. A lone short word between two edits joins them."""
    found, i, j = [], 0, 0
    for hunk in _joined(hunks, old):
        old_at, new_at = old.offset(hunk.old.start), new.offset(hunk.new.start)
        gone = old.quote(hunk.old.start, hunk.old.stop)
        come = new.quote(hunk.new.start, hunk.new.stop)
        found += [Piece(False, old.plain[i:old_at], new.plain[j:new_at]), Piece(True, gone, come)]
        i, j = old_at + len(gone), new_at + len(come)
    found.append(Piece(False, old.plain[i:], new.plain[j:]))
    return tuple(piece for piece in found if piece.old or piece.new)


def _words(name: str) -> tuple[str, ...]:
    """A name as prose mentions it, which is often without its final punctuation."""
    return tuple(Text(name.rstrip(" !?.…")).flat)


def _hunks(old: list[str], new: list[str], i: int = 0, j: int = 0) -> list[Hunk]:
    if max(len(old), len(new)) < _LONG:
        blocks = Indel.opcodes(old, new).as_matching_blocks()
    else:
        blocks = Levenshtein.opcodes(old, new, score_hint=64).as_matching_blocks()
    hunks, a, b = [], 0, 0
    for block in blocks:
        if block.a > a or block.b > b:
            hunks.append(Hunk(range(i + a, i + block.a), range(j + b, j + block.b)))
        a, b = block.a + block.size, block.b + block.size
    return hunks


def _facing(old: list[range], new: list[range], hunks: list[Hunk]) -> Iterator[tuple[range, range]]:
    """The mentions that stand at the same place in both texts."""
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    i = j = 0
    for hunk in hunks:
        while i < len(old) and old[i].stop < hunk.old.start:
            i += 1
        while j < len(new) and new[j].stop < hunk.new.start:
            j += 1
        if i == len(old) or j == len(new):
            return
        if old[i].start <= hunk.old.stop and new[j].start <= hunk.new.stop:
            yield old[i], new[j]
            i, j = i + 1, j + 1


def _is_signed(text: Text, at: int) -> bool:
    return text.keys[at - 1] in ("+", "-") and text.keys[at][0].isdecimal()


def _joined(hunks: list[Hunk], old: Text) -> list[Hunk]:
    joined: list[Hunk] = []
    for hunk in hunks:
        start = hunk.old.start
        free = start > (joined[-1].old.stop if joined else 0)
        if free and hunk.old and hunk.new and _is_signed(old, start):
            hunk = Hunk(*(range(edit.start - 1, edit.stop) for edit in hunk))
        last = joined[-1] if joined else hunk
        between = old.keys[last.old.stop : hunk.old.start]
        if joined and len("".join(between)) <= 3 and len(last.old) + len(hunk.old) > 2:
            joined[-1] = Hunk(
                range(last.old.start, hunk.old.stop), range(last.new.start, hunk.new.stop)
            )
        else:
            joined.append(hunk)
    return joined
