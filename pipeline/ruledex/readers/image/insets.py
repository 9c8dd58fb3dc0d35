"""Tell a picture of text from artwork, and set a pictured table among the words of its page."""

from itertools import groupby

from PIL import Image, ImageChops, ImageStat

from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.shapes import Grid, Page

_GLANCE = 1100  # pixels on the longer side
_STRIP = 70  # pixels: narrow enough for the lines of a tilted page to stay apart
_FLAT, _STROKE = 8, 36  # shades of grey between two pixels: of plain paper, at a letter's edge
_BLANK_ROW, _BUSY_ROW = 16, 40  # the share of a row that is edges, in 255ths
_TALLEST_LINE = 45  # pixels
_PAPER_SHARE = 0.55
_FEWEST_LINES = 3


def looks_printed(picture: Image.Image) -> bool:
    """Whether a picture has lines of small marks with clear paper between them. It needs no OCR."""
    grey = picture.convert("L")
    grey.thumbnail((_GLANCE, _GLANCE))
    return _has_lines(grey) or _has_lines(grey.transpose(Image.Transpose.TRANSPOSE))


def _has_lines(grey: Image.Image) -> bool:
    steps = ImageChops.difference(grey, ImageChops.offset(grey, 1, 0))
    if ImageStat.Stat(steps.point(lambda step: int(step < _FLAT))).mean[0] < _PAPER_SHARE:
        return False
    strips = max(grey.width // _STRIP, 1)
    edges = steps.point(lambda step: 255 * (step > _STROKE))
    shares = edges.resize((strips, grey.height), Image.Resampling.BOX).tobytes()
    lines, blots, most = 0, 0, 0
    for strip in range(strips):
        # Letters fill their rows with edges. A blank row has none, but for a rule or two.
        groups = groupby(shares[strip::strips], lambda share: share > _BLANK_ROW)
        inked = [rows for is_inked, group in groups if is_inked and len(rows := list(group)) > 2]
        found = [rows for rows in inked if len(rows) < _TALLEST_LINE and max(rows) > _BUSY_ROW]
        lines, most = lines + sum(map(len, found)), max(most, len(found))
        blots += sum(map(len, inked)) - sum(map(len, found))
    return most >= _FEWEST_LINES and lines > blots


def holds_text(page: Page) -> bool:
    """Whether a scanned page has prose or a table, rather than a cover's title or a map's names."""
    return sum(len(part.words) > 3 for part in page.pieces) > 1 or holds_table(page)


def holds_table(inset: Page) -> bool:
    """Whether most of a picture's text is a table. The names on a map are not one."""
    items = lay_out(inset)
    tables = [item for item in items if isinstance(item, Grid) and len(item.rows) >= _FEWEST_LINES]
    cells = [cell for table in tables for row in table.rows for cell in row.cells]
    filled = sum(bool(cell.items) for cell in cells)
    return filled > max(0.6 * len(cells), len(items) - len(tables))


def insert(inset: Page, page: Page) -> None:
    """Add a picture's words and rules to its page, in reading order after what lies above it."""
    rect = inset.rect
    above = [
        p for p in page.pieces if p.rect.y < rect.y and rect.x0 < p.rect.x1 and p.rect.x0 < rect.x1
    ]
    after = max(above, key=lambda part: (part.base, part.order)).order if above else -1
    pieces = sorted(page.pieces, key=lambda part: part.order)
    at = sum(part.order <= after for part in pieces)
    pieces[at:at] = inset.pieces
    page.pieces = [part._replace(order=order) for order, part in enumerate(pieces)]
    page.drawing.across += inset.drawing.across
    page.drawing.down += inset.drawing.down
    page.drawing.fills += inset.drawing.fills
    page.drawing.tints |= inset.drawing.tints
    page.items = lay_out(page)
