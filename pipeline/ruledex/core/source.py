"""A file's bytes with its name and a way to its neighbours, wherever they are stored."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import Position, RuledexError

StrPath = str | os.PathLike[str]
_NOT_TEXT = re.compile("[\ud800-\udfff]")
STANDARD_INPUT = "<stdin>"


class Source(NamedTuple):
    """`name` is what messages show, and ends as the file's name does.

    `beside` opens a path relative to this file's folder, in the same place (the disk, or a git
    revision), and gives None where there is no such file. A book is a folder: `files` opens
    each of its files by its path there, and its `data` only tells it from another book.
    """

    name: str
    data: bytes
    beside: "Callable[[str], Source | None]" = lambda _: None
    files: "Mapping[str, Callable[[], Source]] | None" = None

    @property
    def stem(self) -> str:
        """What names its output and its settings. A folder has no extension to lose."""
        return PurePath(self.name).stem if self.files is None else PurePath(self.name).name

    def file_at(self, position: Position | None) -> str:
        """The name of the file that holds a position, for messages."""
        return f"{self.name}/{position.file}" if position and position.file else self.name


def open_source(path: StrPath) -> Source:
    """A file on disk, or standard input for `-`."""
    name = os.fspath(path)
    try:
        if name == "-":
            return Source(STANDARD_INPUT, _within_limit(sys.stdin.buffer.read, STANDARD_INPUT))
        with Path(name).open("rb") as file:
            data = _within_limit(file.read, name)
    except FileNotFoundError:
        raise RuledexError("file-missing", "no such file", "Check the path.", name) from None
    except IsADirectoryError:
        hint = "Name one of the files in it, or add --book to read them all as one."
        raise RuledexError("file-unreadable", "this is a folder", hint, name) from None
    except OSError as error:
        hint = "Check the path and its permissions."
        raise RuledexError("file-unreadable", error.strerror or str(error), hint, name) from None

    def beside(relative: str) -> Source | None:
        neighbour = Path(name).parent / relative
        return open_source(neighbour) if neighbour.is_file() else None

    return Source(name, data, beside)


def readable_name(name: str) -> str:
    """A file's name as text. Bytes that are not UTF-8 are spelt out: `caf\\xe9.txt`."""
    return os.fsencode(name).decode(errors="backslashreplace") if _NOT_TEXT.search(name) else name


def _within_limit(read: Callable[[int], bytes], name: str) -> bytes:
    data = read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        hint = "Split the sheet, or save it without its pictures."
        raise limits.exceeded("the file's size in bytes", limits.FILE_BYTES, hint).in_file(name)
    return data
