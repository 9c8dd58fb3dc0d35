"""`ruledex align`, on an invented game."""

import json
from pathlib import Path

import jsonschema
import pytest

import ruledex
from changes.handmade import dataset, rule
from ruledex.translations.report import align_schema
from support import RAW, run

RULES = {
    ("Signal Flare", "Fusée de détresse"): (
        "A red light burns in the sky for 10 minutes, and ships within 150 feet see it.",
        "Une lumière rouge brûle au ciel 10 minutes, et les navires à 45 mètres la voient.",
    ),
    ("Boarding", "Abordage"): (
        "Throw a rope to the enemy deck, then strike with your sword for 1d8 damage.",
        "Jetez une corde sur le pont ennemi, puis frappez de votre épée pour 1d8 dégâts.",
    ),
    ("Sea Legs", "Pied marin"): (
        "You never fall during a storm, even when a wave breaks over your head.",
        "Vous ne tombez jamais dans la tempête, même quand une vague se brise sur votre tête.",
    ),
    ("Salvage", "Récupération"): (
        "Search a wreck to find 2d6 gold coins and a barrel of wine that weighs 40 pounds.",
        "Fouillez une épave pour trouver 2d6 pièces d'or et un tonneau de vin qui pèse 20 kg.",
    ),
}
NAMES = dict(list(RULES))
# Nothing but a settings file can tell these two apart.
VAGUE = ["Luff: Do it swiftly.\n\nYaw: Do it swiftly.", "Lof : Faites-le.\n\nLacet : Faites-le."]


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    english = [f"{names[0]}: {texts[0]}" for names, texts in RULES.items()]
    french = [f"{names[1]} : {texts[1]}" for names, texts in RULES.items()]
    Path("en.md").write_text("\n\n".join(["# Seamanship", *english]), "utf-8")
    Path("fr.md").write_text("\n\n".join(["# Manœuvres", *french[2:], *french[1::-1]]), "utf-8")


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text("utf-8").replace(old, new, 1), "utf-8")


def paired(*sides, **options):
    return {p.name: p.translation_name for p in ruledex.align(*sides, **options).pairs}


def test_a_faithful_translation_is_paired_in_any_order_and_passes():
    assert paired("en.md", "fr.md") == NAMES
    assert paired("fr.md", "en.md") == {french: english for english, french in NAMES.items()}
    result = run("align", "en.md", "fr.md")
    assert result.exit_code == 0
    assert result.stdout == "4 paires, 0 nombre en désaccord, 0 règle sans paire.\n"


def test_a_number_that_disagrees_is_reported_and_fails():
    edit("fr.md", "45 mètres", "450 mètres")
    edit("fr.md", "\n\n", "\n\nBouteille : Un message dérive au gré des courants.\n\n")
    text = run("align", "en.md", "fr.md", "--language", "en")
    assert text.exit_code == 1
    assert "≠ Signal Flare / Fusée de détresse: 150 feet → 450 mètres" in text.stdout
    assert "Unpaired in the translation\n  ? Bouteille" in text.stdout
    report = json.loads(run("align", "en.md", "fr.md", "--format", "json").stdout)
    jsonschema.validate(report, align_schema())
    assert [pair["differences"] for pair in report["pairs"] if pair["differences"]] == [
        [{"original": "150 feet", "translation": "450 mètres"}]
    ]
    assert [len(ids) for ids in report["unpaired"].values()] == [0, 1]


def add_vague_rules():
    edit("en.md", "\n\n", f"\n\n{VAGUE[0]}\n\n")
    edit("fr.md", "Abordage", f"{VAGUE[1]}\n\nAbordage")


def test_a_doubtful_rule_is_left_unpaired_until_the_settings_pair_it():
    add_vague_rules()
    assert paired("en.md", "fr.md") == NAMES
    table = '[[align]]\noriginal = "yaw"\ntranslation = "Lof"\n'
    Path("fr.toml").write_text(f"format_version = 1\n{table}", "utf-8")
    assert paired("en.md", "fr.md")["Yaw"] == "Lof"
    assert "Yaw" not in paired("en.md", "fr.md", settings="none")
    loaded = [ruledex.extract(name).dataset for name in ("en.md", "fr.md")]
    assert paired(*loaded, settings="fr.toml")["Yaw"] == "Lof"
    edit("fr.toml", "Lof", "Loff")
    stale = run("align", "en.md", "fr.md")
    assert stale.exit_code == 2 and "fr.toml:2: error stale-pair" in stale.stderr


def test_a_printed_original_name_pairs_what_nothing_else_would():
    add_vague_rules()
    edit("fr.md", "Lof :", "Lof (Luff) :")
    assert paired("en.md", "fr.md")["Luff"].startswith("Lof")


def test_parts_are_compared_with_their_own_translation():
    def crab(language, name, *actions):
        parts = [{"name": n, "text": t, "mechanics": [], "refs": []} for n, t in actions]
        fields = {"actions": {"label": "Actions", "type": "entries"}}
        rules = [rule(name, "", actions=parts)]
        return ruledex.Dataset(dataset({"A": rules}, fields=fields, language=language))

    english = crab("en", "Crab", ("Claw", "It cuts for 1d6."), ("Mud", "It blinds for 2d4 hours."))
    french = crab(
        "fr", "Crabe", ("Boue", "Elle aveugle 2d4 heures."), ("Griffe", "Elle coupe pour 1d8.")
    )
    assert "Crab / Crabe › Claw : 1d6 → 1d8\n\n" in ruledex.align(english, french).render()


def test_books_are_aligned():
    for name in ("en", "fr"):
        Path(name).mkdir()
        Path(f"{name}.md").rename(f"{name}/1.md")
    assert paired("en", "fr", book=True).items() >= NAMES.items()
    assert "--book" in run("align", "en", "fr").stderr


def test_two_documents_with_nothing_in_common_say_so():
    result = run("align", "en.md", RAW / "antares.txt")
    assert (result.exit_code, result.stdout) == (2, "") and "different-games" in result.stderr


def test_diff_sends_two_languages_to_align_and_align_one_language_to_diff():
    refused = run("diff", "en.md", "fr.md")
    assert (refused.exit_code, refused.stdout) == (2, "") and "ruledex align" in refused.stderr
    assert run("diff", "en.md", "fr.md", "--profile", "generic").exit_code == 1
    assert "ruledex diff" in run("align", "fr.md", "fr.md").stderr
