"""Recognise the files that a dataset comes from, which no export may replace.

A dataset does not say where its sheet is, so the sheet is known by what it holds.
"""

import hashlib
import json
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import open_source, readable_name
from ruledex.dataset.model import Data, all_records


class Origins:
    """What is known of where `data` comes from. `path` is where it was loaded from, if known."""

    def __init__(self, data: Data, path: Path | None) -> None:
        self._data = data
        self._sheet, self._book_files = _provenance(path)

    def is_dataset(self, content: bytes) -> bool:
        try:
            return bool(json.loads(content) == self._data)
        except (ValueError, RecursionError):
            return False

    def is_sheet_as_built(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self._sheet.get("sha256")

    def is_sheet(self, file: Path) -> bool:
        """Whether the file is one of the book's, or gives the dataset's rules."""
        if self._book_files:
            return readable_name(file.resolve().as_posix()).endswith(self._book_files)
        if self._sheet and self._sheet.get("name") != readable_name(file.name):
            return False
        from ruledex.engine import compile_sheet

        try:
            found = _texts(compile_sheet(open_source(file.absolute())).data)
        except RuledexError:
            return False
        known = _texts(self._data)
        if self._sheet:  # it may have been edited since the build
            return 2 * len(known.keys() & found.keys()) >= len(known) > 0
        return bool(known) and found == known


def _provenance(dataset: Path | None) -> tuple[dict[str, str], tuple[str, ...]]:
    """The sheet's `name` and `sha256`, and how the paths of its files end if it is a book.

    Nothing is known unless the dataset is in the folder of its build.
    """
    if dataset is None:
        return {}, ()
    folder = dataset if dataset.is_dir() else dataset.parent
    try:
        provenance = json.loads((folder / "provenance.json").read_bytes())
        sheet = dict(provenance["source"])
        items = [*provenance["records"].values(), *provenance["sections"].values()]
        files = {item["position"].get("file") for item in items} - {None}
        return sheet, tuple(f"/{sheet['name']}/{file}" for file in files)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}, ()


def _texts(data: Data) -> dict[str, str]:
    return {record["name"]: record["text"] for _, record in all_records(data)}
