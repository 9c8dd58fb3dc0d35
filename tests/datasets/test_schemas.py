import copy
import random

import pytest
from jsonschema import Draft202012Validator

import ruledex
from ruledex.api.schemas import published_schemas
from ruledex.core.schemas import DRAFT, is_valid
from ruledex.dataset.schema import dataset_schema
from support import GAMES, RAW, ROOT

SCHEMAS = published_schemas()
OURS = (*GAMES, "dataset", "profile", "settings", "provenance")
ODD_VALUES = (None, True, -1, 1.5, 10**6, "", "x", "a b", [], ["x"], [1], {}, {"x": 1})


def nodes(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from nodes(item, (*path, key))


def objects(schema):
    for path, node in nodes(schema):
        if isinstance(node, dict) and node.get("type") in ("object", ["object", "null"]):
            yield path, node


@pytest.mark.parametrize("name", OURS)
def test_a_schema_is_valid_self_contained_and_described(name):
    schema = SCHEMAS[name]
    Draft202012Validator.check_schema(schema)
    assert (schema["$schema"], bool(schema["title"] and schema["description"])) == (DRAFT, True)
    refs = {node for path, node in nodes(schema) if path[-1:] == ("$ref",)}
    assert refs <= {f"#/$defs/{key}" for key in schema.get("$defs", ())}
    assert [
        (*path, key)
        for path, node in objects(schema)
        for key, value in node.get("properties", {}).items()
        if not {"description", "$ref", "const"} & value.keys()
    ] == []


@pytest.mark.parametrize("name", [name for name in OURS if name != "dataset"])
def test_a_schema_allows_no_unknown_key(name):
    found = [(path, node) for path, node in objects(SCHEMAS[name]) if "oneOf" not in node]
    loose = [path for path, node in found if node.get("additionalProperties", True) is True]
    assert set(loose) <= {("$defs", "extra")}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_meets_its_published_schemas(game):
    found = ruledex.extract(RAW / f"{game}.txt")
    Draft202012Validator(SCHEMAS[game]).validate(found.dataset.data)
    assert is_valid(found.dataset.data, SCHEMAS["dataset"])
    assert is_valid(found.provenance, SCHEMAS["provenance"])
    assert [other for other in GAMES if is_valid(found.dataset.data, SCHEMAS[other])] == [game]


@pytest.mark.parametrize(
    ("game", "collection", "key", "value"),
    [
        ("dragon-age", "stunts", "cost", 2),
        ("dragon-age", "stunts", "cost", {"text": "2", "min": "2", "max": 2}),
        ("dragon-age", "stunts", "cost", {"text": "2", "min": -1, "max": 2}),
        ("dragon-age", "stunts", "cost", {"text": "2", "min": None, "max": 2}),
        ("dragon-age", "stunts", "cost", {"text": "2", "min": 2}),
        ("dragon-age", "stunts", "name", ""),
        ("dragon-age", "stunts", "price", 2),
        ("dragon-age", "stunts", "unparsed", {"price": "x"}),
        ("dragon-age", "stunts", "mechanics", [{"kind": "dice", "text": "d6"}]),
        ("conan-2d20", "extra_actions", "unparsed", {"price": "x"}),
        ("conan-2d20", "actions", "examples", "x"),
        ("antares", "terrains", "movement", "Difficile"),
        ("antares", "terrains", "cover", True),
        ("antares", "reactions", "triggers", ["sleep"]),
    ],
)
def test_a_tampered_record_is_rejected(game, collection, key, value):
    data = ruledex.extract(RAW / f"{game}.txt").dataset.data
    data["collections"][collection][0][key] = value
    assert not is_valid(data, SCHEMAS[game])
    [error, *_] = ruledex.validate(ruledex.Dataset(data)).diagnostics
    assert error.message.startswith(f"collections.{collection}[0].{key}")


def mutated(data, chance):
    data = copy.deepcopy(data)
    parent = chance.choice(
        [node for _, node in nodes(data) if isinstance(node, dict | list) and node]
    )
    key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    action = chance.choice(["remove", "add", "replace", "replace"])
    if action == "remove":
        del parent[key]
    else:
        is_new = action == "add" and isinstance(parent, dict)
        parent[chance.choice(["x", "id", "text"]) if is_new else key] = chance.choice(ODD_VALUES)
    return data


def test_both_validators_agree_on_mutations_and_validate_never_crashes():
    data = ruledex.load(ROOT / "tests/fixtures/format-1").data
    schema = dataset_schema(data["profile"], data["definitions"])
    slow, chance = Draft202012Validator(schema), random.Random(1)
    verdicts = []
    for _ in range(300):
        other = mutated(data, chance)
        verdicts.append(is_valid(other, schema))
        assert verdicts[-1] == slow.is_valid(other), other
        if other.get("definitions") != data["definitions"] or verdicts[-1]:
            found = ruledex.validate(ruledex.Dataset(other))
            assert found.valid <= is_valid(other, SCHEMAS["dataset"])
    assert 10 < sum(verdicts) < 100
