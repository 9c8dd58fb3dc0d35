"""Which records and sections a correction adds, changes and removes.

Both datasets come from one reading of the file, so a record is known again by where it is printed.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.core.words import shorten
from ruledex.dataset.model import Field, Json, Record
from ruledex.engine import Compiled
from ruledex.writers.values import show_field

# These follow from the rest, and would make every record that cites a renamed one a change.
_DERIVED = ("id", "section", "parent", "records", "mechanics", "refs")


class Effect(NamedTuple):
    """`differences` has each label that changed, with its value before and after, shortened."""

    name: str
    position: Position
    differences: list[tuple[str, str, str]]


class _Shown(NamedTuple):
    name: str
    position: Position
    values: Record
    fields: dict[str, Field]


def effects(before: Compiled, after: Compiled, labels: dict[str, str]) -> dict[str, list[Effect]]:
    """By kind (`added`, `changed`, `removed`, and each with `sections_`), without the empty kinds.

    `labels` has the page's words for the keys that every record has.
    """
    found: dict[str, list[Effect]] = {}
    for prefix, listed in (("", _records), ("sections_", _sections)):
        old, new = list(listed(before)), list(listed(after))
        pairs = _pair(old, new, lambda shown: (shown.position, shown.name))
        pairs += _pair(old, new, lambda shown: (shown.position.file, shown.position.line))
        pairs.sort(key=lambda pair: (pair[1].position.file or "", pair[1].position.line))
        changes = ((b, list(_differences(a, b, labels, after.data["language"]))) for a, b in pairs)
        found[f"{prefix}added"] = [Effect(b.name, b.position, []) for b in new]
        found[f"{prefix}removed"] = [Effect(a.name, a.position, []) for a in old]
        found[f"{prefix}changed"] = [Effect(b.name, b.position, d) for b, d in changes if d]
    return {kind: listed for kind, listed in found.items() if listed}


def _records(compiled: Compiled) -> Iterator[_Shown]:
    data = compiled.data
    titles = {section["id"]: section["title"] for section in data["sections"]}
    for key, records in data["collections"].items():
        for record in records:
            values = _own(record) | {"collection": key, "section": titles[record["section"]]}
            start = _start(compiled.assembled.records[record["id"]])
            yield _Shown(record["name"], start, values, data["definitions"][key]["fields"])


def _sections(compiled: Compiled) -> Iterator[_Shown]:
    titles = {section["id"]: section["title"] for section in compiled.data["sections"]}
    for section in compiled.data["sections"]:
        if section["title"] or section["text"]:
            values = _own(section) | {"parent": titles.get(section["parent"])}
            start = _start(compiled.assembled.sections[section["id"]])
            yield _Shown(section["title"] or shorten(section["text"], 30), start, values, {})


def _start(origin: Json) -> Position:
    position = Position(**origin["position"])
    return position._replace(end_line=position.line)


def _own(record: Record) -> Record:
    return {key: _own_parts(value) for key, value in record.items() if key not in _DERIVED}


def _own_parts(value: Json) -> Json:
    is_parts = isinstance(value, list) and value and isinstance(value[0], dict)
    return [_own(part) for part in value] if is_parts else value


def _pair(
    old: list[_Shown], new: list[_Shown], key: Callable[[_Shown], Hashable]
) -> list[tuple[_Shown, _Shown]]:
    """Take out of both lists those that have the same key."""
    waiting = defaultdict(list)
    for shown in reversed(old):
        waiting[key(shown)].append(shown)
    pairs = [(waiting[key(shown)].pop(), shown) for shown in new if waiting[key(shown)]]
    taken = {id(shown) for pair in pairs for shown in pair}
    for side in (old, new):
        side[:] = [shown for shown in side if id(shown) not in taken]
    return pairs


def _differences(
    old: _Shown, new: _Shown, labels: dict[str, str], language: str
) -> Iterator[tuple[str, str, str]]:
    for key in old.values | new.values if old.values != new.values else ():
        if old.values.get(key) != new.values.get(key):
            field = new.fields.get(key) or old.fields.get(key)
            was, now = _said(old, key, language), _said(new, key, language)
            if was != now:
                yield field["label"] if field else labels.get(key, key), *_around_change(was, now)


def _said(shown: _Shown, key: str, language: str) -> str:
    value = shown.values.get(key)
    if isinstance(value, list) and value and isinstance(value[0], dict) and "name" in value[0]:
        return " ".join(f"{part['name']}: {part.get('text', '')}" for part in value)
    if key in shown.fields:
        return show_field(shown.values, key, shown.fields[key], language)
    listed = list(value.values()) if isinstance(value, dict) else value
    return ", ".join(map(str, listed)) if isinstance(listed, list) else str(listed or "")


def _around_change(was: str, now: str) -> tuple[str, str]:
    """Both texts from the last words that they open on alike: `… de 2 m`, `… de 3 m`."""
    old, new = was.split(), now.split()
    pairs = enumerate(zip(old, new, strict=False))
    same = next((at for at, (a, b) in pairs if a != b), min(len(old), len(new)))
    start = max(same - 2, 0)
    lead = "… " if start else ""
    return shorten(lead + " ".join(old[start:])), shorten(lead + " ".join(new[start:]))
