"""The two things that safe writing needs from the operating system: a lock and an exchange."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_AT_FDCWD = -100
_SWAP = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a lock file and hold it. The system frees the lock of a process that dies."""
    with FileLock(path):
        try:
            yield
        finally:
            # Removed while it is held, so that a waiter sees it gone and makes another.
            with suppress(OSError):  # on Windows, filelock removes it once it is closed
                path.unlink()


def exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step. False where the system or the file system cannot."""
    import ctypes

    if os.name != "posix":
        return False
    library = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(library, "renameat2"):
        return bool(library.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _SWAP) == 0)
    if hasattr(library, "renamex_np"):
        return bool(library.renamex_np(one, other, _SWAP) == 0)
    return False
