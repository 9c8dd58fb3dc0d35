"""Where each record and finding stands on the pictures of the pages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from ruledex.core.diagnostics import Box, Position
from ruledex.review.items import Item
from ruledex.review.pictures import Leaf, Pictures
from ruledex.review.source import Printed, Transcript, paragraphs

# In shares of the page.
_WIDEST_GAP = 0.04  # between two lines of one frame
_SMALLEST_PICTURE = 0.01  # of its area: a smaller one is an icon or an ornament
_THINNEST_PICTURE = 0.05  # a thinner one is a border
# A character takes about this much of a square of its size, with the blank between lines.
_CHARACTER_AREA = 0.75


class Frame(NamedTuple):
    item: Item
    box: Box
    is_first: bool


class Pages:
    """The pictures of a sheet, with the paragraphs that were read on each."""

    def __init__(self, pictures: Pictures, transcript: Transcript) -> None:
        self.pictures, self.transcript = pictures, transcript
        self.leaves = {(leaf.file, leaf.page): leaf for leaf in pictures.leaves}
        self.printed: dict[Leaf, list[tuple[Printed, Box]]] = defaultdict(list)
        for printed in transcript.printed:
            for box in printed.position.boxes:
                self.printed[self.leaves[printed.position.file, box.page]].append((printed, box))
        self.unread_pictures = [
            Item("picture", f"picture-{number}", [(position, "")], {})
            for number, position in enumerate(self._unread_pictures(), 1)
        ]

    def _unread_pictures(self) -> Iterator[Position]:
        """The pictures that are neither an ornament nor behind some text that was read."""
        for leaf, boxes in self.pictures.drawn.items():
            line = min((printed.position.line for printed, _ in self.printed[leaf]), default=0)
            for box in filter(_is_large, dict.fromkeys(boxes)):
                if not any(_holds(box, read) for _, read in self.printed[leaf]):
                    yield Position(line, line, None, leaf.page, leaf.file, (box,))

    def unread_text(self, leaf: Leaf) -> list[Box]:
        """The page's words that are in no paragraph, such as its header."""
        read = [box for _, box in self.printed[leaf]]
        boxes = self.pictures.text_boxes(leaf)
        return [box for box in boxes if not any(_overlap(box, other) for other in read)]


class Frames:
    """The frames of some items on each page."""

    def __init__(self, pages: Pages, items: Iterable[Item]) -> None:
        self._pages = pages
        self._frames: dict[Leaf, list[Frame]] = defaultdict(list)
        self._leaves: dict[Item, list[Leaf]] = {}
        for item in items:
            start = item.places[0][0] if item.places else None
            file = start.file if start else None
            leaves = []
            for index, box in enumerate(_merged(self._boxes(item))):
                leaves.append(pages.leaves[file, box.page])
                self._frames[leaves[-1]].append(Frame(item, box, not index))
            if not leaves and start and start.page and (file, start.page) in pages.leaves:
                leaves.append(pages.leaves[file, start.page])
            self._leaves[item] = list(dict.fromkeys(leaves))

    def on(self, leaf: Leaf) -> list[Frame]:
        """A page's frames, the largest first, so that one inside another is drawn over it."""
        return sorted(self._frames[leaf], key=lambda frame: -_area(frame.box))

    def leaves(self, item: Item) -> list[Leaf]:
        return self._leaves[item]

    def first(self, item: Item) -> tuple[Leaf, Box] | None:
        frames = ((leaf, frame) for leaf in self._leaves[item] for frame in self._frames[leaf])
        return next(((leaf, frame.box) for leaf, frame in frames if frame.item is item), None)

    def _boxes(self, item: Item) -> Iterator[Box]:
        if own := [box for block in paragraphs(item.printed) for box in block.position.boxes]:
            yield from own
            return
        for position, _ in item.places:
            # What is said of a page, such as its header, has the number of the page's first line.
            is_of_page = item.kind == "furniture" or item.facts.get("code", "").startswith("pdf-")
            if position.boxes or is_of_page:
                yield from position.boxes
            else:
                read = self._pages.transcript.at(position)
                yield from (box for printed in read for box in printed.position.boxes)


def inset(box: Box) -> str:
    """A box as the CSS that places it on its page."""
    sides = (box.top, 1 - box.right, 1 - box.bottom, box.left)
    return "inset:" + " ".join(f"{side:.2%}" for side in sides)


def type_size(printed: Printed, leaf: Leaf) -> float:
    """The size at which a paragraph's text fills its boxes, in hundredths of the page's width."""
    area = sum(map(_area, printed.position.boxes)) * leaf.height / leaf.width
    return 100 * sqrt(area / (_CHARACTER_AREA * max(len(printed.text.plain), 1)))


def _merged(boxes: Iterable[Box]) -> list[Box]:
    """One box for each stretch that goes on along a row or down a column."""
    merged: list[Box] = []
    for box in boxes:
        while merged and _goes_on(merged[-1], box):
            last = merged.pop()
            corner = min(last.left, box.left), min(last.top, box.top)
            box = Box(box.page, *corner, max(last.right, box.right), max(last.bottom, box.bottom))
        merged.append(box)
    return merged


def _goes_on(last: Box, box: Box) -> bool:
    if last.page != box.page:
        return False
    if last.left < box.right and box.left < last.right:
        return box.top - last.bottom < _WIDEST_GAP and last.top < box.bottom
    # Side by side, they are cells of a row, unless the second starts a new column higher up.
    return box.top < last.bottom and last.top < box.bottom and last.top - box.top < _WIDEST_GAP


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)


def _is_large(box: Box) -> bool:
    thinnest = min(box.right - box.left, box.bottom - box.top)
    return _area(box) >= _SMALLEST_PICTURE and thinnest >= _THINNEST_PICTURE


def _holds(outer: Box, inner: Box) -> bool:
    x, y = (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2
    return outer.left <= x <= outer.right and outer.top <= y <= outer.bottom


def _overlap(one: Box, other: Box) -> bool:
    # A bullet stands just left of its paragraph's box.
    across = one.left < other.right and other.left - _WIDEST_GAP < one.right
    return across and one.top < other.bottom and other.top < one.bottom
