"""`extract`, and what every command shares: streams, exit statuses, errors on one line."""

import json
import os
import signal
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


def test_a_waived_warning_is_still_shown_but_passes_strict(tmp_path):
    sheet = tmp_path / "ruses.txt"
    sheet.write_text(SHEET + "\nLot A\n", "utf-8")
    waiver = 'format_version = 1\n[[waive]]\ncode = "unplaced-text"\nreason = "A legend."\n'
    sheet.with_suffix(".toml").write_text(waiver)
    result = run("extract", sheet, "--strict")
    assert result.exit_code == 0
    assert "info unplaced-text" in result.stderr
    assert run("extract", sheet, "--strict", "--settings", "none").exit_code == 1


def test_extract_writes_a_file_but_not_over_its_sheet(tmp_path):
    sheet = tmp_path / "ruses.txt"
    sheet.write_text(SHEET, "utf-8")
    assert run("extract", sheet, "-o", tmp_path / "new/ruses.json").exit_code == 0
    assert (tmp_path / "new/ruses.json").read_text("utf-8") == run("extract", sheet).stdout
    assert "output-taken" in run("extract", sheet, "-o", sheet).stderr
    assert sheet.read_text("utf-8") == SHEET


@pytest.mark.parametrize(
    "command",
    ["build -o out", "extract", "lint --format json", "review -o page.html", "inspect", "init"],
)
def test_a_file_name_need_not_be_utf_8(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    sheet = tmp_path / os.fsdecode(b"r\xe8gles.txt")
    sheet.write_text(SHEET, "utf-8")
    done = process(*command.split(), sheet.name)
    assert (done.returncode, done.stderr) == (0, b"")
    for provenance in tmp_path.glob("out/*/provenance.json"):
        assert json.loads(provenance.read_bytes())["source"]["name"] == r"r\xe8gles.txt"


@pytest.mark.parametrize("command", ["extract", "lint", "review", "--help"])
def test_a_closed_pipe_is_no_finding(command):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "ruledex", command, RAW / "antares.txt"]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_exits_with_130(tmp_path):
    os.mkfifo(tmp_path / "sheet.txt")
    arguments = [sys.executable, "-m", "ruledex", "extract", tmp_path / "sheet.txt"]
    started = subprocess.Popen(arguments, stderr=subprocess.PIPE, preexec_fn=_heed_ctrl_c)
    with (tmp_path / "sheet.txt").open("w"):  # returns once the command is reading
        started.send_signal(signal.SIGINT)
        assert (started.communicate()[1], started.returncode) == (b"", 130)


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background ignores it
