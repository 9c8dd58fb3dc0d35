"""What a folder holds, in forms that tests compare."""

from ruledex.storage.manifest import MANIFEST


def _files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path for path in found}


def contents(folder):
    return {name: path.read_bytes() for name, path in _files(folder).items()}


def identities(folder):
    """The inode and the date of each file, which change if it is written again."""
    return {n: (path.stat().st_ino, path.stat().st_mtime_ns) for n, path in _files(folder).items()}
