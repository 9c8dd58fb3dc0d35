"""A rule stands beside the subsection that holds its tables and sub-rules."""

import re

import lxml.html
import pytest

from ruledex.writers import write
from ruledex.writers.reading_order import in_reading_order
from writer_samples import dataset, record, section

WORDS = "Préface Magie Sommeil Téléportation Dérive Toile Voyages Marche"


def book(subsection="Téléportation", text=""):
    sections = [
        section("regles", None),
        section("preface", "Préface", text="À lire."),
        section("magie", "Magie"),
        section("magie/t", subsection, "magie", text),
        section("voyages", "Voyages"),
    ]
    homes = {
        "Magie": "regles", "Voyages": "regles", "Sommeil": "magie", "Téléportation": "magie",
        "Toile": "magie", "Dérive": "magie/t", "Marche": "voyages",
    }  # fmt: skip
    records = [
        record(f"regles/r{number}", name, home, f"Texte de {name}.")
        for number, (name, home) in enumerate(homes.items())
    ]
    definitions = {"regles": {"title": "Règles", "fields": {}}}
    return dataset(definitions, sections, records, profile="generic")


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_rules_come_as_they_were_printed(to):
    [content] = write(book(), to).values()
    found = re.findall(r"Texte de (\w+)|À lire", content.decode())
    assert [name or "Préface" for name in found] == WORDS.split()


def test_the_rules_after_a_subsection_recall_their_own_section():
    assert "\n---\n\n*Magie*\n\n**Toile**" in write(book(), "markdown")["rules.md"].decode()
    page = lxml.html.fromstring(write(book(), "html")["index.html"])
    [home] = page.get_element_by_id("regles/r4").iterancestors("section")
    assert home.find_class("resumed")[0].text == "Magie"
    assert page.xpath("//nav/a/text()") == ["Préface", "Magie", "Téléportation", "Voyages"]


@pytest.mark.parametrize("other", [{"subsection": "Accidents"}, {"text": "Lancez le dé."}])
def test_a_subsection_with_another_title_or_its_own_text_takes_no_rule(other):
    homes = {s["id"]: s["records"] for s in in_reading_order(book(**other))["sections"]}
    assert homes["sections/magie/t"] == ["regles/r5"]


def test_names_printed_before_a_roll_stay_before_it():
    fields = {"ecart": {"label": "Écart", "type": "roll"}}
    definitions = {"lieux": {"title": "Lieux", "fields": fields, "name_label": "Lieu"}}
    records = [
        record(f"lieux/l{n}", name, "lieux", ecart={"text": str(n), "min": n, "max": n})
        for n, name in enumerate(["Connu", "Décrit"], 1)
    ]
    data = dataset(definitions, [section("lieux", "Lieux")], records, profile="generic")
    assert "| Lieu | Écart |" in write(data, "markdown")["rules.md"].decode()
    page = lxml.html.fromstring(write(data, "html")["index.html"])
    assert page.xpath("//thead//th/text()") == ["Lieu", "Écart"]
