"""The two promises: programs written for the first release run, and its files open whole."""

import dataclasses
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest

import ruledex
from ruledex.cli import main
from ruledex.writers import FORMATS
from support import ROOT, run

RELEASE = ROOT / "tests/fixtures/release"
SHEETS = ("marais", "navires")
# A code may go once nothing can cause it. This one reported on the release's own encoding scorer.
RETIRED = {"code encoding-unusual"}


def parameters(function):
    """Each parameter with its default and, if it can be given by position, its place."""
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        place = "" if each.kind == each.KEYWORD_ONLY else f" at {at}"
        yield f"{each.replace(annotation=each.empty)}{place}"


def python_surface():
    for name in ruledex.__all__:
        yield name
        found = getattr(ruledex, name)
        if not inspect.isclass(found):
            yield from (f"{name}({each})" for each in parameters(found))
            continue
        fields = (
            [f.name for f in dataclasses.fields(found)] if dataclasses.is_dataclass(found) else []
        )
        for member in {*fields, *dir(found)} - set(dir(Exception)):
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(found, member, None)):
                    yield from (f"{name}.{member}({each})" for each in parameters(method))


def command_surface():
    for name in main.list_commands(None):
        yield f"ruledex {name}"
        for parameter in main.get_command(None, name).params:
            options = [option for option in parameter.opts if option.startswith("-")]
            yield from (f"ruledex {name} {option}" for option in options)
            choices = getattr(parameter.type, "choices", ()) if options else ()
            yield from (f"ruledex {name} {max(options, key=len)} {choice}" for choice in choices)


def keys_of(schema):
    """The names of the properties at any depth of a schema, and the values of its enums."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ()) if "type" in schema else ()
        yield from schema["enum"] if isinstance(schema.get("enum"), list) else ()
    children = schema.values() if isinstance(schema, dict) else schema
    for child in children if isinstance(schema, dict | list) else ():
        yield from keys_of(child)


def surface():
    """All that is public, one line each."""
    package = Path(ruledex.__file__).parent
    found = {*python_surface(), *command_surface()}
    for name in ("profile", "settings"):
        schema = json.loads((package.parent.parent / f"schemas/{name}.schema.json").read_bytes())
        found |= {f"{name} key {key}" for key in keys_of(schema)}
    source = "".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    docs = "".join(path.read_text("utf-8") for path in package.parent.parent.glob("docs/*.md"))
    listed = set(re.findall(r"(?m)^\| `([a-z]+(?:-[a-z]+)+)` \|", docs))
    return sorted(found | {f"code {code}" for code in listed if f'"{code}"' in source})


def test_nothing_public_has_gone_or_changed():
    released = json.loads((RELEASE / "surface.json").read_bytes())
    assert set(released) - set(surface()) == RETIRED


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(RELEASE, tmp_path / "user"))


@pytest.mark.parametrize("name", SHEETS)
def test_a_stored_dataset_is_valid_and_exports(name, tmp_path):
    stored = RELEASE / "built" / name
    assert ruledex.validate(stored).valid
    for to in FORMATS:
        assert ruledex.export(stored, to, tmp_path / to).files


@pytest.mark.parametrize("name", SHEETS)
def test_a_drafted_profile_and_its_settings_give_the_same_records(name):
    stored = ruledex.load(RELEASE / "built" / name)
    fresh = ruledex.extract(RELEASE / f"{name}.md")
    assert [{**record, "section": None} for record in fresh.dataset] == [
        {**record, "section": None} for record in stored
    ]
    assert [found for found in fresh.diagnostics if found.severity != "info"] == []
    assert ruledex.diff(stored, fresh.dataset).rule_changes == ()


def test_a_build_replaces_the_folders_of_the_release(folder):
    sheets = [folder / f"{name}.md" for name in SHEETS]
    assert run("build", *sheets, "-o", folder / "built", "--strict").exit_code == 0
    assert all(ruledex.validate(folder / "built" / name).valid for name in SHEETS)


@pytest.mark.parametrize("to", ["foundry", "obsidian", "csv-excel"])
def test_an_export_replaces_that_of_the_release(to, folder):
    path = folder / "exported" / to
    written = ruledex.export(folder / "built/marais", to, path).files
    assert {file for file in path.rglob("*.*") if not file.name.startswith(".")} <= set(written)
