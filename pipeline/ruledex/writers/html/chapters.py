"""The dataset in printed order, as the headings and the runs of records that the page shows."""

from itertools import groupby
from typing import NamedTuple

from ruledex.core.words import slug, words
from ruledex.dataset.model import Definition, Record
from ruledex.writers.html.layouts import Layout, layout_of
from ruledex.writers.html.rules import Presenter, Rule, Value

_CONTENTS_DEPTH = 3
# A value as short as this, such as a number, can be in a text by chance.
_SHORT_PHRASE = 7


class Group(NamedTuple):
    title: str
    rules: list[Rule]


class Run(NamedTuple):
    """Neighbouring records of one collection.

    `columns` has the label of each field that has a column, and `listed` names the others.
    """

    collection: str
    definition: Definition
    title: str
    layout: Layout
    columns: dict[str, str]
    listed: list[str]
    has_text: bool
    groups: list[Group]

    def facts(self, rule: Rule) -> list[Value]:
        """The values that have no column. A flag that is not set goes without saying."""
        shown = (rule.values.get(key) for key in self.listed)
        return [value for value in shown if value and value.kind != "no"]


class Chapter(NamedTuple):
    """A section. `title` is empty where a heading would say nothing new."""

    title: str
    depth: int
    intro: Rule
    runs: list[Run]

    @property
    def in_contents(self) -> bool:
        return bool(self.title) and self.depth < _CONTENTS_DEPTH

    @property
    def facts(self) -> list[Value]:
        """The section's values, less the phrases that its own words spell out."""
        printed = _phrase(f"{self.title} {self.intro.record['text']}")

        def is_said(value: Value) -> bool:
            phrases = [_phrase(item) for item in value.html.striptags().split(", ")]
            return all(len(phrase) > _SHORT_PHRASE and phrase in printed for phrase in phrases)

        values = self.intro.values.values()
        return [value for value in values if value.kind != "no" and not is_said(value)]


def chapters(presenter: Presenter) -> list[Chapter]:
    outline = presenter.outline
    layouts = {
        name: layout_of(outline.data["definitions"][name], records, outline.language)
        for name, records in outline.data["collections"].items()
        if records
    }
    levels = outline.headings()
    found = []
    for section in outline.sections.values():
        title = outline.title(section) if section["id"] in levels else ""
        runs = outline.runs(section)
        laid_out = [
            _run(presenter, name, records, layouts[name], title if len(runs) > 1 else None)
            for name, records in runs
        ]
        depth = levels.get(section["id"], 0)
        found.append(Chapter(title, depth, presenter.rule(section), laid_out))
    return found


def _phrase(text: str) -> str:
    return f" {' '.join(words(text))} "


def _run(
    presenter: Presenter, name: str, records: list[Record], layout: Layout, shares: str | None
) -> Run:
    """`shares` is the heading of the section, if other collections stand under it too."""
    outline = presenter.outline
    definition = outline.data["definitions"][name]
    rules = [presenter.rule(record) for record in records]
    groups = [
        Group(title, list(alike))
        for title, alike in groupby(rules, lambda rule: outline.group(rule.record))
    ]
    hidden = {layout.lead, "category"}
    if len({group.title for group in groups}) < len(groups):
        # Categories that alternate are a column's values, not headings.
        groups, hidden = [Group("", rules)], {layout.lead}
    used = {key for rule in rules for key in rule.values} - hidden - layout.restated
    shown = {key: field["label"] for key, field in definition["fields"].items() if key in used}
    listed = [key for key in shown if layout.style != "table" or key in layout.rare]
    titled = shares is not None and slug(shares) != slug(definition["title"])
    return Run(
        name,
        definition,
        definition["title"] if titled else "",
        layout,
        {key: label for key, label in shown.items() if key not in listed},
        listed,
        any(rule.text or rule.variants for rule in rules),
        groups,
    )
