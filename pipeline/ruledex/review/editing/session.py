"""A sheet being corrected: try a step, keep it in the settings file, undo it."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ruledex.assembly.settings import Settings, find_settings
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, open_source
from ruledex.core.toml_files import decode_toml
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Record
from ruledex.dataset.schema import GENERIC
from ruledex.engine import Compiled, recompile
from ruledex.review.editing.quoting import Quoter
from ruledex.review.editing.steps import NotOnPage, Remove, Rename, Step, Waive, addition
from ruledex.review.editing.toml_text import Table, with_table, with_value, without_table
from ruledex.review.view import Original, View
from ruledex.storage.files import unwritable, write_file

EDITED_MEANWHILE = "edited-meanwhile"
_how_it_is_read = attrgetter("pages", "include", "exclude", "encoding")
_NEW_FILE = f"format_version = {FORMAT_VERSION}\n"

# The content of the settings file and of the profile that it names; None where there is no file.
Files = Mapping[Path, bytes | None]


class Trial(NamedTuple):
    """The files as a step would leave them, and what they give."""

    files: Files
    compiled: Compiled


class Session:
    """`version` rises with each change, so that a page left open cannot act on an older state.

    `asked` has the command's options as keys of the settings file (`profile`, `book`). They are
    saved with the first correction, or a build would not give what the page shows.
    """

    def __init__(self, compiled: Compiled, path: Path, asked: Table, language: str | None) -> None:
        self.path, self._asked, self._language = path, asked, language
        self.original = Original(compiled)
        self.view = View(compiled, self.original, language)
        self.version = 1
        self.history: list[Files] = []
        self._quoter = Quoter(compiled.steps[-1].document)
        self._tried: Trial | None = None
        self._files = self._on_disk()
        if source := compiled.settings.source:  # it may have been edited while the sheet was read
            self._files = {**self._files, path: source.data}

    def kept(self) -> list[tuple[str, int, dict[str, Any]]]:
        """Each correction, erratum and waiver of the settings file, with its key and its rank."""
        table = tomllib.loads(self._settings_text(self._files))
        keys = ("layout", "errata", "waive")
        return [(key, *ranked) for key in keys for ranked in enumerate(table.get(key, ()))]

    def nameable(self) -> dict[str, list[Record]]:
        """The collections that the user can name. A built-in profile has named its own."""
        data = self.view.compiled.data
        is_open = data["profile"] == GENERIC or self.profile_file
        return {key: own for key, own in data["collections"].items() if own and is_open}

    @property
    def profile_file(self) -> Path | None:
        return next((path for path in self._files if path != self.path), None)

    def tried(self, step: Step) -> Trial:
        """What a step would give. Nothing is written."""
        files = {**self._files, **self._edited(step)}
        if isinstance(step, Waive):  # it changes no record, and a long book takes seconds
            return Trial(files, replace(self.view.compiled, settings=self._settings(files)))
        if not (self._tried and self._tried.files == files):
            self._tried = Trial(files, self._compile(files))
        return self._tried

    def keep(self, step: Step) -> None:
        self._refuse_if_edited()
        before, trial = self._files, self.tried(step)
        self._save(trial)
        self.history.append(before)

    def undo(self) -> None:
        if not self.history:
            raise NotOnPage
        self._refuse_if_edited()
        self._save(Trial(self.history[-1], self._compile(self.history[-1])))
        self.history.pop()

    def catch_up(self) -> None:
        """Go on from the files as they are now, if something else has changed them."""
        if self._changed_file():
            files = self._on_disk()
            self._show(Trial(files, self._compile(files)))
            self.history.clear()

    def _edited(self, step: Step) -> dict[Path, bytes]:
        path, text = self.path, self._settings_text(self._files)
        if isinstance(step, Rename) and step.collection not in self.nameable():
            raise NotOnPage
        if isinstance(step, Rename) and self.profile_file:
            path, keys = self.profile_file, ("collections", step.collection, "title")
            text = with_value(decode_toml(self._files[path] or b""), keys, step.name)
        elif isinstance(step, Remove):
            if not any((key, index) == (step.key, step.index) for key, index, _ in self.kept()):
                raise NotOnPage
            text = without_table(text, step.key, step.index)
        else:
            text = with_table(text, *addition(step, self.view, self._quoter))
        line_end = "\r\n" if b"\r" in (self._files[path] or b"") else "\n"
        return {path: text.replace("\n", line_end).encode()}

    def _settings_text(self, files: Files) -> str:
        text = decode_toml(files[self.path] or _NEW_FILE.encode())
        for key, value in self._asked.items():
            text = with_value(text, [key], value)
        return text

    def _compile(self, files: Files) -> Compiled:
        settings = self._settings(files)
        if _how_it_is_read(settings) != _how_it_is_read(self.view.compiled.settings):
            message = "the settings now ask for other pages, files or another encoding"
            hint = "Stop the server, and run `ruledex review --edit` again."
            raise RuledexError("restart-needed", message, hint, str(self.path))
        # The settings name the profile that was asked for, and give its text before it is saved.
        return recompile(replace(self.view.compiled, asked_profile=None), settings)

    def _settings(self, files: Files) -> Settings:
        """The settings as they would be read if the files were on disk."""

        def beside(relative: str) -> Source | None:
            path = self.path.parent / relative
            if content := files.get(path):
                return Source(str(path), content, beside)
            return open_source(path) if path.is_file() else None

        def load(text: bytes) -> Settings:
            source = Source(str(self.path), text, beside)
            return find_settings(self.view.compiled.source._replace(beside=lambda _: source), None)

        # The file as it stands comes first, so that a fault in it is reported with its line.
        settings = load(files[self.path] or _NEW_FILE.encode())
        return load(self._settings_text(files).encode()) if self._asked else settings

    def _save(self, trial: Trial) -> None:
        view = View(trial.compiled, self.original, self._language)
        self._refuse_if_edited()  # again, since a long book takes seconds
        for path, content in trial.files.items():
            if content is not None:
                write_file(path, content)
            elif self._files[path] is not None:  # the undone step had created it
                try:
                    path.unlink()
                except OSError as error:
                    raise unwritable(path, error) from None
        self._show(trial, view)

    def _show(self, trial: Trial, view: View | None = None) -> None:
        self.view = view or View(trial.compiled, self.original, self._language)
        self._files, self._tried = trial.files, None
        self.version += 1

    def _refuse_if_edited(self) -> None:
        if path := self._changed_file():
            message = f"{path.name} was edited elsewhere, and nothing was overwritten"
            raise RuledexError(EDITED_MEANWHILE, message, "Reload the page.", str(path))

    def _changed_file(self) -> Path | None:
        return next((path for path, known in self._files.items() if _read(path) != known), None)

    def _on_disk(self) -> Files:
        files = {self.path: _read(self.path)}
        named = self._settings(files).profile
        if named and (profile := self.path.parent / named).is_file():
            files[profile] = _read(profile)
        return files


def _read(path: Path) -> bytes | None:
    return open_source(path).data if os.path.lexists(path) else None
