"""Datasets of an invented game, for the tests of the reference page."""

from ruledex.core.words import slug
from ruledex.document.markdown import escape

HOSTILE = "<script>alert(1)</script> =1+1 | ]] \"a\" 'b' ../ </style> {{ 7*7 }} &amp; <img src=x>"


def record(collection, name, text="", **fields):
    id = f"{collection}/{slug(name)}"
    return {"id": id, "name": name, "text": text, "mechanics": [], "refs": [], **fields}


def section(title, records, *, id=None, parent=None, text="", **fields):
    id = f"sections/{id or slug(title)}"
    for member in records:
        member["section"] = id
    listed = [member["id"] for member in records]
    keys = {"title": title, "parent": parent, "text": text, "records": listed}
    return {"id": id, **keys, "mechanics": [], "refs": [], **fields}


def dataset(definitions, collections, sections=None, **keys):
    if sections is None:
        sections = [section(None, group, id=name) for name, group in collections.items()]
    return {
        "format_version": 1,
        "profile": "brumes",
        "title": "Brumes du Nord",
        "language": "fr",
        "meta": {"authors": [], "edition": None, "licence": None},
        "definitions": definitions,
        "sections": sections,
        "collections": collections,
        "glossary": [],
        **keys,
    }


def field(label, type, **keys):
    return {"label": label, "type": type, **keys}


def one_field(definition, values):
    """A dataset whose records, R0, R1 and so on, differ by one field."""
    records = [record("lots", f"R{n}", value=value) for n, value in enumerate(values)]
    return dataset({"lots": {"title": "Lots", "fields": {"value": definition}}}, {"lots": records})


def cost(text, low, high):
    return {"text": text, "min": low, "max": high}


def _feats():
    follow = {"id": "feats/coeur-d-acier", "text": "Cœur d'acier"}
    return [
        record("feats", "Élan", "Vous bondissez par-dessus le plat-bord et retombez sur vos pieds, "
               "prêt à jouer Cœur d'acier.", cost=cost("1+", 1, None), refs=[follow]),
        record("feats", "Feinte", "Votre lame part à gauche et revient à droite : l'adversaire "
               "perd 1 point de Souffle.", cost=cost("2 ou 4", 2, 4)),
        record("feats", "Abordage", "Tout l'équipage vous suit d'un même élan, et chacun frappe "
               "avant les défenseurs.", cost=cost("3", 3, 3)),
        record("feats", "Cœur d'acier", "Vous ignorez la **prochaine** blessure reçue avant la fin "
               "de la tempête.", cost=cost("5", 5, 5), aliases=["Steel heart"]),
        record("feats", "Dernier mot", "Vous agissez une fois encore avant de tomber, quoi qu'il "
               "arrive à bord.", cost=None, unparsed={"cost": "tout"}),
    ]  # fmt: skip


def _allies():
    text = "Une fois par traversée, relancez un jet de navigation et gardez le meilleur des deux."
    return [
        record("allies", "Vigie", text, clans=[], once=False, flavor="Elle ne dort jamais."),
        record("allies", "Scalde", text, clans=["Loutres"], once=True, flavor=None),
        record("allies", "Pilote", text, clans=["Loutres", "Corbeaux"], once=False, flavor=None),
        record("allies", "Devin", text, clans=["Corbeaux"], once=True, flavor=None),
    ]


def _waters():
    note = {"id": "notes/gl", "text": "GL"}
    return [
        record("waters", "Fjord", pace="calm", bonus=2, notes=[]),
        record("waters", "Banquise", pace="rough", bonus=-1, notes=["GL"], refs=[note]),
        record("waters", "Haute mer", pace="rough", bonus=0, notes=[], variants=[{"bonus": 7}]),
        record("waters", "Estuaire", pace="calm", bonus=None, notes=[]),
    ]


def mists():
    """A list with costs, cards, a table and its note, and a glossary."""
    feats, allies, waters = _feats(), _allies(), _waters()
    notes = [record("notes", "GL", "La glace brise les rames.")]
    definitions = {
        "feats": {"title": "Prouesses", "fields": {"cost": field("Coût", "cost")}},
        "allies": {"title": "Compagnons", "fields": {
            "clans": field("Clans", "text", list=True),
            "once": field("Usage unique", "boolean"),
            "flavor": field("Ambiance", "prose", role="aside"),
        }},
        "waters": {"title": "Eaux", "fields": {
            "pace": field("Allure", "enum", values={"rough": "Houleuse", "calm": "Calme"}),
            "bonus": field("Bonus", "integer", signed=True),
            "notes": field("Notes", "text", list=True, role="notes"),
        }},
        "notes": {"title": "Notes", "fields": {}, "role": "notes"},
        "sections": {"title": "Sections", "fields": {"needs": field("Prérequis", "text")}},
    }  # fmt: skip
    sections = [
        section("Combat", [], text="Chacun joue à son tour, en commençant par le barreur."),
        section("Prouesses de pont", feats, parent="sections/combat", needs="Pied marin"),
        section(None, allies, id="allies"),
        section("Navigation", waters),
        section(None, notes, id="notes", parent="sections/navigation"),
    ]
    return dataset(
        definitions,
        {"feats": feats, "allies": allies, "waters": waters, "notes": notes},
        sections,
        meta={"authors": ["Atelier des Brumes"], "edition": "Deuxième", "licence": "CC0-1.0"},
        glossary=[{"id": "glossary/souffle", "term": "Souffle", "records": ["feats/feinte"]}],
    )


def bestiary(size):
    """A book of stat blocks, twenty to a chapter. Each one's attack names the fourth."""
    scores = {key: field(key.upper(), "text") for key in ("for", "dex", "con", "int", "sag", "cha")}
    fields = {
        "rank": field("Rang", "integer"),
        "haunt": field("Milieu", "text"),
        **scores,
        "actions": field("Actions", "entries"),
    }
    bite = {"name": "Morsure", "text": "Elle mord comme Bête 3, et emporte 1d6 rations.",
            "mechanics": [], "refs": [{"id": "beasts/bete-3", "text": "Bête 3"}]}  # fmt: skip
    beasts = [
        record("beasts", f"Bête {n}", "Elle rôde près des grèves par temps de brume. " * (n % 4),
               rank=n % 10, haunt=("Récif", "RÉCIF", "Lande", None)[n % 4], actions=[bite],
               **dict.fromkeys(scores, f"{10 + n % 8} (+{n % 8 // 2})"))
        for n in range(size)
    ]  # fmt: skip
    sections = [section(f"Chapitre {'I' * (n // 20 % 3 + 1)}", beasts[n : n + 20], id=f"c{n}")
                for n in range(0, size, 20)]  # fmt: skip
    tides = [record("tides", "Perce armure", "La lame de fond passe les coques.")]
    definitions = {
        "beasts": {"title": "Bêtes", "fields": fields},
        "tides": {"title": "Marées", "fields": {}},
    }
    collections = {"beasts": beasts, "tides": tides}
    return dataset(definitions, collections, [*sections, section("Marées", tides)])


def hostile(text=HOSTILE):
    """The same text wherever a dataset can hold one."""
    fields = {
        "kind": field(text, "enum", values={"a": text, "b": "b"}),
        "plain": field(text, "text"),
        "count": field(text, "integer"),
        "aside": field(text, "prose", role="aside"),
        "notes": field(text, "text", list=True, role="notes"),
    }
    records = [
        record("lots", f"{text} {n}", escape(text), kind="ab"[n % 2], plain=text, count=None,
               aside=escape(text), notes=[text], aliases=[text], unparsed={"count": text},
               variants=[{"plain": text}])
        for n in range(4)
    ]  # fmt: skip
    return dataset(
        {"lots": {"title": text, "fields": fields}},
        {"lots": records},
        [section(f"{text} !", records, id="lots", text=escape(text))],
        title=f"{text} ?",
        meta={"authors": [text], "edition": text, "licence": text},
        glossary=[{"id": "glossary/x", "term": text, "records": [records[0]["id"]]}],
    )
