"""The module's folder: its manifest and packs, both in a zip, and each document as JSON."""

import json
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import shorten
from ruledex.dataset.model import Data, Json, to_json_text
from ruledex.writers.archives import zipped
from ruledex.writers.foundry import leveldb
from ruledex.writers.foundry.documents import JOURNALS, Document, Documents, inert
from ruledex.writers.foundry.items import unknown_sources
from ruledex.writers.names import Names, ascii_name, own_name
from ruledex.writers.outline import gathered
from ruledex.writers.values import credits_of, title_of, wording

_TABLES = "roll-tables"
_FOR_GAME_MASTERS = {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"}


class _Pack(NamedTuple):
    name: str
    label: str
    type: str
    documents: list[Document]
    system: str | None = None


def write_foundry(data: Data) -> dict[str, bytes]:
    data = gathered(data)
    module = data.get("foundry", {}).get("id", f"ruledex-{ascii_name(own_name(data), 'rules')}")
    packs = [pack for pack in _packs(data, Documents(data, module)) if pack.documents]
    files = {"module.json": to_json_text(_manifest(data, module, packs)).encode()}
    for pack in packs:
        for name, content in leveldb.database(dict(rows(pack.documents))).items():
            files[f"packs/{pack.name}/{name}"] = content
    files["module.zip"] = zipped(files)
    # Git would turn the line end of each pack's CURRENT into CRLF on Windows, which breaks it.
    files[".gitattributes"] = b"packs/** binary\n"
    for pack in packs:
        for document in pack.documents:
            files[f"src/{pack.name}/{document['_id']}.json"] = to_json_text(document).encode()
    return {f"{module}/{path}": content for path, content in files.items()}


def _packs(data: Data, documents: Documents) -> Iterator[_Pack]:
    words = wording(data["language"])
    yield _Pack(JOURNALS, words["journals"], "JournalEntry", list(documents.journals()))
    yield _Pack(_TABLES, words["roll_tables"], "RollTable", list(documents.tables()))
    names = Names("{}-{}", [JOURNALS, _TABLES])
    for collection in data["collections"]:
        definition = data["definitions"][collection]
        if mapping := definition.get("exports", {}).get("foundry"):
            for path in unknown_sources(mapping, definition["fields"]):
                message = f"the Foundry mapping of {collection} reads {path!r}, which is no field"
                hint = f"Correct `from` under [collections.{collection}.exports.foundry]."
                raise RuledexError("export-mapping", message, hint)
            name = names.claim(ascii_name(collection, "items"))
            items = list(documents.items(collection, mapping))
            yield _Pack(name, definition["title"], "Item", items, mapping["system"])


def _manifest(data: Data, module: str, packs: list[_Pack]) -> dict[str, Json]:
    """The content of `module.json`. It requires no system: journals serve in any world."""
    title, colon = " ".join(title_of(data).split()), wording(data["language"])["colon"]
    lines = [title, *(f"{label}{colon}{value}" for label, value in credits_of(data))]
    settings = data.get("foundry", {})
    hidden = _hidden_packs(settings, [pack.name for pack in packs])
    return {
        "id": module,
        "title": title,
        "description": inert("".join(f"<p>{escape(line, quote=False)}</p>" for line in lines)),
        "version": settings.get("version", "1.0.0"),
        **{key: settings[key] for key in ("manifest", "download") if key in settings},
        "authors": [{"name": name} for name in dict.fromkeys(data["meta"]["authors"]) if name],
        "compatibility": {"minimum": "13"},
        "packs": [
            {
                "name": pack.name,
                "label": f"{title} — {pack.label}",
                "path": f"packs/{pack.name}",
                "type": pack.type,
                **({"system": pack.system} if pack.system else {}),
                **({"ownership": _FOR_GAME_MASTERS} if pack.name in hidden else {}),
            }
            for pack in packs
        ],
    }


def _hidden_packs(settings: dict[str, Json], names: list[str]) -> set[str]:
    for name in settings.get("players", ()):
        if name not in names:
            message = f"the Foundry module has no pack {shorten(name)!r}"
            hint = f"Under [foundry], choose `players` among {', '.join(names)}."
            raise RuledexError("export-mapping", message, hint)
    return {*names} - {*settings.get("players", names)}


def rows(documents: list[Document]) -> Iterator[tuple[str, str]]:
    """The database's keys and values. A page or a result has its own row, and its parent its id."""
    for document in documents:
        row = {key: value for key, value in document.items() if key != "_key"}
        for key in ("pages", "results"):
            if key in row:
                yield from rows(row[key])
                row[key] = [child["_id"] for child in row[key]]
        yield document["_key"], json.dumps(row, ensure_ascii=False, separators=(",", ":"))
