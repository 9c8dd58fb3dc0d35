"""Read slanted labels over a table as its header. Other slanted text is a stamp or a watermark."""

from ruledex.readers.pdf.shapes import Drawing, Rect, Word

# In type sizes.
_DROP = 3.0  # from the foot of a header to the first row
_LEVEL = 0.7
_LARGEST = 2.0  # beside the table's text


def place_headers(labels: list[Word], words: list[Word], drawing: Drawing) -> list[Word]:
    """Add to the words the labels that stand in a row over some. Gives the other labels."""
    others = []
    while labels:
        foot, size = labels[0].base, labels[0].size
        row = sorted((w for w in labels if abs(w.base - foot) <= size), key=lambda w: w.x0)
        labels = [label for label in labels if abs(label.base - foot) > size]
        # The header's upright cells, such as the first, give the row its line.
        level = (word.base for word in words if abs(word.base - foot) < _LEVEL * size)
        base = max(level, default=max(label.base for label in row))
        under = (at for at, word in enumerate(words) if 0 < word.base - base < _DROP * size)
        place = next(under, None)
        if len(row) < 2 or place is None or size > _LARGEST * words[place].size:
            others += row
            continue
        for label in row:
            label.base = base
        words[place:place] = row
        _extend_grid(row, drawing)
    return others


def _extend_grid(row: list[Word], drawing: Drawing) -> None:
    """Slanted headers have slanted borders or none: give them cells of the grid under them."""
    base, size = row[0].base, row[0].size
    walls = [rule for rule in drawing.down if 0 < rule.top - base + size / 2 < _DROP * size]
    if not walls:
        return
    floor, top = min(wall.top for wall in walls), base - size
    xs = [wall.x0 for wall in walls if wall.top - floor < size / 2]
    if min(xs) < row[0].x0 and row[-1].x0 < max(xs):
        drawing.down += (Rect(x, top, x, floor + 1) for x in xs)
        drawing.across.append(Rect(min(xs), top, max(xs), top))
