"""The parts of a dataset that hold sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.dataset.model import Data, Field, Record, named_entries


class Holder(NamedTuple):
    """A record or a section, with its collection's name and the fields that hold words."""

    collection: str
    record: Record
    fields: dict[str, Field]

    @property
    def section(self) -> str:
        section: str = self.record["id" if self.collection == "sections" else "section"]
        return section


class Text(NamedTuple):
    """`is_aside` is for flavour text and worked examples, which state no rule."""

    value: str
    is_markdown: bool
    is_aside: bool = False


def holders(data: Data) -> Iterator[Holder]:
    """Every record, then every section."""
    for collection, records in (*data["collections"].items(), ("sections", data["sections"])):
        definition = data["definitions"].get(collection)
        defined = definition["fields"].items() if definition else ()
        fields = {key: field for key, field in defined if _holds_words(key, field)}
        for record in records:
            yield Holder(collection, record, fields)


def _holds_words(key: str, field: Field) -> bool:
    """Prose, named entries, or printed words: no profile's keys, and nothing derived."""
    is_printed = all(value == label for value, label in field.get("values", {}).items())
    is_free = field["type"] in ("text", "enum") and is_printed and key != "category"
    return (is_free or field["type"] in ("prose", "entries")) and "derived_from" not in field


def parts(holder: Holder) -> Iterator[Holder]:
    """The named entries of a record, such as a monster's actions."""
    for key, part in named_entries(holder.record, holder.fields):
        own = holder.fields[key].get("fields", {})
        yield Holder(holder.collection, part, {k: f for k, f in own.items() if _holds_words(k, f)})


def texts(holder: Holder) -> list[Text]:
    """Its `text`, then the values of its fields, note marks aside."""
    record = holder.record
    found = [Text(record["text"], True, False)] if record["text"] else []
    for key, field in holder.fields.items():
        if field["type"] == "entries":
            continue
        if (value := record.get(key)) and (role := field.get("role")) != "notes":
            for item in value if isinstance(value, list) else (value,):
                found.append(Text(item, field["type"] == "prose", role == "aside"))
    return found
