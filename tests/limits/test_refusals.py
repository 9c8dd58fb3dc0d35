"""Past each limit, at its real value, the refusal is one line and fits in a small process."""

import io
import zipfile

import pypdfium2
import pytest
from openpyxl import Workbook

from capped import run_capped
from office_files import docx, odf, saved, unzipped, zipped
from ruledex.core import limits
from support import ROOT

WORD_TEXT = "<w:p><w:r><w:t>Vigie</w:t></w:r></w:p>"
ODF_TEXT = "<text:p>Vigie</text:p>"
WORKSHEET = "xl/worksheets/sheet1.xml"
DEEP = 20_000
WIDE = limits.CELL_SPAN + 1


def workbook(extra="", far_cell=None):
    book = Workbook()
    book.active.append(["Vigie", 2])
    for index in range(1, far_cell or 0):
        book.active.cell(index, index, "Cor")
    parts = unzipped(saved(book))
    sheet = parts[WORKSHEET].replace(b"</sheetData>", b"</sheetData>" + extra.encode())
    return zipped({**parts, WORKSHEET: sheet})


def inflated(data, part):
    """The same file, with enough spaces after one part to pass the limit once unpacked."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in unzipped(data).items():
            with archive.open(name, "w") as file:
                file.write(content)
                for _ in range(limits.UNPACKED_BYTES // 1_000_000 if name == part else 0):
                    file.write(b" " * 1_000_000)
    return packed.getvalue()


def blank_pdf(pages):
    document, packed = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(100, 100)
    document.save(packed)
    return packed.getvalue()


def page(cells, tables=1):
    return "<html>" + f"<table><tr>{cells}</table>" * tables


def word_cell(columns):
    span = f'<w:tcPr><w:gridSpan w:val="{columns}"/></w:tcPr>'
    return docx(
        f"<w:tbl><w:tr><w:tc>{span}{WORD_TEXT}</w:tc><w:tc>{WORD_TEXT}</w:tc></w:tr></w:tbl>"
    )


def odf_cell(attribute, row_attribute="", rows=1):
    cell = f"<table:table-cell {attribute}>{ODF_TEXT}</table:table-cell>"
    row = f"<table:table-row {row_attribute}>{cell}</table:table-row>"
    return odf(f"<table:table>{row * rows}</table:table>")


NESTING, SPAN, CELLS = limits.NESTING, limits.CELL_SPAN, limits.TABLE_CELLS
# A file's name: the limit that it passes, and how to make it.
PAST_A_LIMIT = {
    "unpacked.docx": (limits.UNPACKED_BYTES, lambda: inflated(docx(WORD_TEXT), "word/main.xml")),
    "unpacked.odt": (limits.UNPACKED_BYTES, lambda: inflated(odf(ODF_TEXT), "content.xml")),
    "unpacked.xlsx": (limits.UNPACKED_BYTES, lambda: inflated(workbook(), WORKSHEET)),
    "tags.docx": (limits.XML_TAGS, lambda: docx("<w:p/>" * limits.XML_TAGS)),
    "nested-lists.html": (NESTING, lambda: "<html>" + "<ul><li>Vigie" * DEEP),
    "nested-tables.html": (NESTING, lambda: "<html>" + "<table><tr><td>Vigie" * DEEP),
    "nested-quotes.md": (NESTING, lambda: "# Ruses\n\n" + "> " * DEEP + "Vigie"),
    "nested-lists.md": (NESTING, lambda: "# Ruses\n\n" + "- " * DEEP + "Vigie"),
    "nested-in-a-cell.txt": (NESTING, lambda: "Cor\t2\nFilet\t" + "<div>" * DEEP + "Vigie"),
    "nested.docx": (NESTING, lambda: docx("<w:sdt>" * DEEP + WORD_TEXT + "</w:sdt>" * DEEP)),
    "nested.odt": (NESTING, lambda: odf("<text:list>" * DEEP + ODF_TEXT + "</text:list>" * DEEP)),
    "columns.html": (SPAN, lambda: page(f'<td colspan="{WIDE}">Vigie<td>Cor')),
    "rows.html": (SPAN, lambda: page(f'<td rowspan="{WIDE}">Vigie<td>Cor' + "<tr><td>2" * WIDE)),
    "repeats.odt": (SPAN, lambda: odf_cell('table:number-columns-repeated="2000000000"')),
    "cells.odt": (
        CELLS,
        lambda: odf_cell(
            f'table:number-columns-repeated="{SPAN}"', f'table:number-rows-repeated="{SPAN}"', 9
        ),
    ),
    "cells.html": (CELLS, lambda: page(f'<td colspan="{SPAN}">Vigie' * 5_000)),
    "cells-of-many-tables.html": (
        CELLS,
        lambda: page(f'<td colspan="{SPAN}">Vigie' * 2 + "<tr><td>Cor<td>2" * 900, tables=200),
    ),
    "cells.csv": (CELLS, lambda: "Nom" + ";a" * 5_000 + "\nCor;2" * 5_000),
    "cells-of-many-tables.txt": (
        CELLS,
        lambda: ("RUSES\n\nNom" + "\ta" * 1_200 + "\nCor\t2" * 1_200 + "\n\n") * 100,
    ),
    "cells.xlsx": (CELLS, lambda: workbook(far_cell=5_000)),
    "pages.pdf": (limits.PAGES, lambda: blank_pdf(limits.PAGES + 1)),
}


def refusal(*args):
    result = run_capped("extract", *args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), (
        result.stderr
    )
    return result.stderr


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(name, tmp_path):
    limit, make = PAST_A_LIMIT[name]
    content = make()
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    message = refusal(tmp_path / name)
    assert name in message
    assert "error limit-exceeded" in message
    assert f"over the limit of {limit:,}." in message


def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES * 20)  # sparse: it takes no room on the disk
    assert f"over the limit of {limits.FILE_BYTES:,}" in refusal(tmp_path / "huge.txt")


def test_a_pattern_that_backtracks_is_stopped_and_named(tmp_path):
    (tmp_path / "sheet.txt").write_text(f"RUSES\n\nFeinte : {'a' * 60} !\n\nParade : un coup.\n")
    (tmp_path / "slow.toml").write_text(
        'format_version = 1\nname = "slow"\ntitle = "Slow"\n'
        '[collections.ruses]\ntitle = "Ruses"\nselect = { section = "ruses" }\n'
        '[collections.ruses.fields.word]\nlabel = "Mot"\ntype = "text"\nsource = "text"\n'
        "pattern = '^(?P<value>(?:a|aa)+)$'\n"
    )
    message = refusal(tmp_path / "sheet.txt", "--profile", tmp_path / "slow.toml")
    assert "slow.toml" in message
    assert f"ran for over {limits.PATTERN_SECONDS:g} s" in message


OVER_NOTHING = {
    "xlsx": lambda: workbook('<mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'),
    "docx": lambda: word_cell(2_000_000_000),
    "odt": lambda: odf_cell('table:number-columns-spanned="2000000000"'),
}


@pytest.mark.parametrize("kind", OVER_NOTHING)
def test_in_an_office_file_a_span_over_empty_columns_costs_nothing(kind, tmp_path):
    (tmp_path / "merged").write_bytes(OVER_NOTHING[kind]())
    assert "Vigie" in run_capped("extract", tmp_path / "merged").stdout


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_the_manual_states_each_limit(name):
    value = getattr(limits, name)
    shown = {"BYTES": f"{value / 1e6:g} MB", "SECONDS": f"{value:g} s"}
    cell = shown.get(name.rpartition("_")[2], f"{value:,}")
    assert f"| {cell} |" in (ROOT / "docs" / "formats.md").read_text("utf-8")
