"""Draft a profile for a sheet, and the settings file that names it."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ruledex.assembly.settings import Settings, find_settings, settings_name
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, StrPath
from ruledex.core.version import FORMAT_VERSION
from ruledex.core.words import slug
from ruledex.dataset.schema import GENERIC
from ruledex.engine import compile_sheet
from ruledex.profiles.choosing import built_in_names
from ruledex.profiles.drafting import draft_profile, quote
from ruledex.storage.books import open_sheet

_SETTINGS = """\
format_version = {version}
profile = {profile}
{book}
# From the first build on, a rule keeps its id through renames and moves. Commit the file of ids.
keep_ids = true

# These reach every export.
# title = ""
# authors = [""]
# edition = ""
# licence = ""

# Correct a misprint without touching the sheet:
# [[errata]]
# id = {id}
# field = "name"
# printed = {name}
# corrected = ""
# reason = ""
"""


class Draft(NamedTuple):
    """`line_to_add` names the profile, for a settings file that was already there."""

    profile: Path
    settings: Path
    line_to_add: str | None = None


def init(path: StrPath, *, book: bool = False) -> Draft:
    """Write `<stem>.profile.toml` and `<stem>.toml` beside the sheet. Overwrites nothing."""
    if os.fspath(path) == "-":
        raise RuledexError("file-missing", "init needs a file", "Save the sheet, then name it.")
    source = open_sheet(path, book)
    sheet, is_book = Path(source.name), source.files is not None
    # The settings file must spell the profile's name, and TOML cannot spell undecodable bytes.
    profile = sheet.with_name(re.sub("[\ud800-\udfff]", "_", source.stem) + ".profile.toml")
    settings = sheet.with_name(settings_name(source))
    if os.path.lexists(profile):
        hint = "Edit it, or move it away to start again."
        raise RuledexError("file-exists", "already there; nothing was written", hint, str(profile))
    compiled = compile_sheet(source, profile=GENERIC, settings=_reading_settings(source))
    data = compiled.data
    first = next((records[0] for records in data["collections"].values()), None)
    if first is None:
        hint = "Run `ruledex inspect` on it; docs/layouts.md lists the layouts that are read."
        raise RuledexError("no-records", "no rule was found to draft from", hint, source.name)
    names = {"profile": quote(profile.name), "id": quote(first["id"]), "name": quote(first["name"])}
    draft = draft_profile(compiled.found.root, _name(source.stem), data["title"], data["language"])
    _create(profile, draft)
    if os.path.lexists(settings):
        return Draft(profile, settings, f"profile = {names['profile']}")
    try:
        _create(
            settings,
            _SETTINGS.format(version=FORMAT_VERSION, book="book = true\n" * is_book, **names),
        )
    except OSError:
        profile.unlink()  # or a second try would be refused
        raise
    return Draft(profile, settings)


def _reading_settings(source: Source) -> Settings:
    """The settings that say what is read. Errata and kept ids speak of another profile."""
    try:
        return replace(find_settings(source, None), errata=(), ledger=None)
    except RuledexError:
        return Settings()  # `build` reports it


def _name(stem: str) -> str:
    """A name that no built-in profile has: the diff takes one name for one game."""
    name = re.sub(r"[^a-z0-9-]", "", slug(stem)).strip("-") or "game"
    return f"my-{name}" if name in (GENERIC, *built_in_names()) else name


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(text)
