import json

import pytest

import ruledex
from support import RAW, ROOT, run

FROZEN = ROOT / "tests/fixtures/format-1/dataset.json"
MOVE = ("collections", "moves", 0)
FIELDS = ("definitions", "moves", "fields")


def tampered(folder, path, value):
    data = target = json.loads(FROZEN.read_text("utf-8"))
    for step in path[:-1]:
        target = target[step]
    target[path[-1]] = value
    (folder / "dataset.json").write_text(json.dumps(data))
    return folder / "dataset.json"


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ((*MOVE, "id"), "moves/parry", "duplicate-id: the id moves/parry is used 2 times"),
        ((*MOVE, "id"), "setbacks/estoc", "misplaced-id: setbacks/estoc is in moves"),
        (
            (*MOVE, "refs"),
            [{"id": "a/b", "text": "b"}],
            "broken-reference: moves/move/estoc refers",
        ),
        ((*MOVE, "section"), "sections/revers", "broken-reference: sections/bottes lists moves/mo"),
        (("sections", 0, "records"), [], "broken-reference: moves/parry is not listed"),
        (("sections", 0, "parent"), "sections/bottes", "broken-reference: sections/bottes has no"),
        (("glossary", 0, "records"), ["a/b"], "lists the absent a/b"),
        (("definitions", "setbacks", "roll_table", "field"), "x", "has no roll field x"),
        ((*MOVE, "guard"), "side", "schema: collections.moves[0].guard: unknown value 'side'"),
        ((*MOVE, "cost", "max"), 10, "schema: collections.moves[0].cost.max: 10 is greater"),
        ((*FIELDS, "refs"), {"label": "", "type": "text"}, "fields.refs: this key is reserved"),
        ((*FIELDS, "../x"), {"label": "", "type": "text"}, "not a valid key"),
        (
            ("definitions", "sections", "fields", "parent"),
            {"label": "", "type": "text"},
            "reserved",
        ),
        (("collections", "spells"), [], "schema: collections.spells: unknown key"),
    ],
)
def test_an_invalid_dataset_is_a_finding_and_does_not_load(tmp_path, path, value, said):
    file = tampered(tmp_path, path, value)
    result = run("validate", file)
    assert (result.exit_code, result.stdout) == (1, f"{file}: invalid\n")
    assert said in result.stderr
    with pytest.raises(ruledex.RuledexError, match="invalid-dataset"):
        ruledex.load(file)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "invalid-dataset"),
        (b"Nom\tPrix\n", "invalid-dataset"),
        (b"\xff\x00\xfe", "invalid-dataset"),
        (b'{"a": NaN}', "invalid-dataset"),
        (b'{"a": 1e999}', "invalid-dataset"),
        (b"[" * 100_000, "invalid-dataset"),
        (b'{"format_version": 2}', "format-too-new"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_one_line_and_stops_no_other(tmp_path, content, code):
    (tmp_path / "x.json").write_bytes(content)
    result = run("validate", tmp_path / "x.json")
    assert (result.exit_code, result.stderr.count("\n"), code in result.stderr) == (2, 1, True)
    result = run("validate", tmp_path / "x.json", FROZEN)
    assert (result.exit_code, result.stdout) == (2, f"{FROZEN}: valid\n")


@pytest.mark.parametrize("content", ["[]", "3", "null", "{}", '{"title": "\\ud800"}'])
def test_other_json_is_invalid(tmp_path, content):
    (tmp_path / "x.json").write_text(content)
    assert not ruledex.validate(tmp_path / "x.json").valid


def test_a_warning_fails_only_under_strict():
    assert [found.code for found in ruledex.validate(FROZEN).diagnostics] == ["unparsed-value"]
    assert [run("validate", FROZEN, *strict).exit_code for strict in ((), ["--strict"])] == [0, 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dataset_redirected_by_a_windows_shell_loads(tmp_path, encoding):
    (tmp_path / "dataset.json").write_text(FROZEN.read_text("utf-8"), encoding)
    assert ruledex.load(tmp_path).to_json() == FROZEN.read_text("utf-8")


def test_records_and_sections_are_found_by_id():
    rules = ruledex.load(FROZEN)
    assert (rules["moves/parry"]["name"], rules.get("sections/bottes")["per_turn"]) == ("Parade", 2)
    assert (rules.get("moves/x"), "moves/x" in rules, "moves/parry" in rules) == (None, False, True)
    assert [record in rules for record in rules] == [True] * len(rules) == [True] * 5
    with pytest.raises(KeyError):
        rules["moves/x"]


def test_a_collection_is_filtered():
    rules = ruledex.extract(RAW / "antares.txt").dataset

    def names(*arguments, **values):
        return [record["name"] for record in rules.filter(*arguments, **values)]

    assert names("terrains", movement="impassable") == ["Eaux Profondes"]
    assert names("terrains", notes="OI", line_of_sight="dense") == ["Jungle"]
    assert names("terrains", notes=["DS", "ST"]) == ["Bourbier", "Sable Mouvant"]
    assert names("obstacles", lambda record: record["cover"] > 2) == ["Fortification"]
    assert names("reactions", triggers="fire", range=None) == ["Plonger au Sol"]
    assert names("terrains", name="Lune") == []


@pytest.mark.parametrize(
    ("collection", "values", "code"),
    [
        ("spells", {}, "unknown-collection"),
        ("moves", {"price": 1}, "unknown-field"),
        ("moves", {"cost": 1}, "invalid-filter"),
        ("moves", {"guard": "Haute"}, "invalid-filter"),
    ],
)
def test_a_filter_that_could_never_match_is_an_error(collection, values, code):
    with pytest.raises(ruledex.RuledexError, match=code):
        ruledex.load(FROZEN).filter(collection, **values)
