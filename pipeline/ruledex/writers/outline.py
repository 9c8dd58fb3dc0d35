"""A dataset indexed for reading in printed order and for following its links."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from ruledex.core.words import slug, words
from ruledex.dataset.model import Data, Definition, Field, Record, Section, all_records
from ruledex.writers.prose import Link
from ruledex.writers.reading_order import is_resumed
from ruledex.writers.values import show_field, title_of


class Parts(NamedTuple):
    """A field of named entries. `opening` is the prose field printed between it and its label."""

    key: str
    label: str
    opening: str | None
    members: list[Record]


class Outline:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.language = data["language"]
        self.records = {record["id"]: record for _, record in all_records(data)}
        self.collection_of = {record["id"]: name for name, record in all_records(data)}
        self.sections = {section["id"]: section for section in data["sections"]}
        self.terms = {term["id"]: term for term in data["glossary"]}
        self.children: dict[str | None, list[str]] = defaultdict(list)
        for section in data["sections"]:
            self.children[section["parent"]].append(section["id"])
        self._mixed = {
            section["id"]
            for section in data["sections"]
            if len({r.get("category") for r in self._under_heading(section)}) > 1
        }
        self._part_fields: dict[str, dict[str, Field]] = {}
        self._terms_used: dict[str, list[Link]] = defaultdict(list)
        for term in data["glossary"]:
            for user in term["records"]:
                self._terms_used[user].append(Link("term", term["id"], term["term"]))

    def is_named_after(self, section: Section, record: Record) -> bool:
        """Whether the record comes first in the section, and its name is the section's title."""
        is_first = section["records"][0] == record["id"]
        return is_first and slug(record["name"]) == slug(section["title"] or "")

    def _under_heading(self, section: Section) -> list[Record]:
        records = (self.records[id] for id in section["records"])
        return [record for record in records if not self.is_named_after(section, record)]

    def definition(self, record: Record) -> Definition:
        return self.data["definitions"][self.collection_of[record["id"]]]

    def column_order(self, definition: Definition) -> list[str]:
        """The keys of a collection's table, `name` and `text` included.

        They are in printed order where a header shows it. Otherwise a roll goes before the name.
        """
        rolls = [key for key, field in definition["fields"].items() if field["type"] == "roll"]
        has_header = self.data["profile"] == "generic" and "name_label" in definition
        known = definition.get("columns", ["name"] if has_header else [*rolls[:1], "name"])
        before_text = known[:-1] if known[-1:] == ["text"] else known
        return list(dict.fromkeys([*before_text, "name", *definition["fields"], "text"]))

    def fields(self, item: Record | Section) -> dict[str, Field]:
        """The fields that a record, a part or a section can have."""
        if item["id"] in self._part_fields:
            return self._part_fields[item["id"]]
        found = self.data["definitions"].get(self.collection_of.get(item["id"], "sections"))
        return found["fields"] if found else {}

    def parts(self, record: Record) -> list[Parts]:
        """A record's named entries, field by field. Each can be shown as a record is."""
        fields, found = self.fields(record), []
        for key, field in fields.items():
            if field["type"] == "entries" and record.get(key):
                id = f"{record['id']} {key}"  # no real id has a space
                self._part_fields[id] = field.get("fields", {})
                self._terms_used[id] = self._terms_used[record["id"]]
                members = [part | {"id": id, "section": record["section"]} for part in record[key]]
                alike = (k for k, f in fields.items() if f["label"] == field["label"])
                opening = next((k for k in alike if fields[k]["type"] == "prose"), None)
                found.append(Parts(key, field["label"], opening, members))
        return found

    def is_note(self, id: str) -> bool:
        return id in self.records and self.definition(self.records[id]).get("role") == "notes"

    def title(self, section: Section) -> str:
        """As printed, or else the title of its records' collection. Empty for loose text."""
        if section["title"] or not section["records"] or is_resumed(section):
            return str(section["title"] or "")
        return self.definition(self.records[section["records"][0]])["title"]

    def resumed_title(self, section: Section) -> str:
        """The title to recall over rules that go on after a subsection; else nothing."""
        return self.title(self.sections[section["parent"]]) if is_resumed(section) else ""

    def name(self, id: str) -> str:
        """What people call a record, a section or a term."""
        if id in self.records:
            return str(self.records[id]["name"])
        return self.terms[id]["term"] if id in self.terms else self.title(self.sections[id])

    def headings(self) -> dict[str, int]:
        """The level, from 0, of each section that needs a heading, in printed order.

        A section needs none if it would only repeat the sheet's title or its parent's.
        """
        levels: dict[str, int] = {}
        below: dict[str | None, int] = {}
        previous = None
        for section in self.data["sections"]:
            title, parent = self.title(section), section["parent"]
            above = self.title(self.sections[parent]) if parent else title_of(self.data)
            level = below[section["id"]] = below.get(parent, 0)
            if title and not (parent == previous and words(title) == words(above)):
                levels[section["id"]] = level
                below[section["id"]] += 1
            previous = section["id"]
        return levels

    def unsaid(self, section: Section) -> list[str]:
        """The keys of the section's values that its title and its text do not already say.

        A profile reads a section's values from its text, so beside a text they would repeat it.
        """
        if section["text"] and self.data["profile"] != "generic":
            return []
        said = f" {' '.join(words(self.title(section) + ' ' + section['text']))} "
        return [
            key
            for key, field in self.fields(section).items()
            if f" {' '.join(words(show_field(section, key, field, self.language)))} " not in said
        ]

    def group(self, record: Record) -> str:
        """The record's category or collection, unless the section's heading stands for it."""
        section = self.sections[record["section"]]
        field = self.fields(record).get("category")
        label = show_field(record, "category", field, self.language) if field else ""
        if section["id"] in self._mixed and not self.is_named_after(section, record):
            title = self.definition(record)["title"]
            return label or ("" if self.data["profile"] == "generic" else title)
        if not label:
            return ""
        if self.data["profile"] != "generic":
            return "" if section["title"] else label
        titles = [self.title(section), self.data["title"]]
        while section["parent"]:
            section = self.sections[section["parent"]]
            titles.append(self.title(section))
        return "" if slug(label) in map(slug, titles) else label

    def runs(self, section: Section) -> list[tuple[str, list[Record]]]:
        """A section's records in printed order, grouped while their collection stays the same."""
        runs = groupby(section["records"], self.collection_of.__getitem__)
        return [(collection, [self.records[id] for id in ids]) for collection, ids in runs]

    def links(self, item: Record | Section) -> list[Link]:
        """The rules, notes and glossary terms that a record or a section mentions."""
        links = []
        for ref in item["refs"]:
            if ref["id"] in self.terms:
                links.append(Link("term", ref["id"], ref["text"]))
            else:
                kind = self.is_note(ref["id"])
                links.append(Link("note" if kind else "rule", ref["id"], ref["text"]))
        named = {link.id for link in links}
        return links + [term for term in self._terms_used[item["id"]] if term.id not in named]


def printed(fields: dict[str, Field]) -> dict[str, Field]:
    """The fields to show as values: no named entries, and nothing that another one spells out."""
    return {
        key: field
        for key, field in fields.items()
        if field["type"] != "entries" and "derived_from" not in field
    }


def gathered(data: Data) -> Data:
    """The dataset with untitled grids of one collection, cut up only to fit a page, made one."""
    outline = Outline(data)
    needed = {section["parent"] for section in data["sections"]}
    needed.update(id for term in data["glossary"] for id in term["records"])
    homes: dict[tuple[str | None, str], str] = {}
    members: dict[str, list[str]] = defaultdict(list)
    for id, section in outline.sections.items():
        home = id
        if section["records"] and not section["title"]:
            first = homes.setdefault((section["parent"], outline.title(section)), id)
            own = ("text", "unparsed", "variants", *outline.fields(section))
            home = id if id in needed or any(map(section.get, own)) else first
        members[home] += section["records"]
    if len(members) == len(outline.sections):
        return data
    home_of = {id: home for home, ids in members.items() for id in ids}
    result = data.copy()
    result["sections"] = [outline.sections[id] | {"records": ids} for id, ids in members.items()]
    result["collections"] = {
        name: [r | {"section": home_of.get(r["id"], r["section"])} for r in records]
        for name, records in data["collections"].items()
    }
    return result
