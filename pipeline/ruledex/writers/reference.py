"""`rules.md`: the whole sheet as one reference to read or print."""

import re
from collections.abc import Iterator
from itertools import groupby

from ruledex.core.words import flat, words
from ruledex.dataset.model import Data, Record, Section
from ruledex.document.markdown import escape_line
from ruledex.writers.layout import Layout, heading, paragraphs
from ruledex.writers.outline import Outline, gathered
from ruledex.writers.prose import Link
from ruledex.writers.reading_order import in_reading_order
from ruledex.writers.seals import sealed
from ruledex.writers.values import title_of

_SHORTEST_CONTENTS = 6
# Brackets that are text are escaped, so this finds our own links alone.
_LINK = re.compile(r"\[((?:\\.|[^\\\[\]])*)\]\(#([\w-]+)\)")


def write_markdown(data: Data) -> dict[str, bytes]:
    reference = _Reference(in_reading_order(gathered(data)))
    return {"rules.md": sealed(paragraphs(reference.parts()) + "\n\n")}


def _fragment(id: str) -> str:
    return re.sub(r"[^\w-]", "--", id)


def _link(link: Link, label: str) -> str:
    markup = f"[{label}](#{_fragment(link.id)})" if link.id else label
    return f"<sup>{markup}</sup>" if link.kind == "note" else markup


class _Reference:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.outline = outline = Outline(data)
        self.layout = Layout(outline, _link)
        self.words = self.layout.words
        self.headings = outline.headings()
        self.contents = [id for id, level in self.headings.items() if level < 2]
        if len(self.contents) < _SHORTEST_CONTENTS:
            self.contents = []
        items = [*outline.records.values(), *data["sections"]]
        items += [part for item in items for own in outline.parts(item) for part in own.members]
        # An anchor is noise in the source, so only what is linked gets one.
        self.targets = {ref["id"] for item in items for ref in item["refs"]}
        self.targets.update(self.contents, outline.terms, *(t["records"] for t in data["glossary"]))
        self.term_fragments = set(map(_fragment, outline.terms))

    def parts(self) -> Iterator[str]:
        layout = self.layout
        yield heading(1, layout.text(title_of(self.data)))
        yield layout.credits()
        if self.contents:
            yield f"**{self.words['contents']}**"
            yield "\n".join(
                f"{'  ' * self.headings[id]}- {layout.link_to(id)}" for id in self.contents
            )
        for section in self.data["sections"]:
            yield self._terms_linked_once(paragraphs(self._section(section)))
        if self.data["glossary"]:
            yield heading(2, self.words["glossary"])
            yield "\n".join(self._term(id) for id in self.outline.terms)

    def _terms_linked_once(self, markdown: str) -> str:
        """A section's text, in which only the first mention of each glossary term is a link."""
        linked: set[str] = set()

        def once(link: re.Match[str]) -> str:
            label, target = link.groups()
            if target in linked:
                return label
            linked.update({target} & self.term_fragments)
            return link[0]

        return _LINK.sub(once, markdown)

    def _anchor(self, id: str) -> str:
        return f'<a id="{_fragment(id)}"></a>' if id in self.targets else ""

    def _section(self, section: Section) -> Iterator[str]:
        anchor = self._anchor(section["id"])
        level = self._level(section["id"])
        if section["id"] in self.headings:
            title = self.layout.text(self.outline.title(section))
            yield heading(level, anchor + title)
        elif resumed := self.outline.resumed_title(section):
            yield "---"
            yield f"*{self.layout.text(resumed)}*"
        else:
            yield anchor
        introduction = self.layout.introduction(section)
        yield from introduction
        runs = self.outline.runs(section)
        if runs and not introduction and self._is_heading(runs[0][1][0], section):
            record = runs[0][1].pop(0)
            yield self._anchor(record["id"])
            yield self.layout.card(record)
        for _, records in runs:
            for category, group in groupby(records, self.outline.group):
                if category:
                    yield f"***{self.layout.text(category)}***"
                yield from self._records(list(group), level + 1)

    def _is_heading(self, record: Record, section: Section) -> bool:
        """Whether a rule's name would only say its section's heading again."""
        is_alike = words(record["name"]) == words(self.outline.title(section))
        return is_alike and section["id"] in self.headings and bool(record["text"])

    def _level(self, id: str | None) -> int:
        """The level of the heading that a section stands under, its own if it has one."""
        while id and id not in self.headings:
            id = self.outline.sections[id]["parent"]
        return self.headings[id] + 2 if id else 1

    def _records(self, records: list[Record], level: int) -> Iterator[str]:
        table = self.layout.table(records, lambda record: self._name(record, ""), ["category"])
        if table:
            yield table
        elif any(self.layout.body(r) or self.layout.facts(r, ["category"]) for r in records):
            texts = [self.layout.run_in(self._name(record, "**"), record) for record in records]
            # A bold name is lost among rules of several paragraphs, which have bold words too.
            are_cards = 3 * sum("\n\n" in text for text in texts) >= len(texts)
            are_cards = are_cards or any(map(self.outline.parts, records))
            yield from (self._card(record, level) for record in records) if are_cards else texts
        else:
            yield "\n".join(f"- {escape_line(self._name(record, ''))}" for record in records)

    def _name(self, record: Record, emphasis: str) -> str:
        layout = self.layout
        name = f"{emphasis}{layout.text(record['name'])}{emphasis}"
        return self._anchor(record["id"]) + name + layout.aliases(record) + layout.marks(record)

    def _card(self, record: Record, level: int) -> str:
        facts = escape_line(" · ".join(self.layout.facts(record, ["category"])))
        return paragraphs(
            [heading(level, self._name(record, "")), facts, *self.layout.body(record)]
        )

    def _term(self, id: str) -> str:
        term = self.outline.terms[id]
        users = sorted(term["records"], key=lambda user: flat(self.outline.name(user)))
        links = ", ".join(self.layout.link_to(user) for user in users if self.outline.name(user))
        name = f"{self._anchor(id)}**{self.layout.text(term['term'])}**"
        return f"- {name} — {links}" if links else f"- {name}"
