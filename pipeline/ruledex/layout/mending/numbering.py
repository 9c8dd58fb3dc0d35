"""The numbers, letters and dashes that mark headings and items."""

import re
from collections import Counter
from itertools import chain, groupby, pairwise

from ruledex.document.tree import Block, Document, Heading, Paragraph
from ruledex.layout.measures import SEVERAL
from ruledex.layout.mending.walk import Report
from ruledex.layout.model import Line
from ruledex.text.labels import split_label
from ruledex.text.markers import doubtful_bullet

NUMBERING = re.compile(r"(\d{1,2}(?:\.\d{1,2}){1,4}\.?|\d{1,3}[.)]|[a-z][.)]|[IVX]{1,5}[.)]) ")
_GLUED = re.compile(r"\d{1,2}(?=\(?[A-ZÀ-Ý][a-zà-ÿ']{2})")
_COUNT = re.compile(r"(\d{1,3})(?:[.)]$| (?:[-—:] )?(?=[A-ZÀ-Ý]))")


def is_lettered(marker: str) -> bool:
    return len(marker) == 2 and marker[0].isalpha() and marker[0] not in "IVX"


def without_numbering(heading: Heading) -> Heading:
    text = heading.text
    found = None if heading.marker else NUMBERING.match(text.plain)
    # A bare number is a marker too, where it is set in other type than the title.
    apart = {part[1] for part in (*text.faces[:1], *text.runs[:1])}
    if not (found or heading.marker) and (count := _COUNT.match(text.plain)):
        found = count if count.end(1) in apart and count.end() < len(text.plain) else None
    if not found:
        return heading
    return heading._replace(text=heading.text.cut(found.end()), marker=found[1])


def strip_counts(lines: list[Line]) -> None:
    """The 3 of `3 Faussaire` is a marker when it follows or leads a count; not so in `2 armes`."""
    numbered = [
        (line, heading, found)
        for line in lines
        if (heading := line.heading)
        and (found := _COUNT.match(heading.marker or heading.text.plain))
    ]
    # Along a count, a number less its rank stays the same.
    counts = groupby(enumerate(numbered), lambda item: int(item[1][2][1]) - item[0])
    runs = [run for _, group in counts if len(run := [item for _, item in group]) > 1]
    # Levels go 1, 2, 1, 2 by chance.
    if sum(len(run) == 2 for run in runs) >= SEVERAL > max(map(len, runs), default=0):
        return
    for line, heading, found in chain.from_iterable(runs):
        if not heading.marker:
            line.heading = heading._replace(text=heading.text.cut(found.end()), marker=found[1])


def cut_lettered(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """Where no heading is marked, `a. Name : text` is a lettered title and its text."""
    if sum(isinstance(block, Heading) for block in blocks) > 1:
        return blocks
    done: list[Block] = []
    for block in blocks:
        lettered = isinstance(block, Paragraph) and is_lettered(block.marker)
        label = split_label(block.text) if lettered and isinstance(block, Paragraph) else None
        if label and label.sure and isinstance(block, Paragraph) and label.name.plain[0].isupper():
            done.append(Heading(label.name, block.position, None, block.marker))
            done.append(Paragraph(label.body, block.position))
        else:
            done.append(block)
    return tuple(done)


def find_bullets(document: Document, report: Report) -> Document:
    """A dash with no space after it, or OCR's `e`, is a bullet where several lines open so."""
    blocks = list(document.blocks)
    found = [
        (index, block, sign)
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and not block.marker
        if (sign := doubtful_bullet(block.text.plain))
    ]
    capitals = Counter(sign for _, block, sign in found if block.text.plain[len(sign)].isupper())
    for index, block, sign in found:
        if capitals[sign] > 1:
            text = block.text.cut(len(sign))
            blocks[index] = block._replace(text=text, marker="-", depth=block.depth or 1)
            report(block.position, f'"{sign.strip()}" is a bullet')
    return document._replace(blocks=tuple(_with_glued_numbers(blocks, report)))


def _with_glued_numbers(blocks: list[Block], report: Report) -> list[Block]:
    """`1Tuiles`, then `2Cartes`: a step's number in a badge, which no space parts from its text."""
    found = [
        (index, block, glued[0])
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and not block.marker
        if (glued := _GLUED.match(block.text.plain))
    ]
    if sum(int(b[2]) - int(a[2]) == 1 for a, b in pairwise(found)) >= max(2, len(found) / 2):
        for index, block, number in found:
            text = block.text.cut(len(number))
            blocks[index] = block._replace(text=text, marker=f"{number}.", depth=block.depth or 1)
            report(block.position, f'"{number}" is the number of an item')
    return blocks
