"""The list of the files that ruledex wrote in a folder: the only ones that it may remove."""

import json
from collections.abc import Iterable
from pathlib import Path

MANIFEST = ".ruledex-files.json"


def manifest_bytes(names: Iterable[str]) -> bytes:
    return (json.dumps(sorted(names), ensure_ascii=False, indent=2) + "\n").encode()


def read_manifest(folder: Path) -> frozenset[str] | None:
    """The names, or None where the list is missing or damaged."""
    try:
        names = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return frozenset(names)
    return None
