"""The filters that a collection's typed fields allow, and each record's values for them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.words import flat
from ruledex.dataset.model import Data, Field, Json, Record
from ruledex.writers.values import show

_FEWEST_RECORDS = 4
_MOST_CHOICES = 40
_MOST_STEPS = 15
_LONGEST_CHOICE = 40
_MOST_KINDS_LISTED = 12
_SIGNS = {"is": "=", "max": "≤", "min": "≥"}

_Values = list[list[float] | None]


class Option(NamedTuple):
    """A record passes if one of its values `is` the number, or has it as a `max` or a `min`."""

    test: str
    number: float
    label: str


class Filter(NamedTuple):
    """`for_all` says that some records have an empty list, which every choice lets through.

    `missing` says that some have no value.
    """

    key: str
    label: str
    options: list[Option]
    for_all: bool
    missing: bool


class Kind(NamedTuple):
    collection: str
    title: str
    size: int
    filters: list[Filter]


class Filters:
    def __init__(self, data: Data) -> None:
        self.kinds: list[Kind] = []
        self._language = data["language"]
        self._values: dict[str, list[list[float] | None]] = {}
        for name, records in data["collections"].items():
            definition = data["definitions"][name]
            if records and definition.get("role") != "notes":
                filters = self._filters(definition["fields"], records)
                self.kinds.append(Kind(name, definition["title"], len(records), filters))
        # The main kinds of a book come first, since a phone shows only two or three at once.
        if len(self.kinds) > _MOST_KINDS_LISTED:
            self.kinds.sort(key=lambda kind: -kind.size)
        self.largest = self.kinds[:_MOST_KINDS_LISTED]

    def values(self, id: str) -> str:
        """As JSON, a record's numbers for each filter of its collection; null if it has none."""
        return json.dumps(self._values.get(id, []), separators=(",", ":"))

    def _filters(self, fields: dict[str, Field], records: list[Record]) -> list[Filter]:
        if len(records) < _FEWEST_RECORDS:
            return []
        filters = []
        for key, field, values in _columns(fields, records):
            options, numbers = self._scale(field, values) or self._choices(field, values)
            if len({tuple(found) for found in numbers if found is not None}) > 1:
                filters.append(Filter(key, field["label"], options, [] in numbers, None in numbers))
                for record, found in zip(records, numbers, strict=True):
                    self._values.setdefault(record["id"], []).append(found)
        return filters

    def _scale(self, field: Field, values: list[Json]) -> tuple[list[Option], _Values] | None:
        """Amounts to compare. A cost counts by the least that buys the rule."""
        kind = field["type"]
        if kind not in ("cost", "integer", "number", "quantity"):
            return None
        units = {""}
        if kind == "quantity":
            units = {item.get("unit") or "" for items in values for item in items or ()}
        if len(units) != 1:
            return None
        unit = units.pop()
        numbers: _Values = [
            [n for item in items or () if (n := _amount(item)) is not None] or None
            for items in values
        ]
        amounts = sorted({number for found in numbers for number in found or ()})
        steps = amounts[:: -(len(amounts) // -_MOST_STEPS) or 1]
        tests = ["max"] if kind == "cost" else ["max", "min"]
        if kind != "cost" and steps == amounts:
            tests.insert(0, "is")
        options = [
            Option(test, step, f"{_SIGNS[test]} {show(field, step, self._language)} {unit}".strip())
            for test in tests
            for step in steps
        ]
        return options, numbers

    def _choices(self, field: Field, values: list[Json]) -> tuple[list[Option], _Values]:
        """Values to pick from: those declared, or free text that takes few and short forms."""
        labels = self._labels(field, values)
        used = [label for found in labels for label in found or () if label]
        declared = list(field.get("values", {}).values())
        if field["type"] == "boolean":
            declared = [show(field, value, self._language) for value in (True, False)]
        rank = {label: index for index, label in enumerate(declared)}
        choices = sorted(set(used), key=lambda text: (rank.get(text, len(rank)), flat(text), text))
        if not (declared or field.get("list") or len(choices) * 2 <= len(used)):
            return [], []
        too_wide = len(choices) > _MOST_CHOICES or any(len(c) > _LONGEST_CHOICE for c in choices)
        if too_wide and not declared:
            return [], []
        numbers = {label: index for index, label in enumerate(choices)}
        return (
            [Option("is", index, label) for label, index in numbers.items()],
            [None if found is None else [numbers.get(x, -1) for x in found] for found in labels],
        )

    def _labels(self, field: Field, values: list[Json]) -> list[list[str] | None]:
        """Each record's values, with one spelling for those that mean the same: the commonest."""
        parts = _stated_parts(field, values)

        def meaning(item: Json) -> str:
            shown = flat(show(field, item, self._language))
            return repr([item.get(key) for key in parts]) if parts else shown

        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for item in (item for items in values for item in items or ()):
            spellings[meaning(item)][show(field, item, self._language)] += 1
        # Of `1` and `1 (once a turn)`, the shorter stands for both.
        best = {
            key: min(found, key=lambda text: (len(text), -found[text], text.isupper()))
            for key, found in spellings.items()
        }
        return [items and [best[meaning(item)] for item in items] for items in values]


def _columns(fields: dict[str, Field], records: list[Record]) -> Iterator[tuple[str, Field, Json]]:
    """Each field to filter by, with its values. An object of numbers goes by its first."""
    for key, field in fields.items():
        if "role" in field or field["type"] in ("prose", "roll", "entries"):
            continue
        values = [_items(record.get(key)) for record in records]
        parts = _stated_parts(field, values)
        if parts and all(part["type"] in ("integer", "number") for part in parts.values()):
            first = next(iter(parts))
            values = [items and [item[first] for item in items] for items in values]
            field = {**parts[first], "label": field["label"]}
        yield key, field, values


def _stated_parts(field: Field, values: list[Json]) -> dict[str, Field]:
    """The parts that every value of an object has, which make its meaning whatever its wording."""
    parts = field.get("parts", {}) if field["type"] == "object" else {}
    items = [item for found in values for item in found or ()]
    return {
        key: part
        for key, part in parts.items()
        if not part.get("list") and all(item.get(key) is not None for item in items)
    }


def _items(value: Json) -> list[Json] | None:
    return value if value is None or isinstance(value, list) else [value]


def _amount(item: Json) -> float | None:
    found: float | None = item.get("value", item.get("min")) if isinstance(item, dict) else item
    return found
