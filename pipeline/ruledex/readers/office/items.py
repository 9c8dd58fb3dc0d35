"""What a reader of office files finds, before `layout` numbers it and makes it a document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import NamedTuple, TypeAlias

from ruledex.core.diagnostics import Severity
from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.document.looks import NO_FACE, PLAIN, Face, Look
from ruledex.document.spans import RAISED, Piece
from ruledex.readers.markup.pictures import picture
from ruledex.text.symbols import PICTURE, as_drawn

BLACK, WHITE = "000000", "ffffff"
_KINDS = ("title", "caption", "header", "term", "definition")
_NUMBERED = re.compile(r"(\D*)(\d{0,2})")
_BREAK = re.compile(r"([\n\f])")
# Readers only tell boxes apart: `building` numbers them. Bordered paragraphs in a row share one.
BORDERED = 1
_FRAMES = count(BORDERED + 1)
_LONGEST_MARK = 4
_LINE_HEIGHT = 1.2  # ems


class Type(NamedTuple):
    """How text is printed. `unread` is the kind of furniture that it is, if any."""

    style: int = 0
    face: Face = NO_FACE
    unread: str = ""
    struck: bool = False


class Role(NamedTuple):
    """What a paragraph is for. `kind` is `contents`, one of `_KINDS`, or nothing."""

    kind: str = ""
    level: int | None = None
    marker: str = ""
    depth: int = 0
    look: Look = PLAIN


@dataclass(slots=True)
class Line:
    """A paragraph up to a line break."""

    role: Role
    tight: bool = False
    spans: list[Piece] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(
            text for text, style, _ in self.spans if not style & RAISED and text != PICTURE
        )


class GridCell(NamedTuple):
    """A cell at its place, counted from 0. Cells that are not listed are blank or covered."""

    row: int
    column: int
    items: "list[Item]"
    rows: int = 1
    columns: int = 1


class Grid(NamedTuple):
    """Cells in reading order. A worksheet has a `sheet` name, and keeps its blank rows.

    `has_hidden` says that `worksheets.shown_only` took cells out.
    """

    cells: list[GridCell]
    header_rows: frozenset[int] = frozenset()
    sheet: str | None = None
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    has_hidden: bool = False


class Footnote(NamedTuple):
    mark: str
    items: "list[Item]"


class Aside(NamedTuple):
    """Text that is no rule: it becomes furniture."""

    kind: str
    text: str


class Alert(NamedTuple):
    """It becomes a diagnostic."""

    code: str
    message: str
    hint: str
    severity: Severity = "warning"


Item: TypeAlias = Line | Grid | Footnote | Aside | Alert


class Passage:
    """A paragraph as it is read. `after` takes what is anchored in it, such as a text box."""

    def __init__(self) -> None:
        self.after: list[Item] = []
        self._pieces: list[tuple[list[str], Type]] = []

    def __bool__(self) -> bool:
        return bool(self._pieces or self.after)

    def add(self, text: str, look: Type) -> None:
        """More text, in which `\\n` is a line break and `\\f` a page or column break."""
        if look.face.font and (drawn := as_drawn(text, look.face.font)) != text:
            text, look = drawn, look._replace(face=look.face._replace(font=""))
        # Programs cut runs anywhere, even inside a raised "ère".
        if self._pieces and self._pieces[-1][1] == look and self._pieces[-1][0] != [PICTURE]:
            self._pieces[-1][0].append(text)
        elif text:
            self._pieces.append(([text], look))

    def picture(self, description: str) -> None:
        text, style, face = picture(description)
        self._pieces.append(([text], Type(style, face)))

    def mark(self, label: str) -> None:
        # In brackets, note 2 after "3 m" cannot be read as a power.
        self._pieces.append(([f"({label})"], Type(RAISED, Face(style="note"))))

    def items(self, role: Role) -> list[Item]:
        lines = [Line(role)]
        unread: list[Item] = []
        for text, look in _strikes_typed(self._pieces):
            if look.unread:
                unread.append(Aside(look.unread, text))
                continue
            for part in _BREAK.split(text):
                line = lines[-1]
                if part in ("\n", "\f"):
                    started = bool(line.text.strip())
                    later = (
                        line.role._replace(marker="", look=role.look._replace(gap=0))
                        if started
                        else line.role
                    )
                    lines.append(Line(later, tight=started and part == "\n"))
                elif part:
                    line.spans.append((part, look.style, look.face))
        if role.kind == "contents":
            return [*asides("contents", lines), *unread, *self.after]
        return [*lines, *unread, *self.after]


def _strikes_typed(pieces: list[tuple[list[str], Type]]) -> Iterator[tuple[str, Type]]:
    """Struck-out words must not read as a rule in force, nor vanish: they get Markdown's `~~`."""
    for struck, group in groupby(pieces, lambda piece: piece[1].struck and not piece[1].unread):
        run = [("".join(texts), look) for texts, look in group]
        shown = struck and any(text.strip() for text, _ in run)
        yield from [("~~", run[0][1]), *run, ("~~", run[-1][1])] if shown else run


class NoteMarks:
    """Marks that each point to one note, although programs may number each page from 1."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._next = 1

    def unique(self, printed: str) -> str:
        mark = "".join(char for char in printed if char not in "()[],; ")
        while not mark or mark in self._taken or len(mark) > _LONGEST_MARK:
            mark = str(self._next)
            self._next += 1
            if len(mark) > _LONGEST_MARK:
                break
        self._taken.add(mark)
        return mark


def unread_object() -> Alert:
    message = "an embedded object, such as a spreadsheet, a chart or a diagram, is not read"
    return Alert("object-unread", message, "If it holds rules, paste them as text or as a table.")


def all_lines(items: Iterable[Item]) -> Iterator[Line]:
    for item in items:
        if isinstance(item, Line):
            yield item
        elif isinstance(item, Grid):
            for cell in item.cells:
                yield from all_lines(cell.items)
        elif isinstance(item, Footnote):
            yield from all_lines(item.items)


def framed(items: list[Item]) -> list[Item]:
    """The content of a text box or a frame, put in a box of its own."""
    box = next(_FRAMES)
    for line in all_lines(items):
        line.role = line.role._replace(look=line.role.look._replace(box=box))
    return items


def shaded(items: list[Item], fill: str) -> list[Item]:
    """The content of a cell, on the cell's colour."""
    for line in all_lines(items) if fill else ():
        line.role = line.role._replace(
            look=line.role.look._replace(fill=line.role.look.fill or fill)
        )
    return items


def spaced(look: Look, left: float, above: float, size: float) -> Look:
    """The look with an indent and a gap, from margins and a type size in points."""
    em = size or 1
    return look._replace(indent=round(left / em, 1), gap=round(above / em / _LINE_HEIGHT, 1))


def colour(value: str | None, usual: str) -> str:
    """`C00000` as "#c00000". The usual colour, "auto" and "transparent" are none."""
    digits = (value or "").lower().removeprefix("#")
    return f"#{digits}" if len(digits) == len(usual) and digits != usual else ""


def is_blank(items: list[Item]) -> bool:
    return all(
        isinstance(item, Line) and not any(text.strip() for text, *_ in item.spans)
        for item in items
    )


def asides(kind: str, items: Iterable[Item]) -> list[Item]:
    """The same text as furniture."""
    found = list(items)
    kept: list[Item] = [item for item in found if isinstance(item, Aside)]
    return kept + [
        Aside(kind, "".join(t for t, *_ in line.spans if t != PICTURE)) for line in all_lines(found)
    ]


def named_role(style_name: str) -> Role | None:
    """What a style's name says of it, in any language: `Titre 2`, `heading 2`, `TM1`."""
    name, number = _name_and_number(style_name)
    if number and name in in_any_language("office", "heading_styles"):
        return Role(level=min(max(int(number), 1), 10))
    if number and name in in_any_language("office", "contents_styles"):
        return Role("contents")
    for kind in _KINDS:
        if not number and name in in_any_language("office", f"{kind}_styles"):
            return Role(kind)
    return None


def is_default_sheet_name(sheet: str) -> bool:
    return _name_and_number(sheet)[0] in in_any_language("office", "default_sheets")


def _name_and_number(text: str) -> tuple[str, str]:
    found = _NUMBERED.fullmatch("".join(words(text)))
    return (found[1], found[2]) if found else ("", "")
