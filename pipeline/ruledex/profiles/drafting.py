"""Write the collections inferred for a sheet as a profile that its author can edit."""

import json
import re
from collections.abc import Iterator

from ruledex.core.version import FORMAT_VERSION
from ruledex.core.words import slug
from ruledex.document.phrases import is_blank, word_count
from ruledex.entries.model import Part, sole_heading
from ruledex.profiles.generic import Inferred, infer_collections, top_title
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.sources import printed_values

_HEADER = """\
# Each collection selects entries and types their fields; the first one to select an entry has it.
# Rename the keys freely. `ruledex inspect` shows each entry's shape and labels, and what is unread.
# Types: text prose integer number boolean enum cost roll dice quantity object
# A field may add: list, required, default, min, max, values, pattern, column (the printed label).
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
    inferred = infer_collections(root, language)
    tables = [(_selector(found, sole_heading(root)), found) for found in inferred]
    # A narrow selector must come before a wider one that would take its entries too.
    for select, found in sorted(tables, key=lambda pair: _width(pair[0], pair[1], root)):
        lines += _collection(found, select)
    return "\n".join([*lines, _FOOTER])


def quote(value: object) -> str:
    """JSON's strings and arrays are TOML's too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if key.isascii() else quote(key)


def _selector(found: Inferred, title: Part | None) -> dict[str, str | list[str]]:
    entry, path = found.members[0]
    shapes = found.collection.select[0].shapes
    select: dict[str, str | list[str]] = {"shape": shapes[0] if len(shapes) == 1 else list(shapes)}
    if columns := entry.columns:
        labels = [columns.name_label, *columns.labels, columns.text_label]
        select["labels"] = list(dict.fromkeys(filter(None, labels)))
    heading = top_title(path, title) if entry.columns is None else None
    if heading and entry.shape != "note":
        select["section"] = "^" + re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", heading) + "$"
    return select


def _width(select: dict[str, str | list[str]], found: Inferred, root: Part) -> int:
    entry, path = found.members[0]
    if entry.columns:
        return -len(select["labels"])
    title = sole_heading(root)
    is_loose = not any(part.title and part is not title for part in path)
    return int(is_loose) + ("section" not in select)


def _collection(found: Inferred, select: dict[str, str | list[str]]) -> Iterator[str]:
    spec = found.collection
    yield f"# {len(found.members)} found, such as {quote(found.members[0][0].name)}"
    yield f"[collections.{_key(spec.key)}]"
    yield f"title = {quote(spec.title)}"
    yield f"select = {_inline(select)}"
    if spec.die:
        yield f"die = {quote(spec.die)}"
    for field in spec.fields:
        table: dict[str, object] = {"label": field.label, "type": field.type}
        table |= {"source": field.source} if field.source != "label" else {}
        table |= {"list": True} if field.is_list else {}
        yield from _enum_hint(field, found)
        yield f"fields.{_key(field.key)} = {_inline(table)}"
    yield ""


def _inline(table: dict[str, object] | dict[str, str | list[str]]) -> str:
    return "{ " + ", ".join(f"{_key(key)} = {quote(value)}" for key, value in table.items()) + " }"


def _enum_hint(field: FieldSpec, found: Inferred) -> Iterator[str]:
    """A few short values that keep coming back are worth checking against a list."""
    if field.type != "text" or field.source != "label":
        return
    values = (printed_values(entry).get(field.column_keys[0]) for entry, _ in found.members)
    printed = [value.plain for value in values if value and not is_blank(value.plain)]
    distinct: dict[str, object] = {slug(text).replace("-", "_"): text for text in printed}
    short = all(word_count(text) <= 3 and slug(text) for text in printed)
    if short and 1 < len(distinct) <= min(_MOST_ENUM_VALUES, len(printed) / 2):
        yield f'# To refuse other values: type = "enum", values = {_inline(distinct)}'
