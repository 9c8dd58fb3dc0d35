"""Which line names a card: questions that only the whole series of cards can settle."""

import re
from collections.abc import Sequence

from ruledex.document.rich import BOLD, Rich
from ruledex.document.tree import Block, Document, Furniture, Heading, Paragraph
from ruledex.layout.mending.walk import Report
from ruledex.text.labels import Label, has_short_value, split_label
from ruledex.text.phrases import (
    is_capitals,
    is_listed,
    is_title,
)

NUMBER = re.compile(r"\d+")


def name_cards(document: Document, report: Report) -> Document:
    """`Nom : Dague`, or any one label that opens every card, gives the card its name."""
    blocks = list(document.blocks)
    furniture = list(document.furniture)
    for lines in _labelled_titles(document.blocks).values():
        if not _open_cards(lines, document.blocks):
            continue
        for index, label in lines.items():
            position = blocks[index].position
            blocks[index] = Heading(label.body, position, None, is_found=True)
            furniture.append(Furniture("label", label.name.plain, position))
            report(position, f"«{label.body.plain}» names a card")
    return document._replace(blocks=tuple(blocks), furniture=tuple(furniture))


def _labelled_titles(blocks: Sequence[Block]) -> dict[str, dict[int, Label]]:
    """For each label, the lines where its value could be a name."""
    found: dict[str, dict[int, Label]] = {}
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and len(block.text.plain) < 80 and not block.marker:
            label = split_label(block.text) if ":" in block.text.plain[:20] else None
            name = label.body.plain if label else ""
            if label and name[:1].isupper() and is_title(name, 6) and ":" not in name:
                found.setdefault(label.name.plain, {})[index] = label
    return found


def _open_cards(lines: dict[int, Label], blocks: Sequence[Block]) -> bool:
    label = next(iter(lines.values())).name.plain
    if is_listed(label, "name_columns"):
        return len(lines) > 1
    distinct = len({found.body.plain for found in lines.values()})
    if is_listed(label, "field_labels") or is_listed(label, "remarks") or distinct < 3:
        return False
    opening = sum(_opens_block(blocks, index) for index in lines)
    return min(distinct, opening) >= 0.8 * len(lines)


def _opens_block(blocks: Sequence[Block], index: int) -> bool:
    """First of several lines set together, with no name right above them."""
    line, above, below = blocks[index], blocks[index - 1 : index], blocks[index + 1 : index + 2]
    if not (isinstance(line, Paragraph) and below and isinstance(below[0], Paragraph)):
        return False
    is_named = any(
        isinstance(block, Heading | Paragraph)
        and ":" not in block.text.plain
        and is_title(block.text.plain)
        for block in above
    )
    return below[0].tight and not line.tight and (not is_named or index <= 1)


def raise_lone_subtitles(blocks: list[Block]) -> None:
    """Two bare lines over values, where other cards have one, are a heading and the first card."""
    single, double = 0, []
    for index, block in enumerate(blocks[:-2]):
        if isinstance(block, Heading) and block.is_found and not is_set_off(block.text):
            line = blocks[index + 1]
            if are_values([line]):
                single += 1
            elif isinstance(line, Paragraph) and are_values([blocks[index + 2]]):
                double += [(index + 1, line)] if _is_bare_name(line) else []
    for index, line in double if len(double) <= single else ():
        blocks[index] = Heading(line.text, line.position, None, is_found=True)


def _is_bare_name(line: Paragraph) -> bool:
    text = line.text.plain
    return is_title(text, 3) and not (line.marker or line.text.runs or NUMBER.search(text))


def class_lines(blocks: list[Block]) -> list[int]:
    """Bold lines that name nothing: most marked headings have just one, over their values."""
    sections: list[list[int]] = []
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and not block.is_found:
            sections.append([])
        elif isinstance(block, Heading) and sections:
            sections[-1].append(index)
    over_values = ([at for at in ats if are_values(blocks[at + 1 : at + 3])] for ats in sections)
    found = [indexes[0] for indexes in over_values if len(indexes) == 1]
    return found if len(found) >= max(3, len(sections) / 3) else []


def are_values(blocks: Sequence[Block]) -> bool:
    lines = [block.text for block in blocks if isinstance(block, Paragraph)]
    labelled = all((label := split_label(line)) and label.sure for line in lines)
    return len(lines) == len(blocks) and labelled and any(map(has_short_value, lines))


def is_set_off(text: Rich) -> bool:
    if len(NUMBER.findall(text.plain)) > 2:
        return False  # a line of statistics
    word, _, number = text.plain.rpartition(" ")
    if number.isdecimal() and (0 < len(word) <= 3 or is_listed(word, "cost_labels")):
        return False  # one statistic
    return text.is_all(BOLD) or (is_capitals(text.plain) and sum(map(str.isalpha, text.plain)) > 1)
