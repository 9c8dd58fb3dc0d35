"""Tags and stars typed in a document or a worksheet, read as they are in a text file."""

import re
from html import escape

from ruledex.core.diagnostics import Position
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED, Piece
from ruledex.document.tree import Block
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import parse_fragment
from ruledex.readers.markup.flow import Flow
from ruledex.readers.markup.styles import Style
from ruledex.readers.markup.tags import as_html, has_blocks, has_tags, without_entities
from ruledex.readers.office.items import Aside, Item, Line
from ruledex.text.symbols import PICTURE

_TAGS = {BOLD: "b", ITALIC: "i", RAISED: "sup"}
_TYPED = re.compile(r"\*\*[^*\n]+\*\*|^#{1,6} \S|^\|.*\|$", re.MULTILINE)


def as_text_file(items: list[Item]) -> str | None:
    """The text of a document that has typed markup and no formatting: a text file, saved again."""
    lines = [item for item in items if isinstance(item, Line)]
    if any(not isinstance(item, Line | Aside) for item in items):
        return None
    if any(line.role.level or line.role.marker or line.role.kind for line in lines):
        return None
    settings = {piece[1:] for line in lines for piece in line.spans if piece[0].strip()}
    text = "\n".join(line.text for line in lines)
    return text if len(settings) == 1 and (has_tags(text) or _TYPED.search(text)) else None


def holds_html(line: Line) -> bool:
    text = line.text
    return has_tags(text) or without_entities(text) != text


def read_html(lines: list[Line], at: Position, context: Context) -> tuple[Block, ...]:
    """The blocks of a paragraph or of a cell's lines, which all have one position."""
    sources = ["".join(map(_tagged, line.spans)) for line in lines]
    source = (" " if any(has_blocks(line.text) for line in lines) else "<br>").join(sources)
    face = next(face for line in lines for _, _, face in line.spans)
    style = Style(face=face, look=lines[0].role.look._replace(box=0))
    return Flow(context, at.cell).read(parse_fragment(source, at.line), style)


def _tagged(span: Piece) -> str:
    text, style, face = span
    source = f'<img alt="{escape(face.style)}">' if text == PICTURE else as_html(text)
    for flag, tag in _TAGS.items():
        source = f"<{tag}>{source}</{tag}>" if style & flag else source
    return source
