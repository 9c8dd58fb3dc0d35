"""The report names the words that change a rule, and a game's terms are learnt from its sheet."""

import pytest

from changes.handmade import between, dataset, rule
from ruledex.changes.comparing import compare
from ruledex.changes.wording import Wording


def summaries(old, new, **options):
    changes = compare(*(dataset({"A": side}, **options) for side in (old, new))).changes
    return [Wording("fr").summary(change).replace("\u00a0", " ") for change in changes]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Gagnez +2 en Défense.", "Gagnez +2 en Armure.", "terme Défense → Armure"),
        ("Une fois par combat.", "Une fois par jour.", "unité combat → jour"),
        ("Ramez et pêchez.", "Ramez ou pêchez.", "liaison et → ou"),
        ("Il fuit.", "Il fuit, sauf s'il dort.", "exception en plus « sauf s'il dort »"),
        ("Il fuit si 2 amis dorment.", "Il fuit.", "condition en moins « si 2 amis dorment »"),
        ("Prenez un arc.", "Prenez un arc ou un filet.", "option en plus filet"),
    ],
)
def test_the_report_names_the_words(old, new, told):
    assert summaries([rule("Passe", old)], [rule("Passe", new)]) == [f"Passe : {told}"]


def test_verbs_that_name_rules_of_the_sheet_are_no_everyday_verbs():
    old, new = (rule("Passe", f"Vous pouvez {verb} la barque.") for verb in ("haler", "touer"))
    assert between([old], [new]) == ["Passe: reworded"]
    named = [rule("Haler", "Tirez depuis la rive."), rule("Touer", "Tirez sur une ancre.")]
    assert between([*named, old], [*named, new]) == ["Passe: changed"]


def test_two_recurring_values_are_no_misprint_of_each_other():
    old, new = (rule("Passe", f"Il résiste au {word}.") for word in ("poison", "poisson"))
    assert between([old], [new]) == ["Passe: reworded"]
    rows = [rule(f"Mets {n}", "", sorte=kind) for n, kind in enumerate(["poison", "poisson"] * 2)]
    assert between([*rows, old], [*rows, new]) == ["Passe: changed"]


def using(term, article):
    return [
        rule("Estoc", f"Ignorez {article}{term} de la cible, qui recule."),
        rule("Volte", f"Gagnez +2 en {term} jusqu'à l'aube."),
        rule("Croc", "Renversez un cavalier.", contre=term),
    ]


def test_a_term_renamed_throughout_is_one_change():
    old, new = using("Défense", "la "), using("Armure", "l'")
    (change,) = compare(dataset({"A": old}), dataset({"A": new})).changes
    assert (change.subject, change.kinds) == ("term", ("renamed",))
    assert (change.old_name, change.name) == ("Défense", "Armure")


def test_a_term_that_is_left_somewhere_was_not_renamed():
    old, new = using("Défense", "la "), using("Armure", "l'")
    assert between(old, [*new[:2], old[2]]) == ["Estoc: changed", "Volte: changed"]


def test_another_edit_shows_beside_a_renamed_term_of_several_words():
    old, new = using("réserve de vie", "la "), using("réserve de santé", "la ")
    new[1]["text"] = new[1]["text"].replace("+2", "+3")
    other = [rule("Brasier", "La vie reprend.")]
    assert summaries(old + other, new + other) == [
        "Volte : nombre +2 → +3",
        "réserve de vie → réserve de santé : nouveau nom",
    ]


def test_a_renamed_column_speaks_for_its_mentions():
    def sheet(term):
        return [rule("Estoc", f"Doublez la {term} du jour.", **{term.lower(): 2})]

    assert summaries(sheet("Garde"), sheet("Parade")) == ["Garde → Parade : nouveau nom"]


def test_a_misprint_mended_throughout_renames_nothing():
    old, new = (using(term, "la ")[:2] for term in ("Défennse", "Défense"))
    assert between(old, new) == ["Estoc: reworded", "Volte: reworded"]
