"""frictionless accepts a build's CSV files, and really checks them."""

import frictionless
import pytest

from ruledex.document.markdown import escape
from ruledex.storage.folders import write_folder
from ruledex.writers import build_files
from support import GAMES, RAW, ROOT, run
from writer_samples import AWKWARD, awkward, bestiary, sample


def faults(folder):
    report = frictionless.validate(str(folder / "datapackage.json"))
    return {kind for [kind] in report.flatten(["type"])}


@pytest.mark.parametrize("options", [(), ("--profile", "generic", "--settings", "none")])
@pytest.mark.parametrize("game", GAMES)
def test_a_build_is_a_valid_package(game, options, tmp_path):
    assert run("build", RAW / f"{game}.txt", "-o", tmp_path, *options).exit_code == 0
    assert faults(tmp_path / game) == set()


def test_a_book_with_parts_is_a_valid_package(tmp_path):
    assert run("build", ROOT / "examples/lanternes", "-o", tmp_path).exit_code == 0
    assert b'"type": "entries"' in (tmp_path / "lanternes/dataset.json").read_bytes()
    assert faults(tmp_path / "lanternes") == set()


def test_awkward_text_is_read_back(tmp_path):
    text = " ".join(AWKWARD)
    write_folder(tmp_path, build_files(awkward(text, escape(text))))
    assert faults(tmp_path) == set()
    package = frictionless.Package(str(tmp_path / "datapackage.json"))
    row = package.get_resource("tours").read_rows()[0]
    assert (row["name"], row["text"], row["roll_min"]) == (text, text, 1)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "fault"),
    [
        ("sols", b",-2,", b",deux,", "type-error"),
        ("sols", b",soft,", b",mou,", "constraint-error"),
        ("refs", b",notes/gl,", b",notes/perdue,", "foreign-key"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, file, right, wrong, fault):
    files = build_files(sample())
    files[f"csv/{file}.csv"] = files[f"csv/{file}.csv"].replace(right, wrong)
    write_folder(tmp_path, files)
    assert faults(tmp_path) == {fault}


@pytest.mark.parametrize(
    ("owner", "found"), [(b"betes/vouivre", set()), (b"tours/duel/pari", {"foreign-key"})]
)
def test_parts_belong_to_a_record_of_their_collection(tmp_path, owner, found):
    files = build_files(bestiary())
    parts = files["csv/betes_assauts.csv"]
    write_folder(
        tmp_path, files | {"csv/betes_assauts.csv": parts.replace(b"betes/vouivre", owner)}
    )
    assert faults(tmp_path) == found
