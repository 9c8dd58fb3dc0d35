"""`keep_ids` as a user meets it: builds, errata, doubts, exports and a damaged file."""

import json

import pytest

import ruledex
from support import run

SETTINGS = "format_version = 1\nkeep_ids = true\n"
ESTOC = "Estoc : Vous fendez la garde adverse et la pointe trouve un défaut de la cuirasse.\n\n"
VOLTE = "Volte : Un pivot rapide vous place dans le dos de la cible, hors de sa vue.\n\n"
CROC = "Croc : La hampe accroche une cheville et renverse le cavalier dans la poussière.\n\n"
CRI = "Cri : Votre voix rallie les compagnons proches, qui se remettent de leur frayeur.\n\n"
BOTTES = f"# Bottes\n\n{ESTOC}{VOLTE}{CROC}"
# Between the same neighbours, with about a third of its words left.
REWRITTEN = "Pirouette : Un pivot soudain vous porte derrière la cible, que votre élan déroute.\n\n"


class Project:
    def __init__(self, folder):
        self.folder, self.output = folder, folder / "out"
        self.sheet, self.ids = folder / "duels.md", folder / "duels.ids.json"

    def build(self, text=BOTTES, errata="", *options):
        self.sheet.write_text(text, "utf-8")
        (self.folder / "duels.toml").write_text(SETTINGS + errata, "utf-8")
        return run("build", self.sheet, "-o", self.output, *options)

    def built(self, *arguments):
        """Build, and give each record's id by its name."""
        result = self.build(*arguments)
        assert result.exit_code == 0, result.stderr
        return {record["name"]: record["id"] for record in ruledex.load(self.output / "duels")}

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def erratum(id_, **keys):
    lines = (f'{key} = "{value}"' for key, value in {"id": id_, "reason": "r", **keys}.items())
    return "[[errata]]\n" + "\n".join(lines) + "\n"


def test_the_first_build_gives_the_dataset_of_a_build_without_kept_ids(project):
    project.built(BOTTES + VOLTE.replace("pivot rapide", "saut"))
    plain = ruledex.extract(project.sheet, settings="none").dataset
    assert ruledex.load(project.output / "duels").data == plain.data


def test_ids_and_references_outlast_a_new_heading_and_a_rename(project):
    first = project.built()
    text = BOTTES.replace("Bottes", "Passes").replace("Estoc", "Pointe")
    second = project.built(text + "Suite : Se joue juste après Pointe, au même tour.\n\n# Annexe\n")
    assert [second[name] for name in ("Pointe", "Volte", "Croc")] == list(first.values())
    dataset = ruledex.load(project.output / "duels")
    assert [ref["id"] for ref in dataset[second["Suite"]]["refs"]] == [first["Estoc"]]
    assert dataset.data["sections"][0]["id"] == "sections/bottes"
    provenance = json.loads((project.output / "duels/provenance.json").read_text("utf-8"))
    assert list(provenance["records"]) == list(second.values())


def test_a_removed_rules_id_waits_for_that_rule_alone(project):
    first = project.built(BOTTES + CRI)
    project.built(BOTTES)
    other = "Cri : Toutes les vitres du quartier volent en éclats, et les chiens aboient.\n\n"
    assert project.built(BOTTES + other)["Cri"] == first["Cri"] + "-2"
    assert project.built(BOTTES + other + CRI.replace("Cri", "Appel"))["Appel"] == first["Cri"]


def test_only_a_build_writes_the_file_and_only_when_it_changes(project):
    first = project.built()
    stored = project.ids.read_text("utf-8")
    ids = list(json.loads(stored)["ids"])
    assert ids == sorted([*first.values(), "sections/bottes"])
    project.ids.write_bytes(as_saved := stored.replace("\n", "\r\n").encode("utf-8-sig"))
    project.built()
    project.sheet.write_text(BOTTES.replace("Estoc", "Pointe"), "utf-8")
    assert next(iter(ruledex.extract(project.sheet).dataset))["id"] == first["Estoc"]
    assert project.ids.read_bytes() == as_saved
    project.built(BOTTES.replace("Estoc", "Pointe"))
    assert len(set(project.ids.read_text("utf-8").split("\n")) - set(stored.split("\n"))) == 1


def test_a_folder_is_built_again_without_taking_the_file_for_a_sheet(project):
    project.built()
    assert [
        sheet.path for sheet in ruledex.build(project.folder, output=project.output).sheets
    ] == [project.sheet]


def test_without_the_setting_nothing_is_written_beside_the_sheet(project):
    project.sheet.write_text(BOTTES, "utf-8")
    assert run("build", project.sheet, "-o", project.output).exit_code == 0
    assert not project.ids.exists()


def test_a_build_that_cannot_be_written_leaves_the_file_alone(project):
    project.built()
    project.output = project.folder / "duels.toml" / "impossible"
    before = project.files()
    assert project.build(BOTTES + CRI).exit_code == 2
    assert project.files() | {project.sheet: b""} == before | {project.sheet: b""}


@pytest.mark.parametrize(
    ("damage", "line", "reason"),
    [
        (lambda lines: lines.insert(8, "<<<<<<< HEAD"), 9, "merge conflict"),
        (lambda lines: lines.insert(8, lines[7]), 9, "twice"),
        (lambda lines: lines.insert(8, '"a/b": {"name": 3},'), 9, "a/b"),
        (lambda lines: lines.insert(8, '"no id": {},'), 9, "not an id"),
        (lambda lines: lines.insert(8, '"a/b" {}'), 9, "not a file of ids"),
        (lambda lines: lines.insert(8, r'"a\ud800/b": {},'), 9, "not a character"),
        (lambda lines: lines.insert(8, r'"a/b": {"name": "\uDC00"},'), 9, "not a character"),
        (lambda lines: lines.insert(3, lines.pop(3) + r'"a": "\ud800",'), 4, "not a character"),
        (lambda lines: lines.clear(), 1, "not a file of ids"),
    ],
)
def test_a_damaged_file_stops_the_build_at_its_line(project, damage, line, reason):
    project.built()
    lines = project.ids.read_text("utf-8").split("\n")
    damage(lines)
    project.ids.write_text("\n".join(lines), "utf-8")
    before = project.files()
    result = project.build()
    assert result.exit_code == 2 and project.files() == before
    assert f"duels.ids.json:{line}: error invalid-ids" in result.stderr and reason in result.stderr


def test_a_rule_that_may_be_a_removed_one_is_a_doubt_until_a_pin_settles_it(project):
    first, text = project.built(), BOTTES.replace(VOLTE, CRI)
    said = [project.build(text, "", "--strict") for _ in range(2)]
    assert said[0].stderr == said[1].stderr and said[0].exit_code == 0
    assert "doubtful-reading" in said[0].stderr and f'pin = "{first["Volte"]}"' in said[0].stderr
    pin = erratum(project.built(text)["Cri"], pin=first["Volte"])
    for errata in (pin, pin, ""):
        assert project.built(text, errata)["Cri"] == first["Volte"]
        assert project.build(text, errata).stderr == ""


def test_a_rule_kept_on_slight_evidence_is_a_doubt_until_the_mark_is_deleted(project):
    first, text = project.built(), BOTTES.replace(VOLTE, REWRITTEN)
    assert project.built(text)["Pirouette"] == first["Volte"]
    assert "may not be the rule that had it" in project.build(text).stderr
    stored = project.ids.read_text("utf-8")
    project.ids.write_text(stored.replace(f', "doubt": "{first["Volte"]}"', ""), "utf-8")
    assert project.build(text).stderr == ""


def test_pins_win_even_when_they_swap_two_ids(project):
    first = project.built()
    swap = erratum(first["Estoc"], pin=first["Volte"]) + erratum(first["Volte"], pin=first["Estoc"])
    for _ in range(2):
        ids = project.built(BOTTES, swap)
        assert (ids["Estoc"], ids["Volte"]) == (first["Volte"], first["Estoc"])


def test_a_section_can_be_pinned(project):
    for _ in range(2):
        project.built(BOTTES, erratum("sections/bottes", pin="sections/escrime"))
        assert (
            ruledex.load(project.output / "duels").data["sections"][0]["id"] == "sections/escrime"
        )


def test_an_erratum_follows_its_kept_id_and_goes_stale_with_its_rule(project):
    first = project.built(BOTTES + CRI)
    fix = erratum(first["Volte"], printed="rapide", corrected="lent")
    project.built((BOTTES + CRI).replace("Bottes", "Passes").replace("Volte", "Pas chassé"), fix)
    assert "pivot lent" in ruledex.load(project.output / "duels")[first["Volte"]]["text"]
    assert "no longer in the sheet" in project.build(BOTTES.replace(VOLTE, "") + CRI, fix).stderr


def test_another_profile_on_the_command_line_leaves_the_file_aside(project):
    project.built()
    stored = project.ids.read_bytes()
    assert "ids-not-kept" in project.build(BOTTES, "", "--profile", "dragon-age").stderr
    assert project.ids.read_bytes() == stored


def test_obsidian_notes_stay_where_they_were(project):
    def notes(text):
        assert project.build(text, "", "--to", "obsidian").exit_code == 0
        paths = (project.output / "duels/obsidian").rglob("*/*/*.md")
        return {path.read_text("utf-8").split("\n")[1]: path for path in paths}

    twin = CRI.replace("Cri", "Volte")
    first = notes(f"# Duels\n\n#{BOTTES}{twin}")
    text = f"# Duels\n\n## Passes\n\n{ESTOC.replace('Estoc', 'Pointe')}{CROC}{twin}"
    second = notes(text)
    assert len(second) == len(first) - 1 > 3 and second.items() <= first.items()


def test_init_turns_it_on(project):
    project.sheet.write_text(BOTTES, "utf-8")
    assert run("init", project.sheet).exit_code == 0
    assert ruledex.build(project.sheet, output=project.output).ok and project.ids.exists()
