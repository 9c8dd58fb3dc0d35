"""Replace what ruledex wrote in a folder, so that the folder is wholly old or wholly new.

The new folder is put together beside the old one, under a lock. Unchanged files and users' files
are hard-linked into it, so they keep their inode and their date. Then the two are exchanged.
"""

import errno
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath

from ruledex.core.diagnostics import RuledexError
from ruledex.storage import system
from ruledex.storage.files import unwritable
from ruledex.storage.manifest import MANIFEST, manifest_bytes, read_manifest

# With this many files of its own, a folder is somebody's workplace and must not be moved.
_MOST_FOREIGN_FILES = 1_000


def write_folder(folder: Path, files: Mapping[str, bytes], leftovers: Iterable[str] = ()) -> bool:
    """Make `folder` hold `files` (relative names with `/`), and say whether it changed.

    Files of an earlier call that are no longer given go, and so do `leftovers`; all others stay.
    """
    for name in files:
        if not _stays_inside(name):
            message = f"{name!r} is not a path inside the folder"
            raise RuledexError("output-unsafe", message, "Rename what it comes from.", str(folder))
    wanted = {MANIFEST: manifest_bytes(files), **files}
    try:
        target = Path(os.path.realpath(folder))
        target.parent.mkdir(parents=True, exist_ok=True)
        with system.locked(_scratch(target, "lock")):
            _tidy(target)
            try:
                return _update(target, wanted, frozenset(leftovers))
            finally:
                _tidy(target)
    except OSError as error:
        raise unwritable(folder, error) from None


def _stays_inside(name: str) -> bool:
    odd_part = any(part in ("", ".", "..") for part in name.split("/"))
    odd_character = "\\" in name or "\0" in name
    return not (odd_part or odd_character or PureWindowsPath(name).drive or name == MANIFEST)


def _scratch(folder: Path, role: str) -> Path:
    """A hidden place on the folder's file system. A checksum keeps the name short."""
    outside = os.access(folder.parent, os.W_OK) and not os.path.ismount(folder)
    name = f".ruledex-{zlib.crc32(os.fsencode(folder.name.lower())):08x}.{role}"
    return (folder.parent if outside or not folder.exists() else folder) / name


def _tidy(folder: Path) -> None:
    """Clear up after a replacement, be it finished, failed or killed."""
    old = _scratch(folder, "old")
    if old.exists() and not folder.exists():
        old.rename(folder)
    for leftover in (old, _scratch(folder, "new")):
        if leftover.exists():
            for root, _, _ in os.walk(leftover):
                with suppress(OSError):  # a user's read-only folder could not be emptied
                    Path(root).chmod(stat.S_IRWXU)
            shutil.rmtree(leftover)


def _update(folder: Path, wanted: dict[str, bytes], leftovers: frozenset[str]) -> bool:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "a file has the folder's name")
    listed = read_manifest(folder)
    if listed is None:
        # A build is still known by its dataset when a copy left the hidden list behind.
        listed = frozenset(wanted if (folder / "dataset.json").is_file() else ())
    ours = {n for n in listed | leftovers | {MANIFEST} if _is_plain_file(folder, n)}
    changed = {name: data for name, data in wanted.items() if not _holds(folder / name, data)}
    stale = ours - wanted.keys()
    if not changed and not stale:
        return False
    for name in changed:
        _check_free(folder, name, ours)
    staging = _scratch(folder, "new")
    _write_files(staging, changed)
    if not folder.exists():
        staging.rename(folder)
    elif _can_move(folder, len(ours)):
        _replace_whole(folder, staging, stale | changed.keys())
    else:
        _replace_each(folder, staging, list(changed), stale)
    return True


def _is_plain_file(folder: Path, name: str) -> bool:
    """Whether the name leads to a file in the folder, through no link."""
    path = folder / name
    inside = name == MANIFEST or _stays_inside(name)
    return inside and path.is_file() and os.path.realpath(path) == str(path)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _check_free(folder: Path, name: str, ours: set[str]) -> None:
    """Refuse to write over a user's file, or through a link."""
    taken = [name] if os.path.lexists(folder / name) else []
    for parent in PurePosixPath(name).parents[:-1]:
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            taken.append(str(parent))
    for found in taken:
        # Where the file system ignores case, our own file answers to a name in another case.
        if found not in ours and not any(_same(folder / found, folder / own) for own in ours):
            message = "ruledex did not write this file, and will not replace it"
            hint = "Move it away, or choose another folder."
            raise RuledexError("output-taken", message, hint, str(folder / found))


def _same(one: Path, other: Path) -> bool:
    return os.path.samestat(one.lstat(), other.lstat())


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for parent in sorted({folder} | {(folder / name).parent for name in files}):
        parent.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _can_move(folder: Path, own_files: int) -> bool:
    """False for a mount point, the working directory, or a folder that is mostly not ours."""
    if _scratch(folder, "new").parent == folder or Path.cwd().is_relative_to(folder):
        return False
    return not any(islice(_leaves(folder), own_files + _MOST_FOREIGN_FILES, None))


def _leaves(folder: Path) -> Iterator[str]:
    """The relative name of each file, link and empty folder."""
    waiting = [""]
    while waiting:
        prefix = waiting.pop()
        entries = list(os.scandir(folder / prefix))
        if prefix and not entries:
            yield prefix[:-1]
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name


def _replace_whole(folder: Path, staging: Path, replaced: set[str]) -> None:
    kept = {name: (folder / name).lstat() for name in _leaves(folder) if name not in replaced}
    for name in kept:
        _link(folder / name, staging / name)
    for parent in {parent for name in kept for parent in Path(name).parents} | {Path()}:
        shutil.copymode(folder / parent, staging / parent)
    old = staging
    if not system.exchange(staging, folder):
        # Killed between these two steps, the next run's `_tidy` puts the old folder back.
        old = folder.rename(_scratch(folder, "old"))
        staging.rename(folder)
    for name in set(_leaves(old)) - replaced:
        if name not in kept or not os.path.samestat(kept[name], (old / name).lstat()):
            # Somebody saved this file while we worked.
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (old / name).replace(folder / name)


def _link(source: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir() and not source.is_symlink():
        copy.mkdir(exist_ok=True)
        return
    try:
        os.link(source, copy, follow_symlinks=False)
    except (OSError, NotImplementedError):  # FAT, some network shares, another user's file
        shutil.copy2(source, copy, follow_symlinks=False)


def _replace_each(folder: Path, staging: Path, changed: list[str], stale: set[str]) -> None:
    """Replace the files one by one, for a folder that cannot be swapped whole.

    All are already written in `staging`, so a crash leaves each file either old or new.
    """
    for name in stale:
        (folder / name).unlink()
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    for name in changed:  # the manifest comes first, so no file of ours is ever unlisted
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (staging / name).replace(folder / name)
