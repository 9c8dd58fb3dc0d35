"""`extract`, and what every command shares: streams, exit statuses, errors on one line."""

import json
import os
import subprocess
import sys

import pytest

import ruledex
from support import RAW, run

SHEET = "RUSES\n\nFeinte : trompez la garde.\n\nEsquive : évitez un coup.\n"


def process(*args, code=None, **environment):
    start = ["-c", code] if code else ["-m", "ruledex"]
    command = [sys.executable, *start, *map(str, args)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


def test_version():
    assert run("--version").stdout == f"ruledex, version {ruledex.__version__}\n"


def test_standard_input_gives_what_the_file_gives(tmp_path):
    (tmp_path / "ruses.txt").write_text(SHEET, "utf-8")
    printed = run("extract", "-", stdin=SHEET.encode()).stdout
    assert printed == run("extract", tmp_path / "ruses.txt").stdout
    assert json.loads(printed)["collections"]["ruses"][1]["text"] == "évitez un coup."


def test_a_warning_goes_to_standard_error_and_fails_only_under_strict():
    untidy = (SHEET + "\nLot A\n").encode()
    lenient, strict = (run("extract", "-", *flag, stdin=untidy) for flag in ([], ["--strict"]))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert lenient.stdout == strict.stdout
    assert lenient.stderr.startswith("<stdin>:7: warning unplaced-text: «Lot A»")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (None, "file-missing"),
        (b"", "file-empty"),
        (b" \n\t\n", "file-empty"),
        (bytes(range(256)), ""),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, content, code):
    path = tmp_path / "sheet.txt"
    if content is not None:
        path.write_bytes(content)
    result = run("extract", path)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"{path}: error {code}")


def test_output_is_the_same_bytes_whatever_the_locale_and_the_hash_seed():
    outputs = {
        process("extract", RAW / "antares.txt", PYTHONHASHSEED=seed, PYTHONIOENCODING=name).stdout
        for seed, name in (("1", "utf-8"), ("2", "ascii"), ("3", "cp1252"))
    }
    assert len(outputs) == 1
    assert "Forêt".encode() in outputs.pop()


def test_a_fault_of_our_own_is_one_line_too():
    code = "import ruledex.engine as e, ruledex.cli as c; e.read = None; c.run()"
    done = process("extract", RAW / "antares.txt", code=code)
    assert done.returncode == 2
    assert done.stderr.startswith(b"error internal: TypeError")
    assert done.stderr.count(b"\n") == 1


def test_a_waived_warning_is_still_shown_but_passes_strict():
    result = run("extract", RAW / "dragon-age.txt", "--strict")
    assert result.exit_code == 0
    assert "info unplaced-text" in result.stderr
    assert run("extract", RAW / "dragon-age.txt", "--strict", "--settings", "none").exit_code == 1
