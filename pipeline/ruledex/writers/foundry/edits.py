"""Tell a pack that was edited in Foundry from one that was only opened.

Opening a pack rewrites all its files, so its documents are compared with those of `src/`.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ruledex.dataset.model import Json
from ruledex.writers.foundry.leveldb import LOG, MANIFEST
from ruledex.writers.foundry.leveldb_reading import read_database
from ruledex.writers.foundry.module import rows

_DATABASE_FILE = re.compile(r"CURRENT|MANIFEST-\d+|\d+\.(?:log|ldb|sst)")


def database_files(pack: Path) -> list[str]:
    """The names of the files that hold a pack's data."""
    return sorted(path.name for path in pack.glob("*") if _DATABASE_FILE.fullmatch(path.name))


def is_edited(folder: Path, pack: str, files: Mapping[str, bytes]) -> bool:
    """Whether the pack at `folder/pack` holds what neither the last export nor `files` wrote."""
    path = folder / pack
    try:
        found = {name: (path / name).read_bytes() for name in database_files(path)}
        # LevelDB starts new files whenever it opens a folder.
        if all(name in ("CURRENT", MANIFEST, LOG) or not data for name, data in found.items()):
            return False
        stored = {key.decode(): json.loads(row) for key, row in read_database(found).items()}
        sources = PurePosixPath(pack).parent.with_name("src") / path.name
        old = [source.read_bytes() for source in (folder / sources).glob("*.json")]
        new = [data for name, data in files.items() if name.startswith(f"{sources}/")]
        return not any(_holds(stored, documents) for documents in (old, new))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return True  # what cannot be read may be somebody's work


def _holds(stored: dict[str, Json], documents: list[bytes]) -> bool:
    written = {key: json.loads(row) for key, row in rows(list(map(json.loads, documents)))}
    return stored.keys() == written.keys() and all(
        _is_unedited(stored[key], written[key]) for key in written
    )


def _is_unedited(stored: Json, written: Json) -> bool:
    """Whether a stored document is still the one that was exported.

    A later Foundry adds its version and defaults to what it opens, which is no edit.
    """
    stats, our_stats = stored.get("_stats", {}), written.get("_stats", {})
    is_migrated = stats.get("coreVersion", "") > our_stats.get("coreVersion", "")
    stored, written = stored | {"_stats": None}, written | {"_stats": None}
    if is_migrated and not stats.get("lastModifiedBy"):
        return _includes(stored, written)
    return bool(stored == written)


def _includes(whole: Json, part: Json) -> bool:
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(_includes(whole.get(key), value) for key, value in part.items())
    return bool(whole == part)
