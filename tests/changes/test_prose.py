"""Which edits of a text are rule changes, which are rewordings, and which are nothing."""

import pytest

from changes.handmade import TEXTS, between, dataset, rule
from ruledex.changes.comparing import compare

CHANGED = [
    ("La cible subit 2 dégâts.", "La cible subit 3 dégâts."),
    ("La cible subit 2d6 dégâts.", "La cible subit 3d6 dégâts."),
    ("La cible subit 1d6+1 dégâts.", "La cible subit 1d6-1 dégâts."),
    ("Le jet reçoit +1 ce tour.", "Le jet reçoit -1 ce tour."),
    ("Le jet reçoit 1 ce tour.", "Le jet reçoit -1 ce tour."),
    ("Frappez deux cibles.", "Frappez trois cibles."),
    ("Frappez une cible.", "Frappez deux cibles."),
    ("Frappez 2 cibles.", "Frappez une cible."),
    ("Attendez vingt tours.", "Attendez vingt et un tours."),
    ("Attendez dix-sept tours.", "Attendez dix tours."),
    ("Lancez huit dés.", "Lancez neuf dés."),
    ("Elle subit la moitié des dégâts.", "Elle subit le double des dégâts."),
    ("Au deuxième assaut, il fuit.", "Au troisième assaut, il fuit."),
    ("Attaque +1 et dégâts +2.", "Attaque +2 et dégâts +1."),
    ("La cible recule.", "La cible recule de 3 cases."),
    ("Touche sur 4 au dé.", "Touche sur 4+ au dé."),
    ("Le sac pèse 1,5 kg.", "Le sac pèse 15 kg."),
    ("Le seuil vaut 10 + Ruse.", "Le seuil vaut 10 - Ruse."),
    ("Le tireur peut bouger.", "Le tireur ne peut pas bouger."),
    ("Le tireur n'avance plus.", "Le tireur avance."),
    ("Le garde peut fuir.", "Le garde ne peut fuir."),
    ("Relance permise.", "Pas de relance permise."),
    ("Il frappe avec élan.", "Il frappe sans élan."),
    ("Il ne touche que les morts.", "Il ne touche pas les morts."),
    ("Il tire mais ne bouge pas ce tour.", "Il ne tire pas mais bouge ce tour."),
    ("Vous pouvez relancer le dé.", "Vous devez relancer le dé."),
    ("Vous pouvez relancer le dé du tireur.", "Le dé du tireur doit être relancé."),
    ("Il peut tirer et doit bouger.", "Il doit tirer et peut bouger."),
    ("Désignez un allié proche.", "Désignez un ennemi proche."),
    ("Les alliées gagnent du terrain.", "Les alliées perdent du terrain."),
    ("Un allié frappe un ennemi.", "Un ennemi frappe un allié."),
    ("Le mage inflige des dégâts.", "Le mage subit des dégâts."),
    ("Il frappe avec +1 au jet puis recule.", "Il frappe, et recule vers un mur voisin."),
    ("Obtenez 5 ou plus.", "Obtenez 5 ou moins."),
    ("Jusqu'au début du tour.", "Jusqu'à la fin du tour."),
    ("| Feu | Gel |\n| --- | --- |\n| Mer | Roc |", "| Feu | Roc |\n| --- | --- |\n| Mer | Gel |"),
    ("Un garde surgit.", "Le premier garde surgit."),
    ("Prenez un arc intact.", "Prenez un arc neuf."),
    ("Le mage y est sensible.", "Le mage y est insensible."),
    ("Il craint le feu.", "Il craint le fer."),
    ("Opposez votre Ruse à sa Force.", "Opposez votre Force à sa Ruse."),
    ("La voile sèche au début de son tour.", "La voile sèche au début de votre tour."),
    ("Soignez un marin.", "Soignez les marins."),
    ("Placez un jeton Ancre.", "Retirez un jeton Ancre."),
    ("Vous pouvez virer de bord.", "Vous virez de bord."),
    ("Gagnez 1 écu par quai.", "Gagnez 1 écu si vous avez un quai."),
    ("Le rameur est trempé.", "Le rameur est transi."),
    ("Si le mât casse, la barque coule.", "La barque chavire si le mât casse, puis brûle."),
    ("Pendant 2 tours, le rameur dort.", "Le pilote dort pendant 2 tours."),
    ("| A | B |\n| --- | --- |\n| Feu | Brûlé |", "| A | B |\n| --- | --- |\n| Feu | Sonné |"),
]
REWORDED = [
    ("La cible tombe.", "La cible chute."),
    ("Frappez 2 cibles.", "Frappez deux cibles."),
    ("Frappez 1 cible.", "Frappez une cible."),
    ("Attendez 97 tours.", "Attendez quatre-vingt-dix-sept tours."),
    ("Payez 250 écus.", "Payez deux cent cinquante écus."),
    ("Ignorez la parade.", "Ignorez une parade."),
    ("Lancez 1d6.", "Lancez D6."),
    ("Un bonus de +2 au jet.", "Un bonus de 2 au jet."),
    ("Le sac pèse 1,5 kg.", "Le sac pèse 1.5 kg."),
    ("Prenez la Vitesse divisée par 2.", "Prenez la moitié de la Vitesse."),
    ("À 3 cases, la cible subit 2 dégâts.", "La cible subit 2 dégâts à 3 cases."),
    ("En outre, il recule.", "De plus, il recule."),
    ("Il recule d'un pas.", "Il recule alors d'un pas."),
    ("Il tombe à 0 points de vie.", "Il tombe à 0 point de vie."),
    ("Il frappe seulement les morts.", "Il ne frappe que les morts."),
    ("Il ne tire pas.", "Il ne tire plus."),
    ("Il n'inflige pas de dégâts.", "Il n'inflige aucun dégât."),
    ("Un coup sans dégâts.", "Un coup qui n'inflige pas de dégâts."),
    ("Visez une cible quelconque.", "Visez n'importe quelle cible."),
    ("Parez avant qu'il frappe.", "Parez avant qu'il ne frappe."),
    ("Un mage né ici.", "Un mage qui est né ici."),
    ("Vous lui infligez des dégâts.", "La cible subit des dégâts."),
    ("Vous devez fuir.", "Il faut fuir."),
    ("Désignez un ennemi.", "Désignez un adversaire."),
    ("Vous faîtes un jet.", "Vous faites un jet."),
    ("Pour aider un ami.", "Pour Aider un ami."),
    ("Il faut la voir.", "Il faut lavoir."),
    ("1. Visez.\n2. Tirez.", "1. Tirez.\n2. Visez."),
    ("Voir la note[^a].", "Voir la note[^b]."),
    (
        "Le heaume arrête les flêches et les carreeaux.",
        "Le heaume arrête les flèches et les carreaux.",
    ),
    ("| A | B |\n| --- | --- |\n| Feu | Brulure |", "| A | B |\n| --- | --- |\n| Feu | Brûlures |"),
    ("Payez le coup du voyage.", "Payez le coût du voyage."),
    ("Jetez les des dnas la tour.", "Jetez les dés dans la tour."),
    ("Les voile sont hissé.", "Les voiles sont hissées."),
    ("Le passeur demande 3 PE.", "Le passeur demande 3 pièces d'étain."),
    ("Faites un test de FOR.", "Faites un test de Force."),
    ("Il saute à 2 m.", "Il saute à 2 mètres."),
    ("Il garde la moitié du butin.", "Il garde 50 % du butin."),
    ("Touche sur 5+.", "Touche sur 5 ou plus."),
    ("Il faut au moins 3 rameurs.", "Il faut 3 rameurs ou plus."),
    ("Prenez une hache, un arc ou un filet.", "Prenez un filet, un arc ou une hache."),
    ("Le vent pousse la barque.", "La barque est poussée par le vent."),
    ("Le pilote gagne un dé.", "Vous gagnez un dé."),
    ("Si le mât casse, le mât tombe.", "Si le mât casse, il tombe."),
    ("Les marins rament.", "Tous les marins rament."),
    ("Vous hélez le passeur.", "Vous interpellez le passeur."),
    ("Ramez 2 fois par jour.", "Ramez 2 fois chaque jour."),
    ("Hisser la voile coûte 2 actions.", "Il faut dépenser 2 actions pour hisser la voile."),
]
SAME = [
    ("L'arme est « lourde ».", "L’arme est “lourde”."),
    ("Il frappe : 1d6 + 1 dégâts .", "Il  frappe\u00a0: 1d6+1 dégâts."),
    ("Un coup **net** et *sec*.", "Un *coup* net et sec."),
    ("Payez 1 000 écus...", "Payez 1000 écus…"),
    ("Un coup d'œil — vif.", "Un coup d'oeil - vif."),
    ("Il frappe. Il recule.", "Il frappe.\n\nIl recule."),
    ("Au choix :\n\n- fuir\n- parer", "Au choix :\n\n- parer\n- fuir"),
]


def verdict(old, new, language="fr"):
    found = between([rule("Passe", old)], [rule("Passe", new)], language=language)
    return found[0].removeprefix("Passe: ") if found else None


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (*pair, expected)
        for pairs, expected in ((CHANGED, "changed"), (REWORDED, "reworded"), (SAME, None))
        for pair in pairs
    ],
)
def test_an_edit_is_judged_alike_in_both_directions(old, new, expected):
    assert (verdict(old, new), verdict(new, old)) == (expected, expected)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("The unit can move.", "The unit can't move.", "changed"),
        ("The unit cannot move.", "The unit can't move.", "reworded"),
        ("You may reroll.", "You must reroll.", "changed"),
        ("Pick an ally.", "Pick an enemy.", "changed"),
        ("Add one tank.", "Add a tank.", "reworded"),
        ("Add three tanks.", "Add four tanks.", "changed"),
        ("Shoot once a turn.", "Shoot twice a turn.", "changed"),
        ("Take the initiative.", "Seize the initiative.", "reworded"),
        ("Row once a day.", "Row once per day.", "reworded"),
        ("The tie is won by the pilot.", "The pilot wins the tie.", "reworded"),
        ("Pay 2 gp for the ferry.", "Pay 2 gold pieces for the ferry.", "reworded"),
        ("Move it to the dock.", "Move it from the dock.", "changed"),
        ("Row unless it rains.", "Row if it rains.", "changed"),
    ],
)
def test_english_has_its_own_words(old, new, expected):
    assert verdict(old, new, "en") == expected


def distance(text, unit):
    return [{"kind": "distance", "text": text, "value": 2, "unit": unit}]


def test_a_mechanic_counts_where_the_text_differs():
    old = rule("Bond", "Sautez 2 yards.", mechanics=distance("2 yards", "yard"))
    new = rule("Bond", "Sautez 2 mètres.", mechanics=distance("2 mètres", "metre"))
    (change,) = compare(dataset({"A": [old]}), dataset({"A": [new]})).changes
    assert change.kinds == ("changed",)
    assert [field.path for field in change.fields] == ["text", "mechanics"]


def test_a_mechanic_read_on_one_side_only_is_no_rule_change():
    old = rule("Bond", "Sautez 2 yards.", mechanics=distance("2 yards", "yard"))
    assert between([old], [rule("Bond", "Sautez 2 yards.")]) == []
    assert between([old], [rule("Bond", "Bondissez de deux yards.")]) == ["Bond: reworded"]


def citing(name, rest="."):
    refs = [{"id": f"bottes/{name.lower()}", "text": name}]
    return rule("Suite", f"Se joue juste après {name}{rest}", refs=refs)


def test_a_mention_that_follows_a_rename_is_no_change():
    old, pointe = [rule("Estoc"), citing("Estoc")], rule("Estoc") | {"name": "Pointe"}
    assert between(old, [pointe, citing("Pointe")]) == ["Estoc > Pointe: renamed"]
    assert between(old, [pointe, citing("Pointe", ", bien sûr.")]) == [
        "Estoc > Pointe: renamed",
        "Suite: reworded",
    ]


def test_a_list_of_marks_follows_a_renamed_note():
    old = [rule("a", TEXTS["Croc"]), rule("Estoc", notes=["a"])]
    new = [rule("b", TEXTS["Croc"]), rule("Estoc", notes=["b"])]
    assert between(old, new) == ["a > b: renamed"]


def test_a_mention_of_another_rule_is_a_change():
    rules = [rule("Estoc"), rule("Volte")]
    assert between([*rules, citing("Estoc")], [*rules, citing("Volte")]) == ["Suite: changed"]


def test_an_aside_is_only_ever_reworded():
    fields = {"flavor": {"label": "Ambiance", "type": "prose", "role": "aside"}}
    old, new = ([rule("Estoc", flavor=f"{n} héros y périrent.")] for n in ("Deux", "Trois"))
    assert between(old, new, fields=fields) == ["Estoc: reworded"]
    del fields["flavor"]["role"]
    assert between(old, new, fields=fields) == ["Estoc: changed"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Avancez d'une case par Élan payé. Le tour s'achève.", "reworded"),
        ("Par Élan dépensé, avancez d'une case ; le tour prend fin.", "reworded"),
        ("Avancez d'une case par Souffle dépensé. Le tour s'achève.", "changed"),
        ("Avancez d'une case. Le tour s'achève.", "changed"),
    ],
)
def test_a_mechanic_said_in_another_turn_is_a_rewording(text, kind):
    spent = [{"kind": "resource", "text": "Élan dépensé", "resource": "elan"}]
    old = rule("Bond", "Avancez d'une case par Élan dépensé. Le tour s'achève.", mechanics=spent)
    assert between([old], [rule("Bond", text)]) == [f"Bond: {kind}"]
