"""`[[layout]]`: each role, `alike`, and what is refused."""

import json

import pytest

from ruledex.core.diagnostics import RuledexError
from support import by_name, records, sheet

SPELLS = """# Sorts

## Braise

Coût : 1

Une flamme court sur le sol.

Givre, lui, gèle la flaque la plus proche.

## Bise

Coût : 2

Le vent mord.

## Remerciés

Tout le club du jeudi.
"""
TRADES = """Métiers

Les héros ont tous appris un métier avant de partir sur les routes.

Batelier 3 écus
Colporteur de nuit 5 écus
Rebouteux 8 écus
"""
GEAR = """# Outils

| Atelier | Outil | Prix |
|---|---|---|
| Forge du gué | 1er marteau | 2 |
| Moulin bas | 2e crible | 3 |
| Tannerie | 3e racloir | 5 |
"""


def corrected(text, *corrections, suffix=".md"):
    tables = (
        "[[layout]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for keys in corrections
    )
    settings = "format_version = 1\n" + "".join(tables)
    return sheet(text, suffix, profile="generic", beside={"sheet.toml": settings})


def fix(at, role, **keys):
    return {"at": at, "is": role, **keys}


def names(compiled):
    return [record["name"] for record in records(compiled)]


def test_a_name_splits_a_rule_and_gives_a_sibling():
    found = by_name(corrected(SPELLS, fix("givre", "name")))
    assert found["Braise"]["text"] == "Une flamme court sur le sol."
    assert found["Givre"]["text"] == "lui, gèle la flaque la plus proche."
    assert found["Givre"]["section"] == found["Braise"]["section"]


def test_one_example_names_all_that_are_set_alike():
    assert "Rebouteux" not in names(corrected(TRADES, suffix=".txt"))
    compiled = corrected(
        TRADES, fix("Batelier", "name", alike=True, collection="metiers"), suffix=".txt"
    )
    trades = compiled.data["collections"]["metiers"]
    assert [trade["name"] for trade in trades] == ["Batelier", "Colporteur de nuit", "Rebouteux"]
    assert "8 écus" in json.dumps(trades[2], ensure_ascii=False)
    [applied] = compiled.provenance["corrections"]
    assert (applied["places"], applied["position"]["line"]) == (3, 5)


def test_a_name_after_a_number_teaches_the_others():
    text = (
        "Voici les vents que connaît le pilote.\n\n1 Bise 2 souffles\n\n3 Vent coulis 5 souffles\n"
    )
    found = records(corrected(text, fix("Bise", "name", alike=True), suffix=".txt"))
    assert [record["name"] for record in found] == ["Bise", "Vent coulis"]
    assert 3 in found[1].values()


def test_a_correction_holds_when_text_is_added_before_it():
    longer = "Avis\n\nCette édition ajoute une page de conseils aux meneurs.\n\n" + TRADES
    assert "Rebouteux" in names(
        corrected(longer, fix("Batelier", "name", alike=True), suffix=".txt")
    )


def test_text_merges_a_rule_into_the_one_above():
    found = by_name(corrected(SPELLS, fix("Remerciés", "text")))
    assert list(found) == ["Braise", "Bise"]
    assert found["Bise"]["text"].endswith("Remerciés\n\nTout le club du jeudi.")


def test_ignore_drops_a_rule_and_keeps_its_text_in_the_provenance():
    compiled = corrected(SPELLS, fix("Remerciés", "ignore"))
    assert names(compiled) == ["Braise", "Bise"]
    aside = [found["text"] for found in compiled.provenance["furniture"]]
    assert aside == ["Remerciés", "Tout le club du jeudi."]


def test_ignore_ends_before_the_words_of_until():
    compiled = corrected(SPELLS, fix("Givre", "ignore", until="Remerciés"))
    assert names(compiled) == ["Braise", "Remerciés"]
    assert "flaque" not in json.dumps(compiled.data)


def test_section_makes_a_rule_a_title():
    compiled = corrected(SPELLS, fix("Remerciés", "section"))
    assert names(compiled) == ["Braise", "Bise"]
    assert compiled.data["sections"][-1]["text"] == "Tout le club du jeudi."


def test_section_on_a_sentence_takes_it_out_of_the_rule_above():
    text = "RUSES\n\nFeinte : trompez.\n\nEsquive : évitez.\n\nParade : bloquez.\n\n"
    text += "Chacune coûte un souffle.\n"
    [doubt] = sheet(text).diagnostics
    compiled = corrected(text, fix(*doubt.suggestion), suffix=".txt")
    assert by_name(compiled)["Parade"]["text"] == "bloquez."
    assert compiled.data["sections"][0]["text"] == "Chacune coûte un souffle."
    assert compiled.diagnostics == []


@pytest.mark.parametrize(
    ("role", "at", "key"),
    [
        ("field", "Givre", "givre"),
        ("subtitle", "Givre", "sous_titre"),
        ("part", "Givre", "capacites"),
    ],
)
def test_a_line_becomes_a_value_of_its_rule(role, at, key):
    record = by_name(corrected(SPELLS, fix(at, role)))["Braise"]
    assert record["text"] == "Une flamme court sur le sol."
    assert "la flaque" in json.dumps(record[key])


def test_after_chooses_between_namesakes():
    compiled = corrected(SPELLS, fix("Coût", "text", after="Bise"))
    assert by_name(compiled)["Bise"]["text"].startswith("Coût : 2")
    assert by_name(compiled)["Braise"]["cout"] == 1


def test_a_name_in_a_cell_chooses_the_column():
    assert names(corrected(GEAR))[0] == "Forge du gué"
    assert names(corrected(GEAR, fix("2e crible", "name"))) == [
        "1er marteau",
        "2e crible",
        "3e racloir",
    ]


def test_a_row_is_ignored_and_a_table_can_stay_text():
    assert names(corrected(GEAR, fix("Moulin bas", "ignore"))) == ["Forge du gué", "Tannerie"]
    compiled = corrected(GEAR, fix("Moulin bas", "text"))
    assert names(compiled) == []
    assert "| Moulin bas | 2e crible | 3 |" in compiled.data["sections"][0]["text"]


def test_lines_become_a_table_under_its_header():
    text = (
        "# Vivres\n\nDenrée Prix Poids\n\nPain de seigle 2 1\n\nHareng 3 4\n\nLe reste se troque.\n"
    )
    table = fix("Denrée", "table", until="Le reste")
    compiled = corrected(text, table, fix("Denrée", "header", collection="denrees"))
    rows = [(r["name"], r["prix"], r["poids"]) for r in compiled.data["collections"]["denrees"]]
    assert rows == [("Pain de seigle", 2, 1), ("Hareng", 3, 4)]


def test_a_correction_that_matches_nothing_names_the_nearest_words():
    with pytest.raises(RuledexError) as raised:
        corrected(SPELLS, fix("Bise", "name"), fix("Braize", "name"))
    found = raised.value.diagnostic
    assert (found.code, found.file, found.line) == ("stale-correction", "sheet.toml", 5)
    assert "«Braise» at line 3" in found.hint


def test_two_roles_for_one_line_are_refused():
    with pytest.raises(RuledexError, match=r"conflicting-corrections.*line 2"):
        corrected(SPELLS, fix("Bise", "name"), fix("Bise", "section"))


@pytest.mark.parametrize(
    "wrong",
    [
        fix("Bise", "name", until="Le vent"),
        fix("Bise", "text", collection="x"),
        fix("Bise", "rule"),
        fix(" ", "name"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(wrong):
    with pytest.raises(RuledexError, match="invalid-settings"):
        corrected(SPELLS, wrong)


def test_a_name_without_its_colon_joins_the_names_that_have_one():
    text = "".join(
        f"{name}\nLe navire fait cette manœuvre dès que le capitaine en donne l'ordre.\n"
        for name in ("Virer :", "Lofer :", "Prendre les ris 1-3", "Abattre :", "Mouiller :")
    )
    text = "# Manœuvres\n\n" + text.replace("\n", "\n\n")
    before = names(corrected(text))
    found = by_name(corrected(text, fix("Prendre les ris 1-3", "name")))
    assert {"Virer", "Lofer", "Abattre", "Mouiller"} <= set(before)
    assert list(found) == ["Virer", "Lofer", "Prendre les ris 1-3", "Abattre", "Mouiller"]
    assert len({record["text"] for record in found.values()}) == 1


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td><p>Rame</p><p>Gaffe</p></td><td><p>4</p><p>7</p></td></tr>",
        "<tr><td><p>Rame</p><p>Gaffe</p></td><td>4</td></tr><tr><td></td><td>7</td></tr>",
    ],
)
def test_a_name_under_another_in_its_cell_starts_a_row(rows):
    others = (f"<tr><td>{name}</td><td>2</td></tr>" for name in ("Écope", "Ancre", "Voile", "Mât"))
    page = f"<h1>Gréement</h1><table><tr><th>Objet</th><th>Prix</th></tr>{''.join(others)}{rows}"
    found = by_name(corrected(page + "</table>", fix("Gaffe", "name"), suffix=".html"))
    assert [found[name]["prix"] for name in ("Écope", "Rame", "Gaffe")] == [2, 4, 7]


def test_a_name_that_runs_into_the_next_column_gives_its_value_back():
    page = (
        "<h1>Gréement</h1><table><tr><th>Objet</th><th>Prix</th><th>Poids</th></tr>"
        "<tr><td>Écope</td><td>2</td><td>1</td></tr><tr><td>Voile 2</td><td>9</td><td>6</td></tr>"
        '<tr><td colspan="2">Ancre de miséricorde 30</td><td>80</td></tr></table>'
    )
    compiled = corrected(page, fix("Ancre de miséricorde", "name"), suffix=".html")
    rows = [(r["name"], r["prix"], r["poids"]) for r in records(compiled)]
    assert rows == [("Écope", 2, 1), ("Voile 2", 9, 6), ("Ancre de miséricorde", 30, 80)]


def test_a_made_table_has_as_many_cells_as_labels():
    text = (
        "# Flotte\n\nNavire Allure Tir Choc Cale\n\nCotre du roi 8 Aucun +1 Dé 3 x 6m\n\n"
        "Barge 2 Long +2 au flanc *Vaste*\n\nLe reste se loue.\n"
    )
    found = records(corrected(text, fix("Navire", "table", until="Le reste")))
    assert [[r["name"], r["allure"], r["tir"], r["choc"]["text"]] for r in found] == [
        ["Cotre du roi", 8, "Aucun", "+1 Dé"],
        ["Barge", 2, "Long", "+2 au flanc"],
    ]


def test_a_number_before_a_whole_name_stays_with_its_rule():
    text = "# Sorts\n\n" + "".join(
        f"## {title}\n\n2 souffles • 1 tour\n\nContact • 1D6\n\n"
        for title in ("1 Bise", "2 Braise", "1 Givre", "2 Brume")
    )
    found = records(corrected(text, fix("Bise", "name", alike=True)))
    assert [(r["name"], r["precision"]) for r in found] == [
        ("Bise", 1),
        ("Braise", 2),
        ("Givre", 1),
        ("Brume", 2),
    ]
    assert all(r["autre"] == records(corrected(text))[0]["autre"] for r in found)


def test_after_and_until_hold_where_another_correction_changed_their_line():
    ignored = fix("Le vent mord", "ignore", alike=True)
    compiled = corrected(SPELLS, ignored, fix("Remerciés", "ignore", after="Le vent mord"))
    assert names(compiled) == ["Braise", "Bise"]
    cut = fix("gèle la flaque", "name")
    compiled = corrected(SPELLS, cut, fix("Une flamme", "ignore", until="Givre, lui, gèle la"))
    assert by_name(compiled)["Braise"]["text"] == "Givre, lui,"


def test_a_labelled_value_in_brackets_after_a_name_is_its_field():
    text = SPELLS + "\n## 0-1 Grain blanc (Coût: 4)\n\nLa mer se lève d'un coup.\n"
    assert by_name(corrected(text, fix("Grain blanc", "name")))["Grain blanc"]["cout"] == 4
