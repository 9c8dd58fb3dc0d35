"""A record or a section as a page shows it: its values, prose and note marks as safe HTML."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ruledex.dataset.model import Field, Json, Record, Section
from ruledex.writers import prose
from ruledex.writers.html.rendering import href
from ruledex.writers.layout import variant_fields
from ruledex.writers.outline import Outline, Parts
from ruledex.writers.prose import Link
from ruledex.writers.values import is_subtitle, says_its_label, show_field


class Value(NamedTuple):
    """`kind` is `yes`, `no` (for a flag), `unparsed`, `prose`, `aside`, `subtitle`, `plain`."""

    label: str
    html: Markup
    kind: str = "plain"
    is_derived: bool = False


class Rule(NamedTuple):
    """`values` holds the fields that show something; `variants`, one list for each other copy."""

    record: Record | Section
    marks: Markup
    values: dict[str, Value]
    asides: list[Value]
    text: Markup
    variants: list[list[Value]]
    parts: "list[Subheading]"


class Subheading(NamedTuple):
    """A field of named entries, with the prose that comes before the first."""

    label: str
    opening: Markup
    rules: list[Rule]


class Presenter:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        notes = [record for id, record in outline.records.items() if outline.is_note(id)]
        uses = Counter(note["name"] for note in notes)
        self._notes = {note["name"]: note["id"] for note in notes if uses[note["name"]] == 1}
        # A glossary term is linked once in a section: these are the ones that were.
        self._linked: defaultdict[str, set[str]] = defaultdict(set)
        self._section = ""

    def rule(self, item: Record | Section) -> Rule:
        links = self.outline.links(item)
        fields = self.outline.fields(item)
        self._section = item.get("section") or item["id"]
        text = self._prose(item["text"], links)
        marks: list[str] = []
        values: dict[str, Value] = {}
        named = self.outline.parts(item)
        skipped = {key for parts in named for key in (parts.key, parts.opening)}
        for key, field in fields.items():
            if key in skipped:
                continue
            if field.get("role") == "notes":
                marks += _listed(item.get(key))
            elif value := self._value(item, key, field, links):
                values[key] = value._replace(is_derived="derived_from" in field)
        return Rule(
            item,
            self._marks(marks, links),
            {key: value for key, value in values.items() if value.kind != "aside"},
            [value for value in values.values() if value.kind == "aside"],
            text,
            [self._variant(item, variant, links) for variant in item.get("variants", ())],
            [self._subheading(item, parts, links) for parts in named],
        )

    def _subheading(self, record: Record, parts: Parts, links: list[Link]) -> Subheading:
        opening = "\n\n".join(_listed(record.get(parts.opening or "")))
        return Subheading(
            parts.label, self._prose(opening, links), [*map(self.rule, parts.members)]
        )

    def _value(self, item: Record, key: str, field: Field, links: list[Link]) -> Value | None:
        label, value = field["label"], item.get(key)
        shown = show_field(item, key, field, self.outline.language)
        if not shown:
            return None
        if key in item.get("unparsed", ()):
            return Value(label, Markup.escape(shown), "unparsed")
        # A profile sets a flag on every record; without one, a "no" is as printed as any value.
        if isinstance(value, bool) and self.outline.data["profile"] != "generic":
            return Value(label, Markup.escape(shown), "yes" if value else "no")
        aside = field.get("role") == "aside"
        if field["type"] == "prose":
            html = self._prose("\n\n".join(_listed(value)), links)
            if aside and says_its_label(field, value, self.outline.language):
                label = ""
            return Value(label, html, "aside" if aside else "prose")
        # A value that merely is a game term gains nothing from a link to the glossary.
        links = [link for link in links if link.kind != "term"]
        html = Markup(prose.text_to_html(shown, links, self._link))
        kind = "subtitle" if is_subtitle(field, self.outline.language) else "plain"
        return Value(label, html, "aside" if aside else kind)

    def _variant(self, item: Record, variant: Record, links: list[Link]) -> list[Value]:
        return [
            self._value(variant, key, field, links) or Value(field["label"], Markup("—"))
            for key, field in variant_fields(self.outline, item, variant).items()
        ]

    def _prose(self, text: str, links: Sequence[Link]) -> Markup:
        links = [link for link in links if link.id not in self._linked[self._section]]
        return Markup(prose.to_html(text, links, self._link) if text else "")

    def _marks(self, marks: list[str], links: list[Link]) -> Markup:
        known = {link.text: link for link in links if link.kind == "note"}
        return Markup("").join(
            Markup(self._link(known.get(mark, Link("note", "", mark)), Markup.escape(mark)))
            for mark in marks
        )

    def _link(self, link: Link, label: str) -> str:
        if link.kind == "term":
            self._linked[self._section].add(link.id)
        target = link.id or self._notes.get(link.text)
        style = f"to-{link.kind}" + " caps" * (link.kind != "note" and label.isupper())
        html = f'<a class="{style}" href="{href(target)}">{label}</a>' if target else label
        return f"<sup>{html}</sup>" if link.kind == "note" else html


def _listed(value: Json) -> list[str]:
    if value is None:
        return []
    return [str(item) for item in value] if isinstance(value, list) else [str(value)]
