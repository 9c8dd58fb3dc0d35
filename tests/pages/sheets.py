"""Sheets of an invented game, for the tests of the review page."""

from lxml import html

from ruledex.review.view import review_page
from support import sheet


def card(name, cost, text):
    return f"<p><b>{name}</b></p> <p><b>Coût</b> : {cost}</p> <p>{text}</p>"


CARDS = "\n".join(
    [
        card("VIGIE", 1, "Elle voit venir la côte.") + "\t" + card("SCALDE", 2, "Il chante faux."),
        card("PILOTE", 3, "Il lit les courants.") + "\t" + card("DEVIN", 4, "Il jette les os."),
    ]
)
SIDE_BY_SIDE = """\
Eaux\tAllure\tBonus\tRivages\tAllure\tBonus
Fjord\tCalme\t+2\tGrève\tLente\t+1
Banquise\tHouleuse\t-1\tFalaise\tLente\t+3
Estuaire\tCalme\t+1\tDune\tVive\t-2
"""
TABLE = "Arme\tDégâts\tPrix\nHache\t1d8\t4\nHarpon\t1d6\t3\nFronde\t1d4\t1\n"
TWO_COPIES = f"{TABLE}\n{TABLE.replace('1d6', '2d6')}"
# One name has lost its heading.
DOUBTFUL = """\
# Manœuvres

## Virer de bord

Le navire change de cap et perd un tour.

## Éperonner

Le navire frappe de sa proue et subit la moitié des dégâts.

Abordage

Le capitaine lance ses grappins sur le pont adverse.

## Fuir

Le navire largue sa cargaison et gagne une case.
"""


def reviewed(text, suffix=".txt", **options):
    return review_page(sheet(text, suffix, **options))


def parsed(text, suffix=".txt", **options):
    return html.fromstring(reviewed(text, suffix, **options))
