"""The built-in vocabularies, on the sheets in raw/."""

from functools import cache

import pytest

from support import RAW, records, sheet


@cache
def rules(game):
    return {r["id"]: r for r in records(sheet((RAW / f"{game}.txt").read_bytes()))}


@pytest.mark.parametrize(
    ("game", "id_", "keys"),
    [
        ("dragon-age", "mishaps/catastrophe", {"focuses": ["Foi", "Autodiscipline"], "target": 13}),
        ("dragon-age", "stunts/spell/sort-imposant", {"target_base": 10, "target_stat": "magic"}),
        ("dragon-age", "stunts/combat/desarmement", {"kind": "dice", "stat": "strength"}),
        ("dragon-age", "stunts/spell/sort-performant", {"stat": "mana_cost", "value": -1}),
        ("dragon-age", "stunts/exploration/avec-panache", {"until": "scene_change"}),
        ("conan-2d20", "actions/minor/clear", {"kind": "difficulty", "value": 2}),
        ("conan-2d20", "actions/standard/etudier", {"kind": "dice", "die": "combat"}),
        ("conan-2d20", "actions/standard/sprint", {"zone": "long"}),
        ("conan-2d20", "extra_actions/fortune", {"resource": "fortune", "change": "spend"}),
        ("antares", "army_options/contrefragment-plus-1", {"kind": "dice", "sides": 10}),
        ("antares", "army_options/bravoure", {"stat": "command", "value": 2}),
        ("antares", "army_options/stoique", {"resource": "stress", "change": "lose", "amount": 1}),
    ],
)
def test_mechanics(game, id_, keys):
    assert any(keys.items() <= found.items() for found in rules(game)[id_]["mechanics"])


@pytest.mark.parametrize(
    ("game", "id_", "targets"),
    [
        (
            "dragon-age",
            "mishaps/perdu-dans-l-immateriel",
            ["actions/major/donner-le-coup-de-grace"],
        ),
        ("dragon-age", "stunts/combat/menacer", []),
        ("conan-2d20", "actions/free/parler", ["actions/standard/skill-test"]),
        ("conan-2d20", "actions/standard/assister", []),
        ("conan-2d20", "actions/reaction/proteger", ["actions/reaction/se-defendre"]),
        ("antares", "army_options/debout", []),
        ("antares", "terrains/bourbier", ["notes/ds", "notes/st"]),
    ],
)
def test_references(game, id_, targets):
    assert [ref["id"] for ref in rules(game)[id_]["refs"]] == targets
