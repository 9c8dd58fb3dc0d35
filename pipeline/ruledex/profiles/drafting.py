"""Write the collections inferred for a sheet as a profile that its author can edit."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from ruledex.core.version import FORMAT_VERSION
from ruledex.core.words import slug
from ruledex.entries.model import Part
from ruledex.profiles.generic import Inferred, infer_collections
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.printed import printed_values
from ruledex.profiles.schema import DIE_PATTERN
from ruledex.profiles.selecting import Select, with_selectors
from ruledex.text.phrases import is_blank, word_count

_HEADER = """\
# Each collection selects entries and types their fields; the first one to select an entry has it.
# Rename the keys freely. `ruledex inspect` shows each entry's shape and labels, and what is unread.
# Types: text prose integer number boolean enum cost roll dice quantity object entries
# A field may add: list, required, default, min, max, values, pattern, column (the printed label).
# Every key is explained in ruledex's docs/profile-reference.md.
"""
_FOOTER = """\
# Words that let mechanics be read from the text:
# [vocabulary.stats]
# defense = ["Défense"]
"""
_MOST_ENUM_VALUES = 6


def draft_profile(root: Part, name: str, title: str, language: str) -> str:
    lines = [_HEADER, f"format_version = {FORMAT_VERSION}", f"name = {quote(name)}"]
    lines += [f"title = {quote(title)}"] if title else []
    lines += [f"language = {quote(language)}", ""]
    for found, selects in with_selectors(infer_collections(root, language)):
        lines += _collection(found, selects)
    return "\n".join([*lines, _FOOTER])


def quote(value: object) -> str:
    """JSON's strings and arrays are TOML's too."""
    text = json.dumps(value, ensure_ascii=False)
    if not unicodedata.is_normalized("NFC", text):  # a file's name must keep its exact characters
        text = "".join(char if char.isascii() else f"\\U{ord(char):08x}" for char in text)
    return text.replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if key.isascii() else quote(key)


def _selector(select: Select) -> str:
    table: dict[str, object] = {
        "shape": select.shapes[0] if len(select.shapes) == 1 else select.shapes
    }
    if select.labels:
        table["labels"] = select.labels
    if select.name_column:
        table["name_column"] = select.name_column
    if titles := [re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", title) for title in select.titles]:
        table["section"] = f"^{titles[0]}$" if len(titles) == 1 else f"^({'|'.join(titles)})$"
    return _inline(table)


def _collection(found: Inferred, selects: list[Select]) -> Iterator[str]:
    spec = found.collection
    yield f"# {len(found.members)} found, such as {quote(found.members[0][0].name)}"
    yield f"[collections.{_key(spec.key)}]"
    yield f"title = {quote(spec.title)}"
    select = ", ".join(map(_selector, selects))
    yield f"select = {select}" if len(selects) == 1 else f"select = [{select}]"
    if spec.die and re.match(DIE_PATTERN, spec.die):
        yield f"die = {quote(spec.die)}"
    if any(entry.joined for entry, _ in found.members):
        yield "joins = true"
    for field in spec.fields:
        yield from _enum_hint(field, found)
        yield from _field("fields", field)
    yield ""


def _field(place: str, field: FieldSpec) -> Iterator[str]:
    """A field on one line or, with fields of its own, each key on a line."""
    table: dict[str, object] = {"label": field.label, "type": field.type}
    table |= {"source": field.source} if field.source != "label" else {}
    table |= {"column": field.columns[0]} if field.columns else {}
    table |= {"signed": True} if field.signed else {}
    table |= {"list": True} if field.is_list else {}
    place = f"{place}.{_key(field.key)}"
    if not field.fields:
        yield f"{place} = {_inline(table)}"
        return
    yield from (f"{place}.{key} = {quote(value)}" for key, value in table.items())
    for own in field.fields:
        yield from _field(f"{place}.fields", own)


def _inline(table: dict[str, object]) -> str:
    return "{ " + ", ".join(f"{_key(key)} = {quote(value)}" for key, value in table.items()) + " }"


def _enum_hint(field: FieldSpec, found: Inferred) -> Iterator[str]:
    """A few short values that keep coming back are worth checking against a list."""
    if field.type != "text" or field.source != "label":
        return
    values = (printed_values(entry).get(field.column_keys[0]) for entry, _ in found.members)
    printed = [value.plain for value in values if value and not is_blank(value.plain)]
    # The commonest spelling of a value comes last, and so becomes its label.
    by_use = reversed(Counter(printed).most_common())
    labels = {slug(text): text for text, _ in by_use}
    distinct = {slug(text).replace("-", "_"): labels[slug(text)] for text in printed}
    # Values with numbers in them want a pattern rather than a list.
    short = all(word_count(text) <= 3 and slug(text) for text in distinct.values())
    named = short and not any(char.isdigit() for key in distinct for char in key)
    if named and 1 < len(distinct) <= min(_MOST_ENUM_VALUES, len(printed) / 2):
        yield f'# To refuse other values: type = "enum", values = {_inline({**distinct})}'
