"""What the review lists beside the source: sections, records and findings, each with its place."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ruledex.core.diagnostics import DOUBT, WAIVED, Diagnostic, Position, Suggestion
from ruledex.dataset.model import Json, Record
from ruledex.document.markdown import plain_text
from ruledex.engine import Compiled
from ruledex.entries.model import Blocks
from ruledex.review.wording import quoted

# The kinds of item that a person should look at.
TO_CHECK = ("warning", "unplaced", "doubt")
# A page or a passage that gave nothing is worse than any doubt. Other warnings are about what was
# read, and are often many.
_GROSS = ("no-records", "pdf-", "-unread", "-lost")


@dataclass(eq=False)
class Item:
    """`kind` is a key of `kinds` in review.toml, and `facts` is its entry in the provenance.

    `places` has each position with the words that open it, if known. `parts` are a record's or a
    section's copies, errata and remarks, and `flags` the findings about it that are to be checked.
    """

    kind: str
    id: str
    places: list[tuple[Position, str]]
    facts: Json
    record: Record | None = None
    printed: Blocks = ()
    diagnostic: Diagnostic | None = None
    owner: "Item | None" = None
    parts: "list[Item]" = field(default_factory=list)
    flags: "list[Item]" = field(default_factory=list)

    @property
    def suggestion(self) -> Suggestion | None:
        """A doubt's correction, unless it only says that a record's name is a name."""
        suggested = self.diagnostic.suggestion if self.diagnostic else None
        name = self.owner.record.get("name") if self.owner and self.owner.record else None
        return None if suggested == (name, "name") else suggested


def dataset_items(compiled: Compiled) -> list[Item]:
    """Each section and then its records, in printed order."""
    data, provenance = compiled.data, compiled.provenance
    records = {record["id"]: record for own in data["collections"].values() for record in own}
    items = []
    for section in data["sections"]:
        items.append(_section(section, provenance["sections"][section["id"]]))
        for id in section["records"]:
            entry = compiled.assembled.rules[id].entry
            item = _item("record", records[id], provenance["records"][id])
            item.printed = entry.printed
            for copy, printing in zip(item.parts, entry.copies, strict=False):
                copy.printed = printing.printed if copy.kind == "copy" else ()
            items.append(item)
    return items


def findings(
    provenance: Json, diagnostics: Iterable[Diagnostic], items: list[Item]
) -> tuple[list[Item], list[Item]]:
    """What is to be checked, the worst first; and the repairs, furniture and loose remarks.

    A remark about a record becomes a part of it instead.
    """
    named = {item.id: item for item in items}
    to_check, loose = [], []
    for number, found in enumerate(diagnostics, 1):
        places = [(found.position, quoted(found.message))] if found.position else []
        item = Item(_kind(found), f"finding-{number}", places, found.to_json(), diagnostic=found)
        owner = item.owner = named.get(found.record or "")
        if owner:
            item.places = item.places or owner.places[:1]
            (owner.flags if item.kind in TO_CHECK else owner.parts).append(item)
        if item.kind in TO_CHECK:
            to_check.append(item)
        elif not owner:
            loose.append(item)
    for kind, key in (("repair", "repairs"), ("furniture", "furniture")):
        for number, facts in enumerate(provenance[key], 1):
            words = facts.get("text") or quoted(facts.get("detail", ""))
            loose.append(Item(kind, f"{kind}-{number}", _places(facts["position"], words), facts))
    return sorted(to_check, key=_gravity), loose


def with_parts(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from item.parts


def typed_parts(value: Json) -> str:
    """What a program gets from a typed value or a mechanic, beside the printed words."""
    if isinstance(value, list):
        return " ; ".join(filter(None, map(typed_parts, value)))
    if not isinstance(value, dict) or "refs" in value:  # a named entry is shown whole
        return ""
    parts = {key: part for key, part in value.items() if key not in ("text", "kind")}
    return " ".join(f"{key}={json.dumps(part, ensure_ascii=False)}" for key, part in parts.items())


def _kind(found: Diagnostic) -> str:
    if found.hint.startswith(WAIVED):
        return "waived"
    if found.code == DOUBT:
        return "doubt"
    if found.code == "unplaced-text":
        return "unplaced"
    return "info" if found.severity == "info" else "warning"


def _gravity(item: Item) -> tuple[int, str, int]:
    """Gross failures; doubts of a figure; other doubts by the text at stake; each other code."""
    code = item.facts["code"]
    if item.kind == "doubt":
        record = item.owner.record if item.owner else None
        is_figure = not item.suggestion and any(map(str.isdigit, quoted(item.facts["message"])))
        return 1 if is_figure else 2, code, -len(record["text"]) if record else 0
    return 0 if code.startswith(_GROSS) or code.endswith(_GROSS) else 3, code, 0


def _section(section: Record, facts: Json) -> Item:
    item = _item("section", section, facts)
    # A section's own place is its heading: the lines below are its records' or its text's.
    item.places = [(at._replace(end_line=at.line), words) for at, words in item.places]
    opening = plain_text(section["text"].partition("\n")[0])
    for index, position in enumerate(facts["text"]):
        item.places += _places(position, "" if index else opening)
    return item


def _item(kind: str, record: Record, facts: Json) -> Item:
    id, errata = record["id"], facts.get("errata", ())
    printed_names = (str(e["printed"]) for e in errata if e["key"] in ("name", "title"))
    name = next(printed_names, record.get("name") or record.get("title") or "")
    item = Item(kind, id, _places(facts["position"], name), facts, record)
    for number, copy in enumerate(facts["copies"], 1):
        item.parts.append(
            Item("copy", f"{id}/copy:{number}", _places(copy["position"], name), copy)
        )
    for number, position in enumerate(facts.get("joined", ()), 1):
        item.parts.append(Item("joined", f"{id}/joined:{number}", _places(position, name), {}))
    for number, erratum in enumerate(errata, 1):
        item.parts.append(Item("erratum", f"{id}/erratum:{number}", item.places[:1], erratum))
    return item


def _places(position: Json, words: str) -> list[tuple[Position, str]]:
    return [(Position(**position), words)] if position else []
