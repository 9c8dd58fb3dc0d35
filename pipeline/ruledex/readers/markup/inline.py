"""The inside of a paragraph: text, emphasis, pictures, formulas and links."""

import re
from collections.abc import Iterable

from ruledex.core.diagnostics import Position
from ruledex.document.looks import NO_FACE, PLAIN
from ruledex.document.rich import EMPTY, Rich
from ruledex.document.spans import ASIDE, RAISED, Piece, faced, plain
from ruledex.document.tree import Link
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.css import is_hidden
from ruledex.readers.markup.elements import Element, Text, parse_fragment
from ruledex.readers.markup.emphasis import LITERAL, apply_emphasis
from ruledex.readers.markup.formulas import mathml
from ruledex.readers.markup.ornaments import is_bare_label, picture_in
from ruledex.readers.markup.pictures import picture, with_pictures
from ruledex.readers.markup.styles import UNSTYLED, Style, style_of
from ruledex.readers.markup.tags import (
    BLOCKS,
    FURNITURE,
    NOTE,
    STYLES,
    UNREAD,
    as_html,
    has_tags,
    without_entities,
)
from ruledex.text.symbols import as_drawn

_ESCAPED = re.compile(r"\\([*_])")


def has_markup(text: str) -> bool:
    return "<" in text or "*" in text or "&" in text or "_" in text


def read_lines(lines: list[str], context: Context, at: Position) -> list[Rich]:
    """Typed lines that follow each other: emphasis may start on one and end on another."""
    text = "\n".join(lines)
    if not has_markup(text):
        return list(map(plain, lines))
    if has_tags(text):
        source = _ESCAPED.sub(r"<code>\1</code>", "\n<br>".join(map(as_html, lines)))
        inline = Inline(context, at.cell)
        inline.add(parse_fragment(source, at.line), UNSTYLED)
        found = {position.line - at.line: line for line, position in inline.take()}
        return [found.get(index, EMPTY) for index in range(len(lines))]
    parts = enumerate(_ESCAPED.split(without_entities(text)))
    pieces = [(part, LITERAL * (index % 2), NO_FACE) for index, part in parts]
    return list(map(faced, _split_lines(apply_emphasis(pieces))))


def _split_lines(pieces: Iterable[Piece]) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    for piece in pieces:
        if "\n" in piece[0]:
            first, *others = piece[0].split("\n")
            lines[-1].append((first, *piece[1:]))
            lines += ([(other, *piece[1:])] for other in others)
        else:
            lines[-1].append(piece)
    return lines


class Inline:
    """Gathers lines of text from elements. `Flow` adds the blocks around them."""

    def __init__(self, context: Context, cell: int | None = None, *, title: bool = False) -> None:
        self._context = context
        self._cell = cell
        self._is_title = title
        self._pieces: list[Piece] = []
        self._lines: list[tuple[int, int] | None] = [None]  # source lines of each pending line
        self._look = PLAIN  # of the pending lines
        self._picture_line = 0  # of the last pending picture

    def add(self, element: Element, style: Style) -> None:
        """Adds what lies inside an element."""
        for child in element.children:
            if isinstance(child, Text):
                self._text(child, style)
            elif child.tag in STYLES and not child.attributes:
                self.add(child, style.plus(STYLES[child.tag]))
            else:
                self._element(child, style)

    def take(self) -> list[tuple[Rich, Position]]:
        """The pending lines. One that is blank has no text."""
        pieces, lines = apply_emphasis(self._pieces), self._lines
        picture_line, self._picture_line = self._picture_line, 0
        self._pieces, self._lines = [], [None]
        taken = []
        for parts, line in zip(_split_lines(pieces) if lines[1:] else [pieces], lines, strict=True):
            at = Position(*(line or (picture_line, picture_line)), self._cell, self._context.page)
            if picture_line:
                parts, unread = with_pictures(parts, self._cell, is_title=self._is_title)
                for description in unread:
                    self._context.set_aside("image", description, at)
            taken.append((faced(parts) if line else EMPTY, at))
        return taken

    def _text(self, child: Text, style: Style) -> None:
        text, first, literal = child
        last = first
        if "\n" in text:
            last += text.rstrip().count("\n")
            first += text.count("\n", 0, len(text) - len(text.lstrip()))
            text = text.replace("\n", " ")
        if style.face.font:
            text = as_drawn(text, style.face.font)
        self._pieces.append((text, style.emphasis | LITERAL * literal, style.face))
        if text and not text.isspace():
            self._look = style.look
            self._lines[-1] = ((self._lines[-1] or (first,))[0], last)

    def _element(self, element: Element, inherited: Style) -> None:
        tag = element.tag
        if tag in ("comment", FURNITURE):
            self._set_aside(element.attributes.get("kind", tag), element)
        elif is_hidden(element, self._context.classes):
            self._set_aside("hidden", element)
        elif tag == "br":
            # In Markdown, the line break after a <br> is the same break.
            if self._lines[-1] or "soft" not in element.attributes:
                self._pieces.append(("\n", 0, NO_FACE))
                self._lines.append(None)
        elif tag in BLOCKS or tag == NOTE:
            style = style_of(element, inherited, self._context)
            self._block(element, style.without(RAISED))
        elif (description := picture_in(element)) is not None:
            self._pieces.append(picture(description))
            self._picture_line = element.line
        elif tag not in UNREAD:
            self._words(element, style_of(element, inherited, self._context))

    def _words(self, element: Element, style: Style) -> None:
        if element.tag == "math":
            self._text(Text(mathml(element), element.line, True), style)
            return
        # Struck-out words must not read as a rule in force, nor vanish.
        around = [("~~", style.emphasis, style.face)] * (element.tag in ("del", "s", "strike"))
        if "float" in element.attributes.get("style", ""):
            self._pieces.append((*ASIDE, style.face))
        self._pieces += around
        self.add(element, style)
        self._pieces += around
        if element.tag == "a" and "href" in element.attributes:
            label = plain(element.text()).plain.strip("*_ ")
            self._context.links.append(Link(label, element.attributes["href"], self._at(element)))
        elif element.attributes and is_bare_label(element):
            self._pieces.append((" : ", style.emphasis, style.face))

    def _block(self, element: Element, style: Style) -> None:
        self.add(element, style)

    def _set_aside(self, kind: str, element: Element) -> None:
        self._context.set_aside(kind, element.text(), self._at(element))

    def _at(self, element: Element) -> Position:
        return Position(element.line, element.end_line, self._cell, self._context.page)
