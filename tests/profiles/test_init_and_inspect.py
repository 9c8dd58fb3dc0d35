import os
import sys
from collections import Counter

import pytest

import ruledex
from ruledex.api.inspecting import STAGES
from support import GAMES, RAW, ROOT, run

TABLE = "Nom\tPrix\nCorde\t2\nTorche\t1\n"
SIMPLE = "| {} |\n|---|---|\n| {} | 2 |\n| {} | 3 |\n\n"
WIDER = "| Nom | Prix | Poids |\n|---|---|---|\n| Hache | 5 | 2 kg |\n| Dague | 1 | 1 kg |\n\n"
RULES = "**{}.** Il frappe fort.\n\n**{}.** Il recule vite.\n\n"
LAYOUTS = {
    "one table's labels within another's": SIMPLE.format("Nom | Prix", "Corde", "Clou") + WIDER,
    "titles with signs": "# Coups (+1) [a|b]\n\n"
    + RULES.format("Estoc", "Taille")
    + '# "Ruses" \\\\ 100 %\n\n'
    + RULES.format("Feinte", "Leurre"),
    "a title within another section": RULES.format("Salut", "Garde")
    + f"# Coups\n\n{RULES.format('Estoc', 'Taille')}"
    + f"# Ruses\n\n## Coups\n\n{RULES.format('Feinte', 'Leurre')}",
    "tables without headers": "# Loup\n\n"
    + SIMPLE.format(" | ", "Force", "Flair")
    + "# Ours\n\n"
    + SIMPLE.format(" | ", "Force", "Masse"),
    "reserved and foreign labels": "# Sections\n\n| Nom | Id | Категория | % |\n|---|---|---|---|\n"
    "| Hache | 1 | да | 5 |\n| Dague | 2 | нет | 7 |\n",
    **{game: (RAW / f"{game}.txt").read_text("utf-8") for game in GAMES},
    "contrebande": (ROOT / "examples/contrebande/contrebande.txt").read_text("utf-8"),
}


def printed(found):
    return {
        record["id"]: {key: value for key, value in record.items() if value not in (None, [])}
        for record in found.dataset
    }


def draft(path, text):
    path.write_text(text, "utf-8")
    before = ruledex.extract(path, profile="generic")
    assert run("init", path).exit_code == 0
    after = ruledex.extract(path)
    assert after.dataset.data["profile"] != "generic"
    assert Counter(d.code for d in after.diagnostics) <= Counter(d.code for d in before.diagnostics)
    return before, after


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_draft_gives_the_generic_records(name, tmp_path):
    path = tmp_path / ("jeu.md" if " " in name else "jeu.txt")
    before, after = draft(path, LAYOUTS[name])
    assert printed(after) == printed(before) != {}
    assert len((tmp_path / "jeu.profile.toml").read_text("utf-8").splitlines()) < 70


def test_tables_of_one_header_are_told_apart_by_their_name_column(tmp_path):
    header = "| Lieu | Trésor |\n|---|---|\n"
    places = "| Cave | 2 |\n| Tour | 3 |\n| Puits | 5 |\n"
    treasures = "| 1 | Bague |\n| 2 | Coupe |\n| 3 | Perle |\n"
    before, after = draft(tmp_path / "j.md", f"{header}{places}\nEnsuite.\n\n{header}{treasures}")
    assert len(before.dataset.data["collections"]) == 2
    assert list(after.dataset) == list(before.dataset)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
@pytest.mark.parametrize(
    "name",
    [
        *("Règles (v2.1) l'été.txt", "Re\u0300gles.txt", 'a"b\\c.txt', "v2:jeu.txt", "-x.txt"),
        *("generic.txt", "antares.txt", "規則.txt", "sans-suffixe", ".caché", "a\nb.txt"),
        os.fsdecode(b"r\xe8gles.txt"),
    ],
    ids=ascii,
)
def test_any_file_name_will_do(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(TABLE)
    assert run("init", "--", name).exit_code == 0
    found = ruledex.extract(name)
    assert found.dataset.data["profile"] not in ("generic", *GAMES)
    assert len(found.dataset) == 2


def test_settings_that_are_there_are_kept_and_the_line_to_add_is_printed(tmp_path):
    (tmp_path / "jeu.txt").write_text(TABLE)
    settings = tmp_path / "jeu.toml"
    settings.write_text(mine := 'format_version = 1\ntitle = "Jeu"\n')
    result = run("init", tmp_path / "jeu.txt")
    assert (result.exit_code, settings.read_text()) == (0, mine)
    settings.write_text(f"{result.stdout.splitlines()[2]}\n{mine}")
    assert ruledex.extract(tmp_path / "jeu.txt").dataset.data["profile"] == "jeu"


def test_nothing_is_overwritten(tmp_path):
    there = "jeu.profile.toml"
    (tmp_path / "jeu.txt").write_text(TABLE)
    (tmp_path / there).write_text("mine")
    result = run("init", tmp_path / "jeu.txt")
    assert (result.exit_code, "file-exists" in result.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.glob("*.toml")} == {there: "mine"}


@pytest.mark.parametrize(
    ("name", "code"), [("prose.txt", "no-records"), ("x", "file-missing"), ("-", "file-missing")]
)
def test_nothing_is_drafted_from_nothing(name, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "prose.txt").write_text("Il était une fois un dé.\n", "utf-8")
    result = run("init", name)
    assert (result.exit_code, code in result.stderr) == (2, True)
    assert list(tmp_path.glob("*.toml")) == []


def test_inspect_shows_each_stage_and_what_is_unread(tmp_path):
    (tmp_path / "jeu.txt").write_text(TABLE)
    run("init", tmp_path / "jeu.txt")
    profile = tmp_path / "jeu.profile.toml"
    profile.write_text(profile.read_text("utf-8").replace('l = "Prix"', 'l = "Tarif"'), "utf-8")
    output = run("inspect", tmp_path / "jeu.txt").stdout
    titles = [line.strip("= ") for line in output.splitlines() if line.startswith("==")]
    assert titles == ["read", "repairs", "layout", "entries", "profile"]
    for shown in ("Corde | 2", "Prix = 2", "(Tarif), in 0 of 2", "2  unread-value: «Corde»"):
        assert shown in output


def test_inspect_shows_any_one_stage():
    for stage in STAGES:
        output = run("inspect", ROOT / "examples/contrebande/contrebande.txt", "--stage", stage)
        assert output.stdout.startswith(f"== {stage} ==\n")
        assert ("GABIER" in output.stdout) == (stage != "profile")
