import json
import re

import pytest

from ruledex import RuledexError
from support import ROOT, by_name, codes, records, sheet

TABLE = """\
| Nom | Coût | Effet |
|---|---|---|
| Estoc [rapide] | 3 | Infligez **1d6 dégâts** à l’ennemi, puis reculez de 5 m, 15 m ou 5,5 m. |
| Parrade | 1 | Annulez le coup que vous porte un adversaire en face de vous. |
| Riposte | | Après une Parade réussie, frappez aussitôt celui qui vous attaquait. |
"""
SHEET = f"# Bottes\n\nOn en joue 2 par tour.\n\nÀ relire.\n\n{TABLE}"
PROFILE = r"""
format_version = 1
name = "duels"
sections.fields.per_turn = { label = "N", type = "integer", source = "text", pattern = '\d' }
[collections.bottes]
title = "Bottes"
select = { section = "bottes" }
fields.cost = { label = "Coût", type = "integer" }
fields.speed = { label = "Précision", type = "text", source = "qualifier" }
fields.dice = { label = "Dés", type = "dice", source = "text", pattern = '\dd\d' }
"""


def erratum(id_, printed=None, corrected=None, field=None, pin=None):
    keys = {"id": id_, "printed": printed, "corrected": corrected, "field": field, "pin": pin}
    lines = (f"{key} = {json.dumps(text)}\n" for key, text in keys.items() if text is not None)
    return f'[[errata]]\nreason = "Vu page 2"\n{"".join(lines)}'


def read(*errata, text=SHEET, profile=None, own=PROFILE):
    settings = f'format_version = 1\nprofile = "p.toml"\n{"".join(errata)}'
    return sheet(text, ".md", profile=profile, beside={"sheet.toml": settings, "p.toml": own})


@pytest.fixture(params=[None, "generic"])
def profile(request):
    """The same errata serve with the profile and without."""
    return request.param


def test_a_name_gives_its_id_and_its_references(profile):
    assert by_name(read(profile=profile))["Riposte"]["refs"] == []
    found = read(erratum("bottes/parrade", "Parrade", "Parade", "name"), profile=profile)
    id_ = by_name(found)["Parade"]["id"]
    assert id_.endswith("/parade")
    assert by_name(found)["Riposte"]["refs"] == [{"id": id_, "text": "Parade"}]
    assert found.provenance["records"][id_]["errata"] == [
        {"key": "name", "printed": "Parrade", "corrected": "Parade", "reason": "Vu page 2"}
    ]


def test_several_errata_on_one_record_and_what_is_read_from_them(profile):
    found = read(
        erratum("bottes/estoc", "Estoc", "Fente", "name"),
        erratum("bottes/estoc", "1d6", "2d8"),
        erratum("bottes/estoc", "3", "4", "Coût"),
        erratum("bottes/estoc", "rapide", "lente", "Précision"),
        profile=profile,
    )
    record = by_name(found)["Fente"]
    keys = ("cout", "precision") if profile else ("cost", "speed")
    assert [record[key] for key in keys] == [4, "lente"]
    assert "**2d8 dégâts**" in record["text"]
    assert record["mechanics"][0]["sides"] == 8
    assert profile or record["dice"]["sides"] == 8
    traces = found.provenance["records"][record["id"]]["errata"]
    assert [trace["key"] for trace in traces] == ["name", "text", *keys]


@pytest.mark.parametrize(
    ("printed", "corrected", "result"),
    [
        ("5", "6", "de 6 m, 15 m ou 5,5 m."),
        ("dégâts à l'ennemi", "soins", "**1d6 soins**, puis"),
        ("l’ennemi", "l'allié", "à l'allié,"),
        ("puis", "", "ennemi, reculez"),
        ("reculez", r"*\1*", r"puis \*\\1\* de"),
    ],
)
def test_a_phrase(printed, corrected, result):
    assert result in by_name(read(erratum("bottes/estoc", printed, corrected)))["Estoc"]["text"]


def test_a_blank_is_filled(profile):
    found = read(erratum("bottes/riposte", "", "2", "Coût"), profile=profile)
    assert by_name(found)["Riposte"]["cout" if profile else "cost"] == 2


def test_a_corrected_value_lets_its_column_be_typed():
    text = SHEET.replace("| 1 |", "| l |")
    found = read(erratum("bottes/parrade", "l", "1", "cout"), text=text, profile="generic")
    assert [record["cout"] for record in records(found)[:2]] == [3, 1]


def test_the_column_of_text_is_corrected_through_its_field():
    own = PROFILE + 'fields.effect = { label = "Effet", type = "text" }'
    found = read(erratum("bottes/parrade", "Annulez", "Déviez", "effect"), own=own)
    assert by_name(found)["Parrade"]["effect"].startswith("Déviez")


def test_a_pin_keeps_an_id():
    found = read(erratum("bottes/parrade", "Parrade", "Parade", "name", pin="bottes/parrade"))
    assert by_name(found)["Parade"]["id"] == "bottes/parrade"
    assert by_name(found)["Riposte"]["refs"][0]["id"] == "bottes/parrade"


def test_a_pin_settles_a_repeated_name():
    text = f"{SHEET}| Estoc | 5 | Une tout autre botte, que seuls les maîtres connaissent. |\n"
    assert codes(read(text=text)) == ["duplicate-id"]
    found = read(erratum("bottes/estoc-2", pin="bottes/estoc-de-maitre"), text=text)
    assert (records(found)[-1]["id"], codes(found)) == ("bottes/estoc-de-maitre", [])


def test_a_section(profile):
    found = read(
        erratum("sections/bottes", "2", "3"),
        erratum("sections/bottes", "À relire.", ""),
        erratum("sections/bottes", "Bottes", "Bottes secrètes", "title"),
        profile=profile,
    )
    section = found.data["sections"][0]
    assert (section["title"], section["text"]) == ("Bottes secrètes", "On en joue 3 par tour.")
    assert profile or section["per_turn"] == 3
    assert len(found.provenance["sections"][section["id"]]["errata"]) == 3


def test_an_entry_kept_as_section_text_is_corrected_there():
    text = f"{SHEET}\n# Saluts\n\n**Bas.** On plie le genou.\n\n**Haut.** On lève la lame.\n"
    found = read(erratum("sections/saluts", "genou", "coude"), text=text)
    assert "le coude" in found.data["sections"][-1]["text"]


def test_a_corrected_title_lets_the_profile_select_its_entries():
    text = SHEET.replace("Bottes", "Botes")
    assert len(records(read(erratum("sections/botes", "Botes", "Bottes", "title"), text=text))) == 3


@pytest.mark.parametrize(
    ("other", "fix", "cost"),
    [("2", ("2", "3"), 3), ("2", ("3", "2"), 2), ("-3", ("3", "-3"), -3), ("", ("", "3"), 3)],
)
def test_one_erratum_settles_copies_that_disagree(profile, other, fix, cost):
    text = f"{SHEET}\n{TABLE.replace('| 3 |', f'| {other} |')}"
    assert codes(read(text=text, profile=profile)) == ["copies-disagree"]
    found = read(erratum("bottes/estoc", *fix, "Coût"), text=text, profile=profile)
    record = by_name(found)["Estoc"]
    assert (record["cout" if profile else "cost"], codes(found)) == (cost, [])
    assert "variants" not in record


@pytest.mark.parametrize(
    ("stale", "said"),
    [
        (erratum("bottes/estok", "3", "4"), "nothing has this id (the closest is bottes/estoc)"),
        (erratum("coups/feinte", "3", "4"), "nothing has this id"),
        (erratum("sections/estoc", "1d6", "2d6"), "nothing has this id"),
        (erratum("bottes/estoc", "2", "4", "cost"), "«2» is not there to correct in «3»"),
        (erratum("bottes/estoc", "Infl", "Affl"), "«Infl» is not there"),
        (erratum("bottes/estoc", "1d6", "1d6 dégâts"), "«1d6» is not there"),
        (erratum("bottes/estoc", "", "4", "cost"), "it fills a blank, but «3» is printed"),
        (erratum("bottes/estoc", "3", "4", "prix"), "no field prix, only name, aliases, text, co"),
        (erratum("bottes/estoc", "Estoc", "", "name"), "it would leave nothing"),
        (erratum("bottes/estoc", pin="coups/estoc"), "must start with bottes/"),
        (erratum("bottes/estoc", pin="bottes/x"), "already pins bottes/x"),
        (erratum("bottes/riposte", pin="bottes/y"), "already pins it as bottes/x"),
        (erratum("sections/bottes", pin="sections/b"), "only a section's title and text"),
    ],
)
def test_a_stale_erratum_fails_and_names_itself(stale, said):
    with pytest.raises(RuledexError) as caught:
        read(erratum("bottes/riposte", pin="bottes/x"), stale)
    line = str(caught.value)
    assert line.startswith("sheet.toml:7: error stale-erratum: the erratum for ")
    assert "Vu page 2" in line
    assert said in line


def test_a_name_alone_never_chooses_between_two_records():
    text = f"{SHEET}\n# Autres bottes\n\n**Estoc.** Il fait 1d6.\n\n**Taille.** Elle fait 1d8.\n"
    with pytest.raises(RuledexError, match="nothing has this id"):
        read(erratum("coups/estoc", "1d6", "2d6"), text=text, profile="generic")


def test_the_examples_of_the_page_apply():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    settings = 'profile = "p"\n' + "".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    found = sheet(SHEET, ".md", beside={"sheet.toml": settings, "p": PROFILE})
    first, second, _ = records(found)
    assert (first["id"], first["cost"], first["dice"]["count"]) == ("bottes/coup-d-estoc", 4, 2)
    assert second["name"] == "Parade"
    assert (found.data["title"], found.data["meta"]["licence"]) == ("Duels", "CC-BY-4.0")
