"""What one sentence gives, each case beside a look-alike that gives nothing."""

from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledex.dataset.mechanic_kinds import KINDS, mechanic_schema
from ruledex.mechanics.reading import open_passage, read_mechanics
from ruledex.mechanics.vocabulary import Vocabulary, vocabulary_schema

GAME = {
    "abilities": ["Vigueur", ["Astuce", "Ast"], "Sang-froid", "Might"],
    "skills": ["PISTAGE"],
    "focuses": ["Contrepoison", "Nage"],
    "targets": ["ND"],
    "difficulty": {"letter": "D", "max": 4},
    "stats": {
        "attack": ["attaque", "attack"],
        "damage": ["dégâts"],
        "guard": ["Garde"],
        "pace": ["Allure", "speed"],
        "vigour": ["Vigueur"],
        "risk": ["risque"],
    },
    "resources": {"breath": ["points de souffle", "PS"], "luck": ["Chance", "luck"]},
    "zones": {"near": ["proche"], "far": ["longue portée"]},
    "durations": {"scene_change": ["jusqu'au prochain bivouac"]},
    "dice": {"fate": {"sides": 6, "words": ["DF"]}},
    "ignore": ["ami Proche"],
}
VALIDATOR = jsonschema.Draft202012Validator(mechanic_schema())


def read(text, table=GAME):
    """Each mechanic's values on one line, once its schema and its quotation are checked."""
    passage = open_passage(text, Vocabulary.from_table(table), "fr")
    read_mechanics(passage)
    lines = []
    for mechanic in passage.mechanics():
        VALIDATOR.validate(mechanic)
        assert mechanic.pop("text") in text
        lines.append(" ".join([mechanic.pop("kind"), *(f"{k}={v}" for k, v in mechanic.items())]))
    return sorted(lines)


def cases(name):
    """Lines of `text -> mechanic; mechanic`."""
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    pairs = [line.split(" ->") for line in lines]
    return [(text, sorted(m.strip() for m in want.split(";") if m)) for text, want in pairs]


WITHOUT_A_GAME = cases("without_a_game.txt")
WITH_A_GAME = cases("with_a_game.txt")


@pytest.mark.parametrize(("text", "expected"), WITHOUT_A_GAME)
def test_without_a_game(text, expected):
    assert read(text, {}) == expected


@pytest.mark.parametrize(("text", "expected"), WITH_A_GAME)
def test_with_a_vocabulary(text, expected):
    assert read(text) == expected


def test_the_cases_cover_every_kind():
    kinds = {m.split()[0] for _, found in WITHOUT_A_GAME + WITH_A_GAME for m in found}
    assert kinds == set(KINDS)


def test_the_schemas_refuse_what_they_do_not_know():
    vocabulary = jsonschema.Draft202012Validator(vocabulary_schema())
    assert vocabulary.is_valid(GAME)
    assert not vocabulary.is_valid({"stat": {}})
    assert not vocabulary.is_valid({"terms": [""]})
    assert not vocabulary.is_valid({"durations": {"dawn": ["à l'aube"]}})
    assert not VALIDATOR.is_valid({"kind": "zone", "text": "x", "zone": "near", "value": 1})
    assert not VALIDATOR.is_valid({"kind": "dice", "text": "x", "count": 1})


PIECES = [
    *'0123²٣dDx%+-/()",.:\n',
    *("2,5", "99999999999999", "un", "à", "de", "ou", "par", "test", "ND", "contre", "Vigueur"),
    *("Garde", "PS", "coût", "perd", "augmente", "bonus", "moitié", "divisé", "jusqu'", "fin"),
    *("tour", "prochain", "m", "DF", "dégâts", "s"),
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=8))
def test_any_words_give_valid_mechanics(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    assert all(line.split()[0] in KINDS for line in read(text))


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Un test d'Astuce à difficulté 15.", " target=15"),
        ("Un test d'Astuce avec une difficulté de 15 pour fuir.", " target=15"),
        ("Un test d'Astuce, difficulté 2d6.", ""),
        ("Un test d'Astuce réduit la difficulté de 2.", ""),
    ],
)
def test_a_difficulty_is_the_target_in_a_game_without_levels(text, target):
    tests = [found for found in read(text, {"abilities": ["Astuce"]}) if "dice" not in found]
    assert tests == [f"test ability=Astuce focuses=[]{target}"]


def test_a_stat_named_again_by_its_first_word_is_the_same_stat():
    game = {"stats": {"cost": ["coût"], "breath_cost": ["coût en souffle"]}}
    twice = read("Le double du coût en souffle, voire le triple du coût.", game)
    assert twice == [f"formula stat=breath_cost factor={factor}" for factor in (2, 3)]
    assert read("Le triple du coût.", game) == ["formula stat=cost factor=3"]
