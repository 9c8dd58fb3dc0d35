"""Foundry's own command line reads our packs. FVTT names it, unless `fvtt` is on the PATH."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest
import referencing

import ruledex
from folder_views import contents
from support import GAMES, RAW, ROOT, run
from writer_samples import bestiary, sample

SCHEMAS = ROOT.parent / "shared" / "schemas" / "foundry"


def fvtt(*args):
    command = shutil.which(os.environ.get("FVTT", "fvtt"))
    assert command, "Install @foundryvtt/foundryvtt-cli with npm, and set FVTT to its fvtt."
    subprocess.run([command, "package", *map(str, args)], check=True, capture_output=True)


def read_documents(folder):
    documents = [json.loads(path.read_bytes()) for path in folder.glob("*.json")]
    return {document["_key"]: document for document in documents}


def unpacked(pack, scratch):
    fvtt("unpack", "-n", pack.name, "--in", pack.parent, "--out", scratch)
    return read_documents(scratch)


def write_module(data, folder):
    return ruledex.export(ruledex.Dataset(data), "foundry", folder).path


def open_and_close(pack, change="", compact=True):
    """Do to a pack what a world does, with the library that Foundry uses. `change` is a script."""
    script = f"""
    const {{ ClassicLevel }} = require("classic-level");
    (async () => {{
      const db = new ClassicLevel(process.argv[1], {{ valueEncoding: "json" }});
      const [[key, item]] = await db.iterator({{ gt: "!items!", limit: 1 }}).all();
      {change};
      if ({json.dumps(compact)}) await db.compactRange("!", "~");
      await db.close();
    }})();"""
    cli = Path(shutil.which(os.environ.get("FVTT", "fvtt"))).resolve().parent
    subprocess.run(["node", "-e", script, pack], check=True, cwd=cli)


@pytest.fixture(scope="module", params=[*GAMES, "parts"])
def module(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "parts":
        addresses = {key: f"https://example.org/{key}" for key in ("manifest", "download")}
        settings = {"id": "bestiaire", "version": "2.1", "players": ["tours"], **addresses}
        return write_module(bestiary() | {"foundry": settings}, folder)
    assert run("build", RAW / f"{request.param}.txt", "-o", folder).exit_code == 0
    return ruledex.export(folder / request.param, "foundry", folder / "modules").path


def test_every_pack_unpacks_to_its_documents(module, tmp_path):
    for pack in json.loads((module / "module.json").read_bytes())["packs"]:
        documents = read_documents(module / "src" / pack["name"])
        assert documents
        assert unpacked(module / pack["path"], tmp_path / pack["name"]) == documents


def test_documents_have_what_packing_does_not_check(module):
    for folder in (module / "src").iterdir():
        for parent in read_documents(folder).values():
            for document in (parent, *parent.get("pages", ()), *parent.get("results", ())):
                assert re.fullmatch(r"[A-Za-z0-9]{16}", document["_id"])
                assert document["_key"].endswith(document["_id"])
                assert document["name"].strip()


def test_the_manifest_is_valid(module):
    manifest = json.loads((module / "module.json").read_bytes())
    assert manifest["id"] == module.name
    assert all(isinstance(manifest[key], str) for key in ("title", "description", "version"))
    assert manifest["compatibility"] == {"minimum": "13"}
    for pack in manifest["packs"]:
        assert re.fullmatch(r"[\w-]+", manifest["id"] + pack["name"], re.ASCII)
        assert pack["type"] in ("JournalEntry", "RollTable", "Item")
        assert pack["label"]
        assert ("system" in pack) == (pack["type"] == "Item")
        # SchemaStore's schema lacks a pack's `ownership`, and refuses what it lacks.
        levels = pack.pop("ownership", {})
        assert levels.keys() <= {"PLAYER", "TRUSTED", "ASSISTANT", "GAMEMASTER"}
        assert set(levels.values()) <= {"NONE", "LIMITED", "OBSERVER", "OWNER"}
    if SCHEMAS.is_dir():
        schemas = {path.stem: json.loads(path.read_bytes()) for path in SCHEMAS.glob("*.json")}
        registry = referencing.Registry().with_contents((s["$id"], s) for s in schemas.values())
        schema = schemas["foundryvtt-module-manifest"]
        jsonschema.Draft7Validator(schema, registry=registry).validate(manifest)


@pytest.mark.parametrize("module", ["dragon-age"], indirect=True)
def test_stunts_are_items_of_the_age_system(module):
    documents = read_documents(module / "src" / "stunts")
    items = [document for key, document in documents.items() if key.startswith("!items!")]
    assert (len(items), {item["type"] for item in items}) == (66, {"stunts"})
    [system] = [item["system"] for item in items if item["name"] == "Sort efficace"]
    assert "1-3" in system["longDesc"]
    assert [system[key] for key in ("stuntPoints", "stuntPointsMax", "costType")] == [
        1,
        3,
        "variable",
    ]


def test_a_rule_longer_than_a_block_of_the_log(tmp_path):
    data = sample()
    data["collections"]["tours"][0]["text"] = "Une très longue règle. " * 5000
    module = write_module(data, tmp_path / "modules")
    assert unpacked(module / "packs/tours", tmp_path / "out") == read_documents(
        module / "src/tours"
    )


MIGRATION = 'await db.put(key, {...item, ownership: {default: 0}, _stats: {coreVersion: "14.1"}})'


@pytest.mark.parametrize("compact", [True, False])
@pytest.mark.parametrize("change", ["", "await db.put(key, item)", MIGRATION])
def test_a_pack_that_was_only_opened_takes_a_new_export(tmp_path, change, compact):
    data = sample()
    data["collections"]["tours"][0]["text"] = "Une très longue règle. " * 5000
    pack = write_module(data, tmp_path / "modules") / "packs/tours"
    for text in ("Deuxième tirage.", "Troisième tirage."):
        open_and_close(pack, change, compact)
        for record in data["collections"]["tours"]:
            record["text"] = text
        module = write_module(data, tmp_path / "modules")
    assert unpacked(pack, tmp_path / "after") == read_documents(module / "src/tours")


@pytest.mark.parametrize("compact", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        'await db.put(key, {...item, name: "Ma feinte"})',
        'await db.put(key, {...item, img: "feinte.png"})',
        'await db.put(key, {...item, name: "Ma feinte", _stats: {coreVersion: "14.1"}})',
        'await db.put("!items!0123456789abcdef", item)',
        "await db.del(key)",
    ],
)
def test_a_pack_that_was_edited_is_never_written_over(tmp_path, change, compact):
    module = write_module(sample(), tmp_path)
    open_and_close(module / "packs/tours", change, compact)
    before = contents(module)
    with pytest.raises(ruledex.RuledexError, match="made in Foundry"):
        write_module(sample(), tmp_path)
    assert contents(module) == before


def test_the_zip_holds_a_module_that_opens(tmp_path):
    module = write_module(sample(), tmp_path / "modules")
    shutil.unpack_archive(module / "module.zip", tmp_path / "installed")
    assert (tmp_path / "installed/module.json").read_bytes() == (
        module / "module.json"
    ).read_bytes()
    found = unpacked(tmp_path / "installed/packs/tours", tmp_path / "out")
    assert found == read_documents(module / "src/tours")


def test_the_sources_pack_to_the_same_documents(tmp_path):
    source = write_module(sample(), tmp_path / "modules") / "src/journals"
    fvtt("pack", "-n", "journals", "--in", source, "--out", tmp_path / "packs")
    assert unpacked(tmp_path / "packs/journals", tmp_path / "out") == read_documents(source)
