"""The TypeScript recipe of the docs, run as written. It needs npm and its registry."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support import GAMES, RAW, ROOT, run

RECIPE = (ROOT / "docs/exports.md").read_text("utf-8").partition("## TypeScript types")[2]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", RECIPE, re.DOTALL)[1]


def call(line, folder):
    program, *args = shlex.split(line)
    assert shutil.which(program), "These tests need Node.js and npm."
    return subprocess.run(
        [shutil.which(program), *args], cwd=folder, capture_output=True, text=True
    )


def type_errors(source, project):
    (project / "main.ts").write_text(source, "utf-8")
    result = call("npx tsc --strict --noEmit main.ts", project)
    assert result.returncode == 0 or "error TS" in result.stdout, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    (folder / "package.json").write_text("{}")
    subprocess.run([sys.executable, "-m", "ruledex.api.schemas", folder / "schemas"], check=True)
    for line in block("sh").splitlines():
        call(line, folder).check_returncode()
    return folder


def test_the_example_compiles_and_a_misspelt_key_does_not(project):
    assert type_errors(block("ts"), project) == ""
    assert "least" in type_errors(block("ts").replace("cost.min", "cost.least"), project)


@pytest.mark.parametrize("game", GAMES)
def test_a_dataset_has_the_type_of_its_schema(project, game):
    generate = f"npx json2ts --input schemas/{game}.schema.json --output {game}.d.ts"
    call(generate, project).check_returncode()
    name = re.search(r"export interface (\w+)", (project / f"{game}.d.ts").read_text("utf-8"))[1]
    dataset = run("extract", RAW / f"{game}.txt").stdout
    source = f'import type {{ {name} }} from "./{game}";\nexport const data: {name} = {dataset};'
    assert type_errors(source, project) == ""
