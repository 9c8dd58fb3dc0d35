"""Make a line a title, or an ordinary line again."""

from ruledex.document.tree import Heading, Paragraph
from ruledex.layout.measures import (
    LIKE_TITLE,
)
from ruledex.layout.mending.numbering import without_numbering
from ruledex.layout.model import Line
from ruledex.layout.wording import title_text
from ruledex.text.phrases import runs_on, word_count

# In characters. A style says "heading" even of a long line, but not of a paragraph.
LONGEST_TITLE = 200


def make_title(line: Line, reason: str) -> None:
    assert isinstance(line.block, Paragraph)
    text = line.text.cut(0, len(title_text(line)) or None)
    heading = Heading(text, line.block.position, None, line.marker.strip("-"), look=line.block.look)
    line.heading = without_numbering(heading)
    line.reasons += (reason,)


def unmake_title(line: Line, reason: str) -> None:
    if isinstance(heading := line.block, Heading):
        line.block = Paragraph(heading.text, heading.position, look=heading.look)
    line.heading = None
    line.reasons += (reason,)


def could_be_title(line: Line) -> bool:
    """Whether nothing in its words forbids it, for a line that is set as titles are."""
    text = title_text(line)
    if not 0 < len(text) <= LONGEST_TITLE or not any(map(str.isalpha, text)):
        return False
    stops = text.endswith((",", ";")) or (text.endswith(".") and word_count(text) > 2)
    return word_count(text) <= LIKE_TITLE and not stops and not runs_on(text)
