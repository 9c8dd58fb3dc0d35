"""Read files from a git revision, without touching the work tree."""

import os
import posixpath
import re
import subprocess
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, open_source

# A colon inside braces belongs to the revision: `main@{10:30}:raw`.
_SPEC = re.compile(r"((?:[^:{]|\{[^{}]*\})+):(.*)", re.DOTALL)
_DRIVE = re.compile(r"[A-Za-z]:\\")
_LINK = "120000"
_LINK_HOPS = 8


class _Blob(NamedTuple):
    mode: str
    id: str
    size: int


class Revision:
    """The files of one revision, by their path from the repository's root."""

    def __init__(self, name: str, root: Path) -> None:
        self.name = name
        self.root = root
        is_option = name.startswith("-")
        found = None if is_option else git(root, "rev-parse", "--verify", f"{name}^{{tree}}")
        if not found or found.startswith(b"^"):
            hint = "Name a commit, a branch or a tag that `git log` shows, or an existing file."
            raise RuledexError("revision-unknown", f"{root} has no revision {name!r}", hint)
        self._tree = found.decode().strip()

    def files(self, *paths: str) -> dict[str, _Blob]:
        """The file at each path, or the files below it."""
        listing = git(self.root, "ls-tree", "-rlz", "--full-tree", self._tree, "--", *paths) or b""
        found = {}
        for entry in filter(None, listing.split(b"\0")):
            facts, _, name = os.fsdecode(entry).partition("\t")
            mode, kind, id_, size = facts.split()
            if kind == "blob":
                found[name] = _Blob(mode, id_, int(size) if size.isdigit() else 0)
        return found

    def open(self, path: str) -> Source | None:
        """A file with its neighbours in this revision, or None where there is none."""
        data = self._read(path, _LINK_HOPS)
        folder = posixpath.dirname(path)

        def beside(relative: str) -> Source | None:
            return self.open(posixpath.normpath(posixpath.join(folder, relative)))

        # With a slash before it, the file's name is not glued to the revision's.
        name = f"{self.name}:{path if folder else './' + path}"
        return None if data is None else Source(name, data, beside)

    def open_book(self, path: str, names: Iterable[str]) -> Source:
        """A folder with these files in it, as one book."""

        def member(name: str) -> Source:
            if source := self.open(posixpath.normpath(f"{path}/{name}")):
                return source
            raise RuledexError(
                "file-missing", "this link leads to no file", "Exclude it.", f"{label}/{name}"
            )

        def beside(relative: str) -> Source | None:
            return self.open(posixpath.normpath(posixpath.join(posixpath.dirname(path), relative)))

        label = f"{self.name}:{path if '/' in path else './' + path}"
        return Source(label, os.fsencode(label), beside, {n: partial(member, n) for n in names})

    def _read(self, path: str, hops: int) -> bytes | None:
        if path.startswith(("/", "../")):
            # No revision holds what is outside the repository, such as a shared profile.
            outside = self.root / path
            return open_source(outside).data if outside.is_file() else None
        blob = self.files(path).get(path)
        if blob is None or not hops:
            return None
        name = f"{self.name}:{path}"
        if blob.size > limits.FILE_BYTES:
            hint = "Compare a smaller sheet."
            raise limits.exceeded("the file's size in bytes", limits.FILE_BYTES, hint).in_file(name)
        data = git(self.root, "cat-file", "blob", blob.id)
        if data is None:
            raise RuledexError("git-failed", "git cannot read this file", "Run `git fsck`.", name)
        if blob.mode != _LINK:
            return data
        target = posixpath.join(posixpath.dirname(path), os.fsdecode(data))
        return self._read(posixpath.normpath(target), hops - 1)


def find_revision(spec: str) -> tuple[Revision, str] | None:
    """The revision and the path that `REV:path` names; None for what is, or may be, a file.

    As in git, a path starts at the repository's root unless it starts with `./` or `../`. Such a
    path, or an absolute one, is looked up in the repository that holds it.
    """
    parts = _SPEC.fullmatch(spec)
    if not parts or _DRIVE.match(spec) or "\0" in spec or os.path.lexists(spec):
        return None
    name, path = parts.groups()
    if not (Path(path).is_absolute() or path.split("/")[0] in (".", "..")):
        return Revision(name, _root(Path.cwd(), spec)), posixpath.normpath(path)
    place = Path(path).absolute()
    # A file that is a link is looked up under its own name, beside its own settings.
    place = place.resolve() if place.is_dir() else place.parent.resolve() / place.name
    root = _root(next(folder for folder in (place, *place.parents) if folder.is_dir()), spec)
    return Revision(name, root), Path(os.path.relpath(place, root)).as_posix()


def _root(folder: Path, spec: str) -> Path:
    found = git(folder, "rev-parse", "--show-toplevel")
    if not found:
        message = f"there is no such file, and git finds no repository that it can use in {folder}"
        hint = "Check the path, or run `git status` in that folder."
        raise RuledexError("repository-missing", message, hint, spec)
    return Path(os.fsdecode(found.removesuffix(b"\n"))).resolve()


def git(folder: Path, *arguments: str) -> bytes | None:
    """What git prints, or None where it fails."""
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        hint = "Install git, or compare two files."
        raise RuledexError("git-failed", f"cannot run git: {error.strerror}", hint) from None
    return None if done.returncode else done.stdout
