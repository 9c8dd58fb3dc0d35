"""Lines that recur in one form are split by what varies in them, with and without a draft."""

import pytest

from ruledex.assembly.assemble import assemble
from ruledex.assembly.settings import Settings
from ruledex.core.diagnostics import Position
from ruledex.core.source import Source
from ruledex.dataset.validation import dataset_errors
from ruledex.document.rich import Rich
from ruledex.document.tree import Paragraph
from ruledex.entries.model import Entry, Part, Value
from ruledex.profiles.drafting import draft_profile
from ruledex.profiles.loading import load_profile, open_profile
from ruledex.profiles.model import Profile
from support import by_name, sheet

AT = Position(1, 1)
OWN_KEYS = ("id", "name", "section", "text", "mechanics", "refs")


def read(label, lines, language="fr"):
    """Each line's fields that are not null, once a drafted profile has given the same."""
    values = [Value(label, (Paragraph(Rich(line), AT),)) for line in lines.split("|")]
    entries = [Entry("heading", f"R{at}", AT, (), values=[own]) for at, own in enumerate(values)]
    root = Part(None, AT, entries)
    draft = Source("p.toml", draft_profile(root, "p", "", language).encode(), lambda name: None)
    results = []
    for profile in (Profile("generic"), load_profile(open_profile(draft))):
        done = assemble(root, profile, Settings(), language, None)
        assert (dataset_errors(done.data), done.diagnostics) == ([], [])
        [records] = done.data["collections"].values()
        results.append(
            [{k: v for k, v in r.items() if v is not None and k not in OWN_KEYS} for r in records]
        )
    assert results[0] == results[1]
    return results[0]


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("Givre de rang 1|Brume de rang 2|Givre de rang 3", {"type": "Givre", "rang": 3}),
        ("Givre de rang 1|Givre de rang 2|Givre de rang 3", {"type": "Givre", "rang": 3}),
        ("Givre de rang 3", {"type": "Givre", "rang": 3}),
        ("Chant de 1er cercle|Cri de 2e cercle|Chant de 3e cercle", {"type": "Chant", "cercle": 3}),
        (
            "Cri de rang 1|Chant de rang 2 (veillée)|Cri de rang 3 (veillée)",
            {"type": "Cri", "rang": 3, "veillee": "veillée"},
        ),
        (
            "Bague, rare|Cape (laine), commune|Bague, commune|Cape (soie), rare",
            {"type": "Cape", "mention": "soie", "type_2": "rare"},
        ),
        (
            "Oie de gabarit P, vive|Thon de gabarit G, doux|Oiseau marin de gabarit M, doux",
            {"type": "Oiseau marin", "gabarit": "M", "type_2": "doux"},
        ),
        ("A / 12 / B|C / 10 / A|A / 8 / B", {"type": "A", "valeur": 8, "type_2": "B"}),
        ("Rang 1 - Feu|Rang 2 - Eau|Rang 3 - Feu", {"rang": 3, "type": "Feu"}),
        ("Garde 15 Souffle 22|Garde 9 Souffle 7", {"garde": 9, "souffle": 7}),
        ("9 PS, 1 Garde, 4 Vif|4 PS, 2 Garde, 8 Vif|6 PS, 7 Vif, bec", {"ps": 6, "vif": 7}),
        ("Le gardien, dit-on|Une lame, sans nom|Fille de la nuit, et du vent", {}),
        ("Oiseau de grande taille", {}),
    ],
)
def test_a_subtitle_keeps_its_line_and_gives_its_values(lines, last):
    assert read("Sous-titre", lines)[-1] == {"sous_titre": lines.split("|")[-1], **last}


def test_a_known_word_is_found_in_a_line_of_another_form_whatever_its_case():
    lines = "3rd-tier frost|1st-tier storm|2nd-tier frost|4th-tier storm|9th-tier frost|Storm knack"
    found = read("Subtitle", lines, "en")
    assert [(own.get("tier"), own["type"]) for own in found[-2:]] == [(9, "frost"), (None, "storm")]


def test_two_words_that_combine_freely_are_two_values():
    pairs = [
        f"{size} {kind}, calm"
        for size in ("Wee", "Big", "Vast")
        for kind in ("bird", "eel", "sea cow")
    ]
    last = read("Subtitle", "|".join(pairs), "en")[-1]
    assert list(last.values()) == ["Vast sea cow, calm", "Vast", "sea cow", "calm"]


@pytest.mark.parametrize(
    ("lines", "parts"),
    [
        ("16 (+3)", {"value": 16, "modifier": 3}),
        (
            "7|5 (1d10)|22 (3d8+9)",
            {"value": 22, "dice": {"text": "3d8+9", "count": 3, "sides": 8, "bonus": 9}},
        ),
        ("5 (1 800 PX)|0 (10 PX)|1/2 (100 PX)", {"value": 0.5, "px": 100}),
        ("14 (écailles)|13 (cuir, écu)|12", {"value": 12, "note": None}),
        ("6/18 m|9/36 m|24/96 m", {"value": 24, "value_2": 96, "unit": "m"}),
        ("4/5|2/3|3/4", {"value": 3, "value_2": 4}),
        ("A/12/B|C/10/A|B/3/B|A/4/A|A/-/B", {"type": "A", "value": None, "type_2": "B"}),
        (
            "1d4 feu|1d6 Feu|1d8 gel|1d4 gel|2d6 feu",
            {"count": 2, "sides": 6, "bonus": 0, "type": "feu"},
        ),
        ("2 m|" * 18 + "à vue|au toucher", {"value": None, "unit": None}),
    ],
)
def test_a_labelled_value_keeps_its_text_beside_its_parts(lines, parts):
    assert read("Valeur", lines)[-1] == {"valeur": {"text": lines.split("|")[-1], **parts}}


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("Rare|rare|Commune|communes|Rare|RARE", "Rare"),
        ("S|XS|S|XS|S|XS", "XS"),
        ("Barde, Mage|Clerc|Mage, Clerc|Barde, Clerc (a, b)", ["Barde", "Clerc (a, b)"]),
        ("Bois / Lande, Mer|Mer, Lande|Mer, Bois / Lande", ["Mer", "Bois / Lande"]),
        ("3:00|1:30|2:15", "2:15"),
        ("true|false|False", False),
        ("9 m, nage 3 m|6 m|12 m, vol 9 m|3 m, nage 9 m, vol 2 m", "3 m, nage 9 m, vol 2 m"),
        ("Voir page 3|Au choix|Selon le sort 2", "Selon le sort 2"),
    ],
)
def test_recurring_words_are_one_value_or_a_list_and_other_text_stays(lines, last):
    assert read("Valeur", lines)[-1] == {"valeur": last}


def test_a_column_of_the_same_words_names_a_value():
    winds = "| Vent | Force |\n|---|---|\n| Bise | 1 |\n| Autan | 2 |\n| Suroît | 3 |\n\n"
    rows = "".join(
        f"| {n} | {v} |\n"
        for n, v in (("Cotre", "Bise / 2"), ("Yole", "Autan / 4"), ("Nef", "Suroît / 1"))
    )
    found = by_name(
        sheet(f"# Vents\n\n{winds}# Voiles\n\n| Nom | Allure |\n|---|---|\n{rows}", ".md")
    )
    assert found["Nef"]["allure"] == {"text": "Suroît / 1", "vent": "Suroît", "value": 1}
