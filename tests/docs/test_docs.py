"""The README and the reference pages say what the program does."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from ruledex.cli import COMMANDS, main
from ruledex.layout.mending import REPAIRS
from support import GAMES, ROOT, records, run, sheet

README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "pipeline").rglob("*.py")}


def fenced(kind):
    return re.findall(rf"```{kind}\n(.*?)```", README, re.DOTALL)


def test_the_readmes_lines_give_the_readmes_record():
    assert records(sheet(fenced("text")[0]))[1] == json.loads(fenced("json")[0])


def test_the_readmes_commands_print_what_it_shows(tmp_path):
    for folder in ("raw", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", fenced("console")[0], re.MULTILINE)
    assert len(steps) > 5
    for command, shown in steps:
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == (1 if " diff " in command else 0), done.stderr
        for line in shown.splitlines():
            assert line == "…" or line in done.stdout.splitlines()


def test_the_readmes_make_targets_and_variables_exist():
    makefile = (ROOT / "Makefile").read_text("utf-8")
    calls = [line.split("#")[0].split() for line in "".join(fenced("sh")).splitlines()]
    arguments = {word for call in calls for word in call[1:]}
    assert {"test", "diff"} <= arguments
    for word in arguments:
        rule = f"{word.split('=')[0]} =" if "=" in word else f"{word}:"
        assert f"\n{rule}" in makefile


@pytest.mark.parametrize("name", COMMANDS)
def test_the_command_reference_lists_each_commands_options(name):
    reference = (ROOT / "docs/commands.md").read_text("utf-8")
    [row] = re.findall(rf"^\| `{name} .*", reference, re.MULTILINE)
    command = main.get_command(click.Context(main), name)
    options = [param for param in command.params if isinstance(param, click.Option)]
    expected = [max(option.opts, key=len) for option in options]
    assert re.findall(r"`(--[\w-]+)`", row.split("|")[3]) == expected
    assert all(option.help for option in options)
    assert run(name, "--help").exit_code == 0


def test_every_repair_is_documented_in_order():
    page = (ROOT / "docs/layouts.md").read_text("utf-8").split("## Repairs")[1].split("## ")[0]
    assert re.findall(r"^\| `(\w+)`", page, re.MULTILINE) == [step.__name__ for step in REPAIRS]


def test_every_diagnostic_code_is_documented():
    before_code = r'RuledexError\(|Diagnostic\(\s*"\w+",|\bwarning\(|TomlFile\(source,'
    codes = set(re.findall(rf'(?:{before_code})\s*"([a-z-]+)"', "".join(SOURCES.values())))
    docs = "".join(page.read_text("utf-8") for page in PAGES)
    assert "copies-disagree" in codes
    assert [code for code in sorted(codes) if f"`{code}`" not in docs] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_names_no_game():
    words = {word for game in GAMES for word in game.split("-") if len(word) > 4} | {"stunt"}
    # Help texts show the sheets of raw/ in their examples.
    code = {path: text for path, text in SOURCES.items() if path.parent.name != "cli"}
    named = [
        (path.name, word) for path, text in code.items() for word in words if word in text.lower()
    ]
    assert named == []
