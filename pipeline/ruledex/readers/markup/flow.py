"""Turn HTML elements into blocks: headings, paragraphs, lists and tables."""

from itertools import count

from ruledex.core.diagnostics import Position
from ruledex.document.looks import Look
from ruledex.document.rich import BOLD, Rich, join
from ruledex.document.tree import Block, Heading, Note, Paragraph
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import Element, Text
from ruledex.readers.markup.inline import Inline
from ruledex.readers.markup.ornaments import split_badges
from ruledex.readers.markup.styles import UNSTYLED, Style, style_of
from ruledex.readers.markup.tables import one_line, read_table
from ruledex.readers.markup.tags import BLOCKS, HEADINGS, NOTE, UNREAD
from ruledex.text.markers import Numbering, spell

_MOST_SHARED = 8  # terms with one definition, and paragraphs in it


class Flow(Inline):
    """Gathers the blocks of a document, or of one cell."""

    def __init__(self, context: Context, cell: int | None = None, *, title: bool = False) -> None:
        super().__init__(context, cell, title=title)
        self._blocks: list[Block] = []
        self._is_ruled_off = False
        self._marker = ""
        self._depth = 0
        self._numbering = Numbering()

    def read(self, element: Element, style: Style = UNSTYLED) -> tuple[Block, ...]:
        """The blocks of what lies inside an element."""
        self.add(element, style)
        self._flush()
        return tuple(self._blocks)

    def _read_apart(self, element: Element, style: Style, cell: int | None) -> tuple[Block, ...]:
        return Flow(self._context, cell).read(element, style)

    def _block(self, element: Element, style: Style) -> None:
        self._flush()
        match element.tag:
            case tag if tag in HEADINGS:
                self._heading(element, style._replace(emphasis=0))
            case "ul" | "ol":
                self._list(element, style)
            case "li":
                self._item(element, style, "-")
            case "dl":
                self._definitions(element, style)
            case "table":
                self._blocks += read_table(element, self._context, style, self._read_apart)
            case "hr":
                self._is_ruled_off = True
            case "pre":
                lines = range(element.line, element.end_line + 1)
                self._blocks += self._context.preformatted(_verbatim(element), lines, self._context)
            case tag if tag == NOTE:
                blocks = self._read_apart(element, UNSTYLED, None)
                self._blocks.append(
                    Note(element.attributes.get("mark", ""), blocks, self._at(element))
                )
            case tag:
                self.add(element, style.plus(BOLD) if tag in ("summary", "legend") else style)
        self._flush()

    def _heading(self, element: Element, style: Style) -> None:
        title, badges = split_badges(element)
        blocks = Flow(self._context, self._cell, title=True).read(title, style)
        if not all(isinstance(block, Paragraph) for block in blocks):
            self._blocks += blocks
        elif text := one_line(blocks):
            position = blocks[0].position.through(blocks[-1].position)
            self._blocks.append(
                Heading(text, position, int(element.tag[1]), look=self._spaced(style.look))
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
        self.add(element, style)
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

    def _flush(self) -> None:
        above = ""
        for text, position in self.take() if self._pieces else ():
            if text:
                self._paragraph(text, position, above)
            above = text.plain

    def _paragraph(self, text: Rich, position: Position, above: str) -> None:
        marker, rest = self._numbering.split(text, above)
        # An item that has its number keeps a second one as text.
        marker, text = (
            ("", text) if self._marker not in ("", "-") and marker != "-" else (marker, rest)
        )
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


def _marker(parent: Element, number: int) -> str:
    return "-" if parent.tag == "ul" else f"{spell(number, parent.attributes.get('type', '1'))}."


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
        if isinstance(child, Text) or child.tag not in UNREAD
    )
