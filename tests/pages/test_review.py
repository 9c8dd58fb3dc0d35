"""The review page: which text each record and finding points to, and the command."""

import io
import re
from pathlib import Path

import openpyxl
import pytest
from click.testing import _NamedTextIOWrapper
from lxml import html

import ruledex
from pages.samples import HOSTILE
from pages.sheets import CARDS, DOUBTFUL, SIDE_BY_SIDE, TABLE, TWO_COPIES, parsed, reviewed
from ruledex.core.language import phrases
from support import GAMES, RAW, run


def said(element):
    return " ".join(element.text_content().split())


def stops(root, kind):
    return root.xpath("//*[@data-kind=$kind]", kind=kind)


def named(root, name):
    (found,) = root.xpath("//article[h4/span=$name]", name=name)
    return found


def source_of(stop):
    """The texts that selecting the stop highlights."""
    pieces = stop.getroottree().getroot().find_class("piece")
    ranges = [[int(end) for end in span.split("-")] for span in stop.get("data-pieces").split()]
    texts = (said(piece) for first, last in ranges for piece in pieces[first : last + 1])
    return [text for text in texts if text]


def owner_of(root, text):
    return next(
        piece.get("data-owner") for piece in root.find_class("piece") if text in said(piece)
    )


def test_two_cards_on_one_line_are_told_apart():
    root = parsed(CARDS)
    (card,) = source_of(named(root, "SCALDE"))
    assert card.startswith("<p><b>SCALDE</b></p>")
    assert owner_of(root, "Il chante faux") == named(root, "SCALDE").get("id")
    assert owner_of(root, "Elle voit venir") == named(root, "VIGIE").get("id")


def test_a_row_of_two_tables_is_shared_between_them():
    root = parsed(SIDE_BY_SIDE)
    assert source_of(named(root, "Banquise")) == ["Banquise", "Houleuse", "-1"]
    assert source_of(named(root, "Falaise")) == ["Falaise", "Lente", "+3"]


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in TABLE.splitlines():
        book.active.append(line.split("\t"))
    book.save(file)
    return file.getvalue()


def html_table(gap):
    rows = (f"<tr><td>{line.replace(chr(9), '</td><td>')}</td></tr>" for line in TABLE.splitlines())
    return f"<html><body><table>{gap.join(rows)}</table></body></html>"


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (TABLE.replace("\n", "\r\n"), ".txt"),
        (TABLE.replace("\t", ";"), ".csv"),
        ("|Arme|Dégâts|Prix|\n|-|-|-|\n|Hache|1d8|4|\n|Harpon|1d6|3|\n|Fronde|1d4|1|\n", ".md"),
        (html_table("\n"), ".html"),
        (html_table(""), ".html"),
        (workbook(), ".xlsx"),
    ],
    ids=["text", "csv", "markdown", "html", "minified", "xlsx"],
)
def test_a_row_is_found_in_any_format(content, suffix):
    assert source_of(named(parsed(content, suffix), "Harpon")) == ["Harpon", "1d6", "3"]


def test_rules_of_a_minified_page_are_told_apart_by_their_words():
    root = parsed(
        "<html><body><h1>Manœuvres</h1><h2>Virer de bord</h2><p>Le navire tourne.</p>"
        "<p>Virer coûte un tour.</p><h2>Virer</h2><p>Il gîte.</p></body></html>",
        ".html",
    )
    assert source_of(named(root, "Virer")) == ["Virer", "Il gîte."]
    assert source_of(named(root, "Virer de bord"))[1:] == [
        "Le navire tourne.",
        "Virer coûte un tour.",
    ]


def test_a_copy_that_disagrees_is_marked_with_its_warning():
    root = parsed(TWO_COPIES)
    harpoon = named(root, "Harpon")
    (copy,) = harpoon.xpath("*[@data-kind='copy']")
    assert source_of(copy) == ["Harpon", "2d6", "3"]
    assert owner_of(root, "2d6") == copy.get("id")
    assert "diffère" in said(copy)
    assert "diffère" not in said(named(root, "Hache"))
    assert "copies-disagree" in said(stops(root, "warning")[0])
    assert "À vérifier 1" in said(root.get_element_by_id("tours"))


def test_a_clean_sheet_says_so():
    assert "Rien à vérifier" in said(parsed(TABLE).get_element_by_id("tours"))


def test_a_doubt_comes_before_a_warning_and_is_not_nothing_to_check():
    root = parsed(f"{DOUBTFUL}\n# Armes\n\n{TWO_COPIES}", ".md")
    doubt, warning = root.get_element_by_id("checks").find_class("stop")
    assert (doubt.get("data-kind"), warning.get("data-kind")) == ("doubt", "warning")
    assert source_of(doubt) == ["Abordage"]
    assert named(root, "Éperonner").find_class("flag")[0].get("href") == f"#{doubt.get('id')}"
    assert "Rien à vérifier" not in said(parsed(DOUBTFUL, ".md").get_element_by_id("tours"))


def test_a_roll_without_a_row_is_to_be_checked():
    root = parsed("1d6\tVent\n1-2\tCalme plat\n3\tBrise\n5-6\tTempête\n")
    assert "Un jet de 4 sur 1d6 ne donne aucune ligne" in said(root.get_element_by_id("checks"))


@pytest.mark.parametrize("content", [TWO_COPIES, DOUBTFUL, *GAMES], ids=["copies", "doubt", *GAMES])
def test_a_french_page_says_nothing_in_english(content):
    root = parsed((RAW / f"{content}.txt").read_bytes() if content in GAMES else content)
    for code in root.xpath("//code"):
        code.drop_tree()
    own = " ".join(map(said, root.xpath("//header | //div[@data-kind]")))
    assert not re.findall(r"\b(?:the|is|was|line|cell|joined|removed)\b", own)
    assert not root.xpath("//div[@data-kind]//span[@title]")


def test_each_translated_sentence_is_one_that_the_engine_says():
    files = Path(ruledex.__file__).parent.rglob("*.py")
    source = " ".join(file.read_text("utf-8") for file in files)
    for english in phrases("messages", "fr"):
        longest = max(re.split(r'\{\}|[«»"]', english), key=len).strip()
        assert longest[-20:] in source, english  # some sentences are built in two halves


def test_both_languages_have_the_same_words():
    def keys(table):
        return {key: keys(value) for key, value in table.items()} if type(table) is dict else None

    french, english = (keys(phrases("review", language)) for language in ("fr", "en"))
    assert len(french["edit"].pop("shortcuts")) == len(english["edit"].pop("shortcuts"))
    assert french == english


def test_unplaced_text_is_marked_in_the_source():
    root = parsed((RAW / "dragon-age.txt").read_bytes())
    (unplaced,) = stops(root, "unplaced")
    assert source_of(unplaced)[0] == "Set 1"
    assert owner_of(root, "Set 1") == unplaced.get("id")


def test_repairs_and_furniture_point_to_their_text():
    assert any("Rivages" in source_of(stop) for stop in stops(parsed(SIDE_BY_SIDE), "repair"))
    page = html_table("\n").replace("<body>", "<body><nav>Accueil</nav>\n")
    assert [source_of(stop) for stop in stops(parsed(page, ".html"), "furniture")] == [["Accueil"]]


def test_an_erratum_shows_both_readings_and_its_reason():
    id = named(parsed(TABLE), "Harpon").get("id")
    change = 'field = "name"\nprinted = "Harpon"\ncorrected = "Foëne"\nreason = "Coquille."'
    settings = f'format_version = 1\n[[errata]]\nid = "{id}"\n{change}'
    (erratum,) = stops(parsed(TABLE, beside={"sheet.toml": settings}), "erratum")
    assert "Harpon → Foëne Coquille." in said(erratum)
    assert source_of(erratum)[0] == "Harpon"


@pytest.mark.parametrize("game", GAMES)
def test_every_record_points_to_text_that_holds_its_name(game):
    content = (RAW / f"{game}.txt").read_bytes()
    root = parsed(content)
    assert len(stops(root, "record")) > 20
    for stop in stops(root, "record"):
        printed = " ".join(source_of(stop)).replace("’", "'")
        assert stop.findtext("h4/span").split()[0].rstrip(".") in printed
    assert reviewed(content) == reviewed(content)


@pytest.mark.parametrize("suffix", [".txt", ".html"])
def test_text_stays_text(suffix):
    typed = HOSTILE.replace("&", "&amp;").replace("<", "&lt;")
    content = (TABLE if suffix == ".txt" else html_table("\n")).replace("Harpon", typed)
    root = parsed(content, suffix)
    assert source_of(named(root, HOSTILE))[0] == (typed if suffix == ".txt" else HOSTILE)
    assert not root.xpath("//main//script | //img")


def test_the_sources_own_tags_are_shown_and_never_run():
    root = parsed(f"{TABLE}\n{HOSTILE}\n")
    assert HOSTILE in said(root.get_element_by_id("source"))
    assert not root.xpath("//main//script | //img")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("armes.txt").write_text(TABLE, "utf-8")
    return "armes.txt"


def test_the_command_writes_the_page_where_it_is_told(file):
    result = run("review", file, "-o", "pages/relecture.html", "--profile", "generic")
    assert result.exit_code == 0
    page = Path("pages/relecture.html").read_text("utf-8")
    assert named(html.fromstring(page), "Harpon") is not None
    assert run("review", file, "--profile", "generic").stdout == page


def test_a_terminal_gets_a_file_rather_than_a_screenful_of_markup(file, monkeypatch):
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda stream: stream.name == "<stdout>")
    assert run("review", file).stdout == "Wrote armes.review.html\n"
    assert Path("armes.review.html").is_file()


def test_the_command_refuses_to_replace_the_sheet_or_to_read_nothing(file):
    result = run("review", file, "-o", f"./{file}")
    assert (result.exit_code, Path(file).read_text("utf-8")) == (2, TABLE)
    assert "output-taken" in result.stderr
    assert run("review", "absent.txt", "-o", "page.html").exit_code == 2
    assert not Path("page.html").exists()
