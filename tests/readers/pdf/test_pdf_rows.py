"""Rows of tables without a grid: centred, touching, marked, tabbed, tagged, or cut by a page."""

import pytest

from ruledex.readers.pdf import to_document
from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.pages import to_page
from ruledex.readers.pdf.shapes import Drawing, Rect, Tag, Word

XS = [50, 150, 220]
HEADER = ["Nom", "Prix", "Effet"]
ROWS = [
    ["Corde de\nSoie", "2 po", "Descend une falaise\nSans test\nNi chute"],
    ["Perche", "1 po", "Sonde la vase\nDu marais"],
    ["Grand\nFilet\nLesté", "3 po", "Entrave"],
    ["Barque", "9 po", "Flotte"],
]
READ = [HEADER, *([cell.replace("\n", " ") for cell in row] for row in ROWS)]


def test_cells_centred_in_height(pdf):
    y = 200
    for at, row in enumerate([HEADER, *ROWS]):
        height = max(len(cell.splitlines()) for cell in row)
        for x, cell in zip(XS, row, strict=True):
            pdf.row([x], y + 6 * (height - len(cell.splitlines())), [cell], bold=not at)
        y += 12 * height + 5
    assert pdf.outline() == [READ]


def test_a_raised_mark_pushes_its_line_down_or_wraps_alone(pdf):
    pdf.row(XS, 200, HEADER, bold=True)
    pdf.row(XS, 218, ["Lanterne", "4 po", "Éclaire"])
    pdf.text(pdf.text(50, 232, "Sourde") + 1, 228, "A", size=7)
    pdf.row(XS, 250, ["Perche", "1 po", "Sonde la vase\nen silence"])
    pdf.row(XS, 280, ["Embarcation", "9 po", "Flotte"])
    pdf.text(50, 289, "B", size=7)
    pdf.row(XS, 310, ["Filet", "3 po", "Entrave"])
    names = [row.cells[0].text for row in pdf.read().blocks[0].rows[1:]]
    assert [(name.plain, *(mark.label for mark in name.marks)) for name in names] == [
        ("Lanterne Sourde", "A"),
        ("Perche",),
        ("Embarcation", "B"),
        ("Filet",),
    ]


def test_cells_that_nearly_touch_in_every_row(pdf):
    rows = [["Gué", "Dense", "+2"], ["Bois", "Dense", "+1"], ["Ruine", "Dense", "+3"]]
    for at, row in enumerate(rows):
        pdf.row([50, 120, 154], 200 + 16 * at, row)
    assert pdf.outline() == [rows]


def test_a_last_cell_that_wraps_back_to_the_margin(pdf):
    text = "vous poussez la cible de deux pas dans la direction de votre choix, puis vous"
    pdf.row([50, 90], 200, ["Coût", "Ruse"])
    for y, cost, name in (212, "1+", "Bourrade"), (236, "2", "Ruade"):
        pdf.row([50, 90], y, [cost, f"{name} : {text}"])
        pdf.text(50, y + 12, "prenez sa place sans riposte.")
    [table] = pdf.outline()
    assert table[1:] == [
        [cost, f"{name} : {text} prenez sa place sans riposte."]
        for cost, name in (("1+", "Bourrade"), ("2", "Ruade"))
    ]


def test_the_end_of_a_cell_alone_on_the_next_page(pdf):
    pdf.row(XS, 700, HEADER, bold=True)
    pdf.row(XS, 716, ["Perche", "1 po", "Sonde la vase"])
    pdf.row(XS, 732, ["Corde", "2 po", "Permet de descendre une"])
    pdf.page()
    pdf.text(220, 200, "falaise sans test.")
    pdf.text(50, 240, "Ces prix valent dans tous les villages de la côte, sauf en hiver.")
    table, _ = pdf.tables()
    assert table[-1] == ["Corde", "2 po", "Permet de descendre une falaise sans test."]


def test_another_table_starts_where_the_columns_move(pdf):
    first = [["Coût", "Ruse"], ["1", "Feinte"], ["2", "Ruade"], ["3", "Volte"]]
    second = [["Dé", "Incident"], ["1-3", "Chute"], ["4-6", "Entorse"]]
    for at, row in enumerate(first + second):
        pdf.row([50, 90 if row in first else 110], 200 + 16 * at, row)
    assert pdf.outline() == [first, second]


def test_ruled_tables_that_touch_are_two(pdf):
    first, second = [["Rang", "Titre"], ["1", "Page"]], [HEADER, *READ[4:], ["Lime", "1 po", "Use"]]
    pdf.grid([50, 100, 400], 200, first)
    pdf.grid([*XS, 400], 260, second)
    assert pdf.outline() == [first, second]


def test_a_shaded_row_of_several_lines_is_no_card(pdf):
    rows = [
        [str(at), "Le vent se lève sur la lande\net couche les herbes\nhautes."] for at in range(7)
    ]
    for at, row in enumerate(rows):
        for x, width in ((45, 25), (70, 200)) if at % 2 else ():
            pdf.box(x, 188 + 44 * at, width, 44, shaded=True)
        pdf.row([50, 80], 200 + 44 * at, row)
    assert pdf.outline() == [[[roll, text.replace("\n", " ")] for roll, text in rows]]


@pytest.mark.parametrize("agrees", [True, False])
def test_tags_part_cells_that_the_page_does_not_unless_they_are_wrong(agrees):
    rows = [["Jet", "Bête"], ["Un", "Loup"]]
    words, tags = [], {}
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            left, mcid = 50 + 23 * x, len(words)
            words.append(Word(text, left, left + 20, 200 + 12 * y, 10, 0, "Serif", " ", mcid=mcid))
            tags[mcid] = Tag("TD", mcid + 1, (1, y, x) if agrees else (1, x, y))
    page = to_page(1, Rect(0, 0, 595, 842), words, Drawing())
    page.tags = tags
    page.items = lay_out(page)
    blocks = to_document([page], {}, []).blocks
    tables = [block.rows for block in blocks if hasattr(block, "rows")]
    assert [[cell.text.plain for cell in row.cells] for t in tables for row in t] == rows * agrees
