"""`init --ids-from` keeps the ids of a dataset that was built without `keep_ids`."""

import json

from support import run

RULES = "**Estoc :** un coup de pointe, porté de loin.\n\n**Volte :** un demi-tour sur le talon.\n"


def ids(sheet):
    groups = json.loads(run("extract", sheet).stdout)["collections"].values()
    return {record["name"]: record["id"] for group in groups for record in group}


def test_ids_and_the_errata_that_quote_them_outlive_another_reading(tmp_path):
    sheet = tmp_path / "duels.md"
    sheet.write_text(f"# Bottes\n\n{RULES}", "utf-8")
    before = ids(sheet)
    run("build", sheet, "-o", tmp_path / "out")
    sheet.write_text(f"# Escrime\n\n## De près\n\n{RULES}", "utf-8")
    assert ids(sheet) != before

    assert run("init", sheet, "--ids-from", tmp_path / "out" / "duels").exit_code == 0
    erratum = (
        f'id = "{before["Volte"]}"\nfield = "name"\nprinted = "Volte"\ncorrected = "Virevolte"'
    )
    settings = f"format_version = 1\nkeep_ids = true\n[[errata]]\n{erratum}\nreason = 'typo'\n"
    (tmp_path / "duels.toml").write_text(settings, "utf-8")
    assert ids(sheet) == {"Estoc": before["Estoc"], "Virevolte": before["Volte"]}

    again = run("init", sheet, "--ids-from", tmp_path / "out" / "duels")
    assert (again.exit_code, "file-exists" in again.stderr) == (2, True)
