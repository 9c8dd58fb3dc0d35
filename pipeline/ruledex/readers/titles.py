"""Put a file's title over its content, so that a file that is one rule has that rule's name."""

from collections.abc import Container

from rapidfuzz import fuzz

from ruledex.core.diagnostics import Position
from ruledex.core.words import words
from ruledex.document.looks import Look
from ruledex.document.rich import Rich
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Heading, Paragraph
from ruledex.readers.front_matter import FIELD

FILE_TITLE = Look("file-title")
_LEAST_LIKENESS = 80  # out of 100, between a line and a file's name
_OPENING = 3  # blocks


def opening(document: Document) -> list[Heading | Paragraph]:
    """The first lines under the front matter: one of them may be the title."""
    body = (block for block in document.blocks if not _is_field(block))
    first = (block for block, _ in zip(body, range(_OPENING), strict=False))
    return [block for block in first if isinstance(block, Heading | Paragraph)]


def titled(document: Document, name: str, level: int, common: Container[str] = ()) -> Document:
    """The document under one heading of this level, with its fields first.

    The title is the file's own top heading, or a first line that repeats the stated title or
    `name`; else the stated title; else `name`. `common` has the lines that open many files.
    """
    line = _title_line(document, name, common)
    text = line.text if line else plain(document.title or name)
    if not text:
        return document
    position = (
        Position(1, 1, file=document.blocks[0].position.file) if document.blocks else Position(1, 1)
    )
    blocks = [block for block in document.blocks if block is not line]
    # The heading starts where its fields do, so that the rule's lines hold them.
    has_matter = line and blocks and blocks[0].position.line < line.position.line
    at = (
        line.position._replace(line=blocks[0].position.line)
        if line and has_matter
        else line.position
        if line
        else position
    )
    heading = Heading(Rich(text.plain, marks=text.marks), at, level, look=FILE_TITLE)
    return document._replace(blocks=(heading, *under(_parts_last(blocks), level)))


def under(blocks: list[Block], level: int) -> list[Block]:
    """The blocks with their headings just below a level, in the same order of rank."""
    own = {b.level for b in blocks if isinstance(b, Heading) and b.level and not _is_field(b)}
    ranks = {found: level + rank for rank, found in enumerate(sorted(own), 1)}
    return [
        block._replace(level=level + 1 if _is_field(block) else ranks[block.level])
        if isinstance(block, Heading) and block.level
        else block
        for block in blocks
    ]


def _parts_last(blocks: list[Block]) -> list[Block]:
    """The headed lists of the front matter go after the text, or it would fall under the last."""
    first = next((b for b in blocks if isinstance(b, Heading) and _is_field(b)), None)
    if first is None:
        return blocks
    lines = {b.position.line for b in blocks if isinstance(b, Heading) and _is_field(b)}
    return sorted(blocks, key=lambda block: block.position.line in lines)


def _title_line(
    document: Document, name: str, common: Container[str]
) -> Heading | Paragraph | None:
    lines = opening(document)
    for line in lines:
        if any(_is_like(line.text.plain, known) for known in (document.title, name) if known):
            return line
    first = next((line for line in lines if isinstance(line, Heading)), None)
    if first is None or first.text.plain in common or not first.level:
        return None
    levels = [
        b.level for b in document.blocks if isinstance(b, Heading) and b.level and not _is_field(b)
    ]
    is_top = sum(level <= first.level for level in levels) == 1
    return (
        first
        if is_top and (first.level == 1 or (first is lines[0] and not document.title))
        else None
    )


def _is_like(line: str, name: str) -> bool:
    first, second = (" ".join(sorted(words(text))) for text in (line, name))
    return fuzz.ratio(first, second) >= _LEAST_LIKENESS


def _is_field(block: Block) -> bool:
    return isinstance(block, Heading | Paragraph) and block.look.style == FIELD.style
