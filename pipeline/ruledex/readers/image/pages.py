"""Make scans into the pages that the PDF layout takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ruledex.readers.image.ordering import in_reading_order
from ruledex.readers.image.scans import Scan, SeenWord
from ruledex.readers.image.typesetting import Typesetter, palette, with_plain_stops
from ruledex.readers.pdf.pages import to_page
from ruledex.readers.pdf.shapes import Drawing, Page, Rect, Word

_BODY_SIZES = 5.5, 15.0  # points: outside these, the stated size of the paper is not believed
_BODY_SIZE = 10.0
_SAME_BASELINE = 0.15  # of the type size


class Placed(NamedTuple):
    """A scan with the points to each of its pixels, and where its top left lies on its page."""

    number: int
    scan: Scan
    scale: float
    x: float = 0
    y: float = 0

    def rect(self, rect: Rect) -> Rect:
        x0, top, x1, bottom = (value * self.scale for value in rect)
        return Rect(self.x + x0, self.y + top, self.x + x1, self.y + bottom)


class Read(NamedTuple):
    """A word as it is set on its page, and as it was seen. `figures` are its line's."""

    word: Word
    seen: SeenWord
    figures: str


class ScannedPage(NamedTuple):
    """A page, or else a picture that lies on one."""

    page: Page
    placed: Placed
    words: list[Read]
    is_whole: bool = True


def rescaled(scans: Sequence[Placed]) -> list[Placed]:
    """Scale whole pages so that their text has an ordinary size, as the layout expects.

    A photo or a cutting has no size in points. Pages of one size in pixels keep one scale.
    """
    found = list(scans)
    for length in {_length(each.scan) for each in scans}:
        alike = [at for at, each in enumerate(scans) if _length(each.scan) == length]
        sizes = sorted(
            line.size * scans[at].scale
            for at in alike
            for line in scans[at].scan.lines
            for _ in line.words
        )
        if sizes and not _BODY_SIZES[0] < (body := sizes[len(sizes) // 2]) < _BODY_SIZES[1]:
            for at in alike:
                found[at] = scans[at]._replace(scale=scans[at].scale * _BODY_SIZE / body)
    return found


def _length(scan: Scan) -> int:
    return round(scan.length / scan.zoom / 100)


def to_pages(scans: Sequence[Placed]) -> list[ScannedPage]:
    setter = Typesetter([(line, each.scale) for each in scans for line in each.scan.lines])
    tints = palette(tint for each in scans for _, tint in each.scan.fills)
    return [_to_page(each, setter, tints) for each in scans]


def _to_page(placed: Placed, setter: Typesetter, tints: dict[int, int]) -> ScannedPage:
    scan = placed.scan
    drawing = Drawing(list(map(placed.rect, scan.across)), list(map(placed.rect, scan.down)))
    drawing.tints = {placed.rect(fill): tints[tint] for fill, tint in scan.fills}
    drawing.fills = list(drawing.tints)
    lines, read, base = [], [], float("-inf")
    for line in sorted(scan.lines, key=lambda line: line.base):
        # The cells of a row are measured one by one, and must come out on one baseline.
        base = base if line.base - base < _SAME_BASELINE * line.size else line.base
        words = setter.words(replace(line, base=base), placed.scale)
        for word, seen in zip(words, line.words, strict=True):
            word.x0, word.x1, word.base = (
                word.x0 + placed.x,
                word.x1 + placed.x,
                word.base + placed.y,
            )
            read.append(Read(word, seen, line.figures))
        lines.append(list(with_plain_stops(words)))
    rect = placed.rect(Rect(0, 0, scan.width, scan.height))
    page = to_page(placed.number, rect, in_reading_order(lines, drawing), drawing)
    return ScannedPage(page, placed, read)
