"""The reference page as it is written, which is how it reads without JavaScript."""

import json
import tomllib
from pathlib import Path
from urllib.parse import unquote

import pytest
from lxml import html

import ruledex.core
from pages import samples
from pages.samples import HOSTILE, cost, dataset, field, one_field, record, section
from ruledex.writers import write
from ruledex.writers.html import write_html
from support import RAW, sheet


def page(data):
    return html.fromstring(write_html(data)["index.html"].decode())


def said(element):
    return " ".join(element.text_content().split())


def texts(root, path):
    return [said(element) for element in root.xpath(path)]


def options(data):
    return texts(page(data), "//select/option[@value!='']")


def layout(root, collection):
    return root.xpath("//main//*[@data-kind=$name]/@class", name=collection)[0].split()[1]


def test_one_file_that_needs_nothing_else_and_never_changes():
    files = write_html(samples.mists())
    assert list(files) == ["index.html"]
    assert files == write_html(json.loads(json.dumps(samples.mists())))
    root = page(samples.mists())
    assert not root.xpath("//*[@src]")
    assert all(href.startswith(("#", "data:")) for href in root.xpath("//@href"))
    assert b"url(" not in files["index.html"] and b"@import" not in files["index.html"]


def test_every_rule_is_there_and_every_link_leads_somewhere():
    data = samples.mists()
    root = page(data)
    for group in data["collections"].values():
        for rule in group:
            assert rule["name"] in said(root.get_element_by_id(rule["id"]))
    ids = root.xpath("//@id")
    assert len(ids) == len(set(ids))
    links = {unquote(href[1:]) for href in root.xpath("//a/@href")}
    assert {"feats/coeur-d-acier", "notes/gl", "glossary/souffle", "feats/feinte"} <= links
    assert links <= set(ids)


def test_title_credits_section_fields_variants_and_unparsed_values_are_shown():
    root = page(samples.mists())
    assert texts(root, "//h1") == ["Brumes du Nord"]
    assert texts(root, "//header//dd") == ["Atelier des Brumes", "Deuxième", "CC0-1.0"]
    assert "Prérequis Pied marin" in said(root.get_element_by_id("sections/prouesses-de-pont"))
    assert "Bonus +7" in said(root.get_element_by_id("waters/haute-mer"))
    assert texts(root, "//*[@id='feats/dernier-mot']//*[@class='unparsed']") == ["tout"]
    assert texts(root, "//*[@class='aside']/p") == ["Elle ne dort jamais."]


def test_each_collection_gets_the_layout_that_suits_its_values():
    root = page(samples.mists())
    found = [layout(root, name) for name in ("feats", "allies", "waters", "notes")]
    assert found == ["list", "cards", "table", "notes"]


def test_untitled_sections_take_their_collections_title_once():
    first, second = record("lots", "Un"), record("lots", "Deux")
    sections = [section(None, [first], id="a"), section(None, [second], id="b")]
    data = dataset({"lots": {"title": "Butin", "fields": {}}}, {"lots": [first, second]}, sections)
    assert texts(page(data), "//main//*[contains(@class, 'heading')]") == ["Butin"]


@pytest.mark.parametrize(
    ("categories", "headings", "columns"),
    [("AABB", ["A", "B"], ["Nom", "Prix"]), ("ABAB", [], ["Nom", "Genre", "Prix"])],
)
def test_categories_are_headings_unless_they_alternate(categories, headings, columns):
    records = [record("lots", f"R{n}", category=c, price=n) for n, c in enumerate(categories)]
    fields = {"category": field("Genre", "text"), "price": field("Prix", "integer")}
    root = page(dataset({"lots": {"title": "Lots", "fields": fields}}, {"lots": records}))
    assert texts(root, "//*[@class='category']") == headings
    assert texts(root, "//thead//th") == columns


def test_a_no_is_left_off_a_card_only_where_a_profile_set_it():
    data = samples.mists()
    assert "Usage unique" not in said(page(data).get_element_by_id("allies/vigie"))
    data["profile"] = "generic"
    assert "Usage unique non" in said(page(data).get_element_by_id("allies/vigie"))


def test_a_table_gives_no_column_to_what_is_rare_or_already_said():
    fields = {
        "when": field("Quand", "text"),
        "wind": field("Vent", "enum", values={"n": "Nord", "s": "Sud"}),
        "sail": field("Voile", "enum", values={"h": "Haute"}),
        "drift": field("Dérive", "integer", signed=True),
        "risky": field("Risqué", "boolean"),
    }
    records = [
        record(
            "lots", f"R{n}", when="Par vent du nord", wind="n", sail="h", drift=n - 1, risky=not n
        )
        for n in range(6)
    ]
    root = page(dataset({"lots": {"title": "Lots", "fields": fields}}, {"lots": records}))
    assert texts(root, "//thead//th") == ["Nom", "Quand", "Voile", "Dérive"]
    assert texts(root, "//tbody//th")[:2] == ["R0 Risqué oui", "R1"]
    assert texts(root, "//tbody//td[3]")[:3] == ["-1", "0", "+1"]


def amounts(*pairs):
    return [{"text": f"{value} {unit}", "value": value, "unit": unit} for value, unit in pairs]


@pytest.mark.parametrize(
    ("definition", "values", "expected"),
    [
        (field("Coût", "cost"), [cost("3", 3, 3), cost("1+", 1, None), None, None], ["≤ 1", "≤ 3"]),
        (field("N", "number"), [0.5, 2, 2, 2], ["= 0,5", "= 2", "≤ 0,5", "≤ 2", "≥ 0,5", "≥ 2"]),
        (field("Rare", "boolean"), [False, True, True, None], ["oui", "non"]),
        (field("T", "enum", values={"z": "Zed", "a": "Ah", "x": "X"}), "azaz", ["Zed", "Ah"]),
        (field("École", "text"), ["Feu", "Éther", "Feu", "Éther"], ["Éther", "Feu"]),
        (field("Devise", "text"), ["a", "b", "c", "d"], []),
        (field("École", "text"), ["Feu"] * 4, []),
        (field("Clans", "text", list=True), [[], [], [], ["Loutres"]], ["Loutres"]),
        (field("Prix", "quantity"), amounts((1, "po"), (2, "pa"), (3, "po"), (4, "pa")), []),
    ],
)
def test_filters_come_from_typed_fields(definition, values, expected):
    assert options(one_field(definition, values)) == expected


def test_a_long_scale_keeps_a_few_steps_with_their_unit():
    weights = amounts(*((n, "kg") for n in range(1, 200)))
    found = options(one_field(field("Poids", "quantity"), weights))
    assert found[0] == "≤ 1 kg"
    assert 10 < len(found) <= 30


@pytest.mark.parametrize(("language", "word"), [("en", "Search"), ("fr", "Rechercher")])
def test_the_page_speaks_the_sheets_language(language, word):
    root = page({**samples.mists(), "language": language})
    assert root.get("lang") == language
    assert root.get_element_by_id("search").get("placeholder") == word


def test_both_languages_have_every_word():
    def keys(table):
        return {key: isinstance(value, dict) and keys(value) for key, value in table.items()}

    path = Path(ruledex.core.__file__).parent / "languages" / "pages.toml"
    tables = tomllib.loads(path.read_text("utf-8"))
    assert keys(tables["fr"]) == keys(tables["en"])


def test_a_dataset_without_records_or_title_still_gives_a_page():
    root = page(dataset({}, {}, [section(None, [], id="a", text="Rien que du texte.")], title=""))
    assert texts(root, "//h1") == ["Règles"]
    assert "Rien que du texte." in said(root.get_element_by_id("rules"))


def test_text_stays_text():
    hostile, harmless = page(samples.hostile()), page(samples.hostile("mot"))
    assert [(e.tag, e.keys()) for e in hostile.iter()] == [
        (e.tag, e.keys()) for e in harmless.iter()
    ]
    shown = [said(root.get_element_by_id("rules")) for root in (hostile, harmless)]
    assert shown[0] == shown[1].replace("mot", HOSTILE)
    assert hostile.findtext(".//title") == f"{HOSTILE} ?"


def test_columns_keep_their_printed_order():
    rows = ["Prix | Arme | Effet | Poids", "--- | --- | --- | ---"]
    rows += [f"{n} | {name} | Elle blesse qui s'en approche trop. | {n + 4}" for n, name in
             enumerate(["Hache", "Harpon", "Fronde"], 1)]  # fmt: skip
    data = sheet("\n".join(rows), ".md").data
    assert texts(page(data), "//thead//th") == ["Prix", "Arme", "Effet", "Poids"]
    assert texts(page(data), "//tbody/tr[1]/*")[:2] == ["1", "Hache"]
    assert "| Prix | Arme | Effet | Poids |" in write(data, "markdown")["rules.md"].decode()


def test_a_term_is_linked_once_in_a_section_and_a_text_is_not_repeated_as_values():
    data = samples.mists()
    for feat in data["collections"]["feats"]:
        feat["text"] += " Il en coûte 1 Souffle."
    data["glossary"][0]["records"] = [feat["id"] for feat in data["collections"]["feats"]]
    data["sections"][1]["text"] = "Il faut savoir tenir sur un pont."
    reference = write(data, "markdown")["rules.md"].decode()
    assert len(page(data).find_class("to-term")) == reference.count("(#glossary--souffle)") == 1
    assert "Pied marin" not in said(page(data)) + reference


def test_no_heading_stands_twice_in_a_row():
    data = samples.mists()
    data["sections"][1] |= {"title": "ÉLAN", "needs": None}
    assert "### ÉLAN\n\n- Coût" in write(data, "markdown")["rules.md"].decode()
    assert texts(page(data), "//*[contains(@class, 'said-again')]") == ["ÉLAN"]
    conan = page(sheet((RAW / "conan-2d20.txt").read_bytes()).data)
    titles = texts(conan, "//*[@class='caption' or @class='category']")
    assert titles.count("Deuxième Action Standard") == 1


def test_a_cell_of_a_grid_stays_in_its_column_even_in_an_odd_row():
    rows = [["1d4", "Rang 1 à 3", "Rang 4 à 6", "Rang 7 à 9"]]
    rows += [
        [roll, f"{n + 1} perles", f"{n + 2} agates polies", f"{n + 3} opales"]
        for n, roll in enumerate(["1", "2", "3-4", "Prime"])
    ]
    lines = ["|".join(row) for row in rows]
    root = page(sheet("\n".join([lines[0], "-|-|-|-", *lines[1:]]), ".md").data)
    assert [texts(row, "*") for row in root.xpath("//main//tr")] == rows
