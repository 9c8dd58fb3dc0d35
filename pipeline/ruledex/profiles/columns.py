"""Infer the fields of a collection that has no profile, from what its entries print."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ruledex.core.language import phrases
from ruledex.core.words import slug
from ruledex.dataset.model import RESERVED_KEYS
from ruledex.entries.model import Entry, Value
from ruledex.profiles.inference import infer_type
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.printed import all_marks, outside_parts, printed_values
from ruledex.text.numerals import column_notation
from ruledex.text.phrases import is_blank

_LONGEST_KEY = 48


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


def infer_fields(entries: list[Entry], language: str) -> list[FieldSpec]:
    """A field for the qualifier, for each label in printed order, and for the note marks."""
    names = phrases("layout", language)["names"]
    labels: dict[str, str] = {}
    columns: defaultdict[str, list[Value]] = defaultdict(list)
    has_marks = False
    for first in entries:
        for entry in (first, *first.copies):
            has_marks = has_marks or bool(all_marks(entry))
            for key, value in printed_values(entry).items():
                labels.setdefault(key, value.label)
                if entry is first or value.parts:
                    columns[key].append(value)
    taken = set(RESERVED_KEYS)
    fields = []
    if printed := [entry.qualifier for entry in entries if entry.qualifier]:
        spec = _typed(free_key(names["qualifier"], taken), names["qualifier"], printed, language)
        fields.append(replace(spec, source="qualifier", signed=False))
    for key, label in labels.items():
        if any(value.parts for value in columns[key]):
            fields += _with_parts(label, columns[key], taken, language)
        else:
            fields.append(_typed(free_key(label, taken), label, _plain(columns[key]), language))
    if has_marks:
        label = names["marks"]
        fields.append(FieldSpec(free_key(label, taken), label, "text", "marks", is_list=True))
    return fields


def _plain(values: list[Value]) -> list[str]:
    return [text for value in values if not is_blank(text := value.plain)]


def _typed(key: str, label: str, printed: list[str], language: str) -> FieldSpec:
    notation = column_notation(printed, language)
    kind = infer_type(label, printed, notation)
    signed = kind in ("integer", "number") and any(text[0] == "+" for text in printed)
    return FieldSpec(key, label, kind, signed=signed, notation=notation)


def _with_parts(
    printed: str, column: list[Value], taken: set[str], language: str
) -> Iterator[FieldSpec]:
    """A field for a label's named entries and, before it, one for the text outside them.

    The one that most records have gets the plain key.
    """
    names = phrases("layout", language)["names"]
    label, columns = printed or names["parts"], () if printed else ("",)
    parts = [part for value in column for part in value.parts]
    are_usual = sum(bool(value.parts) for value in column) * 2 >= len(column)
    if rest := _plain([outside_parts(value) for value in column]):
        key = free_key(f"{label} {names['outside_parts']}" if are_usual else label, taken)
        spec = FieldSpec(key, label, "prose") if are_usual else _typed(key, label, rest, language)
        yield replace(spec, columns=columns)
    key = free_key(label if are_usual or not rest else f"{label} {names['parts']}", taken)
    own = tuple(infer_fields([_without_parts(part) for part in parts], language))
    yield FieldSpec(key, label, "entries", columns=columns, fields=own)


def _without_parts(part: Entry) -> Entry:
    """Parts go one level deep: those of a part stay in the text of its value."""
    return replace(part, values=[value._replace(parts=()) for value in part.values])
