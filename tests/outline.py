"""A reader's blocks as short strings, to compare at a glance."""

from ruledex.document.markdown import inline
from ruledex.document.tree import Heading, Note, PageBreak, Table
from ruledex.readers import read


def document(source, suffix=".txt"):
    return read(f"sheet{suffix}", source if isinstance(source, bytes) else source.encode()).document


def outline(source, suffix=".txt"):
    """`^` starts a tight paragraph, `>` stands for a level of list, `!` starts a header row."""
    return [_block(block) for block in document(source, suffix).blocks]


def _block(block):
    if isinstance(block, Table):
        return ["!" * row.header + " | ".join(map(_cell, row.cells)) for row in block.rows]
    if isinstance(block, PageBreak):
        return "<page>"
    if isinstance(block, Note):
        return f"note {block.mark}: {_cell(block)}"
    if isinstance(block, Heading):
        return f"{'#' * block.level} {inline(block.text)}"
    marker = f"[{block.marker}] " if block.marker else ""
    return f"{'^' * block.tight}{'>' * block.depth}{marker}{inline(block.text)}"


def _cell(cell):
    return " ¶ ".join(str(_block(block)) for block in cell.blocks)
