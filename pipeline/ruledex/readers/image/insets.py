"""Find the tables that are pictures on a page of text, and set their words among the page's."""

from itertools import groupby

from PIL import Image, ImageStat

from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.shapes import Grid, Page

_SAMPLE_WIDTH = 600
_FLAT = 14  # shades of grey within which two pixels are alike
_STROKE = 50  # between a letter's edge and its paper
_FEWEST_LINES = 3


def looks_printed(picture: Image.Image) -> bool:
    """Whether a picture is lines of small marks with clear paper between them. This needs no OCR."""
    from PIL import ImageChops

    grey = picture.convert("L")
    grey.thumbnail((_SAMPLE_WIDTH, 2 * _SAMPLE_WIDTH))
    steps = ImageChops.difference(grey, ImageChops.offset(grey, 1, 0))
    if ImageStat.Stat(steps.point(lambda step: int(step < _FLAT))).mean[0] < 0.6:
        return False
    edges = steps.point(lambda step: 255 * (step > _STROKE))
    rows = edges.resize((1, grey.height), Image.Resampling.BOX).tobytes()
    # Upright rules cross the blanks between lines too.
    floor = sorted(rows)[len(rows) // 5]
    busy = (share > 2 * floor + 2 for share in rows)
    heights = [len(list(group)) for is_busy, group in groupby(busy) if is_busy]
    return sum(3 <= height <= 40 for height in heights) >= _FEWEST_LINES


def holds_table(inset: Page) -> bool:
    """Whether most of a picture's text is a table. The names on a map are not one."""
    items = lay_out(inset, None)
    tables = [item for item in items if isinstance(item, Grid) and len(item.rows) >= _FEWEST_LINES]
    cells = [cell for table in tables for row in table.rows for cell in row.cells]
    filled = sum(bool(cell.items) for cell in cells)
    return filled > max(0.6 * len(cells), len(items) - len(tables))


def insert(inset: Page, page: Page) -> None:
    """Add a picture's words and rules to its page, in reading order after what lies above it."""
    rect = inset.rect
    above = [p for p in page.pieces if p.rect.y < rect.y and rect.x0 < p.rect.x1 and p.rect.x0 < rect.x1]
    after = max(above, key=lambda part: (part.base, part.order)).order if above else -1
    pieces = sorted(page.pieces, key=lambda part: part.order)
    at = sum(part.order <= after for part in pieces)
    pieces[at:at] = inset.pieces
    page.pieces = [part._replace(order=order) for order, part in enumerate(pieces)]
    page.drawing.across += inset.drawing.across
    page.drawing.down += inset.drawing.down
    page.drawing.fills += inset.drawing.fills
    page.drawing.tints |= inset.drawing.tints
    page.items = lay_out(page, None)
    page.is_after_table = False
