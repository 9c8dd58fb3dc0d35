"""The Makefile's own logic, in a small checkout whose .venv leads to the running Python."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from support import ROOT

SHEET = "Arme\tPrix\tEffet\nFronde\t2\tTouche de loin.\nGourdin\t1\tAssomme la cible.\n"
OWN = "l'été à 5 $"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "mon dépôt"
    for folder in (root / "raw", root / ".venv/bin", tmp_path / OWN):
        folder.mkdir(parents=True)
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, root)
    for folder in (root / "raw", tmp_path / OWN):
        (folder / "armes.txt").write_text(SHEET, "utf-8")
    python = root / ".venv/bin/python"
    python.write_text(
        '#!/bin/sh\ncase "$2" in\n  pip) echo installing ;;\n  "import pip") ;;\n'
        f'  *) exec {shlex.quote(sys.executable)} "$@" ;;\nesac\n'
    )
    python.chmod(0o755)
    return root


def make(root, *arguments):
    environment = {k: v for k, v in os.environ.items() if "MAKE" not in k and k != "PYTHON"}
    command = ["make", "-s", *arguments]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)


def test_stale_generated_files_fail_the_check_until_make_runs(checkout):
    assert make(checkout).returncode == make(checkout, "check-generated").returncode == 0
    (checkout / "raw/armes.txt").write_text(SHEET.replace("2", "3"))
    assert "stale" in make(checkout, "check-generated").stderr
    assert make(checkout).returncode == make(checkout, "check-generated").returncode == 0


def test_own_sheets_go_to_the_build_folder_and_nowhere_else(checkout):
    assert make(checkout, f"RAW=../{OWN}/", "TO=xlsx,html").returncode == 0
    assert {path.suffix for path in (checkout / "build" / OWN / "armes").iterdir()} > {".xlsx"}
    make(checkout, f"RAW=../{OWN}", "OUT=../sortie à part")
    assert (checkout.parent / "sortie à part/armes/dataset.json").exists()
    assert not (checkout / "output").exists() and not (checkout / "schemas").exists()


def test_it_installs_again_only_when_pyproject_changes(checkout):
    installs = ["installing" in make(checkout, "RAW=raw").stdout for _ in range(2)]
    [stamp] = (checkout / ".venv").glob("installed-*")
    os.utime(stamp, (1, 1))
    assert [*installs, "installing" in make(checkout, "RAW=raw").stdout] == [True, False, True]


def test_a_missing_python_is_named_and_the_environment_kept(checkout):
    assert "3.11 or later" in make(checkout, "PYTHON=/no/python").stderr
    assert (checkout / ".venv/bin/python").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("top", [".", OWN])
def test_diff_uses_the_folders_repository_and_a_change_is_no_failure(checkout, top):
    git = [
        "git",
        "-C",
        checkout.parent / top,
        "-c",
        "user.name=T",
        "-c",
        "user.email=t@example.org",
    ]
    own = checkout.parent / OWN
    for arguments in (["init"], ["add", own], ["commit", "--no-gpg-sign", "-m", "Start"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    (own / "armes.txt").write_text(SHEET.replace("2", "3"))
    result = make(checkout, "diff", f"RAW={own}")
    assert (result.returncode, "Fronde" in result.stdout) == (0, True)
    assert make(checkout, "diff", f"RAW={own}", "REV=absent").returncode != 0
