"""Check a dataset: its schema, then the ids and references that no schema can."""

from collections import Counter
from collections.abc import Iterator

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.schemas import Schema, schema_problems
from ruledex.dataset.model import Data, Json, Record, all_records, named_entries
from ruledex.dataset.schema import any_dataset_schema, dataset_schema

_HINT = "Build the dataset again from its sheet; correct rules with errata, not in the JSON."


def dataset_errors(data: Json) -> list[Diagnostic]:
    """Everything that makes a parsed JSON value an invalid dataset."""
    # The strict schema comes from the definitions, so these must be sound first.
    return _schema_errors(data, any_dataset_schema()) or strict_errors(
        data, dataset_schema(data["profile"], data["definitions"])
    )


def strict_errors(data: Data, schema: Schema) -> list[Diagnostic]:
    return _schema_errors(data, schema) or [
        Diagnostic("error", code, message, _HINT) for code, message in _broken_links(data)
    ]


def dataset_warnings(data: Data) -> Iterator[Diagnostic]:
    """What a valid dataset says that it could not settle."""
    hint = "Correct the sheet, or add an erratum."
    for collection, record in _owners(data):
        for holder in _with_entries(data, collection, record):
            place = record["id"] if holder is record else f"{record['id']} › {holder['name']}"
            for key, text in holder.get("unparsed", {}).items():
                message = f"{place}: {key} did not parse: «{text}»"
                yield Diagnostic("warning", "unparsed-value", message, hint, record=record["id"])
        if record.get("variants"):
            message = f"{record['id']}: its copies disagree"
            yield Diagnostic("warning", "copies-disagree", message, hint, record=record["id"])


def _owners(data: Data) -> Iterator[tuple[str, Record]]:
    """Every record and section, with the name of its collection."""
    yield from all_records(data)
    yield from (("sections", section) for section in data["sections"])


def _with_entries(data: Data, collection: str, record: Record) -> list[Record]:
    definition = data["definitions"].get(collection)
    inside = named_entries(record, definition["fields"]) if definition else ()
    return [record, *(entry for _, entry in inside)]


def _schema_errors(data: Json, schema: Schema) -> list[Diagnostic]:
    return [
        Diagnostic("error", "schema", f"{problem.place}: {problem.message}", _HINT)
        for problem in schema_problems(data, schema)
    ]


def _broken_links(data: Data) -> Iterator[tuple[str, str]]:
    records = [record for _, record in all_records(data)]
    sections = data["sections"]
    owners = [*records, *sections]
    ids = Counter([*(owner["id"] for owner in owners), *(term["id"] for term in data["glossary"])])
    for id_, count in ids.items():
        if count > 1:
            yield "duplicate-id", f"the id {id_} is used {count} times"
    for key, owner in _owners(data):
        # A kept id starts with the collection that its rule was first in.
        if not owner["id"].startswith(f"{key}/") and "kept" not in owner.get("extra", ()):
            yield "misplaced-id", f"{owner['id']} is in {key}, so its id must start with {key}/"
        for reference in (r for own in _with_entries(data, key, owner) for r in own["refs"]):
            if reference["id"] not in ids:
                yield "broken-reference", f"{owner['id']} refers to the absent {reference['id']}"
    for term in data["glossary"]:
        for id_ in term["records"]:
            if id_ not in ids:
                yield "broken-reference", f"{term['id']} lists the absent {id_}"
    yield from _broken_outline(data, {record["id"]: record["section"] for record in records})
    for key, definition in data["definitions"].items():
        roll = definition.get("roll_table")
        field = definition["fields"].get(roll["field"]) if roll else None
        if roll and (field is None or field["type"] != "roll" or field.get("list")):
            yield "broken-reference", f"the roll table {key} has no roll field {roll['field']}"


def _broken_outline(data: Data, homes: dict[str, str]) -> Iterator[tuple[str, str]]:
    seen: set[str | None] = {None}
    unlisted = dict(homes)
    for section in data["sections"]:
        if section["parent"] not in seen:
            yield "broken-reference", f"{section['id']} has no parent {section['parent']} before it"
        seen.add(section["id"])
        for id_ in section["records"]:
            if unlisted.pop(id_, None) != section["id"]:
                yield "broken-reference", f"{section['id']} lists {id_}, which is not its record"
    for id_, home in unlisted.items():
        yield "broken-reference", f"{id_} is not listed by its section {home}"
