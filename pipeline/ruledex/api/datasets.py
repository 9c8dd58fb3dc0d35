"""Load a dataset, look into it, and check it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.source import StrPath
from ruledex.dataset.loading import open_dataset, parse_json, read_dataset
from ruledex.dataset.model import Data, Field, Json, Record, all_records, is_object, to_json_text
from ruledex.dataset.validation import dataset_errors, dataset_warnings

_OWN_FIELDS: dict[str, Field] = {
    key: {"label": key, "type": "text"} for key in ("id", "name", "aliases", "section")
}


@dataclass(frozen=True, repr=False)
class Dataset:
    """A valid dataset. `data` is dataset.json itself, and records are its dictionaries."""

    data: Data

    def __repr__(self) -> str:
        return f"<Dataset {self.data['title']!r}: {len(self)} records>"

    def __iter__(self) -> Iterator[Record]:
        return (record for _, record in all_records(self.data))

    def __len__(self) -> int:
        return sum(map(len, self.data["collections"].values()))

    @cached_property
    def _by_id(self) -> dict[str, Record]:
        return {item["id"]: item for item in (*self, *self.data["sections"])}

    def __contains__(self, item: object, /) -> bool:
        """Whether an id, or a record or section itself, is in the dataset."""
        if isinstance(item, dict):
            return self._by_id.get(item.get("id", "")) == item
        return isinstance(item, str) and item in self._by_id

    def __getitem__(self, id: str, /) -> Record:
        """The record or section of this id; KeyError if there is none."""
        return self._by_id[id]

    def get(self, id: str, /) -> Record | None:
        """The record or section of this id, or None."""
        return self._by_id.get(id)

    def filter(
        self, collection: str, where: Callable[[Record], bool] | None = None, /, **values: Json
    ) -> list[Record]:
        """A collection's records that pass `where` and have these values, in printed order.

        A list field has a value if it holds it: `filter("options", factions="ELFES")`.
        """
        if collection not in self.data["collections"]:
            hint = f"Try one of: {', '.join(self.data['collections'])}."
            raise RuledexError("unknown-collection", f"no collection is named {collection}", hint)
        fields = _OWN_FIELDS | self.data["definitions"][collection]["fields"]
        for key, value in values.items():
            if key not in fields:
                hint = f"Try one of: {', '.join(fields)}."
                raise RuledexError("unknown-field", f"{collection} has no field {key}", hint)
            _check_possible(key, fields[key], value)
        return [
            record
            for record in self.data["collections"][collection]
            if all(_has(record.get(key), value) for key, value in values.items())
            and (where is None or where(record))
        ]

    def to_json(self) -> str:
        """The text of dataset.json."""
        return to_json_text(self.data)


def _check_possible(key: str, field: Field, value: Json) -> None:
    """A value that the field can never have is a mistake, not an empty result."""
    if value is None or (field.get("list") and isinstance(value, list)):
        return
    if is_object(field) and not isinstance(value, dict):
        hint = f"Test one of its keys with a function: lambda record: record[{key!r}][…]."
        raise RuledexError("invalid-filter", f"{key} is an object, never {value!r}", hint)
    if field["type"] == "enum" and value not in (known := list(field.get("values", {}))):
        hint = f"Try one of: {', '.join(known)}."
        raise RuledexError("invalid-filter", f"{key} is never {value!r}", hint)


def _has(found: Json, wanted: Json) -> bool:
    return bool(found == wanted or (isinstance(found, list) and wanted in found))


@dataclass(frozen=True)
class Validation:
    """What `validate` found. Warnings leave a dataset valid."""

    diagnostics: tuple[Diagnostic, ...]

    @property
    def valid(self) -> bool:
        return not any(diagnostic.severity == "error" for diagnostic in self.diagnostics)


def load(path: StrPath) -> Dataset:
    """Open a dataset.json, or the folder that holds one. RuledexError if it is not valid."""
    return Dataset(read_dataset(open_dataset(path)))


def validate(dataset: StrPath | Dataset) -> Validation:
    """Check a dataset's schema, ids and references. RuledexError if it is not even JSON."""
    if isinstance(dataset, Dataset):
        name, data = "", dataset.data
    else:
        source = open_dataset(dataset)
        name, data = source.name, parse_json(source)
    findings = dataset_errors(data) or dataset_warnings(data)
    return Validation(tuple(replace(finding, file=name) for finding in findings))
