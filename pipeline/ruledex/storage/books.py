"""Open a folder as one sheet: a book."""

import os
from functools import partial
from pathlib import Path

from ruledex.core.source import Source, StrPath, open_source
from ruledex.storage.sheets import find_files, is_marked_as_book


def open_sheet(path: StrPath, book: bool = False, output: Path | None = None) -> Source:
    """A file; or a folder, if `book` or the settings file beside it says that it is one book."""
    if not os.path.isdir(path):  # noqa: PTH112 (an empty name is no folder)
        return open_source(path)
    folder = named(Path(path))
    if not (book or is_marked_as_book(folder)):
        return open_source(path)

    def beside(relative: str) -> Source | None:
        neighbour = folder.parent / relative
        return open_source(neighbour) if neighbour.is_file() else None

    found = find_files(folder, output)
    files = {file.relative_to(folder).as_posix(): partial(open_source, file) for file in found}
    return Source(str(folder), os.fsencode(folder), beside, files)


def named(folder: Path) -> Path:
    """A path that ends with the folder's name, which `.` does not."""
    return folder.resolve() if folder.name in ("", "..") else folder
