"""Gather words into pieces, undoing display type: overprints, drop caps, spaced letters."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from ruledex.document.rich import BOLD
from ruledex.document.spans import RAISED
from ruledex.readers.pdf.gaps import cut_at_gaps
from ruledex.readers.pdf.shapes import Piece, Word, main_word, piece

_LEADER = re.compile(r"[._·…]+")
_DOTS = re.compile("[.·]{2}|…")
_JOINED_LEADER = re.compile(r"(?:\.{5,}|…{2,}\.*)")
_OVERPRINT = 0.12  # of the type size
_COLUMN_TRIED = 80  # copies of a word at one distance from the left
_SHORTEST_LEADER = 4
_DROP_CAPS_TRIED = 40


def gather(words: list[Word]) -> list[Piece]:
    words = _with_drop_caps(_without_copies(words))
    runs = [_unspaced(_small_caps(run)) for run in _runs(words)]
    runs = [
        _without_leaders(run) if _DOTS.search("".join([w.text for w in run])) else run
        for run in runs
    ]
    pieces: list[Piece] = []
    for part in cut_at_gaps(runs):
        mark_raised(part)
        pieces.append(piece(part, len(pieces)))
    return pieces


def mark_raised(words: list[Word]) -> None:
    if all(word.base == words[0].base for word in words):
        return
    main = main_word(words)
    if len(words) <= 2:
        main = max(words, key=lambda word: word.size)
    base = main.base
    for word in words:
        base = word.base if word.size == main.size else base  # cells that touch may not be level
        if word.size < 0.92 * main.size and base - word.base > 0.18 * main.size:
            word.style |= RAISED


def _without_copies(words: list[Word]) -> list[Word]:
    """A word printed again over itself fakes bold, or a shadow."""
    copies = set()
    ranked = sorted(words, key=attrgetter("text", "x0"))
    for at, (before, word) in enumerate(pairwise(ranked)):
        if word.text != before.text or word.x0 - before.x0 > _OVERPRINT * word.size:
            continue
        near = min(_OVERPRINT * word.size, 0.4 * (word.x1 - word.x0))
        for first in ranked[max(at - _COLUMN_TRIED, 0) : at + 1]:
            is_same = abs(first.base - word.base) < near and word.x0 - first.x0 < near
            if is_same and first.text == word.text and id(first) not in copies:
                copies.add(id(word))
                first.style |= BOLD
                break
    return [word for word in words if id(word) not in copies] if copies else words


def _with_drop_caps(words: list[Word]) -> list[Word]:
    """Give a large initial to the first of the lines that are set beside it."""
    usual = median(word.size for word in words) if words else 0
    capitals = [w for w in words if w.size > 1.8 * usual and w.text.rstrip("'’").isupper()]
    for capital in [w for w in capitals if len(w.text.rstrip("'’")) == 1][:_DROP_CAPS_TRIED]:
        top = capital.base - 0.9 * capital.size  # an ornate one is taller than a plain capital
        beside = [
            word
            for word in words
            if word.size * 1.8 < capital.size
            and -0.5 < (word.x0 - capital.x1) / word.size < 1.2
            and top < word.base < capital.base + 0.3 * word.size
        ]
        first = min(beside, key=lambda word: word.base, default=None)
        if first and first.text[0].isalpha() and (len(beside) > 1 or first.text[0].islower()):
            if first.text.istitle() and len(first.text) > 1:
                continue
            first.text = capital.text + (" " if first.space == " " else "") + first.text
            first.x0, first.space = capital.x0, None
            words = [word for word in words if word is not capital]
    return words


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """Words drawn one after the other along one baseline."""
    run: list[Word] = []
    for word in words:
        if run:
            last = run[-1]
            size = max(word.size, last.size)
            shift = 0.55 if abs(word.size - last.size) > 0.08 * size else 0.3
            if abs(word.base - last.base) > shift * size or word.x0 < last.x0 - 0.3 * size:
                yield run
                run = []
        run.append(word)
    if run:
        yield run


def _small_caps(run: list[Word]) -> list[Word]:
    """Capitals of two sizes inside one word stand for capitals and small letters."""
    if len({word.size for word in run}) == 1:
        return run
    sizes = {
        b.size: a.size
        for a, b in pairwise(run)
        if b.space == ""
        and 0.6 < b.size / a.size < 0.9
        and abs(a.base - b.base) < 0.05 * a.size
        and a.text.isupper()
        and (b.text.isupper() or (len(a.text) == 1 and b.text.isalpha() and len(b.text) > 2))
    }
    for word in run if sizes else ():
        word.small_capitals = word.size in sizes or word.size in sizes.values()
        if word.size in sizes:
            word.text, word.size = word.text.lower(), sizes[word.size]
    return run


def _unspaced(run: list[Word]) -> list[Word]:
    """Close up a title whose letters are spaced. Its wider gaps are the ones between words."""
    letters = sum(len(word.text) == 1 and word.text.isalpha() for word in run)
    if letters < 4 or letters < 0.7 * len(run):
        return run
    gaps = [b.x0 - a.x1 for a, b in pairwise(run)]
    usual, size = median(gaps), run[0].size
    if usual > 0.7 * size:
        return run
    for (before, word), gap in zip(pairwise(run), gaps, strict=True):
        if min(len(before.text), len(word.text)) > 1 and word.size != size:
            continue  # other words on the title's line
        word.space = "" if gap < usual + 0.15 * size else " "
        if gap < 2 * usual + size / 2:
            before.x1 = max(before.x1, word.x0 - (0.3 * size if word.space else 0))
    return run


def _without_leaders(run: list[Word]) -> list[Word]:
    """A row of dots between two texts is a gap."""
    run = [part for word in run for part in _cut_at_leader(word)]
    groups = [list(g) for _, g in groupby(run, lambda word: bool(_LEADER.fullmatch(word.text)))]
    kept: list[Word] = []
    for index, group in enumerate(groups):
        dots = "".join(word.text for word in group).replace("…", "...")
        inside = 0 < index < len(groups) - 1
        if inside and len(dots) >= _SHORTEST_LEADER and not dots.strip(".·"):
            after = groups[index + 1][0]
            after.space, after.text = None, after.text.lstrip(".")
        else:
            kept += group
    return kept


def _cut_at_leader(word: Word) -> list[Word]:
    found = _JOINED_LEADER.search(word.text)
    if not found or found[0] == word.text:
        return [word]
    before, after = word.text[: found.start()], word.text[found.end() :]
    letter = min(word.size / 2, (word.x1 - word.x0) / len(word.text) * 1.5)
    start, end = word.x0 + letter * len(before), word.x1 - letter * len(after)
    parts = [(before, word.x0, start), (found[0], start, end), (after, end, word.x1)]
    return [
        replace(word, text=text, x0=x0, x1=x1, space="" if at else word.space)
        for at, (text, x0, x1) in enumerate(parts)
        if text
    ]
