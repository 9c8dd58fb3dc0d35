"""Tell the sheets in a folder from the other files that gather there."""

import os
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.identity.ledger import IDS_SUFFIX
from ruledex.storage.manifest import MANIFEST, read_manifest

# Hidden files, and the locks and backups of Office, LibreOffice, Emacs, Vim and merge tools.
_STARTS = (".", "~", "#")
_ENDS = (".toml", ".lock", ".lck", "~", ".bak", ".wbk", ".orig", ".rej", ".swp", ".tmp")
_SYSTEM_FILES = frozenset(["thumbs.db", "desktop.ini", "icon\r", "__macosx"])


def is_sheet_name(name: str) -> bool:
    """Whether a file of this name, or of this relative path with `/`, is read as a sheet."""
    parts = name.lower().split("/")
    hidden = any(part.startswith(_STARTS) or part in _SYSTEM_FILES for part in parts)
    return not hidden and not parts[-1].endswith((*_ENDS, IDS_SUFFIX))


def find_sheets(folder: Path, output: Path | None = None) -> list[Path]:
    """The sheets in a folder and below, sorted, less `output` and all that ruledex wrote."""
    skipped = os.path.realpath(output) if output else None
    written = {folder / name for name in read_manifest(folder) or ()}
    found: list[Path] = []
    for root, folders, files in os.walk(folder, onerror=_refuse):
        here = Path(root)
        folders[:] = [
            name
            for name in folders
            if is_sheet_name(f"{name}/")
            and not os.path.lexists(here / name / MANIFEST)
            and os.path.realpath(here / name) != skipped
        ]
        paths = (here / name for name in files if is_sheet_name(name))
        # Reading a pipe would never end; a broken link stays, so that it is reported.
        found += (p for p in paths if p not in written and (p.is_file() or not p.exists()))
    return sorted(found)


def _refuse(error: OSError) -> None:
    hint = "Check the folder and its permissions."
    raise RuledexError("file-unreadable", error.strerror or str(error), hint, str(error.filename))
