"""A row and its description are one record; a record inherits; a profile ignores entries."""

import pytest

import ruledex
from ruledex.core.diagnostics import RuledexError
from support import RAW, by_name, codes, records, run, sheet

TABLE = "| Objet | Prix |\n|---|---|\n| Gaffe | 1 |\n| Nasse, grande | 2 |\n| Fanal | 5 |\n\n"
TEXTS = "**Grande nasse.** Elle retient dix anguilles.\n\n**Fanal.** Il perce la brume.\n\n"
ALONE = "**Troc.** Tout s'échange au poids.\n"
GEAR = f"# Matériel\n\n{TABLE}{TEXTS}{ALONE}"
ROWS = """[collections.gear]
title = "G"
select = { shape = "row" }
fields.price = { label = "Prix", type = "integer" }
"""
RUN_INS = '[collections.texts]\ntitle = "T"\nselect = { shape = "run_in" }\n'


def with_profile(text, profile, settings=""):
    beside = {
        "sheet.toml": f'format_version = 1\nprofile = "p.toml"\n{settings}',
        "p.toml": f'format_version = 1\nname = "j"\n{profile}',
    }
    return sheet(text, ".md", beside=beside)


def names(compiled):
    return [record["name"] for record in records(compiled)]


@pytest.mark.parametrize(
    "text", [GEAR, f"# Matériel\n\n## Usage\n\n{TEXTS}{ALONE}\n## Prix\n\n{TABLE}"]
)
def test_a_row_and_its_description_are_one_record(text):
    found = sheet(text, ".md")
    net = by_name(found)["Nasse, grande"]
    assert sorted(names(found)) == ["Fanal", "Gaffe", "Nasse, grande", "Troc"]
    assert (net["prix"], net["aliases"], net["text"]) == (
        2,
        ["Grande nasse"],
        "Elle retient dix anguilles.",
    )
    assert len(found.provenance["records"][net["id"]]["joined"]) == 1


def spell(name, level):
    return f"## {name}\n\n**Rang :** {level}\n\n**Durée :** 1 tour\n\nLe sort agit au loin.\n\n"


SPELLS = "# Sorts\n\n" + spell("Bruine", 1) + spell("Ressac", 2) + spell("Trombe", 3)


def test_a_table_that_sums_up_entries_gives_them_its_columns():
    rows = "| Bruine | 1 | Sud |\n| Ressac | 2 | Est |\n"
    table = f"# Sorts\n\n| Sort | Rang | Vent |\n|---|---|---|\n{rows}"
    found = sheet(SPELLS.replace("# Sorts\n", table), ".md")
    assert [(r["name"], r.get("vent")) for r in records(found)] == [
        ("Bruine", "Sud"),
        ("Ressac", "Est"),
        ("Trombe", None),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| d4 | Sort |\n|---|---|\n| 1-2 | Bruine |\n| 3-4 | Ressac |\n",
        "| Sort | Rang |\n|---|---|\n| Bruine | 7 |\n| Ressac | 8 |\n",
    ],
)
def test_a_table_that_picks_among_entries_or_disagrees_stays_apart(table):
    assert len(records(sheet(SPELLS.replace("# Sorts\n", f"# Sorts\n\n{table}"), ".md"))) == 5


def test_a_profile_may_select_them_apart():
    assert len(records(with_profile(GEAR, ROWS + RUN_INS))) == 6
    assert len(records(with_profile(GEAR, f"{ROWS}joins = true\n{RUN_INS}"))) == 4
    assert by_name(with_profile(GEAR, ROWS))["Fanal"]["text"] == "Il perce la brume."


def test_a_draft_joins_them_too(tmp_path):
    path = tmp_path / "gear.md"
    path.write_text(GEAR, "utf-8")
    before = ruledex.extract(path).dataset.data["collections"]
    assert run("init", path).exit_code == 0
    assert ruledex.extract(path).dataset.data["collections"] == before


def test_a_profile_ignores_entries_without_a_warning():
    assert codes(with_profile(GEAR, ROWS)) == ["unplaced-text"]
    found = with_profile(GEAR, f"ignore = {{ name = '^(troc|gaffe)$' }}\n{ROWS}")
    assert (names(found), codes(found)) == (["Nasse, grande", "Fanal"], [])
    assert all(kept in str(found.data["sections"]) for kept in ("Gaffe", "Tout s'échange"))


RANKS = """# Bottes

Il faut le rang 1.

**Estoc** : frappez droit.

**Volte** : tournez, dès le rang 9.

## Bottes secrètes

Il faut le rang 4.

**Éclair** : frappez deux fois.

**Ombre** : disparaissez.
"""
RANK = "{ label = 'Rang', type = 'integer', source = 'text', pattern = 'rang (?P<value>\\d)' }"
HEIRS = f"sections.fields.rank = {RANK}\n{RUN_INS}inherit = ['rank']\n"


def test_a_record_inherits_from_the_nearest_section_what_it_does_not_state():
    assert [r["rank"] for r in records(with_profile(RANKS, HEIRS))] == [1, 1, 4, 4]
    own = with_profile(RANKS, f"{HEIRS}fields.rank = {RANK}")
    assert [record["rank"] for record in records(own)] == [1, 9, 4, 4]


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        (HEIRS.replace("['rank']", "['rang']"), "not one of `sections.fields`"),
        (f"{HEIRS}fields.rank = {RANK.replace('integer', 'text')}", "the same kind of value"),
    ],
)
def test_a_wrong_inheritance_is_refused(profile, message):
    with pytest.raises(RuledexError, match=message):
        with_profile(RANKS, profile)


def test_a_spell_stunt_needs_the_talent_and_the_school_of_its_sections():
    stunts = by_name(sheet((RAW / "dragon-age.txt").read_bytes()))
    needs = [
        (stunts[name]["required_talent"], stunts[name]["required_school"])
        for name in ("Sort renforçant", "Coup mortel")
    ]
    assert needs == [("Expertise des sorts", "creation"), (None, None)]


def test_an_option_that_its_text_makes_free_is_sometimes_free():
    options = by_name(sheet((RAW / "antares.txt").read_bytes()))
    assert all(
        options[name]["cost"]["sometimes_free"] for name in ("AJUSTEMENT", "BRAVOURE", "STOÏQUE")
    )


def erratum(keys):
    settings = f'format_version = 1\n[[errata]]\nreason = "r"\n{keys}'
    text = GEAR.replace("Matériel", "Fanal et filets").replace("Prix", "Fanal")
    return sheet(f"{text}\nLe Fanal coûte cher.\n", ".md", beside={"sheet.toml": settings})


def test_an_erratum_without_an_id_replaces_words_everywhere():
    found = erratum('printed = "Fanal"\ncorrected = "Falot"')
    assert "fanal" not in str(found.data).lower()
    assert by_name(found)["Falot"]["falot"] == 5
    assert found.provenance["records"][by_name(found)["Falot"]["id"]]["errata"][0]["key"] == "all"


def test_with_a_field_it_replaces_them_in_that_field_of_every_record():
    found = erratum('field = "name"\nprinted = "Fanal"\ncorrected = "Falot"')
    assert by_name(found)["Falot"]["fanal"] == 5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('printed = "Fanaux"\ncorrected = "Falots"', "printed nowhere"),
        ('printed = ""\ncorrected = "Falot"', "needs `id`"),
        ('pin = "a/b"', "needs `id`"),
    ],
)
def test_one_that_cannot_apply_stops_the_build(keys, message):
    with pytest.raises(RuledexError, match=message):
        erratum(keys)


def test_a_subtitle_that_no_field_reads_opens_the_text():
    text = "# Sorts\n\n" + "".join(
        f"## {name}\n\n*Eau de rang {rank}*\n\n**Prix :** 2\n\nLe sort agit au loin.\n\n"
        for rank, name in enumerate(("Bruine", "Ressac", "Trombe"), 1)
    )
    found = with_profile(text, ROWS.replace('"row"', '"heading"'))
    assert (by_name(found)["Trombe"]["text"], codes(found)) == (
        "*Eau de rang 3*\n\nLe sort agit au loin.",
        [],
    )


def test_a_column_is_read_by_its_number_whatever_its_header():
    profile = ROWS.replace('"row"', '"row", labels = ["Colonne 2"]').replace("Prix", "Colonne 2")
    assert [record["price"] for record in records(with_profile(TABLE, profile))] == [1, 2, 5]
