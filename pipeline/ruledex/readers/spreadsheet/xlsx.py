"""Excel workbooks (XLSX).

Each worksheet is a table, titled by its name unless that is a default one (`Feuil1`) or the sheet
is the only one. Cells are read as they are shown, with their merges and emphasis. A formula gives
the value saved with it. Text boxes follow their table, and comments are page furniture.

Warnings: `formula-without-value` for a formula that was never computed, and `range-as-date` for a
date shown without its day or year, which is what Excel makes of a typed `1-3`.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import date, datetime, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import FORMAT_DATE_XLSX14, is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

# The public ways to a sheet fill in every blank cell, or leave out merges and formulas.
from openpyxl.worksheet._reader import WorkSheetParser

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.core.language import guess_language, phrases
from ruledex.core.words import shorten
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.document.tree import Document
from ruledex.readers.office.archive import Archive, damaged, too_large
from ruledex.readers.office.building import lay_out
from ruledex.readers.office.items import (
    Alert,
    Aside,
    Grid,
    GridCell,
    Item,
    Passage,
    Role,
    Type,
    date_alerts,
    is_blank,
)
from ruledex.readers.spreadsheet.number_formats import show_date, show_number

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SAMPLE_STRINGS = 2_000


def read_xlsx(data: bytes) -> Document:
    vetted = _vetted(Archive(data))
    try:
        # openpyxl warns about features that hold no text, and prints some of its errors.
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            book = load_workbook(
                vetted, read_only=True, data_only=True, keep_links=False, rich_text=True
            )
            sheets = list(_each_once(book.worksheets))
    except (RuledexError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a bad workbook
        raise damaged(f"its workbook cannot be read ({shorten(str(error))})") from None
    if sum(sheet.characters for sheet in sheets) > limits.UNPACKED_BYTES:
        raise too_large()  # one long shared string, in many cells
    texts = (str(cell["value"])[:200] for sheet in sheets for cell in sheet.cells[:_SAMPLE_STRINGS])
    language = guess_language(" ".join(texts))
    items: list[Item] = []
    archive = Archive(data)
    for sheet in sheets:
        items += (sheet.grid(language), *_beside(archive, sheet.part))
    return lay_out(items, book.properties.title)


def _vetted(archive: Archive) -> io.BytesIO:
    """The XML parts alone, once they have passed the archive's checks."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for name in archive.names():
            if name.endswith((".xml", ".rels")):
                copy.writestr(zipfile.ZipInfo(name), archive.read(name))
    return packed


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        # A formula whose saved value is an empty text has the type `str`.
        if cell["value"] is None and len(element) and element.get("t") != "str":
            cell["formula"] = element.findtext("{*}f")
        return cell


class _Sheet:
    """A worksheet's filled cells, read at once so that any damage shows at once."""

    def __init__(self, sheet: Any) -> None:
        self.part: str = sheet._worksheet_path
        self._name: str = sheet.title
        self._epoch = sheet.parent.epoch
        with sheet._get_source() as source:
            parser = _Parser(source, sheet._shared_strings, data_only=True, rich_text=True)
            self.cells: list[dict[str, Any]] = [
                cell
                for _, row in parser.parse()
                for cell in row
                if cell["value"] is not None or cell.get("formula") is not None
            ]
        self.characters = sum(len(str(cell["value"])) for cell in self.cells)
        self._spans = {
            (merge.min_row, merge.min_col): (merge.size["rows"], merge.size["columns"])
            for merge in (parser.merged_cells.mergeCell if parser.merged_cells else ())
        }
        self._styles: dict[int, tuple[Type, str]] = {}
        for style in {cell["style_id"] for cell in self.cells}:
            sample = ReadOnlyCell(sheet, 1, 1, None, style_id=style or 0)
            self._styles[style] = (_look(sample.font), sample.number_format or "General")

    def grid(self, language: str) -> Grid:
        cells = []
        for cell in self.cells:
            row, column = cell["row"], cell["column"]
            if not is_blank(items := self._items(cell, language)):
                spans = self._spans.get((row, column), (1, 1))
                cells.append(GridCell(max(row - 1, 0), column - 1, items, *spans))
        return Grid(cells, sheet=self._name)

    def _items(self, cell: dict[str, Any], language: str) -> list[Item]:
        look, code = self._styles[cell["style_id"]]
        content = cell["value"]
        passage = Passage()
        if content is None:
            message = f'the formula "={shorten(cell["formula"])}" has no saved value'
            hint = "Open the workbook in a spreadsheet program, and save it again."
            return [Alert("formula-without-value", message, hint)]
        if isinstance(content, bool):
            passage.add(phrases("office", language)["booleans"][content], look)
        elif isinstance(content, str | list):
            for run in [content] if isinstance(content, str) else content:
                text = unescape(str(run)).replace("\r\n", "\n").replace("\r", "\n")
                passage.add(text, _look(run.font) if hasattr(run, "font") else look)
        elif (moment := self._moment(content, code)) is not None:
            local = phrases("office", language)["short_date"]
            shown = show_date(moment, local if code == FORMAT_DATE_XLSX14 else code, language)
            passage.add(shown, look)
            passage.after += [] if ":" in shown else date_alerts(shown)
        elif isinstance(content, int | float):
            passage.add(show_number(content, "General" if is_date_format(code) else code), look)
        else:
            passage.add(str(content), look)
        return passage.items(Role())

    def _moment(self, content: Any, code: str) -> datetime | None:
        if not is_date_format(code):
            return None
        try:
            found = (
                from_excel(content, self._epoch) if isinstance(content, int | float) else content
            )
        except (OverflowError, ValueError):
            return None
        if isinstance(found, time):
            return datetime.combine(self._epoch, found)
        if isinstance(found, date) and not isinstance(found, datetime):
            return datetime.combine(found, time())
        return found if isinstance(found, datetime) else None


def _each_once(worksheets: list[Any]) -> Iterator[_Sheet]:
    """The limit on unpacked size counts each part once."""
    if len({sheet._worksheet_path for sheet in worksheets}) < len(worksheets):
        raise damaged("two worksheets share their cells")
    return map(_Sheet, worksheets)


def _look(font: Any) -> Type:
    style = BOLD * bool(font.b) | ITALIC * bool(font.i) | RAISED * (font.vertAlign == "superscript")
    return Type(style, struck=bool(font.strike))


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
