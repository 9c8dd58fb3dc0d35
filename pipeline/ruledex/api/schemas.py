"""The published JSON Schemas. `python -m ruledex.api.schemas FOLDER` writes them."""

import sys
from pathlib import Path

from ruledex.assembly.provenance import provenance_schema
from ruledex.assembly.settings import settings_schema
from ruledex.changes.schema import diff_schema, history_schema
from ruledex.core.schemas import Schema
from ruledex.dataset.model import to_json_text
from ruledex.dataset.schema import any_dataset_schema, dataset_schema
from ruledex.profiles.choosing import built_in, built_in_names
from ruledex.profiles.schema import profile_schema
from ruledex.translations.report import align_schema


def published_schemas() -> dict[str, Schema]:
    games = {name: dataset_schema(name, built_in(name).definitions()) for name in built_in_names()}
    return games | {
        "dataset": any_dataset_schema(),
        "provenance": provenance_schema(),
        "profile": profile_schema(),
        "settings": settings_schema(),
        "diff": diff_schema(),
        "history": history_schema(),
        "align": align_schema(),
    }


def write_schemas(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, schema in published_schemas().items():
        path, content = folder / f"{name}.schema.json", to_json_text(schema).encode()
        if not path.is_file() or path.read_bytes() != content:
            path.write_bytes(content)


if __name__ == "__main__":
    write_schemas(Path(sys.argv[1]))
