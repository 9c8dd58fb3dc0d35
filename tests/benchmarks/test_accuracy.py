"""`make accuracy`, on a repository made here. Git is allowed to open local paths only."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
sys.path.append(str(BENCHMARKS))

from accuracy_keys import Key, Origin, Sample, read_keys  # noqa: E402
from accuracy_scores import Reading, digest, faults, plain_name, score, values_lacking  # noqa: E402

GEAR = """# Gear

| Name | Cost | Weight |
|---|---|---|
| Tin whistle | 3 bits | 1 oz |
| Eel trap | 8 bits | 40 oz |
| Marsh boots | 12 bits | 30 oz |
"""
LOCAL_ONLY = {**os.environ, "GIT_ALLOW_PROTOCOL": "file"}


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.check_output(command, env=LOCAL_ONLY, text=True).strip()


@pytest.fixture
def row(tmp_path):
    """The key of a table in `remote/fen/rules`, whose latest commit no longer has that file."""
    repository = tmp_path / "remote/fen/rules"
    repository.mkdir(parents=True)
    (repository / "gear list.md").write_text(GEAR)
    git(repository, "init")
    git(repository, "config", "uploadpack.allowFilter", "true")
    git(repository, "add", ".")
    git(repository, "commit", "-m", "Add the gear")
    commit = git(repository, "rev-parse", "HEAD")
    git(repository, "rm", "gear list.md")
    git(repository, "commit", "-m", "Remove the gear")
    return {
        "file": "fen/gear.md",
        "origin": {"repo": "fen/rules", "commit": commit, "path": "gear list.md", "licence": "MIT"},
        "set": "aid",
        "held_out": False,
        "complete": True,
        "names": ["Tin whistle", "Eel trap", "Marsh boots", "Lantern"],
        "records": [
            {"name": "Eel trap", "values": ["8 bits", "40 oz"]},
            {"name": "Marsh boots", "values": ["99 bits"]},
        ],
    }


@pytest.fixture
def run(tmp_path):
    def accuracy(rows, *options):
        (tmp_path / "keys.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        places = ["--keys", tmp_path, "--cache", tmp_path / "cache"]
        remote = ["--remote", (tmp_path / "remote").as_uri()]
        command = [sys.executable, BENCHMARKS / "accuracy.py", *places, *remote, *options]
        return subprocess.run(command, capture_output=True, text=True, env=LOCAL_ONLY)

    return accuracy


def figures(done, label):
    (line,) = (line for line in done.stdout.splitlines() if line.startswith(label + "  "))
    return line.removeprefix(label).split()


def test_a_document_is_fetched_at_its_commit_and_then_kept(run, row, tmp_path):
    first = run([row], "--misses")
    assert first.returncode == 0, first.stderr
    assert figures(first, "fen/gear.md")[:5] == ["75%", "100%", "50%", "-", "-"]
    assert "Lantern: no record" in first.stdout
    assert "Marsh boots: no field of its own for '99 bits'" in first.stdout
    shutil.rmtree(tmp_path / "remote")
    assert run([row], "--misses").stdout == first.stdout


@pytest.mark.parametrize("place", ["fen+rules", "fen+rules/repo"])
@pytest.mark.parametrize("bare", [[], ["--bare"]])
def test_a_folder_of_clones_is_read_in_each_layout(run, row, tmp_path, place, bare):
    git(tmp_path, "clone", *bare, "remote/fen/rules", f"clones/{place}")
    done = run([row], "--clones", tmp_path / "clones")
    assert figures(done, "Aids (1)")[0] == "75%"
    assert not (tmp_path / "cache").exists()


def test_means_keep_sets_and_held_out_documents_apart(run, row):
    perfect = {**row, "file": "fen/perfect.md", "names": row["names"][:3]}
    book = {**row, "file": "fen/book.md", "set": "book", "held_out": True, "names": ["Secret"]}
    done = run([row, perfect, book], "--misses")
    assert figures(done, "Aids (2)")[0] == "88%"
    assert figures(done, "Books, held out (1)")[0] == "0%"
    assert "Secret" not in done.stdout
    chosen = run([row, perfect, book], "--no-held-out", "--only", "perfect", "book")
    assert figures(chosen, "Aids (1)")[0] == "100%"
    assert "Books" not in chosen.stdout


@pytest.mark.parametrize("change", [{"repo": "fen/gone"}, {"commit": "1" * 40}, {"path": "no.md"}])
def test_a_missing_document_is_named_and_fails_the_run(run, row, change):
    lost = {**row, "file": "fen/lost.md", "origin": row["origin"] | change}
    done = run([lost, row])
    assert done.returncode == 1
    assert "fen/lost.md: unavailable" in done.stderr
    assert figures(done, "Aids (1)")[0] == "75%"


def test_a_failed_build_scores_nothing_and_says_why(run, row):
    command = shlex.join([sys.executable, "-c", "raise SystemExit('out of ink')"])
    done = run([row], "--command", command)
    assert figures(done, "Aids (1)")[:3] == ["0%", "0%", "0%"]
    assert "out of ink" in done.stderr


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"set": "leaflet"}, [], "keys.jsonl:1: $.set"),
        ({"records": [{"name": "Eel trap", "values": [], "opens": "A"}]}, [], "records[0].opens"),
        ({}, ["--only", "nothing"], "no document"),
        ({}, ["--command", "no-such-program"], "no program named"),
        ({}, ["--clones", "no-such-folder"], "is not a folder"),
    ],
)
def test_bad_keys_and_options_are_refused(run, row, change, options, message):
    done = run([row | change], *options)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("*Rare.* The fog rolls out, and hides the **boats**.", 0),
        ("The fog rolls out, and hides the boats. Eel trap", 1),
        ("and hides the boats.", 1),
        ("", 2),
    ],
)
def test_prose_must_hold_its_opening_and_end_on_its_close(text, wrong):
    sample = Sample("Mist", [], [], digest("the fog rolls"), digest("hides the boats"))
    assert len(faults(sample, {"name": "Mist", "text": text})) == wrong


def test_the_project_keys_are_valid_and_sample_only_keyed_names():
    keys = list(read_keys(BENCHMARKS / "keys"))
    assert len({key.file for key in keys}) == len(keys) > 0
    for key in keys:
        sampled = {plain_name(sample.name) for sample in key.samples}
        assert sampled <= set(map(plain_name, key.names)), key.file


@pytest.mark.parametrize(
    ("values", "record", "lacking"),
    [
        (["30 ft", "2"], {"range": "30 FT.", "level": 2}, []),
        (["2", "2 rounds"], {"duration": "2 rounds", "level": 2}, []),
        (["2 rounds", "30 ft"], {"line": "2 rounds / 30 ft"}, ["30 ft"]),
        (["4", "4"], {"speed": 4}, ["4"]),
        (["3"], {"cost": 30}, ["3"]),
        (["30 ft"], {"text": "30 ft", "mechanics": [{"text": "30 ft"}]}, ["30 ft"]),
        (["30 ft"], {"effect": "The fog rolls out to 30 ft from the caster."}, ["30 ft"]),
        (["damp", "cold"], {"tags": "damp, dark, cold"}, []),
        (["damp, cold"], {"tags": ["damp", "cold"]}, []),
    ],
)
def test_each_value_needs_a_field_of_its_own(values, record, lacking):
    assert values_lacking(values, record) == lacking


def test_names_ignore_case_and_brackets_but_not_markup():
    assert plain_name("EEL-TRAP (large)") == plain_name("Eel trap") != plain_name("**Eel trap")


def test_parts_kinds_and_diagnostics_are_counted():
    records = [
        {"id": "heron", "name": "Heron", "actions": [{"name": "Stab"}], "text": "Otter. It dives."},
        {"id": "toad", "name": "Toad"},
        {"id": "mist", "name": "Mist"},
        {"id": "credits", "name": "Credits"},
    ]
    diagnostics = [
        {"code": "doubtful-reading", "record": "heron", "message": "Unlike its neighbours."},
        {"code": "duplicate-id", "record": "toad", "message": "Twice."},
    ]
    samples = [
        Sample("Heron", [], ["Stab", "Wade"]),
        Sample("Mist", [], []),
        Sample("Otter", [], []),
        Sample("Toad", ["2 hp"], []),
    ]
    kinds = {"beast": ["Heron", "Toad", "Otter", "Pike"], "spell": ["Mist"]}
    names = [*kinds["beast"], "Mist"]
    key = Key("fen.md", Origin("", "", ""), "book", False, True, names, samples, kinds)
    assert score(key, Reading({"all": records}, [], diagnostics)).shares == {
        "names": (3, 5),
        "precision": (3, 4),
        "whole": (2, 4),
        "parts": (1, 2),
        "kinds": (0.5, 2),
        "flagged": (1, 2),
        "quiet": (1, 2),
    }
