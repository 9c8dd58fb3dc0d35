import csv
import io
import json
import sqlite3
import zipfile

import openpyxl
import pytest

from ruledex.core.source import open_source
from ruledex.engine import compile_sheet
from ruledex.writers import write
from ruledex.writers.tabular.excel_csv import would_convert
from support import GAMES, RAW
from writer_samples import dataset, record, sample, section


def rows(data, name, to="csv"):
    text = write(data, to)[f"{name}.csv"].decode("utf-8-sig")
    return list(
        csv.DictReader(io.StringIO(text, newline=""), delimiter="," if to == "csv" else ";")
    )


def workbook(data):
    return openpyxl.load_workbook(io.BytesIO(write(data, "xlsx")["rules.xlsx"]))


def database(data):
    connection = sqlite3.connect(":memory:")
    connection.deserialize(write(data, "sqlite")["rules.sqlite"])
    return connection


def one_record(fields=None, text="", collection="armes", **values):
    definitions = {collection: {"title": "Armes", "fields": fields or {}}}
    records = [record(f"{collection}/arc", "Arc", "a", text, **values)]
    return dataset(definitions, [section("a", "Armes")], records, profile="generic")


def test_objects_spread_over_typed_columns():
    costs = [
        (r["cost"], r["cost_min"], r["cost_max"], r["cost_unparsed"])
        for r in rows(sample(), "tours")
    ]
    assert costs == [
        ("2", "2", "2", ""),
        ("1-3", "1", "3", ""),
        ("1+", "1", "", ""),
        ("", "", "", "à débattre"),
    ]


def test_text_comes_plain_and_as_markdown():
    row = rows(sample(), "tours")[1]
    assert row["text"] == "Après une Feinte, choisissez une manœuvre :\n\n- frapper\n- fuir"
    assert row["text_markdown"] == sample()["collections"]["tours"][1]["text"]


def test_mechanics_references_and_variants_have_tables():
    [dice] = rows(sample(), "mechanics")
    assert (dice["record"], dice["kind"], dice["count"], dice["sides"]) == (
        "tours/duel/feinte",
        "dice",
        "1",
        "6",
    )
    assert rows(sample(), "refs")[0]["target"] == "tours/duel/feinte"
    assert [(row["key"], row["value"]) for row in rows(sample(), "variants")] == [("cost", "1-4")]


@pytest.mark.parametrize("items", [["fer", "bois, os"], ["fer; acier", "bois"]])
def test_a_list_splits_on_the_delimiter_that_the_descriptor_gives(items):
    data = one_record({"faite": {"label": "Faite de", "type": "text", "list": True}}, faite=items)
    schema = json.loads(write(data, "csv")["datapackage.json"])["resources"][0]["schema"]
    [field] = [field for field in schema["fields"] if field["name"] == "faite"]
    assert rows(data, "armes")[0]["faite"].split(field["delimiter"]) == items


def test_a_list_of_objects_gives_a_list_for_each_part():
    dice = [{"text": f"{n}d6", "count": n, "sides": 6, "bonus": 0} for n in (1, 2)]
    [row] = rows(
        one_record({"des": {"label": "Dés", "type": "dice", "list": True}}, des=dice), "armes"
    )
    assert (row["des"], row["des_count"]) == ("1d6; 2d6", "1; 2")


def test_the_descriptor_has_types_and_keys():
    resources = {
        r["name"]: r for r in json.loads(write(sample(), "csv")["datapackage.json"])["resources"]
    }
    fields = {field["name"]: field for field in resources["sols"]["schema"]["fields"]}
    assert fields["footing"]["constraints"] == {"enum": ["firm", "soft"]}
    assert (fields["cover"]["type"], fields["depth"]["type"]) == ("integer", "number")
    keys = resources["refs"]["schema"]["foreignKeys"]
    assert [(key["fields"], key["reference"]["resource"]) for key in keys] == [
        (["record"], "entries"),
        (["target"], "entries"),
    ]


def test_two_columns_of_one_name_are_both_kept():
    fields = {
        "prix": {"label": "Prix", "type": "cost"},
        "prix_min": {"label": "Plancher", "type": "text"},
    }
    [row] = rows(
        one_record(fields, prix={"text": "3", "min": 3, "max": 3}, prix_min="bas"), "armes"
    )
    assert (row["prix_min"], row["prix_min_2"]) == ("3", "bas")


@pytest.mark.parametrize(
    "name", ["entries", "search", "search_data", "about", "sqlite_x", "order", "aux"]
)
def test_a_collection_may_have_any_name(name):
    data = one_record(collection=name)
    connection = database(data)
    table = "_sqlite_x" if name == "sqlite_x" else name
    assert connection.execute(f'SELECT name FROM "{table}"').fetchall() == [("Arc",)]
    assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    assert rows(data, "aux_" if name == "aux" else name)[0]["name"] == "Arc"


def test_the_dialect_of_french_excel():
    content = write(sample(), "csv-excel")["sols.csv"]
    assert content.startswith("\ufeffSol;Appui;Couvert;Fond;".encode())
    assert b"\r\nVase;Meuble;-2;0,5;" in content
    assert [row["Coût"] for row in rows(sample(), "tours", "csv-excel")] == ["2", "'1-3", "1+", ""]


@pytest.mark.parametrize(
    "text",
    [
        "=A1",
        "+1 en Force",
        "-",
        "@x",
        "\tx",
        " =1",
        "1-3",
        "1/2",
        "01",
        "3:1",
        "2e3",
        "50 %",
        "(5)",
        "3 mars",
        "VRAI",
    ],
)
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert would_convert(text)


@pytest.mark.parametrize(
    "text", ["5", "1+", "2 ou 4", "1d6", "a=b", "Mars", "3 marches", "1 m", "Vraiment"]
)
def test_other_text_is_left_alone(text):
    assert not would_convert(text)


def test_a_workbook_has_typed_cells_a_frozen_header_and_filters():
    book = workbook(sample())
    assert book.sheetnames[:4] == ["Tours", "Sols", "Revers", "Notes"]
    sheet = book["Sols"]
    assert [cell.value for cell in sheet[3]][:4] == ["Vase", "Meuble", -2, 0.5]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    widths = {
        cell.value: book["Tours"].column_dimensions[cell.column_letter].width
        for cell in book["Tours"][1]
    }
    assert widths["Texte"] > 4 * widths["Coût"]


def test_text_too_long_for_a_cell_goes_on_in_the_next():
    text = "Frappez fort." * 6000
    header, row = workbook(one_record(text=text))["Armes"].values
    assert (
        "".join(cell for label, cell in zip(header, row, strict=True) if label.startswith("Texte"))
        == text
    )


def test_a_character_that_xml_lacks_is_escaped():
    data = one_record({"code": {"label": "Code", "type": "text"}}, code="a\x01_x0041_")
    with zipfile.ZipFile(io.BytesIO(write(data, "xlsx")["rules.xlsx"])) as archive:
        assert any(b"a_x0001__x005F_x0041_" in archive.read(name) for name in archive.namelist())


def test_a_workbook_holds_no_date():
    with zipfile.ZipFile(io.BytesIO(write(sample(), "xlsx")["rules.xlsx"])) as archive:
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
        assert b"dcterms:modified" not in archive.read("docProps/core.xml")


def test_foreign_keys_hold_and_are_declared():
    connection = database(sample())
    assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    connection.execute("DELETE FROM entries WHERE id = 'tours/duel/feinte'")
    broken = {row[0] for row in connection.execute("PRAGMA foreign_key_check")}
    assert broken == {"mechanics", "refs", "glossary_uses"}


def test_numbers_are_numbers_in_a_query():
    query = "SELECT name FROM tours WHERE cost_min < 2 AND once"
    assert database(sample()).execute(query).fetchall() == [("Botte secrète",)]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("SECRETE", "Botte secrète"),
        ("manoeuvre", "Botte secrète"),
        ("elan", "Feinte"),
        ("meuble", "Vase"),
    ],
)
def test_search_ignores_accents(query, name):
    found = database(sample()).execute("SELECT name FROM search WHERE search MATCH ?", [query])
    assert found.fetchall() == [(name,)]


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_of_a_game_reaches_the_database_and_the_workbook(game):
    data = compile_sheet(open_source(RAW / f"{game}.txt")).data
    connection, book = database(data), workbook(data)
    assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    for sheet, (name, records) in zip(book, data["collections"].items(), strict=False):
        names = [(record["name"],) for record in records]
        assert connection.execute(f'SELECT name FROM "{name}"').fetchall() == names
        assert list(sheet.iter_rows(min_row=2, max_col=1, values_only=True)) == names


def test_a_sheet_prints_its_worded_columns_on_one_page_across_or_at_a_legible_scale():
    def sheet_of(count):
        fields = {f"c{n}": {"label": f"C{n}", "type": "text"} for n in range(count)}
        fields = {"cost": {"label": "Coût", "type": "cost"}, **fields}
        values = dict.fromkeys(fields, "mot " * 30) | {"cost": {"text": "2", "min": 2, "max": 2}}
        return workbook(one_record(fields, **values)).worksheets[0]

    fitted, wide = sheet_of(5), sheet_of(20)
    assert [cell.value for cell in fitted[1]][-3:] == ["Coût (min.)", "Coût (max.)", "Identifiant"]
    assert fitted.print_area.endswith("$A$1:$H$2")
    assert fitted.sheet_properties.pageSetUpPr.fitToPage
    assert (wide.page_setup.scale, wide.print_title_cols) == (75, "$A:$A")
