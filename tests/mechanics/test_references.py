"""References, note marks and the glossary."""

import pytest

from ruledex.core.words import slug
from ruledex.mechanics.annotate import annotate
from ruledex.mechanics.vocabulary import Vocabulary

FIELDS = {
    "lore": {"label": "Légende", "type": "prose", "role": "aside"},
    "range": {"label": "Portée", "type": "text"},
    "notes": {"label": "Notes", "type": "text", "list": True, "role": "notes"},
}
GAME = {
    "abilities": ["Adresse"],
    "terms": ["PAS CHASSE", ["Élan", "Momentum"], "dé de vent"],
    "rule_words": ["botte"],
    "aliases": {"PORTER L'ESTOCADE": ["Estocade"], "Absente": ["Nulle part"]},
    "ignore": ["Feinte Amitié"],
}


def rule(name, text="", category="duel", collection="moves", **fields):
    id_ = f"{collection}/{category}/{slug(name)}"
    section = f"sections/{category}"
    return {
        "id": id_,
        "name": name,
        "category": category,
        "section": section,
        "text": text,
        **fields,
    }


def annotated(*rules, table=GAME):
    data = {
        "language": "fr",
        "definitions": {
            "moves": {"title": "Bottes", "fields": FIELDS},
            "notes": {"title": "Notes", "fields": {}, "role": "notes"},
        },
        "collections": {
            name: [r for r in rules if r["id"].startswith(name)] for name in ("moves", "notes")
        },
        "sections": [
            {"id": id_, "text": "", "records": [r["id"] for r in rules if r["section"] == id_]}
            for id_ in dict.fromkeys(r["section"] for r in rules)
        ],
    }
    return data, annotate(data, Vocabulary.from_table(table))


def targets(record):
    return [ref["id"].removeprefix("moves/") for ref in record["refs"]]


NAMES = (
    "Feinte", "Parer", "Se fendre", "Garde haute", "Pas chassé", "Perce-cuir", "Porter l'estocade",
    "Visée +1", "Visée -1", "En garde !", "Volte (demi-tour)",
)  # fmt: skip


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Après une Feinte ou deux Feintes.", ["Feinte"]),
        ("Après une feinte, il faut parer en garde haute.", []),
        ("Il joue PARER puis Garde Haute.", ["PARER", "Garde Haute"]),
        ("Il DOIT PARER.", []),
        ("Parer coûte cher. Se fendre aussi.", []),
        ("**Parer** coûte cher. Garde haute aussi.", ["Parer", "Garde haute"]),
        ("**Parer** : il lève sa lame.", []),
        ("Il lance *garde haute* sans **parer**.", ["garde haute"]),
        ("Il tente Perce cuir, ou une Estocade.", ["Perce cuir", "Estocade"]),
        ("Il a Visée -1, crie En garde et fait Volte.", ["Visée -1", "En garde", "Volte"]),
        ("Un Test de Feinte, une Feinte Royale.", []),
        ("Il montre une botte Feinte Amitié.", []),
        ("Un test d'Adresse (Feinte).", []),
        ("Chaque PAS CHASSE compte.", []),
        ("Prenez la botte PAS CHASSE.", ["PAS CHASSE"]),
        ("Voir Riposte.", []),
    ],
)
def test_a_name_links_and_a_common_word_does_not(text, quoted):
    source = rule("Riposte", text)
    annotated(source, *map(rule, NAMES))
    assert [ref["text"] for ref in source["refs"]] == quoted


def test_a_reference_has_the_id_of_the_rule_with_that_name_or_alias():
    source = rule("Riposte", "Avec Visée -1 ou LUNGE.")
    annotated(source, rule("Visée +1"), rule("Visée -1"), rule("Se fendre", aliases=["Lunge"]))
    assert targets(source) == ["duel/visee-minus-1", "duel/se-fendre"]


@pytest.mark.parametrize(
    ("category", "text", "expected"),
    [
        ("naval", "Après une Feinte.", ["naval/feinte"]),
        ("naval", "Après une Feinte de duel.", ["duel/feinte"]),
        ("siege", "Après une Feinte ou un Abordage.", ["naval/feinte", "naval/abordage"]),
        ("siege", "Après une Feinte, ou une autre Feinte.", []),
    ],
)
def test_homonyms_resolve_by_context_or_are_reported(category, text, expected):
    source = rule("Riposte", text, category)
    others = rule("Feinte"), rule("Feinte", "", "naval"), rule("Abordage", "", "naval")
    _, diagnostics = annotated(source, *others)
    assert targets(source) == expected
    reported = [(d.severity, d.code, d.record) for d in diagnostics]
    assert reported == ([] if expected else [("info", "ambiguous-reference", source["id"])])


def test_a_rule_that_names_itself_does_not_link_to_its_homonym():
    source = rule("Feinte", "Une seule Feinte par tour.")
    assert annotated(source, rule("Feinte", "", "naval"))[1] == []
    assert source["refs"] == []


def test_an_aside_has_references_but_no_mechanics_and_a_text_field_has_both():
    source = rule("Riposte", "À 2 m, puis à 2 m.", lore="Il fit Parer à 9 m.", range="3 m")
    annotated(source, rule("Parer"))
    assert [m["text"] for m in source["mechanics"]] == ["2 m", "3 m"]
    assert targets(source) == ["duel/parer"]


def test_a_mark_links_to_the_nearest_note_and_a_note_never_by_its_name():
    first = rule("Dague", "Légère[^\\*], voir GEL.", "a", notes=["1"])
    second = rule("Pique", "", "c", notes=["1", "9"])
    notes = [rule(mark, "", "b", "notes") for mark in ("1", "*", "GEL")]
    annotated(first, *notes, second, rule("1", "", "d", "notes"))
    assert first["refs"] == [{"id": "notes/b/1", "text": "1"}, {"id": "notes/b/", "text": "*"}]
    assert second["refs"] == [{"id": "notes/d/1", "text": "1"}]


def test_the_glossary_has_declared_terms_and_keywords_in_capitals():
    first = rule("Un", "Avec un Momentum, UN BOUCLIER et des Dés de vent, il fait PARER.")
    second = rule("Deux", "Sans élan, il NE DOIT JAMAIS poser ses BOUCLIERS au rang III.")
    data, _ = annotated(first, second, rule("Parer"))
    assert data["glossary"] == [
        {"id": "glossary/bouclier", "term": "BOUCLIER", "records": [first["id"], second["id"]]},
        {"id": "glossary/de-de-vent", "term": "dé de vent", "records": [first["id"]]},
        {"id": "glossary/elan", "term": "Élan", "records": [first["id"]]},
    ]


def test_each_item_of_a_text_field_may_be_a_name():
    source = rule("Riposte", range="feinte, sans parer, garde haute (2 m)")
    annotated(source, *map(rule, NAMES))
    assert targets(source) == ["duel/feinte", "duel/garde-haute"]
