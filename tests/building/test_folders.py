import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from folder_views import contents, identities
from ruledex.core.diagnostics import RuledexError
from ruledex.storage import folders, system
from ruledex.storage.folders import write_folder
from ruledex.storage.manifest import MANIFEST

OLD = {"same": b"=", "edited": b"old", "csv/gone": b"old", "pack/deep/gone": b"old"}
NEW = {"same": b"=", "edited": b"new", "csv/added": b"new"}
MINE = {"csv/notes": b"mine"}

# Writes NEW, and is killed just before its Nth step on the file system.
KILLED = f"""
import ctypes, fcntl, os, signal, sys
from pathlib import Path
from ruledex.storage import folders, system

folder, left = Path(sys.argv[1]), int(sys.argv[2])
if sys.argv[3] == "renames":
    system.exchange = lambda *_: False

def step(event, _):
    global left
    if event in ("open", "os.mkdir", "os.link", "os.rename", "os.remove", "os.rmdir"):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(step)
folders.write_folder(folder, {NEW})
"""
RIVAL = """
import sys
from pathlib import Path
from ruledex.storage.folders import write_folder

for turn in range(60):
    mark = f"{sys.argv[2]}{turn}"
    write_folder(Path(sys.argv[1]), {name: mark.encode() for name in ("a", "b/c", mark)})
"""


@pytest.fixture
def folder(tmp_path):
    return _filled(tmp_path / "out" / "sheet")


def _filled(path):
    write_folder(path, OLD)
    (path / "csv/notes").write_bytes(b"mine")
    return path


def _no_link(*_, **__):
    raise PermissionError


@pytest.mark.parametrize("way", ["exchange", "renames", "no links", "from inside", "crowded"])
def test_only_our_own_files_are_replaced_or_removed(folder, monkeypatch, way):
    if way == "renames":
        monkeypatch.setattr(system, "exchange", lambda *_: False)
    elif way == "no links":
        monkeypatch.setattr(os, "link", _no_link)
    elif way == "from inside":
        monkeypatch.chdir(folder)
    elif way == "crowded":
        monkeypatch.setattr(folders, "_MOST_FOREIGN_FILES", 1)
    (folder / "empty").mkdir()
    (folder / "link").symlink_to("nowhere")
    before, inode = identities(folder), folder.stat().st_ino
    assert write_folder(folder, NEW)
    assert contents(folder) == NEW | MINE
    assert sorted(p.name for p in folder.iterdir()) == sorted(
        [MANIFEST, "csv", "edited", "empty", "link", "same"]
    )
    assert list(folder.parent.iterdir()) == [folder]
    assert (folder.stat().st_ino == inode) == (way in ("from inside", "crowded"))
    part = slice(1, None) if way == "no links" else slice(None)
    assert identities(folder)["same"][part] == before["same"][part]


def test_the_same_files_again_touch_nothing(folder):
    before = identities(folder), folder.stat()
    assert not write_folder(folder, OLD)
    assert (identities(folder), folder.stat().st_ino) == (before[0], before[1].st_ino)


def test_a_file_saved_during_the_replacement_survives(folder, monkeypatch):
    exchange = system.exchange

    def late(*paths):
        (folder / "late").write_bytes(b"mine")
        return exchange(*paths)

    monkeypatch.setattr(system, "exchange", late)
    write_folder(folder, NEW)
    assert contents(folder) == NEW | MINE | {"late": b"mine"}


def test_a_users_file_is_never_written_over(folder):
    with pytest.raises(RuledexError, match="output-taken"):
        write_folder(folder, NEW | {"csv/notes": b"ours"})
    assert contents(folder) == OLD | MINE


def test_a_build_that_lost_its_list_is_still_rebuilt(tmp_path):
    (tmp_path / "dataset.json").write_bytes(b"old")
    (tmp_path / "notes").write_bytes(b"mine")
    write_folder(tmp_path, {"dataset.json": b"new"})
    assert contents(tmp_path) == {"dataset.json": b"new", "notes": b"mine"}


@pytest.mark.parametrize("name", ["../x", "/x", "a/../../x", "a\\..\\x", "C:x", "", MANIFEST])
def test_a_path_that_leaves_the_folder_is_refused(tmp_path, name):
    with pytest.raises(RuledexError, match="output-unsafe"):
        write_folder(tmp_path / "a" / "b", {name: b""})
    assert not list(tmp_path.iterdir())


def test_nothing_is_written_or_removed_through_a_link_or_an_edited_list(folder, tmp_path):
    outside = shutil.move(folder / "csv", tmp_path / "outside")
    (folder / "csv").symlink_to(outside)
    (folder / MANIFEST).write_text('["edited", "csv/gone", "../../outside/notes"]')
    with pytest.raises(RuledexError, match="output-taken"):
        write_folder(folder, NEW)
    write_folder(folder, {"edited": b"new"})
    assert contents(outside) == {"gone": b"old", "notes": b"mine"}


@pytest.mark.parametrize("way", ["exchange", "renames"])
def test_a_kill_at_any_step_leaves_the_old_or_the_new(tmp_path, way):
    seen = []
    for step in count(1):
        folder = _filled(tmp_path / str(step) / "sheet")
        command = [sys.executable, "-c", KILLED, folder, str(step), way]
        # Each run must take the same steps in the same order for their numbers to line up.
        status = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "0"}).returncode
        if folder.exists():
            seen.append(contents(folder))
        else:
            assert way == "renames"
        write_folder(folder, NEW)
        assert (contents(folder), list(folder.parent.iterdir())) == (NEW | MINE, [folder])
        if status != -9:
            break
    turn = seen.index(NEW | MINE)
    assert (status, seen) == (0, [OLD | MINE] * turn + [NEW | MINE] * (len(seen) - turn))
    assert turn > 5


def test_rival_writers_never_mix_their_files(tmp_path):
    folder = tmp_path / "sheet"
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, folder, name]) for name in "xyz"]
    assert [rival.wait() for rival in rivals] == [0, 0, 0]
    mark = (folder / "a").read_bytes()
    assert contents(folder) == dict.fromkeys(("a", "b/c", mark.decode()), mark)
    assert list(tmp_path.iterdir()) == [folder]
