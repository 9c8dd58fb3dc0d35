"""Judge a lone line by its words and its neighbours, where its look does not say what it is."""

import re
from collections.abc import Sequence

from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Group, Table
from ruledex.layout.measures import BARE_TITLE, LONE_TITLE, SHORT_VALUE
from ruledex.layout.mending.numbering import NUMBERING, is_lettered
from ruledex.layout.model import Line
from ruledex.text.labels import has_short_value
from ruledex.text.phrases import (
    ends_sentence,
    is_capitals,
    is_listed,
    is_title,
    runs_on,
    word_count,
)

_NUMBER = re.compile(r"\d+")
_PRICE = re.compile(r"(?:\d{2,6}|\d{1,3}[ ,.]\d{3}) [^\W\d]")


def title_text(line: Line) -> str:
    return line.text.plain.rstrip(" :")


def is_statistic(text: str) -> bool:
    """`FOR 12 DEX 14 CON 9`, or one such value: set like a title, but none."""
    word, _, number = text.rpartition(" ")
    is_one = number.isdecimal() and (0 < len(word) <= 3 or is_listed(word, "cost_labels"))
    return is_one or len(_NUMBER.findall(text)) > 2


def is_set_off(text: Rich) -> bool:
    """All in bold or in capitals."""
    stands_out = is_capitals(text.plain) and sum(map(str.isalpha, text.plain)) > 1
    # What follows the name may be an aside in brackets, as its title in another language.
    is_bold = text.is_all(BOLD) or (
        0 < text.lead(BOLD) == text.plain.rfind(" (") and text.plain[-1] == ")"
    )
    return (stands_out or is_bold) and not is_statistic(text.plain)


def are_values(lines: Sequence[Line]) -> bool:
    """Whether all the lines are labelled, and some have a short value."""
    return all(line.is_sure for line in lines) and any(has_short_value(x.text) for x in lines)


def is_lone_title(
    line: Line, above: Line | None, below: Sequence[Line], marked: bool, in_item: bool
) -> bool:
    """Whether a line reads as a title, from the line above and the two below.

    `marked` says that the document sets its titles apart, so that a short line needs more to be
    one. `in_item` says that the line lies under a lettered title.
    """
    text = title_text(line)
    if not is_title(text, LONE_TITLE) or runs_on(text):
        return False
    if line.label and line.label.sure:
        # `Name : cost`, all in bold, over the table of its statistics.
        is_named = line.text.is_all(BOLD) and not line.marker and not in_item
        return is_named and bool(below) and isinstance(below[0].block, Table)
    if line.marker:
        return _is_item_title(line, above, below, in_item)
    if not below or line.depth or (is_listed(text, "remarks") and not is_set_off(line.text)):
        return False
    if _is_contents_line(line) and any(map(_is_contents_line, (above, below[0]))):
        return False
    if numbering := NUMBERING.match(text):
        return not text[numbering.end()].islower() and not _is_numbered(below[0], numbering[1])
    if above and above.heading and _is_subtitle(line, above, below[0]):
        return False
    if is_set_off(line.text):
        is_label = line.text.plain.endswith(":") and is_listed(text, "field_labels")
        return not (is_label and below[0].paragraph)
    if in_item:
        return False
    # A name in bold, with its cost or its school after it, over labelled values.
    if (bold := line.text.lead(BOLD)) and ":" not in text:
        opens_block = not line.tight and below[0].tight
        if are_values(below) or (opens_block and text[bold : bold + 2] == " ("):
            return True
    if not line.tight and _opens_card(line, below):
        return True
    opens_on_name = line.label is not None and line.label.style == "capitals"
    return not opens_on_name and _is_bare_title(line, above, below, marked)


def _opens_card(line: Line, below: Sequence[Line]) -> bool:
    """A few words, with or without a colon, then a sentence, then a value."""
    name, first = title_text(line), below[0].text.plain
    if not is_title(name, 4) or not name[0].isupper() or is_listed(name, "field_labels"):
        return False
    is_intro = ends_sentence(first) and not below[0].marker and ":" not in first
    return is_intro and not ends_sentence(name) and len(below) > 1 and are_values(below[1:])


def _is_contents_line(line: Line | None) -> bool:
    """A title and its page number. One under another, they are a table of contents."""
    text = line.text.plain if line and line.paragraph else ""
    return text.rpartition(" ")[2].isdigit() and " " in text and ":" not in text and len(text) < 80


def _is_numbered(line: Line, marker: str) -> bool:
    """Whether the line is the next of a table of contents, or of a numbered list."""
    found = NUMBERING.match(line.text.plain) if line.paragraph else None
    return found is not None and found[1].count(".") == marker.count(".")


def _is_item_title(line: Line, above: Line | None, below: Sequence[Line], in_item: bool) -> bool:
    """A numbered or lettered title over a body, as against one item of a plain list."""
    text = line.text.plain
    if line.marker == "-" or word_count(text) > SHORT_VALUE + 1 or text[0].islower():
        return False
    lettered = is_lettered(line.marker)
    if lettered and in_item:
        return True

    def is_peer(other: Line) -> bool:
        numbered = other.paragraph is not None and other.marker not in ("", "-")
        return numbered and is_lettered(other.marker) == lettered

    ends_list = above is not None and is_peer(above) and above.depth <= line.depth
    if not below or ends_list or is_peer(below[0]):
        return False
    return not (lettered and below[0].heading)


def _is_subtitle(line: Line, title: Line, below: Line) -> bool:
    """A short line right under a title qualifies it, unless it heads something itself."""
    assert title.heading
    if is_lettered(title.heading.marker):
        return True
    if isinstance(below.block, Table | Group) or below.marker:
        return False
    if line.text.is_all(ITALIC) or _PRICE.match(line.text.plain):
        return True
    if title.look.level:
        touches = line.tight or line.block.position.line == title.block.position.end_line + 1
        is_plain = not line.text.is_all(BOLD) or ", " in line.text.plain
        return touches and is_plain and is_capitals(line.text.plain)
    return line.tight and not is_set_off(line.text)


def _is_bare_title(line: Line, above: Line | None, below: Sequence[Line], marked: bool) -> bool:
    """A short line in ordinary type, over a table, labelled values or a real paragraph."""
    text, first = line.text.plain, below[0]
    if not is_title(text, BARE_TITLE) or not text[0].isupper() or ", " in text:
        return False
    if text.endswith(":") or line.text.is_all(ITALIC) or len(_NUMBER.findall(text)) > 1:
        return False
    if not starts_block(line, above):
        return False
    if isinstance(first.block, Table | Group):
        return not ends_sentence(text) and not line.text.lead(BOLD)
    if not first.paragraph:
        return False
    if first.label and first.label.sure:
        return not marked or (first.tight and not (above and above.heading))
    if marked:
        return False
    words = first.text.plain
    if is_title(words, BARE_TITLE) and not ends_sentence(words) and len(below) > 1:
        # A subtitle may stand between a name and its values.
        return first.tight and below[1].is_sure
    is_body = ends_sentence(words) or word_count(words) > SHORT_VALUE
    return is_body and not is_set_off(first.text) and not is_lettered(first.marker)


def starts_block(line: Line, above: Line | None) -> bool:
    """Whether a line can start something: a blank is above it, or the line above is finished."""
    if not line.tight or above is None or not above.paragraph:
        return True
    text = above.text.plain
    return ends_sentence(text) or text.endswith(")") or above.is_sure
