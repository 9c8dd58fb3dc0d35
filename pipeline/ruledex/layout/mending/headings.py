"""Find the headings that the format does not mark: capitals, bold, a number, a short line."""

import re

from ruledex.core.words import shorten
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.tree import Block, Document, Group, Heading, Paragraph, Table
from ruledex.layout.mending.card_names import (
    NUMBER,
    are_values,
    class_lines,
    is_set_off,
    raise_lone_subtitles,
)
from ruledex.layout.mending.numbering import (
    NUMBERING,
    is_lettered,
    lettered_run_ins_cut,
    strip_bare_numbers,
    without_numbering,
)
from ruledex.layout.mending.walk import Report
from ruledex.text.labels import split_label
from ruledex.text.phrases import (
    ends_sentence,
    is_capitals,
    is_listed,
    is_title,
    runs_on,
    word_count,
)

_PRICE = re.compile(r"\d{2,6} [^\W\d]")


def find_headings(document: Document, report: Report) -> Document:
    marked = sum(isinstance(b, Heading) and not b.is_found for b in document.blocks) > 1
    blocks = document.blocks if marked else tuple(lettered_run_ins_cut(document.blocks))
    done: list[Block] = []
    in_item = False
    for index, block in enumerate(blocks):
        if isinstance(block, Heading):
            block = without_numbering(block)
        elif isinstance(block, Paragraph) and len(block.text.plain) < 140:
            above, below = done[-1] if done else None, blocks[index + 1 : index + 3]
            if _is_heading(block, above, below, marked, in_item):
                text = block.text.cut(0, len(block.text.plain.rstrip(" :")))
                block = without_numbering(
                    Heading(text, block.position, None, block.marker, is_found=True)
                )
        if isinstance(block, Heading | Group):
            in_item = isinstance(block, Heading) and is_lettered(block.marker)
        done.append(block)
    for index in class_lines(done) if marked else ():
        done[index] = blocks[index]
    raise_lone_subtitles(done)
    strip_bare_numbers(done)
    for new in done:
        if isinstance(new, Heading) and new.is_found and new.level is None:
            report(new.position, f"«{shorten(new.text.plain)}» is a heading")
    return document._replace(blocks=tuple(done))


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
    if not below or line.depth or (is_listed(text, "remarks") and not is_set_off(line.text)):
        return False
    if _is_contents_line(line) and any(map(_is_contents_line, (above, below[0]))):
        return False
    if numbering := NUMBERING.match(text):
        return not text[numbering.end()].islower() and not _is_numbered(below[0], numbering[1])
    if isinstance(above, Heading) and _is_subtitle(line, above, below[0]):
        return False
    if is_set_off(line.text):
        return not line.text.plain.endswith(":") or not _is_value(text, below[0])
    if in_item:
        return False
    # A name in bold, with its cost or its school after it, over labelled values.
    if (bold := line.text.lead(BOLD)) and ":" not in text:
        opens_block = not line.tight and isinstance(below[0], Paragraph) and below[0].tight
        if are_values(below) or (opens_block and text[bold : bold + 2] == " ("):
            return True
    if not line.tight and _opens_card(line, below):
        return True
    opens_on_name = label is not None and label.style == "capitals"
    return not opens_on_name and _is_plain_heading(line, above, below, marked)


def _opens_card(line: Paragraph, below: tuple[Block, ...]) -> bool:
    """A few words, with or without a colon, then a sentence, then a value."""
    name, first = line.text.plain.rstrip(" :"), below[0]
    if not is_title(name, 4) or not name[0].isupper() or is_listed(name, "field_labels"):
        return False
    is_sentence = isinstance(first, Paragraph) and ends_sentence(first.text.plain)
    is_intro = (
        is_sentence
        and isinstance(first, Paragraph)
        and not first.marker
        and ":" not in first.text.plain
    )
    return is_intro and not ends_sentence(name) and len(below) > 1 and are_values(below[1:])


def _is_contents_line(block: Block | None) -> bool:
    """A title and its page number. One under another, they are a table of contents."""
    text = block.text.plain if isinstance(block, Paragraph) else ""
    return text.rpartition(" ")[2].isdigit() and " " in text and ":" not in text and len(text) < 80


def _is_value(label: str, below: Block) -> bool:
    """`Portée :` alone on its line, with its value on the next."""
    return is_listed(label, "field_labels") and isinstance(below, Paragraph)


def _is_numbered(block: Block, marker: str) -> bool:
    """Whether the block is the next line of a table of contents, or of a numbered list."""
    found = NUMBERING.match(block.text.plain) if isinstance(block, Paragraph) else None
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
    return line.tight and not is_set_off(line.text)


def _is_plain_heading(
    line: Paragraph, above: Block | None, below: tuple[Block, ...], marked: bool
) -> bool:
    """A short line in ordinary type, over a table, labelled values or a real paragraph."""
    text = line.text.plain
    if not is_title(text, 6) or not text[0].isupper() or text.endswith(":") or ", " in text:
        return False
    if line.text.is_all(ITALIC) or len(NUMBER.findall(text)) > 1:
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
    return is_body and not is_set_off(first.text) and not is_lettered(first.marker)


def _is_finished(paragraph: Paragraph) -> bool:
    label = split_label(paragraph.text)
    return (
        ends_sentence(paragraph.text.plain)
        or paragraph.text.plain.endswith(")")
        or (label is not None and label.sure)
    )
