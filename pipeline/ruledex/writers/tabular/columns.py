"""Fields spread over typed columns, so that no cell holds JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from ruledex.dataset.model import Field, Json, is_object, parts_of
from ruledex.writers import prose
from ruledex.writers.values import number, show, wording

Cell = str | int | float | bool | None
ColumnType = Literal["string", "integer", "number", "boolean"]

_TYPES: dict[str, ColumnType] = {"integer": "integer", "number": "number", "boolean": "boolean"}
_STRING: Field = {"label": "", "type": "text"}


@dataclass(frozen=True, slots=True)
class Column:
    """`refers_to` is the key, in `tables`, of the table whose ids the cells hold.

    A `derived` column says again, as a typed value, what another one says in words.
    """

    name: str
    label: str
    cells: Sequence[Cell]
    type: ColumnType = "string"
    required: bool = False
    refers_to: str | None = None
    choices: Sequence[str] = ()
    least: float | None = None
    most: float | None = None
    delimiter: str | None = None
    derived: bool = False

    @property
    def is_key(self) -> bool:
        """Whether the cells are ids, which programs need and people do not."""
        return self.name == "id" or self.refers_to is not None


@dataclass(frozen=True, slots=True)
class Spreader:
    """Spreads a field over columns: a cost gives `cost`, `cost_min` and `cost_max`.

    With `for_people`, labels replace keys and there is no Markdown.
    """

    language: str
    for_people: bool

    def columns(self, name: str, field: Field, values: list[Json]) -> Iterator[Column]:
        """The columns of one field, given its value in each row."""
        if "derived_from" in field:
            own = cast(Field, {key: value for key, value in field.items() if key != "derived_from"})
            yield from (replace(c, derived=True) for c in self.columns(name, own, values))
        elif is_object(field):
            yield from self._object(name, field, values)
        elif field["type"] == "prose":
            texts = ["\n\n".join(v) if isinstance(v, list) else v or "" for v in values]
            yield Column(name, field["label"], [prose.to_plain(text) or None for text in texts])
            if not self.for_people:
                label = f"{field['label']} (Markdown)"
                yield Column(f"{name}_markdown", label, [text or None for text in texts])
        elif field.get("list"):
            yield self._list(name, field, values)
        else:
            yield self._scalar(name, field, values)

    def _object(self, name: str, field: Field, values: list[Json]) -> Iterator[Column]:
        printed: Field = {**_STRING, "label": field["label"]}
        for key, part in {"text": printed, **parts_of(field)}.items():
            if field.get("list"):
                part = {**part, "list": True}
            if key != "text":
                label = wording(self.language)["parts"].get(part["label"], part["label"])
                part = {**part, "label": f"{field['label']} ({label})", "derived_from": name}
            inner = [_part(value, key) for value in values]
            yield from self.columns(name if key == "text" else f"{name}_{key}", part, inner)

    def _list(self, name: str, field: Field, values: list[Json]) -> Column:
        rows = [[self._item(field, item) for item in _leaves(value)] for value in values]
        delimiter = "\n" if any(";" in item for row in rows for item in row) else "; "
        cells = [delimiter.join(row) if any(row) else None for row in rows]
        return Column(name, field["label"], cells, delimiter=delimiter)

    def _item(self, field: Field, item: Json) -> str:
        if self.for_people or item is None:
            return show(field, item, self.language)
        return item if isinstance(item, str) else program_text(item)

    def _scalar(self, name: str, field: Field, values: list[Json]) -> Column:
        if field["type"] in _TYPES:
            if field["type"] == "integer":  # JSON Schema takes 2.0 for an integer; CSV does not
                values = [int(value) if isinstance(value, float) else value for value in values]
            column = Column(name, field["label"], values, _TYPES[field["type"]])
            return replace(column, least=field.get("min"), most=field.get("max"))
        if self.for_people:
            values = [show(field, value, self.language) for value in values]
        is_closed = field["type"] == "enum" and not self.for_people
        choices = list(field.get("values", ())) if is_closed else []
        return Column(name, field["label"], [value or None for value in values], choices=choices)


def program_text(cell: Cell) -> str:
    """A cell as programs expect to find it in a text file."""
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return number(cell) if isinstance(cell, float) else str(cell)


def _part(value: Json, key: str) -> Json:
    if isinstance(value, list):
        return [_part(item, key) for item in value]
    return value.get(key) if value else None


def _leaves(value: Json) -> list[Json]:
    if not isinstance(value, list):
        return [] if value is None else [value]
    return [
        leaf for item in value for leaf in (_leaves(item) if isinstance(item, list) else [item])
    ]
