"""The rules that the built-in profiles read outside records, however an edition words them."""

import pytest

from support import RAW, codes, sheet

OWN_KEYS = {"id", "title", "parent", "text", "records", "mechanics", "refs"}
LAYOUTS = {
    "dragon-age": "STUNTS DE CHASSE\n\n{}\n\nCoût\tStunt\n1\tPiste : avancez.\n2\tGuet : voyez.\n",
    "conan-2d20": "1. Minor Actions\n\n{}\n\na. Crier\n\nIl crie.\n\nb. Ramper\n\nIl rampe.\n\n"
    "2. Reactions\n\na. Parer\n\nIl pare.\n\nb. Fuir\n\nIl fuit.\n",
}


def stated(compiled):
    def bare(value):
        if isinstance(value, dict):
            return tuple(part for key, part in value.items() if key != "text")
        return list(map(bare, value)) if isinstance(value, list) else value

    found = (
        {key: bare(value) for key, value in section.items() if key not in OWN_KEYS}
        for section in compiled.data["sections"]
    )
    return [fields for fields in found if fields]


def test_dragon_age():
    found = sheet((RAW / "dragon-age.txt").read_bytes())
    spared = "seulement mis à terre"
    assert stated(found) == [
        {"turn_options": [(1, 1), (0, 2)]},
        {"required_talent": "Expertise des sorts"},
        *({"required_school": school} for school in ("creation", "primal", "entropy", "spirit")),
        {"trigger": (1, True, True, "Volonté (Auto-discipline)", spared)},
    ]
    mishaps = found.data["sections"][-1]
    assert mishaps["trigger"]["text"] == mishaps["text"]


def test_conan():
    assert stated(sheet((RAW / "conan-2d20.txt").read_bytes())) == [
        {"unlimited": True, "once_each": True},
        {"per_turn": 1},
        {"per_turn": 1, "max_per_turn": 2},
        {"unlimited": True, "rising_cost": ("doom", 1, 1)},
    ]


TURN, TALENT, SCHOOL = "turn_options", "required_talent", "required_school"
DRAGON_AGE = {
    "Un tour offre une action majeure et une mineure, ou deux actions mineures.": {
        TURN: [(1, 1), (0, 2)]
    },
    "Jouez 1 action majeure ou 3 actions mineures par round.": {TURN: [(1, 0), (0, 3)]},
    "Recharger prend 1 action mineure de votre tour.": {},
    "Un tour ne permet pas 2 actions majeures et 1 action mineure.": {},
    "Il faut le talent Pistage pour y puiser.": {TALENT: "Pistage"},
    "Table réservée à qui a le talent « Art du piège ».": {TALENT: "Art du piège"},
    "Le talent Pistage est requis.": {TALENT: "Pistage"},
    "Le talent Pistage rend ces stunts plus sûrs.": {},
    "Il ne faut aucun talent particulier.": {},
    "Table réservée aux sorts d'Entropie, quel que soit leur coût.": {SCHOOL: "entropy"},
    "Il faut lancer un sort de Sang.": {SCHOOL: "Sang"},
    "Ils ne valent que pour un sort réussi.": {},
    "Pensez à décrire un sort de Création.": {},
    "Sur une incantation ratée avec un 2 au dé dragon, lancez ici.": {
        "trigger": (2, True, None, None, None)
    },
    "Un sort sans prérequis échoue et le dé dragon indique 1. Ratez un test de Foi.": {
        "trigger": (1, True, False, "Foi", None)
    },
    "Un dé dragon égal à 6 rapporte un point de plus.": {},
}
CONAN = {
    "On joue deux Minor Actions par tour.": {"per_turn": 2},
    "À chaque tour, une seule, et jamais plus de trois.": {"per_turn": 1, "max_per_turn": 3},
    "Deux actions par tour au maximum.": {"max_per_turn": 2},
    "Dans un tour, une seule Reaction par attaque.": {},
    "Elles visent une seule cible, à trois au maximum.": {},
    "Jouez-en autant que vous voulez.": {"unlimited": True},
    "Leur nombre n'est pas illimité.": {},
    "Autant de dés que de rangs sont lancés.": {},
    "Chacune ne sert qu'une fois dans le tour.": {"once_each": True},
    "Le prix monte de 2 DOOM à chaque usage.": {"rising_cost": ("doom", None, 2)},
    "Chacune coûte 1 DOOM.": {},
}


@pytest.mark.parametrize(
    ("game", "text", "fields"),
    [
        *(("dragon-age", *case) for case in DRAGON_AGE.items()),
        *(("conan-2d20", *case) for case in CONAN.items()),
    ],
)
def test_other_words_give_the_same_fields_and_look_alikes_none(game, text, fields):
    found = sheet(LAYOUTS[game].format(text), profile=game)
    assert (stated(found), codes(found)) == ([fields] if fields else [], [])


def test_a_field_can_read_the_title_and_keeps_what_does_not_parse():
    profile = (
        'format_version = 1\nname = "j"\ncollections.r = { title = "R", select = {} }\n'
        "[sections.fields.rank]\nlabel = 'Rang'\ntype = 'integer'\nsource = 'section'\n"
        r"pattern = 'rang (?P<value>\w+)'"
    )
    text = "".join(
        f"# {title}\n\n**{first}.** Il gèle.\n\n**{second}.** Il brûle.\n\n"
        for title, first, second in [
            ("Rang 2", "Gel", "Feu"),
            ("Rang secret", "Givre", "Braise"),
            ("Divers", "Neige", "Lave"),
        ]
    )
    beside = {"sheet.toml": 'format_version = 1\nprofile = "p"', "p": profile}
    found = sheet(text, ".md", beside=beside)
    assert stated(found) == [{"rank": 2}, {"rank": None, "unparsed": ("Rang secret",)}]
    assert codes(found).count("unparsed-value") == 1
