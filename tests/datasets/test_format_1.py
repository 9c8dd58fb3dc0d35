"""What users made with format version 1 must go on working."""

import pytest

import ruledex
from ruledex.writers import FORMATS
from support import ROOT, run

FROZEN = ROOT / "tests/fixtures/format-1"


def test_the_dataset_loads():
    rules = ruledex.load(FROZEN / "dataset.json")
    assert rules.data["format_version"] == 1
    assert rules["moves/move/estoc"]["cost"]["options"] == [1, 3]


@pytest.mark.parametrize("to", FORMATS)
def test_the_dataset_exports(to, tmp_path):
    files = ruledex.export(FROZEN / "dataset.json", to, tmp_path / "out").files
    assert sum(file.stat().st_size for file in files) > 0


def test_the_profile_and_the_settings_give_the_same_rules():
    frozen = ruledex.load(FROZEN / "dataset.json")
    fresh = ruledex.extract(FROZEN / "duels.txt").dataset
    assert [record["id"] for record in fresh] == [record["id"] for record in frozen]
    assert ruledex.diff(frozen, fresh).changes == ()
    assert run("lint", FROZEN / "duels.txt").exit_code == 0
