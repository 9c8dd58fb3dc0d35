"""The dataset in printed order, as the headings and the runs of records that the page shows."""

from itertools import groupby
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.dataset.model import Definition, Record
from ruledex.writers.html.layouts import Layout, layout_of
from ruledex.writers.html.rules import Presenter, Rule, Value
from ruledex.writers.outline import Outline, printed

_CONTENTS_DEPTH = 3
# In rules.
_BOOK = 300
_LONG_TABLE = 100
_GROUP = 12
_FEWEST_SCORES = 4
# In characters.
_WIDE_CELL = 18
_SCORE_LABEL = 4
_SCORE = 9


class Group(NamedTuple):
    """The rules of one category. In a book, a long one is cut up, and its title shown once."""

    title: str
    rules: list[Rule]
    goes_on: bool = False


class Run(NamedTuple):
    """Neighbouring records of one collection.

    `columns` has the label of each column of a table, `name` and `text` included, and `listed`
    names the fields that have none. `widths` is set for a table so long that a browser must not
    measure it: it is a value of `grid-template-columns`.
    """

    collection: str
    definition: Definition
    title: str
    layout: Layout
    columns: dict[str, str]
    listed: list[str]
    widths: str
    groups: list[Group]

    def facts(self, rule: Rule) -> list[Value]:
        """The values that have no column. A flag that is not set goes without saying."""
        shown = (rule.values.get(key) for key in self.listed)
        return [value for value in shown if value and value.kind != "no"]

    def stat_block(self, rule: Rule) -> list[tuple[str, list[Value]]]:
        """Those that are not prose, in stretches: `scores`, set as one row, and the others."""
        found: list[tuple[str, list[Value]]] = []
        facts = (value for value in self.facts(rule) if value.kind != "prose")
        for are_short, group in groupby(
            sorted(facts, key=lambda v: v.kind != "subtitle"), _is_score
        ):
            values = list(group)
            style = "scores" if are_short and len(values) >= _FEWEST_SCORES else ""
            if found and found[-1][0] == style:
                found[-1][1].extend(values)
            else:
                found.append((style, values))
        return found


def _is_score(value: Value) -> bool:
    """`FOR 16 (+3)`, `M 4`."""
    is_short = len(value.label) <= _SCORE_LABEL and len(value.html) <= _SCORE
    return is_short and value.kind in ("plain", "unparsed")


class Chapter(NamedTuple):
    """A section. `title` is empty where a heading would say nothing new.

    `resumes` is the title of its parent, if its rules go on from there after a subsection.
    """

    title: str
    depth: int
    intro: Rule
    facts: list[Value]
    runs: list[Run]
    resumes: str

    @property
    def names_its_rule(self) -> bool:
        """Whether the first rule has the heading's name and follows it at once."""
        if not (self.title and self.runs) or self.intro.text or self.runs[0].columns:
            return False
        return slug(self.runs[0].groups[0].rules[0].record["name"]) == slug(self.title)


def is_book(outline: Outline) -> bool:
    """Whether the page is so long that its contents fold, and it is laid out as it is read."""
    return len(outline.records) + len(outline.sections) > _BOOK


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
        intro = presenter.rule(section)
        unsaid = (intro.values.get(key) for key in outline.unsaid(section))
        facts = [value for value in unsaid if value and value.kind != "no"]
        runs = outline.runs(section)
        resumes = outline.resumed_title(section)
        # The rule that the heading names needs no caption, nor does it call for any after it.
        opening = int(bool(runs) and outline.is_named_after(section, runs[0][1][-1]))
        shares = (title or resumes) if len(runs) - opening > 1 else None
        laid_out = [
            _run(presenter, name, records, layouts[name], shares if rank >= opening else None)
            for rank, (name, records) in enumerate(runs)
        ]
        depth = levels.get(section["id"], 0)
        found.append(Chapter(title, depth, intro, facts, laid_out, resumes))
    return found


def contents(chapters: list[Chapter]) -> list[tuple[Chapter, list[Chapter]]]:
    """Each outermost chapter, with those inside it that the contents list."""
    found: list[tuple[Chapter, list[Chapter]]] = []
    for chapter in chapters:
        if chapter.title and (not found or chapter.depth == 0):
            found.append((chapter, []))
        elif chapter.title and chapter.depth < _CONTENTS_DEPTH:
            found[-1][1].append(chapter)
    return found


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
    shown = {
        key: field["label"] for key, field in printed(definition["fields"]).items() if key in used
    }
    listed = [key for key in shown if layout.style != "table" or key in layout.rare]
    columns = {}
    if layout.style == "table":
        labels = {key: field["label"] for key, field in definition["fields"].items()}
        labels |= {key: str(definition.get(f"{key}_label", "")) for key in ("name", "text")}
        wanted = {"name", layout.lead, *shown} - {*listed}
        wanted |= {"text"} if any(rule.text or rule.variants for rule in rules) else set()
        if layout.lead and all(_is_named_by(rule, layout.lead) for rule in rules):
            wanted.remove(layout.lead)
            labels["name"] = labels[layout.lead]
        columns = {key: labels[key] for key in outline.column_order(definition) if key in wanted}
    titled = shares is not None and slug(shares) != slug(definition["title"])
    title = (
        definition["title"] if titled and slug(groups[0].title) != slug(definition["title"]) else ""
    )
    is_long = is_book(outline) and len(rules) > (_LONG_TABLE if columns else _GROUP)
    if is_long:
        groups = [
            Group(group.title, group.rules[at : at + _GROUP], goes_on=at > 0)
            for group in groups
            for at in range(0, len(group.rules), _GROUP)
        ]
    widths = _widths(columns, rules) if is_long else ""
    return Run(name, definition, title, layout, columns, listed, widths, groups)


def _is_named_by(rule: Rule, key: str) -> bool:
    """Whether the row has no name but this value, such as its roll."""
    return key in rule.values and rule.values[key].html == rule.record["name"]


def _widths(columns: dict[str, str], rules: list[Rule]) -> str:
    """Each column's least width and its share of the rest, from the usual length of its cells."""
    tracks = []
    for key, label in columns.items():
        cells = (
            r.values[key].html.striptags() if key in r.values else r.record.get(key) for r in rules
        )
        lengths = sorted(len(str(cell or "")) for cell in cells)
        usual = max(lengths[len(lengths) * 9 // 10], *map(len, label.split()), 1)
        tracks.append(f"minmax({min(usual, _WIDE_CELL) + 4}ch, {usual}fr)")
    return " ".join(tracks)
