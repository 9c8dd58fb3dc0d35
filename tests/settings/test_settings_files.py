import json
import shutil
import tomllib

import pytest

import ruledex
from ruledex.core.source import Source
from ruledex.engine import compile_sheet
from support import GAMES, RAW, ROOT, run

TABLE = "Nom\tPrix\nCorde\t2\nTorche\t1\n"


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_of_the_project_is_credited_recognised_and_clean(game):
    assert "profile" not in tomllib.loads((RAW / f"{game}.toml").read_text("utf-8"))
    data = ruledex.extract(RAW / f"{game}.txt").dataset.data
    assert (data["profile"], data["meta"]["authors"]) == (game, ["The ruledex developers"])
    assert "non officiel" in data["meta"]["edition"]
    assert data["meta"]["licence"].startswith("MIT")
    assert run("lint", RAW / f"{game}.txt").exit_code == 0


@pytest.mark.parametrize(
    ("game", "wrong", "right"),
    [("dragon-age", "Bénédition", "Bénédiction"), ("antares", "Brousaille", "Broussaille")],
)
def test_a_misprint_is_corrected_only_when_asked(game, wrong, right, tmp_path):
    path = RAW / f"{game}.txt"
    for options in ((), ("--profile", "generic"), ("--settings", "none")):
        output = run("extract", path, *options).stdout
        assert (wrong in output, right in output) == ("none" in options, "none" not in options)
    (tmp_path / path.name).write_text(path.read_text("utf-8").replace(wrong, right), "utf-8")
    shutil.copy(path.with_suffix(".toml"), tmp_path)
    result = run("build", tmp_path / path.name, "-o", tmp_path / "out")
    assert (result.exit_code, "stale-erratum" in result.stderr) == (2, True)
    assert not (tmp_path / "out" / game).exists()


def test_the_second_edition_differs_by_its_five_edits():
    found = ruledex.diff(RAW / "dragon-age.txt", ROOT / "examples/second-edition/dragon-age.txt")
    kinds = sorted(kind for change in found.changes for kind in change.kinds)
    assert kinds == ["added", "changed", "removed", "renamed", "reworded"]


def test_another_file_replaces_the_one_beside_the_sheet(tmp_path):
    (tmp_path / "jeu.txt").write_text(TABLE)
    (tmp_path / "jeu.toml").write_text('format_version = 1\ntitle = "A"\nlicence = "MIT"')
    (tmp_path / "b.toml").write_text('format_version = 1\ntitle = "B"\nlanguage = "it"')
    result = run("extract", tmp_path / "jeu.txt", "--settings", tmp_path / "b.toml")
    data = json.loads(result.stdout)
    assert (data["title"], data["language"], data["meta"]["licence"]) == ("B", "it", None)
    assert run("extract", tmp_path / "jeu.txt", "--settings", "absent.toml").exit_code == 2


@pytest.mark.parametrize("name", ["HEAD:jeu.txt", "origin/main:jeu.txt", "v1.2:raw/jeu.txt"])
def test_a_revision_finds_its_settings(name):
    files = {"jeu.toml": Source("jeu.toml", b'format_version = 1\ntitle = "A"')}
    assert compile_sheet(Source(name, TABLE.encode(), files.get)).data["title"] == "A"


@pytest.mark.parametrize("start", ["format_version = ", "format_version = 1\npages = "])
def test_a_number_too_long_to_print_is_refused(start):
    settings = Source("sheet.toml", f"{start}0x{'f' * 5000}".encode())
    with pytest.raises(ruledex.RuledexError, match="invalid-settings"):
        compile_sheet(Source("sheet.txt", TABLE.encode(), lambda _: settings))
