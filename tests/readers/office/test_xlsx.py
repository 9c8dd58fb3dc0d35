from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import WINDOWS_EPOCH

from office_files import furniture, outline, saved, stressed, unzipped, zipped
from ruledex.readers.spreadsheet.number_formats import show_date, show_number
from ruledex.readers.spreadsheet.xlsx import read_xlsx


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def read(book):
    return read_xlsx(saved(book))


def test_only_chosen_names_among_several_sheets_are_titles():
    book = workbook(["a"])
    book.active.title = "Armes"
    book.create_sheet("Vide")
    assert [table.title for table in read(book).blocks] == [None]
    book.create_sheet("Feuil3").append(["b"])
    assert [table.title and table.title.plain for table in read(book).blocks] == ["Armes", None]


def test_merges_blank_rows_and_row_numbers():
    book = workbook([], ["Armes"], [], ["Dague", 2.0])
    book.active.merge_cells("A2:Z2")
    [table] = read(book).blocks
    assert outline([table]) == [[["Armes", "left"], ["", ""], ["Dague", "2"]]]
    assert [row.position.line for row in table.rows] == [2, 3, 4]


def test_far_cells_cost_nothing():
    book = workbook(["a"])
    book.active["XFD1048576"].font = Font(b=True)
    assert outline(read(book).blocks) == [[["a"]]]
    book.active["XFD1048576"] = "z"
    [rows] = outline(read(book).blocks)
    assert (rows[0][0], rows[-1][-1], len(rows)) == ("a", "z", 12)


def test_lines_emphasis_and_comments():
    book = workbook(["Un\nDeux", CellRichText(TextBlock(InlineFont(b=True), "Vigie"), " de nuit")])
    book.active["A1"].font = Font(b=True)
    book.active["A1"].comment = Comment("À revoir", "MJ")
    document = read(book)
    lines, mixed = document.blocks[0].rows[0].cells
    assert outline(lines.blocks) == ["Un", "~ Deux"]
    assert (stressed(lines.text), stressed(mixed.text)) == (["Un Deux"], ["Vigie"])
    assert furniture(document) == [("comment", "À revoir")]


def test_a_formula_gives_its_saved_value_or_a_warning():
    parts = unzipped(saved(workbook(["Total", "=1+2"])))
    assert [found.code for found in read_xlsx(zipped(parts)).diagnostics] == [
        "formula-without-value"
    ]
    name = "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b"</f>", b"</f><v>3</v>")
    document = read_xlsx(zipped(parts))
    assert (outline(document.blocks), document.diagnostics) == ([[["Total", "3"]]], ())


def test_a_range_that_became_a_date_is_kept_as_shown_with_a_warning():
    book = workbook(["Le jet de la nuit", datetime(2024, 3, 1), datetime(2024, 3, 1)])
    book.active["B1"].number_format = "d-mmm"
    book.active["C1"].number_format = "dd/mm/yyyy"
    document = read(book)
    assert outline(document.blocks) == [[["Le jet de la nuit", "1-mars", "01/03/2024"]]]
    assert [(d.code, d.position.cell) for d in document.diagnostics] == [("range-as-date", 2)]


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (-1200, "General", "-1200"),
        (0.075, "0.0%", "7.5%"),
        (2.5, "0", "3"),
        (1.5, "0.00", "1.50"),
        (1.5, "0.##", "1.5"),
        (5, "00", "05"),
        (2, "+0;-0;0", "+2"),
        (-2, "\\+0;[Red]\\-0", "-2"),
        (0, '+0;-0;"-"', "-"),
        (0, "0;-0;", "0"),
        (1500, '#,##0" po"', "1500 po"),
        (3, 'General" m"', "3 m"),
        (3, "0.00\\ [$€-40C]", "3.00 €"),
        (26, '0"d"0', "2d6"),
        (0.5, "# ?/?", "1/2"),
        (2.25, "# ??/??", "2 1/4"),
        (100, '[=100]"00";00', "00"),
        (12345, "0.00E+00", "12345"),
        (7, "@", "7"),
    ],
)
def test_numbers_are_shown_as_their_format_says(number, code, shown):
    assert show_number(number, code) == shown


def test_m_is_a_month_or_a_minute():
    assert show_date(45352.587, "m-d h:mm AM/PM", "en", WINDOWS_EPOCH) == "3-1 2:05 PM"


def test_html_in_a_cell_is_read_as_in_a_text_file():
    cells = ["<b>Yole</b>&nbsp;", "<p>Un</p><p>Deux</p>", "<script>x</script>", "PV<Force", "R&D"]
    [table] = read(workbook(cells)).blocks
    [row] = table.rows
    assert [cell.text.plain for cell in row.cells] == ["Yole", "Un Deux", *cells[2:]]
    assert row.cells[0].text.runs == ((0, 4, 1),)
    assert [block.position[:3] for block in row.cells[1].blocks] == [(1, 1, 2)] * 2
