"""`ruledex lint` as a user runs it. Unless a test says otherwise, Hunspell is not installed."""

import json

import pytest

from ruledex.lint import checks
from ruledex.lint.hunspell import find_dictionary
from support import run

CLEAN = "BOTTES\n\nFeinte : vous trompez la garde.\n\nParade : vous levez la lame.\n"
WAIVER = 'format_version = 1\n[[waive]]\ncode = "{}"\ntext = "{}"\nreason = "As in the book."\n'


@pytest.fixture
def lint(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def lint(text, *options, suffix=".txt", settings=None):
        path = tmp_path / f"duels{suffix}"
        path.write_text(text, "utf-8")
        if settings:
            path.with_suffix(".toml").write_text(settings, "utf-8")
        return run("lint", path, *options)

    return lint


@pytest.fixture
def findings(lint):
    def findings(text, **options):
        result = lint(text, "--format", "json", **options)
        found = json.loads(result.stdout)["findings"]
        assert result.exit_code == bool(found)
        return [(f["code"], f["position"] and f["position"]["line"], f["message"]) for f in found]

    return findings


def table(die, *rolls):
    rows = [
        f"| {roll} | Vent {name} | Il souffle. |" for roll, name in zip(rolls, "ABC", strict=True)
    ]
    return "\n".join(["# Vents", "", f"| {die} | Nom | Effet |", "|---|---|---|", *rows, ""])


def test_a_clean_sheet_passes_and_says_what_was_not_checked(lint):
    result = lint(CLEAN)
    notice, summary = result.stdout.splitlines()
    assert result.exit_code == 0
    assert "info no-dictionary" in notice
    assert "hunspell-fr" in notice
    assert summary.endswith("duels.txt: no findings")
    assert lint(CLEAN, "--strict").exit_code == 1


@pytest.mark.parametrize(
    ("die", "rolls", "expected"),
    [
        ("1d6", ["1-2", "3-5", "6"], []),
        ("2d6", ["2-6", "7", "8+"], []),
        ("d66", ["11-26", "31-46", "51-66"], []),
        ("1d6", ["1-2", "5", "6"], [("roll-gap", 6, "a roll of 3 to 4 on 1d6")]),
        ("1d8", ["1-2", "3", "4-7"], [("roll-gap", 7, "a roll of 8 on 1d8")]),
        ("d66", ["11-25", "31-46", "51-66"], [("roll-gap", 6, "a roll of 26 on d66")]),
        ("1d6", ["1-3", "3-5", "6"], [("roll-overlap", 6, 'both "Vent A" and "Vent B"')]),
    ],
)
def test_roll_tables(findings, die, rolls, expected):
    found = findings(table(die, *rolls), suffix=".md")
    assert [f[:2] for f in found] == [e[:2] for e in expected]
    assert all(e[2] in f[2] for e, f in zip(expected, found, strict=True))


def test_each_section_is_its_own_roll_table(findings):
    second = table("1d6", "1-3", "4", "5-6").replace("Vent", "Flot")
    assert findings(table("1d6", "1", "2-5", "6") + "\n" + second, suffix=".md") == []


def test_a_mark_with_no_note(findings):
    text = "# Bottes\n\n**Feinte** : un pas[^a].\n\n**Parade** : un bond[^b].\n\n[^a]: Rare.\n"
    found = findings(text.replace("[^b]", "<sup>b</sup>"), suffix=".md")
    assert found == [("missing-note", 5, 'the mark "b" has no note')]


def test_a_term_spelt_two_ways(findings):
    text = CLEAN + (
        "\nVolte : une contrattaque, un contre-temps, et peut-être un pas utilisé.\n"
        "\nEn Garde : un contretemps qui peut être long. Il utilise sa DEXTERITE.\n"
        "\nBond : jouez EnGarde, un contretemps de dextérité.\n"
    )
    assert findings(text) == [
        ("spelling-variant", 7, '"contre-temps" is spelt "contretemps" elsewhere'),
        ("spelling-variant", 11, '"EnGarde" is spelt "En Garde" elsewhere'),
    ]


def test_the_engines_warnings_are_findings(findings):
    found = findings(CLEAN + "\nFeinte : vous roulez au sol, très loin du danger.\n")
    assert {code for code, _, _ in found} & {"duplicate-id", "copies-disagree"}


def test_a_waiver_silences_one_finding_and_is_flagged_when_it_matches_none(lint):
    text = CLEAN + "\nVolte : un contre-temps ou un contretemps.\n"
    settings = WAIVER.format("spelling-variant", "contretemps")
    waived = lint(text, settings=settings)
    assert waived.exit_code == 0
    assert waived.stdout.endswith("no findings, 1 waived\n")
    assert (
        json.loads(lint(text, "--format", "json").stdout)["waived"][0]["reason"]
        == "As in the book."
    )
    assert lint(text, "--settings", "none").exit_code == 1
    stale = lint(CLEAN)
    assert stale.exit_code == 1
    assert "warning unused-waiver" in stale.stdout


def test_a_waived_misprint_is_not_stale_without_a_dictionary(lint):
    assert lint(CLEAN, settings=WAIVER.format("likely-misprint", "Parrade")).exit_code == 0


def test_a_missing_file_is_one_line():
    result = run("lint", "absent.txt")
    assert result.exit_code == 2
    assert result.stderr.startswith("absent.txt: error file-missing")


FRENCH = find_dictionary("fr")


@pytest.mark.skipif(not FRENCH, reason="needs hunspell and its French dictionary")
def test_hunspell_finds_a_misprint_on_its_line(findings, monkeypatch):
    monkeypatch.setattr(checks, "find_dictionary", {"fr": FRENCH}.get)
    text = CLEAN + "\nVolte : un Zorglubien pivote sur ses talons et gagne de la\nvitessse.\n"
    message = '"vitessse" may be a misprint of "vitesse"'
    assert findings(text) == [("likely-misprint", 8, message)]
