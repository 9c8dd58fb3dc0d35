"""Compare two datasets: pair what they hold, then say what differs in each pair."""

from collections import defaultdict
from collections.abc import Iterator

from ruledex.changes.alignment import Renames
from ruledex.changes.columns import match_columns
from ruledex.changes.labels import (
    Members,
    renamed_categories,
    renamed_columns,
    renamed_term,
    reworded_title,
)
from ruledex.changes.lexicon import Lexicon, lexicon
from ruledex.changes.loose_text import dissolved_sections, reclaim_asides, reclaim_loose_text
from ruledex.changes.model import Change, Comparison, Kind
from ruledex.changes.parts import with_parts
from ruledex.changes.places import Places
from ruledex.changes.renamed_terms import RenamedTerm, renamed_terms
from ruledex.changes.rules import Pairing, one_sided
from ruledex.changes.senses import grammar
from ruledex.changes.terms import Terms
from ruledex.changes.values import Context
from ruledex.dataset.model import Data
from ruledex.identity.items import GENERIC, SECTIONS, Item, Side, read_side
from ruledex.identity.matching import match_records
from ruledex.identity.pairs import Pairs
from ruledex.identity.sections import match_sections


def compare(old_data: Data, new_data: Data) -> Comparison:
    """The changes, in the new version's order and with rewordings last."""
    old, new = read_side(old_data), read_side(new_data)
    pairs = match_records(old.records, new.records)
    matched = len(pairs.new_of)
    match_sections(old, new, pairs)
    reclaim_loose_text(pairs)
    reclaim_asides(pairs)
    dissolved = dissolved_sections(old, new, pairs)
    places = Places(old, new, pairs, (old_data, new_data))
    ids = _ids(old, pairs)
    members: Members = defaultdict(list)
    for a, b in pairs.new_of.items():
        members[a.collection, b.collection].append((a, b))
    columns = {key: match_columns(group) for key, group in members.items()}
    labels = list(filter(None, renamed_columns(old_data, new_data, members, columns, places)))
    words = lexicon(new_data["language"])
    renames, terms = _renames(old, new, pairs, labels, words)
    inferred = GENERIC in (old_data["profile"], new_data["profile"])
    context = Context(words, renames, inferred, Terms(old_data, new_data))

    found: list[Change | None] = []
    for before, after in _versions(old, new, pairs):
        if before and after:
            paired = columns[before.collection, after.collection]
            pairing = Pairing(before, after, paired, places.moved(before, after))
            found.append(with_parts(pairing, ids, context))
        elif (item := before or after) and item not in dissolved:
            found.append(one_sided(item, "added" if after else "removed", context))
    # A table's header may be its section's title too.
    titles = {(c.old_name, c.name) for c in found if c and c.subject == "section"}
    found += (c for c in labels if (c.old_name, c.name) not in titles)
    found += (renamed_term(term.old, term.new) for term in terms)
    if inferred:
        found += renamed_categories(places)
        found.append(reworded_title(old_data["title"], new_data["title"], new))
    changes = sorted(filter(None, found), key=lambda change: not change.is_rule_change)
    return Comparison(changes, ids, matched)


def _renames(
    old: Side, new: Side, pairs: Pairs, columns: list[Change], words: Lexicon
) -> tuple[Renames, list[RenamedTerm]]:
    """Find the rules, sections and game terms that were renamed.

    The list has the terms to report: those that are not already reported as a renamed column.
    """
    articles = grammar(words.language).words["articles"]
    names = [(a.name, b.name) for a, b in pairs.new_of.items() if a.key != b.key]
    labels = [(column.old_name or "", column.name) for column in columns]
    edited = [(a, b) for a, b in pairs.new_of.items() if a.record != b.record]
    terms = list(renamed_terms(old, new, edited, labels, Renames(names, articles), words))
    renames = Renames([*names, *(pair for term in terms for pair in term.spellings)], articles)
    return renames, [term for term in terms if term.spellings.isdisjoint(labels)]


def whole_sheet(name: str, old: Data | None, new: Data | None) -> Comparison:
    """A sheet that only one side has: the sheet itself, then each of its rules."""
    data = new or old
    assert data is not None
    kind: Kind = "added" if new else "removed"
    side = read_side(data)
    context = Context(lexicon(data["language"]), Renames(), data["profile"] == GENERIC, Terms())
    identity = (f"sheets/{name}", name)
    former: tuple[str | None, str | None] = (None, None) if new else identity
    sheet = Change((kind,), SECTIONS, *identity, *former, (), "sheet")
    rules = [one_sided(item, kind, context) for item in side.records]
    return Comparison([sheet, *rules], {} if new else _ids(side, Pairs()), 0)


def renamed_sheet(old: str, new: str) -> Change:
    return Change(("renamed",), SECTIONS, f"sheets/{new}", new, f"sheets/{old}", old, (), "sheet")


def _versions(old: Side, new: Side, pairs: Pairs) -> Iterator[tuple[Item | None, Item | None]]:
    """The old and the new version of each rule, with None on a side that lacks it."""
    doubles = _doubles(old) | _doubles(new)
    for item in (new.root, *new.sections, *new.records):
        source = pairs.old_of.get(item)
        if not doubles >= {item, source or item}:
            yield source, item
    gone = pairs.left((*old.sections, *old.records))
    yield from ((item, None) for item in gone if item not in doubles)


def _doubles(side: Side) -> set[Item]:
    """The empty sections named after a record. Their changes are reported as that record's."""
    records = {(item.parent, item.name) for item in side.records}
    return {
        item
        for item in side.sections
        if not (item.words or item.values)
        and {(item, item.name), (item.parent, item.name)} & records
    }


def _ids(old: Side, pairs: Pairs) -> dict[str, str | None]:
    targets = ((item.id, pairs.new_of.get(item)) for item in (*old.sections, *old.records))
    return {id_: new.id if new else None for id_, new in targets if not new or new.id != id_}
