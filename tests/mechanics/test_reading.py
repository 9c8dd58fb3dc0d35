"""What one sentence gives, each case beside a look-alike that gives nothing."""

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledex.dataset.mechanic_kinds import KINDS, mechanic_schema
from ruledex.mechanics.reading import open_passage, read_mechanics
from ruledex.mechanics.vocabulary import Vocabulary, vocabulary_schema

GAME = {
    "abilities": ["Vigueur", ["Astuce", "Ast"], "Sang-froid", "Might"],
    "skills": ["PISTAGE"],
    "focuses": ["Contrepoison", "Nage"],
    "targets": ["ND"],
    "difficulty": {"letter": "D", "max": 4},
    "stats": {
        "attack": ["attaque", "attack"],
        "damage": ["dégâts"],
        "guard": ["Garde"],
        "pace": ["Allure", "speed"],
        "vigour": ["Vigueur"],
        "risk": ["risque"],
    },
    "resources": {"breath": ["points de souffle", "PS"], "luck": ["Chance", "luck"]},
    "zones": {"near": ["proche"], "far": ["longue portée"]},
    "durations": {"scene_change": ["jusqu'au prochain bivouac"]},
    "dice": {"fate": {"sides": 6, "words": ["DF"]}},
    "ignore": ["ami Proche"],
}
VALIDATOR = jsonschema.Draft202012Validator(mechanic_schema())


def read(text, table=GAME):
    """Each mechanic's values on one line, once its schema and its quotation are checked."""
    passage = open_passage(text, Vocabulary.from_table(table))
    read_mechanics(passage)
    lines = []
    for mechanic in passage.mechanics():
        VALIDATOR.validate(mechanic)
        assert mechanic.pop("text") in text
        lines.append(" ".join([mechanic.pop("kind"), *(f"{k}={v}" for k, v in mechanic.items())]))
    return sorted(lines)


def cases(table):
    """Lines of `text -> mechanic; mechanic`."""
    pairs = [line.strip().split(" ->") for line in table.strip().splitlines()]
    return [(text, sorted(m.strip() for m in want.split(";") if m)) for text, want in pairs]


WITHOUT_A_GAME = """
    Lancez 3d8. -> dice count=3 sides=8
    Lancez 2 D6 - 1. -> dice count=2 sides=6 bonus=-1
    Lancez un D12, puis 1d%. -> dice count=1 sides=12; dice count=1 sides=100
    Lancez 1d4 + 2d8. -> dice count=1 sides=4; dice count=2 sides=8
    Lancez 1d4 + 1 par rang. -> dice count=1 sides=4
    La salle D1, la route D17 et l'an 2 d'Ivar. ->
    Il bondit de 4,5 m. -> distance value=4.5 unit=metre
    Il voit à 1 000 mètres, ou trois cases. -> distance value=1000 unit=metre; distance value=3 unit=square
    A 15-foot cone, 1,000 ft. away. -> distance value=15 unit=foot; distance value=1000 unit=foot
    Portée 18". -> distance value=18 unit=inch
    Criez "rang 2" et il saute à pieds joints sur un pied. ->
    Les 2 m'ont dit 4 m² et 1/2 mile, 2-3 mètres ou 1,500 km. ->
    Il recule de 1d4 cases. -> dice count=1 sides=4; distance dice=1d4 unit=square
    Il recule de 1d4 × 10 mètres. -> dice count=1 sides=4
    Portée +3 m. -> distance value=3 unit=metre
    Adresse +2, Charme -1. -> modifier value=2; modifier value=-1
    Vente à +10 %. -> modifier value=10 unit=percent
    Il a un malus de 2. -> modifier value=-2
    You have a bonus of 3. -> modifier value=3
    Rangs 1-3, le F-16, 2 + 2, seuil 4+ et - 1 corde. ->
    Il dort pendant deux tours. -> duration amount=2 unit=turn
    It lasts 10 minutes, or for a day. -> duration amount=10 unit=minute; duration amount=1 unit=day
    Il attend une heure. -> duration amount=1 unit=hour
    Un jour, une seconde flèche joua un tour, 1/tour. ->
    Relancez toutes les 3 heures. -> interval amount=3 unit=hour
    JUSQU'A LA FIN DU TOUR SUIVANT -> duration until=end_of_next_turn
    Il luit jusqu'à son prochain tour. -> duration until=start_of_next_turn
    Il luit pour le reste du combat. -> duration until=end_of_encounter
    Il luit jusqu'à la fin de la scène. -> duration until=scene_change
    Until the end of the target's next turn. -> duration until=end_of_next_turn
    Until the end of the round. -> duration until=end_of_round
    Au début de son prochain tour, avant le début du tour, à la fin du round. ->
    Il subit 3 points de dégâts. -> damage amount=3
    It takes 2d4 damage. -> dice count=2 sides=4; damage dice=2d4
    Il cause un dommage au navire, ou 2 dés de dégâts. ->
"""
WITH_A_GAME = """
    Faites un test de VIGUEUR (contre-poison) ND 14. -> test ability=Vigueur focuses=['Contrepoison'] target=14
    Un jet de Sangfroid (Nage ou Haute Voltige). -> test ability=Sang-froid focuses=['Nage', 'Haute Voltige']
    Un test d'Ast (voir plus bas), avec un ND de 9. -> test ability=Astuce focuses=[] target=9
    Un test d'Astuce ND 8 + Vigueur. -> test ability=Astuce focuses=[] target_base=8 target_stat=vigour
    Un test d'Astuce ND 8 + le rang. -> test ability=Astuce focuses=[]
    Un test d'Astuce 2 fois par an. -> test ability=Astuce focuses=[]
    Un test d'Astuce contre sa Vigueur (Nage). -> test ability=Astuce focuses=[] against={'ability': 'Vigueur', 'focuses': ['Nage']}
    Make a Might check. -> test ability=Might focuses=[]
    La serrure a un ND 12. -> test focuses=[] target=12
    Au choix, PISTAGE. -> test ability=PISTAGE focuses=[]
    Le pistage demande de la Vigueur et de l'astuce. ->
    Un test D3, sinon un D8 ou 2D4. -> difficulty value=3; dice count=1 sides=8; dice count=2 sides=4
    Ajoutez 2DF. -> dice count=2 sides=6 die=fate
    Lancez 1d8 + Vigueur. -> dice count=1 sides=8 stat=vigour
    Garde +1 ou +3. -> modifier stat=guard value=1; modifier stat=guard value=3
    Garde +1 et -2 en Allure. -> modifier stat=guard value=1; modifier stat=pace value=-2
    Il a -2 aux jets d'attaque et de dégâts. -> modifier stat=attack value=-2; modifier stat=damage value=-2
    Il a +1 en Garde et son attaque porte. -> modifier stat=guard value=1
    Sa prochaine attaque reçoit +2. -> modifier stat=attack value=2
    Après une attaque, il a +2 en Charme. -> modifier value=2
    You gain +1 to your attack rolls. -> modifier stat=attack value=1
    Le risque diminue de 2. -> modifier stat=risk value=-2
    Augmentez sa Garde de 1. -> modifier stat=guard value=1
    Il gagne 2 en Garde. -> modifier stat=guard value=2
    Il gagne 2 attaques, et une Garde de 12. ->
    Il avance de Allure × 3. -> formula stat=pace factor=3
    Divisez son Allure par 4. -> formula stat=pace factor=0.25
    Sa Garde est doublée. -> formula stat=guard factor=2
    Move half your speed. -> formula stat=pace factor=0.5
    Il se déplace de son Allure. -> formula stat=pace factor=1
    Un double sur une attaque. ->
    Une cible PROCHE, ou à longue portée. -> zone zone=near; zone zone=far
    Proche du but, un ami Proche reste proche. ->
    Il boite jusqu'au prochain bivouac. -> duration until=scene_change
    Dépensez 2 points de souffle. -> resource resource=breath change=spend amount=2
    Il regagne 1d4 PS. -> dice count=1 sides=4; resource resource=breath change=gain dice=1d4
    Échec : -1 Chance. -> resource resource=luck change=lose amount=1
    You lose one luck point. -> resource resource=luck change=lose amount=1
    Il regagne un nombre de points de souffle. -> resource resource=breath change=gain
    Le coût en Chance est de 3. -> resource resource=luck change=spend amount=3
    Le rite coûte 1 PS de moins. -> modifier stat=breath_cost value=-1
    Il ne perd pas 2 PS, tombe à 0 PS, et gagne s'il lui reste 3 PS. ->
"""


@pytest.mark.parametrize(("text", "expected"), cases(WITHOUT_A_GAME))
def test_without_a_game(text, expected):
    assert read(text, {}) == expected


@pytest.mark.parametrize(("text", "expected"), cases(WITH_A_GAME))
def test_with_a_vocabulary(text, expected):
    assert read(text) == expected


def test_the_cases_cover_every_kind():
    kinds = {
        m.split()[0] for _, found in cases(WITHOUT_A_GAME + WITH_A_GAME.lstrip()) for m in found
    }
    assert kinds == set(KINDS)


def test_the_schemas_refuse_what_they_do_not_know():
    vocabulary = jsonschema.Draft202012Validator(vocabulary_schema())
    assert vocabulary.is_valid(GAME)
    assert not vocabulary.is_valid({"stat": {}})
    assert not vocabulary.is_valid({"terms": [""]})
    assert not vocabulary.is_valid({"durations": {"dawn": ["à l'aube"]}})
    assert not VALIDATOR.is_valid({"kind": "zone", "text": "x", "zone": "near", "value": 1})
    assert not VALIDATOR.is_valid({"kind": "dice", "text": "x", "count": 1})


PIECES = ['1', '0', '2,5', '99999999999999', '²', '٣', 'd', 'D', '6', '%', '+', '-', '/', 'x', '(', ')', '"', ',', '.', ':', '\n', 'un', 'à', 'de', 'ou', 'par', 'test', 'ND', 'contre', 'Vigueur', 'Garde', 'PS', 'coût', 'perd', 'augmente', 'bonus', 'moitié', 'divisé', "jusqu'", 'fin', 'tour', 'prochain', 'm', 'DF', 'dégâts', 's']


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=8))
def test_any_words_give_valid_mechanics(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    assert all(line.split()[0] in KINDS for line in read(text))
