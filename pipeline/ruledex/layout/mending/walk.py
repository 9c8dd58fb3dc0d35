"""The signature of a repair, and the ways that repairs go through a tree."""

from collections.abc import Callable, Iterable

from ruledex.core.diagnostics import Position
from ruledex.document.tree import Block, Card, Cell, Document, Group, Note, Paragraph, Row, Table

Report = Callable[[Position, str], None]
Repair = Callable[[Document, Report], Document]
Blocks = tuple[Block, ...]


def rewrite_tables(document: Document, rewrite: Callable[[Table], Iterable[Block]]) -> Document:
    """Replace each table, outside cards and cells, by the blocks that `rewrite` gives for it."""

    def walk(blocks: Blocks) -> Blocks:
        done: list[Block] = []
        for block in blocks:
            if isinstance(block, Table):
                done += rewrite(block)
            elif isinstance(block, Group):
                done.append(block._replace(blocks=walk(block.blocks)))
            else:
                done.append(block)
        return tuple(done)

    return document._replace(blocks=walk(document.blocks))


def rewrite_runs(
    blocks: Blocks, rewrite: Callable[[Blocks], Blocks], matters: Callable[[Row], bool]
) -> Blocks:
    """Rewrite every sequence of blocks, at any depth. Rows that do not matter are skipped."""

    def in_row(row: Row) -> Row:
        cells = [Cell(walk(cell.blocks), cell.span) if cell.blocks else cell for cell in row.cells]
        return Row(tuple(cells), row.position, row.header)

    def inside(block: Block) -> Block:
        if isinstance(block, Table):
            rows = [in_row(row) if matters(row) else row for row in block.rows]
            return Table(tuple(rows), block.position, block.title)
        if isinstance(block, Group | Card | Note):
            return block._replace(blocks=walk(block.blocks))
        return block

    def walk(run: Blocks) -> Blocks:
        return rewrite(tuple([b if type(b) is Paragraph else inside(b) for b in run]))

    return walk(blocks)
