"""One rule printed twice: a table's row, and the paragraph of the same name that describes it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from ruledex.core.words import slug, words
from ruledex.entries.likeness import read_alike
from ruledex.entries.model import Columns, Entry, Part, Value, placed_entries
from ruledex.profiles.model import Profile, label_key
from ruledex.text.phrases import DIE, is_listed

# How many headings may lie between a table and a description, up from one and down to the other.
_FARTHEST = 4
# A name that this many entries bear is a label, and describes no row.
_MOST_NAMESAKES = 20


class Placed(NamedTuple):
    entry: Entry
    path: tuple[Part, ...]


class Pair(NamedTuple):
    row: Placed
    description: Placed


def join_descriptions(root: Part, profile: Profile) -> None:
    """Make one entry of each row and its description, in place, unless a profile parts them."""
    tables: defaultdict[Columns, list[Placed]] = defaultdict(list)
    others: list[Placed] = []
    for entry, path in placed_entries(root):
        if entry.columns:
            tables[entry.columns].append(Placed(entry, path))
        elif entry.shape != "note":
            others.append(Placed(entry, path))
    descriptions: defaultdict[str, list[Placed]] = defaultdict(list)
    for other in others if tables else ():
        descriptions[_name_key(other.entry)].append(other)
    gone: set[Entry] = set()
    for rows in tables.values() if descriptions else ():
        pairs = list(_pairs(rows, descriptions))
        for host, guest in _directed(pairs, rows, profile) if pairs else ():
            if gone.isdisjoint((host, guest)) and _agrees(host, guest):
                _take_in(host, guest)
                gone.add(guest)
    for *_, part in root.walk() if gone else ():
        part.items = [i for i in part.items if not (isinstance(i, Entry) and i in gone)]


def _name_key(entry: Entry) -> str:
    """The same for `Lantern, hooded` and `Hooded lanterns`."""
    return " ".join(sorted(word.rstrip("sx") or word for word in slug(entry.name).split("-")))


def _pairs(rows: list[Placed], descriptions: dict[str, list[Placed]]) -> Iterator[Pair]:
    """Each row with the one description of its name that is nearest, if it is near."""
    names = [_name_key(row.entry) for row in rows]
    repeated = {name for name, count in Counter(names).items() if count > 1}
    for row, name in zip(rows, names, strict=True):
        namesakes = descriptions.get(name, ())
        if name in repeated or not any(map(str.isalpha, name)) or len(namesakes) > _MOST_NAMESAKES:
            continue
        found = sorted(((_distance(row, other), other) for other in namesakes), key=itemgetter(0))
        is_sole = len(found) == 1 or (len(found) > 1 and found[0][0] < found[1][0])
        if is_sole and found[0][0] <= _FARTHEST:
            yield Pair(row, found[0][1])


def _distance(one: Placed, other: Placed) -> int:
    """The headings that are around one entry and not around the other."""
    apart = set(one.path) ^ set(other.path)
    return sum(bool(part.title) and not part.is_group_row for part in apart)


def _directed(
    pairs: list[Pair], rows: list[Placed], profile: Profile
) -> Iterator[tuple[Entry, Entry]]:
    """Each pair that is one rule, as the entry that stays and the one that it takes in."""
    # A lone namesake under another heading is more likely chance than a description.
    if len(pairs) == 1 and _distance(*pairs[0]) > 1:
        return
    sums_up = _sums_up(pairs)
    if sums_up and (_is_rolled(rows[0].entry) or len(pairs) * 2 <= len(rows)):
        return  # it picks among them, as a table of encounters does among monsters
    for row, description in pairs:
        of_row, of_description = (profile.collection_for(*own) for own in (row, description))
        if not profile.collections:
            yield (description.entry, row.entry) if sums_up else (row.entry, description.entry)
        elif sums_up and of_description and of_description.joins:
            yield description.entry, row.entry
        elif of_row and (of_row.joins or of_description in (None, of_row)):
            yield row.entry, description.entry


def _sums_up(pairs: list[Pair]) -> bool:
    """Whether the descriptions are rules of a kind of their own, which the table only lists.

    They have labelled values, or are a few among many under like headings.
    """
    described = [pair.description for pair in pairs]
    if sum(bool(entry.values) for entry, _ in described) * 2 > len(described):
        return True
    sections = {path[-1] for entry, path in described if entry.shape == "heading"}
    peers = sum(entry.shape == "heading" for part in sections for entry in part.entries())
    return peers > 2 * len(described)


def _is_rolled(row: Entry) -> bool:
    labels = row.columns.labels if row.columns else ()
    return any(DIE.match(label) or is_listed(label, "roll_columns") for label in labels)


def _agrees(host: Entry, guest: Entry) -> bool:
    """Two entries that print different values under one label, or qualifiers, are two rules."""
    own = {label_key(value.label): words(value.plain) for value in host.values}
    for value in guest.values:
        printed = words(value.plain)
        if printed and own.get(label_key(value.label)) not in (None, [], printed):
            return False
    qualifiers = {tuple(words(entry.qualifier)) for entry in (host, guest) if entry.qualifier}
    return len(qualifiers) < 2 and all(read_alike(guest, copy) for copy in guest.copies)


def _take_in(host: Entry, guest: Entry) -> None:
    if guest.name.casefold() != host.name.casefold():
        guest.aliases = (guest.name, *guest.aliases)
    for entry in (host, *host.copies):
        filled = {label_key(value.label) for value in entry.values if value.blocks}
        entry.values = [
            *entry.values,
            *(value for value in guest.values if label_key(value.label) not in filled),
        ]
        if Value("", tuple(guest.body)).plain not in Value("", tuple(entry.body)).plain:
            # The row's few words come first, wherever the table is printed.
            entry.body = entry.body + guest.body if entry.columns else guest.body + entry.body
        entry.qualifier = entry.qualifier or guest.qualifier
        entry.aliases = tuple(dict.fromkeys([*entry.aliases, *guest.aliases]))
        entry.marks = tuple(dict.fromkeys([*entry.marks, *guest.marks]))
    host.joined += (other.position for other in (guest, *guest.copies))
    host.doubts += guest.doubts
