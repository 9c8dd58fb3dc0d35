"""Small datasets made without the engine, with the ids that it would give."""

from collections import Counter

from ruledex.changes.comparing import compare
from ruledex.core.words import slug

TEXTS = {
    "Estoc": "Vous fendez la garde adverse et la pointe trouve un défaut de la cuirasse.",
    "Volte": "Un pivot rapide vous place dans le dos de la cible, hors de sa vue.",
    "Clameur": "Votre cri rallie les compagnons proches, qui se remettent de leur frayeur.",
    "Croc": "La hampe accroche une cheville et renverse le cavalier dans la poussière.",
    "Brasier": "Des flammes courent sur le sol et embrasent tout ce qui est sec.",
}


def rule(name, text=None, **values):
    return {"name": name, "text": TEXTS.get(name, "") if text is None else text, **values}


def dataset(tables, *, fields=None, profile="generic", language="fr", texts=None, title=""):
    """`tables` maps a heading to its rules. A field that `fields` omits is typed by its values."""
    data = {
        "format_version": 1,
        "profile": profile,
        "title": title,
        "language": language,
        "meta": {"authors": [], "edition": None, "licence": None},
        "definitions": {},
        "sections": [],
        "collections": {},
        "glossary": [],
    }
    seen = Counter()
    for heading, rules in tables.items():
        name, section = slug(heading), f"sections/{slug(heading)}"
        records = [_record(found, name, section, heading, seen) for found in rules]
        data["sections"].append(
            {
                "id": section,
                "title": None if heading.startswith("_") else heading,
                "parent": None,
                "text": (texts or {}).get(heading, ""),
                "records": [record["id"] for record in records],
                "mechanics": [],
                "refs": [],
            }
        )
        if records:
            data["definitions"][name] = {"title": heading, "fields": _fields(rules, fields or {})}
            data["collections"][name] = records
    return data


def _record(found, collection, section, heading, seen):
    id_ = f"{collection}/{slug(found['name'])}"
    seen[id_] += 1
    id_ += f"-{seen[id_]}" if seen[id_] > 1 else ""
    category = None if heading.startswith("_") else heading
    return {
        "id": id_,
        "category": category,
        "section": section,
        "mechanics": [],
        "refs": [],
    } | found


def _fields(rules, declared):
    reserved = {"name", "text", "mechanics", "refs", "aliases", "unparsed", "variants", "category"}
    fields = {"category": {"label": "Catégorie", "type": "text"}}
    for found in rules:
        for key in (key for key in found if key not in reserved and key not in fields):
            kind = "integer" if isinstance(found[key], int) else "text"
            fields[key] = declared.get(key, {"label": key.capitalize(), "type": kind})
    return fields


def outline(changes):
    """Each change as `name: kinds`, with the old name where it was renamed."""
    return sorted(
        f"{c.old_name + ' > ' if 'renamed' in c.kinds else ''}{c.name}: {' '.join(c.kinds)}"
        for c in changes
    )


def between(old, new, **options):
    """The outline of the changes between two lists of rules, or two maps of them by heading."""
    sides = (side if isinstance(side, dict) else {"Bottes": side} for side in (old, new))
    return outline(compare(*(dataset(side, **options) for side in sides)).changes)
