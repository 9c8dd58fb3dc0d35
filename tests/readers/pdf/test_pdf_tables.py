"""Tables with and without rules, and what only looks like one."""

import pytest

XS = [50, 200, 260]
HEADER = ["Nom", "Prix", "Effet"]
ROWS = [
    ["Corde", "2 po", "Permet de descendre une falaise\nsans faire de test"],
    ["Lanterne sourde des\ncontrebandiers", "12 po", "Éclaire à dix pas"],
    ["Perche", "1 po", ""],
    ["Filet", "3 po", "Entrave une bête"],
]
READ = [HEADER, *([cell.replace("\n", " ") for cell in row] for row in ROWS)]


def test_a_full_grid_with_wrapped_cells(pdf):
    pdf.grid([*XS, 450], 200, [HEADER, *ROWS])
    assert pdf.tables() == [READ]
    rows = pdf.document.blocks[0].rows
    assert [row.header for row in rows] == [True, False, False, False, False]
    assert [row.position.line for row in rows] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("style", ["bare", "padded", "rules", "shaded"])
def test_a_table_without_a_grid(pdf, style):
    y = 200
    for at, row in enumerate([HEADER, *ROWS]):
        height = 12 * max(len(cell.splitlines()) for cell in row) + 5 * (style == "padded")
        if style == "rules":
            pdf.rule(45, y - 9, 450, y - 9)
        if style == "shaded" and at % 2:
            pdf.box(45, y - 9, 405, height, shaded=True)
        pdf.row(XS, y, row, bold=not at)
        y += height
    pdf.text(50, y + 10, "Ces prix valent dans tous les villages de la côte, sauf en hiver.")
    assert pdf.outline()[:-1] == [READ]


def test_a_group_row_stays_in_its_table(pdf):
    rows = [HEADER, ["Outils", "", ""], ROWS[2], ["Pièges", "", ""], ROWS[3]]
    for at, row in enumerate(rows):
        pdf.row(XS, 200 + 12 * at, row, bold=at in (0, 1, 3))
    assert pdf.outline() == [rows]


def test_merged_cells(pdf):
    for x, y, width, height, text in [
        (50, 200, 100, 40, "Nom"),
        (150, 200, 200, 20, "Protection"),
        (150, 220, 100, 20, "Coups"),
        (250, 220, 100, 20, "Tirs"),
        (50, 240, 100, 20, "Cuir"),
        (150, 240, 100, 20, "1"),
        (250, 240, 100, 20, "0"),
    ]:
        pdf.box(x, y, width, height)
        pdf.text(x + 4, y + 13, text)
    assert pdf.outline() == [
        [["Nom", "Protection", "left"], ["up", "Coups", "Tirs"], ["Cuir", "1", "0"]]
    ]


@pytest.mark.parametrize("repeated", [False, True])
def test_a_table_runs_over_a_page(pdf, repeated):
    pdf.grid([*XS, 450], 700, [HEADER, *ROWS[:2]])
    pdf.page()
    pdf.grid([*XS, 450], 50, [HEADER] * repeated + ROWS[2:], header=repeated)
    assert pdf.tables() == [READ]
    assert [row.position.page for row in pdf.document.blocks[0].rows] == [1, 1, 1, 2, 2]
    assert [f.text for f in pdf.document.furniture] == ["Nom Prix Effet"] * repeated


def test_another_header_on_the_next_page_starts_another_table(pdf):
    pdf.grid([*XS, 450], 700, [HEADER, ROWS[2]])
    pdf.page()
    pdf.grid([*XS, 450], 50, [["Piège", "Coût", "Usage"], ROWS[3]])
    assert pdf.tables() == [[HEADER, ROWS[2]], [["Piège", "Coût", "Usage"], ROWS[3]]]


def test_a_row_cut_by_the_page_is_mended(pdf):
    pdf.grid([*XS, 450], 700, [HEADER, ["Corde", "2 po", "Permet de descendre une falaise"]])
    pdf.page()
    pdf.grid([*XS, 450], 50, [["", "", "sans faire de test"], ROWS[3]], header=False)
    assert pdf.tables() == [[HEADER, READ[1], ROWS[3]]]


@pytest.mark.parametrize("shaded", [False, True])
def test_boxes_side_by_side_are_no_table(pdf, shaded):
    for x, name, text in (50, "Brume", "On ne voit rien."), (300, "Crue", "Le gué disparaît."):
        pdf.box(x, 200, 200, 60, shaded)
        pdf.bold(x + 6, 218, name, 13)
        pdf.text(x + 6, 236, text)
    assert pdf.outline() == ["# Brume", "On ne voit rien.", "# Crue", "Le gué disparaît."]


@pytest.mark.parametrize("openers", [("Coût :", "Portée :", "Durée :"), ("1.", "2.", "3.")])
def test_labels_and_lists_set_with_tabs_are_no_table(pdf, openers):
    pairs = list(zip(openers, ["Deux points", "Dix pas", "Un tour"], strict=True))
    for at, pair in enumerate(pairs):
        pdf.row([50, 110], 200 + 12 * at, pair)
    assert pdf.outline() == [" ".join(pair) for pair in pairs]


def test_cards_without_borders_are_read_one_by_one(pdf):
    cards = [("Brume", "On ne voit rien."), ("Crue", "Le gué disparaît.")] * 2
    for at, (name, text) in enumerate(cards):
        pdf.bold(50 + 250 * (at % 2), 200 + 40 * (at // 2), name, 13)
        pdf.text(50 + 250 * (at % 2), 216 + 40 * (at // 2), text)
    assert pdf.outline() == [part for name, text in cards for part in (f"# {name}", text)]


@pytest.mark.parametrize("cut", [1, 2])
def test_a_lone_row_joins_its_table_over_the_page(pdf, cut):
    rows = [HEADER, ["Perche", "1 po", "Sonde la vase"], ROWS[3]]
    for at, row in enumerate(rows):
        if at == cut:
            pdf.page()
        pdf.row(XS, 400 + 12 * at, row, bold=not at)
    assert pdf.tables() == [rows]


def test_a_line_with_a_wide_gap_is_no_table(pdf):
    pdf.row(XS[:2], 200, ["Édition de poche", "Hiver"])
    assert pdf.outline() == ["Édition de poche Hiver"]


def test_a_wide_gap_in_a_cell_makes_no_inner_table(pdf):
    pdf.grid([*XS, 450], 200, [HEADER, ["Perche (+      )", "1 po", ""]])
    assert [block.text.plain for block in pdf.read().blocks[0].rows[1].cells[0].blocks] == [
        "Perche (+ )"
    ]


def test_rows_whose_cells_are_a_space_apart(pdf):
    rows = [["1-2", "Affamée"], ["3", "Curieuse"], ["4-6", "Craintive"]]
    for at, row in enumerate(rows):
        pdf.row([50, 67], 200 + 14 * at, row)
    assert pdf.outline() == [rows]


def test_a_table_set_against_the_border_of_a_cell_stays_in_it(pdf):
    pdf.grid([50, 150, 400], 200, [["Don", "Effet"]])
    pdf.box(50, 230, 100, 90)
    pdf.box(150, 230, 250, 90)
    pdf.row([54, 154], 242, ["Appel", "Des bêtes accourent."])
    pdf.grid([150, 220, 300], 260, [["Jet", "Loups"], ["6", "2"]])
    name, effect = pdf.read().blocks[0].rows[1].cells
    assert name.text.plain == "Appel"
    assert [cell.text.plain for cell in effect.blocks[1].rows[1].cells] == ["6", "2"]


def test_a_number_that_ends_a_cell_is_no_page_number(pdf):
    pdf.prose(50, 200, "La table suivante sert pour toutes les rencontres du marais.")
    pdf.page()
    pdf.text(50, 770, "Nombre de loups")
    pdf.text(50, 800, "14")
    assert pdf.outline()[-1] == "14"


def test_a_plain_header_at_the_top_of_each_page_is_no_page_header(pdf):
    rows = [["Perche", "1 po", "Sonde la vase"], ROWS[3], ["Barque", "9 po", "Porte trois héros"]]
    for row in rows:
        pdf.row(XS, 50, HEADER)
        pdf.row(XS, 63, row)
        pdf.row(XS, 76, [f"{row[0]} de luxe", *row[1:]])
        pdf.page()
    (table,) = pdf.tables()
    assert (table[0], table[1::2]) == (HEADER, rows)


def test_two_rows_that_no_rule_parts_are_two_if_each_has_its_number(pdf):
    pdf.grid([*XS, 450], 200, [HEADER, ["Gaffe\nNasse", "3\n6", "Repousse\nPiège"]])
    assert pdf.tables() == [[HEADER, ["Gaffe", "3", "Repousse"], ["Nasse", "6", "Piège"]]]
