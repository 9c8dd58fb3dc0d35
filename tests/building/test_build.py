import json
import os
import pty
import resource
import subprocess
import sys
from contextlib import suppress

import pytest

import ruledex
from folder_views import contents, identities
from ruledex.api import building, workers
from support import run

TABLE = "Arme\tPrix\tEffet\nFronde\t{price}\tTouche de loin.\nGourdin\t1\tAssomme la cible.\n"
COMMAND = [sys.executable, "-m", "ruledex", "build"]


def write(path, price=2):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(TABLE.format(price=price), "utf-8")


@pytest.fixture(autouse=True)
def two_sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "raw/armes.txt")
    write(tmp_path / "raw/bâtons.txt", 3)


def test_a_build_writes_every_file_and_says_what_it_found(tmp_path):
    result = run("build")
    files = contents(tmp_path / "output/armes")
    assert result.exit_code == 0
    assert files.keys() > {"schema.json", "provenance.json", "rules.md", "datapackage.json"}
    assert files["dataset.json"].decode() == run("extract", "raw/armes.txt").stdout
    [collection] = json.loads(files["dataset.json"])["collections"]
    assert f"csv/{collection}.csv" in files
    for expected in (
        "profile generic: ",
        f"2 records: {collection} 2",
        "Built 2 sheets, 4 records.",
    ):
        assert expected in result.stdout


def test_merged_copies_are_counted_and_strict_fails_on_a_warning(tmp_path):
    (tmp_path / "twice.txt").write_text("\n".join(TABLE.format(price=p) for p in (2, 5)))
    assert run("build", "twice.txt").exit_code == 0
    result = run("build", "twice.txt", "--strict")
    assert (result.exit_code, "2 copies merged, 1 warning" in result.stdout) == (1, True)
    assert "twice.txt:" in result.stderr


def test_a_second_build_leaves_identical_files_untouched(tmp_path):
    ruledex.build()
    before = identities(tmp_path / "output")
    write(tmp_path / "raw/armes.txt", 4)
    assert [sheet.changed for sheet in ruledex.build().sheets] == [True, False]
    after = identities(tmp_path / "output")
    touched = {name for name in before if before[name] != after[name]}
    assert "armes/dataset.json" in touched and "armes/schema.json" not in touched
    assert all(name.startswith("armes/") for name in touched)


def test_exports_come_from_the_option_and_the_settings_and_go_with_them(tmp_path):
    (tmp_path / "raw/armes.toml").write_text('format_version = 1\nexports = ["html"]\n')

    def suffixes(name):
        return {path.suffix for path in (tmp_path / "output" / name).iterdir()}

    assert run("build", "--to", "xlsx,sqlite").exit_code == 0
    assert suffixes("armes") > {".html", ".xlsx", ".sqlite"} and ".html" not in suffixes("bâtons")
    (tmp_path / "output/armes/mine.txt").touch()
    run("build", "--settings", "none")
    assert suffixes("armes") == {".json", ".md", ".txt", ""}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_sheet_keeps_its_output_and_stops_no_other(tmp_path, jobs):
    run("build", "raw/armes.txt")
    before = contents(tmp_path / "output/armes")
    (tmp_path / "raw/armes.txt").write_bytes(b"")
    result = run("build", "raw", "absent.txt", "--jobs", jobs)
    assert (result.exit_code, contents(tmp_path / "output/armes")) == (2, before)
    assert (tmp_path / "output/bâtons/dataset.json").exists()
    assert "armes.txt: error file-empty" in result.stderr and "file-missing" in result.stderr


def test_a_fault_of_our_own_stops_no_other_sheet(monkeypatch):
    compile_sheet = building.compile_sheet

    def faulty(source, **options):
        return 1 / 0 if "armes" in source.name else compile_sheet(source, **options)

    monkeypatch.setattr(building, "compile_sheet", faulty)
    errors = [sheet.error and sheet.error.code for sheet in ruledex.build().sheets]
    assert errors == ["build-crashed", None]


def test_two_sheets_of_one_stem_are_named_but_one_sheet_named_twice_is_built(tmp_path):
    write(tmp_path / "raw/vieux/Armes.tsv")
    result = run("build", "raw", "raw/bâtons.txt")
    assert (result.exit_code, result.stderr.count("stem-repeated")) == (2, 2)
    assert [path.name for path in (tmp_path / "output").iterdir()] == ["bâtons"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--to", "tableur"], "format-unknown"),
        (["empty"], "folder-empty"),
        (["-"], "name-unusable"),
        (["raw/armes.txt", "-o", "raw/armes.txt"], "output-unwritable"),
    ],
)
def test_what_cannot_run_gets_one_line(tmp_path, arguments, code):
    (tmp_path / "empty").mkdir()
    result = run("build", *arguments)
    assert (result.exit_code, result.stderr.count("\n"), code in result.stderr) == (2, 1, True)
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("output", ["raw", "raw/out"])
def test_a_folder_build_skips_its_own_output(output):
    ruledex.build(output=output)
    assert [sheet.changed for sheet in ruledex.build(output=output).sheets] == [False, False]


def test_a_few_small_sheets_start_no_process_and_report_progress(monkeypatch):
    monkeypatch.delattr(workers, "in_parallel")
    steps = []
    assert ruledex.build(progress=lambda *step: steps.append(step)).ok
    assert steps == [(1, 2), (2, 2)]


def test_the_bytes_are_the_same_from_any_folder_seed_and_number_of_processes(tmp_path):
    runs = [(tmp_path, "raw", "1"), (tmp_path / "raw", ".", "2"), ("/", tmp_path / "raw", "3")]
    for where, path, number in runs:
        options = [
            "-o",
            tmp_path / number,
            "-j",
            number,
            "--to",
            ",".join(building.writers.FORMATS),
        ]
        environment = os.environ | {"PYTHONHASHSEED": number}
        subprocess.run([*COMMAND, path, *options], cwd=where, env=environment, check=True)
    assert contents(tmp_path / "1") == contents(tmp_path / "2") == contents(tmp_path / "3")


def test_a_full_disk_leaves_the_old_output(tmp_path):
    ruledex.build()
    before = contents(tmp_path / "output")
    write(tmp_path / "raw/armes.txt", 4)
    result = subprocess.run(
        [sys.executable, "-B", *COMMAND[1:]],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, "Free some disk space" in result.stderr) == (2, True)
    assert contents(tmp_path / "output") == before
    assert len(list((tmp_path / "output").iterdir())) == 2


def test_two_builds_at_once_leave_each_folder_from_one_of_them(tmp_path):
    for number in range(15):
        write(tmp_path / f"one/{number}.txt", 1)
        write(tmp_path / f"two/{number}.txt", 2)
    rivals = [subprocess.Popen([*COMMAND, name, "-j", "2"]) for name in ("one", "two")]
    assert [rival.wait() for rival in rivals] == [0, 0]
    for name in ("one", "two"):
        ruledex.build(name, output=f"{name}-alone", jobs=1)
    for number in range(15):
        alone = [contents(tmp_path / f"{name}-alone/{number}") for name in ("one", "two")]
        assert contents(tmp_path / f"output/{number}") in alone


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not():
    reader, terminal = pty.openpty()
    environment = {"TERM": "xterm", "PYTHONPATH": os.pathsep.join(sys.path)}
    shown = b""
    with subprocess.Popen(COMMAND, stderr=terminal, env=environment):
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the terminal is closed
            while chunk := os.read(reader, 4096):
                shown += chunk
    os.close(reader)
    assert b"Building" in shown and b"2/2" in shown
    assert "Building" not in run("build").stderr
