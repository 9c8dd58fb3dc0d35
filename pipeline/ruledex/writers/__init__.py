"""Writers turn a dataset into files: each is a pure function to `{relative path: bytes}`."""

from collections.abc import Iterable
from importlib import import_module
from typing import Literal, NamedTuple

from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import shorten
from ruledex.dataset.model import Data

Files = dict[str, bytes]


class Format(NamedTuple):
    """A writer, and the shape of what it gives.

    That is one `file`, loose `files`, or one `folder` named after the sheet, which can sit among
    others in a vault or in a folder of modules.
    """

    module: str
    function: str
    shape: Literal["file", "files", "folder"]


FORMATS = {
    "markdown": Format("reference", "write_markdown", "file"),
    "csv": Format("tabular.datapackage", "write_csv", "files"),
    "csv-excel": Format("tabular.excel_csv", "write_excel_csv", "files"),
    "xlsx": Format("tabular.xlsx", "write_xlsx", "file"),
    "sqlite": Format("tabular.sqlite", "write_sqlite", "file"),
    "foundry": Format("foundry.module", "write_foundry", "folder"),
    "obsidian": Format("obsidian", "write_obsidian", "folder"),
    "html": Format("html", "write_html", "file"),
}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        message = f"there is no export format {shorten(name)!r}"
        raise RuledexError("format-unknown", message, f"Choose among {', '.join(FORMATS)}.")
    return FORMATS[name]


def write(data: Data, to: str) -> Files:
    """The files of one export."""
    found = find_format(to)
    files: Files = getattr(import_module(f"{__name__}.{found.module}"), found.function)(data)
    return files


def build_files(data: Data, formats: Iterable[str] = ()) -> Files:
    """The reference and the tables that every build has, and the exports that are asked for."""
    from ruledex.writers.tabular.datapackage import write_csv

    asked = {name: find_format(name) for name in formats}
    files = write(data, "markdown") | write_csv(data, folder="csv/")
    for name, found in asked.items():
        if name not in ("markdown", "csv"):
            folder = "" if found.shape == "file" else f"{name}/"
            files |= {folder + path: content for path, content in write(data, name).items()}
    return files
