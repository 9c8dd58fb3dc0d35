"""Every type and source of a field, and what becomes of the text that none reads."""

import pytest

from support import by_name, codes, records, sheet


def read(text, fields, select="{}", suffix=".md"):
    profile = (
        'format_version = 1\nname = "j"\nlanguage = "fr"\n'
        f'[collections.rules]\ntitle = "R"\nselect = {select}\n[collections.rules.fields]\n{fields}'
    )
    beside = {"sheet.toml": 'format_version = 1\nprofile = "p.toml"', "p.toml": profile}
    return sheet(text, suffix, beside=beside)


def cell(printed, keys):
    text = f"| Nom | Valeur |\n|---|---|\n| Estoc | {printed} |\n| Parade | - |\n"
    return read(text, f'v = {{ label = "Valeur", {keys} }}')


ENUM = 'type = "enum", values = { heavy = ["Lourde", "Pesante"], light = "Légère" }'


@pytest.mark.parametrize(
    ("printed", "keys", "value"),
    [
        ("**Fine** lame", 'type = "text"', "Fine lame"),
        ("**Fine** lame", 'type = "prose"', "**Fine** lame"),
        (r"2 \* \[x\]", "type = 'prose', pattern = '.+'", r"2 \* \[x\]"),
        ("−2", 'type = "integer"', -2),
        ("Gratuit", 'type = "integer", values = { 0 = "gratuit" }', 0),
        ("0,5", 'type = "number"', 0.5),
        ("Non", 'type = "boolean"', False),
        ("toujours", 'type = "boolean", values = { true = "Toujours" }', True),
        ("Magique", "type = 'boolean', pattern = 'magique'", True),
        ("PESANTES", ENUM, "heavy"),
        ("legere / lourde", f"{ENUM}, list = true", ["light", "heavy"]),
        (
            "jet (6/18 m, vif), 1/2 kg (a",
            'type = "text", list = true',
            ["jet (6/18 m, vif)", "1/2 kg (a"],
        ),
        ("0,5 ; 2, 3", 'type = "number", list = true', [0.5, 2, 3]),
        ("1+", 'type = "cost"', {"text": "1+", "min": 1, "max": None}),
        ("2 ou 4", 'type = "cost"', {"text": "2 ou 4", "min": 2, "max": 4, "options": [2, 4]}),
        ("96-00", 'type = "roll"', {"text": "96-00", "min": 96, "max": 100}),
        ("2d6+1", 'type = "dice"', {"text": "2d6+1", "count": 2, "sides": 6, "bonus": 1}),
        ("1,5 kg", 'type = "quantity"', {"text": "1,5 kg", "value": 1.5, "unit": "kg"}),
        ("un peu", 'type = "object"', {"text": "un peu"}),
        ("3 ÉCUS", r"type = 'integer', pattern = '(?P<value>\d+) écus'", 3),
        ("(3) (4)", r"type = 'integer', pattern = '\d*', list = true", [3, 4]),
        ("Été", r"type = 'text', pattern = '\D+'", "Été"),
        ("-4", r"type = 'integer', pattern = '[±–+]\d'", -4),
    ],
)
def test_a_value_is_typed(printed, keys, value):
    found = cell(printed, keys)
    assert (records(found)[0]["v"], records(found)[0]["text"], codes(found)) == (value, "", [])


@pytest.mark.parametrize(
    ("printed", "keys"),
    [
        ("2,5", 'type = "integer", default = 0'),
        ("7", 'type = "integer", max = 6'),
        ("0-3", 'type = "cost", min = 1'),
        ("parfois", 'type = "boolean"'),
        ("Moyenne", ENUM),
        ("Lourde, moyenne", f"{ENUM}, list = true"),
        ("variable", 'type = "cost"'),
        ("6-2", 'type = "roll"'),
        ("2 dés", 'type = "dice"'),
        ("lourd", 'type = "quantity"'),
    ],
)
def test_a_value_that_does_not_parse_is_null_and_kept(printed, keys):
    found = cell(printed, keys)
    first = records(found)[0]
    assert (first["v"], first["unparsed"]) == (None, {"v": printed})
    assert [(d.code, d.line) for d in found.diagnostics] == [("unparsed-value", 3)]


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ('type = "integer"', None),
        ('type = "integer", default = 0', 0),
        ('type = "integer", list = true', []),
        ("type = 'boolean', pattern = '1'", False),
        ("type = 'boolean', pattern = '(?P<value>1)', values = { true = '1' }", None),
    ],
)
def test_a_dash_is_no_value(keys, value):
    assert repr(records(cell("1", keys))[1]["v"]) == repr(value)


def test_a_required_value_is_missed():
    found = cell("beaucoup", r"type = 'integer', pattern = '\d+', required = true")
    assert codes(found) == ["unparsed-value", "missing-value"]


def test_parts_read_groups_or_their_own_pattern():
    keys = (
        r"type = 'cost', pattern = '(?P<value>\d+)(?P<each> par tête)?', "
        "parts.each = { label = 'E', type = 'boolean' }, "
        r"parts.days = { label = 'J', type = 'integer', pattern = '(?P<value>\d) j', default = 1 }"
    )
    values = [records(cell(text, keys))[0]["v"] for text in ("3 par tête, 2 j", "3")]
    assert [(v["min"], v["each"], v["days"]) for v in values] == [(3, True, 2), (3, False, 1)]


CARDS = """\
# Sorts de givre

## Gel [rituel]

**Prix** : 2 écus

*L'air se fige.*

**Jamais en été.**

La cible perd 3 cases.

Exemple : Ana gèle la mare.

Elle la traverse.

## Grêle

**Prix** : 4 écus ou une faveur

Il grêle.
"""


def test_every_source():
    found = read(
        CARDS,
        r"""
        category = { label = "É", type = "text", source = "section", pattern = 'de (?P<value>.+)' }
        price = { label = "Coût", column = ["Tarif", "prix"], type = "text" }
        kind = { label = "K", type = "text", source = "qualifier" }
        flavor = { label = "F", type = "prose", source = "italic", aside = true }
        warning = { label = "W", type = "text", source = "bold" }
        examples = { label = "E", type = "prose", opening = 'exemple :', list = true }
        slow = { label = "S", type = "integer", source = "text", pattern = '(?P<value>\d) cases' }
        """,
    )
    gel = by_name(found)["Gel"]
    assert {key: gel[key] for key in gel.keys() - {"section", "mechanics", "refs"}} == {
        "id": "rules/givre/gel",
        "name": "Gel",
        "category": "givre",
        "price": "2 écus",
        "kind": "rituel",
        "flavor": "L'air se fige.",
        "warning": "Jamais en été.",
        "examples": ["Exemple : Ana gèle la mare.", "Elle la traverse."],
        "slow": 3,
        "text": "La cible perd 3 cases.",
    }
    assert codes(found) == []


def test_marks_are_a_field_or_stay_in_the_text():
    text = "Nom\tPrix\nGel <sup>A</sup>\t2\nGrêle\t4\n"
    price = 'price = { label = "Prix", type = "integer" }\n'
    marks = 'notes = { label = "N", type = "text", source = "marks", list = true }'
    assert [r["notes"] for r in records(read(text, price + marks, suffix=".txt"))] == [["A"], []]
    assert records(read(text, price, suffix=".txt"))[0]["text"] == "[^A]"


def test_what_no_field_reads_stays_in_the_text():
    found = read(CARDS, "")
    assert by_name(found)["Gel"]["text"].endswith(" 2 écus\n\n(rituel)")
    assert codes(found) == ["unread-value"] * 3


def test_words_outside_the_match_stay_in_the_text():
    found = read(CARDS, r"p = { label = 'Prix', type = 'integer', pattern = '(?P<value>\d) écus' }")
    gel, hail = records(found)
    assert (gel["p"], "écus" in gel["text"]) == (2, False)
    assert (hail["p"], "4 écus ou une faveur" in hail["text"]) == (4, True)


@pytest.mark.parametrize(
    ("select", "taken"),
    [
        ('{ shape = "heading", labels = ["PRIX"], section = "GIVRE$" }', True),
        ('[{ shape = "row" }, { shape = ["card", "heading"] }]', True),
        ('{ shape = "row" }', False),
        ('{ labels = ["Prix", "Portée"] }', False),
        ('{ section = "^givre" }', False),
    ],
)
def test_an_entry_is_selected_or_stays_in_its_section(select, taken):
    found = read(CARDS, "", select)
    assert len(records(found)) == 2 * taken
    assert codes(found).count("unplaced-text") == 2 * (not taken)
    assert ("4 écus ou une faveur" in found.data["sections"][0]["text"]) != taken


def test_a_sign_tells_two_values_apart():
    found = cell("Allure -1", 'type = "enum", values = { fast = "Allure +1" }')
    assert records(found)[0]["v"] is None
