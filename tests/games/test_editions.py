"""The built-in profiles read other editions of their sheets with no change."""

import re
import textwrap

import pytest

from support import GAMES, RAW, by_name, codes, records, sheet

TEXT = {game: (RAW / f"{game}.txt").read_text("utf-8") for game in GAMES}
COUNTS = {
    "dragon-age": {"actions": 16, "stunts": 66, "mishaps": 6},
    "conan-2d20": {"actions": 24, "extra_actions": 4},
    "antares": {
        "reactions": 7,
        "reaction_outcomes": 4,
        "army_options": 19,
        "terrains": 25,
        "obstacles": 6,
        "notes": 5,
    },
}
CARD = (
    "<p><b>ÉCRAN DE FUMÉE</b> VIRAI / BOROMITES</p> <p><b>Coût</b> : 3 pour 2pts "
    "<b>Maximum</b> : NF × 3 (utilisation : 2/tour max.)</p> <p><i>On n'y voit goutte.</i></p> "
    "<p>Placez un nuage sur la table.</p>"
)


def rules(text):
    """The records by id, less what depends on where they are printed."""
    found = records(sheet(text))
    return {r["id"]: {k: v for k, v in r.items() if k not in ("section", "refs")} for r in found}


def added(game, edited):
    """The records that an edit adds. It must leave the others, and the warnings, as they were."""
    before, after = rules(TEXT[game]), rules(edited)
    assert {id_: after.get(id_) for id_ in before} == before
    assert codes(sheet(edited)) == codes(sheet(TEXT[game]))
    return [record for id_, record in after.items() if id_ not in before]


def insert(game, before, text, count=1):
    assert before in TEXT[game]
    return TEXT[game].replace(before, text + before, count)


def blocks(game):
    return TEXT[game].strip("\n").split("\n\n")


def swap_sides(block, width):
    rows = [line.split("\t") for line in block.split("\n")]
    return "\n".join("\t".join(row[width:] + row[:width]) for row in rows)


@pytest.mark.parametrize("game", GAMES)
def test_each_sheet_is_recognised_and_gives_its_records(game):
    compiled = sheet(TEXT[game])
    assert compiled.data["profile"] == game
    assert {key: len(found) for key, found in compiled.data["collections"].items()} == COUNTS[game]
    assert codes(compiled) == (["unplaced-text"] if game == "dragon-age" else [])


def test_an_added_stunt():
    [stunt] = added(
        "dragon-age", insert("dragon-age", "5\tCoup mortel", "3 ou 5\tRuade : frappez.\n")
    )
    assert (stunt["id"], stunt["text"]) == ("stunts/combat/ruade", "frappez.")
    assert stunt["cost"] == {"text": "3 ou 5", "min": 3, "max": 5, "options": [3, 5]}


@pytest.mark.parametrize("before", ["STUNTS DE RÔLE", "Dé dragon\t"])
@pytest.mark.parametrize(
    ("title", "category"),
    [("STUNTS DE POURSUITE", "poursuite"), ("PROUESSES NAVALES", "prouesses_navales")],
)
def test_an_added_stunt_table(before, title, category):
    table = f"{title}\n\nCoût\tStunt\n1\tRaccourci : gagnez un pas.\n2+\tObstacle : gênez.\n\n"
    found = added("dragon-age", insert("dragon-age", before, table))
    assert [(r["name"], r["category"]) for r in found] == [
        ("Raccourci", category),
        ("Obstacle", category),
    ]


@pytest.mark.parametrize("before", ["ACTIVER :", "Set 1"])
def test_an_added_minor_action(before):
    [action] = added(
        "dragon-age", insert("dragon-age", before, "SE CACHER : vous disparaissez.\n\n")
    )
    assert action["id"] == "actions/minor/se-cacher"


def test_stunt_tables_in_another_order():
    head, rest = TEXT["dragon-age"].split("STUNTS DE COMBAT")
    rest, mishaps = rest.split("Dé dragon\t")
    # The tables of a school stay under the heading whose talent they need.
    tables = re.split(
        r"^(?=STUNTS (?!AVANC.S DE SORTS \S))", f"STUNTS DE COMBAT{rest}", flags=re.MULTILINE
    )
    edited = f"Dé dragon\t{mishaps}\n\n{head}{''.join(reversed(tables))}"
    assert added("dragon-age", edited) == []


def test_stunt_columns_in_another_order():
    edited = re.sub(r"^(.*)\t(.*)$", r"\2\t\1", TEXT["dragon-age"], flags=re.MULTILINE)
    assert added("dragon-age", edited) == []


def test_a_stunt_table_printed_again_at_the_end():
    table = next(block for block in blocks("dragon-age") if "Coup mortel :" in block)
    assert added("dragon-age", f"{TEXT['dragon-age']}\n\n{table}\n") == []


def test_a_cost_that_does_not_parse_is_kept_and_reported():
    compiled = sheet(TEXT["dragon-age"].replace("5\tCoup mortel", "tous\tCoup mortel"))
    stunt = by_name(compiled)["Coup mortel"]
    assert (stunt["cost"], stunt["unparsed"]) == (None, {"cost": "tous"})
    [warning] = [found for found in compiled.diagnostics if found.code == "unparsed-value"]
    assert "Coup mortel" in TEXT["dragon-age"].split("\n")[warning.line - 1]


@pytest.mark.parametrize(
    ("before", "category"),
    [("2. Minor", "free"), ("3. Actions", "minor"), ("4. React", "standard")],
)
@pytest.mark.parametrize("marker", ["l.", "- l."])
def test_an_added_lettered_action(before, category, marker):
    item = f"{marker} Bousculer – SHOVE\n\nTEST D1 : l'ennemi recule\n\nEx : Ulla bouscule.\n\n"
    [action] = added("conan-2d20", insert("conan-2d20", before, item))
    assert (action["id"], action["aliases"]) == (f"actions/{category}/bousculer", ["SHOVE"])
    assert action["text"] == "TEST D1 : l'ennemi recule"
    assert action["examples"] == ["Ex : Ulla bouscule."]


@pytest.mark.parametrize("before", ["DEUX ARMES", "- a. Assister", "e. Passer", "4. React"])
def test_an_added_way_to_a_second_action(before):
    edited = insert(
        "conan-2d20", f"\n{before}", "\nRAGE NOIRE\n\nUne fois par scène, agissez encore.\n"
    )
    assert [found["id"] for found in added("conan-2d20", edited)] == ["extra_actions/rage-noire"]


def test_lettered_actions_on_one_line_with_their_text():
    edited = re.sub(r"^((?:- )?[a-k]\. .*)\n\n", r"\1 : ", TEXT["conan-2d20"], flags=re.MULTILINE)
    assert added("conan-2d20", edited) == []


@pytest.mark.parametrize("game", ["dragon-age", "conan-2d20"])
@pytest.mark.parametrize("width", [45, 72])
def test_hard_wrapped_prose_gives_the_same_rules(game, width):
    lines = TEXT[game].split("\n")
    wrapped = [line if "\t" in line else textwrap.fill(line, width) for line in lines]
    assert list(rules("\n".join(wrapped))) == list(rules(TEXT[game]))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [".md", ".tsv", ".csv", ".html"])
def test_a_wrong_extension_changes_nothing(game, suffix):
    assert sheet(TEXT[game], suffix).data == sheet(TEXT[game]).data


def test_a_page_ends_in_the_middle_of_two_tables_side_by_side():
    assert added("antares", insert("antares", "Landes\t", "\f")) == []


def test_numbered_sections_in_another_order():
    head, *sections = re.split(r"^\d\. ", TEXT["conan-2d20"] + "\n\n", flags=re.MULTILINE)
    for turn in range(1, 4):
        order = sections[turn:] + sections[:turn]
        edited = head + "".join(f"{number}. {text}" for number, text in enumerate(order, 1))
        assert added("conan-2d20", edited) == []


@pytest.mark.parametrize(
    "place",
    [
        lambda text: text.replace("\n\t<p>", f"\n{CARD}\t<p>"),
        lambda text: f"{text}\n{CARD}\t\n",
        lambda text: f"{text}\n\n{CARD}\n",
        lambda text: f"{CARD}\n{text}",
    ],
)
def test_an_added_card(place):
    [card] = added("antares", place(TEXT["antares"].rstrip("\n")))
    assert (card["name"], card["factions"]) == ("ÉCRAN DE FUMÉE", ["VIRAI", "BOROMITES"])
    assert (card["cost"]["min"], card["cost"]["quantity"], card["single_use"]) == (2, 3, False)
    assert [card["limit"][key] for key in ("count", "per_force_level", "uses_per_turn")] == [
        3,
        True,
        2,
    ]
    assert (card["flavor"], card["text"]) == (
        "On n'y voit goutte.",
        "Placez un nuage sur la table.",
    )


def test_an_added_terrain_row():
    row = "Verglas <sup>ST, DS</sup>\tDifficile −2\tClair\t-\t\t\t\t\n"
    [terrain] = added("antares", insert("antares", "Zone Industrielle", row, 2))
    values = [terrain[key] for key in ("movement", "movement_modifier", "cover", "notes")]
    assert values == ["difficult", -2, 0, ["ST", "DS"]]


def test_an_added_reaction():
    row = '<b>Fire &lt; 6"</b>\t<b>Riposte</b> <i>(si Ordre Fire)</i>\t<b>Fire</b> (Tir)'
    edited = re.sub(r"^(?=.*Fusillade)", f"{row}\t{row}\n", TEXT["antares"], flags=re.MULTILINE)
    [reaction] = added("antares", edited)
    assert (reaction["range"]["inches"], reaction["requires_order"]) == (6, "fire")


def test_terrains_and_obstacles_on_the_other_side():
    for swapped in ([0], [1], [0, 1]):
        parts = blocks("antares")
        tables = [at for at, block in enumerate(parts) if block.startswith("Terrains")]
        for at in map(tables.__getitem__, swapped):
            parts[at] = swap_sides(parts[at], 4)
        assert added("antares", "\n\n".join(parts)) == []


@pytest.mark.parametrize("order", [(5, 4, 3, 2, 1, 0), (3, 0, 1, 4, 5, 2), (1, 3, 2, 0, 4, 5)])
def test_blocks_in_another_order(order):
    parts = blocks("antares")
    assert added("antares", "\n\n".join(parts[at] for at in order)) == []


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 5), (3, 0, 1, 4, 5, 2), (1, 3, 2, 0, 4, 5)])
def test_blocks_with_no_blank_line_between_them(order):
    parts = blocks("antares")
    assert added("antares", "\n".join(parts[at] for at in order)) == []


def test_headings_over_the_tables():
    edited = insert("antares", "Terrains\t", "TERRAINS ET OBSTACLES\n\n")
    edited = edited.replace("<p><b>AMPLIFICATEUR", "OPTIONS D'ARMÉE\n\n<p><b>AMPLIFICATEUR")
    assert added("antares", edited) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: re.sub(r"[ \t]+$", "", text, flags=re.MULTILINE),
        lambda text: text.replace("\n\n", "\n\n\n"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("'", "’").replace(" :", "\u00a0:").encode("cp1252"),
    ],
)
def test_a_sheet_saved_another_way_gives_the_same_dataset(game, save):
    assert sheet(save(TEXT[game])).data == sheet(TEXT[game]).data


@pytest.mark.parametrize("game", ["dragon-age", "conan-2d20"])
def test_without_blank_lines(game):
    assert added(game, re.sub(r"\n+", "\n", TEXT[game])) == []


def test_every_copy_is_recorded():
    origins = sheet(TEXT["antares"]).provenance["records"]
    copies = origins["reactions/fusillade"]["copies"]
    assert [(c["position"]["line"], c["position"]["cell"], c["agrees"]) for c in copies] == [
        (12, 4, True),
        (24, 1, True),
        (24, 4, True),
    ]
    for id_, count in (("reaction_outcomes/fiasco", 3), ("terrains/jungle", 1), ("notes/def", 1)):
        assert len(origins[id_]["copies"]) == count


@pytest.mark.parametrize(
    ("printed", "misprint", "name", "variant", "lines"),
    [
        (
            "Landes\tDégagé\tClair\t+1",
            "Landes\tDégagé\tClair\t+3",
            "Landes",
            {"cover": 3},
            (54, 81),
        ),
        ("(10)</b> : +2", "(10)</b> : +3", "Fiasco", {"stress": 3, "text": "+3 *Stress*"}, (6, 18)),
    ],
)
def test_copies_that_disagree(printed, misprint, name, variant, lines):
    compiled = sheet(misprint.join(TEXT["antares"].rsplit(printed, 1)))
    assert by_name(compiled)[name]["variants"] == [variant]
    [warning] = compiled.diagnostics
    assert (warning.code, warning.line) == ("copies-disagree", lines[1])
    assert f"line {lines[0]}" in warning.message
    assert "«3» here" in warning.message


def test_added_tables_of_one_stunt_each():
    tables = (
        "STUNTS DE POURSUITE\n\nCoût\tStunt\n3 SP\tRaccourci : gagnez un pas.\n\n"
        "STUNTS DE SIÈGE\n\nCoût\tStunt\n2\tBrèche : le mur cède.\n\n"
    )
    found = added("dragon-age", insert("dragon-age", "STUNTS DE RÔLE", tables))
    assert [(r["id"], r["cost"]["min"]) for r in found] == [
        ("stunts/poursuite/raccourci", 3),
        ("stunts/siege/breche", 2),
    ]
