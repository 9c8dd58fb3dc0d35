"""What the review lists beside the source: sections, records and findings, each with its place."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ruledex.core.diagnostics import Position
from ruledex.dataset.model import Data, Json
from ruledex.document.markdown import plain_text
from ruledex.writers.html.rules import Presenter, Rule
from ruledex.writers.outline import Outline

_UNPLACED = "unplaced-text"
_QUOTED = re.compile(r"«([^«»]+)»")


@dataclass(eq=False)
class Item:
    """`kind` is a key of `review.kinds` in pages.toml, and `facts` is its entry in the provenance.

    `places` has each position with the words that open it, if known. `parts` are a record's or a
    section's copies, errata and diagnostics.
    """

    kind: str
    id: str
    places: list[tuple[Position, str]]
    facts: Json
    rule: Rule | None = None
    parts: "list[Item]" = field(default_factory=list)


def dataset_items(data: Data, provenance: Json) -> list[Item]:
    """Each section and then its records, in printed order."""
    presenter = Presenter(Outline(data))
    items = []
    for section in data["sections"]:
        facts = provenance["sections"][section["id"]]
        items.append(_item("section", presenter.rule(section), section["title"] or "", facts))
        for id in section["records"]:
            record = presenter.outline.records[id]
            items.append(
                _item("record", presenter.rule(record), record["name"], provenance["records"][id])
            )
    return items


def findings(provenance: Json, items: list[Item]) -> list[Item]:
    """Repairs, furniture and diagnostics. One that names a record becomes a part of it instead."""
    named = {item.id: item for item in items}
    loose = []
    for number, (kind, facts) in enumerate(_findings(provenance), 1):
        quoted = _QUOTED.search(facts.get("message") or facts.get("detail", ""))
        places = _places(facts["position"], quoted[1] if quoted else facts.get("text", ""))
        finding = Item(kind, f"finding-{number}", places, facts)
        if owner := named.get(facts.get("record")):
            finding.places = finding.places or owner.places[:1]
            owner.parts.append(finding)
        else:
            loose.append(finding)
    return loose


def with_parts(items: list[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from item.parts


def typed_parts(value: Json) -> str:
    """What a program gets from a typed value or a mechanic, beside the printed words."""
    if isinstance(value, list):
        return " ; ".join(filter(None, map(typed_parts, value)))
    if not isinstance(value, dict):
        return ""
    parts = {key: part for key, part in value.items() if key not in ("text", "kind")}
    return " ".join(f"{key}={json.dumps(part, ensure_ascii=False)}" for key, part in parts.items())


def _item(kind: str, rule: Rule, name: str, facts: Json) -> Item:
    id = rule.record["id"]
    errata = facts.get("errata", ())
    name = next((str(e["printed"]) for e in errata if e["key"] in ("name", "title")), name)
    item = Item(kind, id, _places(facts["position"], name), facts, rule)
    if kind == "section":
        # A section's own place is its heading: the lines below are its records' or its text's.
        item.places = [(p._replace(end_line=p.line), name) for p, _ in item.places]
        opening = plain_text(rule.record["text"]).split("\n")[0]
        for index, position in enumerate(facts["text"]):
            item.places += _places(position, "" if index else opening)
    for number, copy in enumerate(facts["copies"], 1):
        item.parts.append(
            Item("copy", f"{id}/copy:{number}", _places(copy["position"], name), copy)
        )
    for number, erratum in enumerate(errata, 1):
        item.parts.append(Item("erratum", f"{id}/erratum:{number}", item.places[:1], erratum))
    return item


def _findings(provenance: Json) -> Iterator[tuple[str, Json]]:
    for diagnostic in provenance["diagnostics"]:
        kind = "info" if diagnostic["severity"] == "info" else "warning"
        yield "unplaced" if diagnostic["code"] == _UNPLACED else kind, diagnostic
    yield from (("repair", repair) for repair in provenance["repairs"])
    yield from (("furniture", furniture) for furniture in provenance["furniture"])


def _places(position: Json, words: str) -> list[tuple[Position, str]]:
    return [(Position(**position), words)] if position else []
