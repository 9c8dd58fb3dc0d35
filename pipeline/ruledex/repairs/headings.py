"""Find the headings that the format does not mark: capitals, bold, a number, a short line."""

import re
from collections.abc import Iterator, Sequence

from ruledex.core.words import shorten
from ruledex.document.labels import has_short_value, split_label
from ruledex.document.phrases import (
    ends_sentence,
    is_capitals,
    is_listed,
    is_title,
    runs_on,
    word_count,
)
from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Block, Document, Group, Heading, Paragraph, Table
from ruledex.repairs.walk import Report

_NUMBERING = re.compile(r"(\d{1,2}(?:\.\d{1,2}){1,4}\.?|\d{1,3}[.)]|[a-z][.)]|[IVX]{1,5}[.)]) ")
_COUNT = re.compile(r"(\d{1,3})(?:[.)]$| (?:[-—:] )?(?=[A-ZÀ-Ý]))")
_PRICE = re.compile(r"\d{2,6} [^\W\d]")
_NUMBER = re.compile(r"\d+")


def is_lettered(marker: str) -> bool:
    return len(marker) == 2 and marker[0].isalpha() and marker[0] not in "IVX"


def find_headings(document: Document, report: Report) -> Document:
    marked = sum(isinstance(b, Heading) and not b.is_found for b in document.blocks) > 1
    blocks = document.blocks if marked else tuple(_lettered_run_ins_cut(document.blocks))
    done: list[Block] = []
    in_item = False
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            block = _without_numbering(block)
        elif isinstance(block, Paragraph) and len(block.text.plain) < 140:
            above, below = done[-1] if done else None, blocks[index + 1 : index + 3]
            if _is_heading(block, above, below, marked, in_item):
                text = block.text.cut(0, len(block.text.plain.rstrip(" :")))
                block = _without_numbering(
                    Heading(text, block.position, None, block.marker, is_found=True)
                )
        if isinstance(block, Heading | Group):
            in_item = isinstance(block, Heading) and is_lettered(block.marker)
        done.append(block)
    for index in _class_lines(done) if marked else ():
        done[index] = blocks[index]
    _strip_bare_numbers(done)
    for new in done:
        if isinstance(new, Heading) and new.is_found and new.level is None:
            report(new.position, f"«{shorten(new.text.plain)}» is a heading")
    return document._replace(blocks=tuple(done))


def _lettered_run_ins_cut(blocks: tuple[Block, ...]) -> Iterator[Block]:
    """`a. Name : text` on one line is a lettered title and its text, as on two."""
    for block in blocks:
        lettered = isinstance(block, Paragraph) and is_lettered(block.marker)
        label = split_label(block.text) if lettered and isinstance(block, Paragraph) else None
        if label and label.sure and isinstance(block, Paragraph) and label.name.plain[0].isupper():
            yield Heading(label.name, block.position, None, block.marker, is_found=True)
            yield Paragraph(label.body, block.position)
        else:
            yield block


def _strip_bare_numbers(blocks: list[Block]) -> None:
    """The 3 of `3 Faussaire` is a marker when it follows or leads a count; not so in `2 armes`."""
    numbered = [
        (index, block, found)
        for index, block in enumerate(blocks)
        if isinstance(block, Heading) and (found := _COUNT.match(block.marker or block.text.plain))
    ]
    numbers = [int(found[1]) for _, _, found in numbered]
    for at, (index, heading, found) in enumerate(numbered):
        counts = numbers[at - 1 : at] == [numbers[at] - 1] or numbers[at + 1 : at + 2] == [
            numbers[at] + 1
        ]
        if counts and not heading.marker:
            blocks[index] = heading._replace(text=heading.text.cut(found.end()), marker=found[1])


def _class_lines(blocks: list[Block]) -> list[int]:
    """Bold lines that name nothing: most marked headings have just one, over their values."""
    sections: list[list[int]] = []
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and not block.is_found:
            sections.append([])
        elif isinstance(block, Heading) and sections:
            sections[-1].append(index)
    over_values = ([at for at in ats if _are_values(blocks[at + 1 : at + 3])] for ats in sections)
    found = [indexes[0] for indexes in over_values if len(indexes) == 1]
    return found if len(found) >= max(3, len(sections) / 3) else []


def _are_values(blocks: Sequence[Block]) -> bool:
    lines = [block.text for block in blocks if isinstance(block, Paragraph)]
    labelled = all((label := split_label(line)) and label.sure for line in lines)
    return len(lines) == len(blocks) and labelled and any(map(has_short_value, lines))


def _without_numbering(heading: Heading) -> Heading:
    found = None if heading.marker else _NUMBERING.match(heading.text.plain)
    if not found:
        return heading
    return heading._replace(text=heading.text.cut(found.end()), marker=found[1])


def _is_heading(
    line: Paragraph, above: Block | None, below: tuple[Block, ...], marked: bool, in_item: bool
) -> bool:
    """`marked` says that the format marks headings, so that a short line needs more to be one."""
    text = line.text.plain.rstrip(" :")
    label = split_label(line.text)
    if not is_title(text, 12) or runs_on(text):
        return False
    if label and label.sure:
        # `Name : cost`, all in bold, over the table of its statistics.
        is_named = line.text.is_all(BOLD) and not line.marker and not in_item
        return is_named and bool(below) and isinstance(below[0], Table)
    if line.marker:
        return _is_item_heading(line, above, below, in_item)
    if not below or line.depth or (is_listed(text, "remarks") and not _is_set_off(line.text)):
        return False
    if _is_contents_line(line) and any(map(_is_contents_line, (above, below[0]))):
        return False
    if numbering := _NUMBERING.match(text):
        return not text[numbering.end()].islower() and not _is_numbered(below[0], numbering[1])
    if isinstance(above, Heading) and _is_subtitle(line, above, below[0]):
        return False
    if _is_set_off(line.text):
        return not line.text.plain.endswith(":") or not _is_value(text, below[0])
    if in_item:
        return False
    # A name in bold, with its cost or its school after it, over labelled values.
    if (bold := line.text.lead(BOLD)) and ":" not in text:
        opens_block = not line.tight and isinstance(below[0], Paragraph) and below[0].tight
        if _are_values(below) or (opens_block and text[bold : bold + 2] == " ("):
            return True
    opens_on_name = label is not None and label.style == "capitals"
    return not opens_on_name and _is_plain_heading(line, above, below, marked)


def _is_contents_line(block: Block | None) -> bool:
    """A title and its page number. One under another, they are a table of contents."""
    text = block.text.plain if isinstance(block, Paragraph) else ""
    return text.rpartition(" ")[2].isdigit() and " " in text and ":" not in text and len(text) < 80


def _is_set_off(text: Rich) -> bool:
    if len(_NUMBER.findall(text.plain)) > 2:
        return False  # a line of statistics
    return text.is_all(BOLD) or (is_capitals(text.plain) and sum(map(str.isalpha, text.plain)) > 1)


def _is_value(label: str, below: Block) -> bool:
    """`Portée :` alone on its line, with its value on the next."""
    return is_listed(label, "field_labels") and isinstance(below, Paragraph)


def _is_numbered(block: Block, marker: str) -> bool:
    """Whether the block is the next line of a table of contents, or of a numbered list."""
    found = _NUMBERING.match(block.text.plain) if isinstance(block, Paragraph) else None
    return found is not None and found[1].count(".") == marker.count(".")


def _is_item_heading(
    line: Paragraph, above: Block | None, below: tuple[Block, ...], in_item: bool
) -> bool:
    """A numbered or lettered title over a body, as against one item of a plain list."""
    if line.marker == "-" or word_count(line.text.plain) > 9 or line.text.plain[0].islower():
        return False
    lettered = is_lettered(line.marker)
    if lettered and in_item:
        return True

    def is_peer(block: Block | None) -> bool:
        numbered = isinstance(block, Paragraph) and block.marker not in ("", "-")
        return numbered and isinstance(block, Paragraph) and is_lettered(block.marker) == lettered

    ends_list = is_peer(above) and isinstance(above, Paragraph) and above.depth <= line.depth
    if not below or ends_list or is_peer(below[0]):
        return False
    return not (lettered and isinstance(below[0], Heading))


def _is_subtitle(line: Paragraph, heading: Heading, below: Block) -> bool:
    """A short line right under a heading qualifies it, unless it heads something itself."""
    if is_lettered(heading.marker):
        return True
    if isinstance(below, Table | Group) or (isinstance(below, Paragraph) and below.marker):
        return False
    if line.text.is_all(ITALIC) or _PRICE.match(line.text.plain):
        return True
    if not heading.is_found:
        touches = line.tight or line.position.line == heading.position.end_line + 1
        return touches and not line.text.is_all(BOLD) and is_capitals(line.text.plain)
    return line.tight and not _is_set_off(line.text)


def _is_plain_heading(
    line: Paragraph, above: Block | None, below: tuple[Block, ...], marked: bool
) -> bool:
    """A short line in ordinary type, over a table, labelled values or a real paragraph."""
    text = line.text.plain
    if not is_title(text, 6) or not text[0].isupper() or text.endswith(":") or ", " in text:
        return False
    if line.text.is_all(ITALIC) or len(_NUMBER.findall(text)) > 1:
        return False
    if line.tight and isinstance(above, Paragraph) and not _is_finished(above):
        return False
    first = below[0]
    if isinstance(first, Table | Group):
        return not ends_sentence(text) and not line.text.lead(BOLD)
    if not isinstance(first, Paragraph):
        return False
    label = split_label(first.text)
    if label and label.sure:
        return first.tight or not isinstance(above, Heading) or not marked
    if marked:
        return False
    if is_title(first.text.plain, 6) and not ends_sentence(first.text.plain) and len(below) > 1:
        # A subtitle may stand between a name and its values.
        second = below[1]
        label = split_label(second.text) if isinstance(second, Paragraph) else None
        return first.tight and label is not None and label.sure
    is_body = ends_sentence(first.text.plain) or word_count(first.text.plain) > 8
    return is_body and not _is_set_off(first.text) and not is_lettered(first.marker)


def _is_finished(paragraph: Paragraph) -> bool:
    label = split_label(paragraph.text)
    return (
        ends_sentence(paragraph.text.plain)
        or paragraph.text.plain.endswith(")")
        or (label is not None and label.sure)
    )
