"""Leave a mark where a picture or a drawn icon is part of a sentence, or fills a cell."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from ruledex.readers.pdf.lines import LARGER, runs_on
from ruledex.readers.pdf.shapes import ASCENT, Drawing, Rect, Word, around, usual_size
from ruledex.text.symbols import PICTURE

# All in type sizes.
_HEIGHTS = (0.55, 2.8)
_WIDEST = 4.0
_SPACE = 0.9  # the most between an icon and a word of its sentence
_BADGE_GAP = 1.5
_TALLEST_CELL = 6.0
_MOST_SHAPES = 2000  # more is a map or a drawing


def with_icons(words: list[Word], drawing: Drawing) -> list[Word]:
    """The words, in drawing order, with a PICTURE for each icon that they need.

    An icon beside a title, before an item or after a full stop is an ornament, and gets none.
    """
    shapes = drawing.icons + drawing.pictures
    if not words or not shapes or len(shapes) > _MOST_SHAPES:
        return words
    size, largest = usual_size(words), max(word.size for word in words)
    small = [s for s in shapes if s.height < _HEIGHTS[1] * largest and s.width < _WIDEST * largest]
    by_base = sorted(range(len(words)), key=lambda at: words[at].base)
    bases = [words[at].base for at in by_base]
    marks: dict[int, list[Word]] = {}
    for icon in sorted(_merged(small)):
        near = by_base[bisect_left(bases, icon.top) : bisect_left(bases, icon.bottom + largest)]
        level = sorted(
            (at for at in near if _is_level(words[at], icon)), key=lambda at: words[at].x0
        )
        if under := [words[at] for at in near if _overlap(words[at], icon)]:
            _align_badge(under, icon, words)
        if under or not level:
            continue
        before = [at for at in level if words[at].x0 < icon.x0]
        after = level[len(before) :]
        place = before[-1] + 1 if before else after[0]
        # The icon before it, in a row of icons, counts as a word.
        left = [words[at] for at in before] + [
            m for m in marks.get(place, ()) if _is_level(m, icon)
        ]
        right = [words[at] for at in after]
        model = left[-1] if left else right[0]
        ends_title = model.size > LARGER * size and not any(w.x0 - icon.x1 < w.size for w in right)
        if not ends_title and _is_in_sentence(
            icon, left, right, words[after[0] - 1] if after else None
        ):
            if not left or icon.x0 - model.x1 > _SPACE * model.size:
                place, model = after[0], right[0]
            if right and right[0].x0 - icon.x1 < _SPACE * model.size:
                right[0].space = "" if right[0].text[0] in ".,)" else " "
        elif not _fills_cell(icon, model.size, words, drawing):
            continue
        mark = replace(model, text=PICTURE, x0=icon.x0, x1=icon.x1, space=" ", unspaced=False)
        marks.setdefault(place, []).append(mark)
    if not marks:
        return words
    found = [new for at, word in enumerate(words) for new in (*marks.get(at, ()), word)]
    return found + marks.get(len(words), [])


def _merged(shapes: list[Rect]) -> Iterator[Rect]:
    """The parts of an icon are drawn one after the other, and over one another."""
    icon = None
    for shape in shapes:
        if icon and icon.touches(shape, -0.5):
            icon = around([icon, shape])
            continue
        if icon:
            yield icon
        icon = shape
    if icon:
        yield icon


def _is_level(word: Word, icon: Rect) -> bool:
    fits = _HEIGHTS[0] < icon.height / word.size < _HEIGHTS[1] and icon.width < _WIDEST * word.size
    middle = word.base - ASCENT / 2 * word.size
    stands = abs(icon.bottom - word.base) < word.size / 3
    return fits and (stands or abs(icon.y - middle) < word.size / 2)


def _overlap(word: Word, icon: Rect) -> bool:
    """Whether a word is written on a shape, as a number is on a badge."""
    across = min(word.x1, icon.x1) - max(word.x0, icon.x0)
    return (
        across > min(word.x1 - word.x0, icon.width) / 3
        and icon.top < word.base - word.size / 3 < icon.bottom
    )


def _align_badge(under: list[Word], badge: Rect, words: list[Word]) -> None:
    """Put a number that is written on a badge on the line of the title beside it."""
    number = under[0]
    if len(under) == 1 and number.text.isdigit() and abs(number.x0 + number.x1 - 2 * badge.x) < 2:
        beside = [
            word.base
            for word in words
            if 0 < word.x0 - badge.x1 < _BADGE_GAP * word.size
            and badge.top - word.size / 3 < word.base < badge.bottom + word.size / 3
        ]
        if beside and number.base not in beside:
            number.base = min(beside)


def _is_in_sentence(icon: Rect, left: list[Word], right: list[Word], last: Word | None) -> bool:
    """`left` and `right` are level with the icon; `last` is the word drawn before `right`."""
    before = left[-1].text if left and icon.x0 - left[-1].x1 < _SPACE * left[-1].size else ""
    after = right[0].text if right and right[0].x0 - icon.x1 < _SPACE * right[0].size else ""
    if before and after:
        return True
    if before:
        is_prose = sum(word.text[0].islower() for word in left[-3:]) > 1 and before[-1] not in ".!?"
        return is_prose or before[-1] in f":+={PICTURE}" or before.lstrip("+-").isdigit()
    is_wrapped = after.islower() and last is not None and runs_on(last.text, "A")
    return bool(after) and (after[0] in ".,:;)=" or is_wrapped)


def _fills_cell(icon: Rect, size: float, words: list[Word], drawing: Drawing) -> bool:
    """Whether rules close in an icon on its four sides, with no word."""
    walls = [rule.x0 for rule in drawing.down if rule.top < icon.top and icon.bottom < rule.bottom]
    floors = [rule.top for rule in drawing.across if rule.x0 < icon.x0 and icon.x1 < rule.x1]
    sides = (
        max((x for x in walls if x <= icon.x0), default=None),
        max((y for y in floors if y <= icon.top), default=None),
        min((x for x in walls if x >= icon.x1), default=None),
        min((y for y in floors if y >= icon.bottom), default=None),
    )
    found = [side for side in sides if side is not None]
    if len(found) < len(sides) or (cell := Rect(*found)).height > _TALLEST_CELL * size:
        return False
    return not any(
        cell.x0 < w.x1 and w.x0 < cell.x1 and cell.top < w.base < cell.bottom for w in words
    )
