"""Find what one side of a diff names: a file, a dataset, or a folder of them."""

import os
import posixpath
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ruledex.api.datasets import Dataset
from ruledex.api.decorations import is_decoration
from ruledex.api.revisions import Revision, find_revision
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, StrPath
from ruledex.dataset.loading import parse_json
from ruledex.dataset.model import Data
from ruledex.storage.books import named, open_sheet
from ruledex.storage.manifest import MANIFEST
from ruledex.storage.sheets import find_sheets, is_marked_as_book, is_sheet_name, says_book

DATASET = "dataset.json"
Version = Source | Data


class Side(NamedTuple):
    """`files` has each sheet of a folder by its name, or one file under the name ""."""

    label: str
    files: dict[str, Version]

    @property
    def is_folder(self) -> bool:
        return "" not in self.files


def open_side(side: StrPath | Dataset, book: bool = False) -> Side:
    if isinstance(side, Dataset):
        return Side(side.data["title"] or side.data["profile"], {"": side.data})
    spec = os.fspath(side)
    if found := find_revision(spec):
        return Side(spec, in_revision(*found, spec, book))
    is_folder = os.path.isdir(spec)  # noqa: PTH112 (an empty name is no folder)
    # The other side of a book may be its build.
    if is_folder and (
        Path(spec, DATASET).is_file() or not (book or is_marked_as_book(named(Path(spec))))
    ):
        return Side(spec, _on_disk(Path(spec)))
    return Side(spec, {"": open_sheet(spec, book)})


def _on_disk(folder: Path) -> dict[str, Version]:
    builds = [*folder.glob(DATASET), *folder.glob(f"*/{DATASET}")]
    names = {path.relative_to(folder).as_posix() for path in (*builds, *find_sheets(folder))}
    return _members(sorted(names), lambda name: open_sheet(folder / name))


def in_revision(revision: Revision, path: str, spec: str, book: bool) -> dict[str, Version]:
    """The `files` of a side that is in git."""
    found = {} if path.startswith("..") and path[2:3] in "/" else revision.files(path)
    if path in found and (source := revision.open(path)):
        return {"": source}
    if not found or path in found:
        message = f"revision {revision.name} has no such file or folder"
        hint = "A path starts at the repository's root, unless it starts with ./ as in HEAD:./raw."
        raise RuledexError("file-missing", message, hint, spec)
    names = [posixpath.relpath(f"/{name}", f"/{path}") for name in found]
    written = tuple(n.removesuffix(MANIFEST) for n in names if n.endswith(f"/{MANIFEST}"))
    names = [n for n in names if _is_build(n) or not n.startswith(written)]
    if DATASET not in names and (book or says_book(revision.open(f"{path}.toml"))):
        return {"": revision.open_book(path, filter(is_sheet_name, names))}
    return _with_books(revision, path, names)


def _with_books(revision: Revision, path: str, names: list[str]) -> dict[str, Version]:
    """The members of a folder in a revision, where each book stands for its files."""

    def whole(name: str) -> str:
        return posixpath.normpath(f"{path}/{name}")

    books: dict[str, Source] = {}
    for folder in (name.removesuffix(".toml") for name in names if name.endswith(".toml")):
        inside = [n.removeprefix(f"{folder}/") for n in names if n.startswith(f"{folder}/")]
        if inside and says_book(revision.open(whole(f"{folder}.toml"))):
            books[folder] = revision.open_book(whole(folder), filter(is_sheet_name, inside))
    inner = tuple(f"{folder}/" for folder in books)
    names = [name for name in (*names, *books) if not name.startswith(inner)]
    return _members(names, lambda name: books.get(name) or revision.open(whole(name)))


def _is_build(name: str) -> bool:
    return posixpath.basename(name) == DATASET and name.count("/") <= 1


def _members(names: list[str], read: Callable[[str], Source | None]) -> dict[str, Version]:
    """A build's datasets if the folder holds any; else its sheets and loose datasets."""
    names = [name for name in names if is_sheet_name(name)]
    if DATASET in names and (only := read(DATASET)):
        return {"": only}
    builds = [name for name in names if _is_build(name)]
    if builds:
        names = builds + [name for name in names if "/" not in name and name.endswith(".json")]
    found = {name: source for name in names if (source := read(name))}
    kept = [name for name, source in found.items() if _is_build(name) or _holds_rules(source)]
    return {key: found[name] for name, key in _short_names(kept).items()}


def _holds_rules(source: Source) -> bool:
    """False for a logo, and for JSON that is no dataset, such as a schema."""
    if not source.name.lower().endswith(".json"):
        return not is_decoration(source.name, lambda: source)
    content = parse_json(source)
    return isinstance(content, dict) and "collections" in content


def _short_names(names: Collection[str]) -> dict[str, str]:
    """Each file's stem, as a build names it; its whole path where two have one stem."""
    stems = {
        name: posixpath.dirname(name) if _is_build(name) else PurePosixPath(name).stem
        for name in names
    }
    counts = Counter(stems.values())
    return {name: stem if counts[stem] == 1 else name for name, stem in stems.items()}
