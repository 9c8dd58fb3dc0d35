"""Readers keep how each line is set."""

from outline import document
from ruledex.document.looks import Face, Look


def faces(block):
    return [(block.text.plain[start:end], face) for start, end, face in block.text.faces]


def test_a_page_gives_tags_classes_and_inline_styles():
    name, body = document(
        "<html><style>.nom{color:#c00;font-variant:small-caps}</style>"
        '<p class="nom c12" align="center" style="font-size:24px">Brume</p>'
        '<p style="margin-left:2em"><u>Durée</u> 1 tour</p>',
        ".html",
    ).blocks
    assert name.look == Look("p.nom", centred=True)
    assert faces(name) == [("Brume", Face(size=18, colour="#cc0000", small_capitals=True))]
    assert body.look == Look("p", indent=2)
    assert faces(body) == [("Durée", Face(underlined=True)), ("1 tour", Face())]


def test_each_card_and_quotation_is_a_box():
    card = '<div class="spell-card"><h3>Brume</h3><div class="card-body">Cache.</div></div>'
    page = f"<html>{card}{card}<p>Fin.</p><blockquote>Exemple.</blockquote>"
    assert [block.look.box for block in document(page, ".html").blocks] == [1, 1, 2, 2, 0, 3]
    quotes = "# Sorts\n\n> ## Brume\n> Cache.\n\n> Givre\n\nFin."
    assert [block.look.box for block in document(quotes, ".md").blocks] == [0, 1, 1, 2, 0]


def test_text_gives_its_indent_and_its_extra_blank_lines():
    looks = [block.look for block in document("Brume\n\n    Cache.\n\n\nGivre\n").blocks]
    assert looks == [Look(), Look(indent=2), Look(gap=1)]
