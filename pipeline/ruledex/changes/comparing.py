"""Compare two datasets: pair what they hold, then say what differs in each pair."""

from collections import defaultdict
from collections.abc import Iterator

from ruledex.changes.alignment import Renames
from ruledex.changes.columns import ColumnPair, match_columns
from ruledex.changes.items import GENERIC, SECTIONS, Item, Side, read_side, same_words
from ruledex.changes.lexicon import lexicon
from ruledex.changes.matching import match_records
from ruledex.changes.model import Cell, Change, Comparison, FieldChange, Kind, Subject, View
from ruledex.changes.pairs import Pairs
from ruledex.changes.places import Places, match_sections
from ruledex.changes.rules import Pairing, one_sided, two_sided
from ruledex.changes.values import Context
from ruledex.core.words import slug
from ruledex.dataset.model import Data

_Members = dict[tuple[str, str], list[tuple[Item, Item]]]
_Columns = dict[tuple[str, str], list[ColumnPair]]


def compare(old_data: Data, new_data: Data) -> Comparison:
    """The changes, in the new version's order and with rewordings last."""
    old, new = read_side(old_data), read_side(new_data)
    pairs = match_records(old.records, new.records)
    matched = len(pairs.new_of)
    match_sections(old, new, pairs)
    places = Places(old, new, pairs)
    ids = _ids(old, pairs)
    renames = Renames((a.name, b.name) for a, b in pairs.new_of.items() if a.key != b.key)
    inferred = GENERIC in (old_data["profile"], new_data["profile"])
    context = Context(lexicon(new_data["language"]), renames, inferred)
    members: _Members = defaultdict(list)
    for a, b in pairs.new_of.items():
        members[a.collection, b.collection].append((a, b))
    columns = {key: match_columns(group) for key, group in members.items()}

    found: list[Change | None] = []
    for item in (new.root, *new.sections, *new.records):
        if (source := pairs.old_of.get(item)) is None:
            found.append(one_sided(item, "added", context))
        else:
            paired = columns[source.collection, item.collection]
            pairing = Pairing(source, item, paired, places.moved(source, item))
            found.append(two_sided(pairing, ids, context))
    found += (one_sided(i, "removed", context) for i in pairs.left((*old.sections, *old.records)))
    found += _labels(old, new, members, columns)
    if inferred:
        found += (*_categories(places), _title(old, new))
    changes = sorted(filter(None, found), key=lambda change: not change.is_rule_change)
    return Comparison(changes, ids, matched)


def whole_sheet(name: str, old: Data | None, new: Data | None) -> Comparison:
    """A sheet that only one side has: the sheet itself, then each of its rules."""
    data = new or old
    assert data is not None
    kind: Kind = "added" if new else "removed"
    side = read_side(data)
    context = Context(lexicon(data["language"]), Renames(), data["profile"] == GENERIC)
    identity = (f"sheets/{name}", name)
    former: tuple[str | None, str | None] = (None, None) if new else identity
    sheet = Change((kind,), SECTIONS, *identity, *former, (), "sheet")
    rules = [one_sided(item, kind, context) for item in side.records]
    return Comparison([sheet, *rules], {} if new else _ids(side, Pairs()), 0)


def renamed_sheet(old: str, new: str) -> Change:
    return Change(("renamed",), SECTIONS, f"sheets/{new}", new, f"sheets/{old}", old, (), "sheet")


def _ids(old: Side, pairs: Pairs) -> dict[str, str | None]:
    targets = ((item.id, pairs.new_of.get(item)) for item in (*old.sections, *old.records))
    return {id_: new.id if new else None for id_, new in targets if not new or new.id != id_}


def _labels(old: Side, new: Side, members: _Members, columns: _Columns) -> Iterator[Change | None]:
    """One change for each renamed column, however many tables and records have it."""
    seen = set()
    for (source, target), pairs in _main_flows(members).items():
        a, b = pairs[0]
        labels = [
            (x, y, a.columns[x]["label"], b.columns[y]["label"])
            for x, y in columns[source, target]
            if x and y
        ]
        if SECTIONS not in (source, target):
            before, after = old.data["definitions"][source], new.data["definitions"][target]
            labels.append(
                ("name", "name", before.get("name_label", ""), after.get("name_label", ""))
            )
        for x, y, was, now in labels:
            if was and now and (was, now) not in seen:
                seen.add((was, now))
                ids = f"columns/{source}/{x}", f"columns/{target}/{y}"
                yield _relabelled("column", ids, (was, now), (a.label, b.label))


def _main_flows(members: _Members) -> _Members:
    """The collections that are each other's successor, not those between which a record moved."""
    found: _Members = {}
    sources, targets = set(), set()
    by_size = sorted(members, key=lambda key: (key[0] != key[1], -len(members[key])))
    for source, target in by_size:
        if source not in sources and target not in targets:
            found[source, target] = members[source, target]
            sources.add(source)
            targets.add(target)
    return found


def _categories(places: Places) -> Iterator[Change | None]:
    for a, b in places.renamed:
        if a.category and b.category:
            old_id, new_id = (f"categories/{i.collection}/{slug(i.category or '')}" for i in (a, b))
            yield _relabelled("category", (old_id, new_id), (a.category, b.category))


def _title(old: Side, new: Side) -> Change | None:
    """A sheet's own title is no rule, but its words count unless a section already has them."""
    before, after = old.data["title"], new.data["title"]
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
