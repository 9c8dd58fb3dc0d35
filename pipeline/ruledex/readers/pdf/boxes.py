"""Find the texts that stand apart with no ruled border: panels, shaped cards and margin notes."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from ruledex.readers.pdf.lines import baselines
from ruledex.readers.pdf.shapes import Atom, Box, Page, Piece, Rect, around, lines_in, usual_size
from ruledex.readers.pdf.tables.lattice import SNAP

_MOST_PANELS = 60
_SMALLEST_PANEL = 30.0
_LARGEST_CARD = 0.3  # of the page's area
_FEWEST_CARDS = 3
_TAB = 0.8  # type sizes by which a card's title or cost may stand out of its outline
_NOTE_SIZE = 0.92  # of the text's
_NOTE_WIDTH = 0.6  # of the text's
_FEWEST_LINES = 8  # that show where the text of a page ends
_PROSE_WORDS = 5


def panels(page: Page) -> list[Rect]:
    """Shaded areas that hold several lines and are not cells among other cells."""
    fills = page.drawing.fills
    tall = {fill for fill in fills if min(fill.height, fill.width) > _SMALLEST_PANEL}
    return [
        fill
        for fill in sorted(tall, key=lambda fill: (fill.height, fill))[-_MOST_PANELS:]
        if not any(
            fill.touches(other, SNAP) and not fill.holds(other) and not other.holds(fill)
            for other in fills
            if other.bottom > fill.top + SNAP and other.top < fill.bottom - SNAP
        )
    ]


def is_one_text(atoms: list[Atom], panel: Rect) -> bool:
    """Whether a shaded area holds a text of its own, rather than one row or column of a table."""
    if any(a.rect.x0 < panel.x0 - SNAP or a.rect.x1 > panel.x1 + SNAP for a in atoms):
        return False
    pieces = sorted((a for a in atoms if isinstance(a, Piece)), key=lambda part: part.order)
    if len(baselines(pieces)) < 2 or pieces[-1].order - pieces[0].order >= 2 * len(pieces):
        return False
    return not _has_channel(pieces)


def _has_channel(pieces: list[Piece]) -> bool:
    rects = sorted(part.rect for part in pieces)
    reaches = accumulate((rect.x1 for rect in rects), max)
    return any(rect.x0 > reach for rect, reach in zip(rects[1:], reaches, strict=False))


def cards(atoms: list[Atom], page: Page) -> list[tuple[Rect, list[Atom]]]:
    """Shapes or pictures of one width that stand clear of each other, each with its text on it."""
    most = _LARGEST_CARD * page.rect.width * page.rect.height
    shapes = {
        shape
        for shape in page.drawing.outlines + page.drawing.pictures
        if min(shape.width, shape.height) > _SMALLEST_PANEL and shape.width * shape.height < most
    }
    found: list[tuple[Rect, list[Atom]]] = []
    for shape in sorted(shapes, key=lambda s: (-s.width * s.height, s))[: 3 * _MOST_PANELS]:
        if any(shape.touches(other, -SNAP) for other, _ in found):
            continue
        if _is_cell(shape, page):
            continue
        inside = [atom for atom in atoms if _is_on(atom, shape)]
        is_astride = any(
            a.rect.x0 < shape.x0 - SNAP or a.rect.x1 > shape.x1 + 5 * SNAP for a in inside
        )
        pieces = [atom for atom in inside if isinstance(atom, Piece)]
        if not is_astride and len(baselines(pieces)) > 1 and not _has_channel(pieces):
            found.append((shape, inside))
    alike = [
        (shape, inside)
        for shape, inside in found
        if sum(_are_alike(shape, other, page) for other, _ in found) >= _FEWEST_CARDS
    ]
    # The cells of a table touch, or have no title.
    touching = any(a is not b and a.touches(b, SNAP / 2) for a, _ in alike for b, _ in alike)
    titled = sum(_has_title(inside) for _, inside in alike)
    return [] if touching or titled < len(alike) / 2 else alike


def _has_title(atoms: list[Atom]) -> bool:
    """Whether the first line is in another type than most of the text."""
    rows = baselines(atom for atom in atoms if isinstance(atom, Piece))
    types = [Counter((w.font, w.size) for part in row for w in part.words) for row in rows]
    return types[0].most_common(1)[0][0] != sum(types[1:], Counter()).most_common(1)[0][0]


def _is_cell(shape: Rect, page: Page) -> bool:
    """Whether a shaded area as tall as it stands right beside it, in one row of a table."""
    return any(
        min(abs(fill.x1 - shape.x0), abs(fill.x0 - shape.x1)) < SNAP / 2
        and abs(fill.top - shape.top) + abs(fill.bottom - shape.bottom) < SNAP
        for fill in page.drawing.fills
    )


def _are_alike(shape: Rect, other: Rect, page: Page) -> bool:
    """A drawn card may grow with its text. Pictures of unlike heights are art that text wraps."""
    may_grow = shape not in page.drawing.pictures
    return abs(shape.width - other.width) < SNAP and (
        may_grow or abs(shape.height - other.height) < SNAP
    )


def _is_on(atom: Atom, shape: Rect) -> bool:
    slack = _TAB * atom.size if isinstance(atom, Piece) else 0
    return (
        shape.x0 < atom.rect.x < shape.x1 and shape.top - slack < atom.rect.y < shape.bottom + slack
    )


def margin_notes(atoms: list[Atom]) -> Iterator[list[Atom]]:
    """Each note in small type that is set beside the text, in a strip that holds nothing else."""
    pieces = [atom for atom in atoms if isinstance(atom, Piece)]
    size = usual_size(word for part in pieces for word in part.words)
    prose = [p.rect for p in pieces if p.size == size and len(p.words) >= _PROSE_WORDS]
    if len(prose) < _FEWEST_LINES:
        return
    text = around(prose)
    left = [atom for atom in atoms if atom.rect.x1 < text.x0]
    right = [atom for atom in atoms if atom.rect.x0 > text.x1]
    for strip in (left, right):
        small = [a for a in strip if isinstance(a, Piece) and a.size < _NOTE_SIZE * size]
        if not any(len(part.words) > 2 for part in small) or len(small) < len(strip):
            continue
        if around(part.rect for part in small).width < _NOTE_WIDTH * text.width:
            small.sort(key=lambda part: part.base)
            starts = [
                at for at, (a, b) in enumerate(pairwise(small), 1) if b.base - a.base > 2 * size
            ]
            for start, end in pairwise([0, *starts, len(small)]):
                yield [*small[start:end]]


def in_rows(atoms: list[Atom]) -> list[Atom]:
    """Make one box of each row of boxes that are level and drawn in turn, to be read across."""
    boxes = sorted((atom for atom in atoms if isinstance(atom, Box)), key=lambda box: box.order)
    found: list[Atom] = [atom for atom in atoms if not isinstance(atom, Box)]
    for _, group in groupby(boxes, lambda box: round(box.rect.top / SNAP)):
        row = sorted(group, key=lambda box: box.rect.x0)
        rect = around(box.rect for box in row)
        if len(row) < _FEWEST_CARDS or any(rect.holds(atom.rect) for atom in found):
            found += row
            continue
        for box in row:
            mark_box(box)
        found.append(
            Box([item for box in row for item in box.items], rect, min(b.order for b in row))
        )
    return found if len(found) < len(atoms) else atoms


def mark_box(box: Box) -> None:
    """Tell lines their box. A card may have a panel of its own; a frame around cards is no card."""
    lines = list(lines_in(box.items))
    is_frame = len({line.box for line in lines if line.box}) > 1
    for line in lines:
        line.box = line.box if is_frame and line.box else box.rect
