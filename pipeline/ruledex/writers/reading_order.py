"""Put a rule back beside its tables and sub-rules, for the exports that are read from the top.

A dataset lists all the records of a section before its subsections. So the table of the spell
Teleport, which is in a subsection called Teleport, would come after the last spell of the book.
"""

from collections import defaultdict, deque
from collections.abc import Iterator

from ruledex.core.words import slug
from ruledex.dataset.model import Data, Record, Section, all_records

_RESUMED = "~after"  # no real id has a tilde


def in_reading_order(data: Data) -> Data:
    """The dataset with each rule moved to the top of the subsection that has its name.

    The rules after it go on in a section of their own, which `is_resumed` recognises:
    `Spells [Sleep, Teleport, Web] > Teleport [table]` becomes
    `Spells [Sleep] > Teleport [Teleport, table], resumed [Web]`.
    """
    order = _Order(data)
    sections = list(order.under(None))
    home_of = {id: section["id"] for section in sections for id in section["records"]}
    if all(home_of.get(r["id"]) == r["section"] for _, r in all_records(data)):
        return data
    result = data.copy()
    result["sections"] = sections
    result["collections"] = {
        name: [r | {"section": home_of.get(r["id"], r["section"])} for r in records]
        for name, records in data["collections"].items()
    }
    return result


def is_resumed(section: Section) -> bool:
    """Whether the section holds the next rules of its parent, and so has no heading of its own."""
    return bool(section["title"] == "" and section["id"].endswith(_RESUMED))


class _Order:
    def __init__(self, data: Data) -> None:
        self._records = {record["id"]: record for _, record in all_records(data)}
        self._ranks = {section["id"]: rank for rank, section in enumerate(data["sections"])}
        self._children: dict[str | None, list[Section]] = defaultdict(list)
        # By parent and title: the sections without a text, which a rule may open.
        self._untaken: dict[tuple[str | None, str], deque[Section]] = defaultdict(deque)
        for section in data["sections"]:
            self._children[section["parent"]].append(section)
            if section["title"] and not section["text"]:
                self._untaken[section["parent"], slug(section["title"])].append(section)
        # By a subsection's id: the rule that moves into it, and the section that follows it.
        self._moved: dict[str, tuple[str, Section]] = {}

    def under(self, parent: str | None) -> Iterator[Section]:
        for section in self._children[parent]:
            opening, after = self._moved.get(section["id"], (None, None))
            kept = self._move_out(section)
            yield section | {"records": [opening, *kept] if opening else kept}
            yield from self.under(section["id"])
            if after and after["records"]:
                yield after

    def _move_out(self, section: Section) -> list[str]:
        """Move the rules that have a subsection, and return the ids of those before the first."""
        # The subsections of an untitled section stand after it, as a book's chapters do.
        is_parent = section["title"] or self._children[section["id"]]
        parent = section["id"] if is_parent else section["parent"]
        kept: list[str] = []
        current, last = kept, section
        for id in section["records"]:
            if own := self._take_subsection(self._records[id], parent, after=last):
                current, last = [], own
                self._moved[own["id"]] = id, _continuation(section, own, current)
            else:
                current.append(id)
        return kept

    def _take_subsection(
        self, record: Record, parent: str | None, after: Section
    ) -> Section | None:
        namesakes = self._untaken.get((parent, slug(record["name"]))) if record["text"] else None
        while namesakes:
            found = namesakes.popleft()
            if self._ranks[found["id"]] > self._ranks[after["id"]]:
                return found
        return None


def _continuation(section: Section, subsection: Section, records: list[str]) -> Section:
    is_inside = subsection["parent"] == section["id"]
    return {
        "id": subsection["id"] + _RESUMED,
        "title": "" if is_inside else None,
        "parent": subsection["parent"],
        "text": "",
        "records": records,
        "mechanics": [],
        "refs": [],
    }
