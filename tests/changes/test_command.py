"""`ruledex diff` on files, datasets and folders."""

import json

import pytest

import ruledex
from support import GAMES, RAW, ROOT, run

SHEET = "Nom\tCoût\tPortée\nEstoc\t2\t1 m\nVolte\t3\t2 m\nClameur\t1\t9 m\n"
PROSE = "BOTTES\n\nEstoc : la cible tombe.\n\nVolte : vous reculez de 2 cases.\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


def changes(*args):
    found = json.loads(run("diff", *args, "--format", "json").stdout)["changes"]
    return [(change["name"], *change["kinds"]) for change in found]


def test_exit_status(write):
    old = write("old.txt", PROSE)
    reworded = write("reworded.txt", PROSE.replace("tombe", "chute"))
    changed = write("changed.txt", PROSE.replace("2", "3"))
    assert [run("diff", old, new).exit_code for new in (old, reworded, changed)] == [0, 1, 1]
    lenient = [run("diff", old, new, "--fail-on", "rules") for new in (reworded, changed)]
    assert [result.exit_code for result in lenient] == [0, 1]
    assert "1 reformulation" in lenient[0].stdout


def test_the_documented_example():
    page = (ROOT / "docs/diff.md").read_text("utf-8")
    command, _, output = page.split("```console\n$ ")[1].split("```")[0].partition("\n")
    assert run("diff", *(ROOT / path for path in command.split()[2:])).stdout == output


def test_formats_may_differ(write):
    rows = (line.split("\t") for line in SHEET.replace("\t3", "\t4").splitlines())
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    page = "<html><body><table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"
    assert changes(write("a.tsv", SHEET), write("b.html", page)) == [("Volte", "changed")]


def test_a_renamed_column_and_heading_are_one_change_each(write):
    old = write("a.txt", f"BOTTES\n\n{SHEET}")
    new = write("b.txt", f"PASSES\n\n{SHEET.replace('Coût', 'Prix')}")
    assert changes(old, new) == [("PASSES", "renamed"), ("Prix", "renamed")]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("profile", [(), ("--profile", "generic")])
def test_a_sheet_equals_its_own_dataset(game, profile, write):
    built = write("dataset.json", run("extract", RAW / f"{game}.txt", *profile).stdout)
    assert changes(built, RAW / f"{game}.txt") == []


def test_a_loaded_dataset_is_a_side(write):
    old = ruledex.load(write("a.json", run("extract", write("a.tsv", SHEET)).stdout))
    result = ruledex.diff(old, write("b.tsv", SHEET.replace("Volte", "Pirouette")))
    assert [(c.old_name, c.name) for c in result.rule_changes] == [("Volte", "Pirouette")]
    assert not result.rewordings


def test_one_recognised_side_lends_its_profile(write):
    text = (RAW / "dragon-age.txt").read_text("utf-8")
    write("plain.toml", 'format_version = 1\nprofile = "generic"\n')
    plain, known = write("plain.txt", text), write("known.txt", text.replace("5\tCoup", "4\tCoup"))
    for sides in ((plain, known), (known, plain)):
        (change,) = ruledex.diff(*sides).changes
        assert (change.id, change.fields[0].path) == ("stunts/combat/coup-mortel", "cost.min")


def test_a_column_that_the_profile_does_not_know_is_still_one_change(write):
    text = (RAW / "antares.txt").read_text("utf-8")
    old, new = write("a.txt", text), write("b.txt", text.replace("\tBonus", "\tAbri sûr"))
    result = ruledex.diff(old, new)
    assert [(c.old_name, c.name) for c in result.changes] == [("Bonus", "Abri sûr")]
    assert [diagnostic.code for diagnostic in result.diagnostics] == ["profile-outgrown"]
    assert len(ruledex.diff(old, new, profile="antares").changes) > 10


@pytest.mark.parametrize(
    ("was", "now"),
    [("STUNTS DE COMBAT", "PROUESSES DE COMBAT"), ("INCIDENT MAGIQUE", "ACCIDENT MAGIQUE")],
)
def test_a_heading_that_gives_the_sheet_its_shape_is_renamed_once(write, was, now):
    text = (RAW / "dragon-age.txt").read_text("utf-8")
    sides = write("a.txt", text), write("b.txt", text.replace(was, now))
    assert [(c.old_name, c.name) for c in ruledex.diff(*sides).changes] == [(was, now)]
    assert [(c.old_name, c.name) for c in ruledex.diff(*sides[::-1]).changes] == [(now, was)]


def test_a_header_that_the_profile_ignores_still_counts(write):
    text = (RAW / "dragon-age.txt").read_text("utf-8")
    old, new = write("a.txt", text), write("b.txt", text.replace("\tStunt\n", "\tEffet\n"))
    assert changes(old, new) == [("Effet", "renamed")]


def test_only_new_warnings_are_printed(write):
    old = write("a.txt", f"{PROSE}\nEstoc : la cible recule.\n")
    assert ruledex.extract(old).diagnostics
    assert run("diff", old, write("b.txt", f"\n\n{old.read_text('utf-8')}")).stderr == ""
    assert "a.txt" in run("diff", write("c.txt", PROSE), old).stderr


def test_a_column_renamed_in_one_table_of_two(write):
    def tables(label):
        second = f"Nom\t{label}\tPortée\nCroc\t4\t3 m\nBrasier\t5\t7 m\n"
        return f"# Jeu\n\n## Armes\n\n{SHEET}\n## Sorts\n\n{second}"

    old, new = write("a.txt", tables("Coût")), write("b.txt", tables("Mana"))
    assert changes(old, new) == [("Mana", "renamed")]


def test_a_column_renamed_beside_a_longer_table_of_its_section(write):
    def tables(label):
        bags = "".join(f"Sac {name}\t{n} kg\n" for n, name in enumerate("ABCDEF", 1))
        second = f"Nom\t{label}\tPortée\nCroc\t4\t3 m\nBrasier\t5\t7 m\n"
        return f"## Armes\n\n{SHEET}\n## Sorts\n\n{second}\nEt puis :\n\nObjet\tPoids\n{bags}"

    old, new = write("a.txt", tables("Coût")), write("b.txt", tables("Mana"))
    assert changes(old, new) == [("Mana", "renamed")]


def test_edited_front_matter_is_pointed_out(write):
    old, new = (write(f"{n}.md", f"---\ndescription: {n} joueurs\n---\n\n{PROSE}") for n in (2, 3))
    assert "front-matter-differs" in run("diff", old, new).stderr
    assert run("diff", old, old).stderr == ""


def test_a_title_in_front_matter_that_names_a_rule_is_compared(tmp_path):
    for book, title in (("a", "Brume"), ("b", "Brouillard")):
        (tmp_path / book).mkdir()
        for level, name in enumerate((title, "Givre", "Braise"), 1):
            matter = f"---\nlayout: sort\ntitle: {name}\nniveau: {level}\n---\n\n"
            text = f"{matter}La cible perd {level}d6 points.\n"
            (tmp_path / book / f"sort-{'xyz'[level - 1]}.md").write_text(text, "utf-8")
    result = run("diff", tmp_path / "a", tmp_path / "b", "--book")
    assert "Brume → Brouillard" in result.stdout
    assert result.stderr == ""


def test_folders_pair_their_sheets_by_stem(write, tmp_path):
    write("a/armes.tsv", SHEET)
    write("a/perdue.txt", PROSE)
    write("b/armes.txt", SHEET.replace("\t3", "\t4"))
    write("b/neuve.txt", "Croc : la cible glisse.\n\nBrasier : le sol brûle.\n")
    write("b/.cachée.txt", PROSE)
    result = ruledex.diff(tmp_path / "a", tmp_path / "b")
    assert [(c.sheet, c.name, *c.kinds) for c in result.changes] == [
        ("armes", "Volte", "changed"),
        *(("neuve", name, "added") for name in ("neuve", "Croc", "Brasier")),
        *(("perdue", name, "removed") for name in ("perdue", "Estoc", "Volte")),
    ]
    assert result.ids and all(id_.startswith("perdue:") for id_ in result.ids)


def test_a_renamed_file_is_one_change(write, tmp_path):
    write("a/armes.tsv", SHEET)
    write("b/bottes.tsv", SHEET)
    assert changes(tmp_path / "a", tmp_path / "b") == [("bottes", "renamed")]


def test_a_builds_output_is_a_folder_of_datasets(write, tmp_path):
    sheet = write("raw/armes.tsv", SHEET)
    run("build", tmp_path / "raw", "-o", tmp_path / "out")
    write("loose/armes.json", run("extract", sheet).stdout)
    write("loose/schema.json", (tmp_path / "out/armes/schema.json").read_text("utf-8"))
    sheet.write_text(SHEET.replace("\t3", "\t4"), "utf-8")
    for old, new in (("out", "raw"), ("loose", "raw"), ("out/armes", "raw/armes.tsv")):
        assert changes(tmp_path / old, tmp_path / new) == [("Volte", "changed")]


def test_an_unreadable_file_stops_a_folder_only_if_it_differs(write, tmp_path):
    for side in "ab":
        write(f"{side}/armes.tsv", SHEET)
        (tmp_path / side / "carte.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    result = run("diff", tmp_path / "a", tmp_path / "b")
    assert result.exit_code == 0 and "carte.png: warning" in result.stderr
    (tmp_path / "a/carte.png").unlink()
    assert run("diff", tmp_path / "a", tmp_path / "b").exit_code == 2


def test_trouble_is_one_line_that_names_its_cause(write, tmp_path):
    sheet = write("a/armes.tsv", SHEET)
    data = json.loads(run("extract", sheet).stdout)
    del data["sections"]
    write("b/armes.json", json.dumps(data))
    write("c/armes.json", json.dumps(data)[:40])
    other = write("other.tsv", "Nom\tPoids\n" + "".join(f"Sac {n}\t{n} kg\n" for n in range(20)))
    for old, new, cause in [
        (RAW / "antares.txt", RAW / "dragon-age.txt", "different-games"),
        (other, RAW / "dragon-age.txt", "different-games"),
        (tmp_path / "b/armes.json", sheet, "sections"),
        (tmp_path / "a", tmp_path / "c", "armes.json"),
        (tmp_path / "a", sheet, "sides-differ"),
        (tmp_path / "absent.txt", sheet, "file-missing"),
    ]:
        result = run("diff", old, new)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr and result.stderr.count("\n") == 1
    assert run("diff", other, RAW / "dragon-age.txt", "--profile", "generic").exit_code == 1
