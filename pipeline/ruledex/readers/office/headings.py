"""Give every heading its level: from its style, or from type that its author only enlarged."""

from collections import Counter
from itertools import groupby

from ruledex.readers.office.items import Item, Line, all_lines

# One step in a word processor's menu of sizes, from 12 to 14 points, is a sixth.
_ENLARGED = 1.15
_LONGEST_HEADING = 80
# A style says "heading" even of a long line, but not of a whole paragraph.
_LONGEST_STYLED = 200
_MOST_IN_A_ROW = 3


def settle_headings(items: list[Item]) -> None:
    """Set `role.level` on the lines that are headings, and clear it on the others."""
    for line in all_lines(items):
        if line.role.level and len(line.text) > _LONGEST_STYLED:
            line.role = line.role._replace(level=None)
    enlarged = _enlarged(items)
    levels = _levels(items, {line.size for line in enlarged})
    for line in enlarged:
        line.role = line.role._replace(level=levels[line.size])
    lines = [line for line in all_lines(items) if line.text.strip()]
    titles = {line.text for line in lines if line.role.kind == "title"}
    for line in lines if titles else ():
        if line.role.kind == "title":
            line.role = line.role._replace(level=1)
        elif line.role.level:
            line.role = line.role._replace(level=line.role.level + 1)


def _enlarged(items: list[Item]) -> list[Line]:
    least = _body_size(items) * _ENLARGED

    def size(item: Item) -> float:
        fits = isinstance(item, Line) and could_head(item) and item.size >= least > 0
        return item.size if fits and isinstance(item, Line) else 0

    printed = [item for item in items if not isinstance(item, Line) or item.text.strip()]
    runs = (list(all_lines(run)) for large, run in groupby(printed, size) if large)
    # Many large lines one after the other are a list or a poem.
    return [line for run in runs if len(run) <= _MOST_IN_A_ROW for line in run]


def could_head(line: Line) -> bool:
    """Whether a line is short, unpunctuated and for nothing else."""
    text, role = line.text.strip(), line.role
    plain = not role.level and not role.kind and role.marker != "-"
    return plain and len(text) <= _LONGEST_HEADING and "\t" not in text and text[-1:] not in ".,;"


def _body_size(items: list[Item]) -> float:
    """The size of most prose. Tables are often smaller, and count only where there is none."""
    prose = [i for i in items if isinstance(i, Line) and i.size and not could_head(i)]
    for lines in (prose, all_lines(items)):
        sizes: Counter[float] = Counter()
        for line in lines:
            if line.size and not line.role.level and not line.role.kind:
                sizes[line.size] += len(line.text)
        if sizes:
            return sizes.most_common(1)[0][0]
    return 0


def _levels(items: list[Item], sizes: set[float]) -> dict[float, int]:
    """A size takes the level of the styled headings of that size, or one below the next larger."""
    styled = Counter((line.size, line.role.level) for line in all_lines(items) if line.role.level)
    known = {size: level for (size, level), _ in reversed(styled.most_common())}
    levels: dict[float, int] = {}
    level = 0
    for size in sorted(sizes | known.keys(), reverse=True):
        level = levels[size] = known.get(size) or level + 1
    return levels
