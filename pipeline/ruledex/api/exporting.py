"""Write a dataset in a format that another tool reads, and lose nobody's file by it."""

import os
from dataclasses import dataclass
from pathlib import Path

from ruledex import writers
from ruledex.api.datasets import Dataset, load
from ruledex.api.origins import Origins
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import StrPath
from ruledex.storage.files import unwritable, write_file
from ruledex.storage.folders import write_folder
from ruledex.storage.manifest import read_manifest
from ruledex.writers.seals import is_untouched_export


@dataclass(frozen=True, slots=True)
class ExportResult:
    """`path` is the file or the folder to open, and `files` are all that the export holds."""

    format: str
    path: Path
    files: tuple[Path, ...]


def export(dataset: StrPath | Dataset, to: str, path: StrPath) -> ExportResult:
    """Write a dataset, or the one at a path, in the format `to`.

    `path` is a file or an existing folder for `markdown`, `html`, `xlsx` and `sqlite`, and a
    folder for `csv` and `csv-excel`. `foundry` and `obsidian` make a folder of their own in it.
    """
    shape = writers.find_format(to).shape
    loaded = dataset if isinstance(dataset, Dataset) else load(dataset)
    files = writers.write(loaded.data, to)
    target = Path(path)
    if shape == "file":
        [(name, content)] = files.items()
        is_named = not (target.is_dir() or os.fspath(path).endswith(("/", os.sep)))
        target = target if is_named else target / name
        if target.is_file():
            origins = Origins(loaded.data, None if isinstance(dataset, Dataset) else Path(dataset))
            _check_replaceable(target, content, is_named, origins)
        write_file(target, content)
        return ExportResult(to, target, (target,))
    if shape == "folder":
        name = next(iter(files)).partition("/")[0]
        files = {inside.partition("/")[2]: content for inside, content in files.items()}
        target = target if target.resolve().name == name else target / name
    _check_same_kind(target, files)
    write_folder(target, files, unedited_pack_files(target, files))
    return ExportResult(to, target, tuple(target / name for name in files))


def _check_replaceable(file: Path, content: bytes, is_named: bool, origins: Origins) -> None:
    """Refuse to replace the dataset or its sheet, or a user's file that `-o` does not name."""
    try:
        old = file.read_bytes()
    except OSError as error:
        raise unwritable(file, error) from None
    is_ours = is_untouched_export(old, content)
    if origins.is_sheet_as_built(old) or (not is_ours and origins.is_sheet(file)):
        message = "the export would replace the sheet that the dataset comes from"
        raise RuledexError("output-taken", message, "Choose another path.", str(file))
    if origins.is_dataset(old):
        message = "the export would replace its own dataset"
        raise RuledexError("output-taken", message, "Choose another path.", str(file))
    if not (is_ours or is_named or file.name in (read_manifest(file.parent) or ())):
        message = "ruledex did not write this file, or it was changed since"
        hint = "Choose another folder, or give the file's own name to -o to replace it."
        raise RuledexError("output-taken", message, hint, str(file))


def _check_same_kind(folder: Path, files: writers.Files) -> None:
    """Writing a folder removes what ruledex wrote there before, which must not be a build."""
    earlier = read_manifest(folder) or ()
    is_build = (folder / "dataset.json").is_file()
    if is_build or not {Path(n).suffix for n in earlier} <= {Path(n).suffix for n in files}:
        message = "this folder holds a build or another kind of export"
        hint = "Choose another folder, or add the export to the build with `ruledex build --to`."
        raise RuledexError("output-taken", message, hint, str(folder))


def unedited_pack_files(folder: Path, files: writers.Files) -> list[str]:
    """The files that Foundry left in the folder's packs, which must go when these are written.

    Raises if a pack holds an edit, which writing the folder would erase.
    """
    names = {*files, *(read_manifest(folder) or ())}
    packs = sorted(name.removesuffix("/CURRENT") for name in names if name.endswith("/CURRENT"))
    if not packs:
        return []
    from ruledex.writers.foundry.edits import database_files, is_edited

    for pack in packs:
        if is_edited(folder, pack, files):
            message = "this pack holds changes that were made in Foundry"
            hint = "Close the world, copy out what you edited, and delete the pack's folder."
            raise RuledexError("output-taken", message, hint, str(folder / pack))
    return [f"{pack}/{name}" for pack in packs for name in database_files(folder / pack)]
