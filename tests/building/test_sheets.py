import os

import pytest

from ruledex.storage.folders import write_folder
from ruledex.storage.sheets import find_sheets, is_sheet_name


@pytest.mark.parametrize(
    "name",
    ["a.toml", ".a.txt", "~$a.docx", ".~lock.a.odt#", "#a.md#", "a.md~", "a.BAK", ".git/config"],
)
def test_settings_hidden_lock_and_backup_files_are_no_sheets(name):
    assert not is_sheet_name(name)


@pytest.mark.parametrize("name", ["toml.txt", "règles", "a~b.md", "lock.csv", "v1.tmp/a.pdf"])
def test_look_alikes_are_sheets(name):
    assert is_sheet_name(name)


def test_a_folder_is_searched_in_depth_but_not_its_output(tmp_path):
    for name in ("b.txt", "b.toml", "sub/a.md", ".hidden/c.txt", "out/notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    write_folder(tmp_path / "earlier" / "b", {"rules.md": b""})
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    assert find_sheets(tmp_path, tmp_path / "out") == [tmp_path / "b.txt", tmp_path / "sub/a.md"]
