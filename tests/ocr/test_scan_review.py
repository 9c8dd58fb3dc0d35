"""The review page of a scan."""

import io
from base64 import b64decode

from lxml import html
from PIL import Image

from ruledex.review.view import review_page
from scanned import saved, scan, weapons, write
from support import sheet


def picture(element):
    return Image.open(io.BytesIO(b64decode(element.get("src").partition(",")[2]))).convert("L")


def test_a_turned_scan_is_shown_upright_with_a_doubtful_value_beside_its_picture():
    def draw(canvas):
        weapons(canvas)
        write(canvas, 40, 250, "Une arme rouillée vaut 2S0 pièces au marché du port.")

    upright = scan(draw)
    root = html.fromstring(review_page(sheet(saved(upright.rotate(90, expand=True)), ".png")))
    page = picture(root.find(".//figure//img"))
    assert abs(page.width / page.height - upright.width / upright.height) < 0.05
    assert len(root.get_element_by_id("page-1").find_class("record")) > 3
    doubt = root.get_element_by_id("checks").find_class("doubt")[0]
    assert "l'ocr" in doubt.text_content().lower()
    detail = picture(doubt.find("img"))
    assert detail.getextrema()[0] < 100 and detail.width < page.width / 3
