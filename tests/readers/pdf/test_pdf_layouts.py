"""What word processors, browsers and layout programs draw, each beside its look-alike."""

from itertools import pairwise

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from ruledex.readers.pdf.fonts import character

FOG = (
    "La brume monte des étangs dès la tombée du jour et cache les sentiers aux voyageurs qui "
    "ne portent ni lanterne ni corde, si bien que la troupe avance deux fois moins vite."
)
XS = [50, 200, 260]
HEADER = ["Nom", "Prix", "Effet"]
ROWS = [
    ["Corde", "2 po", "Retient une chute"],
    ["Perche", "1 po", "Sonde la vase"],
    ["Filet", "3 po", "Entrave une bête"],
    ["Barque", "9 po", "Porte trois héros"],
]


def table(pdf, rows, y=200, pitch=14, xs=XS):
    for at, row in enumerate(rows):
        pdf.row(xs, y + pitch * at, row, bold=not at)


@pytest.mark.parametrize("space", [2.8, 6])
def test_lines_drawn_word_by_word_are_prose(pdf, space):
    for y in (100, 140, 180):
        pdf.prose(50, y, FOG)
    lines = ["La troupe avance deux fois moins vite", "La troupe avance sans lanterne ni corde."]
    for at, line in enumerate(lines):
        x = 50
        for word in line.split():
            x = pdf.text(x, 220 + 12 * at, word) + space
    assert " ".join(pdf.outline()[3:]) == " ".join(lines)


def test_a_crowded_cell_is_parted_but_not_a_number_in_thousands(pdf):
    pdf.prose(50, 100, FOG)
    pdf.row([50, 200, 300], 200, ["Nom", "Rareté", "Prix"], bold=True)
    pdf.row([50, 200, 300], 214, ["Barque", "Commune", "200 po"])
    pdf.row([50, 200, 300], 228, ["Radeau", "Commune", "100 po"])
    name = "Grand navire de haute mer"
    x = 197 - pdf.canvas.stringWidth(name, "Helvetica", 10)
    pdf.row([x, 200, 292, 300], 242, [name, "Rare", "1", "500 po"])
    assert pdf.outline()[1][-1] == [name, "Rare", "1 500 po"]


def test_values_that_recur_on_another_page_make_no_table_of_contents(pdf):
    rows = [
        ["Nom", "Jet", "Rang"],
        *([f"Coup {n}", "Malus", str(2 + (n == "F"))] for n in "ABCDEF"),
    ]
    table(pdf, rows)
    pdf.page()
    pdf.text(50, 200, "Malus")
    assert pdf.outline()[0] == rows


@pytest.mark.parametrize("mark", ["colour", "underline", "border", "none"])
def test_colour_or_an_underline_makes_a_heading(pdf, mark):
    pdf.canvas.setFillColorRGB(0.7 * (mark == "colour"), 0, 0)
    end = pdf.text(50, 100, "Brume, ou brouillard")
    pdf.canvas.setFillGray(0)
    if mark in ("underline", "border"):
        pdf.rule(50, 101.5, end if mark == "underline" else 500, 101.5)
    pdf.prose(50, 118, FOG)
    assert pdf.outline() == ["# " * (mark in ("colour", "underline")) + "Brume, ou brouillard", FOG]


@pytest.mark.parametrize(
    ("font", "first"),
    [("Times-Bold", "# Option : brume"), ("Helvetica-Bold", "**Option : brume**")],
)
def test_bold_of_another_family_is_a_heading_even_if_smaller(pdf, font, first):
    pdf.text(50, 100, "Option : brume", font, 8.4)
    pdf.prose(50, 118, FOG)
    assert pdf.outline() == [first, FOG]


def test_a_bold_label_over_a_table_is_its_title(pdf):
    pdf.bold(50, 170, "Passeur : 12 pts")
    pdf.grid([*XS, 450], 180, [HEADER, ROWS[0]])
    pdf.bold(50, 280, "Coût : 3")
    pdf.prose(50, 300, FOG)
    assert pdf.outline() == ["# Passeur : 12 pts", [HEADER, ROWS[0]], "**Coût : 3**", FOG]


def test_each_size_of_title_has_its_level(pdf):
    for at, size in enumerate([30, 27, 24, 21, 18, 16, 14, 12, 14, 12]):
        pdf.bold(50, 60 + 70 * at, "Marais", size)
        pdf.prose(50, 80 + 70 * at, FOG)
    assert pdf.outline()[-4::2] == ["####### Marais", "######## Marais"]


@pytest.mark.parametrize(
    ("foot", "aside"), [("© Les Passeurs, www.example.org", True), ("Sauf en hiver.", False)]
)
def test_the_footer_of_a_single_page(pdf, foot, aside):
    pdf.prose(50, 200, FOG)
    pdf.text(50, 815, foot, size=8)
    assert pdf.outline() == [FOG] + [foot] * (not aside)
    assert [f.text for f in pdf.document.furniture] == [foot] * aside


def test_a_header_inside_a_double_page_border(pdf):
    for _ in range(2):
        pdf.box(20, 20, 555, 802)
        pdf.box(25, 25, 545, 792)
        pdf.text(250, 50, "Guide des marais")
        pdf.prose(50, 200, FOG)
        pdf.page()
    assert pdf.outline() == [FOG, FOG]


def test_tall_rows_whose_lines_are_shaded_again(pdf):
    rows = [HEADER, ["Corde\nDe Soie", *ROWS[0][1:]], *ROWS[1:]]
    for at, row in enumerate(rows):
        y = 200 + 50 * at
        if at % 2:
            pdf.box(45, y - 14, 400, 50, shaded=True)
            pdf.box(47, y - 9, 396, 12, shaded=True)
        pdf.row(XS, y, row, bold=not at)
    assert pdf.outline() == [[[cell.replace("\n", " ") for cell in row] for row in rows]]


def test_shaded_cells_make_a_grid_with_its_empty_column(pdf):
    rows = [[*row[:2], "", row[2]] for row in (HEADER, *ROWS)]
    edges = [50, 99, 144, 180, 300]
    for at, row in enumerate(rows):
        for x0, x1 in pairwise(edges) if at else ():
            pdf.box(x0, 190 + 14 * at, x1 - x0, 14, shaded=True)
        pdf.row([x + 1 for x in edges[:-1]], 200 + 14 * at, row, bold=not at)
    assert pdf.outline() == [rows]


def test_the_first_row_of_a_striped_table_is_not_more_of_its_header(pdf):
    for at, row in enumerate([HEADER, *ROWS]):
        if at in (2, 4):
            pdf.box(45, 188 + 17 * at, 400, 17, shaded=True)
        pdf.bold(50, 200 + 17 * at, row[0])
        pdf.row(XS[1:], 200 + 17 * at, row[1:], bold=not at)
    assert pdf.outline() == [[HEADER, *ROWS]]


def test_a_cell_centred_beside_a_wrapped_name(pdf):
    table(pdf, [["Nom", "Effet"], ROWS[0][::2]], pitch=16, xs=XS[:2])
    pdf.lines(50, 232, ["Lanterne", "Sourde"])
    pdf.text(200, 238, "Éclaire à dix pas")
    pdf.row(XS[:2], 260, ROWS[1][::2])
    assert pdf.outline()[0][2:] == [["Lanterne Sourde", "Éclaire à dix pas"], ROWS[1][::2]]


def test_a_long_group_row_in_italics(pdf):
    group = "Outils de passeur (à louer au village ou à acheter en ville)"
    table(pdf, [HEADER, ROWS[0], ["", "", ""], ROWS[1]])
    pdf.text(50, 228, group, "Helvetica-Oblique")
    assert pdf.outline() == [[HEADER, ROWS[0], [group, "left", "left"], ROWS[1]]]


def test_a_header_with_other_columns_starts_another_table(pdf):
    other = [["Bête", "Taille", "Allure"], ["Héron", "Petite", "Lente"], ["Loup", "Grande", "Vive"]]
    table(pdf, [HEADER, *ROWS[:2]])
    table(pdf, other, y=242, xs=[50, 130, 240])
    assert pdf.outline() == [[HEADER, *ROWS[:2]], other]


def test_a_bare_header_joins_its_grid_on_the_next_page(pdf):
    pdf.row([x + 4 for x in XS], 600, HEADER, bold=True)
    pdf.page()
    pdf.grid([*XS, 450], 200, ROWS[:2], header=False)
    assert pdf.tables() == [[HEADER, *ROWS[:2]]]


def test_fields_side_by_side_stay_out_of_the_table_under_them(pdf):
    for x, label, value in (50, "Garde", " 14"), (200, "Allure", " 9 m"):
        pdf.text(pdf.bold(x, 186, label), 186, value)
    table(pdf, [HEADER, *ROWS[:2]])
    assert pdf.outline() == ["**Garde** 14", "**Allure** 9 m", [HEADER, *ROWS[:2]]]


def test_numbered_lines_that_wrap_under_their_number_are_no_table(pdf):
    pdf.row([50, 80], 200, ["1", "La troupe avance."])
    pdf.row([50, 80], 212, ["2", "La troupe se perd dans la brume et doit attendre le lever du"])
    pdf.text(50, 224, "soleil pour repartir.")
    first, second, *_ = pdf.outline()
    assert first == "1 La troupe avance."
    assert second.startswith("2 La troupe se perd")


def test_a_note_written_over_the_last_row_is_no_part_of_it(pdf):
    note = "Ces prix valent dans tous les villages de la côte, sauf en hiver."
    pdf.grid([*XS, 450], 200, [HEADER, ROWS[0]])
    pdf.text(54, 257, note)
    assert pdf.outline() == [[HEADER, ROWS[0]], note]


def test_rules_part_the_items_of_a_one_column_list(pdf):
    items = ["Survie en marais", "Nage en eau vive", "Lecture des vents"]
    for at, item in enumerate(items):
        pdf.box(50, 200 + 12 * at, 90, 12)
        pdf.text(53, 209 + 12 * at, item)
    assert pdf.outline() == items


def test_linked_cards_keep_their_title_and_their_tab(pdf):
    pdf.canvas.setLineWidth(6)
    pdf.rule(100, 240, 350, 240)
    pdf.canvas.setLineWidth(1)
    for x, title in (50, ("PASSEUR", "AGUERRI")), (300, ("GUIDE DES", "MARAIS")):
        pdf.box(x, 200, 130, 90)
        pdf.bold(x + 20, 216, title[0], 13)
        pdf.bold(x + 20, 230, title[1], 13)
        pdf.lines(x + 6, 256, ["La troupe avance deux fois", "plus vite sous la pluie."])
        pdf.bold(x + 80, 294, "COÛT 5")
    text = ["La troupe avance deux fois plus vite sous la pluie.", "**COÛT 5**"]
    assert pdf.outline() == ["# PASSEUR AGUERRI", *text, "# GUIDE DES MARAIS", *text]


def test_a_rule_behind_the_text_of_a_box_makes_no_cells(pdf):
    pdf.box(45, 185, 260, 70)
    pdf.rule(150, 185, 150, 255)
    pdf.rule(45, 203, 305, 203)
    pdf.rule(230, 185, 230, 255)
    pdf.lines(50, 200, pdf.wrap(FOG, 250))
    pdf.text(240, 251, "Fin.")
    assert all(isinstance(block, str) for block in pdf.outline())


def test_a_rounded_box_drawn_side_by_side_holds_its_text(pdf):
    lines = pdf.wrap(FOG, 250)
    pdf.lines(50, 200, lines[:2])
    for y in (225, 275):
        pdf.rule(58, y, 292, y)
    for x in (50, 300):
        pdf.rule(x, 233, x, 267)
    pdf.lines(56, 245, ["Gardez une lanterne", "allumée."])
    pdf.lines(50, 295, lines[2:])
    assert pdf.outline()[-1].endswith("allumée.")


def test_titles_drawn_as_one_line_go_to_their_columns(pdf):
    pdf.bold(50, 100, "Brume", 14)
    pdf.bold(300, 100, "Crue", 14)
    left, right = (
        [f"- {name} de rang {n}." for n in range(10)] for name in ("Voile", "Grand flot")
    )
    pdf.lines(50, 120, left)
    pdf.lines(300, 120, right)
    assert pdf.outline() == ["# Brume", *left, "# Crue", *right]


@pytest.mark.parametrize(("rest", "read"), [("s", "Embarcadères"), ("de", "Embarcadère de")])
def test_a_word_broken_by_a_narrow_cell(pdf, rest, read):
    pdf.lines(50, 100, [f"{line} " for line in pdf.wrap(FOG, 170)])
    pdf.grid([50, 117, 250], 200, [HEADER[:2], [f"Embarcadère\n{rest}", "2 po"]])
    assert pdf.outline()[-1][1][0] == read


def test_a_space_drawn_inside_a_ligature_is_none(pdf):
    registerFont(TTFont("Vera", "Vera.ttf"))
    x = pdf.text(50, 100, "Un test difﬁ", "Vera")
    pdf.text(x - pdf.canvas.stringWidth(" ", "Vera", 10), 100, " cile, un déﬁ de plus.", "Vera")
    assert pdf.outline() == ["Un test difficile, un défi de plus."]


def test_private_codes_are_named_where_the_font_is_known():
    assert character(0xE09D, "Inter-Regular") == "+"
    assert character(0xE09D, "Icons") == "\ue09d"
    assert character(0xF733, "Minion") == "3"


def test_a_private_code_inside_a_word_gets_a_warning(pdf):
    font = TTFont("Private", "Vera.ttf")
    font.face.name = b"Private"
    for table_of in font.face.charToGlyph, font.face.charWidths:
        table_of[0xE123] = table_of[ord("+")]
    registerFont(font)
    pdf.text(50, 100, "Vous gagnez \ue1232 en nage.", "Private")
    assert [found.code for found in pdf.read().diagnostics] == ["pdf-unknown-characters"]
