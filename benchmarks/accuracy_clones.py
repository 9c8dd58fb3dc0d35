"""Take a document, as it was at one commit, out of a git repository."""

import os
import subprocess
from pathlib import Path

from accuracy_keys import Origin

# Where a clone keeps its objects, under OWNER+NAME: bare or not, nested in `repo` or not.
_GIT_FOLDERS = (".git", ".", "repo/.git", "repo")


class UnavailableError(Exception):
    """A document cannot be had. The message says why."""


def from_clones(origin: Origin, clones: Path) -> bytes:
    """The document's bytes, from a folder of clones named `OWNER+NAME`."""
    home = _home(origin, clones)
    for name in _GIT_FOLDERS:
        if (home / name / "HEAD").is_file():
            return _document(origin, home / name)
    raise UnavailableError(f"no clone in {home}: clone {origin.repo} there")


def from_remote(origin: Origin, remote: str, cache: Path) -> bytes:
    """The document's bytes, fetched from `remote/OWNER/NAME` once and then kept in `cache`."""
    home = _home(origin, cache)
    try:
        return from_clones(origin, cache)
    except UnavailableError:
        home.mkdir(parents=True, exist_ok=True)
    _git(home, "init", "--bare")
    _git(home, "config", "remote.origin.url", f"{remote.rstrip('/')}/{origin.repo}")
    # One commit and no file yet: git then downloads only the file that is read.
    _git(home, "fetch", "--depth=1", "--filter=blob:none", "origin", origin.commit)
    return _document(origin, home)


def _home(origin: Origin, clones: Path) -> Path:
    return clones / origin.repo.replace("/", "+")


def _document(origin: Origin, git_folder: Path) -> bytes:
    return _git(git_folder, "cat-file", "blob", f"{origin.commit}:{origin.path}")


def _git(git_folder: Path, *arguments: str) -> bytes:
    command = ["git", f"--git-dir={git_folder}", *arguments]
    # A deleted repository would otherwise stop the run to ask for a password.
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    done = subprocess.run(command, capture_output=True, env=environment, check=False)
    if done.returncode:
        raise UnavailableError(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout
