"""Choose the rules that may bound a cell or a box, as the eye would see them."""

from bisect import bisect_left, bisect_right

from ruledex.readers.pdf.shapes import Page, Piece, Rect, around
from ruledex.readers.pdf.tables.lattice import SNAP, merged, merged_upright
from ruledex.readers.pdf.tables.shaded import shaded_cells

_MOST_RULES = 1_500  # beyond, it is artwork or squared paper
_ROUNDEST = 14.0  # the radius of a corner


def borders(page: Page) -> tuple[list[Rect], list[Rect]]:
    """The level rules and the upright ones, merged."""
    across, down = list(page.drawing.across), list(page.drawing.down)
    for x0, top, x1, bottom in shaded_cells(page):
        across += (Rect(x0, y, x1, y) for y in (top, bottom))
        down += (Rect(x, top, x, bottom) for x in (x0, x1))
    across, down = merged(across), merged_upright(down)
    if max(len(across), len(down)) > _MOST_RULES:
        return [], []
    down = _clear_of_text(down, page.pieces)
    _close_corners(across, down)
    return across, down


def _clear_of_text(down: list[Rect], pieces: list[Piece]) -> list[Rect]:
    """A rule that runs through many of the lines beside it is hidden, or artwork."""
    pieces = sorted(pieces, key=lambda part: part.base)
    bases = [part.base for part in pieces]
    walls = []
    for rule in down:
        beside = pieces[bisect_left(bases, rule.top) : bisect_left(bases, rule.bottom)]
        struck = [p for p in beside if p.rect.x0 + 2 * p.size < rule.x0 < p.rect.x1 - 2 * p.size]
        lines = {round(p.base) for p in beside if p.rect.x0 < rule.x0}
        if not any(map(_is_unbroken, struck)) or len(struck) < 0.3 * len(lines):
            walls.append(rule)
    return walls


def _is_unbroken(part: Piece) -> bool:
    return len(part.words) > 4 and all(word.space is not None for word in part.words[1:])


def _close_corners(across: list[Rect], down: list[Rect]) -> None:
    """Lengthen the sides of a rounded box, whose loose ends stop equally short of their corner."""
    ys = [rule.top for rule in across]
    for index, wall in enumerate(down):
        for end, way in ((wall.top, -1), (wall.bottom, 1)) if wall.height > 2 * _ROUNDEST else ():
            low, high = sorted((end - way * SNAP, end + way * _ROUNDEST))
            near = range(bisect_left(ys, low), bisect_right(ys, high))
            if any(across[at].touches(wall, SNAP) for at in near):
                continue
            for at in near:
                rule = across[at]
                short = max(rule.x0 - wall.x0, wall.x0 - rule.x1)
                if abs(short - abs(rule.top - end)) < SNAP and rule.width > 2 * _ROUNDEST:
                    corner = Rect(wall.x0, rule.top, wall.x0, rule.top)
                    across[at], down[index] = around([rule, corner]), around([down[index], corner])
