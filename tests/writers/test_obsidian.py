import re

import pytest

from ruledex.writers import write
from ruledex.writers.names import Names, file_stem
from writer_samples import sample


def notes(data):
    return {path: content.decode() for path, content in write(data, "obsidian").items()}


def test_a_rule_has_flat_typed_front_matter():
    assert notes(sample())["Brumeval/Tours/Feinte.md"].split("---")[1].split("\n")[1:-1] == [
        'id: "tours/duel/feinte"',
        'name: "Feinte"',
        'aliases: ["Feint"]',
        'tags: ["brumeval/tours"]',
        'section: "[[Brumeval/Sections/Tours de duel]]"',
        'category: "Duel"',
        'cost: "2"',
        "cost_min: 2",
        "cost_max: 2",
        "once: false",
    ]


def test_every_link_leads_to_a_note_and_every_note_is_linked():
    found = notes(sample())
    targets = {f"{name}.md" for name in re.findall(r"\[\[([^]|\\^]+)", "".join(found.values()))}
    assert targets == found.keys() - {"Brumeval/Brumeval.md"}


def test_a_roll_table_is_one_that_dice_roller_reads():
    note = notes(sample())["Brumeval/Sections/Revers de fortune.md"]
    assert "| dice: 1d6 | Résultat |\n" in note
    assert "| 5-6 | [[Brumeval/Revers/Oubli\\|Oubli]] — Rien ne vient. |\n\n^table\n" in note


def test_rules_of_one_name_get_a_note_each():
    data = sample()
    data["collections"]["tours"][2]["name"] = "FEINTE"
    assert 'aliases: ["FEINTE"]' in notes(data)["Brumeval/Tours/FEINTE (2).md"]


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Boue/Sable", "Boue Sable"),
        ("..", "_"),
        ("nul.txt", "nul_.txt"),
        ("Nulle part", "Nulle part"),
        ("Repli !", "Repli !"),
        ("é" * 200, "é" * 40),
    ],
)
def test_file_names_suit_every_system(name, stem):
    assert file_stem(name) == stem


def test_a_numbered_name_keeps_within_its_width():
    names = Names(width=6)
    assert [names.claim("abcdefgh") for _ in range(3)] == ["abcdef", "ab (2)", "ab (3)"]


@pytest.mark.parametrize("title", ["Brumeval", "Brumeval (2e)"])
def test_a_roll_table_with_brackets_in_its_title_can_be_rolled(title):
    data = sample() | {"title": title}
    for twin in data["sections"][1], data["sections"][3]:
        twin["title"] = "Revers (1d6)"
    found = notes(data)
    [(path, note)] = [(path, note) for path, note in found.items() if "`dice: " in note]
    rolled = re.search(r"`dice: \[\[(.*)\^table", note)[1]
    assert not re.search(r"[()]", rolled)
    assert [other for other in found if other.endswith(f"{rolled}.md")] == [path]
