"""OpenDocument texts (ODT) and spreadsheets (ODS).

A text is read as a Word document is: headings from styles or larger type, computed list markers,
tab-separated lines as a table, frames after their anchor, notes last, tracked changes accepted.
Page headers and footers, comments, indexes, and hidden text are page furniture.
A spreadsheet is read as an Excel workbook is: a table a sheet, with each cell as it is shown.

Warnings: `object-unread` for an embedded object, and `range-as-date` as for Excel.
"""

import re
from typing import NamedTuple

from ruledex.document.tree import Document
from ruledex.readers.markup.elements import parse_fragment
from ruledex.readers.markup.formulas import mathml
from ruledex.readers.office.archive import Archive, Element, damaged, whole_number
from ruledex.readers.office.building import lay_out
from ruledex.readers.office.items import (
    Aside,
    Footnote,
    Item,
    NoteMarks,
    Passage,
    Role,
    Type,
    asides,
    framed,
    shaded,
    unread_object,
)
from ruledex.readers.office.odt_styles import (
    DRAW,
    OFFICE,
    STYLE,
    TABLE,
    TEXT,
    Styles,
    block_look,
    heading_level,
    restyled,
)
from ruledex.readers.office.odt_tables import Tables
from ruledex.readers.office.worksheets import shown_only

_ADDRESS = "{http://www.w3.org/1999/xlink}href"
_WHITE_SPACE = re.compile(r"[\t\r\n]")
_CHARACTERS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
_NOT_TEXT = frozenset([
    f"{TEXT}tracked-changes", f"{TABLE}tracked-changes", f"{TABLE}content-validations",
    f"{TEXT}number", f"{TEXT}ruby-text", f"{TEXT}script", f"{OFFICE}forms", f"{OFFICE}binary-data",
])  # fmt: skip
_FURNITURE = {f"{TEXT}index-body": "contents", f"{OFFICE}annotation": "comment"}


def read_odt(data: bytes) -> Document:
    archive = Archive(data)
    archive.refuse_encrypted()
    content = archive.xml("content.xml")
    shared = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    body = content.find(f"{OFFICE}body/*")
    if body is None:
        raise damaged("content.xml has no body")
    spreadsheet = body.tag == f"{OFFICE}spreadsheet"
    reader = _Reader(archive, Styles([*shared, content]), spreadsheet)
    items = reader.items(body) + reader.notes
    # Every spreadsheet has a header and a footer that its author never asked for.
    for root in () if spreadsheet else shared:
        margins = _Reader(archive, Styles(shared), spreadsheet)
        for part in root.iterfind(f"{OFFICE}master-styles/{STYLE}master-page/*"):
            kind = "page-footer" if "footer" in part.tag else "page-header"
            items += asides(kind, margins.items(part))
    title = archive.xml("meta.xml").findtext(".//{*}title") if "meta.xml" in archive else None
    return lay_out(items, title)


class _Place(NamedTuple):
    """What a paragraph takes from the list or the cell around it."""

    look: Type
    list_style: str | None = None
    counts: tuple[int, ...] = ()


class _Reader:
    def __init__(self, archive: Archive, styles: Styles, spreadsheet: bool) -> None:
        self._archive = archive
        self.notes: list[Item] = []
        self._styles, self._spreadsheet = styles, spreadsheet
        self._tables = Tables(self._cell)
        self._marks = NoteMarks()
        self._marker = ""  # for the next paragraph
        self._last_numbers: dict[tuple[str | None, int], int] = {}  # by list id or style, and depth

    def items(self, parent: Element, place: _Place | None = None) -> list[Item]:
        place = place or _Place(self._styles.base)
        return [item for child in parent for item in self._block(child, place)]

    def _block(self, element: Element, place: _Place) -> list[Item]:
        tag = element.tag
        if tag in (f"{TEXT}p", f"{TEXT}h"):
            return self._paragraph(element, place)
        if tag == f"{TEXT}list":
            return self._list(element, place)
        if tag == f"{TABLE}table":
            shapes = [
                i for each in element.iterchildren(f"{TABLE}shapes") for i in self.items(each)
            ]
            grid = self._tables.read(element, self._spreadsheet)
            style = self._styles.get("table", element.get(f"{TABLE}style-name"))
            is_hidden = style.block.get(f"{TABLE}display") == "false"
            return [*shown_only(grid, is_hidden=is_hidden), *([] if is_hidden else shapes)]
        if tag in _NOT_TEXT:
            return []
        if tag in (f"{DRAW}object", f"{DRAW}object-ole"):
            return [unread_object()]
        if tag.endswith(("}desc", "}title")):
            return [Aside("picture", element.text or "")]
        kind = "hidden" if element.get(f"{TEXT}display") == "none" else _FURNITURE.get(tag)
        inner = self.items(element, place)
        if tag == f"{DRAW}text-box":
            return framed(inner)
        return asides(kind, inner) if kind else inner

    def _cell(self, cell: Element) -> list[Item]:
        style = self._styles.get("table-cell", cell.get(f"{TABLE}style-name"))
        look = restyled(self._styles.base, style) if self._spreadsheet else self._styles.base
        items = self.items(cell, _Place(look))
        if cell.find(f"{DRAW}frame/{DRAW}image") is not None and cell.find(f"{TEXT}p") is None:
            passage = Passage()
            passage.picture(cell.findtext("*/{*}desc") or "")
            items = passage.items(Role())
        return shaded(items, block_look(style, 0).fill)

    def _list(self, element: Element, outer: _Place) -> list[Item]:
        name = element.get(f"{TEXT}style-name") or outer.list_style or self._implied_style(element)
        depth = len(outer.counts) + 1
        number = self._styles.start(name, depth) - 1
        if continued := element.get(f"{TEXT}continue-list"):
            number = self._last_numbers.get((continued, depth), number)
        elif element.get(f"{TEXT}continue-numbering") == "true":
            number = self._last_numbers.get((name, depth), number)
        items: list[Item] = []
        for child in element:
            # An item that only wraps a deeper list prints no number.
            if child.tag == f"{TEXT}list-item" and len(child) and child[0].tag != f"{TEXT}list":
                number = whole_number(child.get(f"{TEXT}start-value"), number + 1)
                self._marker = self._styles.marker(name, [*outer.counts, number])
            items += self.items(child, _Place(outer.look, name, (*outer.counts, number)))
            self._marker = ""
        own_id = element.get("{http://www.w3.org/XML/1998/namespace}id")
        for key in {name, own_id or name, continued or name}:
            self._last_numbers[key, depth] = number
        return items

    def _implied_style(self, element: Element) -> str | None:
        first = next(element.iter(f"{TEXT}p"), element)
        return self._styles.get("paragraph", first.get(f"{TEXT}style-name")).list_style

    def _paragraph(self, element: Element, place: _Place) -> list[Item]:
        style = self._styles.get("paragraph", element.get(f"{TEXT}style-name"))
        type_ = restyled(place.look, style)
        look = block_look(style, type_.face.size)
        role = style.role._replace(marker=self._marker, depth=len(place.counts), look=look)
        self._marker = ""
        if element.tag == f"{TEXT}h":
            level = heading_level(element.get(f"{TEXT}outline-level"))
            role = role._replace(level=level or role.level or 1)
        passage = Passage()
        self._inline(element, passage, type_)
        return passage.items(role)

    def _inline(self, parent: Element, passage: Passage, look: Type) -> None:
        passage.add(_WHITE_SPACE.sub(" ", parent.text or ""), look)
        for child in parent:
            tag = child.tag
            if tag in _CHARACTERS:
                passage.add(_CHARACTERS[tag], look)
            elif tag == f"{TEXT}note":
                passage.mark(self._note(child))
            elif formula := self._formula(child):
                passage.add(formula, look)
            elif _is_picture_in_line(child):
                passage.picture(child.findtext("{*}title") or child.findtext("{*}desc") or "")
            elif tag.startswith(DRAW) or tag in _FURNITURE:
                passage.after += self._block(child, _Place(self._styles.base))
            elif tag not in _NOT_TEXT:
                style = self._styles.get("text", child.get(f"{TEXT}style-name"))
                self._inline(child, passage, restyled(look, style))
            passage.add(_WHITE_SPACE.sub(" ", child.tail or ""), look)

    def _formula(self, frame: Element) -> str:
        """The formula in a frame. It is saved beside the text, as MathML."""
        embedded = frame.find(f"{DRAW}object") if frame.tag == f"{DRAW}frame" else None
        part = (
            ""
            if embedded is None
            else f"{embedded.get(_ADDRESS, '').removeprefix('./')}/content.xml"
        )
        if part not in self._archive or not self._archive.xml(part).tag.endswith("}math"):
            return ""
        return mathml(parse_fragment(self._archive.read(part).decode("utf-8", "replace")))

    def _note(self, note: Element) -> str:
        mark = self._marks.unique(note.findtext(f"{TEXT}note-citation") or "")
        self.notes.append(Footnote(mark, self.items(note)))
        return mark


def _is_picture_in_line(frame: Element) -> bool:
    in_line = frame.tag == f"{DRAW}frame" and frame.get(f"{TEXT}anchor-type") == "as-char"
    return in_line and len(frame) > 0 and frame[0].tag == f"{DRAW}image"
