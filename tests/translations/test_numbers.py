"""Which numbers of a translation disagree with the original's."""

import pytest

from ruledex.changes.tokens import Text
from ruledex.translations.differences import disagreements
from ruledex.translations.measures import read_measures


def told(english, french, labels=("", "")):
    sides = zip((english, french), ("en", "fr"), labels, strict=True)
    measures = (list(read_measures(Text(text), *rest)) for text, *rest in sides)
    return [(a.text, b.text) for a, b in disagreements(*measures)]


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("Leap 5 feet.", "Sautez 1,5 m."),
        ("Leap 5 ft. or 30 feet.", "Sautez 1m50 ou 10 mètres."),
        ("A 20-foot cube of fog.", "Un cube de brume de 6 mètres."),
        ("Range 80/320 ft.", "Portée 24/96 m."),
        ('Move 6" at once.', "Avancez de 15 cm."),
        ("Row 30 feet.", "Ramez sur 6 cases."),
        ("Row 2 miles.", "Ramez 3 kilomètres."),
        ("It holds 10 cubic feet.", "Il contient 0,27 m³."),
        ("It covers 400 square feet.", "Il couvre un carré de 6 mètres."),
        ("It weighs 1 pound, or 15 lb. when wet.", "Il pèse 500 grammes, ou 8 kg mouillé."),
        ("It lasts 24 hours.", "Il dure 1 jour."),
        ("Water freezes at 32 degrees.", "L'eau gèle à 0 degré."),
        ("It costs 1,500 gp.", "Il coûte 1 500 po."),
        ("Roll d20 twice.", "Lancez deux fois 1d20."),
        ("For 3 rounds, deal 2 damage.", "Infligez 2 dégâts pendant trois rounds."),
        ("Take a -2 penalty.", "Subissez un malus de 2."),
        ("See p. 12.", "Voir page 31."),
        ("Deal 2d6 damage.", "Infligez 2d6 dégâts. Au niveau 5, infligez 3d6."),
        ("Call ten centipedes.", "Appelez dix mille-pattes."),
    ],
)
def test_the_same_numbers_said_otherwise_agree(english, french):
    assert told(english, french) == []


@pytest.mark.parametrize(
    ("english", "french", "expected"),
    [
        ("Range 150 feet.", "Portée 450 mètres.", ("150 feet", "450 mètres")),
        ("Range 30 feet.", "Portée 30 mètres.", ("30 feet", "30 mètres")),
        ("Range 60 feet.", "Portée 15 m.", ("60 feet", "15 m")),
        ("It weighs 10 pounds.", "Il pèse 10 kg.", ("10 pounds", "10 kg")),
        ("It lasts 10 minutes.", "Il dure 10 heures.", ("10 minutes", "10 heures")),
        ("It lasts 1 hour.", "Il dure une minute.", ("1 hour", "une minute")),
        ("It lasts 3 rounds.", "Il dure 3 minutes.", ("3 rounds", "3 minutes")),
        ("Deal 2d6+1 to 2 foes.", "Infligez 2d8+1 à 2 rivaux.", ("2d6", "2d8")),
        ("Gain +2 to row.", "Gagnez -2 pour ramer.", ("+2", "-2")),
        ("Pick three oars.", "Prenez quatre rames.", ("three", "quatre")),
        ("At 30 feet, deal 4.", "Infligez 4 à 12 mètres.", ("30 feet", "12 mètres")),
    ],
)
def test_another_number_in_the_same_place_disagrees(english, french, expected):
    assert told(english, french) == [expected]


def test_a_columns_unit_goes_for_its_cells():
    assert told("30", "9", ("Range (ft)", "Portée (m)")) == []
    assert told("30", "30", ("Range (ft)", "Portée (m)")) == [("30", "30")]
