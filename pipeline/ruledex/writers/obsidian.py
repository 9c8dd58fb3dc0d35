"""A folder for an Obsidian vault: a note for each rule, section and glossary term."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from ruledex.core.words import slug
from ruledex.dataset.model import Data, Field, Json, Record, Section, is_object, parts_of
from ruledex.document.markdown import escape
from ruledex.writers import prose
from ruledex.writers.layout import Layout, heading, paragraphs, pipe_table
from ruledex.writers.names import Names, file_stem, own_name
from ruledex.writers.outline import Outline, gathered
from ruledex.writers.prose import Link
from ruledex.writers.rolls import RollTable, roll_tables
from ruledex.writers.values import show, title_of

# Tags, mathematics, comments, highlights, block ids and Dataview's inline fields.
_OWN_SYNTAX = re.compile(r"[#$^]|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<=:):")
_WIKI_LINK = re.compile(r"(\[\[[^\[\]|\\]+)\|")
_LINK_IN_PROPERTY = re.compile(r"\[(?=\[)|\](?=\()")
_BRACKETS = re.compile(r"[()]")
_NOT_IN_YAML = re.compile("[\x7f-\x9f\u2060\u2028\u2029\ufeff\ufffe\uffff]")
_PLAIN_KEY = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][a-z0-9_-]*")
_OWN_KEYS = ("id", "name", "aliases", "tags", "section", "cssclasses", "publish")


def write_obsidian(data: Data) -> dict[str, bytes]:
    return {f"{path}.md": text.encode() for path, text in _Vault(gathered(data)).notes()}


def _quote(text: str) -> str:
    return _OWN_SYNTAX.sub(r"\\\g<0>", escape(text))


def _note(properties: dict[str, Json], parts: list[str]) -> str:
    """A note with its front matter, whose values are written as JSON, which is valid YAML."""
    lines = [
        f"{key if _PLAIN_KEY.fullmatch(key) else _yaml(key)}: {_yaml(_unlinked(key, value))}"
        for key, value in properties.items()
        if value not in (None, "", [])
    ]
    body = [
        _WIKI_LINK.sub(r"\1\\|", line) if line.lstrip("> ").startswith("|") else line
        for line in paragraphs(parts).split("\n")
    ]
    return "\n".join(["---", *lines, "---", "", *body, ""])


def _unlinked(key: str, value: Json) -> Json:
    """A property's text with an invisible joiner wherever Obsidian would take it for a link."""
    if isinstance(value, list):
        return [_unlinked(key, item) for item in value]
    is_text = isinstance(value, str) and key != "section"
    return _LINK_IN_PROPERTY.sub("\\g<0>\u2060", value) if is_text else value


def _yaml(value: Json) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _NOT_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _tag(text: str) -> str:
    tag = slug(text)
    return tag if tag.strip("0123456789") else f"_{tag}"  # a tag cannot be a number


class _Vault:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.outline = Outline(data)
        self.layout = Layout(self.outline, self._link, _quote)
        self.words = self.layout.words
        self.root = file_stem(own_name(data))
        self.paths = self._paths()

    def _paths(self) -> dict[str, str]:
        """Where each note goes. Links give the whole path, as a vault may hold several games."""
        outline, definitions = self.outline, self.data["definitions"]
        groups = [(self.words["sections"], [id for id in outline.sections if outline.name(id)])]
        groups.append((self.words["glossary"], list(outline.terms)))
        for name, records in self.data["collections"].items():
            groups.append((definitions[name]["title"], [record["id"] for record in records]))
        folders, paths = Names(taken=[f"{self.root}.md"]), {}
        for title, ids in groups:
            folder, stems = folders.claim(file_stem(title)) if ids else "", Names()
            for id in ids:
                paths[id] = folder, stems.claim(file_stem(outline.name(id)))
        # With kept ids, a note stays where it first was, since that is what links to it say.
        for id, item in (outline.sections | outline.records).items():
            if id in paths and (kept := item.get("extra", {}).get("kept")):
                folder = file_stem(kept["folder"]) if kept["folder"] else paths[id][0]
                paths[id] = folder, file_stem(kept["name"])
        # Dice Roller drops brackets from a path, and then finds no note.
        rolled = {id for id, s in outline.sections.items() if any(roll_tables(outline, s))}
        for id in rolled & paths.keys():
            paths[id] = paths[id][0], file_stem(_BRACKETS.sub("", paths[id][1]))
        unique = Names("{} {}")
        return {id: unique.claim("/".join((self.root, *path))) for id, path in paths.items()}

    def _path(self, id: str) -> str:
        """The path of an item's note; the front note's, for text under no heading."""
        return self.paths.get(id, f"{self.root}/{self.root}")

    def _link(self, link: Link, label: str) -> str:
        if link.id and "\\" in label:  # a wiki link's label cannot hold an escape
            label = f"[{label}]({quote(self._path(link.id))}.md)"
        elif link.id:
            label = f"[[{self._path(link.id)}|{label}]]"
        return f"({label})" if link.kind == "note" else label

    def notes(self) -> Iterator[tuple[str, str]]:
        yield f"{self.root}/{self.root}", self._front()
        for id, path in self.paths.items():
            if id in self.outline.records:
                yield path, self._record(self.outline.records[id])
            elif id in self.outline.sections:
                yield path, self._section(self.outline.sections[id])
            else:
                yield path, self._term(id)

    def _front(self) -> str:
        layout, data = self.layout, self.data
        parts = [heading(1, layout.text(title_of(data))), layout.credits()]
        contents = []
        levels: dict[str | None, int] = {}
        for section in data["sections"]:
            level = levels.get(section["parent"], 0)
            levels[section["id"]] = level + (section["id"] in self.paths)
            if section["id"] in self.paths:
                contents.append(f"{'    ' * level}- {layout.link_to(section['id'])}")
            else:
                parts += layout.introduction(section)
        if contents:
            parts += [heading(2, self.words["contents"]), "\n".join(contents)]
        if data["glossary"]:
            terms = " · ".join(map(layout.link_to, self.outline.terms))
            parts += [heading(2, self.words["glossary"]), terms]
        return _note({"title": title_of(data), **data["meta"], "tags": [_tag(self.root)]}, parts)

    def _record(self, record: Record) -> str:
        tag = f"{_tag(self.root)}/{_tag(self.outline.collection_of[record['id']])}"
        renamed = self.paths[record["id"]].rpartition("/")[2] != record["name"]
        properties = {
            "id": record["id"],
            "name": record["name"],
            "aliases": [record["name"]] * renamed + record.get("aliases", []),
            "tags": [tag],
            "section": f"[[{self._path(record['section'])}]]",
        }
        parts = [heading(1, self.layout.text(record["name"])), self.layout.card(record, skip=())]
        return _note(properties | self._properties(record), parts)

    def _properties(self, item: Record | Section) -> dict[str, Json]:
        keys = Names("{}_{}", _OWN_KEYS)
        properties = {}
        for key, field in self.outline.fields(item).items():
            for name, value in self._flat(key, field, item.get(key)):
                properties[keys.claim(name)] = value
            if key in item.get("unparsed", {}):
                properties[keys.claim(f"{key}_unparsed")] = item["unparsed"][key]
        return properties

    def _flat(self, key: str, field: Field, value: Json) -> Iterator[tuple[str, Json]]:
        """Obsidian has no nested properties: an object gives its printed text, then its parts."""
        if value is None or field["type"] == "prose":
            return
        if field["type"] == "entries":
            yield key, [part["name"] for part in value]
        elif field["type"] in ("integer", "number", "boolean"):
            yield key, value
        elif isinstance(value, list):
            yield key, [show(field, item, self.outline.language) for item in value]
        else:
            yield key, show(field, value, self.outline.language)
            for name, part in parts_of(field).items() if is_object(field) else ():
                yield from self._flat(f"{key}_{name}", part, value.get(name))

    def _section(self, section: Section) -> str:
        layout = self.layout
        parts = [heading(1, layout.text(self.outline.title(section)))]
        parts += layout.introduction(section)
        rolled = set()
        for number, table in enumerate(roll_tables(self.outline, section), 1):
            parts += self._rollable(table, "table" if number == 1 else f"table-{number}")
            rolled |= {result.record["id"] for result in table.results}
        for _, records in self.outline.runs(section):
            others = (record for record in records if record["id"] not in rolled)
            for category, group in groupby(others, self.outline.group):
                parts += [category and heading(2, layout.text(category)), layout.index(list(group))]
        children = [id for id in self.outline.children[section["id"]] if id in self.paths]
        parts.append("\n".join(f"+ {layout.link_to(id)}" for id in children))
        properties = {"id": section["id"], "tags": [f"{_tag(self.root)}/sections"]}
        return _note(properties | self._properties(section), parts)

    def _rollable(self, table: RollTable, block: str) -> list[str]:
        """A roll table for the Dice Roller plugin, with its block id and a roll.

        The plugin gives only the second column, so the name and the effect share it.
        """
        rows = [[f"dice: {table.formula}", self.words["result"]]]
        for low, high, record in table.results:
            facts = self.layout.facts(record, ["category", table.field])
            text = record["text"]
            if "\n" in text or prose.opens_list(text):
                text = escape(" ".join(prose.to_plain(text).split()))
            effect = self.layout.prose(text, self.outline.links(record))
            cell = " — ".join(filter(None, [self.layout.link_to(record["id"]), *facts, effect]))
            rows.append([str(low) if low == high else f"{low}-{high}", cell])
        note = self.paths[table.section["id"]]
        if _BRACKETS.search(self.root):  # Obsidian also finds a note by the end of its path
            note = note.partition("/")[2]
        return [pipe_table(rows), f"^{block}", f"`dice: [[{note}^{block}]]`"]

    def _term(self, id: str) -> str:
        term = self.outline.terms[id]
        users = [user for user in term["records"] if user in self.paths]
        parts = [heading(1, self.layout.text(term["term"]))]
        parts += [heading(2, self.words["used_by"])] if users else []
        parts.append("\n".join(f"- {self.layout.link_to(user)}" for user in users))
        return _note({"id": id, "tags": [f"{_tag(self.root)}/glossary"]}, parts)
