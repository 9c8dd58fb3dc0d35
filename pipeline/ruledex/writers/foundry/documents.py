"""A dataset as Foundry's documents: journals for any game, roll tables, and mapped items."""

import hashlib
import re
import string
from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import mode

from ruledex.dataset.model import Data, Json, Record, Section
from ruledex.writers import prose
from ruledex.writers.foundry.items import system_data
from ruledex.writers.layout import Layout, paragraphs
from ruledex.writers.outline import Outline
from ruledex.writers.prose import Link
from ruledex.writers.rolls import RollTable, roll_tables
from ruledex.writers.values import title_of, wording

Document = dict[str, Json]

JOURNALS = "journals"
# Foundry migrates a document that does not say which version it is written for.
_STATS = {"coreVersion": "13.341"}
_ALPHABET = string.digits + string.ascii_letters
_SORT_STEP = 100_000
# Foundry runs `[[1d6]]` and follows `@Kind[…]` wherever one text node holds them.
_ENRICHED = re.compile(r"\[(?=\[)|@(?=\w+\[)")
_OUR_LINK = re.compile("\0([^\0]*)\0")


def document_id(*parts: str) -> str:
    """Sixteen letters and digits that depend on the dataset's ids alone."""
    digest = hashlib.sha256("\n".join(parts).encode()).digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:16])


def _document(kind: str, id: str, name: str, place: int, **keys: Json) -> Document:
    """`id` has its parent's before a dot, as keys have."""
    return {
        "_id": id.rpartition(".")[2],
        "name": name.strip() or "—",
        **keys,
        "sort": place * _SORT_STEP,
        "_stats": _STATS,
        "_key": f"!{kind}!{id}",
    }


def _folder(id: str, name: str, place: int, holds: str) -> Document:
    return _document("folders", id, name, place, type=holds, sorting="m", folder=None)


class Documents:
    def __init__(self, data: Data, module: str) -> None:
        self.data, self.module = data, module
        self.outline = Outline(data)
        self.words = wording(data["language"])

    def journals(self) -> Iterator[Document]:
        """A journal for each section, in a folder for each top section that has others."""
        outline = self.outline
        about = self._html(
            lambda layout: paragraphs([layout.text(title_of(self.data)), layout.credits()])
        )
        yield self._journal(
            "about", self.words["about"], 0, [("about", self.words["about"], about)]
        )
        folders: dict[str | None, str] = {}
        for place, section in enumerate(self.data["sections"], 1):
            id, title = section["id"], outline.title(section) or title_of(self.data)
            if section["parent"] in folders:
                folders[id] = folders[section["parent"]]
            elif outline.children[id]:
                folders[id] = document_id("folder", id)
                yield _folder(folders[id], title, place, "JournalEntry")
            pages = [(id, title, self._overview(section))]
            pages += [
                (r, outline.name(r), self.card(outline.records[r])) for r in section["records"]
            ]
            yield self._journal(id, title, place, pages, folders.get(id))
        if outline.terms:
            pages = [(id, outline.name(id), self._term(id)) for id in outline.terms]
            yield self._journal(
                "glossary", self.words["glossary"], len(outline.sections) + 1, pages
            )

    def tables(self) -> Iterator[Document]:
        found = (t for s in self.data["sections"] for t in roll_tables(self.outline, s))
        for place, table in enumerate(found):
            yield self._table(table, place)

    def items(self, collection: str, mapping: Json) -> Iterator[Document]:
        """In a folder for each section, if there are several."""
        records = self.data["collections"][collection]
        sections = dict.fromkeys(record["section"] for record in records)
        folders = {id: document_id("items", collection, id) for id in sections if len(sections) > 1}
        for place, (section, id) in enumerate(folders.items()):
            yield _folder(id, self.outline.name(section), place, "Item")
        for place, record in enumerate(records):
            fields, language = self.outline.fields(record), self.outline.language
            yield _document(
                "items",
                document_id("item", record["id"]),
                record["name"],
                place,
                type=mapping["item_type"],
                system=system_data(mapping, record, fields, self.card(record), language),
                effects=[],
                folder=folders.get(record["section"]),
                flags=self._flags(record["id"]),
            )

    def card(self, record: Record, *skip: str) -> str:
        skip += () if self.outline.group(record) else ("category",)
        return self._html(lambda layout: layout.card(record, skip))

    def _flags(self, id: str) -> dict[str, Json]:
        return {self.module: {"id": id}}

    def _journal(
        self,
        id: str,
        name: str,
        place: int,
        pages: list[tuple[str, str, str]],
        folder: str | None = None,
    ) -> Document:
        journal = document_id("journal", id)
        documents = [
            _document(
                "journal.pages",
                f"{journal}.{document_id('page', page)}",
                title,
                number,
                type="text",
                title={"show": True, "level": 2 if page in self.outline.records else 1},
                text={"format": 1, "content": html},
                flags=self._flags(page),
            )
            for number, (page, title, html) in enumerate(pages)
        ]
        return _document(
            "journal", journal, name, place, pages=documents, categories=[], folder=folder
        )

    def _table(self, table: RollTable, place: int) -> Document:
        # Kept ids start with the first key of their collection, which outlasts a new heading.
        key = mode(result.record["id"].partition("/")[0] for result in table.results)
        id = document_id("table", table.section["id"], key)
        results = []
        for low, high, record in table.results:
            result = _document(
                "tables.results",
                f"{id}.{document_id('result', record['id'])}",
                record["name"],
                0,
                type="text",
                description=self.card(record, table.field),
                range=[low, high],
                weight=high - low + 1,
                drawn=False,
                flags=self._flags(record["id"]),
            )
            del result["sort"]  # results are ordered by their range
            results.append(result)
        return _document(
            "tables",
            id,
            self.outline.title(table.section),
            place,
            description=self._html(lambda layout: _description(layout, table)),
            formula=table.formula,
            replacement=True,
            displayRoll=True,
            results=results,
            folder=None,
        )

    def _overview(self, section: Section) -> str:
        def write(layout: Layout) -> str:
            parts = layout.introduction(section)
            for _, records in self.outline.runs(section):
                for category, group in groupby(records, self.outline.group):
                    parts += [
                        category and f"**{layout.text(category)}**",
                        layout.index(list(group)),
                    ]
            children = filter(self.outline.name, self.outline.children[section["id"]])
            return paragraphs([*parts, "\n".join(f"+ {layout.link_to(id)}" for id in children)])

        return self._html(write)

    def _term(self, id: str) -> str:
        users = [user for user in self.outline.terms[id]["records"] if self.outline.name(user)]
        return self._html(
            lambda layout: layout.labelled(
                self.words["used_by"], ", ".join(map(layout.link_to, users))
            )
        )

    def _html(self, write: Callable[[Layout], str]) -> str:
        # Parsed Markdown holds no NUL, so NULs tell our links from text that looks like one.
        html = prose.render_html(lambda linker: write(Layout(self.outline, linker)), self._link)
        return _OUR_LINK.sub(r"@UUID[\1]", inert(html))

    def _link(self, link: Link, label: str) -> str:
        if link.id:
            target = f"\0{self._uuid(link.id)}\0"
            # A label cannot hold a brace, or an element.
            label = (
                f"{label} {target}{{→}}" if re.search(r"[}\[]", label) else f"{target}{{{label}}}"
            )
        return f"<sup>{label}</sup>" if link.kind == "note" else label

    def _uuid(self, id: str) -> str:
        record = self.outline.records.get(id)
        journal = record["section"] if record else "glossary" if id in self.outline.terms else id
        return (
            f"Compendium.{self.module}.{JOURNALS}.JournalEntry.{document_id('journal', journal)}"
            f".JournalEntryPage.{document_id('page', id)}"
        )


def inert(html: str) -> str:
    """HTML in which Foundry finds no roll and no link."""
    return _ENRICHED.sub(r"<span>\g<0></span>", html)


def _description(layout: Layout, table: RollTable) -> str:
    """The section's text, and the rows that no roll leads to."""
    rolled = {result.record["id"] for result in table.results}
    others = [layout.link_to(id) for id in table.section["records"] if id not in rolled]
    see = layout.labelled(layout.words["see"], ", ".join(others)) if others else ""
    return paragraphs([*layout.introduction(table.section), see])
