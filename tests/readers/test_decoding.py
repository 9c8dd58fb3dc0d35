import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outline import document, outline
from ruledex.core.diagnostics import RuledexError
from ruledex.document.characters import clean
from ruledex.readers import read

SHEET = "ÉCUEIL\u00a0: l’équipage «\u00a0manœuvre\u00a0» à côté…\n\nGrêle : dégâts -2.\n"
READ = ["ÉCUEIL : l'équipage « manœuvre » à côté...", "Grêle : dégâts -2."]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac-roman"])
def test_encodings_and_line_ends(encoding, line_end):
    assert outline(SHEET.replace("\n", line_end).encode(encoding)) == READ


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("text", ["Un dé", "Mêlée", "Tir à vue", "Épée brisée", "Façon sûre"])
def test_a_few_accents_are_enough(text, encoding):
    assert outline(text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("data", "codes"),
    [
        (SHEET.encode().decode("cp1252").encode(), ["encoding-repaired"]),
        (SHEET.encode().decode("mac-roman").encode(), ["encoding-repaired"]),
        (SHEET.replace("Grêle : dégâts", "GrÃªle : dÃ©gÃ¢ts").encode(), ["encoding-repaired"]),
        (SHEET[:-20].encode("cp1252") + SHEET[-20:].encode(), ["encoding-mixed"]),
        (unicodedata.normalize("NFD", SHEET).encode(), []),
    ],
)
def test_damaged_text_is_repaired_and_reported(data, codes):
    assert outline(data) == READ
    assert [found.code for found in document(data).diagnostics] == codes


def test_lost_characters_are_reported():
    (found,) = document("Un\nd\ufffd").diagnostics
    assert (found.code, found.severity, found.line) == ("characters-lost", "warning", 2)


def test_a_page_states_its_charset():
    assert outline("<meta charset=iso-8859-2><p>Łódź".encode("iso-8859-2"), ".html") == ["Łódź"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("d´egˆats `a la mˆel´ee", "dégâts à la mêlée"),
        ("de´gaˆts de l'e´pe´e", "dégâts de l'épée"),
        ("l´arme et l´ennemi", "l'arme et l'ennemi"),
        ("«ﬂèche» « ﬁne »\x07\u200b", "« flèche » « fine »"),
        ("4¹, 9 m², 1ᵉʳ, pic²", "4[^1], 9 m², 1er, pic[^2]"),
        ("\x1b[32mSeuil\x1b[0m １２", "Seuil 12"),
        ("１．５ ２，５ １／２ ５０％", "1.5 2,5 1/2 50%"),
        ("ÂME, SÃO, ½, —", "ÂME, SÃO, ½, —"),
    ],
)
def test_characters(typed, expected):
    assert outline(typed) == [expected]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "<!DOCTYPE html><p>Un", "html"),
        ("a.pdf", "<table><tr><td>Un</table>", "html"),
        ("a.html", "<b>A</b>\tB\n<p>x</p>\t1", "text"),
        ("a.txt", "# A\n\n## B\n\nUn", "markdown"),
        ("a.txt", "A;B\nx;1\ny;2", "csv"),
        ("a.txt", "```csv\nA;B\nx;1\ny;2\n```\n", "csv"),
        ("a.csv", "A\tB\nx, y\t1", "tsv"),
        ("a.txt", "Un, deux\nTrois, quatre\nCinq, six", "text"),
        ("a.csv", "RÈGLES\n\nVirer : tournez, puis avancez.\n\nFin", "text"),
        ("a.txt", "[Règles]\n\nVirer [1 PA]", "text"),
    ],
)
def test_content_outweighs_the_extension(name, text, expected):
    assert read(name, text.encode()).format == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\t\n", "empty"),
        (bytes(range(256)) * 4, "binary"),
        (b"{\\rtf1 Un}", "RTF"),
        (b"\x89PNG\r\n\x1a\n", "picture is damaged"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\xd0\xcf\x11\xe0\0\0", r"\.doc"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (b'[{"nom": "Yole"}]', "JSON"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(RuledexError, match=rf"^sheet.txt: error [a-z-]+: .*{cause}"):
        document(data)


PIECES = [
    *'\n\n\t\f |"*_#;,-><&[]`\\:é1«´\u00ad¹\r\0',
    *["<p>", "</p>", "<b>", "</b>", "<br>", "<table>", "<tr>", "<td>", "</table>", "<li>"],
    *["<dl>", "<dt>", "<dd>", "<pre>", "<h1>", "<sup>"],
    *["<!--", "-->", "---", "[^a]", "[^a]:", "&#10;", "1. ", "   ", "mot", "|-|-|", ":::", "sep="],
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["txt", "md", "html", "csv"])
)
def test_any_text_is_read_or_refused(pieces, extension):
    try:
        reading = read(f"a.{extension}", "".join(pieces).encode())
    except RuledexError as error:
        assert error.diagnostic.code in ("file-empty", "format-unsupported")
    else:
        last = reading.text.count("\n") + 1
        assert all(1 <= block.position.line <= last for block in reading.document.blocks)
        assert clean(clean(reading.text)) == clean(reading.text)
