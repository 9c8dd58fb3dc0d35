"""Tell the sheets in a folder from the other files that gather there."""

import os
from functools import cache
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, open_source
from ruledex.core.toml_files import TomlFile
from ruledex.identity import IDS_SUFFIX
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


def says_book(settings: Source | None) -> bool:
    """Whether the settings file beside a folder makes one book of it."""
    hint = "Correct the file; see docs/settings.md."
    return bool(settings and TomlFile(settings, "invalid-settings", hint).table.get("book"))


def is_marked_as_book(folder: Path) -> bool:
    settings = folder.parent / f"{folder.name}.toml"
    try:
        return settings.is_file() and says_book(open_source(settings))
    except RuledexError:
        return True  # the error is reported when the book is read, and stops no other sheet


def find_sheets(folder: Path, output: Path | None = None) -> list[Path]:
    """As `find_files`, with each folder that is a book in place of its files."""
    is_book = cache(lambda inner: is_marked_as_book(folder / inner))
    found = (file.relative_to(folder) for file in find_files(folder, output))
    sheets = (next(filter(is_book, file.parents[-2::-1]), file) for file in found)
    return [folder / sheet for sheet in dict.fromkeys(sheets)]


def find_files(folder: Path, output: Path | None = None) -> list[Path]:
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
