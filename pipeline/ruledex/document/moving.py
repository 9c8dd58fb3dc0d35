"""Move a document into a larger one."""

from collections.abc import Callable
from dataclasses import replace

from ruledex.core.diagnostics import Position
from ruledex.document.tree import Block, Document, Heading, PageBreak, Paragraph, Table

Move = Callable[[Position], Position]


def placed(document: Document, move: Move, first_box: int = 0) -> Document:
    """The document with every position moved, and its boxes numbered after `first_box`."""

    def moved(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        return tuple(map(one, blocks))

    def one(block: Block) -> Block:
        block = block._replace(position=move(block.position))
        if isinstance(block, Paragraph | Heading):
            box = block.look.box
            return block._replace(look=block.look._replace(box=first_box + box)) if box else block
        if isinstance(block, Table):
            rows = (
                row._replace(
                    cells=tuple(cell._replace(blocks=moved(cell.blocks)) for cell in row.cells),
                    position=move(row.position),
                )
                for row in block.rows
            )
            return block._replace(rows=tuple(rows))
        return block if isinstance(block, PageBreak) else block._replace(blocks=moved(block.blocks))

    return document._replace(
        blocks=moved(document.blocks),
        furniture=tuple(each._replace(position=move(each.position)) for each in document.furniture),
        links=tuple(link._replace(position=move(link.position)) for link in document.links),
        diagnostics=tuple(
            replace(found, position=move(found.position or Position(1, 1)))
            for found in document.diagnostics
        ),
    )


def concatenated(parts: list[Document]) -> Document:
    return Document(
        tuple(block for part in parts for block in part.blocks),
        furniture=tuple(each for part in parts for each in part.furniture),
        diagnostics=tuple(each for part in parts for each in part.diagnostics),
        links=tuple(link for part in parts for link in part.links),
    )
