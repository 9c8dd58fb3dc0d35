"""The parts of a dataset that hold sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.dataset.model import Data, Field, Record


class Holder(NamedTuple):
    """A record or a section, with its collection's name and fields."""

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
        fields = definition["fields"] if definition else {}
        for record in records:
            yield Holder(collection, record, fields)


def texts(holder: Holder) -> Iterator[Text]:
    """Its `text`, its prose fields, and its text fields that are not a choice of labels."""
    if text := holder.record["text"]:
        yield Text(text, True)
    for key, field in holder.fields.items():
        is_free = field["type"] == "text" and "values" not in field and key != "category"
        role = field.get("role")
        if (is_free or field["type"] == "prose") and role != "notes":
            value = holder.record.get(key)
            for item in value if isinstance(value, list) else (value,):
                if item:
                    yield Text(item, not is_free, role == "aside")
