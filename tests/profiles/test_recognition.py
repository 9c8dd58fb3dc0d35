import json

import pytest

from support import GAMES, RAW, codes, run, sheet

STUNTS = "STUNTS DE CHASSE\n\nCoût\tStunt\n1\tPiste : avancez {}.\n2\tAffût : restez caché{}.\n"


@pytest.mark.parametrize("game", GAMES)
def test_the_content_decides_and_the_name_does_not(game, tmp_path):
    path = tmp_path / f"{GAMES[GAMES.index(game) - 1]}.txt"
    path.write_bytes((RAW / f"{game}.txt").read_bytes())
    assert json.loads(run("extract", path).stdout)["profile"] == game
    path.write_text("Nom\tPrix\nCorde\t2\nTorche\t1\n")
    result = run("extract", path)
    assert (json.loads(result.stdout)["profile"], result.stderr) == ("generic", "")


def test_a_match_says_why():
    found = sheet(STUNTS.format("de 2 yards", ""))
    assert (found.data["profile"], codes(found)) == ("dragon-age", [])
    assert "«yards»" in found.choice.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (STUNTS.format("un peu", ""), "weak match for dragon-age"),
        (STUNTS.format("de 2 lanyards", ""), "weak match for dragon-age"),
        (STUNTS.format("de 2 yards", " (Momentum, Doom, Struggle)"), "conan-2d20, dragon-age"),
        ("Nom\tEffet\nÉlan\tMomentum ou Doom\nLutte\tStruggle\n", "not its layout"),
    ],
)
def test_a_doubtful_match_falls_back_with_a_warning(text, reason):
    found = sheet(text)
    assert (found.data["profile"], codes(found)) == ("generic", ["profile-uncertain"])
    assert reason in found.diagnostics[0].message


def test_the_option_outweighs_the_settings_which_outweigh_the_content():
    text = STUNTS.format("de 2 yards", "")
    beside = {"sheet.toml": 'format_version = 1\nprofile = "generic"'}
    assert sheet(text, beside=beside).data["profile"] == "generic"
    assert sheet(text, beside=beside, profile="dragon-age").data["profile"] == "dragon-age"


def test_an_unknown_profile_lists_the_known_ones():
    result = run("extract", RAW / "antares.txt", "--profile", "antarès")
    assert (result.exit_code, "antares, conan-2d20, dragon-age" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "text",
    [
        "Name\tEffect\nCurse\tIt spells doom.\nGlare\tIt may threaten a foe.\n",
        "Doom : they struggle and threaten.\n\nRain : " + "The road is long and wet. " * 400,
    ],
)
def test_ordinary_words_in_another_game_give_no_warning(text):
    found = sheet(text)
    assert (found.data["profile"], codes(found)) == ("generic", [])
