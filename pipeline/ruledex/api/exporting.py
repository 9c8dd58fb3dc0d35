"""Write a dataset in a format that another tool reads."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ruledex import writers
from ruledex.api.datasets import Dataset, load
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import StrPath
from ruledex.storage.folders import write_folder
from ruledex.storage.manifest import read_manifest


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
        if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            target /= name
        if not isinstance(dataset, Dataset):
            _check_not_the_dataset(target, Path(dataset))
        _write_file(target, content)
        return ExportResult(to, target, (target,))
    if shape == "folder":
        name = next(iter(files)).partition("/")[0]
        files = {inside.partition("/")[2]: content for inside, content in files.items()}
        target = target if target.resolve().name == name else target / name
    _check_same_kind(target, files)
    check_no_pending_changes(target, files)
    write_folder(target, files)
    return ExportResult(to, target, tuple(target / name for name in files))


def _check_not_the_dataset(target: Path, dataset: Path) -> None:
    source = dataset / "dataset.json" if dataset.is_dir() else dataset
    if target.exists() and source.exists() and target.samefile(source):
        message = "the export would replace its own dataset"
        raise RuledexError("output-taken", message, "Choose another path.", str(target))


def _check_same_kind(folder: Path, files: writers.Files) -> None:
    """Writing a folder removes what ruledex wrote there before, which must not be a build."""
    earlier = read_manifest(folder) or ()
    is_build = (folder / "dataset.json").is_file()
    if is_build or not {Path(n).suffix for n in earlier} <= {Path(n).suffix for n in files}:
        message = "this folder holds a build or another kind of export"
        hint = "Choose another folder, or add the export to the build with `ruledex build --to`."
        raise RuledexError("output-taken", message, hint, str(folder))


def check_no_pending_changes(folder: Path, files: writers.Files) -> None:
    """LevelDB would replay a log that Foundry left in a pack over the new documents."""
    ours = {folder / name for name in files if name.endswith(".log")}
    for log in (found for own in ours for found in own.parent.glob("*.log")):
        if log not in ours and log.stat().st_size:
            message = "this pack holds changes that were made in Foundry"
            hint = "Close the world, copy out what you edited, and delete the pack's folder."
            raise RuledexError("output-taken", message, hint, str(log.parent))


def _write_file(path: Path, content: bytes) -> None:
    """The file is wholly old or wholly new, and is left alone if it is the same."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".ruledex-{secrets.token_hex(4)}.new")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            path.write_bytes(content)
        elif not (real.exists() and real.read_bytes() == content):
            real.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            if real.exists():
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
    except OSError as error:
        message = f"cannot write here: {error.strerror or error}"
        hint = "Check the path, its permissions and the free disk space."
        raise RuledexError("output-unwritable", message, hint, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
