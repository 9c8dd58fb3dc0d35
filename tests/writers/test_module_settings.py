"""The `[foundry]` table of a settings file makes a module that can be published."""

import json

import pytest

import ruledex
from ruledex.writers import write
from support import sheet

SHEET = "# Revers\n\n| 1d2 | Revers |\n|---|---|\n| 1 | Chute |\n| 2 | Oubli |\n"


def module(settings):
    beside = {"sheet.toml": f"format_version = 1\n[foundry]\n{settings}\n"}
    return write(sheet(SHEET, ".md", beside=beside).data, "foundry")


def test_the_manifest_and_the_links_follow_the_settings():
    files = module(
        'id = "mes-revers"\nversion = "2.0.1"\nplayers = ["journals"]\n'
        'manifest = "https://example.org/module.json"\ndownload = "https://example.org/module.zip"'
    )
    manifest = json.loads(files["mes-revers/module.json"])
    assert [manifest[key] for key in ("id", "version", "manifest", "download")] == [
        "mes-revers", "2.0.1", "https://example.org/module.json", "https://example.org/module.zip",
    ]  # fmt: skip
    assert {p["name"]: p.get("ownership", {}).get("PLAYER") for p in manifest["packs"]} == {
        "journals": None,
        "roll-tables": "NONE",
    }
    assert b"@UUID[Compendium.mes-revers.journals." in files["mes-revers/packs/journals/000003.log"]
    assert files["mes-revers/.gitattributes"] == b"packs/** binary\n"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('id = "../Mes revers"', "sheet.toml:3: error invalid-settings"),
        ('download = "module.zip"', "sheet.toml:3: error invalid-settings"),
        ('players = ["tables"]', "no pack 'tables'.* among journals, roll-tables"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(ruledex.RuledexError, match=message):
        module(settings)
