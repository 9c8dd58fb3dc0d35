"""Load a dataset, look into it, and check it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.source import StrPath
from ruledex.dataset.loading import open_dataset, parse_json, read_dataset
from ruledex.dataset.model import Data, Json, Record, all_records, to_json_text
from ruledex.dataset.validation import dataset_errors, dataset_warnings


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

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and id in self._by_id

    def __getitem__(self, id: str) -> Record:
        """The record or section of this id; KeyError if there is none."""
        return self._by_id[id]

    def get(self, id: str) -> Record | None:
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
        known = [
            "id",
            "name",
            "aliases",
            "section",
            *self.data["definitions"][collection]["fields"],
        ]
        for key in values:
            if key not in known:
                hint = f"Try one of: {', '.join(known)}."
                raise RuledexError("unknown-field", f"{collection} has no field {key}", hint)
        return [
            record
            for record in self.data["collections"][collection]
            if all(_has(record.get(key), value) for key, value in values.items())
            and (where is None or where(record))
        ]

    def to_json(self) -> str:
        """The text of dataset.json."""
        return to_json_text(self.data)


def _has(found: Json, wanted: Json) -> bool:
    return bool(found == wanted or (isinstance(found, list) and wanted in found))


@dataclass(frozen=True)
class Validation:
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
