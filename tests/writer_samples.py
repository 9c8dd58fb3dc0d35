"""A small invented dataset that has a little of everything that writers must show."""

# Each of these means something in a page, a cell, a query, a note or a path.
AWKWARD = [
    "<script>alert(1)</script>",
    "=1+1",
    "a | b",
    "[[1d6]] et ]]",
    'l\'"épée"); DROP TABLE tours; --',
    "../../dehors",
    "*a* _b_ `c` \\ &amp; ![d](e)",
    "#tag $x$ %%y%% ==z== ^bloc #",
    "@UUID[Actor.x]{y}",
    "1. CON",
    "<r>x</r>",
]


def record(id, name, section, text="", **keys):
    section = f"sections/{section}"
    return {
        "id": id,
        "name": name,
        "section": section,
        "text": text,
        "mechanics": [],
        "refs": [],
        **keys,
    }


def section(id, title, parent=None, text="", **keys):
    parent = parent and f"sections/{parent}"
    return {
        "id": f"sections/{id}",
        "title": title,
        "parent": parent,
        "text": text,
        "records": [],
        "mechanics": [],
        "refs": [],
        **keys,
    }


def dataset(definitions, sections, records, *, title="Brumeval", glossary=(), profile="brumeval"):
    collections = {name: [] for name in definitions if name != "sections"}
    by_id = {found["id"]: found for found in sections}
    for found in records:
        collections[found["id"].split("/")[0]].append(found)
        by_id[found["section"]]["records"].append(found["id"])
    return {
        "format_version": 1,
        "profile": profile,
        "title": title,
        "language": "fr",
        "meta": {"authors": ["Cercle des brumes"], "edition": "2e tirage", "licence": "CC BY 4.0"},
        "definitions": definitions,
        "sections": sections,
        "collections": collections,
        "glossary": list(glossary),
    }


def span(text, low, high):
    return {"text": text, "min": low, "max": high}


def _definitions():
    category = {"label": "Famille", "type": "text", "values": {"duel": "Duel"}}
    footing = {"firm": "Ferme", "soft": "Meuble"}
    mapping = {
        "system": "brume",
        "item_type": "trick",
        "description": "details.html",
        "fields": {
            "low": {"from": "cost.min"},
            "high": {"from": "cost.max", "default": 6},
            "pricing": {"from": "cost", "fixed": "flat", "variable": "sliding"},
            "family": {"from": "category", "label": True},
            "code": {"from": "category", "values": {"duel": 7}},
        },
    }
    return {
        "tours": {
            "title": "Tours",
            "fields": {
                "category": category,
                "cost": {"label": "Coût", "type": "cost"},
                "once": {"label": "Usage unique", "type": "boolean"},
                "flavor": {"label": "Ambiance", "type": "prose", "role": "aside"},
            },
            "exports": {"foundry": mapping},
        },
        "sols": {
            "title": "Sols",
            "name_label": "Sol",
            "fields": {
                "footing": {"label": "Appui", "type": "enum", "values": footing},
                "cover": {"label": "Couvert", "type": "integer", "min": -3},
                "depth": {"label": "Fond", "type": "number"},
                "notes": {"label": "Notes", "type": "text", "list": True, "role": "notes"},
            },
        },
        "revers": {
            "title": "Revers",
            "fields": {"roll": {"label": "Dé", "type": "roll"}},
            "roll_table": {"field": "roll", "die": "1d6"},
        },
        "notes": {"title": "Notes", "role": "notes", "fields": {}},
        "sections": {
            "title": "Sections",
            "fields": {"limit": {"label": "Par tour", "type": "integer"}},
        },
    }


def _tricks():
    plain = {"category": "duel", "once": False, "flavor": None}
    long = "Vous gagnez 1d6 points d'Élan." + " La cible recule sans pouvoir répliquer." * 3
    dice = {"kind": "dice", "text": "1d6", "count": 1, "sides": 6}
    return [
        record(
            "tours/duel/feinte",
            "Feinte",
            "tours/duel",
            long,
            **plain,
            cost=span("2", 2, 2),
            aliases=["Feint"],
            mechanics=[dice],
        ),
        record(
            "tours/duel/botte-secrete",
            "Botte secrète",
            "tours/duel",
            "Après une **Feinte**, choisissez une manœuvre :\n\n- frapper\n- fuir",
            **plain | {"once": True, "flavor": "*Nul ne la voit venir.*"},
            cost=span("1-3", 1, 3),
            refs=[{"id": "tours/duel/feinte", "text": "Feinte"}],
            variants=[{"cost": span("1-4", 1, 4)}],
        ),
        record(
            "tours/duel/ruee",
            "Ruée",
            "tours/duel",
            "+1 par point.",
            **plain,
            cost=span("1+", 1, None),
        ),
        record(
            "tours/duel/pari",
            "Pari",
            "tours/duel",
            "Misez.",
            **plain,
            cost=None,
            unparsed={"cost": "à débattre"},
        ),
    ]


def sample():
    sections = [
        section("tours", "Tours", text="Un tour se paie en points.", limit=2),
        section("tours/duel", "Tours de duel", "tours"),
        section("sols", None),
        section("revers", "Revers de fortune", text="Lancez un dé."),
        section("notes", "Notes"),
    ]
    mark = {"id": "notes/gl", "text": "GL"}
    records = [
        *_tricks(),
        record("sols/pave", "Pavé", "sols", footing="firm", cover=1, depth=None, notes=[]),
        record(
            "sols/vase",
            "Vase",
            "sols",
            footing="soft",
            cover=-2,
            depth=0.5,
            notes=["GL"],
            refs=[mark],
        ),
        record(
            "revers/chute",
            "Chute",
            "revers",
            "Vous tombez[^GL].",
            roll=span("1-4", 1, 4),
            refs=[mark],
        ),
        record("revers/oubli", "Oubli", "revers", "Rien ne vient.", roll=span("5+", 5, None)),
        record("notes/gl", "GL", "notes", "Glissant sous la pluie."),
    ]
    glossary = [{"id": "glossary/elan", "term": "Élan", "records": ["tours/duel/feinte"]}]
    return dataset(_definitions(), sections, records, glossary=glossary)


def bestiary(name="Morsure", text="Elle inflige 1d6 dégâts, puis Feinte."):
    """The sample, with creatures that have parts. `name` and `text` are those of the first part."""
    data = sample()
    reach = {"reach": {"label": "Allonge", "type": "integer"}}
    data["definitions"]["betes"] = {
        "title": "Bêtes",
        "fields": {
            "kind": {"label": "Nature", "type": "text"},
            "rank": {"label": "Rang", "type": "integer", "derived_from": "kind"},
            "opening": {"label": "Assauts", "type": "prose"},
            "assauts": {"label": "Assauts", "type": "entries", "fields": reach},
        },
    }
    dice = {"kind": "dice", "text": "1d6", "count": 1, "sides": 6}
    refs = [{"id": "tours/duel/feinte", "text": "Feinte"}]
    parts = [
        {"name": name, "reach": 2, "text": text, "mechanics": [dice], "refs": refs},
        {"name": "Cri", "text": "Tous fuient :\n\n- les chevaux\n- les chiens", "mechanics": [],
         "refs": [], "reach": None, "unparsed": {"reach": "à vue"}},
    ]  # fmt: skip
    beasts = [
        record("betes/vouivre", "Vouivre", "betes", "Elle garde le gué.", kind="Reptile de rang 3",
               rank=3, opening="Deux par tour.", assauts=parts, mechanics=[dice]),
        record("betes/lievre", "Lièvre", "betes", kind="Bête de rang 1", rank=1, opening=None,
               assauts=None),
    ]  # fmt: skip
    data["collections"]["betes"] = beasts
    data["sections"].append(section("betes", "Bêtes", records=[beast["id"] for beast in beasts]))
    return data


def awkward(text, prose):
    """A dataset with `text` wherever a sheet's words can stand; `prose` is it in Markdown."""
    fields = {"roll": {"label": "Dé", "type": "roll"}, "effet": {"label": text, "type": "text"}}
    definitions = {
        "tours": {"title": text, "fields": fields, "roll_table": {"field": "roll", "die": "1d2"}},
        "mots": {"title": "Mots", "fields": {}},
    }
    refs = [{"id": "tours/un", "text": text}]
    records = [
        record("tours/un", text, "a", prose, roll=span("1", 1, 1), effet=text, aliases=[text]),
        record("tours/deux", text, "a", prose, roll=span("2", 2, 2), effet=text, refs=refs),
        record("mots/trois", text, "b", prose),
    ]
    sections = [section("a", text, text=prose), section("b", "Mots")]
    data = dataset(definitions, sections, records, title=text, profile="generic")
    data["meta"] = {"authors": [text], "edition": text, "licence": text}
    return data
