"""The terminal shows the first few diagnostics of each code, and doubts apart."""

import json

import pytest

from ruledex import engine
from ruledex.core.diagnostics import DOUBT, Diagnostic, Position
from support import run

SHEET = "RUSES\n\nFeinte : trompez la garde.\n\nEsquive : évitez un coup.\n"


@pytest.fixture
def finding(tmp_path, monkeypatch):
    """Makes the sheet `ruses.txt` give so many diagnostics of each (severity, code)."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ruses.txt").write_text(SHEET, "utf-8")
    compile_ = engine._compile

    def give(counts):
        def with_more(*arguments, **options):
            compiled = compile_(*arguments, **options)
            compiled.diagnostics[:] = [
                Diagnostic(*kind, f"number {line}", "Look.", Position(line, line), "ruses.txt")
                for kind, count in counts.items()
                for line in range(1, count + 1)
            ]
            return compiled

        monkeypatch.setattr(engine, "_compile", with_more)

    return give


@pytest.mark.parametrize("command", ["build", "extract", "lint"])
def test_a_long_group_is_its_first_few_and_a_count(finding, command):
    finding({("warning", "many"): 889, ("warning", "few"): 4})
    shown = run(command, "ruses.txt").output
    assert (shown.count("warning many"), shown.count("warning few")) == (4, 4)
    assert "ruses.txt:3: warning many: number 3." in shown
    assert "ruses.txt: warning many: 886 more, 889 in all." in shown
    assert run(command, "ruses.txt", "--all").output.count("warning many") == 889


def test_the_provenance_has_them_all(finding, tmp_path):
    finding({("warning", "many"): 20, ("info", DOUBT): 9})
    run("build", "ruses.txt")
    provenance = json.loads((tmp_path / "output/ruses/provenance.json").read_bytes())
    assert len(provenance["diagnostics"]) == 29


@pytest.mark.parametrize(("command", "listed"), [("build", 0), ("extract", 0), ("lint", 9)])
def test_doubts_are_one_line_but_in_lint_and_pass_strict(finding, command, listed):
    finding({("info", DOUBT): 9})
    result = run(command, "ruses.txt", "--strict")
    assert result.output.count("9 doubts") == 1
    assert result.output.count(DOUBT) == listed
    assert result.exit_code == ("no-dictionary" in result.output)


def test_a_waived_doubt_is_not_counted(finding, tmp_path):
    finding({("info", DOUBT): 2})
    waiver = f'[[waive]]\ncode = "{DOUBT}"\ntext = "number 1"\nreason = "It is right."\n'
    (tmp_path / "ruses.toml").write_text(f"format_version = 1\n{waiver}")
    assert "  1 doubt about" in run("build", "ruses.txt").stdout
