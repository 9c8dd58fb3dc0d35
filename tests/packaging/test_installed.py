"""The last commit, installed with pip outside the checkout, does all that the checkout does."""

import os
import shutil
import subprocess
import sys

import pytest

from folder_views import contents
from ruledex.cli import COMMANDS
from ruledex.writers import FORMATS
from scanned import saved, scan, weapons
from support import RAW, ROOT, run

OPTIONS = ["--to", ",".join(FORMATS)]


def call(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["RULEDEX_CACHE"] = str(cwd / "cache")
    subprocess.run(command, cwd=cwd, env=environment, check=True)


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    call(sys.executable, "-m", "venv", "environment", cwd=tmp_path)
    programs = tmp_path / "environment/bin"
    # Before version 24, pip refuses a git address that has no host.
    package = "git+" + ROOT.resolve().as_uri().replace("file://", "file://localhost", 1)
    if request.param == "wheel":
        call(programs / "pip", "wheel", "--quiet", "--no-deps", ROOT.resolve(), cwd=tmp_path)
        [package] = tmp_path.glob("*.whl")
        package = package.as_uri()
    call(
        programs / "pip",
        "install",
        "--quiet",
        "--no-compile",
        f"ruledex[ocr] @ {package}",
        cwd=tmp_path,
    )
    return programs / "ruledex"


def test_an_installed_copy_builds_every_export_a_book_and_a_scan(installed, tmp_path):
    shutil.copytree(RAW, tmp_path / "raw")
    call(installed, "build", *OPTIONS, cwd=tmp_path)
    assert run("build", RAW, "-o", tmp_path / "expected", *OPTIONS).exit_code == 0
    built, expected = contents(tmp_path / "output"), contents(tmp_path / "expected")
    assert built.keys() == expected.keys()
    # Workbooks and databases hold the version of their library, which pip may have raised.
    texts = [name for name in expected if not name.endswith((".xlsx", ".sqlite"))]
    assert [name for name in texts if built[name] != expected[name]] == []
    (tmp_path / "armes.png").write_bytes(saved(scan(weapons)))
    call(
        installed,
        "build",
        "--book",
        ROOT / "examples/lanternes",
        "armes.png",
        "-o",
        "more",
        cwd=tmp_path,
    )
    assert "Merlin" in (tmp_path / "more/armes/dataset.json").read_text("utf-8")
    assert (tmp_path / "more/lanternes/dataset.json").exists()
    for command in COMMANDS:
        call(installed, command, "--help", cwd=tmp_path)
