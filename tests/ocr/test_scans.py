"""A page gives the same rules from its picture as from its text."""

from functools import partial

import pytest
from PIL import Image, ImageOps

import ruledex
import scanned
from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers import read
from ruledex.readers.image import ocr
from ruledex.readers.image.reader import upright_picture
from scanned import SPELLS, WEAPONS, pasted, pdf, saved, scan, spells, weapons, write
from support import by_name, codes, run, sheet


def rows(data):
    [table] = read("page", data).document.blocks
    return [[cell.text.plain for cell in row.cells] for row in table.rows]


@pytest.mark.parametrize(
    ("draw", "tilt"), [(spells, 1.2), (weapons, -4), (partial(weapons, ruled=False), 0.6)]
)
def test_a_scan_gives_the_records_of_its_text_layer(draw, tilt):
    from_scan = sheet(pdf(pasted(scan(draw, tilt))), ".pdf")
    assert len(by_name(from_scan)) >= 3
    assert from_scan.data["collections"] == sheet(pdf(draw), ".pdf").data["collections"]
    assert all(found.severity == "info" for found in from_scan.diagnostics)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_each_kind_of_picture_is_read(kind):
    assert rows(saved(scan(weapons), kind)) == WEAPONS


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_is_turned_upright_and_its_boxes_lie_on_the_upright_picture(degrees):
    data = saved(scan(weapons, 2).rotate(degrees, expand=True))
    assert rows(data) == WEAPONS
    document = read("page.png", data).document
    picture = upright_picture(data, 1, document.turns[1]).convert("L")
    [box] = document.blocks[0].rows[4].cells[2].blocks[0].position.boxes
    width, height = picture.size
    crop = picture.crop(
        (box.left * width, box.top * height, box.right * width, box.bottom * height)
    )
    assert crop.getextrema()[0] < 100 and 1.5 < crop.width / crop.height < 2.5


def test_a_photo_in_poor_light_is_read():
    page = scan(weapons)
    width, height = page.size
    shadow = Image.linear_gradient("L").resize(page.size).point(lambda shade: shade // 2)
    photo = ImageOps.colorize(
        Image.composite(page.point(lambda _: 0), page, shadow), "#222", "#eed"
    )
    assert rows(saved(photo.resize((2 * width, 2 * height)), "JPEG")) == WEAPONS


def test_size_weight_slant_note_marks_and_light_type_are_seen():
    def draw(canvas):
        canvas.rect(30, scanned.HEIGHT - 66, 300, 22, fill=True)
        canvas.setFillGray(1)
        write(canvas, 40, 60, "Marais et tourbières", "Helvetica-Bold", 14)
        canvas.setFillGray(0)
        x = write(canvas, 40, 90, "La barque ")
        x = write(canvas, x, 90, "coule", "Helvetica-Bold")
        x = write(canvas, x, 90, " dans la ")
        x = write(canvas, x, 90, "tourbe noire", "Helvetica-Oblique")
        write(canvas, write(canvas, x, 90, " sur un jet de 4"), 86, "2", size=7)

    title, text = read("page.png", saved(scan(draw))).document.blocks
    assert title.text.plain == "Marais et tourbières" and title.text.is_all(BOLD)
    assert title.look.fill == "#000000"
    assert 1.3 < title.text.faces[0].face.size / text.text.faces[0].face.size < 1.5
    assert text.text.plain == "La barque coule dans la tourbe noire sur un jet de 4"
    styled = [(text.text.plain[run.start : run.end], run.style) for run in text.text.runs]
    assert styled == [("coule", BOLD), ("tourbe noire", ITALIC)]
    assert [mark.label for mark in text.text.marks] == ["2"]


def test_a_cell_that_breaks_its_column_is_read_again_with_a_doubt_on_its_record():
    misprinted = [*WEAPONS[:3], ["Faux", "1d10", "S"], *WEAPONS[4:]]
    compiled = sheet(saved(scan(partial(weapons, rows=misprinted))), ".png")
    assert by_name(compiled)["Faux"]["prix"] == 5
    [doubt] = [found for found in compiled.diagnostics if "read again" in found.message]
    assert (doubt.code, doubt.record) == ("doubtful-reading", by_name(compiled)["Faux"]["id"])


def test_a_pdf_may_mix_text_pages_scans_and_blank_scans():
    blank = Image.new("L", (1167, 834), 250)
    compiled = sheet(pdf(weapons, pasted(scan(spells, 1.2)), pasted(blank)), ".pdf")
    assert {"Merlin", *SPELLS} <= by_name(compiled).keys()
    warnings = [d for d in compiled.diagnostics if d.severity == "warning"]
    assert [(d.code, d.position.page) for d in warnings] == [("pdf-scanned-pages", 3)]


def test_a_table_that_is_a_picture_is_read_in_its_place_and_a_logo_is_not():
    def draw(canvas):
        write(canvas, 40, 30, "Voici les armes que vend le forgeron du bourg, les jours de foire.")
        pasted(scan(weapons).crop((90, 150, 970, 550)), (40, 100, 317, 144))(canvas)
        write(canvas, 40, 220, "Les prix sont en deniers, et le forgeron ne fait jamais crédit.")
        pasted(scanned.logo(), (40, 10, 120, 60))(canvas)

    above, table, below = read("page.pdf", pdf(draw)).document.blocks
    assert above.text.plain.startswith("Voici") and below.text.plain.startswith("Les prix")
    assert [[cell.text.plain for cell in row.cells] for row in table.rows] == WEAPONS


def test_a_folder_of_pictures_is_a_book_and_a_blank_page_a_warning(tmp_path):
    pages = {"p2.png": scan(weapons), "p10.png": scan(spells), "p11.png": Image.new("L", (99, 99))}
    (tmp_path / "livre").mkdir()
    for name, picture in pages.items():
        picture.save(tmp_path / "livre" / name)
    result = ruledex.build(tmp_path / "livre", output=tmp_path / "out", book=True)
    assert sum(result.sheets[0].records.values()) == len(WEAPONS) - 1 + len(SPELLS)
    warnings = [found for found in result.diagnostics if found.severity == "warning"]
    assert [(d.code, d.position.file) for d in warnings] == [("page-unread", "p11.png")]


def test_each_frame_of_a_tiff_is_a_page():
    data = saved(scan(weapons), "TIFF", save_all=True, append_images=[scan(spells)])
    assert {"Merlin", *SPELLS} <= by_name(sheet(data, ".tif")).keys()
    assert (
        by_name(
            sheet(data, ".tif", beside={"sheet.toml": 'format_version = 1\npages = "2"'})
        ).keys()
        == SPELLS.keys()
    )


def test_a_diff_reads_no_page_twice(tmp_path, monkeypatch):
    dearer = [*WEAPONS[:4], ["Merlin", "2d6", "150"], WEAPONS[5]]
    for name, table in ("old.pdf", WEAPONS), ("new.pdf", dearer):
        pages = scan(spells, 0.3), scan(partial(weapons, rows=table), 0.3)
        (tmp_path / name).write_bytes(pdf(*map(pasted, pages)))
    seen, see = [], ocr.see
    monkeypatch.setattr(ocr, "see", lambda picture: seen.append(1) or see(picture))
    for _ in range(2):
        changes = ruledex.diff(tmp_path / "old.pdf", tmp_path / "new.pdf").changes
        assert [change.name for change in changes] == ["Merlin"]
    assert len(seen) == 3


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (900, 700), "white"),
        Image.new("1", (1, 1)),
        Image.effect_mandelbrot((600, 500), (-2, -1, 1, 1), 40),
    ],
)
def test_a_picture_without_text_is_one_line(picture, tmp_path):
    picture.save(tmp_path / "photo.png")
    result = run("extract", tmp_path / "photo.png")
    assert result.exit_code == 2 and result.stderr.count("\n") == 1
    assert "picture-without-text" in result.stderr


def test_a_scan_in_a_folder_is_built_and_a_logo_is_not(tmp_path):
    scan(weapons).save(tmp_path / "armes.png")
    scanned.logo().save(tmp_path / "logo.png")
    result = ruledex.build(tmp_path, output=tmp_path / "out")
    assert result.ok and [each.path.name for each in result.sheets] == ["armes.png"]
    assert "no-records" not in codes(result)


def test_the_review_page_shows_the_picture_of_a_doubtful_value(tmp_path):
    misprinted = [*WEAPONS[:3], ["Faux", "1d10", "S"], *WEAPONS[4:]]
    scan(partial(weapons, rows=misprinted)).save(tmp_path / "armes.png")
    assert run("review", tmp_path / "armes.png", "-o", tmp_path / "page.html").exit_code == 0
    # The page, and the doubtful cell.
    assert (tmp_path / "page.html").read_text("utf-8").count("data:image/webp") >= 2


def texts(draw):
    return [block.text for block in read("page.png", saved(scan(draw, 0.7))).document.blocks]


def test_a_dark_band_takes_nothing_from_the_rows_above_and_below_it():
    names = "Pagaie épaisse", "Outils du passeur", "Hâloir à filets"

    def draw(canvas):
        for at, (name, paper, ink) in enumerate(
            zip(names, (0.77, 0.35, 1), (0, 1, 0), strict=True)
        ):
            canvas.setFillGray(paper)
            canvas.rect(38, scanned.HEIGHT - 63 - 12.5 * at, 300, 12.5, stroke=False, fill=True)
            canvas.setFillGray(ink)
            write(canvas, 40, 60 + 12.5 * at, name, size=9)

    assert " ".join(text.plain for text in texts(draw)) == " ".join(names)
    assert not any(text.marks for text in texts(draw))


def test_an_underline_leaves_the_letters_that_it_crosses_whole():
    title = "Quelques pirogues qui prennent la vague"

    def draw(canvas):
        end = write(canvas, 40, 60, title, "Helvetica-Bold", 14)
        canvas.line(40, scanned.HEIGHT - 61.4, end, scanned.HEIGHT - 61.4)

    assert [text.plain for text in texts(draw)] == [title]


def test_boxes_that_nearly_touch_are_read_row_by_row():
    boxes = [
        ("RAMER", "La barque avance de deux cases."),
        ("SONDER", "Le passeur trouve le fond du chenal."),
        ("AMARRER", "La barque reste au ponton."),
    ]

    def draw(canvas):
        canvas.setLineWidth(2)
        for at, (name, text) in enumerate(boxes):
            for x, width, words in (40, 110, name), (158, 200, text):
                canvas.rect(x, scanned.HEIGHT - 80 - 34.4 * at, width, 30)
                write(canvas, x + 8, 68 + 34.4 * at, words)

    assert rows(saved(scan(draw, 0.7))) == list(map(list, boxes))


def test_the_summary_does_not_blame_the_layout_for_a_doubt_of_ocr(tmp_path):
    misprinted = [*WEAPONS[:3], ["Faux", "1d10", "S"], *WEAPONS[4:]]
    scan(partial(weapons, rows=misprinted)).save(tmp_path / "armes.png")
    summary = run("build", tmp_path / "armes.png", "-o", tmp_path / "out").stdout
    assert "about the reading" in summary and "layout" not in summary
