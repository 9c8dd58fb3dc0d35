"""Read a folder of pictures as the pages of one document."""

from collections.abc import Callable, Mapping

from ruledex.core.diagnostics import Position, RuledexError
from ruledex.core.source import Source
from ruledex.document.moving import placed
from ruledex.document.tree import Document
from ruledex.readers import Reading
from ruledex.readers.image.pictures import frames_of
from ruledex.readers.image.reader import read_frames
from ruledex.readers.unread import unread_signs


def read_pages(files: Mapping[str, Source], progress: Callable[[int, int], None] | None) -> Reading:
    """A paragraph or a table may run from one picture to the next, and all share their looks.

    A position has the name of its picture, and its page in that file. Lines count through the book.
    """
    frames: list[tuple[bytes, int]] = []
    homes: list[tuple[str, int]] = []
    for name, source in files.items():
        try:
            found = frames_of(source.data)
        except RuledexError as error:
            raise error.in_file(source.name) from None
        frames += ((source.data, frame) for frame in found)
        homes += ((name, page) for page in range(1, len(found) + 1))

    def at_home(at: Position) -> Position:
        name, page = homes[(at.page or 1) - 1]
        boxes = [box for box in at.boxes if homes[box.page - 1][0] == name]
        moved = tuple(box._replace(page=homes[box.page - 1][1]) for box in boxes)
        return at._replace(file=name, page=page, boxes=moved)

    whole = read_frames(dict(enumerate(frames, 1)), progress)
    whole = whole._replace(diagnostics=(*whole.diagnostics, *unread_signs(whole.blocks)))
    document = placed(whole, at_home, 0)._replace(turns={})
    readings = {}
    for name in files:
        blocks = tuple(block for block in document.blocks if block.position.file == name)
        turns = {
            homes[n - 1][1]: turn for n, turn in whole.turns.items() if homes[n - 1][0] == name
        }
        readings[name] = Reading(Document(blocks, turns=turns), "image", None, None)
    return Reading(document, "book", None, None, readings)
