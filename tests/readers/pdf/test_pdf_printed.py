"""PDFs made by Chromium and LibreOffice, from the sources in `printed/`."""

from functools import cache
from pathlib import Path

import ruledex
from ruledex.document.looks import Face
from ruledex.document.tree import Table
from ruledex.readers.pdf import read_pdf

PRINTED = Path(__file__).parent / "printed"


@cache
def document(name):
    return read_pdf((PRINTED / f"{name}.pdf").read_bytes())


def lines(name):
    return {b.text.plain: b for b in document(name).blocks if not isinstance(b, Table)}


def opening(name, start):
    return next(block for text, block in lines(name).items() if text.startswith(start))


def test_names_stand_apart_from_their_text_in_reading_order():
    names = [text for text, block in lines("chapter").items() if block.look.outline]
    assert names == [
        "Tricks of the Trade",
        "Trim the Wick",
        "Moth Call",
        "Wet Oil",
        "Shutter",
        "Borrowed Flame",
        "Lanterns of the Northern Watch Towers",
    ]


def test_faces_and_looks_are_as_printed():
    title, name, boxed = map(lines("chapter").get, ("Tricks of the Trade", "Moth Call", "Wet Oil"))
    assert (title.look.style, title.look.outline, title.look.centred) == ("H1", 1, True)
    assert [stretch.face for stretch in name.text.faces] == [Face("DejaVuSans", 8, "#990000")]
    assert (name.look.outline, name.look.centred, name.look.gap, name.look.box) == (2, False, 0, 0)
    assert boxed.look.fill == "#ffeecc"
    assert boxed.look.gap > 1
    assert boxed.look.box == opening("chapter", "A lantern that falls").look.box > 0


def test_boxes_tell_the_column_and_the_cell():
    (left,), (right,) = (lines("chapter")[name].position.boxes for name in ("Moth Call", "Shutter"))
    assert left.right < 0.5 < right.left
    assert right.bottom < left.top
    row = document("chapter").blocks[-1].rows[-1]
    (whole,), (cell,) = row.position.boxes, row.cells[1].blocks[0].position.boxes
    assert whole.page == cell.page == 2
    assert whole.left < cell.left < cell.right < whole.right


def test_white_signs_and_running_lines_are_furniture():
    assert [(found.kind, found.text) for found in document("chapter").furniture][:3] == [
        ("hidden", "¶ ¶ ¶ ¶ ¶"),
        ("page-header", "Lantern Keepers"),
        ("page-number", "· 1 ·"),
    ]


def test_a_drawn_icon_leaves_a_mark_and_a_warning():
    text = opening("chapter", "Spend").text.plain
    assert text.startswith("Spend ⍰ to draw")
    assert text.endswith("further than ⍰.")
    codes = [found.code for found in ruledex.extract(PRINTED / "chapter.pdf").diagnostics]
    assert codes.count("picture-unread") == 2


def test_slanted_labels_head_their_columns():
    rows = [[cell.text.plain for cell in row.cells] for row in document("chapter").blocks[-1].rows]
    assert rows[0] == ["", "Reach", "Oil used", "Weight"]
    assert rows[2] == ["Brass", "4", "⍰", "5"]


def test_each_card_of_a_grid_is_in_a_box_of_its_own():
    blocks = document("cards").blocks
    assert [block.look.box for block in blocks] == [box for box in range(1, 7) for _ in range(4)]
    assert [block.text.plain for block in blocks[:12:4]] == [
        "Pas de brume",
        "Garde du héron cendré des marais",
        "Ruade",
    ]


def test_the_copyright_of_each_card_is_in_no_record():
    collections = ruledex.extract(PRINTED / "cards.pdf").dataset.data["collections"]
    assert sum(map(len, collections.values())) == 6
    assert "Atelier" not in str(collections)


def test_tags_part_paragraphs_and_mark_the_header_of_a_lone_page():
    assert [(block.look.style, block.look.outline) for block in document("notes").blocks] == [
        ("H1", 1),
        ("H2", 2),
        ("P", 0),
        ("P", 0),
        ("H2", 2),
        ("P", 0),
    ]
    assert lines("notes")["Coup de perche"].text.faces[0].face.small_capitals
    assert opening("notes", "Chaque passager").look.indent == 2
    assert [found.text for found in document("notes").furniture] == ["Carnet du passeur"]
