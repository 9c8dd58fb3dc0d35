"""Merge what is printed more than once. Copies are told by their names, so this follows entries.

A copy is kept beside its first printing, whether or not they agree: the dataset compares them.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import shorten, slug, words
from ruledex.document.tree import Block, Table, texts
from ruledex.entries.likeness import likeness, read_alike
from ruledex.entries.model import Entry, Part
from ruledex.layout.mending import Change
from ruledex.text.phrases import is_listed, without_brackets

_RECENT = 8  # earlier batches to consider for each name, which keeps the work linear


@dataclass(slots=True, eq=False)
class _Batch:
    """The rows of one table, or a run of other entries of one shape."""

    entries: list[Entry]
    part: Part
    path: tuple[str, ...]
    is_titled: bool  # its section's title is its own, not just the last one printed
    by_name: dict[str, list[Entry]] = field(default_factory=dict)


class Merger:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.diagnostics: list[Diagnostic] = []
        self._seen: defaultdict[tuple[object, ...], dict[str, list[_Batch]]] = defaultdict(dict)
        self._table: _Batch | None = None  # the first printing of the last table met
        self._is_copy = False  # whether that table was a copy
        self._notes: dict[_Batch | None, _Batch] = {}  # the notes under each table

    def merge(self, part: Part, path: tuple[str, ...] = ()) -> Part | None:
        """Take the copies out of a section. If it repeats another as a whole, give that one."""
        path = (*path, _title(part)) if part.title else path
        kept: list[Block | Entry | Part] = []
        homes: list[Part] = []
        is_titled = part.title is not None
        items, part.items = part.items, kept
        for _, run in groupby(items, _batch_key):
            group = list(run)
            entries = [item for item in group if isinstance(item, Entry)]
            for entry in entries:
                self._merge_tables_in(entry)
            if entries:
                batches = [[e] for e in entries] if entries[0].shape == "card" else [entries]
                for batch in batches:
                    homes += self._merge_batch(_Batch(batch, part, path, is_titled))
                is_titled = is_titled and entries[0].shape != "row"
                continue
            for item in group:
                home = self.merge(item, path) if isinstance(item, Part) else None
                if home is None:
                    kept.append(item)
                elif home is not part:
                    homes.append(home)
        return self._fold(part, homes)

    def _merge_tables_in(self, entry: Entry) -> None:
        """A table in a rule's text has no entries to compare: only an exact copy goes."""
        if len(entry.body) < 2:
            return
        firsts: dict[tuple[str, ...], Block] = {}
        body = []
        for block in entry.body:
            cells = tuple(t.plain for t in texts([block])) if isinstance(block, Table) else None
            first = firsts.setdefault(cells, block) if cells else block
            if first is block:
                body.append(block)
            else:
                detail = f"the table repeats {first.position}"
                self.changes.append(Change("merge_copies", block.position, detail))
        entry.body = body

    def _merge_batch(self, batch: _Batch) -> list[Part]:
        shape = batch.entries[0].shape
        kind = _kind(batch.entries[0])
        first = self._first_printing(batch, kind)
        if shape == "row":
            self._table, self._is_copy = first or batch, first is not None
        elif shape == "note" and self._table:
            self._notes.setdefault(self._table, first or batch)
        if first is None:
            batch.part.items += self._register(batch, kind, batch.entries)
            return []
        unmatched = {name: list(entries) for name, entries in first.by_name.items()}
        new = []
        for entry in batch.entries:
            if original := _take_closest(unmatched.get(_name(entry), []), entry):
                original.copies.append(entry)
            else:
                new.append(entry)
        detail = f"{len(batch.entries) - len(new)} entries repeat {first.entries[0].position}"
        self.changes.append(Change("merge_copies", batch.entries[0].position, detail))
        self._report_uneven(batch, first, new, [e for left in unmatched.values() for e in left])
        first.part.items += self._register(first, kind, new)
        return [first.part]

    def _register(self, batch: _Batch, kind: tuple[object, ...], new: list[Entry]) -> list[Entry]:
        """Note the entries under their names. One printed twice over, word for word, is one."""
        kept, seen = [], self._seen[kind]
        for entry in new:
            namesakes = batch.by_name.setdefault(name := _name(entry), [])
            if twins := namesakes and [e for e in namesakes[-_RECENT:] if read_alike(e, entry)]:
                twins[0].copies.append(entry)
                detail = f"«{entry.name}» repeats {twins[0].position}"
                self.changes.append(Change("merge_copies", entry.position, detail))
                continue
            if not namesakes:
                seen.setdefault(name, []).append(batch)
            namesakes.append(entry)
            kept.append(entry)
        return kept

    def _first_printing(self, batch: _Batch, kind: tuple[object, ...]) -> _Batch | None:
        seen = self._seen[kind]
        known = [name for name in dict.fromkeys(map(_name, batch.entries)) if name in seen]
        if not known:
            return None
        votes = Counter(earlier for name in known for earlier in seen[name][-_RECENT:])
        # Marks are used again from table to table, so notes go the way of their table.
        own_notes = self._notes.get(self._table)
        if kind == ("note",) and own_notes in votes and self._is_copy:
            return own_notes
        for earlier, shared in votes.most_common(_RECENT):
            most = shared * 2 >= max(len(batch.entries), len(earlier.by_name))
            contained = shared > 1 and shared == len(batch.entries)
            if (most or contained) and self._repeats(batch, earlier):
                return earlier
        return None

    def _repeats(self, batch: _Batch, earlier: _Batch) -> bool:
        shape = batch.entries[0].shape
        same_place = batch.path == earlier.path
        same_title = batch.path[-1:] == earlier.path[-1:]
        if shape == "card":
            return True
        if shape == "note":
            return all(
                any(read_alike(entry, other) for other in earlier.by_name.get(_name(entry), ()))
                for entry in batch.entries
            )
        agreement = _agreement(batch, earlier)
        if shape == "row":
            if batch.is_titled and earlier.is_titled:
                return (same_place and agreement >= 0.5) or (same_title and agreement >= 0.8)
            return agreement >= (0.5 if same_place else 0.7)
        if batch.part is earlier.part and len(batch.entries) == 1:
            return agreement == 1  # one name used twice in a section
        return (same_place and agreement >= 0.5) or (same_title and agreement >= 0.8)

    def _report_uneven(
        self, batch: _Batch, first: _Batch, new: list[Entry], absent: list[Entry]
    ) -> None:
        """An entry that only one of two copies prints."""
        hint = "Print the same rows in every copy, or keep one copy only."
        for entries, other in ((new, first), (absent if new or len(absent) <= 2 else [], batch)):
            for entry in entries:
                place = other.entries[0].position
                message = f"«{entry.name}» is missing from the copy that starts at {place}; kept"
                self.diagnostics.append(
                    Diagnostic("warning", "copies-disagree", message, hint, entry.position)
                )

    def _fold(self, part: Part, homes: list[Part]) -> Part | None:
        """Fold a section that holds only copies into the one that it repeats."""
        home = homes[0] if homes else part
        if home is part or any(isinstance(item, Entry | Part) for item in part.items):
            return None
        blocks = [item for item in part.items if not isinstance(item, Entry | Part)]
        if _title(part) != _title(home) and (part.title or blocks):
            return None
        home.copies.append(part.position)
        printed = [item for item in home.items if not isinstance(item, Entry | Part)]
        known = {_words(block) for block in printed}
        for block in blocks:
            if _words(block) in known:
                home.copies.append(block.position)
                continue
            home.items.append(block)
            self.diagnostics.append(_text_disagrees(block, printed, home))
        return home


def _text_disagrees(block: Block, printed: list[Block], home: Part) -> Diagnostic:
    def quote(blocks: list[Block]) -> str:
        return shorten(" ".join(text.plain for text in texts(blocks)), 120)

    place = printed[0].position if printed else home.position
    message = f"this copy reads «{quote([block])}» but {place} reads «{quote(printed)}»; both kept"
    hint = "Correct one of the copies in the sheet."
    return Diagnostic("warning", "copies-disagree", message, hint, block.position)


def _batch_key(item: Block | Entry | Part) -> object:
    return (item.shape, item.columns) if isinstance(item, Entry) else None


def _kind(entry: Entry) -> tuple[object, ...]:
    if entry.columns:
        return entry.shape, *sorted(map(slug, (entry.columns.name_label, *entry.columns.labels)))
    return (entry.shape,)


def _name(entry: Entry) -> str:
    """Cards of one name for two factions are two rules."""
    name = slug(entry.name) or entry.name
    return f"{name}/{slug(entry.qualifier)}" if entry.shape == "card" else name


def _title(part: Part) -> str:
    title = part.title or ""
    bare = without_brackets(title)
    return slug(bare if is_listed(title[len(bare) :], "continued") else title)


def _words(block: Block) -> tuple[str, ...]:
    return tuple(word for text in texts([block]) for word in words(text.plain))


def _agreement(batch: _Batch, earlier: _Batch) -> float:
    pairs = [(e, found) for e in batch.entries if (found := earlier.by_name.get(_name(e)))]
    # Rows from all along the table are enough to tell.
    sample = pairs[:: len(pairs) // _RECENT or 1]
    scores = [max(likeness(e, other) for other in found[:_RECENT]) for e, found in sample]
    return sum(scores) / len(scores)


def _take_closest(namesakes: list[Entry], entry: Entry) -> Entry | None:
    if len(namesakes) < 2:
        return namesakes.pop() if namesakes else None
    closest = max(namesakes[:_RECENT], key=lambda other: likeness(entry, other))
    namesakes.remove(closest)
    return closest
