"""Write one file, so that it is wholly old or wholly new."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from ruledex.core.diagnostics import RuledexError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_file(path: Path, content: bytes) -> None:
    """Write a draft beside the file and rename it. A file that holds `content` is left alone."""
    real = Path(os.path.realpath(path))
    draft = real.parent / f".ruledex-{os.urandom(4).hex()}.new"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, not replaced
            path.write_bytes(content)
        elif not (real.exists() and real.read_bytes() == content):
            real.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            if real.exists():
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
    except BrokenPipeError:
        raise  # the reader has seen enough, which is no fault of the path
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
