"""`ruledex review --edit`: correct a sheet's reading in a browser."""

import os
from collections.abc import Callable
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import StrPath, open_source
from ruledex.engine import compile_sheet
from ruledex.profiles.choosing import built_in_names
from ruledex.profiles.model import GENERIC
from ruledex.review.editing.server import Server
from ruledex.review.editing.session import Session
from ruledex.storage.files import is_same_file


def editing_server(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    language: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Server:
    """Read a sheet, and give a server that is ready to `run`. `settings` need not exist yet."""
    file = _settings_path(path, settings)
    source = open_source(path)
    existing = file if file.exists() else "none"
    compiled = compile_sheet(source, profile=profile, settings=existing, progress=progress)
    return Server(Session(compiled, file, _named_from(file.parent, profile), language))


def _settings_path(sheet: StrPath, asked: StrPath | None) -> Path:
    if (os.fspath(asked) == "none") if asked else (os.fspath(sheet) == "-"):
        message = "--edit needs a settings file to save the corrections in"
        raise RuledexError("option-invalid", message, "Name one with --settings.")
    file = Path(asked) if asked else Path(sheet).parent / f"{Path(sheet).stem}.toml"
    if is_same_file(file, Path(sheet)):
        message = "the corrections would replace the sheet"
        raise RuledexError("output-taken", message, "Name another file with --settings.", str(file))
    return file


def _named_from(folder: Path, profile: StrPath | None) -> str | None:
    """A profile as a settings file in that folder names it."""
    if profile is None or profile in (GENERIC, *built_in_names()):
        return None if profile is None else os.fspath(profile)
    return Path(os.path.relpath(profile, folder)).as_posix()
