"""Give text the marks that are drawn as shapes: bullets and underlines."""

from bisect import bisect_left

from ruledex.readers.pdf.shapes import Piece, Rect, Word, piece
from ruledex.readers.pdf.tables.lattice import merged


def with_drawn_bullets(pieces: list[Piece], dots: list[Rect]) -> list[Piece]:
    """Browsers draw a list's bullets as shapes: give each its character."""
    if not dots or len(dots) > len(pieces):
        return pieces
    found = list(pieces)
    levels = sorted((part.rect.y, at) for at, part in enumerate(pieces))
    for dot in dots:
        low, high = bisect_left(levels, (dot.y - 4, 0)), bisect_left(levels, (dot.y + 4, 0))
        near = [at for _, at in levels[low:high] if found[at].rect.x1 > dot.x0 - 2 * found[at].size]
        at = min(near, key=lambda at: found[at].rect.x0, default=None)
        if at is not None and 0 < (part := found[at]).rect.x0 - dot.x1 < 1.5 * part.size:
            part.words[0].space = " "
            bullet = Word("•", dot.x0, dot.x1, part.base, part.size, 0, "", None)
            found[at] = piece([bullet, *part.words], part.order)
    return found


def mark_underlined(pieces: list[Piece], across: list[Rect]) -> None:
    """An underline is close under a piece and as long as it; a border runs on."""
    rules = merged(across)
    ys = [rule.top for rule in rules]
    for part in pieces if rules else ():
        near = rules[bisect_left(ys, part.base) : bisect_left(ys, part.base + 0.3 * part.size)]
        x0, _, x1, _ = part.rect
        if any(abs(r.x0 - x0) < part.size / 4 and abs(r.x1 - x1) < 0.7 * part.size for r in near):
            for word in part.words:
                word.underlined = True
