"""`ruledex review --edit`: correct a sheet's reading in a browser."""

import os
from collections.abc import Callable
from pathlib import Path

from ruledex.assembly.settings import settings_name
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import STANDARD_INPUT, Source, StrPath
from ruledex.dataset.schema import GENERIC
from ruledex.engine import compile_sheet
from ruledex.profiles.choosing import built_in_names
from ruledex.review.editing.server import Server
from ruledex.review.editing.session import Session
from ruledex.storage.books import open_sheet
from ruledex.storage.files import is_same_file


def editing_server(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    book: bool = False,
    language: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Server:
    """Read a sheet, and give a server that is ready to `run`. `settings` need not exist yet."""
    source = open_sheet(path, book)
    file = _settings_path(source, settings)
    existing = file if file.exists() else "none"
    compiled = compile_sheet(source, profile=profile, settings=existing, progress=progress)
    asked: dict[str, object] = {} if source.files is None else {"book": True}
    if profile is not None:
        asked["profile"] = _named_from(file.parent, profile)
    return Server(Session(compiled, file, asked, language))


def _settings_path(sheet: Source, asked: StrPath | None) -> Path:
    if (os.fspath(asked) == "none") if asked else (sheet.name == STANDARD_INPUT):
        message = "--edit needs a settings file to save the corrections in"
        raise RuledexError("option-invalid", message, "Name one with --settings.")
    file = Path(asked) if asked else Path(sheet.name).parent / settings_name(sheet)
    if is_same_file(file, Path(sheet.name)):
        message = "the corrections would replace the sheet"
        raise RuledexError("output-taken", message, "Name another file with --settings.", str(file))
    return file


def _named_from(folder: Path, profile: StrPath) -> str:
    """A profile as a settings file in that folder names it."""
    if profile in (GENERIC, *built_in_names()):
        return os.fspath(profile)
    return Path(os.path.relpath(profile, folder)).as_posix()
