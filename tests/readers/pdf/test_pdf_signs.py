"""Characters as they are shown: symbols, wrong encodings, hidden text, faces."""

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from ruledex.readers.pdf import calls
from ruledex.readers.pdf.encodings import recoded
from ruledex.readers.pdf.files import opened
from ruledex.readers.pdf.fonts import character, family
from ruledex.readers.pdf.objects import list_objects
from ruledex.readers.pdf.stems import Stems

SENTENCE = "Le héros de la cité subit des dégâts à la tête."


def font_named(name):
    font = TTFont(name, "Vera.ttf")
    font.face.name = name.encode()
    registerFont(font)
    return name


@pytest.mark.parametrize(
    ("code", "font", "sign"),
    [
        (0xF0B3, "SymbolMT", "≥"),
        (0xF061, "Symbol", "α"),
        (ord("×"), "Symbol", "×"),
        (0xF0E0, "Wingdings-Regular", "→"),
        (0xFC, "Wingdings", "✓"),
        (0xF050, "Wingdings2", "✓"),
        (0xF021, "Webdings", "\uf021"),
        (ord("a"), "ITCSymbolStd-Book", "a"),
        (0x19F, "Calibri", "ti"),
    ],
)
def test_a_symbol_font_gives_unicode_signs(code, font, sign):
    assert character(code, font) == sign


@pytest.mark.parametrize("name", ["Arial-BoldItalicMT", "ArialMT", "Arial,Bold", "ArialBold"])
def test_a_family_has_no_weight(name):
    assert family(name) == "Arial"


@pytest.mark.parametrize(
    "wrong",
    [
        SENTENCE,
        "".join(
            bytes([b]).decode("cp1252", "ignore") or chr(b) for b in SENTENCE.encode("mac-roman")
        ),
        SENTENCE.encode("cp1252").decode("mac-roman"),
        "".join(chr(0xF000 + byte) for byte in SENTENCE.encode("cp1252")),
        "".join(chr(b - (29 if b < 0x80 else 30)) for b in SENTENCE.encode("mac-roman")),
    ],
    ids=["right", "mac-as-windows", "windows-as-mac", "private", "glyph-numbers"],
)
def test_a_wrong_encoding_is_mended_in_its_font_alone(wrong):
    page = f"{wrong}ÈRE Žižka"
    assert recoded(page, lambda index: 1 + (index >= len(wrong))) == f"{SENTENCE}ÈRE Žižka"


def test_a_page_in_a_wrong_encoding_is_read(pdf):
    pdf.text(50, 300, "Le hÈros de la citÈ tombe ‡ terre.")
    assert pdf.outline() == ["Le héros de la cité tombe à terre."]


def test_the_letters_of_an_icon_font_are_marked_but_not_those_of_a_text_font(pdf):
    x = pdf.text(50, 300, "Dépensez ")
    pdf.text(pdf.text(x, 300, "d", font_named("HarbourIcons")), 300, ", puis ramez.")
    pdf.text(50, 340, "Ramez plus vite.", font_named("NeoSymbolText"))
    assert pdf.outline() == ["Dépensez ⍰d, puis ramez.", "Ramez plus vite."]


def test_an_icon_before_a_title_or_under_a_number_is_an_ornament(pdf):
    pdf.canvas.circle(55, 842 - 297, 6, fill=True)
    pdf.text(65, 300, "Abordage")
    pdf.canvas.circle(55, 842 - 337, 7)
    pdf.text(52.2, 340, "2")
    pdf.text(65, 336, "Lancez le grappin.")
    assert [block.text.plain for block in pdf.read().blocks] == ["Abordage", "2 Lancez le grappin."]


def test_text_that_cannot_be_seen_is_set_aside_but_not_white_on_a_shape(pdf):
    pdf.text(50, 300, "Vous ramez.")
    pdf.canvas.ellipse(30, 842 - 360, 130, 842 - 320, fill=True)
    pdf.canvas.setFillGray(1)
    pdf.text(47, 343, "Vous sombrez.")
    pdf.text(50, 400, "blanc")
    pdf.canvas.setFillGray(0)
    pdf.text(50, 440, "minuscule", size=1)
    assert pdf.outline() == ["Vous ramez.", "Vous sombrez."]
    assert [(f.kind, f.text) for f in pdf.document.furniture] == [("hidden", "blanc minuscule")]


def test_faked_italic_keeps_its_spaces(pdf):
    pdf.canvas.skew(0, 14)
    x = 50
    for word in ["Le", "passeur", "ne", "dort", "jamais."]:
        x = pdf.text(x, 500, word) + 2.8
    assert pdf.outline() == ["*Le passeur ne dort jamais.*"]


def test_a_stressed_phrase_that_fills_a_line_stays_in_its_sentence(pdf):
    pdf.text(50, 300, "Quand la cloche sonne trois fois dans la nuit, vous devenez")
    pdf.bold(50, 312, "invisible aux yeux de tous les gardes de la ville haute et")
    pdf.text(50, 324, "de leurs chiens.")
    assert len(pdf.outline()) == 1


def test_a_margin_note_comes_after_the_paragraph_beside_it(pdf):
    text = "Le passeur rame sans un mot et ne quitte jamais la rive des yeux. " * 9
    pdf.prose(50, 300, text, 260)
    pdf.text(400, 312, "Voir aussi la barque", size=7)
    pdf.text(400, 321, "et le bac à chaîne.", size=7)
    assert pdf.outline() == [text.strip(), "Voir aussi la barque et le bac à chaîne."]


def test_a_box_on_a_turned_page_is_where_it_is_shown(pdf):
    pdf.canvas.rotate(90)
    pdf.canvas.drawString(50, -100, "Vous ramez vers le nord.")
    (box,) = pdf.read().blocks[0].position.boxes
    assert (box.left, box.bottom) == pytest.approx((92 / 595, 792 / 842), abs=0.01)
    assert box.bottom - box.top > box.right - box.left


def test_a_bookmark_counts_only_where_its_words_are_printed(pdf):
    pdf.text(50, 300, "2. Le fleuve")
    pdf.text(50, 340, "La berge")
    pdf.canvas.bookmarkPage("here")
    pdf.canvas.bookmarkPage("there")
    pdf.canvas.addOutlineEntry("Le Fleuve", "here", 0)
    pdf.canvas.addOutlineEntry("Signet oublié", "there", 1)
    assert [block.look.outline for block in pdf.read().blocks] == [1, 0]


def test_the_weight_of_a_font_can_be_measured(pdf):
    pdf.text(50, 300, "Le passeur rame sans un mot vers la rive.", "Times-Roman")
    pdf.text(50, 320, "Traversée", "Times-Bold")
    pdf.text(50, 360, "Le fleuve", "Times-Italic", size=24)
    with opened(pdf.data()) as document:
        page = document[0]
        texts = list_objects(page).texts
        found = [Stems(page, texts).is_bold(calls.font_of(text)) for text in texts]
    assert found == [False, True, False]


def test_lines_wrapped_by_hand_are_one_sentence_but_a_list_is_not(pdf):
    pdf.prose(50, 200, "Le passeur rame sans un mot et ne quitte jamais la rive des yeux. " * 4)
    pdf.lines(50, 300, ["Vous regagnez un nombre de points", "égal à votre rang de passeur."])
    pdf.lines(50, 400, ["une rame en bois de frêne", "une corde de dix mètres"])
    assert [block.text.plain for block in pdf.read().blocks][1:] == [
        "Vous regagnez un nombre de points égal à votre rang de passeur.",
        "une rame en bois de frêne",
        "une corde de dix mètres",
    ]
