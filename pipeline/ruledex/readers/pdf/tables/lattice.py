"""Find the cells that a page's rules enclose."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ruledex.readers.pdf.shapes import Rect, around

SNAP = 2.5  # rules this close are one rule: double borders, and borders drawn cell by cell
_MOST_NESTED = 20
_MOST_SQUARES = 40_000


def merged(rules: Iterable[Rect]) -> list[Rect]:
    """Level rules, with those that continue or double one another made one."""
    levels: list[list[Rect]] = []
    for rule in sorted(rules, key=lambda rule: rule.top):
        if not levels or rule.top - levels[-1][0].top > SNAP:
            levels.append([])
        levels[-1].append(rule)
    found: list[Rect] = []
    for level in levels:
        y, start = (level[0].top + level[-1].top) / 2, len(found)
        for rule in sorted(level):
            if len(found) > start and rule.x0 <= found[-1].x1 + SNAP:
                found[-1] = Rect(found[-1].x0, y, max(found[-1].x1, rule.x1), y)
            else:
                found.append(Rect(rule.x0, y, rule.x1, y))
    return found


def merged_upright(rules: Iterable[Rect]) -> list[Rect]:
    return [_flipped(rule) for rule in merged(map(_flipped, rules))]


def lattices(across: list[Rect], down: list[Rect]) -> list[list[Rect]]:
    """The cells of each set of merged rules that touch, the smallest set first."""
    ys = [rule.top for rule in across]
    links = [
        (at, len(across) + index)
        for index, rule in enumerate(down)
        for at in range(bisect_left(ys, rule.top - SNAP), bisect_right(ys, rule.bottom + SNAP))
        if across[at].x0 - SNAP <= rule.x0 <= across[at].x1 + SNAP
    ]
    rules = across + down
    sets = [[rules[at] for at in group] for group in connected(len(rules), links)]
    found = [cells for group in sets if len(group) > 2 for cells in _nested(group) if cells]
    return sorted(found, key=lambda cells: around(cells).width * around(cells).height)


def connected(count: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in the groups that the links make."""
    parents = list(range(count))

    def root(at: int) -> int:
        while parents[at] != at:
            parents[at] = parents[parents[at]]
            at = parents[at]
        return at

    for first, second in links:
        parents[root(first)] = root(second)
    groups = defaultdict(list)
    for at in range(count):
        groups[root(at)].append(at)
    return list(groups.values())


def _flipped(rule: Rect) -> Rect:
    return Rect(rule.top, rule.x0, rule.bottom, rule.x1)


def _nested(rules: list[Rect]) -> Iterator[list[Rect]]:
    """A table inside a cell often touches its border, and leaves only a part of it."""
    areas = list(_areas(rules))
    cells = [rect for rect, whole in areas if whole]
    outer = around(rules)
    for rect in [rect for rect, whole in areas if not whole][:_MOST_NESTED]:
        met = [cell for cell in cells if cell.touches(rect, -0.1)]
        if met and around([rect, *met]) == rect and rect.width < outer.width:
            yield met
            cells = [cell for cell in cells if not cell.touches(rect, -0.1)] + [rect]
    yield cells


def _areas(rules: list[Rect]) -> Iterator[tuple[Rect, bool]]:
    """The extent of each area that the rules close, and whether the area fills it."""
    outer = around(rules)
    across, down = [r for r in rules if r.width], [r for r in rules if not r.width]
    xs = _stops({rule.x0 for rule in down}, outer.x0, outer.x1)
    ys = _stops({rule.top for rule in across}, outer.top, outer.bottom)
    width, height = len(xs) - 1, len(ys) - 1
    if width * height > _MOST_SQUARES:
        return
    floors, walls = _drawn(across, ys, xs), _drawn([_flipped(rule) for rule in down], xs, ys)
    squares = [(y, x) for y in range(height) for x in range(width)]
    links = [(at - 1, at) for at, (y, x) in enumerate(squares) if x and (x, y) not in walls]
    links += [(at - width, at) for at, (y, x) in enumerate(squares) if y and (y, x) not in floors]
    for group in connected(len(squares), links):
        top, bottom = squares[group[0]][0], squares[group[-1]][0] + 1
        left, right = min(squares[at][1] for at in group), max(squares[at][1] for at in group) + 1
        if {(top, left), (bottom, left)} & floors and {(left, top), (right, top)} & walls:
            whole = len(group) == (bottom - top) * (right - left)
            yield Rect(xs[left], ys[top], xs[right], ys[bottom]), whole


def _stops(places: set[float], first: float, last: float) -> list[float]:
    stops = sorted(places)
    before = [first] if stops[0] - first > 2 * SNAP else []
    return before + stops + ([last] if last - stops[-1] > 2 * SNAP else [])


def _drawn(rules: list[Rect], levels: list[float], stops: list[float]) -> set[tuple[int, int]]:
    """Each (level, gap between two stops) along which a rule runs."""
    middles = [(a + b) / 2 for a, b in pairwise(stops)]
    return {
        (bisect_left(levels, rule.top), at)
        for rule in rules
        for at in range(bisect_left(middles, rule.x0), bisect_right(middles, rule.x1))
    }
