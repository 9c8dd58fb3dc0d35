"""Files that LibreOffice saved, and what only Word and Excel write."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.drawing.image import Image
from PIL import Image as Picture

from office_files import docx, furniture, odf, outline, saved, stressed, unzipped, zipped
from ruledex.core.diagnostics import RuledexError
from ruledex.document.looks import Face, Look
from ruledex.readers import read
from support import ROOT


def fixture(name):
    return read(name, (ROOT / "tests/fixtures/office" / name).read_bytes()).document


def word(*paragraphs):
    return read("a.docx", docx("".join(f"<w:p>{each}</w:p>" for each in paragraphs))).document


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("name", ["phare.docx", "phare.odt"])
def test_a_text_keeps_its_symbols_and_its_icons(name):
    document = fixture(name)
    *_, icons, table = outline(document.blocks)
    assert icons == "Brume → dépensez 2 ⍰ ou 1 burette."
    assert table == [["Lentille", "Usure"], ["Fêlée", "⍰"]]
    assert [found.code for found in document.diagnostics] == ["picture-unread"] * 2


@pytest.mark.parametrize("name", ["phare.docx", "phare.odt"])
def test_a_text_keeps_its_looks(name):
    _, title, _, first, second, _, body, table = fixture(name).blocks
    assert title.look == Look("Manoeuvre", centred=True, gap=1, fill="#ddeeff")
    assert title.text.faces[0].face == Face("Georgia", 15, "#802000", small_capitals=True)
    assert first.look == second.look == Look("Exemple", indent=1.7, box=1)
    assert body.text.faces[0].face.underlined
    assert table.rows[0].cells[0].blocks[0].look.fill == "#eeeeee"


@pytest.mark.parametrize("name", ["reserve.xlsx", "reserve.ods"])
def test_a_workbook_gives_what_it_shows_with_numbers_that_read_one_way(name):
    document = fixture(name)
    assert outline(document.blocks) == [
        [
            ["Denrée", "Prix", "Poids", "Durée"],
            ["Mèche", "3 écus", "1.5", "2:30"],
            ["Lentille", "12500 écus", "2.1250", "50:00"],
        ]
    ]
    hidden = [text for _, text in furniture(document)]
    assert hidden == ["Marge", "forte", "Contrebande", "faible", "Naufrageur"]
    assert {(d.severity, d.code) for d in document.diagnostics} == {("info", "hidden-cells")}


def test_a_picture_over_an_empty_cell_of_a_table_leaves_a_mark():
    book = Workbook()
    for row in (["Nom", "Vue"], ["Yole"]):
        book.active.append(row)
    for place in ("B2", "F9"):
        png = io.BytesIO()
        Picture.new("RGB", (4, 4)).save(png, "PNG")
        book.active.add_image(Image(png), place)
    assert outline(read("a.xlsx", saved(book)).document.blocks) == [[["Nom", "Vue"], ["Yole", "⍰"]]]


@pytest.mark.parametrize(("is_filtered", "rows"), [(True, 3), (False, 2)])
def test_rows_that_a_filter_hides_are_read(is_filtered, rows):
    book = Workbook()
    for name in ("Nom", "Yole", "Cotre"):
        book.active.append([name])
    book.active.row_dimensions[2].hidden = True
    book.active.auto_filter.ref = "A1:A3"
    if is_filtered:
        book.active.auto_filter.add_filter_column(0, ["Cotre"])
    assert len(read("a.xlsx", saved(book)).document.blocks[0].rows) == rows


@pytest.mark.parametrize(
    ("equation", "shown"),
    [
        ("[2×]<m:d><m:e>[a+3]</m:e></m:d>", "2×(a+3)"),
        ("[1]<m:f><m:num>[1]</m:num><m:den>[2]</m:den></m:f>", "1 1/2"),
        (
            '<m:d><m:dPr><m:begChr m:val="⌊"/><m:endChr m:val="⌋"/></m:dPr><m:e>[a]</m:e></m:d>',
            "⌊a⌋",
        ),
        ("<m:rad><m:deg>[3]</m:deg><m:e>[a-1]</m:e></m:rad>", "∛(a-1)"),
        ("<m:sSup><m:e>[2]</m:e><m:sup>[n+1]</m:sup></m:sSup>", "2^(n+1)"),
    ],
)
def test_word_equations(equation, shown):
    runs = equation.replace("[", "<m:r><m:t>").replace("]", "</m:t></m:r>")
    assert outline(word(f"<m:oMath>{runs}</m:oMath>").blocks) == [shown]


def test_an_opendocument_formula_is_read_from_its_own_part():
    link = 'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="./Object 1"'
    parts = unzipped(odf(f"<text:p>Vaut <draw:frame><draw:object {link}/></draw:frame>.</text:p>"))
    parts["Object 1/content.xml"] = (
        '<?xml version="1.0"?>\n<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>'
        "<msqrt><mi>PV</mi></msqrt><annotation>sqrt PV</annotation></semantics></math>"
    )
    assert outline(read("a.odt", zipped(parts)).document.blocks) == ["Vaut √PV."]


def test_old_checkboxes():
    def box(state):
        data = f"<w:ffData><w:checkBox>{state}</w:checkBox></w:ffData>"
        begin = f'<w:fldChar w:fldCharType="begin">{data}</w:fldChar>'
        return f'<w:r>{begin}<w:fldChar w:fldCharType="end"/></w:r>'

    boxes = box('<w:default w:val="0"/><w:checked/>'), box('<w:default w:val="0"/>')
    assert outline(word(*boxes).blocks) == ["☒", "☐"]


def test_an_inserted_page_is_named_as_the_cause():
    with pytest.raises(RuledexError, match="altChunk"):
        read("a.docx", docx("<w:altChunk/>"))


def test_markup_typed_in_word():
    pasted = word(run("# Port"), run("## Quai"), run("**Gîte** : penche."))
    assert outline(pasted.blocks) == ["# Port", "## Quai", "Gîte : penche."]
    mixed = word(run("Port", "<w:b/>"), run("**Gîte** : rang*2"), run("&lt;b>Erre&lt;/b> : 1*"))
    assert [stressed(block.text) for block in mixed.blocks] == [["Port"], ["Gîte"], ["Erre"]]
    assert outline(mixed.blocks)[1:] == ["Gîte : rang*2", "Erre : 1*"]
