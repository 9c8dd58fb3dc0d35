"""Changes to the words around the rules: columns, group rows and the title."""

from collections import Counter
from collections.abc import Iterator

from ruledex.changes.columns import ColumnPair
from ruledex.changes.model import Cell, Change, FieldChange, Subject, View
from ruledex.changes.places import Places
from ruledex.changes.tokens import same_words
from ruledex.core.words import slug
from ruledex.dataset.model import Data
from ruledex.identity.items import SECTIONS, Item, Side

# The pairs of rules, and of columns, for each old collection and new one.
Members = dict[tuple[str, str], list[tuple[Item, Item]]]
_Columns = dict[tuple[str, str], list[ColumnPair]]


def renamed_columns(
    old: Data, new: Data, members: Members, columns: _Columns, places: Places
) -> Iterator[Change | None]:
    """One change for each renamed column, however many tables and records have it."""
    seen = set()
    for source, target in _whole_tables(members, places):
        a, b = members[source, target][0]
        labels = [
            (x, y, a.columns[x]["label"], b.columns[y]["label"])
            for x, y in columns[source, target]
            if x and y
        ]
        if SECTIONS not in (source, target):
            before, after = old["definitions"][source], new["definitions"][target]
            was, now = before.get("name_label", ""), after.get("name_label", "")
            # A label that the other side has as a field was not renamed: it changed roles.
            if not {was, now} & {f["label"] for item in (a, b) for f in item.columns.values()}:
                labels.append(("name", "name", was, now))
        for x, y, was, now in labels:
            if was and now and (was, now) not in seen:
                seen.add((was, now))
                ids = f"columns/{source}/{x}", f"columns/{target}/{y}"
                yield _relabelled("column", ids, (was, now), (a.label, b.label))


def _whole_tables(members: Members, places: Places) -> Iterator[tuple[str, str]]:
    """The collections that are each other's successor, not those between which a record moved."""
    sizes = Counter(_table(a) for pairs in members.values() for a, _ in pairs)
    for (source, target), pairs in members.items():
        stayed = Counter(_table(a) for a, b in pairs if not places.moved(a, b))
        if source == target or any(2 * count > sizes[table] for table, count in stayed.items()):
            yield source, target


def _table(item: Item) -> tuple[str, str | None]:
    return item.collection, item.record.get("section")


def renamed_categories(places: Places) -> Iterator[Change | None]:
    for a, b in places.renamed:
        if a.category and b.category:
            old_id, new_id = (f"categories/{i.collection}/{slug(i.category or '')}" for i in (a, b))
            yield _relabelled("category", (old_id, new_id), (a.category, b.category))


def renamed_term(old: str, new: str) -> Change | None:
    return _relabelled("term", (f"terms/{slug(old)}", f"terms/{slug(new)}"), (old, new))


def reworded_title(before: str, after: str, new: Side) -> Change | None:
    """The change of a sheet's title, unless a section or a record of that name reports it."""
    if not (before and after) or any(item.name == after for item in (*new.sections, *new.records)):
        return None
    return _relabelled("title", ("title", "title"), (before, after))


def _relabelled(
    subject: Subject,
    ids: tuple[str, str],
    names: tuple[str, str],
    places: tuple[str, str] = ("", ""),
) -> Change | None:
    if same_words(*names):
        return None
    identity = SECTIONS, ids[1], names[1], ids[0], names[0]
    if subject != "title" and slug(names[0]) != slug(names[1]):
        return Change(("renamed",), *identity, (), subject, None, View(*places))
    cell = Cell("name", {"label": "", "type": "text"}, *names, "reworded")
    fields = (FieldChange("name", *names),)
    return Change(("reworded",), *identity, fields, subject, None, View(*places, (cell,)))
