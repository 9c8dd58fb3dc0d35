"""Infer the fields of a collection that has no profile, from what its entries print."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ruledex.core.language import phrases
from ruledex.core.words import slug
from ruledex.dataset.model import RESERVED_KEYS
from ruledex.entries.model import Entry, Value
from ruledex.profiles.choices import are_bulleted, as_choice, as_figures, as_lines, as_list
from ruledex.profiles.inference import count_strays, infer_notation, infer_type
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.printed import all_marks, is_subtitle, outside_parts, printed_values
from ruledex.profiles.splitting import (
    Namer,
    labelled_fields,
    quantity_parts,
    subtitle_fields,
    value_parts,
)
from ruledex.text.numerals import Notation
from ruledex.text.phrases import is_blank

_LONGEST_KEY = 48
# One odd value goes to `unparsed`. With more, the column may have a wider form than its type's.
_MANY_STRAYS = 2


def as_key(name: str) -> str:
    """`Temps d'incantation` gives `temps_d_incantation`."""
    return slug(name).replace("-", "_")[:_LONGEST_KEY].strip("_")


def free_key(name: str, taken: set[str]) -> str:
    """A key for a name, with a number after it if it is taken. It is taken from then on."""
    key = base = as_key(name) or "value"
    number = 1
    while key in taken:
        number += 1
        key = f"{base}_{number}"
    taken.add(key)
    return key


class _Column(NamedTuple):
    """The values under one label. Those of copies give no type, but an enum must know them."""

    label: str
    values: list[Value]
    in_copies: list[Value]


def infer_fields(entries: list[Entry], language: str, namer: Namer) -> list[FieldSpec]:
    """A field for the qualifier, for each label in printed order, and for the note marks."""
    columns: dict[str, _Column] = {}
    orders: dict[tuple[str, ...], None] = {}
    has_marks = False
    for first in entries:
        for entry in (first, *first.copies):
            has_marks = has_marks or bool(all_marks(entry))
            values = printed_values(entry)
            orders[tuple(values)] = None
            for key, value in values.items():
                own = columns.get(key) or columns.setdefault(key, _Column(value.label, [], []))
                (own.values if entry is first else own.in_copies).append(value)
    maker = _Maker(language, namer)
    if printed := [entry.qualifier for entry in entries if entry.qualifier]:
        others = [copy.qualifier for entry in entries for copy in entry.copies if copy.qualifier]
        spec = maker.typed(maker.names["qualifier"], printed, others)
        maker.add(replace(as_figures(spec, printed + others), source="qualifier", signed=False))
    for key in _in_printed_order(orders):
        maker.add_column(columns[key])
    if has_marks:
        maker.add(FieldSpec("", maker.names["marks"], "text", "marks", is_list=True))
    for own in columns.values():
        maker.split(own)
    return maker.fields


def _in_printed_order(orders: Iterable[tuple[str, ...]]) -> list[str]:
    """A label that the first rules lack goes before the one that follows it where it is printed."""
    merged: list[str] = []
    known: set[str] = set()
    for keys in orders:
        waiting: list[str] = []
        for key in keys:
            if key not in known:
                waiting.append(key)
            elif waiting:
                at = merged.index(key)
                merged[at:at], waiting = waiting, []
        merged += waiting
        known.update(keys)
    return merged


class _Maker:
    def __init__(self, language: str, namer: Namer) -> None:
        self.names: dict[str, str] = phrases("layout", language)["names"]
        self._language, self._namer = language, namer
        self.fields: list[FieldSpec] = []
        self._taken = set(RESERVED_KEYS)
        self._lines: dict[str, FieldSpec] = {}

    def add(self, spec: FieldSpec, name: str = "") -> None:
        self.fields.append(replace(spec, key=free_key(name or spec.label, self._taken)))

    def add_column(self, column: _Column) -> None:
        if any(value.parts for value in (*column.values, *column.in_copies)):
            self._add_entries(column.label, [*column.values, *column.in_copies])
        elif are_bulleted([*column.values, *column.in_copies]):
            self.add(as_lines(column.label))
        else:
            self.add(self.typed(column.label, _plain(column.values), _plain(column.in_copies)))
            self._lines[column.label] = self.fields[-1]

    def typed(self, label: str, printed: list[str], in_copies: list[str]) -> FieldSpec:
        """A field of numbers, of values in one form, of a few words, of lists, or else of text."""
        notation = infer_notation(label, printed, self._language)
        kind = infer_type(label, printed, notation)
        signed = kind in ("integer", "number") and any(text[0] == "+" for text in printed)
        spec = FieldSpec("", label, kind, signed=signed, notation=notation)
        if kind == "prose" or not printed:
            return spec
        everything = printed + in_copies
        may_split = kind == "text" or count_strays(kind, printed, notation) >= _MANY_STRAYS
        is_line = is_subtitle(label, self._language)
        if may_split and not is_line:
            parts = value_parts(everything, notation, self._namer)
            if parts := parts or (quantity_parts(notation) if kind == "quantity" else []):
                return replace(spec, type="object", signed=False, parts=_keyed(parts, {"text"}))
        if kind == "dice":
            return replace(spec, parts=self._after_dice(everything, notation))
        if kind == "text" and (choice := as_choice(spec, everything)).values:
            return choice
        return as_list(spec, everything, notation) if kind == "text" and not is_line else spec

    def _after_dice(self, printed: list[str], notation: Notation) -> tuple[FieldSpec, ...]:
        """The `tranchants` of `1d8 tranchants`."""
        parts = value_parts(printed, notation, self._namer)
        return _keyed([part for part in parts if part.values], {"text", "count", "sides", "bonus"})

    def split(self, column: _Column) -> None:
        """Give each value in a line a field of the record, right after the printed line's."""
        line = self._lines.get(column.label)
        if line is None or line.is_list or line.type not in ("text", "enum", "prose"):
            return
        printed = _plain(column.values + column.in_copies)
        if not line.notation or not printed:
            return
        if is_subtitle(column.label, self._language) and line.type != "prose":
            found = subtitle_fields(printed, line.notation, self._namer)
        else:
            found = labelled_fields(printed, line.notation)
        derived = [
            replace(
                spec,
                key=free_key(spec.label, self._taken),
                columns=(line.label,),
                derived_from=line.key,
            )
            for spec in found
        ]
        if derived:
            at = self.fields.index(line)
            whole = replace(line, type="text", values={}) if line.type == "enum" else line
            self.fields[at : at + 1] = whole, *_numbered(derived)

    def _add_entries(self, printed: str, column: list[Value]) -> None:
        """A field for a label's named entries and, before it, one for the text outside them.

        The one that most records have gets the plain key.
        """
        label, columns = printed or self.names["parts"], () if printed else ("",)
        are_usual = sum(bool(value.parts) for value in column) * 2 >= len(column)
        rest = _plain([outside_parts(value) for value in column])
        if rest and are_usual:
            spec = FieldSpec("", label, "prose", columns=columns)
            self.add(spec, f"{label} {self.names['outside_parts']}")
        elif rest:
            self.add(replace(self.typed(label, rest, []), columns=columns))
        parts = [_without_parts(part) for value in column for part in value.parts]
        own = tuple(infer_fields(parts, self._language, self._namer))
        name = label if are_usual or not rest else f"{label} {self.names['parts']}"
        self.add(FieldSpec("", label, "entries", columns=columns, fields=own), name)


def _plain(values: list[Value]) -> list[str]:
    return [text for value in values if not is_blank(text := value.plain)]


def _keyed(parts: list[FieldSpec], taken: set[str]) -> tuple[FieldSpec, ...]:
    keyed = [replace(part, key=free_key(part.key or part.label, taken)) for part in parts]
    return tuple(_numbered(keyed))


def _numbered(specs: list[FieldSpec]) -> Iterator[FieldSpec]:
    """The field of the key `type_2` is labelled `Type 2`."""
    for spec in specs:
        number = spec.key.rpartition("_")[2]
        yield replace(spec, label=f"{spec.label} {number}") if number.isdecimal() else spec


def _without_parts(part: Entry) -> Entry:
    """Parts go one level deep: those of a part stay in the text of its value."""
    return replace(part, values=[value._replace(parts=()) for value in part.values])
