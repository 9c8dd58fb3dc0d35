"""A dataset as related tables: its collections, their parts, then what every dataset can have."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ruledex.dataset.mechanic_kinds import KINDS
from ruledex.dataset.model import Data, Field, Json, Record
from ruledex.writers.layout import variant_fields
from ruledex.writers.names import Names
from ruledex.writers.outline import Outline
from ruledex.writers.tabular.columns import Cell, Column, Spreader
from ruledex.writers.values import credits_of, show_field, title_of, wording

# The tables that are not collections have keys that no collection can have.
ENTRIES, SECTIONS, GLOSSARY, ABOUT = "/entries", "/sections", "/glossary", "/about"


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    title: str
    columns: list[Column]
    primary_key: Sequence[str] = ()

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)


def tables(data: Data, *, for_people: bool = False) -> dict[str, Table]:
    """Every table by a key. Collections come first, so that they get the first pick of names.

    People get names beside ids, and no empty table or column.
    """
    maker = _Maker(Outline(data), for_people)
    found = {name: maker.collection(name) for name in data["collections"]}
    found |= maker.parts()
    found |= {SECTIONS: maker.sections(), "/mechanics": maker.mechanics(), "/refs": maker.refs()}
    if data["glossary"]:
        found |= {GLOSSARY: maker.glossary(), "/uses": maker.uses()}
    if (variants := maker.variants()).columns[0].cells:
        found["/variants"] = variants
    if for_people:
        found = {key: _tidied(table) for key, table in found.items() if table.columns[0].cells}
    else:
        found[ENTRIES] = maker.entries()
    return found | {ABOUT: maker.about()}


def _tidied(table: Table) -> Table:
    """Without empty columns, and with the ids last."""
    kept = [c for c in table.columns if any(cell is not None for cell in c.cells)]
    kept.sort(key=lambda column: column.is_key)
    return replace(table, columns=kept)


def _table(name: str, title: str, columns: Iterable[Column], *key: str) -> Table:
    names = Names("{}_{}")
    return Table(name, title, [replace(c, name=names.claim(c.name)) for c in columns], key)


def _mechanic_fields() -> dict[str, Field]:
    """The keys of all kinds in one table, where a key may have a wider range than in its kind."""
    fields: dict[str, Field] = {}
    for keys in KINDS.values():
        for key, field in keys.items():
            fields[key] = _widened(key, field)
    return fields


def _widened(key: str, field: Field) -> Field:
    return {
        "label": key,
        "type": "text" if field["type"] == "enum" else field["type"],
        "list": field.get("list", False),
        "parts": {name: _widened(name, part) for name, part in field.get("parts", {}).items()},
    }


class _Maker:
    def __init__(self, outline: Outline, for_people: bool) -> None:
        self.outline, self.data, self.for_people = outline, outline.data, for_people
        self.words = wording(outline.language)
        self.spread = Spreader(outline.language, for_people).columns
        self.items = [*outline.records.values(), *self.data["sections"]]

    def collection(self, name: str) -> Table:
        definition, records = self.data["definitions"][name], self.data["collections"][name]
        columns = [
            self._ids(records),
            *self._names(records, definition.get("name_label", self.words["name"])),
            *self._content(records, definition["fields"], definition.get("text_label")),
            *self._pointer("section", [record["section"] for record in records], SECTIONS),
        ]
        return _table(name, definition["title"], columns, "id")

    def parts(self) -> dict[str, Table]:
        """A table for each field of named entries, such as `monstres_actions`."""
        return {
            f"{name}/{key}": self._parts(name, key, field)
            for name in self.data["collections"]
            for key, field in self.data["definitions"][name]["fields"].items()
            if field["type"] == "entries"
        }

    def _parts(self, collection: str, key: str, field: Field) -> Table:
        rows = [
            (record["id"], number, part)
            for record in self.data["collections"][collection]
            for number, part in enumerate(record.get(key) or (), 1)
        ]
        parts = [part for _, _, part in rows]
        columns = [
            *self._pointer("record", [id for id, _, _ in rows], collection),
            *self._numbers([number for _, number, _ in rows]),
            *self._names(parts, self.words["name"]),
            *self._content(parts, field.get("fields", {}), None),
        ]
        title = f"{self.data['definitions'][collection]['title']} – {field['label']}"
        return _table(f"{collection}_{key}", title, columns, "record", "number")

    def sections(self) -> Table:
        sections = self.data["sections"]
        fields = self.outline.fields(sections[0]) if sections else {}
        columns = [
            self._ids(sections),
            Column("title", self.words["title"], [self.outline.title(s) or None for s in sections]),
            *self._pointer("parent", [section["parent"] for section in sections], SECTIONS),
            *self._content(sections, fields, None),
        ]
        return _table("sections", self.words["sections"], columns, "id")

    def mechanics(self) -> Table:
        found, columns = self._children("mechanics")
        columns += [self._plain(key, [m[key] for m in found]) for key in ("kind", "text")]
        for key, field in _mechanic_fields().items():
            spread = list(self.spread(key, field, [mechanic.get(key) for mechanic in found]))
            columns += spread[1:] if field["type"] == "object" else spread  # it has no `text`
        return _table("mechanics", self.words["mechanics"], columns, "record", "number")

    def refs(self) -> Table:
        found, columns = self._children("refs")
        columns += self._pointer("target", [ref["id"] for ref in found], ENTRIES)
        columns.append(self._plain("text", [ref["text"] for ref in found]))
        return _table("refs", self.words["refs"], columns, "record", "number")

    def glossary(self) -> Table:
        terms = self.data["glossary"]
        columns = [self._ids(terms), self._plain("term", [term["term"] for term in terms])]
        return _table("glossary", self.words["glossary"], columns, "id")

    def uses(self) -> Table:
        pairs = [(t["id"], id) for t in self.data["glossary"] for id in dict.fromkeys(t["records"])]
        columns = self._pointer("term", [term for term, _ in pairs], GLOSSARY)
        columns += self._pointer("record", [record for _, record in pairs], ENTRIES)
        return _table("glossary_uses", self.words["uses"], columns, "term", "record")

    def variants(self) -> Table:
        rows = [
            (item["id"], number, field["label"] if self.for_people else key, shown or None)
            for item in self.items
            for number, variant in enumerate(item.get("variants", ()), 1)
            for key, field in variant_fields(self.outline, item, variant).items()
            for shown in [show_field(variant, key, field, self.outline.language)]
        ]
        columns = self._pointer("record", [row[0] for row in rows], ENTRIES)
        columns.append(Column("number", self.words["number"], [row[1] for row in rows], "integer"))
        columns.append(self._plain("key", [row[2] for row in rows]))
        columns.append(self._plain("value", [row[3] for row in rows]))
        return _table("variants", self.words["variants"], columns, "record", "number", "key")

    def entries(self) -> Table:
        """All ids in one table, since a foreign key cannot point into several."""
        ids = [*self.outline.records, *self.outline.sections, *self.outline.terms]
        homes = self.outline.collection_of | dict.fromkeys(self.outline.sections, "sections")
        columns = [
            Column("id", self.words["id"], ids, required=True),
            self._plain("collection", [homes.get(id, "glossary") for id in ids]),
            self._plain("name", [self.outline.name(id) or None for id in ids]),
        ]
        return _table("entries", self.words["entries"], columns, "id")

    def about(self) -> Table:
        rows = [(self.words["title"], title_of(self.data)), *credits_of(self.data)]
        if not self.for_people:
            keys = {self.words[key]: key for key in ("title", "authors", "edition", "licence")}
            rows = [(keys[label], value) for label, value in rows]
        columns = [
            self._plain(key, [row[at] for row in rows]) for at, key in enumerate(("key", "value"))
        ]
        return _table("about", self.words["about"], columns, "key")

    def _content(
        self, items: list[Record], fields: dict[str, Field], text_label: str | None
    ) -> Iterator[Column]:
        """Short values, then the text, then other prose."""
        text: Field = {"label": text_label or self.words["text"], "type": "prose"}
        ordered = sorted({"text": text, **fields}.items(), key=lambda f: f[1]["type"] == "prose")
        for key, field in ordered:
            values = [item.get(key) for item in items]
            if field["type"] == "entries":  # they have a table; people also get their names here
                if not self.for_people:
                    continue
                field = {"label": field["label"], "type": "text", "list": True}
                values = [[part["name"] for part in parts or ()] for parts in values]
            yield from self.spread(key, field, values)
            printed = [item.get("unparsed", {}).get(key) for item in items]
            if any(printed):
                label = f"{field['label']} ({self.words['unparsed']})"
                yield Column(f"{key}_unparsed", label, printed)

    def _children(self, key: str) -> tuple[list[Json], list[Column]]:
        """The items of every record's list and of its parts', and whose they are."""
        ids: list[str] = []
        numbers: list[int] = []
        places: list[tuple[Cell, Cell, Cell]] = []
        found: list[Json] = []
        for item in self.items:
            own: list[Json] = [(child, (None, None, None)) for child in item[key]]
            own += [
                (child, (parts.label if self.for_people else parts.key, number, part["name"]))
                for parts in self.outline.parts(item)
                for number, part in enumerate(parts.members, 1)
                for child in part[key]
            ]
            ids += [item["id"]] * len(own)
            numbers += range(1, len(own) + 1)
            found += [child for child, _ in own]
            places += [place for _, place in own]
        columns = [*self._pointer("record", ids, ENTRIES), *self._numbers(numbers)]
        if any(key for key, _, _ in places):
            keys, ranks, names = zip(*places, strict=True)
            columns += [Column("part_field", self.words["key"], keys), self._plain("part", names)]
            if not self.for_people:
                columns.append(Column("part_number", self.words["number"], ranks, "integer"))
        return found, columns

    def _numbers(self, numbers: Sequence[int]) -> list[Column]:
        """Each row's rank within its record, which people see from the order."""
        column = Column("number", self.words["number"], numbers, "integer", required=True)
        return [] if self.for_people else [column]

    def _names(self, items: list[Record], label: str) -> Iterator[Column]:
        aliases: Field = {"label": self.words["aliases"], "type": "text", "list": True}
        yield Column("name", label, [item["name"] for item in items])
        yield from self.spread("aliases", aliases, [item.get("aliases") for item in items])

    def _ids(self, items: Sequence[Json]) -> Column:
        return Column("id", self.words["id"], [item["id"] for item in items], required=True)

    def _plain(self, name: str, cells: Sequence[Cell]) -> Column:
        return Column(name, self.words[name], cells)

    def _pointer(self, name: str, ids: list[Json], table: str) -> list[Column]:
        column = Column(name, self.words[name], ids, required=name != "parent", refers_to=table)
        if not self.for_people:
            return [column]
        names = [(id and self.outline.name(id)) or None for id in ids]
        named = Column(f"{name}_name", column.label, names)
        label = f"{column.label} ({self.words['id'].lower()})"
        return [named] if table == SECTIONS else [named, replace(column, label=label)]
