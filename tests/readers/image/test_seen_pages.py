"""From what OCR saw to a document. The scans are written here, so no engine is needed."""

import pytest

from ruledex.document.rich import BOLD
from ruledex.readers.image import reader
from ruledex.readers.image.scans import Scan, SeenLine, SeenWord
from scanned import logo, saved
from support import by_name, sheet

PROSE = [
    "La barge remonte le fleuve",
    "tant que le vent reste au sud",
    "et que les haleurs ont du pain.",
    "Chaque jour, le pilote lance",
    "un dé pour lire le courant.",
]


def line(x, y, text, height=20.0, stem=2.4, figures="", **unsure):
    words = []
    for word in text.split():
        words.append(SeenWord(word, x, x + 13 * len(word), rival=word, stem=stem, slant=-0.3))
        x += 13 * len(word) + 9
    for name, value in unsure.items():
        setattr(words[-1], name, value)
    return SeenLine(words, y, height / 0.72, capitals=height, evidence=4, figures=figures)


def table(last):
    rows = [("Corde", "3"), ("Gaffe", "8"), ("Rame", "12"), ("Ancre", "40")]
    lines = [line(100, 100, "Objet", stem=4), line(500, 100, "Prix", stem=4)]
    for at, (name, price) in enumerate(rows):
        lines += line(100, 150 + 50 * at, name), line(500, 150 + 50 * at, price)
    return [*lines, line(100, 350, "Voile"), last]


@pytest.fixture
def compiled(monkeypatch):
    def compile_lines(lines):
        monkeypatch.setattr(reader, "is_installed", lambda: True)
        monkeypatch.setattr(reader, "scan_all", lambda *_: [Scan(1654, 2339, 2339, lines=lines)])
        return sheet(saved(logo()), ".png")

    return compile_lines


def doubts(compiled):
    return [
        (d.record, d.message)
        for d in compiled.diagnostics
        if "OCR" in d.message or "read again" in d.message
    ]


def test_noisy_sizes_become_the_few_that_the_page_has(compiled):
    heights = 19.4, 20.5, 20.0, 19.8, 20.6
    lines = [line(100, 200 + 34 * at, text, heights[at]) for at, text in enumerate(PROSE)]
    title, *text = compiled([line(100, 120, "Halage", 28, 5.5), *lines]).reading.document.blocks
    assert len({part.face for block in text for part in block.text.faces}) == 1
    assert title.text.is_all(BOLD) and not any(block.text.runs for block in text)


def test_two_columns_of_text_are_read_one_after_the_other(compiled):
    lines = [line(x, 200 + 34 * at, text) for at, text in enumerate(PROSE) for x in (100, 600)]
    blocks = compiled(lines).reading.document.blocks
    assert " ".join(block.text.plain for block in blocks) == " ".join(PROSE * 2)


@pytest.mark.parametrize(
    ("cell", "price", "said"),
    [
        (line(500, 350, "60"), 60, None),
        (line(500, 350, "60", confidence=0.93, rival="80"), 60, 'may be "80"'),
        (line(500, 350, "GO", figures="60"), 60, 'read again as "60"'),
    ],
)
def test_an_unsure_number_is_a_doubt_of_its_record(compiled, cell, price, said):
    done = compiled(table(cell))
    sail = by_name(done)["Voile"]
    assert sail["prix"] == price
    assert [(id_, said in text) for id_, text in doubts(done)] == [(sail["id"], True)] * bool(said)


def test_a_word_is_a_doubt_only_at_a_lower_confidence(compiled):
    for confidence, count in (0.93, 0), (0.6, 1):
        lines = [line(100, 200, PROSE[0], confidence=confidence, rival="fleure")]
        assert len(doubts(compiled([*lines, line(100, 234, PROSE[1])]))) == count
