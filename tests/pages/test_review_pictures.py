"""The review page of a PDF: its pictures, and what is drawn on them."""

import io
import re
from base64 import b64decode

import pypdfium2
import pytest
from lxml import html
from PIL import Image

from pages.grimoire import SPELLS, grimoire
from pages.sheets import parsed
from ruledex.review import view


def sides(element):
    """Left, top, right and bottom, in shares of the page."""
    top, right, bottom, left = (
        float(n) / 100 for n in re.findall(r"([-\d.]+)%", element.get("style"))
    )
    return left, top, 1 - right, 1 - bottom


def holds(outer, inner):
    (a, b, c, d), (left, top, right, bottom) = sides(outer), sides(inner)
    return a <= left and b <= top and right <= c and bottom <= d


def ink(figure, element):
    """The share of dark dots in the picture under an element."""
    picture = Image.open(io.BytesIO(b64decode(figure.find(".//img").get("src").partition(",")[2])))
    box = [side * size for side, size in zip(sides(element), picture.size * 2, strict=True)]
    shades = picture.convert("L").crop(box).histogram()
    return sum(shades[:128]) / sum(shades)


def turned(data, degrees):
    document, file = pypdfium2.PdfDocument(data), io.BytesIO()
    for page in document:
        page.set_rotation(degrees)
        page.set_cropbox(30, 10, 400, 560)
    document.save(file)
    return file.getvalue()


@pytest.mark.parametrize("degrees", [0, 90])
def test_each_record_is_framed_where_the_picture_prints_it(degrees):
    root = parsed(turned(grimoire(), degrees), ".pdf")
    for name, text in SPELLS.items():
        (article,) = root.xpath("//article[h4/span=$name]", name=name)
        figure = root.get_element_by_id(f"page-{article.get('data-pages')}")
        (frame,) = figure.xpath(".//*[@data-owner=$id]", id=article.get("id"))
        inside = [line for line in figure.find_class("printed") if holds(frame, line)]
        assert [line.text for line in inside if line.text in (*SPELLS, text)] == [name, text]
        assert all(ink(figure, line) > 0.03 for line in inside)


@pytest.mark.parametrize("degrees", [0, 90])
def test_what_was_not_read_is_marked_on_its_page(degrees):
    root = parsed(turned(grimoire(with_picture=True), degrees), ".pdf")
    figure = root.get_element_by_id("page-2")
    (picture,) = figure.find_class("picture")
    (footer,) = figure.find_class("unread")
    assert ink(figure, picture) > 0.2
    assert ink(figure, footer) > 0.03
    assert not root.get_element_by_id("page-1").find_class("picture")
    assert "Rien à vérifier" not in root.text_content()


def test_a_long_book_keeps_so_many_pictures_and_says_so(monkeypatch):
    monkeypatch.setattr(view, "MOST_PICTURES", 1)
    root = parsed(grimoire(), ".pdf")
    assert len(root.xpath("//figure//img")) == 1
    (bare,) = root.find_class("bare")
    assert "image omise" in bare.getparent().text_content()
    assert set(SPELLS) & {line.text for line in bare.find_class("printed")}


def test_the_page_needs_no_other_file_and_shows_only_the_pages_that_are_read():
    root = parsed(grimoire(), ".pdf", beside={"sheet.toml": "format_version = 1\npages = 2"})
    assert [caption.text for caption in root.iter("figcaption")] == ["page 2"]
    assert all(link.startswith(("data:", "#")) for _, _, link, _ in html.iterlinks(root))
