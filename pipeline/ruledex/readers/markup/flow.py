"""Turn HTML elements into blocks: headings, paragraphs, lists and tables."""

from itertools import count

from ruledex.core.diagnostics import Position
from ruledex.document.characters import clean
from ruledex.document.looks import NO_FACE, PLAIN, Look
from ruledex.document.rich import BOLD, Rich, join
from ruledex.document.spans import ASIDE, RAISED, Piece, faced
from ruledex.document.tree import Block, Furniture, Heading, Note, Paragraph
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.css import is_hidden
from ruledex.readers.markup.elements import Element, Text
from ruledex.readers.markup.emphasis import LITERAL, apply_emphasis
from ruledex.readers.markup.inline import split_lines
from ruledex.readers.markup.ornaments import is_bare_label, is_unit, split_badges
from ruledex.readers.markup.styles import UNSTYLED, Style, style_of
from ruledex.readers.markup.tables import one_line, read_table
from ruledex.readers.markup.tags import BLOCKS, STYLES
from ruledex.text.markers import Numbering, split_marker

_LEFT_OUT = frozenset({"script", "style", "title", "template", "svg", "xml"})
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_MOST_SHARED = 8  # terms with one definition, and paragraphs in it


class Flow:
    """Gathers the blocks of a document, or of one cell."""

    def __init__(self, context: Context, cell: int | None = None, *, title: bool = False) -> None:
        self._context = context
        self._cell = cell
        self._is_title = title
        self._pictures: list[tuple[int, Element]] = []  # each with the place of its pending span
        self._blocks: list[Block] = []
        self._spans: list[Piece] = []
        self._look = PLAIN  # of the pending lines
        self._is_ruled_off = False
        self._lines: list[tuple[int, int] | None] = [None]  # source lines of each pending line
        self._marker = ""
        self._depth = 0
        self._numbering = Numbering()

    def read(self, element: Element, style: Style = UNSTYLED) -> tuple[Block, ...]:
        """The blocks of what lies inside an element."""
        self._children(element, style)
        self._flush()
        return tuple(self._blocks)

    def _read_apart(self, element: Element, style: Style, cell: int | None) -> tuple[Block, ...]:
        return Flow(self._context, cell).read(element, style)

    def _children(self, element: Element, style: Style) -> None:
        for child in element.children:
            if isinstance(child, Text):
                self._text(child, style)
            elif child.tag in STYLES and not child.attributes:
                self._children(child, style.plus(STYLES[child.tag]))
            else:
                self._element(child, style)

    def _text(self, child: Text, style: Style) -> None:
        text, first, literal = child
        last = first
        if "\n" in text:
            last += text.rstrip().count("\n")
            first += text.count("\n", 0, len(text) - len(text.lstrip()))
            text = text.replace("\n", " ")
        self._spans.append((text, style.emphasis | LITERAL * literal, style.face))
        if not text.isspace():
            self._look = style.look
            self._lines[-1] = ((self._lines[-1] or (first,))[0], last)

    def _element(self, element: Element, inherited: Style) -> None:
        tag = element.tag
        if tag in _LEFT_OUT:
            return
        style = style_of(element, inherited, self._context)
        if tag in ("comment", "furniture"):
            self._set_aside(element.attributes.get("kind", tag), element.text(), element)
        elif is_hidden(element, self._context.classes):
            self._set_aside("hidden", element.text(), element)
        elif tag == "img":
            self._pictures.append((len(self._spans), element))
            self._spans.append((" ", *style[:2]))
        elif tag == "br":
            # In Markdown, the line break after a <br> is the same break.
            if "soft" in element.attributes and not self._lines[-1]:
                return
            self._spans.append(("\n", 0, NO_FACE))
            self._lines.append(None)
        elif tag in ("del", "s", "strike"):
            # Struck-out words must not read as a rule in force, nor vanish.
            self._spans.append(("~~", *style[:2]))
            self._children(element, style)
            self._spans.append(("~~", *style[:2]))
        elif tag in BLOCKS or tag == "note":
            self._flush()
            self._block(element, style._replace(emphasis=style.emphasis & ~RAISED))
            self._flush()
        else:
            if "float" in element.attributes.get("style", ""):
                self._spans.append((*ASIDE, style.face))
            self._children(element, style)
            if element.attributes and is_bare_label(element):
                self._spans.append((" : ", *style[:2]))

    def _set_aside(self, kind: str, text: str, element: Element) -> None:
        if words := " ".join(clean(text).split()):
            self._context.furniture.append(Furniture(kind, words, self._position(element)))

    def _block(self, element: Element, style: Style) -> None:
        tag = element.tag
        if tag in _LEVELS:
            self._heading(element, style._replace(emphasis=0))
        elif tag in ("ul", "ol"):
            self._list(element, style)
        elif tag == "li":
            self._item(element, style, "-")
        elif tag == "dl":
            self._definitions(element, style)
        elif tag == "table":
            self._blocks += read_table(element, self._context, style, self._read_apart)
        elif tag == "hr":
            self._is_ruled_off = True
        elif tag == "pre":
            lines = range(element.line, element.line + element.text().count("\n") + 1)
            self._blocks += self._context.preformatted(_verbatim(element), lines, self._context)
        elif tag == "note":
            blocks = Flow(self._context).read(element)
            self._blocks.append(Note(element.attributes["mark"], blocks, self._position(element)))
        else:
            self._children(element, style.plus(BOLD) if tag in ("summary", "legend") else style)

    def _heading(self, element: Element, style: Style) -> None:
        title, badges = split_badges(element)
        blocks = Flow(self._context, self._cell, title=True).read(title, style)
        if not all(isinstance(block, Paragraph) for block in blocks):
            self._blocks += blocks
        elif text := one_line(blocks):
            position = blocks[0].position.through(blocks[-1].position)
            self._blocks.append(
                Heading(text, position, _LEVELS[element.tag], look=self._spaced(style.look))
            )
        # A badge or a price belongs to the rule, not to its name.
        for badge in badges:
            self._element(badge, UNSTYLED)
            self._flush()

    def _list(self, element: Element, style: Style) -> None:
        start = element.attributes.get("start", "1")
        numbers = count(int(start) if start.isdecimal() and len(start) < 9 else 1)
        for child in element.children:
            if isinstance(child, Text):
                self._text(child, style)
            elif child.tag == "li":
                marker = child.attributes.get("marker") or _marker(element, next(numbers))
                self._item(child, style_of(child, style, self._context), marker)
            else:
                nested = child.tag in ("ul", "ol")
                self._depth += nested
                self._element(child, style)
                self._depth -= nested

    def _item(self, element: Element, style: Style, marker: str) -> None:
        self._flush()
        self._marker = marker
        self._depth += 1
        self._children(element, style)
        self._flush()
        self._marker = ""
        self._depth -= 1

    def _definitions(self, element: Element, style: Style) -> None:
        """A term and the first paragraph of its definition make one `term : text` line."""
        first = body = len(self._blocks)  # where the open terms start, and their definition
        above = ""
        for child in element.children:
            if isinstance(child, Text):
                self._text(child, style)
                continue
            if child.tag not in BLOCKS:
                self._element(child, style)
                continue
            self._flush()
            if child.tag != "dd" and (child.tag != "dt" or above != "dt"):
                self._define(first, body)
                first = body = len(self._blocks)
            above = child.tag
            if child.tag == "div":
                self._definitions(child, style)
            else:
                self._element(child, style.plus(BOLD) if child.tag == "dt" else style)
            if child.tag != "dd":
                # Several lines in one <dt> are not several terms.
                added, body = len(self._blocks) - body, len(self._blocks)
                if child.tag != "dt" or added > 1:
                    first = body
        self._define(first, body)

    def _define(self, first: int, body: int) -> None:
        terms, blocks = self._blocks[first:body], self._blocks[body:]
        if not terms or not blocks:
            return
        few = max(len(terms), len(blocks)) <= _MOST_SHARED
        shared = few and all(isinstance(block, Paragraph) for block in blocks)
        self._blocks[first if shared else body - 1 :] = [
            block
            for term in (terms if shared else terms[-1:])
            for block in (*_defined(term, blocks[0]), *blocks[1:])
        ]

    def _read_pictures(self) -> None:
        """An icon that is a number's unit is read as its description."""
        spans, in_cell = self._spans, self._cell is not None
        for at, picture in self._pictures:
            name = picture.attributes.get("alt", "").strip()
            if not self._is_title and is_unit(name, spans, at, in_cell=in_cell):
                follows = at + 1 < len(spans) and spans[at + 1][0][:1].isalnum()
                spans[at] = (f" {name}{' ' * follows}", *spans[at][1:])
            else:
                self._set_aside("image", name, picture)
        self._pictures = []

    def _flush(self) -> None:
        spans, lines = self._spans, self._lines
        if not spans:
            return
        if self._pictures:
            self._read_pictures()
        self._spans, self._lines = [], [None]
        if not any(lines):
            return
        above = ""
        spans = apply_emphasis(spans)
        for parts, line in zip(split_lines(spans) if lines[1:] else [spans], lines, strict=True):
            text = faced(parts)
            if line and (text.plain or text.marks):
                position = Position(*line, self._cell, self._context.page)
                self._paragraph(text, position, above)
            above = text.plain

    def _paragraph(self, text: Rich, position: Position, above: str) -> None:
        marker, rest = split_marker(text)
        if self._marker not in ("", "-") and marker != "-":
            marker, rest = "", text
        if marker and self._numbering.accepts(marker, above):
            text = rest
        else:
            marker = ""
        marker = self._marker if self._marker and marker in ("", "-") else marker
        depth = self._depth or int(bool(marker))
        self._blocks.append(
            Paragraph(text, position, bool(above), marker, depth, self._spaced(self._look))
        )
        self._marker = ""

    def _spaced(self, look: Look) -> Look:
        """A ruled line above a block sets it apart as a blank one does."""
        is_ruled_off, self._is_ruled_off = self._is_ruled_off, False
        return look._replace(gap=look.gap + 1) if is_ruled_off else look

    def _position(self, element: Element) -> Position:
        return Position(element.line, element.end_line, self._cell, self._context.page)


def _marker(parent: Element, number: int) -> str:
    kind = parent.attributes.get("type", "1")
    if parent.tag == "ul":
        return "-"
    if kind in ("a", "A") and 1 <= number <= 26:
        return f"{chr(ord(kind) + number - 1)}."
    if kind in ("i", "I") and 1 <= number <= len(_ROMAN):
        return f"{_ROMAN[number - 1] if kind == 'i' else _ROMAN[number - 1].upper()}."
    return f"{number}."


def _defined(term: Block, body: Block) -> list[Block]:
    if not isinstance(term, Paragraph) or not isinstance(body, Paragraph) or body.marker:
        return [term, body]
    text = join([term.text, body.text], " " if term.text.plain.endswith(":") else " : ")
    return [term._replace(text=text, position=term.position.through(body.position))]


def _verbatim(element: Element) -> str:
    """The text of a <pre>, with its line breaks."""
    return "".join(
        child.text if isinstance(child, Text) else "\n" if child.tag == "br" else _verbatim(child)
        for child in element.children
        if isinstance(child, Text) or child.tag not in _LEFT_OUT | {"comment"}
    )
