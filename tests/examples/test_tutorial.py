"""docs/profiles.md, followed step by step."""

import re
import shlex
import shutil
from pathlib import Path

from support import ROOT, run

GAME = ROOT / "examples/contrebande"
STEP = re.compile(
    r"(?:(Replace|Add to) `([^`]+)`(?: with)?:\n\n)?```(console|toml)\n(.*?)```", re.DOTALL
)


def output_of(command):
    program, *arguments = shlex.split(command)
    if program == "cat":
        return Path(*arguments).read_text("utf-8")
    result = run(*arguments)
    assert (program, result.exit_code, result.stderr) == ("ruledex", 0, "")
    return result.stdout


def is_shown(shown, output):
    lines = (r"(?:.*\n)*?" if line == "…" else re.escape(line) + "\n" for line in shown)
    return re.fullmatch("".join(lines), output.rstrip("\n") + "\n")


def test_the_tutorial_runs_as_shown_and_ends_with_the_example(tmp_path, monkeypatch):
    shutil.copy(GAME / "contrebande.txt", tmp_path)
    monkeypatch.chdir(tmp_path)
    commands = []
    for verb, name, kind, block in STEP.findall((ROOT / "docs/profiles.md").read_text("utf-8")):
        if kind == "toml":
            before = Path(name).read_text("utf-8") + "\n" if verb == "Add to" else ""
            Path(name).write_text(before + block, "utf-8")
            continue
        for session in re.split(r"(?m)^\$ ", block)[1:]:
            command, *shown = session.splitlines()
            output = output_of(command)
            assert is_shown(shown, output), f"{command}\n{output}"
            commands.append(command.split()[1])
    assert {"extract", "init", "inspect", "build", "validate"} <= set(commands)
    for name in ("contrebande.toml", "contrebande.profile.toml"):
        assert Path(name).read_text("utf-8") == (GAME / name).read_text("utf-8")


def test_the_fourth_game_lints_clean():
    assert run("lint", GAME / "contrebande.txt").exit_code == 0
