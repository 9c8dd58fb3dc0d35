"""Gather the lines that cannot be in different rows of a table, and compare their cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from ruledex.readers.pdf.lines import BULLETS, baselines, is_bold, is_marker, runs_on
from ruledex.readers.pdf.lines import line as to_line
from ruledex.readers.pdf.shapes import Atom, Line, Piece, Rect, Word, around, piece
from ruledex.readers.pdf.tables import measures
from ruledex.readers.pdf.tables.channels import Span
from ruledex.readers.pdf.tables.touching import part_touching


class Band(NamedTuple):
    """A row, or a part of one. Each of its `cells` stands for the pieces under one another."""

    lines: list[Line]
    cells: list[Piece]

    @property
    def rect(self) -> Rect:
        return around(part.rect for part in self.cells)

    @property
    def size(self) -> float:
        return max(line.size for line in self.lines)

    @property
    def words(self) -> list[Word]:
        return [word for part in self.cells for word in part.words]

    def pitch(self, above: "Band") -> float:
        """How far under the last line of another band it starts, in type sizes."""
        return (self.lines[0].base - above.lines[-1].base) / self.size


def to_bands(lines: Sequence[Line]) -> list[Band]:
    """The lines in bands, in the same order. Most are alone in theirs."""
    lines = list(_hung([replace(line, pieces=_cells(line)) for line in part_touching(lines)]))
    tied = _tied(lines)
    starts = [at for at in range(len(lines)) if at not in tied]
    bands = []
    for start, end in pairwise([*starts, len(lines)]):
        found = lines[start:end]
        cells = stacks([part for line in found for part in line.pieces])
        if 1 < len(found) <= measures.TALLEST_ROW and len(cells) > 1:
            bands.append(Band(found, cells))
        else:
            bands += (Band([line], line.pieces) for line in found)
    return bands


def is_row(atoms: list[Atom], neighbours: list[list[Atom]]) -> bool:
    """Whether texts side by side are one row of a table, and not the columns of a page.

    A row has a short cell, in line with a cell of the row above or below.
    """
    pieces = [atom for atom in atoms if isinstance(atom, Piece)]
    if len(pieces) < len(atoms) or len(pieces) > 4 * measures.TALLEST_ROW:
        return False
    cells = stacks(pieces)
    short = [cell for cell in cells if len(cell.words) <= 2 * measures.LABEL_WORDS]
    tallest = max(cell.rect.height / cell.size for cell in cells)
    if len(cells) < 2 or not short or tallest > measures.TALLEST_ROW:
        return False
    turns = [sum(c.rect.x0 <= p.rect.x0 for c in cells) for p in sorted(pieces, key=_order)]
    if sum(b < a for a, b in pairwise(turns)) > 1:
        return False  # drawn as several rows
    if all(cell.words[0].size > measures.OTHER_SIZE * cell.words[-1].size for cell in cells):
        return False  # cards, each under its title
    rows = (stacks([a for a in band if isinstance(a, Piece)]) for band in neighbours)
    return len(short) > 2 or any(count_level(cells, row) >= max(2, len(cells) - 1) for row in rows)


def _order(part: Piece) -> int:
    return part.order


def titles_first(lines: list[Line]) -> list[Line]:
    """Move a bold title that stands beside several rows to just above them.

    It is drawn first, then the pen climbs to its right and goes back and forth over the rows.
    """
    drawn = sorted(
        ((p, at) for at, line in enumerate(lines) for p in line.pieces),
        key=lambda pair: pair[0].order,
    )
    titles: dict[int, list[Piece]] = defaultdict(list)
    for index, ((title, low), (_, high)) in enumerate(pairwise(drawn), 1):
        if high < low and is_bold(title.words):
            after = takewhile(
                lambda pair: pair[0].rect.x0 > title.rect.x1,  # noqa: B023
                drawn[index : index + measures.MOST_COLUMNS],
            )
            if any(b.rect.x1 < a.rect.x0 for (a, _), (b, _) in pairwise(after)):
                titles[high].append(title)
    moved = {id(title) for found in titles.values() for title in found}
    done: list[Line] = []
    for at, line in enumerate(lines):
        done += (to_line([title], line.frame) for title in titles.get(at, ()))
        rest = [part for part in line.pieces if id(part) not in moved]
        done += (
            [line] if len(rest) == len(line.pieces) else [to_line(rest, line.frame)] if rest else []
        )
    return done


def rows_across(left: list[Atom], right: list[Atom]) -> list[float]:
    """The heights at which a table runs across a gutter, with short cells on both sides."""

    def heights(atoms: list[Atom]) -> list[float]:
        short = (a for a in atoms if isinstance(a, Piece) and len(a.words) <= measures.LABEL_WORDS)
        return [row[0].rect.y for row in baselines(short) if len(row) > 1]

    others = heights(right)
    found = [y for y in heights(left) if any(abs(y - other) < measures.LEVEL for other in others)]
    return found if len(found) > 2 else []


def stacks(pieces: list[Piece]) -> list[Piece]:
    """From the left, one piece for each set of pieces that lie under one another."""
    groups: list[list[Piece]] = []
    reach = float("-inf")
    for part in sorted(pieces, key=lambda part: part.rect.x0):
        if part.rect.x0 >= reach:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, part.rect.x1)
    return [group[0] if len(group) == 1 else stacked(group) for group in groups]


def stacked(pieces: list[Piece]) -> Piece:
    """One piece with the words and the extent of several."""
    pieces = sorted(pieces, key=lambda part: part.base)
    words = [word for part in pieces for word in part.words]
    return pieces[0].with_words(words)._replace(rect=around(part.rect for part in pieces))


def gaps(cells: list[Piece]) -> list[Span]:
    return [(a.rect.x1, b.rect.x0) for a, b in pairwise(cells)]


def count_level(cells: list[Piece], others: list[Piece], slack: float = measures.LEVEL) -> int:
    """How many cells start, end or are centred where one of the others is."""
    return sum(
        any(
            min(abs(a.x0 - b.x0), abs(a.x - b.x), abs(a.x1 - b.x1)) < slack
            for a in (part.rect for part in others)
        )
        for b in (part.rect for part in cells)
    )


def uncrowded(band: Band, model: list[Piece]) -> Band | None:
    """A line whose cells touch, such as `Coût Effet`, cut to match the cells of another row."""
    line = band.lines[0]
    if len(band.lines) > 1 or len(band.cells) >= len(model) or band.rect.x0 > model[0].rect.x1:
        return None
    starts = [part.rect.x0 for part in model[1:]]
    terse = len(line.words) <= measures.LABEL_WORDS * len(model)

    def column(word: Word) -> int:
        return sum(x - measures.LEVEL < word.x0 for x in starts)

    order = line.pieces[0].order
    cells = [piece(list(words), order) for _, words in groupby(line.words, column)]
    if len(cells) < len(model) or any(part.words[0].space == "" for part in cells[1:]):
        return None
    first = cells[0].text
    is_prose = first[0].islower() or (
        not terse and first[0].isdigit() != model[0].text[0].isdigit()
    )
    if is_prose and first[0].isalpha():
        return None
    for (lo, hi), x, size in zip(gaps(cells), starts, (c.size for c in cells), strict=False):
        # In a long line, a word may well fall near a column's edge by chance.
        apart = terse or hi - lo > measures.WIDEST_SPACE * size
        if abs(hi - x) > (measures.LEVEL if apart else measures.SAME_STOP * size):
            return None
    return Band([replace(line, pieces=cells)], cells)


def _cells(line: Line) -> list[Piece]:
    """A line's pieces. A bullet or an item's number goes with the text after it."""
    found: list[Piece] = []
    for part in line.pieces:
        last = found[-1] if found else None
        if last and (part.words[0].space == "" or _leads(last, part, len(found), len(line.pieces))):
            found[-1] = piece(last.words + part.words, last.order)
        else:
            found.append(part)
    return found


def _leads(marker: Piece, text: Piece, place: int, count: int) -> bool:
    if len(marker.words) > 1 or not is_marker(marker.text):
        return False
    near = text.rect.x0 - marker.rect.x1 < 2 * text.size
    return (place == 1 and count == 2) or (near and marker.text in BULLETS and len(text.text) > 1)


def _hung(lines: list[Line]) -> Iterator[Line]:
    """In a table typed with tabs, the last cell wraps to the margin: put it back in its column."""
    right = max((line.rect.x1 for line in lines), default=0)
    row = above = None
    for line in lines:
        if row and above and _wraps_back(row, above, line, right):
            x0 = row.pieces[-1].rect.x0
            rect = line.rect._replace(x0=x0, x1=max(line.rect.x1, x0 + line.size))
            yield replace(line, pieces=[line.pieces[0]._replace(rect=rect)], rect=rect)
        else:
            row = line if len(line.pieces) > 1 else None
            yield line
        above = line


def _wraps_back(row: Line, above: Line, line: Line, right: float) -> bool:
    if len(line.pieces) > 1 or abs(line.rect.x0 - row.rect.x0) > measures.LEVEL:
        return False
    tight = measures.STAGGERED < (line.base - above.base) / line.size < measures.WIDEST_LEADING
    full = right - above.rect.x1 < line.words[0].x1 - line.rect.x0 + line.size
    last = row.pieces[-1].rect
    is_wide = last.width > 2 * (last.x0 - row.rect.x0)
    # A short line may as well be the end of the first cell, unless that is a number.
    clear = line.rect.x1 > last.x0 or row.pieces[0].text[0].isdigit()
    runs = line.rect.x1 > last.x0 or above.text[-1] not in ".!?"
    return tight and full and is_wide and clear and runs and runs_on(above.text, line.text)


def _tied(lines: list[Line]) -> set[int]:
    """The lines that are in the same row as the line above.

    A cell that is centred in height stands between the lines of its neighbour. And where a table
    is drawn cell by cell, the pen climbs back over the lines of one cell to start the next.
    """
    tied = {
        at
        for at, (above, line) in enumerate(pairwise(lines), 1)
        if 0 <= line.base - above.base < measures.STAGGERED * min(line.size, above.size)
    }
    drawn = sorted((p.order, at, p.rect) for at, line in enumerate(lines) for p in line.pieces)
    for (_, low, before), (_, high, after) in pairwise(drawn):
        if 0 < low - high < measures.TALLEST_ROW and after.x0 > before.x1:
            tied.update(range(high + 1, low + 1))
    return tied
