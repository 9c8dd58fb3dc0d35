"""A record's named entries reach every export, and derived values only the tables."""

import io
import json
import sqlite3

import lxml.html
import openpyxl

from ruledex.dataset.validation import dataset_errors
from ruledex.writers import write
from writer_samples import bestiary

PRINTED = """\
Nature : Reptile de rang 3

Elle garde le gué.

**Assauts**

Deux par tour.

***Morsure*** (Allonge : 2) — Elle inflige 1d6 dégâts, puis [Feinte](#tours--duel--feinte).

***Cri*** (Allonge : à vue *(non interprété)*) — Tous fuient :

- les chevaux
- les chiens
"""


def text_of(to, name):
    return write(bestiary(), to)[name].decode().replace("\u00a0", " ")


def test_the_sample_is_valid():
    assert dataset_errors(bestiary()) == []


def test_in_the_reference():
    assert f"### Vouivre\n\n{PRINTED}" in text_of("markdown", "rules.md")


def test_in_a_query():
    database = sqlite3.connect(":memory:")
    database.deserialize(write(bestiary(), "sqlite")["rules.sqlite"])

    def rows(query):
        return database.execute(query).fetchall()

    assert rows("PRAGMA foreign_key_check") == []
    assert rows(
        "SELECT b.name, b.rank, a.number, a.name, reach, reach_unparsed "
        "FROM betes b JOIN betes_assauts a ON a.record = b.id"
    ) == [("Vouivre", 3, 1, "Morsure", 2, None), ("Vouivre", 3, 2, "Cri", None, "à vue")]
    owned = "SELECT number, part_field, part_number, part FROM {} WHERE record = 'betes/vouivre'"
    assert rows(owned.format("mechanics")) == [(1, None, None, None), (2, "assauts", 1, "Morsure")]
    assert rows(owned.format("refs")) == [(1, "assauts", 1, "Morsure")]
    assert rows("SELECT name FROM search WHERE text MATCH 'morsure chevaux'") == [("Vouivre",)]


def test_in_a_workbook():
    book = openpyxl.load_workbook(io.BytesIO(write(bestiary(), "xlsx")["rules.xlsx"]))
    assert "Morsure; Cri" in [cell.value for cell in book["Bêtes"][2]]
    assert [cell.value for cell in book["Bêtes – Assauts"][2]][:3] == ["Vouivre", "Morsure", 2]


def test_in_a_note():
    _, front, body = text_of("obsidian", "Brumeval/Bêtes/Vouivre.md").split("---\n")
    assert 'rank: 3\nassauts: ["Morsure", "Cri"]\n' in front
    assert "Elle inflige 1d6 dégâts, puis [[Brumeval/Tours/Feinte|Feinte]]." in body
    assert "Rang" not in body


def test_in_a_journal():
    files = write(bestiary(), "foundry")
    journals = [json.loads(content) for path, content in files.items() if "/src/journals/" in path]
    pages = [page for journal in journals for page in journal.get("pages", ())]
    [html] = [page["text"]["content"] for page in pages if page["name"] == "Vouivre"]
    assert "<em><strong>Morsure</strong></em>" in html
    assert "puis @UUID[Compendium.ruledex-brumeval.journals." in html


def test_in_the_page():
    page = lxml.html.fromstring(text_of("html", "index.html"))
    beast = page.get_element_by_id("betes/vouivre")
    assert " ".join(beast.text_content().split()) == (
        "Vouivre Nature Reptile de rang 3 Elle garde le gué. Assauts Deux par tour. "
        "Morsure Allonge 2 Elle inflige 1d6 dégâts, puis Feinte. "
        "Cri Allonge à vue Tous fuient : les chevaux les chiens"
    )
    assert beast.xpath(".//a[@class='to-rule']/@href") == ["#tours/duel/feinte"]
