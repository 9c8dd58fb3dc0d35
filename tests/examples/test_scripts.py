import re
import runpy
import sys

import pytest

import ruledex
from support import ROOT

SCRIPTS = ("affordable_stunts", "check_army", "roll_mishap")


@pytest.fixture
def script(built_checkout, monkeypatch, capsys):
    def call(name, arguments=""):
        monkeypatch.setattr(sys, "argv", [name, *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(str(built_checkout / f"examples/{name}.py"), run_name="__main__")
        return stop.value.code, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_uses_public_names_only(name):
    source = (ROOT / f"examples/{name}.py").read_text("utf-8")
    assert "from ruledex" not in source
    assert set(re.findall(r"\bruledex\.(\w+)", source)) <= set(ruledex.__all__)


def test_four_points_buy_every_stunt_up_to_four(script):
    status, output = script("affordable_stunts")
    assert status == 0
    for line in ("4  Coup double (Combat)", "1+  Escarmouche", "2 Ou 4  Empoisonné", "(Esprit)"):
        assert line in output
    assert "Coup mortel" not in output
    assert "Coup mortel" in script("affordable_stunts", "5")[1]
    assert script("affordable_stunts", "1 --category spell") == (
        0,
        "   1-3  Sort efficace (Sorts)\n",
    )


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("algoryns 2 bravoure bravoure blocage", 0, "legal"),
        ("algoryns 1 bravoure bravoure", 1, "BRAVOURE: 2 taken, at most 1"),
        ("virai 2 bravoure", 1, "only for ALGORYNS"),
        ("virai 1 blocage blocage", 0, "legal"),
        ("virai 1 blocage blocage blocage", 1, "at most 2"),
        ("virai 3 tir-precis tir-precis", 1, "at most 1"),
        ("sénatex 1 contrefragment-plus-2", 1, "sold by 2"),
        ("sénatex 1 contrefragment-plus-2 contrefragment-plus-2", 0, "legal"),
        ("elfes 1 blocage", 2, "no faction is named elfes"),
        ("virai 1 sieste", 2, "no option is named sieste"),
    ],
)
def test_an_army_is_checked(script, arguments, status, said):
    found, output = script("check_army", arguments)
    assert (found, said in output, "not legal" in output) == (status, True, status == 1)


def test_a_mishap_is_rolled(script):
    assert script("roll_mishap", "--roll 3")[1].startswith("1d6 = 3: Contrecoup\n")
    assert "See Perdu dans l'Immatériel: " in script("roll_mishap", "--roll 6")[1]
    assert re.match(r"1d6 = [1-6]: \w", script("roll_mishap")[1])
    assert script("roll_mishap", "--roll 7")[0] == 2


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_missing_dataset_is_one_line(script, name):
    arguments = "virai 1 blocage" if name == "check_army" else ""
    status, output = script(name, f"{arguments} --dataset absent.json")
    assert (status, output.count("\n"), "file-missing" in output) == (2, 1, True)
