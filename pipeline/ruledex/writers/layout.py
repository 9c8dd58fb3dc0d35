"""Records and sections in Markdown, laid out alike in the reference, in notes and in journals."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ruledex.core.words import words
from ruledex.dataset.model import Field, Json, Record, Section
from ruledex.document.markdown import NOTE_MARK, escape, escape_line
from ruledex.writers import prose
from ruledex.writers.outline import Outline, Parts, printed
from ruledex.writers.prose import Escaper, Link, Linker
from ruledex.writers.values import (
    credits_of,
    is_subtitle,
    says_its_label,
    show,
    show_field,
    wording,
)

# Past these, a table no longer fits the width of a page.
_CELL_LENGTH = 110
_ROW_LENGTH = 220
_COLUMNS = 14
_TEXT: Field = {"label": "", "type": "text"}
_PROSE: Field = {"label": "", "type": "prose"}


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if part)


def heading(level: int, markdown: str) -> str:
    # Signs at the end would be taken for the heading's closing sequence.
    return f"{'#' * min(level, 6)} " + re.sub(r"(?<!\\)#$", r"\\#", markdown)


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|" + " --- |" * len(rows[0]), *lines[1:]])


class Layout:
    """Writes with one export's links, and with its way of keeping text from being markup."""

    def __init__(self, outline: Outline, linker: Linker, quote: Escaper = escape) -> None:
        self.outline, self.linker, self.quote = outline, linker, quote
        self.words = wording(outline.language)

    def text(self, text: str, links: Sequence[Link] = ()) -> str:
        return prose.text_to_markdown(text.strip(), links, self.linker, self.quote)

    def prose(self, text: str, links: Sequence[Link]) -> str:
        return prose.to_markdown(text, links, self.linker, self.quote)

    def link_to(self, id: str) -> str:
        name = self.outline.name(id)
        return self.linker(Link("rule", id, name), self.text(name))

    def labelled(self, label: str, markdown: str) -> str:
        return f"{self.text(label)}{self.words['colon']}{markdown}" if label else markdown

    def credits(self) -> str:
        known = credits_of(self.outline.data)
        return " · ".join(self.labelled(label, self.text(value)) for label, value in known)

    def marks(self, record: Record) -> str:
        """The note marks that go after the name: those that the record's prose does not hold."""
        fields = self.outline.fields(record)
        notes = {link.text: link for link in self.outline.links(record) if link.kind == "note"}
        for key, field in fields.items():
            if field.get("role") == "notes":
                for mark in _items(record.get(key)):
                    notes.setdefault(mark, Link("note", "", mark))
        if not notes:
            return ""
        texts = [text for key in _prose_keys(fields) for text in _items(record.get(key))]
        shown = {prose.to_plain(mark) for text in texts for mark in NOTE_MARK.findall(text)}
        return "".join(
            f" {self.linker(link, self.text(mark))}"
            for mark, link in notes.items()
            if mark not in shown
        )

    def aliases(self, record: Record) -> str:
        return f" ({self.text(', '.join(record['aliases']))})" if record.get("aliases") else ""

    def value(self, item: Record | Section, key: str, field: Field) -> str:
        links = self.outline.links(item)
        if key in item.get("unparsed", {}):
            return f"{self.text(item['unparsed'][key])} *({self.words['unparsed']})*"
        if field["type"] == "prose":
            return paragraphs(self.prose(text, links) for text in _items(item.get(key)))
        # A value that merely is a game term gains nothing from a link to the glossary.
        links = [link for link in links if link.kind != "term" and key != "category"]
        return self.text(show(field, item.get(key), self.outline.language), links)

    def facts(self, item: Record | Section, skip: Sequence[str] = ()) -> list[str]:
        """Each short value after its label."""
        facts = []
        for key, field in printed(self.outline.fields(item)).items():
            if key in skip or field["type"] == "prose" or field.get("role") == "notes":
                continue
            # A profile sets a flag on every record; only a sheet's own "no" was printed.
            if isinstance(item.get(key), bool) and self.outline.data["profile"] != "generic":
                facts += [self.text(field["label"])] if item[key] else []
            elif value := self.value(item, key, field):
                label = "" if is_subtitle(field, self.outline.language) else field["label"]
                facts.append(self.labelled(label, value))
        return facts

    def body(self, item: Record | Section) -> list[str]:
        """The text, the prose fields, the named entries, and what else a reader must be told."""
        blocks = [self.prose(item["text"], self.outline.links(item))]
        named = {parts.key: parts for parts in self.outline.parts(item)}
        openings = {parts.opening for parts in named.values()}
        for key, field in self.outline.fields(item).items():
            if key in named:
                blocks += self._parts(item, named[key])
            elif field["type"] == "prose" and key not in openings and "derived_from" not in field:
                blocks.append(self._prose_field(item, key, field))
        return [block for block in (*blocks, self.see_also(item), *self.variants(item)) if block]

    def _prose_field(self, item: Record | Section, key: str, field: Field) -> str:
        value = self.value(item, key, field)
        if value and not says_its_label(field, item.get(key), self.outline.language):
            label = f"*{self.text(field['label'] or key)}*{self.words['colon']}"
            value = label + value if is_running_text(value) else f"{label.rstrip()}\n\n{value}"
        return _quoted(value) if value and field.get("role") == "aside" else value

    def _parts(self, record: Record, parts: Parts) -> list[str]:
        opening = self.value(record, parts.opening, _PROSE) if parts.opening else ""
        names = (f"***{self.text(part['name'])}***{self.aliases(part)}" for part in parts.members)
        label = parts.label and f"**{self.text(parts.label)}**"
        return [label, opening, *map(self.run_in, names, parts.members)]

    def run_in(self, name: str, record: Record) -> str:
        """A short rule as a paragraph: `**Feinte** (Coût : 2) — Vous trompez la garde.`"""
        facts, body = self.facts(record, ["category"]), self.body(record)
        runs_in = bool(record["text"]) and is_running_text(record["text"])
        if len(facts) > 1 or not runs_in:
            return paragraphs([f"{name} — {' · '.join(facts)}" if facts else name, *body])
        name += f" ({facts[0]})" if facts else ""
        return paragraphs([f"{name} — {body[0]}", *body[1:]])

    def card(self, record: Record, skip: Sequence[str] = ("category",)) -> str:
        """A record for a page of its own, whose title is its name."""
        aliases = self.text(", ".join(record.get("aliases", ())))
        facts = [self.labelled(self.words["aliases"], aliases)] if aliases else []
        facts += self.facts(record, skip)
        if marks := self.marks(record):
            facts.append(self.labelled(self.words["see"], marks.strip()))
        body = self.body(record)
        listed = "\n".join(f"- {escape_line(fact)}" for fact in facts)
        # Another bullet keeps the facts from running into a list that opens the text.
        if body and body[0].startswith("- "):
            listed = "\n".join(f"+ {escape_line(fact)}" for fact in facts)
        return paragraphs([listed, *body])

    def introduction(self, section: Section) -> list[str]:
        """A section's own text, and the values that this text does not already spell out."""
        unsaid = self.outline.unsaid(section)
        said = [key for key in self.outline.fields(section) if key not in unsaid]
        facts = escape_line(" · ".join(self.facts(section, said)))
        return [*self.body({**section, **dict.fromkeys(said)}), *([facts] if facts else [])]

    def see_also(self, item: Record | Section) -> str:
        """Links to the rules that are named where no link can go, such as in a title."""
        rules = [link for link in self.outline.links(item) if link.kind == "rule"]
        if not rules:
            return ""
        fields, language = self.outline.fields(item), self.outline.language
        shown = [show_field(item, key, field, language) for key, field in fields.items()]
        said = " ".join([prose.to_plain(item["text"]), *shown])
        missed = dict.fromkeys(link.id for link in rules if link.text not in said)
        links = ", ".join(map(self.link_to, missed))
        return links and self.labelled(self.words["see"], links)

    def variants(self, item: Record | Section) -> list[str]:
        """What each copy that disagrees says instead."""
        title = self.words["variant"]
        if "name" in item:
            title += f" ({self.text(item['name'])})"
        quotes = []
        for variant in item.get("variants", ()):
            readings = [
                self.labelled(field["label"], self._reading(variant, key, field))
                for key, field in variant_fields(self.outline, item, variant).items()
            ]
            quotes.append(_quoted(paragraphs([f"**{title}**", *map(escape_line, readings)])))
        return quotes

    def _reading(self, variant: Record, key: str, field: Field) -> str:
        if field["type"] == "prose" and isinstance(variant.get(key), str):
            text = self.prose(variant[key], ())
            return (text if is_running_text(text) else f"\n\n{text}") or "—"
        return self.text(show_field(variant, key, field, self.outline.language)) or "—"

    def table(
        self, records: list[Record], name: Callable[[Record], str], skip: Sequence[str]
    ) -> str:
        """Records of one collection as a table, or nothing if they are not short values."""
        if any(map(self.outline.parts, records)):
            return ""
        definition = self.outline.definition(records[0])
        roll = definition["roll_table"]["field"] if "roll_table" in definition else None
        columns = {
            key: field
            for key, field in printed(definition["fields"]).items()
            if key not in skip and field.get("role") != "notes"
            if any(self._is_stated(record, key) for record in records)
        }
        for key in self._restated(records, columns):
            del columns[key]
        if any(record["text"] for record in records):
            columns["text"] = {**_PROSE, "label": definition.get("text_label", self.words["text"])}
        if not self._fits_table(records, columns, is_rolled=roll in columns):
            return ""
        cells = {key: partial(self._cell, key, field) for key, field in columns.items()}
        labels = {key: self.text(field["label"]) for key, field in columns.items()}
        labels["name"] = self.text(definition.get("name_label", self.words["name"]))
        language = self.outline.language
        if roll in labels and all(
            show_field(r, roll, columns[roll], language) == r["name"] for r in records
        ):
            labels["name"] = labels.pop(roll)  # rows that have no name but their roll
        order = [key for key in self.outline.column_order(definition) if key in labels]
        rows = [[cells.get(key, name)(record) for key in order] for record in records]
        after = [part for r in records for part in (self.see_also(r), *self.variants(r))]
        return paragraphs([pipe_table([[labels[key] for key in order], *rows]), *after])

    def index(self, records: list[Record]) -> str:
        """Links to records that have pages of their own, with their short values."""

        def name(record: Record) -> str:
            return self.link_to(record["id"]) + self.marks(record)

        lines = (" — ".join([name(r), *self.facts(r, ["category"])[:3]]) for r in records)
        return self.table(records, name, ["category"]) or "\n".join(f"- {line}" for line in lines)

    def _restated(self, records: list[Record], columns: dict[str, Field]) -> list[str]:
        """The lists and objects that a profile reads from a column that is shown as printed."""
        if self.outline.data["profile"] == "generic":
            return []

        def said(record: Record, key: str) -> set[str]:
            return set(words(show_field(record, key, columns[key], self.outline.language)))

        whole = [k for k, f in columns.items() if f["type"] == "text" and not f.get("list")]
        return [
            key
            for key, field in columns.items()
            if field.get("list") or field["type"] == "object"
            if any(all(said(r, key) <= said(r, other) for r in records) for other in whole)
        ]

    def _cell(self, key: str, field: Field, record: Record) -> str:
        return (self._is_stated(record, key) and self.value(record, key, field)) or "—"

    def _is_stated(self, record: Record, key: str) -> bool:
        value = record.get(key)
        if value is False and self.outline.data["profile"] != "generic":
            return False
        return value not in (None, "", []) or key in record.get("unparsed", {})

    def _fits_table(
        self, records: list[Record], columns: dict[str, Field], is_rolled: bool
    ) -> bool:
        if len(records) < 2 or not 0 < len(columns.keys() - {"text"}) <= _COLUMNS:
            return False
        filled = too_long = 0
        for record in records:
            for key in _prose_keys(columns):
                texts = _items(record.get(key))
                if len(texts) > 1 or any("\n" in t or not is_running_text(t) for t in texts):
                    return False
            cells = [show_field(record, k, f, self.outline.language) for k, f in columns.items()]
            filled += sum(map(bool, cells))
            too_long += max(map(len, cells)) > _CELL_LENGTH or sum(map(len, cells)) > _ROW_LENGTH
        is_short = too_long * 4 <= len(records)
        return is_rolled or (is_short and filled * 2 >= len(records) * len(columns))


def variant_fields(outline: Outline, item: Record | Section, variant: Record) -> dict[str, Field]:
    """The printed keys in which a copy differs, each with a field that says how to show it."""
    labels, fields = wording(outline.language), outline.fields(item)
    keys = [*variant, *(variant.get("unparsed") or ())]
    return {
        key: fields.get(key) or {**(_PROSE if key == "text" else _TEXT), "label": labels[key]}
        for key in keys
        if key in fields or key in ("name", "aliases", "title", "text")
    }


def is_running_text(markdown: str) -> bool:
    """Whether prose opens with a paragraph, which can follow other words on their line."""
    return not markdown.startswith("|") and not prose.opens_list(markdown)


def _prose_keys(fields: dict[str, Field]) -> list[str]:
    return ["text", *(key for key, field in fields.items() if field["type"] == "prose")]


def _items(value: Json) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item]


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.split("\n"))
