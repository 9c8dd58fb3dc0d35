"""Write one file, so that it is wholly old or wholly new."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ruledex.core.diagnostics import RuledexError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_file(path: Path, content: bytes) -> None:
    """Write a draft beside the file and rename it. A file that holds `content` is left alone."""
    with _explained(path):
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            path.write_bytes(content)
        elif not (path.exists() and path.read_bytes() == content):
            with written_after(path, content):
                pass


@contextmanager
def written_after(path: Path, content: bytes) -> Iterator[None]:
    """Write a draft beside the file, run the block, and only if that succeeds rename the draft.

    So a full disk or a read-only folder shows before the block has changed anything.
    """
    real = Path(os.path.realpath(path))
    draft = real.parent / f".ruledex-{os.urandom(4).hex()}.new"
    try:
        with _explained(path):
            real.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            if real.exists():
                draft.chmod(real.stat().st_mode)
        yield
        with _explained(path):
            draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, which is no fault of the path
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> RuledexError:
    """The error to raise when the system refuses to write a file or a folder."""
    is_full = error.errno in _NO_ROOM
    hint = "Free some disk space." if is_full else "Check the path and its permissions."
    message = f"cannot write here: {error.strerror or error}"
    return RuledexError("output-unwritable", message, hint, str(path))


def is_same_file(one: Path, other: Path) -> bool:
    """Whether both paths lead to one file, through links or in another case."""
    try:
        return one.samefile(other)
    except OSError:
        return False
