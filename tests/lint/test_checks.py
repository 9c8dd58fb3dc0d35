"""Misprints against a small dictionary, and repeated names."""

import pytest

from ruledex.lint.misprints import Speller, misprints
from ruledex.lint.structure import repeated_names
from ruledex.lint.usage import Usage
from ruledex.lint.variants import spelling_variants

FRENCH = "parade malédiction épaule bouclier cuirasse arbalète gobelin précision pêcheur pécheur"
ENGLISH = "armor precision stealthy"


def dictionary(words):
    return lambda asked: {word for word in asked if word.lower() in words.split()}


SPELLER = Speller({"fr": dictionary(FRENCH), "en": dictionary(ENGLISH)})


def dataset(*records):
    filled = [{"id": f"r/{n}", "name": "", "text": "", **r} for n, r in enumerate(records)]
    return {"definitions": {"r": {"fields": {}}}, "sections": [], "collections": {"r": filled}}


def usage(*texts):
    return Usage(dataset(*({"text": text} for text in texts)))


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("Parrade", "Parade"),
        ("la cuirase", "cuirasse"),
        ("le boucleir", "bouclier"),
        ("une malédition", "malédiction"),
        ("une arbalete", "arbalète"),
        ("il est STEALHTY", "STEALTHY"),
        ("une ARBALETE", None),
        ("Epaule", None),
        ("son armour, sa precision", None),
        ("un Gobbelin", "Gobelin"),
        ("le roi Parrade", None),
        ("un zorglubien", None),
        ("voir http://x.test/parrade", None),
    ],
)
def test_only_near_misses_are_misprints(text, correction):
    found = [finding.message.split('"')[3] for finding in misprints(usage(text), SPELLER)]
    assert found == ([correction] if correction else [])


def test_a_word_that_three_texts_use_is_meant_but_copies_count_once():
    assert not list(misprints(usage("la parrade", "une parrade", "des parrades"), SPELLER))
    assert len(list(misprints(usage(*["la parrade"] * 3), SPELLER))) == 1


def test_accents_make_a_variant_unless_both_are_words():
    words = usage("Ténébrix, pêcheur précision", "Tenebrix, pécheur precision", "Ténébrix")
    assert [finding.printed for finding in spelling_variants(words, SPELLER)] == ["Tenebrix"]


@pytest.mark.parametrize(("categories", "count"), [("a", 0), ("aa", 0), ("ab", 1), ("abcd", 0)])
def test_a_name_is_repeated_across_a_few_categories(categories, count):
    data = dataset(
        *({"name": "Feinte", "text": "Un pas.", "category": category} for category in categories)
    )
    assert [finding.record for finding in repeated_names(data)] == ["r/1"] * count
