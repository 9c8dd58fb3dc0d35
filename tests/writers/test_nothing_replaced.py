"""An export of one file replaces what ruledex wrote, or what `-o` names, and nothing else."""

import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import openpyxl
import pytest

import ruledex
from support import run

SHEET = "# Duels\n\n**Estoc** : la pointe touche.\n\n**Volte** : pivotez après un Estoc.\n"
FILES = {
    "markdown": "rules.md",
    "html": "index.html",
    "xlsx": "rules.xlsx",
    "sqlite": "rules.sqlite",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site").mkdir()
    build(tmp_path, SHEET)
    return tmp_path


def build(folder, text):
    (folder / "rules.md").write_text(text, "utf-8")
    assert ruledex.build("rules.md", output="out").ok


def refusal(to, path, dataset="out/rules"):
    return run("export", dataset, "--to", to, "-o", path).stderr


@pytest.mark.parametrize("path", [".", "rules.md"])
@pytest.mark.parametrize("added", ["", "\n**Parade** : écartez la lame.\n"])
def test_the_sheet_is_never_replaced_even_if_edited_since(here, path, added):
    (here / "rules.md").write_text(SHEET + added, "utf-8")
    assert "would replace the sheet" in refusal("markdown", path)
    assert (here / "rules.md").read_text("utf-8") == SHEET + added


def test_a_loaded_dataset_keeps_its_sheet_and_its_file():
    for path in ("rules.md", "out/rules/dataset.json"):
        with pytest.raises(ruledex.RuledexError, match="output-taken"):
            ruledex.export(ruledex.load("out/rules"), "html", path)


def test_a_sheet_that_is_an_export_is_kept(here):
    build(here, (here / "out/rules/rules.md").read_text("utf-8"))
    assert "would replace the sheet" in refusal("markdown", ".")


def test_a_file_of_a_book_is_never_replaced(here):
    (here / "site/duels.md").write_text(SHEET, "utf-8")
    assert run("build", "--book", "site", "-o", "out").exit_code == 0
    assert "would replace the sheet" in refusal("markdown", "site/duels.md", "out/site")
    assert "output-taken" in run("extract", "--book", "site", "-o", "site/duels.md").stderr
    assert (here / "site/duels.md").read_text("utf-8") == SHEET
    assert refusal("markdown", "rules.md", "out/site") == ""


def test_a_build_does_not_replace_its_own_sheet():
    [sheet] = ruledex.build("out/rules/rules.md", output="out").sheets
    assert sheet.error.code == "output-taken"


@pytest.mark.parametrize("to", FILES)
def test_a_users_file_is_replaced_only_when_named(here, to):
    mine = here / "site" / FILES[to]
    mine.write_bytes(b"mine")
    assert "did not write this file" in refusal(to, "site")
    assert mine.read_bytes() == b"mine"
    assert refusal(to, mine) == ""
    assert mine.read_bytes() != b"mine"


@pytest.mark.parametrize("to", FILES)
def test_an_earlier_export_is_replaced(here, to):
    file = ruledex.export("out/rules", to, here / "site" / FILES[to]).path
    before = file.read_bytes()
    build(here, SHEET.replace("touche", "perce"))
    assert refusal(to, "site") == ""
    assert file.read_bytes() != before
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("to", ["markdown", "html"])
@pytest.mark.parametrize("way", ["unsealed", "crlf"])
def test_an_export_of_the_first_release_or_from_git_is_replaced(here, to, way):
    file = ruledex.export("out/rules", to, "site").path
    text = file.read_bytes()
    file.write_bytes(text.replace(b"\n", b"\r\n") if way == "crlf" else text.rpartition(b"<!--")[0])
    build(here, SHEET.replace("touche", "perce"))
    assert refusal(to, "site") == ""


@pytest.mark.parametrize("to", FILES)
def test_an_export_that_was_edited_is_kept(to):
    file = ruledex.export("out/rules", to, "site").path
    if to == "xlsx":
        openpyxl.load_workbook(file).save(file)
    elif to == "sqlite":
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("UPDATE about SET value = 'Mes duels'")
    else:
        file.write_bytes(file.read_bytes().replace(b"touche", b"perce"))
    assert "output-taken" in refusal(to, "site")


@pytest.mark.parametrize("to", FILES)
def test_a_full_disk_is_named(here, to):
    done = subprocess.run(
        [sys.executable, "-B", "-m", "ruledex", "export", "out/rules", "--to", to, "-o", "site"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"output-unwritable" in done.stderr
    assert not list((here / "site").iterdir())
