"""Which old rule is which new one."""

from changes.handmade import TEXTS, between, dataset, outline, rule
from ruledex.changes.comparing import compare

RULES = [rule(name, cout=cost) for cost, name in enumerate(TEXTS, 1)]
ESTOC, VOLTE, CLAMEUR, CROC, BRASIER = RULES
ROWS = [
    rule("Lande", pas="Libre", vue="Claire", abri=0),
    rule("Taillis", pas="Lent", vue="Voilée", abri=1),
    rule("Futaie", pas="Lent", vue="Voilée", abri=2),
    rule("Tourbière", pas="Pénible", vue="Claire", abri=0),
    rule("Rempart", pas="Bloqué", vue="Coupée", abri=3),
]
CARD = "Jouez cette carte quand un rival annonce un présage, puis lancez le dé du destin."


def named(found, name, **values):
    return found | {"name": name} | values


def card(bonus, clan):
    return rule(f"Parade +{bonus}", CARD, clan=clan, cout=1)


def test_order_is_no_change():
    assert between(RULES, RULES[::-1]) == []


def test_a_rename_gives_the_new_id():
    found = compare(*(dataset({"A": r}) for r in (RULES[:2], [named(ESTOC, "Pointe")])))
    assert outline(found.changes) == ["Estoc > Pointe: renamed", "Volte: removed"]
    assert found.ids == {"a/estoc": "a/pointe", "a/volte": None}


def test_a_case_or_accent_fix_in_a_name_is_a_rewording():
    assert between([named(ESTOC, "Epee")], [named(ESTOC, "Épée")]) == ["Épée: reworded"]
    assert between([named(ESTOC, "L'épée")], [named(ESTOC, "L’épée")]) == []


def test_a_heading_number_is_order_but_a_number_in_a_name_is_not():
    assert between([named(ESTOC, "2.1 Estoc")], [named(ESTOC, "2.2 Estoc")]) == []
    assert between([named(ESTOC, "1.5 m")], [named(ESTOC, "2.5 m")]) == ["1.5 m > 2.5 m: renamed"]


def test_renamed_moved_and_changed_at_once():
    old = {"Armes": RULES[:3], "Magie": RULES[3:]}
    new = {"Armes": RULES[1:3], "Magie": [CROC, named(ESTOC, "Dard", cout=9), BRASIER]}
    assert between(old, new) == ["Estoc > Dard: renamed moved changed"]


def test_swapped_names_follow_their_texts_even_when_sorted_anew():
    new = [CLAMEUR, named(VOLTE, "Estoc"), CROC, named(ESTOC, "Volte"), BRASIER]
    assert between(RULES, new) == ["Estoc > Volte: renamed", "Volte > Estoc: renamed"]


def test_a_freed_name_may_go_to_a_new_rule():
    new = [named(ESTOC, "Dard"), VOLTE, named(BRASIER, "Estoc")]
    assert between(RULES[:2], new) == ["Estoc > Dard: renamed", "Estoc: added"]


def test_a_rewritten_rule_keeps_its_name():
    assert between(RULES[:2], [ESTOC | {"text": TEXTS["Croc"]}, VOLTE]) == ["Estoc: changed"]


def test_a_similar_name_in_the_same_place_is_not_enough():
    old = [VOLTE, named(ESTOC, "Coup bas"), CROC]
    new = [VOLTE, named(BRASIER, "Coup haut", cout=1), CROC]
    assert between(old, new) == ["Coup bas: removed", "Coup haut: added"]


def test_values_and_neighbours_beat_a_near_match():
    decoy = rule("Taillis épais", pas="Bloqué", vue="Coupée", abri=4)
    new = [ROWS[0], named(ROWS[1], "Fourré"), *ROWS[2:], decoy]
    assert between(ROWS, new) == ["Taillis > Fourré: renamed", "Taillis épais: added"]


def test_neighbours_tell_equal_rows_apart():
    twin = named(ROWS[1], "Haie")
    new = [*ROWS[:1], *ROWS[2:4], named(twin, "Clôture"), ROWS[4]]
    assert between([*ROWS[:4], twin, ROWS[4]], new) == [
        "Haie > Clôture: renamed",
        "Taillis: removed",
    ]


def test_one_equal_value_elsewhere_is_chance():
    old = [rule("Bond", cout=2), rule("Garde", cout=1), rule("Ruse", cout=3)]
    assert between(old, [*old[1:], rule("Sape", cout=2)]) == ["Bond: removed", "Sape: added"]


def test_rows_that_swap_values_in_place_keep_their_names():
    new = [named(ROWS[4], "Lande"), *ROWS[1:4], named(ROWS[0], "Rempart")]
    assert between(ROWS, new) == ["Lande: changed", "Rempart: changed"]


def test_look_alike_cards_follow_their_values():
    old = [card(0, "Loups"), card(1, "Ours"), card(2, "Lynx")]
    new = [card(0, "Loups"), card(2, "Ours"), card(3, "Lynx")]
    assert between(old, new) == ["Parade +1 > Parade +2: renamed", "Parade +2 > Parade +3: renamed"]
    assert between(old, [old[2], card(1, "Cerfs"), old[0]]) == ["Parade +1: changed"]
    assert between(old, [old[0], old[2], card(4, "Cerfs")]) == [
        "Parade +1: removed",
        "Parade +4: added",
    ]


def test_a_namesake_put_first_shifts_ids_and_changes_nothing_else():
    old = [named(ESTOC, "Feinte"), named(VOLTE, "Feinte")]
    found = compare(dataset({"A": old}), dataset({"A": [named(CROC, "Feinte"), *old]}))
    assert [(c.id, c.kinds) for c in found.changes] == [("a/feinte", ("added",))]
    assert found.ids == {"a/feinte": "a/feinte-2", "a/feinte-2": "a/feinte-3"}


def test_namesakes_sorted_anew_and_edited():
    old = [named(ESTOC, "Feinte"), named(VOLTE, "Feinte")]
    new = [old[1] | {"cout": 7}, old[0] | {"cout": 8}]
    changes = compare(dataset({"A": old}), dataset({"A": new})).changes
    assert [(c.old_id, c.id) for c in changes] == [
        ("a/feinte-2", "a/feinte"),
        ("a/feinte", "a/feinte-2"),
    ]


def test_namesakes_stay_in_their_tables():
    old = {"A": [ESTOC | {"cout": 2}, VOLTE], "B": [ESTOC | {"cout": 3}, CROC]}
    new = {"A": [ESTOC | {"cout": 3}, VOLTE], "B": [ESTOC | {"cout": 4}, CROC]}
    assert between(old, new) == ["Estoc: changed", "Estoc: changed"]


def test_many_renames_among_many_records():
    old = [rule(f"Règle {n}", f"Inflige {n % 7} dégâts au rival.", cout=n % 5) for n in range(2000)]
    new = [found if n % 10 else named(found, f"Neuve {n * 7}") for n, found in enumerate(old)]
    expected = sorted(f"Règle {n} > Neuve {n * 7}: renamed" for n in range(0, 2000, 10))
    assert between(old, new) == expected


def test_equal_rules_are_renamed_however_many_there_are():
    old, new = (
        [rule(f"{word}{n}{word}", "", cout=1, poids=2) for n in range(100)]
        for word in ("aaaaa", "zzzzz")
    )
    kinds = {line.split(": ")[1] for line in between([*old, ESTOC], [ESTOC, *new[::-1]])}
    assert kinds == {"renamed"}


def test_a_rule_renamed_and_rewritten_is_known_by_its_place_and_what_is_left():
    text = "La pointe glisse sous la garde, droit vers un défaut que cache mal l'acier."
    botte = named(ESTOC, "Botte secrète", text=text)
    assert between([VOLTE, ESTOC, CROC], [VOLTE, botte, CROC]) == [
        "Estoc > Botte secrète: renamed changed"
    ]
    assert between([VOLTE, ESTOC, CROC], [VOLTE, CROC, botte | {"cout": 9}]) == [
        "Botte secrète: added",
        "Estoc: removed",
    ]
