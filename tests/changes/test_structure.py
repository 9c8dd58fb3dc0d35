"""Sections, columns and values."""

import pytest

from changes.handmade import TEXTS, between, dataset, outline, rule
from ruledex.changes.comparing import compare

RULES = [rule(name, cout=cost) for cost, name in enumerate(TEXTS, 1)]


def changes(old, new):
    return outline(compare(old, new).changes)


def test_a_renamed_section_is_one_change():
    found = compare(dataset({"Bottes": RULES}), dataset({"Passes": RULES}))
    assert [(c.collection, c.old_name, c.name, c.kinds) for c in found.changes] == [
        ("sections", "Bottes", "Passes", ("renamed",))
    ]
    assert found.ids["bottes/estoc"] == "passes/estoc"


def test_a_move_shows_beside_a_renamed_section():
    old, new = {"A": RULES[:3], "B": RULES[3:]}, {"C": RULES[:2], "B": RULES[2:]}
    assert between(old, new) == ["A > C: renamed", "Clameur: moved"]


def test_a_new_section_takes_its_records_by_moves():
    assert between({"A": RULES}, {"A": RULES[:4], "B": RULES[4:]}) == ["B: added", "Brasier: moved"]


def test_untitled_sections_are_only_layout():
    assert between({"_a": RULES}, {"_a": RULES[:2], "_b": RULES[2:]}) == []


def test_a_renamed_group_row_is_one_change():
    def grouped(*names):
        return [found | {"category": name} for found, name in zip(RULES, names, strict=True)]

    old = grouped(*"AAABB")
    assert between(old, grouped(*"CCCBB")) == ["A > C: renamed"]
    assert between(old, grouped(*"AABBB")) == ["Clameur: moved"]


def test_a_sections_own_text_counts():
    old, new = (dataset({"A": RULES}, texts={"A": f"Jouez {n} bottes."}) for n in (2, 3))
    assert changes(old, new) == ["A: changed"]


def test_a_heading_may_be_a_record_or_a_section():
    old = dataset({"Bottes": [rule("Estoc"), rule("Volte")]})
    new = dataset({"Bottes": [rule("Estoc")], "Volte": [rule("Croc")]}, texts=TEXTS)
    assert changes(old, new) == ["Croc: added"]


def test_a_heading_that_is_both_is_renamed_once():
    old, new = ({name: [rule(name, TEXTS["Croc"]), *RULES[:3]]} for name in ("Garde", "Parade"))
    assert between(old, new) == ["Garde > Parade: renamed"]


def test_a_record_that_gains_rules_under_it_adds_only_those():
    assert between({"A": RULES[:2]}, {"A": RULES[:2], "Volte": []}) == ["Volte: added"]
    new = dataset({"A": RULES[:2], "Volte": RULES[2:3]})
    new["sections"][1]["parent"] = "sections/a"
    assert changes(dataset({"A": RULES[:2]}), new) == ["Clameur: added"]


def test_a_record_that_moves_between_unlike_tables_renames_no_column():
    priced = [rule(found["name"], prix=found["cout"]) for found in RULES]
    old, new = {"A": RULES[:3], "B": priced[3:]}, {"A": RULES[:2], "B": priced[2:]}
    assert between(old, new) == ["Clameur: moved"]


def test_a_list_that_only_loses_its_indentation_is_no_change():
    steps = "- Lancez 4 dés.\n- Gardez les 3 meilleurs."
    nested = dataset({"A": [rule("Tirage", steps)]}, texts={"A": "Au choix :"})
    flat = dataset({"A": [rule("Tirage", "")]}, texts={"A": f"Au choix :\n\n{steps}"})
    assert changes(nested, flat) == changes(flat, nested) == []
    assert changes(nested, dataset({"A": [rule("Tirage", "")]}, texts={"A": "Au choix :"})) == [
        "Tirage: changed"
    ]


def test_a_title_is_no_rule_change():
    assert changes(*(dataset({"A": RULES}, title=t) for t in ("Duel", "Joute"))) == [
        "Joute: reworded"
    ]


def test_a_renamed_column_is_one_change_for_all_tables():
    priced = [rule(found["name"], prix=found["cout"]) for found in RULES]
    priced[0]["prix"] = 9
    old, new = ({"A": rules[:3], "B": rules[3:]} for rules in (RULES, priced))
    assert between(old, new) == ["Cout > Prix: renamed", "Estoc: changed"]


def test_a_column_of_dashes_may_be_renamed_too():
    assert between([rule("Estoc", poids=None)], [rule("Estoc", masse=None)]) == [
        "Poids > Masse: renamed"
    ]


def test_a_column_with_other_values_is_a_new_column():
    ranged = [rule(found["name"], portee=found["cout"] + 10) for found in RULES[:2]]
    assert between(RULES[:2], ranged) == ["Estoc: changed", "Volte: changed"]


def test_a_column_may_be_the_text_on_one_side():
    fields = {"effet": {"label": "Effet", "type": "prose"}}
    old = dataset(
        {"A": [rule(name, "", effet=text) for name, text in TEXTS.items()]}, fields=fields
    )
    assert changes(old, dataset({"A": [rule(name) for name in TEXTS]})) == []


def cost(text, low, high):
    return {"text": text, "min": low, "max": high}


def dice(text):
    return {"text": text, "count": 1, "sides": 4, "bonus": 0}


@pytest.mark.parametrize(
    ("types", "old", "new", "expected"),
    [
        ("integer text", 2, "+2", None),
        ("integer text", 2, "3", "changed"),
        ("number text", 0.5, "0,5", None),
        ("integer cost", 2, cost("2", 2, 2), None),
        ("integer cost", 2, cost("2+", 2, None), "changed"),
        ("cost cost", cost("1-3", 1, 3), cost("1 à 3", 1, 3), "reworded"),
        ("cost cost", cost("1-3", 1, 3), cost("1-4", 1, 4), "changed"),
        ("cost cost", cost("1 (par 2)", 1, 1), cost("1 (par 3)", 1, 1), "changed"),
        ("dice dice", dice("1d4 feu"), dice("1d4 froid"), "changed"),
        ("dice dice", dice("1d4"), dice("D4"), "reworded"),
        ("text text", "Légère", "Légère, lancer", "changed"),
        ("text text", "Légère", "légère", "reworded"),
        ("text text", "Trois chars", "3 chars", "reworded"),
        ("text text", "1-3", "1/3", "changed"),
        ("text text", "1, 2", "2, 1", "changed"),
        ("text text", "Lent -1", "Lent 1", "changed"),
        ("text text", ["a", "b"], ["b", "a"], None),
        ("text text", ["a", "b"], ["a", "c"], "changed"),
        ("text text", None, "Lent", "changed"),
        ("integer integer", None, 0, "changed"),
        ("boolean boolean", False, True, "changed"),
    ],
)
def test_values(types, old, new, expected):
    sides = (
        dataset({"A": [rule("Estoc", v=value)]}, fields={"v": {"label": "V", "type": kind}})
        for value, kind in zip((old, new), types.split(), strict=True)
    )
    assert changes(*sides) == ([f"Estoc: {expected}"] if expected else [])


def test_an_object_reports_the_parts_that_differ():
    fields = {"cost": {"label": "Coût", "type": "cost"}}
    sides = (
        dataset({"A": [rule("Estoc", cost=cost(f"{n}+", n, None))]}, fields=fields) for n in (5, 4)
    )
    (change,) = compare(*sides).changes
    assert [(f.path, f.old, f.new) for f in change.fields] == [
        ("cost.min", 5, 4),
        ("cost.text", "5+", "4+"),
    ]


def test_unparsed_values_aliases_and_variants_count():
    def edited(old, new):
        return between([rule("Estoc", cout=None, **old)], [rule("Estoc", cout=None, **new)])

    assert edited({"unparsed": {"cout": "X"}}, {"unparsed": {"cout": "Y"}}) == ["Estoc: changed"]
    assert edited({"unparsed": {"cout": "X"}}, {"unparsed": {"cout": "X"}}) == []
    assert edited({}, {"aliases": ["Thrust"]}) == ["Estoc: changed"]
    assert edited({}, {"variants": [{"cout": "Y"}]}) == ["Estoc: changed"]
    texts = ({"variants": [{"text": text}]} for text in ("Il tombe.", "Il chute."))
    assert edited(*texts) == ["Estoc: reworded"]


def test_a_sections_field_counts():
    sides = [dataset({"A": RULES}), dataset({"A": RULES})]
    for data, school in zip(sides, ("feu", "eau"), strict=True):
        field = {"label": "École", "type": "text"}
        data["definitions"]["sections"] = {"title": "Sections", "fields": {"school": field}}
        data["sections"][0]["school"] = school
    assert changes(*sides) == ["A: changed"]


def test_a_title_put_over_the_whole_sheet_moves_nothing():
    old = dataset({"_": RULES})
    assert changes(old, dataset({"Escrime": RULES}, title="Escrime")) == ["Escrime: added"]
    assert "Estoc: moved" in changes(old, dataset({"Bottes": RULES}, title="Escrime"))


def test_flavour_that_loses_its_italics_is_no_change():
    fields = {"flavor": {"label": "Ambiance", "type": "prose", "role": "aside"}}
    old = [rule("Bond", "Sautez 2 cases.", flavor="Rien ne le retient.")]

    def plain(text):
        new = [rule("Bond", f"Rien ne le retient.\n\n{text}", flavor=None)]
        return between(old, new, fields=fields)

    assert plain("Sautez 2 cases.") == []
    assert plain("Sautez 3 cases.") == ["Bond: changed"]


def test_a_heading_read_as_plain_lines_is_no_change_unless_its_text_differs():
    old = dataset({"_": RULES, "Repos": []}, texts={"Repos": "Dormez 8 heures."})
    assert changes(old, dataset({"_": RULES}, texts={"_": "**Repos**\n\nDormez 8 heures."})) == []
    assert changes(old, dataset({"_": RULES}, texts={"_": "**Repos**\n\nDormez 6 heures."}))
