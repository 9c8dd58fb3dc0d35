import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

import ruledex
from ruledex.writers import FORMATS, build_files, write
from support import ROOT, run
from writer_samples import dataset, sample


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "build" / "dataset.json"
    path.parent.mkdir()
    path.write_text(json.dumps(sample()))
    return path


def test_a_build_has_the_reference_the_tables_and_what_was_asked():
    usual = build_files(sample())
    assert {
        "rules.md",
        "datapackage.json",
        "csv/tours.csv",
        "csv/mechanics.csv",
        "csv/refs.csv",
    } <= usual.keys()
    assert all(r["path"] in usual for r in json.loads(usual["datapackage.json"])["resources"])
    added = build_files(sample(), ["xlsx", "csv", "foundry"]).keys() - usual.keys()
    assert {path.split("/")[0] for path in added} == {"rules.xlsx", "foundry"}


def test_every_run_gives_the_same_bytes():
    script = (
        "import hashlib, writer_samples; from ruledex.writers import FORMATS, build_files;"
        "files = build_files(writer_samples.sample(), FORMATS);"
        "print(hashlib.sha256(repr(files).encode()).hexdigest())"
    )
    runs = [
        os.environ | {"PYTHONHASHSEED": seed, "TZ": zone}
        for seed, zone in [("1", "UTC"), ("2", "JST-9")]
    ]
    command = [sys.executable, "-c", script]
    first, second = (subprocess.check_output(command, env=env, cwd=ROOT / "tests") for env in runs)
    assert first == second


@pytest.mark.parametrize("to", FORMATS)
def test_credits_reach_every_export(to):
    contents = list(write(sample(), to).values())
    if to == "xlsx":
        with zipfile.ZipFile(io.BytesIO(contents[0])) as archive:
            contents = [archive.read(name) for name in archive.namelist()]
    for credit in (b"Brumeval", b"Cercle des brumes", b"2e tirage", b"CC BY 4.0"):
        assert credit in b"".join(contents)


@pytest.mark.parametrize("to", FORMATS)
def test_a_dataset_without_rules_is_exported(to):
    assert write(dataset({}, [], [], title=""), to)


@pytest.mark.parametrize("to", FORMATS)
def test_writers_leave_the_dataset_as_it_was(to):
    data = sample()
    write(data, to)
    assert data == sample()


@pytest.mark.parametrize("to", FORMATS)
def test_the_command_writes_each_format_twice(source, tmp_path, to):
    for _ in range(2):
        result = run("export", source, "--to", to, "-o", tmp_path / "new" / "out")
        assert (result.exit_code, result.stderr) == (0, "")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["out"]


def test_a_loaded_dataset_goes_to_a_file_in_an_existing_folder(source, tmp_path):
    result = ruledex.export(ruledex.load(source), "markdown", tmp_path)
    assert result.files == (tmp_path / "rules.md",)
    assert result.path.read_text("utf-8").startswith("# Brumeval")


def test_two_games_share_a_vault_with_its_owners_notes(source, tmp_path):
    vault = tmp_path / "vault"
    first = ruledex.export(source, "obsidian", vault)
    (first.path / "Mes idées.md").write_text("à garder", "utf-8")
    source.write_text(json.dumps(sample() | {"title": "Autre jeu"}))
    ruledex.export(source, "obsidian", vault)
    assert all(path.is_file() for path in (*first.files, first.path / "Mes idées.md"))


def test_a_path_that_already_names_the_module_is_the_module(source, tmp_path):
    for path in (tmp_path, tmp_path / "ruledex-brumeval"):
        assert ruledex.export(source, "foundry", path).path == tmp_path / "ruledex-brumeval"


def test_a_pack_edited_in_foundry_is_not_mixed_with_a_new_one(source, tmp_path):
    log = ruledex.export(source, "foundry", tmp_path).path / "packs/journals/000006.log"
    log.touch()
    ruledex.export(source, "foundry", tmp_path)
    log.write_bytes(b"an edit")
    with pytest.raises(ruledex.RuledexError, match="made in Foundry"):
        ruledex.export(source, "foundry", tmp_path)


def test_a_build_does_not_mix_a_pack_edited_in_foundry_with_a_new_one(tmp_path):
    sheet, output = tmp_path / "duel.txt", tmp_path / "output"
    sheet.write_text("Estoc : la pointe touche.\nVolte : vous pivotez.\n", encoding="utf-8")
    assert ruledex.build(sheet, output=output, to="foundry").ok
    [pack] = output.glob("duel/foundry/*/packs/journals")
    (pack / "000006.log").write_bytes(b"an edit")
    for exports in (["foundry"], []):  # a build without the export would remove the pack
        [built] = ruledex.build(sheet, output=output, to=exports).sheets
        assert (built.error.code, built.error.file) == ("output-taken", str(pack))


@pytest.mark.parametrize(
    ("to", "output", "message"),
    [
        ("pdf", "out", "format-unknown: there is no export format 'pdf'. Choose among markdown"),
        ("csv", ".", "output-taken: this folder holds a build"),
        ("xlsx", "dataset.json", "output-taken: the export would replace its own dataset"),
        ("xlsx", "dataset.json/rules.xlsx", "output-unwritable"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(source, to, output, message):
    result = run("export", source, "--to", to, "-o", source.parent / output)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert list(source.parent.iterdir()) == [source]
    assert json.loads(source.read_text()) == sample()
