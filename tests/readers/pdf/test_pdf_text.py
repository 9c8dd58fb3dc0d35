"""Words, paragraphs, headings and reading order."""

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

FOG = (
    "La brume monte des étangs dès la tombée du jour et cache les sentiers aux voyageurs qui "
    "ne portent ni lanterne ni corde, si bien que la troupe avance deux fois moins vite et que "
    "chacun doit rester à portée de voix de son voisin jusqu'au lever du soleil."
)
TIDE = (
    "Quand la marée recouvre la chaussée, les chariots restent au hameau et les bêtes de somme "
    "refusent de quitter la rive tant que personne ne marche devant elles avec une perche pour "
    "sonder la vase et marquer les trous les plus profonds du passage."
)


def test_wrapped_lines_make_one_paragraph_and_space_parts_two(pdf):
    pdf.prose(50, pdf.prose(50, 100, FOG) + 8, TIDE)
    assert pdf.outline() == [FOG, TIDE]
    assert [(b.position.line, b.position.page) for b in pdf.document.blocks] == [(1, 1), (2, 1)]


def test_short_lines_stay_apart_and_are_tight(pdf):
    pdf.lines(50, 100, ["Coût : 2", "Portée : 10 m", "Durée : un tour"])
    assert pdf.outline() == ["Coût : 2", "Portée : 10 m", "Durée : un tour"]
    assert [block.tight for block in pdf.document.blocks] == [False, True, True]


def test_a_cut_word_is_mended_and_a_compound_keeps_its_hyphen(pdf):
    pdf.lines(50, 100, ["Il réussit son dépla-", "cement puis sa contre-", "attaque."])
    assert pdf.outline() == ["Il réussit son déplacement puis sa contre-attaque."]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_columns_are_read_one_after_the_other(pdf, line_by_line):
    pdf.bold(150, 60, "Les dangers du marais et de la côte", 18)
    left, right = pdf.wrap(FOG, 170), pdf.wrap(TIDE, 170)
    drawn = [(x, at, t) for x, side in ((50, left), (250, right)) for at, t in enumerate(side)]
    for x, at, text in sorted(drawn, key=lambda entry: entry[1]) if line_by_line else drawn:
        pdf.text(x, 100 + 12 * at, text)
    assert pdf.outline() == ["# Les dangers du marais et de la côte", FOG, TIDE]


def test_a_paragraph_runs_over_three_columns_and_a_page(pdf):
    text = f"{FOG[:-1]}, et q{TIDE[1:]}"
    lines = pdf.wrap(text, 140)
    for column in range(3):
        pdf.lines(50 + 170 * column, 400, lines[5 * column : 5 * column + 5])
    pdf.page()
    pdf.lines(50, 200, lines[15:])
    assert pdf.outline() == [text]


def test_headings_are_ranked_and_a_wrapped_one_is_joined(pdf):
    pdf.bold(50, 80, "Petit traité des routes et", 20)
    pdf.bold(50, 104, "des gués", 20)
    pdf.bold(50, 140, "Voyages", 14)
    pdf.bold(50, 170, "Brume")
    pdf.bold(50, pdf.prose(50, 184, FOG) + 10, "Ne partez jamais seul.")
    assert pdf.outline() == [
        "# Petit traité des routes et des gués",
        "## Voyages",
        "### Brume",
        FOG,
        "**Ne partez jamais seul.**",
    ]


def test_bold_may_be_faked_by_drawing_twice_or_by_a_stroke(pdf):
    pdf.text(50, 100, "Parade.")
    pdf.text(pdf.text(50.3, 100, "Parade."), 100, " Vous bloquez un coup.")
    pdf.text(95, 130, "Vous frappez.")
    pdf.canvas.drawString(50, 842 - 130, "Riposte.", mode=2)
    assert pdf.outline() == ["**Parade.** Vous bloquez un coup.", "**Riposte.** Vous frappez."]


def test_a_raised_digit_is_a_note_mark_but_an_ordinal_is_text(pdf):
    x = pdf.text(pdf.text(50, 100, "Inflige 4"), 96, "1", size=6)
    x = pdf.text(pdf.text(x, 100, " au 2"), 96, "e", size=6)
    pdf.text(x, 100, " tour.")
    assert pdf.outline() == ["Inflige 4[^1] au 2e tour."]


def test_bullets_in_a_symbol_font_or_drawn_as_shapes(pdf):
    pdf.text(50, 100, "■", "ZapfDingbats")
    pdf.text(65, 100, "Une corde")
    pdf.canvas.circle(72, 842 - 109, 1.5, stroke=0, fill=1)
    pdf.text(80, 112, "de chanvre")
    assert pdf.outline() == ["- Une corde", "  - de chanvre"]


def test_display_type_reads_as_plain_words(pdf):
    pdf.canvas.setFont("Helvetica-Bold", 18)
    pdf.canvas.drawString(50, 780, "LES MARAIS", charSpace=5)
    pdf.canvas.drawString(0, 0, "", charSpace=0.001)
    pdf.bold(pdf.bold(50, 100, "B", 14), 100, "RUME", 11)
    x = pdf.text(50, 142, "L", size=28)
    lines = pdf.wrap(FOG[1:], 460)
    pdf.lines(x + 1, 130, lines[:2])
    pdf.lines(50, 154, lines[2:])
    assert pdf.outline() == ["# LES MARAIS", "## Brume", FOG]


def test_an_accent_drawn_over_a_letter_joins_it(pdf):
    x = pdf.text(50, 100, "Une f")
    pdf.text(x + 1, 100, "´")
    pdf.text(x, 100, "ee vaut 2^3 points.")
    assert pdf.outline() == ["Une fée vaut 2^3 points."]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_is_read_upright(pdf, angle):
    pdf.canvas.translate(297, 421)
    pdf.canvas.rotate(angle)
    pdf.canvas.translate(-297, -421)
    pdf.grid([150, 250, 350], 400, [["Nom", "Prix"], ["Corde", "2"]])
    pdf.prose(150, 300, FOG, 300)
    assert pdf.outline() == [FOG, [["Nom", "Prix"], ["Corde", "2"]]]


def test_running_lines_are_furniture_but_a_title_on_each_page_is_not(pdf):
    for number in (1, 2, 3):
        pdf.text(50, 30, "Guide des marais", size=8)
        pdf.bold(50, 70, f"Niveau {number}", 16)
        pdf.prose(50, 200, FOG)
        pdf.text(280, 810, f"Page {number} / 3")
        pdf.page()
    assert pdf.outline() == ["# Niveau 1", FOG, "# Niveau 2", FOG, "# Niveau 3", FOG]
    assert [(f.kind, f.text) for f in pdf.document.furniture if f.position.page == 2] == [
        ("page-header", "Guide des marais"),
        ("page-number", "Page 2 / 3"),
    ]


@pytest.mark.parametrize(("numbers", "listed"), [("23456", True), ("91517", False)])
def test_a_table_of_contents_is_furniture_but_a_price_list_is_not(pdf, numbers, listed):
    names = ["Corde", "Perche", "Lanterne", "Barque", "Filet"]
    for at, (name, number) in enumerate(zip(names, numbers, strict=True)):
        pdf.text(50, 200 + 14 * at, name)
        pdf.text(100, 200 + 14 * at, ". " * 35)
        pdf.text(300, 200 + 14 * at, number)
    for name in names:
        pdf.page()
        pdf.bold(50, 200, name, 14)
        pdf.prose(50, 220, FOG)
    table = [list(pair) for pair in zip(names, numbers, strict=True)]
    assert pdf.outline()[0] == ("# Corde" if listed else table)
    assert len(pdf.document.furniture) == 5 * listed


def test_a_font_without_a_real_name_is_asked_whether_it_is_bold(pdf):
    for name, file in ("F7", "Vera.ttf"), ("F8", "VeraBd.ttf"):
        font = TTFont(name, file)
        font.face.name, font.face.stemV, font.face.flags = name.encode(), 50, 4
        registerFont(font)
    pdf.text(pdf.text(50, 100, "Parade.", "F8"), 100, " Vous bloquez un coup.", "F7")
    assert pdf.outline() == ["**Parade.** Vous bloquez un coup."]


@pytest.mark.parametrize(("font", "first"), [("Courier", "# Eau, air"), ("Helvetica", "Eau, air")])
def test_another_typeface_makes_a_heading(pdf, font, first):
    pdf.text(50, 100, "Eau, air", font)
    pdf.prose(50, 116, FOG)
    assert pdf.outline() == [first, FOG]


def test_a_box_in_the_middle_of_a_sentence_comes_after_it(pdf):
    lines = pdf.wrap(FOG, 250)
    pdf.lines(50, 200, lines[:3])
    pdf.box(50, 235, 250, 40)
    pdf.prose(
        56, 250, "Gardez une lanterne allumée à la tête de la troupe et une autre derrière.", 238
    )
    pdf.page()
    pdf.lines(50, 200, lines[3:])
    assert pdf.outline()[0] == FOG


def test_a_value_at_the_foot_of_each_page_is_no_footer(pdf):
    for cost in (4, 2, 7):
        pdf.prose(50, 200, FOG)
        pdf.text(50, 780, f"Coût : {cost}")
        pdf.page()
    assert pdf.outline()[1::2] == ["Coût : 4", "Coût : 2", "Coût : 7"]
