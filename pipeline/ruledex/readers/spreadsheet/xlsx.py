"""Excel workbooks (XLSX).

Each worksheet is a table, titled by its name unless that is a default one (`Feuil1`) or the sheet
is the only one. Cells are read as they are shown, with their merges and emphasis. A formula gives
the value saved with it. Text boxes follow their table; comments and hidden cells are furniture.

The XML is read here, as Word's is. openpyxl's public readers fill in every blank cell, or leave
out merges and hidden rows, and they print and warn on the caller's streams.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.utils.escape import unescape

from ruledex.core import limits
from ruledex.core.language import guess_language, phrases
from ruledex.core.words import shorten
from ruledex.document.looks import Face
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.document.tree import Document
from ruledex.readers.office.archive import Archive, Element, damaged, too_large, whole_number
from ruledex.readers.office.building import lay_out
from ruledex.readers.office.docx_styles import is_on
from ruledex.readers.office.items import (
    Alert,
    Aside,
    Grid,
    GridCell,
    Item,
    Passage,
    Role,
    Type,
    is_blank,
)
from ruledex.readers.office.worksheets import date_alerts, shown_only, with_one_reading
from ruledex.readers.spreadsheet.number_formats import is_date, show_date, show_number

_X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_SAMPLE_STRINGS = 2_000
_LAST_COLUMN = 16_384


def read_xlsx(data: bytes) -> Document:
    archive = Archive(data)
    main = next(iter(archive.related("", "officeDocument")), "xl/workbook.xml")
    root, parts = archive.xml(main), archive.links(main, "worksheet")
    sheets = [(parts[link], e) for e in root.iter(f"{_X}sheet") if (link := e.get(_LINK)) in parts]
    if len(dict(sheets)) < len(sheets):
        raise damaged("two worksheets share their cells")
    items: list[Item] = []
    try:
        book = _Workbook(archive, main, root, [part for part, _ in sheets])
        for part, entry in sheets:
            is_hidden = entry.get("state", "visible") != "visible"
            items += shown_only(book.grid(part, entry.get("name", "")), is_hidden=is_hidden)
            items += () if is_hidden else _beside(archive, part)
    except (ValueError, LookupError, TypeError) as error:
        raise damaged(f"a cell or a range makes no sense ({shorten(str(error))})") from None
    stated = archive.related_xml("", "core-properties")
    return lay_out(items, stated[0].findtext("{*}title") if stated else None)


class _Workbook:
    def __init__(self, archive: Archive, main: str, root: Element, parts: list[str]) -> None:
        self._archive = archive
        self._sheets = {part: archive.xml(part) for part in parts}
        shared = archive.related_xml(main, "sharedStrings")
        self._strings = [string for table in shared for string in table.iter(f"{_X}si")]
        self._styles = [
            style for each in archive.related_xml(main, "styles") for style in _styles(each)
        ]
        is_mac = any(is_on(e.get("date1904")) for e in root.iter(f"{_X}workbookPr"))
        self._epoch = MAC_EPOCH if is_mac else WINDOWS_EPOCH
        texts = (t.text or "" for e in [*shared, *self._sheets.values()] for t in e.iter(f"{_X}t"))
        self._language = guess_language(" ".join(islice(texts, _SAMPLE_STRINGS)))
        self._characters = 0

    def grid(self, part: str, name: str) -> Grid:
        sheet = self._sheets[part]
        merges = (range_boundaries(e.get("ref", "")) for e in sheet.iter(f"{_X}mergeCell"))
        spans = {
            (top, left): (bottom - top + 1, right - left + 1)
            for left, top, right, bottom in merges
            if left and top and right and bottom
        }
        filtered = _filtered([sheet, *self._archive.related_xml(part, "table")])
        cells, hidden, number = [], set(), 0
        for row in sheet.iterfind(f"{_X}sheetData/{_X}row"):
            number, column = max(whole_number(row.get("r"), number + 1), 1), 0
            if is_on(row.get("hidden")) and not any(number in rows for rows in filtered):
                hidden.add(number - 1)
            for cell in row.iterchildren(f"{_X}c"):
                column = coordinate_to_tuple(place)[1] if (place := cell.get("r")) else column + 1
                if len(cell) and not is_blank(items := self._items(cell)):
                    span = spans.get((number, column), (1, 1))
                    cells.append(GridCell(number - 1, column - 1, items, *span))
        filled = {cell[:2] for cell in cells}
        cells += (cell for cell in _pictures(self._archive, part) if cell[:2] not in filled)
        return Grid(cells, frozenset(), name, frozenset(hidden), _hidden_columns(sheet))

    def _items(self, cell: Element) -> list[Item]:
        index, kind = whole_number(cell.get("s"), 0), cell.get("t", "n")
        type_, code = self._styles[index] if index < len(self._styles) else (Type(), "General")
        saved, formula = cell.findtext(f"{_X}v") or "", cell.findtext(f"{_X}f")
        passage = Passage()
        if kind == "inlineStr" or (kind == "s" and saved):
            self._string(self._strings[int(saved)] if kind == "s" else cell, type_, passage)
        elif not saved and formula is not None and kind != "str":
            message = f'the formula "={shorten(formula)}" has no saved value'
            hint = "Open the workbook in a spreadsheet program, and save it again."
            return [Alert("formula-without-value", message, hint)]
        elif saved and kind == "b":
            passage.add(phrases("office", self._language)["booleans"][is_on(saved)], type_)
        elif saved and kind in ("n", "d"):
            moment = datetime.fromisoformat(saved).replace(tzinfo=None) if kind == "d" else None
            number = (moment - self._epoch) / timedelta(days=1) if moment else float(saved)
            shown = is_date(code) and show_date(number, code, self._language, self._epoch)
            passage.after += date_alerts(shown) if shown else []
            passage.add(shown or with_one_reading(show_number(number, code)), type_)
        else:
            passage.add(unescape(saved), type_)
        return passage.items(Role())

    def _string(self, string: Element, type_: Type, passage: Passage) -> None:
        for text in string.iter(f"{_X}t"):
            holder = text.getparent()
            if holder is not None and holder.tag != f"{_X}rPh":  # a pronunciation is not shown
                font = holder.find(f"{_X}rPr")
                words = unescape(text.text or "").replace("\r\n", "\n").replace("\r", "\n")
                passage.add(words, type_ if font is None else _type(font))
                self._characters += len(words)
        if self._characters > limits.UNPACKED_BYTES:
            raise too_large()  # one long shared string, in many cells


def _styles(root: Element) -> Iterator[tuple[Type, str]]:
    """The type and the number format of each cell style."""
    fonts = dict(enumerate(map(_type, root.iterfind(f"{_X}fonts/{_X}font"))))
    own = root.iterfind(f"{_X}numFmts/{_X}numFmt")
    codes = BUILTIN_FORMATS | {
        whole_number(e.get("numFmtId"), 0): e.get("formatCode", "") for e in own
    }
    for style in root.iterfind(f"{_X}cellXfs/{_X}xf"):
        font, code = (whole_number(style.get(name), 0) for name in ("fontId", "numFmtId"))
        yield fonts.get(font, Type()), codes.get(code) or "General"


def _type(font: Element) -> Type:
    found = {child.tag.removeprefix(_X): child.get("val", "1") for child in font}
    style = BOLD * is_on(found.get("b")) | ITALIC * is_on(found.get("i"))
    style |= RAISED * (found.get("vertAlign") == "superscript")
    return Type(
        style,
        Face(font=found.get("name") or found.get("rFont", "")),
        struck=is_on(found.get("strike")),
    )


def _filtered(roots: list[Element]) -> list[range]:
    """The rows under each filter that is in use. A filter hides rows only for the moment."""
    filters = (e for root in roots for e in root.iterchildren(f"{_X}autoFilter") if len(e))
    bounds = (range_boundaries(each.get("ref", "")) for each in filters)
    return [range(top or 1, (bottom or limits.TABLE_CELLS) + 1) for _, top, _, bottom in bounds]


def _hidden_columns(sheet: Element) -> frozenset[int]:
    stretches = [
        (whole_number(e.get("min"), 1) - 1, min(whole_number(e.get("max"), 0), _LAST_COLUMN))
        for e in islice(sheet.iterfind(f"{_X}cols/{_X}col"), _LAST_COLUMN)
        if is_on(e.get("hidden"))
    ]
    return frozenset(column for first, end in stretches for column in range(max(first, 0), end))


def _pictures(archive: Archive, part: str) -> Iterator[GridCell]:
    """The pictures that lie over a worksheet, each in the cell under its top left corner."""
    passages: defaultdict[tuple[int, ...], Passage] = defaultdict(Passage)
    for drawing in archive.related_xml(part, "drawing"):
        for anchor in drawing.iterfind("*[{*}pic][{*}from]"):
            place = (
                whole_number(anchor.findtext(f"{{*}}from/{{*}}{axis}"), 0)
                for axis in ("row", "col")
            )
            description = "".join(name.get("descr", "") for name in anchor.iter("{*}cNvPr"))
            passages[tuple(place)].picture(description)
    return (GridCell(row, column, each.items(Role())) for (row, column), each in passages.items())


def _beside(archive: Archive, part: str) -> Iterator[Item]:
    """The text boxes and comments of a worksheet."""
    for drawing in archive.related_xml(part, "drawing"):
        for paragraph in drawing.iter(f"{_DRAWING}p"):
            if not any(outer.tag.endswith("}Fallback") for outer in paragraph.iterancestors()):
                passage = Passage()
                for piece in paragraph.iter(f"{_DRAWING}t", f"{_DRAWING}br"):
                    passage.add(piece.text or "" if piece.tag.endswith("t") else "\n", Type())
                yield from passage.items(Role())
    for comments in archive.related_xml(part, "comments"):
        for comment in comments.iter("{*}comment"):
            yield Aside("comment", "".join(text.text or "" for text in comment.iter("{*}t")))
