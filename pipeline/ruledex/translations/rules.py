"""A dataset as `align` sees it: whatever has a name, with its numbers and its signs."""

import re
from collections.abc import Iterator
from functools import cached_property

from ruledex.changes.tokens import Text, readable
from ruledex.core.words import slug
from ruledex.dataset.model import Data
from ruledex.identity.across_languages import Glossed
from ruledex.identity.items import SECTIONS, Item, read_side, rough
from ruledex.translations.glosses import measure_sign, word_signs
from ruledex.translations.measures import Measure, read_measures

# Where a translator prints the original name: `Boule de feu (Fireball)`, `Sommeil / Sleep`.
_NAME_BREAK = re.compile(r"[()\[\]/«»\"“”]| [-–—] |\b(?:VO|VF)\b ?:?")
_LONGEST_NAME = 60


class Rule(Glossed):
    """A record, a titled section or a part. `inner` has its parts and the rows of its table."""

    def __init__(self, item: Item, language: str, owner: "Rule | None" = None) -> None:
        super().__init__(item.collection, item.record, item.columns, item.parent)
        self.language, self.owner, self.label = language, owner, item.label
        self.inner = [Rule(part, language, self) for part in item.parts]
        self.is_part = owner is not None
        self.title = Text(self.bare_name)
        self.name_signs = (
            *word_signs(self.title, language),
            *(frozenset([measure_sign(measure)]) for measure in self._name_measures),
        )
        self.other_names = frozenset(filter(None, map(slug, self._other_names())))
        self.words = tuple(self._signs())
        self.values = ()

    @property
    def is_section(self) -> bool:
        return self.collection == SECTIONS

    @cached_property
    def texts(self) -> list[tuple[str, Text]]:
        """Each value that is not a list of parts, after its label."""
        keys = (key for key, field in self.columns.items() if field["type"] != "entries")
        printed = ((self.columns[key], rough(self.value(key))) for key in keys)
        return [(field["label"], Text(readable(text))) for field, text in printed if text]

    @cached_property
    def _name_measures(self) -> list[Measure]:
        return [m for m in read_measures(self.title, self.language) if not m.weak]

    @cached_property
    def measures(self) -> list[Measure]:
        found = (read_measures(text, self.language, label) for label, text in self.texts)
        return [*self._name_measures, *(measure for measures in found for measure in measures)]

    def _signs(self) -> Iterator[str]:
        yield from (sign for signs in self.name_signs for sign in sorted(signs))
        yield from (measure_sign(measure) for measure in self.measures if not measure.weak)
        for _, text in self.texts:
            yield from (sign for signs in word_signs(text, self.language) for sign in sorted(signs))
        for part in self.inner:
            yield from part.words

    def _other_names(self) -> Iterator[str]:
        """What it prints that may be its name in the other language."""
        yield from self.record.get("aliases", ())
        if len(pieces := _NAME_BREAK.split(self.name)) > 1:
            yield from pieces
        for _, text in self.texts:
            opening = text.plain.partition("\n")[0]
            if len(opening) <= _LONGEST_NAME:
                yield from _NAME_BREAK.split(opening)
            elif opening[0] in "([":
                yield _NAME_BREAK.split(opening)[1]


def read_rules(data: Data) -> list[Rule]:
    """The sections and records, then the parts: one version may have as a part what is a record.

    A section that only repeats the name of a record, to hold its table, is left out.
    """
    side, language = read_side(data), data["language"]
    records = [Rule(item, language) for item in side.records]
    parts = [part for record in records for part in record.inner]
    holders = {(record.parent, record.key): record for record in records}
    doubles = {}
    for section in side.sections:
        keys = (section.parent, section.key), (section, section.key)
        if holder := next((holders[key] for key in keys if key in holders), None):
            doubles[section] = holder
    for row in records:
        holder = doubles.get(row.parent) if row.parent else None
        # Under a mere heading with some prose, rows are rules in their own right.
        if holder and holder is not row and len(holder.texts) > 1:
            row.owner = holder
            holder.inner.append(row)
    sections = [Rule(s, language) for s in side.sections if s not in doubles or s.words]
    return [*sections, *records, *parts]
