"""Write the collections inferred for a sheet as a profile that its author can edit."""

import json
import re
import unicodedata
from collections.abc import Iterator

from ruledex.core.version import FORMAT_VERSION
from ruledex.entries.model import Part
from ruledex.profiles.generic import Inferred, infer_collections
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.patterns import Pattern
from ruledex.profiles.schema import DIE_PATTERN
from ruledex.profiles.selecting import Select, with_selectors

_HEADER = """\
# Each collection selects entries and types their fields; the first one to select an entry has it.
# Rename the keys freely. `ruledex inspect` shows each entry's shape and labels, and what is unread.
# Types: text prose integer number boolean enum cost roll dice quantity object entries
# A field may add: list, required, default, min, max, values, pattern, column (the printed label).
# An enum refuses a value that it does not list; with type = "text", its list stays open.
# Every key is explained in ruledex's docs/profile-reference.md.
"""
_FOOTER = """\
# Words that let mechanics be read from the text:
# [vocabulary.stats]
# defense = ["Défense"]
"""
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def draft_profile(root: Part, name: str, title: str, language: str) -> str:
    lines = [_HEADER, f"format_version = {FORMAT_VERSION}", f"name = {quote(name)}"]
    lines += [f"title = {quote(title)}"] if title else []
    lines += [f"language = {quote(language)}", ""]
    for found, selects in with_selectors(infer_collections(root, language), language):
        lines += _collection(found, selects)
    return "\n".join([*lines, _FOOTER])


def quote(value: object) -> str:
    """JSON's strings and arrays are TOML's too."""
    text = json.dumps(value, ensure_ascii=False)
    if not unicodedata.is_normalized("NFC", text):  # a file's name must keep its exact characters
        text = "".join(char if char.isascii() else f"\\U{ord(char):08x}" for char in text)
    return text.replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else quote(key)


def _selector(select: Select) -> str:
    table: dict[str, object] = {
        "shape": select.shapes[0] if len(select.shapes) == 1 else select.shapes
    }
    if select.labels:
        table["labels"] = select.labels
    if select.name_column:
        table["name_column"] = select.name_column
    table |= {"section": _one_of(select.titles)} if select.titles else {}
    table |= {"name": _one_of(select.names)} if select.names else {}
    return _inline(table)


def _one_of(texts: tuple[str, ...]) -> str:
    """A pattern for any of these texts, whole."""
    escaped = [re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text) for text in texts]
    return f"^{escaped[0]}$" if len(escaped) == 1 else f"^({'|'.join(escaped)})$"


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
        yield from _field("fields", field)
    yield ""


def _field(place: str, field: FieldSpec) -> Iterator[str]:
    """A field on one line or, with parts or fields of its own, each key on a line."""
    table: dict[str, object] = {"label": field.label, "type": field.type}
    if field.derived_from:
        table["from"] = field.derived_from
    elif field.columns:
        table["column"] = field.columns[0]
    table |= {"source": field.source} if field.source != "label" else {}
    table |= {"signed": True} if field.signed else {}
    table |= {"list": True} if field.is_list else {}
    table |= {"pattern": field.pattern} if field.pattern else {}
    table |= {"values": field.values} if field.values else {}
    place = f"{place}.{_key(field.key)}"
    if not (field.fields or field.parts):
        yield f"{place} = {_inline(table)}"
        return
    yield from (f"{place}.{key} = {_value(value)}" for key, value in table.items())
    for name, inner in (("fields", field.fields), ("parts", field.parts)):
        for own in inner:
            yield from _field(f"{place}.{name}", own)


def _inline(table: dict[str, object]) -> str:
    return "{ " + ", ".join(f"{_key(key)} = {_value(value)}" for key, value in table.items()) + " }"


def _value(value: object) -> str:
    if isinstance(value, Pattern):
        # In single quotes, a backslash stands for itself.
        is_literal = "'" not in value.source and value.source.isprintable()
        return f"'{value.source}'" if is_literal else quote(value.source)
    if isinstance(value, dict):
        return _inline({key: spellings[0] for key, spellings in value.items()})
    return quote(value)
