"""Revisions as sides, and the text conversion."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

import ruledex
from support import RAW, ROOT, run

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
SHEET = "BOTTES\n\nEstoc : l'arme inflige 2 dégâts.\n\nVolte : vous reculez.\n"
PROFILE = """
format_version = 1
name = "duel"
[collections.moves]
title = "Bottes"
select = { labels = ["Coût"] }
fields.price = { label = "Coût", type = "integer" }
"""


def git(*args):
    done = subprocess.run(["git", *args], check=True, capture_output=True, encoding="utf-8")
    return done.stdout


def commit():
    git("add", ".")
    git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Edit")


@pytest.fixture
def raw(tmp_path, monkeypatch):
    """The folder `raw` of a new repository, with one sheet committed."""
    folder = tmp_path / "dépôt/raw"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    git("init", "-q")
    (folder / "bottes [1].txt").write_text(SHEET, "utf-8")
    commit()
    return folder


def names(old, new):
    return [(change.name, *change.kinds) for change in ruledex.diff(old, new).changes]


def test_a_revision_is_a_file_or_a_folder(raw, monkeypatch):
    sheet = raw / "bottes [1].txt"
    sheet.write_text(SHEET.replace("2", "3"), "utf-8")
    expected = [("Estoc", "changed")]
    for old, new in [("raw/bottes [1].txt", sheet), ("raw", raw), ("./raw/", raw), ("", ".")]:
        assert names(f"HEAD:{old}", new) == expected
    monkeypatch.chdir(raw)
    assert names("HEAD:./bottes [1].txt", sheet) == names("HEAD:raw", ".") == expected
    monkeypatch.chdir(raw.parent.parent)
    assert names(f"HEAD:{raw}", raw) == names("HEAD:./dépôt/raw", raw) == expected


def test_a_revision_uses_its_own_settings_and_profile(raw):
    top = raw.parent
    (top / "armes.tsv").write_text("Nom\tCoût\nEstoc\t2\nVolte\t3\n", "utf-8")
    (top / "armes.toml").write_text('format_version = 1\nprofile = "armes.profile.toml"\n')
    (top / "armes.profile.toml").write_text(PROFILE, "utf-8")
    commit()
    assert names("HEAD:armes.tsv", "armes.tsv") == []
    (top / "armes.profile.toml").write_text("broken", "utf-8")
    (top / "armes.toml").unlink()
    (top / "armes.tsv").write_text("Nom\tCoût\nEstoc\t2\nVolte\t4\n", "utf-8")
    result = ruledex.diff("HEAD:armes.tsv", "armes.tsv")
    assert [(c.id, c.fields[0].path) for c in result.changes] == [("moves/volte", "price")]


def test_a_link_is_followed_inside_the_revision(raw):
    (raw.parent / "lien.txt").symlink_to("raw/bottes [1].txt")
    commit()
    (raw / "bottes [1].txt").write_text(SHEET.replace("2", "3"), "utf-8")
    assert names("HEAD:lien.txt", "lien.txt") == [("Estoc", "changed")]


def test_a_file_with_a_colon_is_no_revision(raw):
    (raw.parent / "v2:bottes.txt").write_text(SHEET, "utf-8")
    assert names("v2:bottes.txt", "raw/bottes [1].txt") == []


@pytest.mark.parametrize(
    ("side", "code"),
    [
        ("absente:raw", "revision-unknown"),
        ("HEAD~5:raw", "revision-unknown"),
        ("--all:raw", "revision-unknown"),
        ("HEAD:ailleurs", "file-missing"),
        ("HEAD:r*", "file-missing"),
        ("HEAD:../raw", "repository-missing"),
    ],
)
def test_a_bad_revision_names_its_cause(raw, side, code):
    result = run("diff", "--", side, raw)
    assert result.exit_code == 2 and code in result.stderr


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
def test_the_documented_recipe_shows_rules_and_survives_a_bad_revision(raw, tmp_path, monkeypatch):
    script = tmp_path / "ruledex"
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m ruledex "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    recipe = (ROOT / "docs/diff.md").read_text("utf-8").split("```sh\n")[1].split("```")[0]
    subprocess.run(["sh", "-ec", recipe], check=True)
    sheet, text = raw / "jeu.txt", (RAW / "dragon-age.txt").read_text("utf-8")
    for content in (b"PK\x03\x04\0damaged", text.encode()):
        sheet.write_bytes(content)
        commit()
    sheet.write_text(text.replace("5\tCoup mortel", "4\tCoup mortel").replace("'", "’"), "utf-8")
    hunk = git("diff", "-U0").splitlines()[4:]
    assert hunk[0].endswith("@@ Coup mortel")
    assert hunk[1:] == ["-    Coût : 5", "+    Coût : 4"]
    assert "(not read as rules: " in git("log", "-p", "--", "raw/jeu.txt")


def test_the_conversion_ignores_settings_and_order(raw):
    sheet = raw / "bottes [1].txt"
    before = run("textconv", sheet).stdout
    title, *rules = SHEET.split("\n\n")
    sheet.write_text("\n\n".join([title, *rules[::-1]]), "utf-8")
    sheet.with_suffix(".toml").write_text("broken", "utf-8")
    assert run("textconv", sheet).stdout == before
    assert "Estoc\n    l'arme inflige 2 dégâts.\n" in before
