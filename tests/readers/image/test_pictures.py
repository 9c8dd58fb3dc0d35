"""Pictures as they are opened, and what happens to them when OCR is not installed."""

import pytest
from PIL import Image

import ruledex
import scanned
from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.readers import read
from ruledex.readers.image import scanning
from ruledex.readers.image.pictures import frame_picture
from ruledex.readers.image.sorting import needs_ocr
from scanned import pasted, pdf, saved, scan, spells, weapons, write
from support import run


@pytest.fixture(autouse=True)
def _without_ocr(monkeypatch):
    monkeypatch.setattr(scanning, "find_spec", lambda _: None)


def refusal(data):
    with pytest.raises(RuledexError) as caught:
        read("page", data)
    return caught.value.diagnostic


def with_picture(picture):
    def draw(canvas):
        write(canvas, 40, 30, "Voici les armes que vend le forgeron du bourg, les jours de foire.")
        pasted(picture, (40, 100, 317, 144))(canvas)

    return pdf(draw)


def pictured_table():
    return with_picture(scan(weapons).crop((90, 150, 970, 550)))


def test_the_errors_give_the_command_that_installs_ocr():
    found = refusal(saved(scan(weapons))), refusal(pdf(pasted(scan(weapons))))
    assert [each.code for each in found] == ["format-unsupported", "pdf-scanned"]
    assert all("pip install '.[ocr]'" in each.hint for each in found)


def test_a_pictured_table_is_a_warning_and_an_illustration_is_not():
    [warning] = read("page.pdf", pictured_table()).document.diagnostics
    assert (warning.code, warning.position.page) == ("pdf-picture-unread", 1)
    assert not read("page.pdf", with_picture(scanned.logo())).document.diagnostics


def test_make_is_told_which_files_need_ocr():
    scans = saved(scan(spells, 1.5)), pdf(spells, pasted(scan(weapons))), pictured_table()
    others = saved(scanned.logo()), pdf(spells), with_picture(scanned.logo()), b"Arme", b"%PDF-"
    assert all(map(needs_ocr, scans)) and not any(map(needs_ocr, others))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
def test_a_file_cut_short_is_refused(kind):
    data = saved(scan(weapons), kind)
    with pytest.raises(RuledexError, match="file-damaged"):
        frame_picture(data[: len(data) // 2], 0)


def test_a_picture_past_the_limit_is_refused_unopened(monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 10_000)
    assert refusal(saved(Image.new("1", (101, 100)))).code == "limit-exceeded"


def test_exif_transparency_depth_and_a_faxs_dots_are_undone():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert frame_picture(saved(Image.new("L", (40, 20)), "JPEG", exif=exif), 0).size == (20, 40)
    assert frame_picture(saved(Image.new("RGBA", (4, 4))), 0).getpixel((0, 0)) == (255, 255, 255)
    deep = Image.new("I;16", (2, 1), 60_000)
    deep.putpixel((0, 0), 6_000)
    assert 20 < frame_picture(saved(deep), 0).getpixel((0, 0))[0] < 30
    assert frame_picture(saved(Image.new("1", (40, 20)), "TIFF", dpi=(200, 100)), 0).size == (
        40,
        40,
    )


def test_a_logo_fails_neither_a_build_nor_a_diff(tmp_path):
    for side in "ab":
        (tmp_path / side).mkdir()
        (tmp_path / side / "armes.tsv").write_text(
            "\n".join(map("\t".join, scanned.WEAPONS)), "utf-8"
        )
    scanned.logo().save(tmp_path / "a/armes.png")
    (tmp_path / "a/logo.svg").write_text("<svg/>")
    result = run("build", tmp_path / "a", "-o", tmp_path / "out", "--strict")
    assert result.exit_code == 0 and result.stderr.count("file-skipped") == 2
    assert not ruledex.diff(tmp_path / "a", tmp_path / "b").changes
    assert not ruledex.build(tmp_path / "a/armes.png", output=tmp_path / "out").ok
