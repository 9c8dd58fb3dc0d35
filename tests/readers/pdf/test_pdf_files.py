"""Files that cannot be read, progress, and the promise that no word is lost."""

import random
from collections import Counter

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.document.tree import texts
from ruledex.readers.pdf import read_pdf


def refusal(data):
    with pytest.raises(RuledexError) as caught:
        read_pdf(data)
    return caught.value.diagnostic


def scan(pdf):
    pdf.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)


def test_a_scan_is_refused_with_the_command_that_installs_ocr(pdf):
    scan(pdf)
    found = refusal(pdf.data())
    assert found.code == "pdf-scanned"
    assert "scanned" in found.message
    assert "pip install '.[ocr]'" in found.hint


def test_a_scanned_page_gets_a_warning_but_a_background_does_not(pdf):
    scan(pdf)
    pdf.prose(
        50, 200, "La troupe avance deux fois moins vite dans la brume, de jour comme de nuit."
    )
    pdf.page()
    scan(pdf)
    assert [(d.code, d.position.page) for d in pdf.read().diagnostics] == [("pdf-scanned-pages", 2)]


def test_a_password_is_refused(new_pdf):
    pdf = new_pdf(encrypt="secret")
    pdf.text(50, 200, "Corde")
    assert refusal(pdf.data()).code == "file-encrypted"


def test_a_file_cut_short_is_refused(pdf):
    pdf.text(50, 200, "Corde")
    assert refusal(pdf.data()[:200]).code == "file-damaged"


def test_progress_and_the_limit_on_pages(pdf, monkeypatch):
    for name in ("Corde", "Filet"):
        pdf.text(50, 200, name)
        pdf.page()
    data, calls = pdf.data(), []
    read_pdf(data, lambda done, total: calls.append((done, total)))
    assert calls == [(1, 2), (2, 2)]
    monkeypatch.setattr(limits, "PAGES", 1)
    assert refusal(data).code == "limit-exceeded"


@pytest.mark.parametrize("seed", range(40))
def test_every_word_of_a_haphazard_layout_is_kept_once(pdf, seed):
    chance, drawn = random.Random(seed), []
    for _ in range(2):
        for _ in range(chance.randrange(25)):
            x, y = chance.randrange(40, 400, 60), chance.randrange(30, 700, 42)
            pdf.box(x, y, chance.choice([60, 180]), chance.choice([14, 42]), chance.random() < 0.3)
        places = [(x, y) for y in range(40, 800, 14) for x in range(44, 500, 60)]
        places = [place for place in places if chance.random() < (0.1, 0.4, 0.9)[seed % 3]]
        for x, y in sorted(places) if seed % 2 else places:
            drawn.append(f"{chance.choice('mM')}ot{len(drawn)}")
            chance.choice([pdf.text, pdf.bold])(x, y, drawn[-1], size=chance.choice([9, 10, 12]))
        pdf.page()
    document = pdf.read()
    read = [text.plain for text in texts(document.blocks)] + [f.text for f in document.furniture]
    assert Counter(" ".join(read).split()) == Counter(drawn)
