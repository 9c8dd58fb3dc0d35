"""Which line names a card: questions that only the whole series of cards can settle."""

import re
from collections.abc import Sequence

from ruledex.document.labels import has_short_value, split_label
from ruledex.document.phrases import (
    is_capitals,
    is_listed,
    is_title,
)
from ruledex.document.rich import BOLD, Rich
from ruledex.document.tree import Block, Heading, Paragraph

NUMBER = re.compile(r"\d+")


def labelled_names_raised(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """`Nom : Dague` opens a card, where there are several."""
    names = {}
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and ":" in block.text.plain[:14] and not block.marker:
            label = split_label(block.text)
            is_name = label and is_listed(label.name.plain, "name_columns")
            if label and is_name and is_title(label.body.plain) and ":" not in label.body.plain:
                names[index] = Heading(label.body, block.position, None, is_found=True)
    return tuple(names.get(at, b) for at, b in enumerate(blocks)) if len(names) > 1 else blocks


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
