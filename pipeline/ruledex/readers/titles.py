"""Put a file's title over its content, so that a file that is one rule has that rule's name."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz

from ruledex.core.diagnostics import Position
from ruledex.core.words import words
from ruledex.document.looks import FILE_TITLE, FRONT_MATTER, Look
from ruledex.document.rich import Rich
from ruledex.document.spans import plain
from ruledex.document.tree import Block, Document, Heading, Paragraph

_LEAST_LIKENESS = 80  # out of 100, between a line and a file's name
_MANY_FILES = 3
_OPENING = 3  # blocks


class Habits(NamedTuple):
    """What a book's files share: lines that open many of them, and the style of their titles."""

    openings: frozenset[str] = frozenset()
    title_style: str | None = None


def habits(files: list[tuple[str, Document]]) -> Habits:
    """From each file's name and document."""
    lines = Counter(text for _, d in files for text in {b.text.plain for b in _opening(d)})
    firsts = [(name, first) for name, document in files for first in _opening(document)[:1]]
    styles = Counter(line.look.style for name, line in firsts if _is_like(line.text.plain, name))
    usual = (style for style, count in styles.items() if count * 2 > len(files))
    return Habits(
        frozenset(text for text, count in lines.items() if count >= _MANY_FILES),
        next((style for style in usual if style not in ("", "p", "div")), None),
    )


def titled(document: Document, name: str, level: int, book: Habits) -> Document:
    """The document under one heading of this level, with its fields first.

    The title is the file's own top heading, or a first line that repeats the stated title or
    `name`; else the stated title; else `name`.
    """
    line = _title_line(document, name, book)
    text = line.text if line else plain(document.title or name)
    if not text:
        return document
    # The heading starts where its fields do, so that the rule's lines hold them.
    top = min((block.position.line for block in document.blocks[:1]), default=1)
    at = line.position._replace(line=min(top, line.position.line)) if line else Position(1, 1)
    heading = Heading(Rich(text.plain, marks=text.marks), at, level, look=Look(FILE_TITLE))
    blocks = _parts_last([block for block in document.blocks if block is not line])
    return document._replace(blocks=(heading, *under(blocks, level)))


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
    lines = {b.position.line for b in blocks if isinstance(b, Heading) and _is_field(b)}
    return sorted(blocks, key=lambda block: block.position.line in lines)


def _opening(document: Document) -> list[Heading | Paragraph]:
    """The first lines under the front matter: one of them may be the title."""
    body = (block for block in document.blocks if not _is_field(block))
    return [block for block in islice(body, _OPENING) if isinstance(block, Heading | Paragraph)]


def _title_line(document: Document, name: str, book: Habits) -> Heading | Paragraph | None:
    lines = _opening(document)
    for line in lines:
        if any(_is_like(line.text.plain, known) for known in (document.title, name) if known):
            return line
    lines = [line for line in lines if line.text.plain not in book.openings]
    if lines and lines[0].look.style == book.title_style:
        return lines[0]
    first = next((line for line in lines if isinstance(line, Heading)), None)
    if first is None or not first.level:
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
    return isinstance(block, Heading | Paragraph) and block.look.style == FRONT_MATTER
