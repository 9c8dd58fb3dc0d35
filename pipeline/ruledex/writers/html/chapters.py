"""Lay the dataset out in printed order, choosing for each collection a table, cards or a list."""

from collections.abc import Iterator
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.dataset.model import Definition, Record, Section
from ruledex.writers.html.rules import Presenter, Rule, Value
from ruledex.writers.outline import Outline
from ruledex.writers.values import show_field

# In characters: what fits a badge, a table's cell on average and at most, and a card on average.
_BADGE = 9
_CELL = 45
_LONGEST_CELL = 240
_CARD = 1_200
_CONTENTS_DEPTH = 3


class Layout(NamedTuple):
    """`style` is `notes`, `table`, `cards` or `list`. `lead` is a field shown before the name."""

    style: str
    lead: str | None = None


class Group(NamedTuple):
    title: str
    rules: list[Rule]


class Run(NamedTuple):
    """Neighbouring records of one collection. `columns` has the label of each field to show."""

    collection: str
    definition: Definition
    title: str
    layout: Layout
    columns: dict[str, str]
    has_text: bool
    groups: list[Group]

    def facts(self, rule: Rule) -> list[Value]:
        """The values to show outside a table, where a flag that is not set goes without saying."""
        shown = (rule.values.get(key) for key in self.columns)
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


def chapters(presenter: Presenter) -> list[Chapter]:
    outline = presenter.outline
    layouts = {
        name: _layout(outline.data["definitions"][name], records, outline.language)
        for name, records in outline.data["collections"].items()
        if records
    }
    found = []
    for section, title, depth in _headings(outline):
        runs = outline.runs(section)
        laid_out = [
            _run(presenter, name, records, layouts[name], title if len(runs) > 1 else None)
            for name, records in runs
        ]
        found.append(Chapter(title, depth, presenter.rule(section), laid_out))
    return found


def _headings(outline: Outline) -> Iterator[tuple[Section, str, int]]:
    """Each section with the heading that it shows, if any, and its depth."""
    levels = outline.headings()
    title, depth = "", 0
    for section in outline.data["sections"]:
        # Two untitled grids of the same cards read as one.
        goes_on = not section["title"] and outline.title(section) == title
        if section["id"] in levels and not goes_on:
            title, depth = outline.title(section), levels[section["id"]]
            yield section, title, depth
        else:
            yield section, "", depth


def _layout(definition: Definition, records: list[Record], language: str) -> Layout:
    if definition.get("role") == "notes":
        return Layout("notes")
    fields = definition["fields"]
    sizes = {
        key: [len(show_field(record, key, field, language)) for record in records]
        for key, field in fields.items()
        if key != "category" and field.get("role") != "notes"
    }
    sizes = {key: lengths for key, lengths in sizes.items() if any(lengths)}
    facts = [key for key in sizes if fields[key].get("role") != "aside"]
    badges = (key for key in facts if fields[key]["type"] in ("cost", "roll"))
    lead = next((key for key in badges if max(sizes[key]) <= _BADGE), None)
    texts = [len(record["text"]) for record in records]
    if len(records) > 1 and facts and len(facts) == len(sizes) and _are_cells(sizes, texts):
        return Layout("table", lead if lead and fields[lead]["type"] == "roll" else None)
    cards = any(key != lead for key in facts) and fmean(texts) <= _CARD
    return Layout("cards" if cards else "list", lead)


def _are_cells(sizes: dict[str, list[int]], texts: list[int]) -> bool:
    columns = [*sizes.values(), texts]
    return all(fmean(column) <= _CELL and max(column) <= _LONGEST_CELL for column in columns)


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
    shown = {key for rule in rules for key in rule.values} - hidden
    titled = shares is not None and slug(shares) != slug(definition["title"])
    return Run(
        name,
        definition,
        definition["title"] if titled else "",
        layout,
        {key: field["label"] for key, field in definition["fields"].items() if key in shown},
        any(rule.text or rule.variants for rule in rules),
        groups,
    )
