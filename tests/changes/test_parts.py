"""A change to a record's named entries is told by the entry's name."""

import pytest

from changes.handmade import between, dataset, rule
from ruledex.changes.comparing import compare
from ruledex.changes.listing import list_rules
from ruledex.changes.model import Report
from ruledex.changes.rendering import render

REACH = {"portee": {"label": "Portée", "type": "integer"}}
FIELDS = {
    "actions": {"label": "Actions", "type": "entries", "fields": REACH},
    "traits": {"label": "Traits", "type": "entries"},
    "ecole": {"label": "École", "type": "text", "derived_from": "sections"},
}
BLADE = {"name": "Cimeterre", "text": "Il inflige 1d6 dégâts à une cible proche.", "portee": 1}
BOW = {"name": "Arc", "text": "Une flèche barbelée file vers le plus lointain rival.", "portee": 9}


def goblin(*actions, **values):
    return [rule("Gobelin", "Il vit sous terre.", actions=list(actions), **values)]


def changes(old, new):
    return compare(*(dataset({"A": side}, fields=FIELDS) for side in (old, new))).changes


def told(old, new, format_="text"):
    return render(Report(tuple(changes(old, new)), {}, "", "", "", "fr"), format_, None, False)


@pytest.mark.parametrize("format_", ["text", "json", "markdown", "html"])
def test_every_report_names_the_part(format_):
    new = goblin(BLADE | {"text": BLADE["text"].replace("1d6", "1d8")}, BOW)
    report = told(goblin(BLADE, BOW), new, format_)
    assert "Gobelin › Cimeterre" in report and "1d8" in report and "Arc" not in report
    assert format_ not in ("text", "json") or "Gobelin › Cimeterre : dés 1d6 → 1d8" in report


def test_a_record_has_one_change_with_a_path_for_each_part():
    new = goblin(BOW | {"name": "Sarbacane", "portee": 4}, pv=8)
    (change,) = changes(goblin(BLADE, BOW, pv=7), new)
    assert (change.name, change.kinds) == ("Gobelin", ("changed",))
    assert [(field.path, field.new) for field in change.fields] == [
        ("pv", 8),
        ("actions.Sarbacane.name", "Sarbacane"),
        ("actions.Sarbacane.portee", 4),
        ("actions.Cimeterre", None),
    ]
    report = told(goblin(BLADE, BOW, pv=7), new)
    assert "~ Gobelin › Arc → Sarbacane : portée 9 → 4" in report
    assert "- Gobelin › Cimeterre" in report


def test_order_is_no_change_and_a_reworded_part_is_a_rewording():
    assert changes(goblin(BLADE, BOW), goblin(BOW, BLADE)) == []
    new = goblin(BLADE | {"text": BLADE["text"].replace("inflige", "cause")})
    assert between(goblin(BLADE), new, fields=FIELDS) == ["Gobelin: reworded"]


def test_a_part_under_another_subheading_has_moved():
    trait = {key: BOW[key] for key in ("name", "text")}
    assert "emplacement Actions → Traits" in told(
        goblin(BLADE, trait), goblin(BLADE, traits=[trait])
    )


def test_parts_that_an_older_build_holds_as_text_are_no_change():
    old = [rule("Gobelin", f"Il vit sous terre.\n\n**Arc.** {BOW['text']}")]
    assert changes(old, goblin({"name": "Arc", "text": BOW["text"]})) == []


def test_an_added_record_shows_its_parts_and_so_does_a_listing():
    assert "Actions : Cimeterre. Portée : 1." in told([], goblin(BLADE)).replace(
        "actions", "Actions"
    )
    assert "Gobelin › Arc\n    Portée : 9" in list_rules(dataset({"A": goblin(BOW)}, fields=FIELDS))


def test_a_value_inherited_from_a_section_is_no_change_of_its_own():
    assert changes(goblin(BLADE, ecole="Feu"), goblin(BLADE, ecole="Eau")) == []
