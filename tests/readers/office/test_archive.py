import random
from contextlib import suppress

import pytest
from openpyxl import Workbook

from office_files import WORD, docx, odf, saved, unzipped, zipped
from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.readers import read
from ruledex.readers.office.archive import zip_format

TEXT = "<w:p><w:r><w:t>Vigie</w:t></w:r></w:p>"


def sample(kind):
    book = Workbook()
    book.active.append(["Vigie", 2])
    return {"docx": docx(TEXT), "odt": odf("<text:p>Vigie</text:p>"), "xlsx": saved(book)}[kind]


def refusal(data):
    with pytest.raises(RuledexError) as caught:
        read("sheet", data)
    return str(caught.value)


every_format = pytest.mark.parametrize("kind", ["docx", "odt", "xlsx"])


@every_format
def test_the_format_is_told_from_the_content(kind):
    assert zip_format(sample(kind)) == kind


@pytest.mark.parametrize(
    ("parts", "named"),
    [
        ({"ppt/presentation.xml": "<p/>"}, "PowerPoint"),
        ({"mimetype": "application/epub+zip", "META-INF/container.xml": "<c/>"}, "EPUB"),
        ({"notes.txt": "Vigie"}, "zip archive"),
        ({"content.xml": "?", "META-INF/manifest.xml": "<m:encryption-data/>"}, "password"),
    ],
)
def test_other_zips_are_named(parts, named):
    assert named in refusal(zipped(parts))


@every_format
def test_a_file_cut_short_is_damaged(kind):
    assert "file-damaged" in refusal(sample(kind)[:-40])


@every_format
def test_the_unpacked_size_is_bounded(kind, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 200)
    assert "unpacked size" in refusal(sample(kind))


def test_a_part_larger_than_it_states_is_not_unpacked():
    data = bytearray(zipped({"word/document.xml": b" " * 1_000_000}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (100).to_bytes(4, "little")
    assert "cannot be unpacked" in refusal(bytes(data))


@pytest.mark.parametrize("depth", [limits.NESTING, 5000])
def test_nesting_is_bounded(depth):
    assert "nesting" in refusal(docx("<w:sdt>" * depth + TEXT + "</w:sdt>" * depth))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused(tmp_path, encoding):
    (tmp_path / "other.txt").write_text("Ailleurs")
    prolog = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    body = f"<w:document {WORD}><w:body>{TEXT.replace('Vigie', '&e;')}</w:body></w:document>"
    assert "entities" in refusal(zipped({"word/document.xml": (prolog + body).encode(encoding)}))


@every_format
def test_random_damage_is_read_or_refused(kind):
    chance, whole = random.Random(7), sample(kind)
    outcomes = []
    for attempt in range(150):
        parts = unzipped(whole)
        name = chance.choice(sorted(parts))
        data = bytearray(parts[name] if attempt % 2 else whole)
        data[chance.randrange(4, len(data))] = chance.choice(b'<>"09a-\xff')
        with suppress(RuledexError):
            damaged = zipped({**parts, name: bytes(data)}) if attempt % 2 else bytes(data)
            outcomes.append(read("sheet", damaged).format)
    assert 0 < len(outcomes) < 150
