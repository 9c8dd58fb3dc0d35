"""Cut a page into columns in reading order.

A white channel down the page may part two columns of text or two columns of a table. The order
of drawing tells them apart: text is drawn column by column, and a table row by row. Where a
file is drawn line by line across its columns, only running prose on both sides makes a gutter.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import NamedTuple

from ruledex.readers.pdf.lines import baselines, ends_sentence, is_bold
from ruledex.readers.pdf.shapes import Atom, Piece, around
from ruledex.readers.pdf.tables.bands import is_row, rows_across

_SLACK = 1.5
_EDGES_TRIED = 8
_HANG = 12
_DEEPEST = 12
_TALL = 9  # lines: more than a table's row has
_NARROWEST = 7  # type sizes: no column of text is narrower


class Column(NamedTuple):
    """`right` is as far as its lines could have run."""

    atoms: list[Atom]
    right: float
    beside: bool = False  # whether another column stands next to it


class _Cut(NamedTuple):
    above: list[Atom]
    left: list[Atom]
    right: list[Atom]
    below: list[Atom]
    x: float


def split_columns(atoms: list[Atom], right: float, depth: int = 0) -> list[Column]:
    if len(atoms) < 4 or depth > _DEEPEST:
        return [Column(atoms, right)] if atoms else []
    columns: list[Column] = []
    plain: list[Atom] = []
    bands = _bands(atoms)
    taken = 0
    for index, band in enumerate(bands):
        if index < taken:
            continue
        beside = bands[max(index - 1, 0) : index] + bands[index + 1 : index + 2]
        near = bands[max(index - _TALL, 0) : index] + bands[index + 1 : index + _TALL]
        cuts = () if is_row(band, near) else _cuts(band)
        cut = next(filter(None, (_gutter(cut, beside) for cut in cuts)), None)
        if cut:
            plain, cut = _with_titles(plain, cut)
            plain, cut = _with_top(plain, cut)
            foot = [] if cut.below else list(_foot(cut, bands[index + 1 :]))
            taken = index + 1 + len(foot)
            cut = cut._replace(right=cut.right + [atom for found in foot for atom in found])
            columns += _split_prose(plain + cut.above, right, depth, bool(cut.above))
            columns += _sides(cut, right, depth)
            plain = []
            columns += split_columns(cut.below, right, depth + 1)
        else:
            plain += band
    return _merged(columns + _split_prose(plain, right, depth, False))


def _with_top(above: list[Atom], cut: _Cut) -> tuple[list[Atom], _Cut]:
    """The left column may start higher than the right, as when a table's row opens it."""
    top = min(atom.rect.top for atom in cut.left)
    is_close = all(top - atom.rect.bottom < 2 * _HANG for atom in above)
    if cut.above or not is_close or any(atom.rect.x1 > cut.x for atom in above):
        return above, cut
    return [], cut._replace(left=above + cut.left)


def _foot(cut: _Cut, below: list[list[Atom]]) -> Iterator[list[Atom]]:
    """The bands by which the right column runs on lower than the left."""
    bottom = max(atom.rect.bottom for atom in cut.right)
    for band in below:
        rect = around(atom.rect for atom in band)
        if rect.x0 < cut.x - _SLACK or rect.top - bottom > _HANG:
            return
        bottom = rect.bottom
        yield band


def _with_titles(above: list[Atom], cut: _Cut) -> tuple[list[Atom], _Cut]:
    """Give each column its bold title, where the titles are drawn first, as one line."""
    rows = baselines(atom for atom in above if isinstance(atom, Piece))
    titles = rows[-1] if rows and not cut.above else []
    left = [part for part in titles if part.rect.x1 < cut.x]
    right = [part for part in titles if part.rect.x0 >= cut.x - _SLACK]
    if not (left and right) or len(left + right) != len(titles) or len(titles) > 4:
        return above, cut
    near = min(atom.rect.top for atom in cut.left + cut.right) - left[0].base < 3 * left[0].size
    apart = all(b.rect.x0 - a.rect.x1 > 3 * a.size for a, b in pairwise(titles))
    if not (near and apart and all(is_bold(part.words) for part in titles)):
        return above, cut
    rest = [atom for atom in above if not any(atom is part for part in titles)]
    return rest, cut._replace(left=[*left, *cut.left], right=[*right, *cut.right])


def _merged(columns: list[Column]) -> list[Column]:
    """Full-width parts that follow one another are one column."""
    merged: list[Column] = []
    for beside, group in groupby(columns, lambda column: column.beside):
        found = list(group)
        whole = Column([atom for column in found for atom in column.atoms], found[0].right)
        merged += found if beside else [whole]
    return merged


def _split_prose(atoms: list[Atom], right: float, depth: int, again: bool) -> list[Column]:
    if again:
        return split_columns(atoms, right, depth + 1)
    cuts = (_without_table(cut) for cut in _cuts(atoms) if _is_prose(cut.left))
    cut = next((cut for cut in cuts if _is_prose(cut.left) and _is_prose(cut.right)), None)
    if not cut:
        return [Column(atoms, right)] if atoms else []
    above, below = (split_columns(part, right, depth + 1) for part in (cut.above, cut.below))
    return above + _sides(cut, right, depth) + below


def _without_table(cut: _Cut) -> _Cut:
    """A gutter may run on between two columns of a table, above or below: end it there."""
    if not (rows := rows_across(cut.left, cut.right)):
        return cut
    both = cut.left + cut.right
    over = [atom for atom in both if atom.rect.bottom < rows[0]]
    under = [atom for atom in both if atom.rect.top > rows[-1]]
    above, below, kept = cut.above, cut.below, max(over, under, key=len)
    if kept is over:
        below = [atom for atom in both if atom.rect.bottom >= rows[0]] + below
    else:
        above = above + [atom for atom in both if atom.rect.top <= rows[-1]]
    left = [atom for atom in kept if atom.rect.x0 < cut.x - _SLACK]
    right = [atom for atom in kept if atom.rect.x0 >= cut.x - _SLACK]
    return _Cut(above, left, right, below, cut.x)


def _sides(cut: _Cut, right: float, depth: int) -> list[Column]:
    left = around(atom.rect for atom in cut.left)
    # Columns have one width, which the one with the longest lines shows best.
    width = max(atom.rect.width for atom in cut.right)
    reach = max(left.x1, min(left.x0 + width, cut.x - 6))
    both = split_columns(cut.left, reach, depth + 1) + split_columns(cut.right, right, depth + 1)
    return [column._replace(beside=True) for column in both]


def _bands(atoms: list[Atom]) -> list[list[Atom]]:
    """Cut across wherever all that lies above was drawn before all that lies below."""
    atoms = sorted(atoms, key=lambda atom: atom.rect.top)
    earliest = list(accumulate((atom.order for atom in reversed(atoms)), min))[::-1]
    bands: list[list[Atom]] = []
    latest, bottom = -1, float("-inf")
    for atom, first in zip(atoms, earliest, strict=True):
        if not bands or (latest < first and atom.rect.top > bottom - _SLACK):
            bands.append([])
        bands[-1].append(atom)
        latest, bottom = max(latest, atom.order), max(bottom, atom.rect.bottom)
    return bands


def _cuts(atoms: list[Atom]) -> Iterator[_Cut]:
    """Each stretch of an upright channel with something on both sides, the fullest first."""
    if len(atoms) < 4 and all(isinstance(atom, Piece) for atom in atoms):
        return
    atoms = sorted(atoms, key=lambda atom: atom.rect.y)
    stretches = []
    for x in _edges(atoms):
        start = 0
        for crossed, group in groupby(
            a.rect.x0 < x - _SLACK < a.rect.x1 - 2 * _SLACK for a in atoms
        ):
            end = start + sum(1 for _ in group)
            if not crossed and end - start > 1:
                stretches.append((start - end, x, start, end))
            start = end
    cuts = []
    for _, x, start, end in sorted(stretches)[: 4 * _EDGES_TRIED]:
        left = [atom for atom in atoms[start:end] if atom.rect.x0 < x - _SLACK]
        right = [atom for atom in atoms[start:end] if atom.rect.x0 >= x - _SLACK]
        if left and right:
            cuts.append(_Cut(atoms[:start], left, right, atoms[end:], x))
    yield from sorted(cuts, key=lambda cut: -len(cut.left) - len(cut.right) - _balance(cut))


def _balance(cut: _Cut) -> int:
    return min(len(cut.left), len(cut.right))


def _edges(atoms: list[Atom]) -> list[float]:
    """Where a column may start: where many things do, and after each channel that none crosses."""
    rects = sorted(atom.rect for atom in atoms)
    weights: Counter[int] = Counter()
    for rect in rects:
        if rect.x0 > rects[0].x0 + 30:
            weights[round(rect.x0)] += int(rect.height)
    reach = accumulate((rect.x1 for rect in rects), max)
    free = [round(rect.x0) for rect, end in zip(rects[1:], reach, strict=False) if rect.x0 > end]
    usual = [x for x, _ in weights.most_common(_EDGES_TRIED)]
    # A title or a bullet may hang a little to the left of its column.
    hanging = [min(x for x in weights if x > edge - _HANG) for edge in usual]
    return sorted({*free[: 2 * _EDGES_TRIED], *usual, *hanging})


def _gutter(cut: _Cut, neighbours: list[list[Atom]]) -> _Cut | None:
    """The part of a channel that lies between two columns: it may run on into other sections."""
    if cut.above or cut.below:
        bands = _bands(cut.left + cut.right)
        at = max(range(len(bands)), key=lambda at: len(bands[at]))
        neighbours = bands[max(at - 1, 0) : at] + bands[at + 1 : at + 2] or neighbours
        cut = _Cut(
            cut.above + [atom for band in bands[:at] for atom in band],
            [atom for atom in bands[at] if atom.rect.x0 < cut.x - _SLACK],
            [atom for atom in bands[at] if atom.rect.x0 >= cut.x - _SLACK],
            [atom for band in bands[at + 1 :] for atom in band] + cut.below,
            cut.x,
        )
    if cut.right and not any(isinstance(atom, Piece) for atom in cut.right):
        # Beside a box, the short lines above it are not part of a column.
        top = min(atom.rect.top for atom in cut.right)
        over = [atom for atom in cut.left if atom.rect.bottom < top]
        cut = cut._replace(
            above=cut.above + over, left=[a for a in cut.left if a.rect.bottom >= top]
        )
    return cut if cut.left and cut.right and _drawn_apart(cut, neighbours) else None


def _is_card(atoms: list[Atom]) -> bool:
    """Whether what is drawn first is a title, with plainer text under it."""
    pieces = sorted((a for a in atoms if isinstance(a, Piece)), key=lambda part: part.order)
    if len(pieces) < 2 or pieces[1].base < pieces[0].base + pieces[1].size:
        return False
    title, text = pieces[:2]
    return title.size > 1.1 * text.size or (is_bold(title.words) and not is_bold(text.words))


def _drawn_apart(cut: _Cut, neighbours: list[list[Atom]]) -> bool:
    left, right = around(a.rect for a in cut.left), around(a.rect for a in cut.right)
    if min(left.bottom, right.bottom) <= max(left.top, right.top):
        return False
    fewer, more = sorted((_lines(cut.left), _lines(cut.right)))
    turns = sorted([(a.order, 0) for a in cut.left] + [(a.order, 1) for a in cut.right])
    switches = sum(a[1] != b[1] for a, b in pairwise(turns))
    sizes = [atom.size for atom in cut.left + cut.right if isinstance(atom, Piece)]
    if not all(any(isinstance(a, Piece) for a in side) for side in (cut.left, cut.right)):
        return switches <= 2 or bool(sizes)  # tables or boxes alone: in rows, if drawn so
    if switches == 1 and _is_card(cut.left) and _is_card(cut.right):
        return True
    if more < 3 or (switches > max(2, fewer / 5) and _shared_lines(cut) > 0.4):
        return False
    if min(left.width, right.width) < _NARROWEST * median(sizes) and _shared_lines(cut) > 0.8:
        return fewer < more / 4 and left.width > right.width and more >= _TALL
    if switches > max(2, fewer / 2):
        return False
    rows = [band for band in neighbours if _is_row(band, cut)]
    return fewer >= _TALL or more >= 3 * _TALL or not rows or _is_balanced_end(cut, rows)


def _is_balanced_end(cut: _Cut, rows: list[list[Atom]]) -> bool:
    """Whether these are the last lines of two columns, shared evenly, next to a table."""
    sides = [around(atom.rect for atom in side).width for side in (cut.left, cut.right)]
    if min(sides) < 0.85 * max(sides) or abs(_lines(cut.left) - _lines(cut.right)) > 2:
        return False
    left, right = (baselines(a for a in s if isinstance(a, Piece)) for s in (cut.left, cut.right))
    last, first = left[-1][-1], right[0][0]
    runs_on = (
        last.rect.width > 0.75 * sides[0]
        and len(last.words) >= 4
        and not ends_sentence(last.words[-1].text)
        and first.words[0].text[0].islower()
    )
    if any(abs(atom.rect.x0 - cut.x) < 2 * _SLACK for row in rows for atom in row):
        return runs_on and _is_prose(cut.left) and _is_prose(cut.right)
    return runs_on or (_is_prose(cut.left) and _is_prose(cut.right))


def _is_row(band: list[Atom], cut: _Cut) -> bool:
    """Whether the band next to a cut has text on both sides of the same channel."""
    end = max(atom.rect.x1 for atom in cut.left)
    rects = [atom.rect for atom in band if isinstance(atom, Piece)]
    if any(rect.x0 < end - _SLACK and rect.x1 > cut.x + _SLACK for rect in rects):
        return False
    return any(rect.x < end for rect in rects) and any(rect.x > end for rect in rects)


def _lines(atoms: list[Atom]) -> int:
    tall = sum(round(atom.rect.height / 12) for atom in atoms if not isinstance(atom, Piece))
    return tall + len({round(atom.base) for atom in atoms if isinstance(atom, Piece)})


def _shared_lines(cut: _Cut) -> float:
    """The share of the shorter side's baselines that the other side has too."""
    left, right = (
        {round(atom.base) for atom in side if isinstance(atom, Piece)}
        for side in (cut.left, cut.right)
    )
    return len(left & right) / min(len(left), len(right))


def _is_prose(atoms: list[Atom]) -> bool:
    """Whether the first column of these is mostly long lines that run on from one another."""
    rows = baselines(atom for atom in atoms if isinstance(atom, Piece))
    if len(rows) < 5:
        return False
    left = min(row[0].rect.x0 for row in rows)
    firsts = [row[0] for row in rows if row[0].rect.x0 < left + 4 * row[0].size]
    width = max(part.rect.width for part in firsts)
    running = sum(
        a.rect.width > 0.75 * width and len(a.words) >= 4 and b.words[0].text[0].islower()
        for a, b in pairwise(firsts)
    )
    return len(firsts) >= 5 and running >= 0.3 * len(rows)
