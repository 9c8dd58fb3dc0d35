"""Foundry's own command line reads our packs. FVTT names it, unless `fvtt` is on the PATH."""

import json
import os
import re
import shutil
import subprocess

import jsonschema
import pytest
import referencing

import ruledex
from ruledex.storage.folders import write_folder
from ruledex.writers import write
from support import GAMES, RAW, ROOT, run
from writer_samples import sample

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
    write_folder(folder, write(data, "foundry"))
    return folder / "ruledex-brumeval"


@pytest.fixture(scope="module", params=GAMES)
def module(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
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
    assert manifest["compatibility"] == {"minimum": "13", "verified": "13"}
    for pack in manifest["packs"]:
        assert re.fullmatch(r"[\w-]+", manifest["id"] + pack["name"], re.ASCII)
        assert pack["type"] in ("JournalEntry", "RollTable", "Item")
        assert pack["label"]
        assert ("system" in pack) == (pack["type"] == "Item")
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


def test_a_pack_that_was_opened_takes_a_new_export(tmp_path):
    data = sample()
    pack = write_module(data, tmp_path / "modules") / "packs/tours"
    unpacked(pack, tmp_path / "before")
    del data["collections"]["tours"][2], data["sections"][1]["records"][2]
    module = write_module(data, tmp_path / "modules")
    assert unpacked(pack, tmp_path / "after") == read_documents(module / "src/tours")


def test_the_sources_pack_to_the_same_documents(tmp_path):
    source = write_module(sample(), tmp_path / "modules") / "src/journals"
    fvtt("pack", "-n", "journals", "--in", source, "--out", tmp_path / "packs")
    assert unpacked(tmp_path / "packs/journals", tmp_path / "out") == read_documents(source)
