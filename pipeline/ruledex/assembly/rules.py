"""Entries placed in their collections, and the ids that they and their sections get."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.core.words import slug
from ruledex.dataset.model import Json
from ruledex.entries.model import Entry, Part, nearest_title, placed_entries, sole_heading
from ruledex.profiles.fields import Unparsed, read_field
from ruledex.profiles.generic import infer_collections
from ruledex.profiles.model import CollectionSpec, Profile
from ruledex.profiles.sources import read_entry, with_notations

_KEY = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)*")
_LONGEST_SLUG = 80


@dataclass(slots=True, eq=False)
class Rule:
    """An entry on its way to being a record. `heading` overrides the nearest one.

    `addresses` has the ids by which errata name it.
    """

    entry: Entry
    path: tuple[Part, ...]
    collection: CollectionSpec
    id: str = ""
    pin: str | None = None
    heading: str | None = None
    errata: list[dict[str, Json]] = field(default_factory=list)
    addresses: set[str] = field(default_factory=set)

    @property
    def section(self) -> str:
        return self.heading or nearest_title(self.path) or ""


def place(root: Part, profile: Profile, language: str) -> list[Rule]:
    """The entries that a collection takes, in printed order."""
    if profile.collections:
        taken: defaultdict[CollectionSpec, list[Entry]] = defaultdict(list)
        for entry, path in placed_entries(root):
            if spec := profile.collection_for(entry, path):
                taken[spec].append(entry)
        groups = [(with_notations(spec, own, language), own) for spec, own in taken.items()]
    else:
        inferred = infer_collections(root, language)
        groups = [(spec, [entry for entry, _ in members]) for spec, members in inferred]
    homes = {entry: spec for spec, entries in groups for entry in entries}
    return [Rule(e, path, homes[e]) for e, path in placed_entries(root) if e in homes]


class _Ids:
    """Hands out `name`, `name-2`, `name-3`, never one that something else wants as it is."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self._reserved = set(wanted)
        self._last: dict[str, int] = {}

    def take(self, wanted: str) -> str:
        number = self._last.get(wanted, 0) + 1
        while number > 1 and f"{wanted}-{number}" in self._reserved:
            number += 1
        self._last[wanted] = number
        return wanted if number == 1 else f"{wanted}-{number}"


def assign_ids(rules: list[Rule], language: str) -> list[Diagnostic]:
    prefixes: dict[object, str] = {}
    wanted = {rule: rule.pin or _natural_id(rule, language, prefixes) for rule in rules}
    ids = _Ids(wanted.values())
    firsts: dict[str, Position] = {}
    diagnostics = []
    for rule in sorted(rules, key=lambda rule: rule.pin is None):
        rule.id, position = ids.take(wanted[rule]), rule.entry.position
        first = firsts.setdefault(wanted[rule], position)
        if rule.id != wanted[rule]:
            message = f"«{rule.entry.name}» is also the name at {first}; this one is {rule.id}"
            hint = "Rename one of them, or pin its id with an erratum."
            diagnostics.append(
                Diagnostic("warning", "duplicate-id", message, hint, position, record=rule.id)
            )
    return diagnostics


def _natural_id(rule: Rule, language: str, prefixes: dict[object, str]) -> str:
    """`prefixes` remembers the start of the ids that the rules under one heading share."""
    spec = rule.collection.by_key.get("category")
    key = rule if spec and spec.source != "section" else (rule.collection, rule.section)
    if key not in prefixes:
        category = _category(rule, language)
        middle = [category if _KEY.fullmatch(category) else _part(category)] if category else []
        prefixes[key] = "/".join([rule.collection.key, *middle])
    return f"{prefixes[key]}/{_part(rule.entry.name)}"


def _category(rule: Rule, language: str) -> str | None:
    spec = rule.collection.by_key.get("category")
    value: str | None = None
    if spec and spec.source == "section":
        try:
            value = read_field(spec, rule.section, language).value
        except Unparsed:
            return None
    elif spec:
        reading = read_entry(rule.entry, rule.collection.fields, rule.section, language)
        value = reading.fields["category"]
    return value


def _part(text: str) -> str:
    """A name of signs alone, such as the note mark `*`, goes by their code points."""
    return slug(text)[:_LONGEST_SLUG].strip("-") or "-".join(f"u{ord(c):04x}" for c in text[:8])


def section_ids(root: Part, rules: list[Rule]) -> dict[Part, str]:
    """An id for every section that has a title or holds something."""
    title = sole_heading(root)
    collections = {rule.path[-1]: rule.collection.key for rule in reversed(rules)}
    wanted = dict(_wanted_sections(root, "sections", title, collections))
    ids = _Ids(wanted.values())
    return {part: ids.take(id_) for part, id_ in wanted.items()}


def _wanted_sections(
    part: Part, prefix: str, title: Part | None, collections: dict[Part, str]
) -> Iterator[tuple[Part, str]]:
    own = f"{prefix}/{_part(part.title) if part.title else collections.get(part, 'untitled')}"
    if part.title or not all(isinstance(item, Part) for item in part.items):
        yield part, own
    for item in part.items:
        if isinstance(item, Part):
            # The document's title stays out of ids, so that a new edition keeps them.
            inner = own if part.title and part is not title else prefix
            yield from _wanted_sections(item, inner, title, collections)
