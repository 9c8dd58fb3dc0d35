"""Give each record and section the id that it had before, and a new one an id never given."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ruledex.identity.doubts import find_doubts
from ruledex.identity.items import Item, Side
from ruledex.identity.ledger import Trace
from ruledex.identity.likeness import Scale, candidates
from ruledex.identity.matching import match_records
from ruledex.identity.pairs import Layout, Pairs, groups
from ruledex.identity.sections import match_sections
from ruledex.identity.traces import Sketches, sketch

_NUMBERED = re.compile(r"(.+)-\d+")
# How much of its content shows that a removed rule is back under its name.
_BACK = 0.7


class Recognition(NamedTuple):
    """By the id that the sheet alone would give: the kept id, and one that is in doubt."""

    ids: dict[str, str]
    doubts: dict[str, str]


def recognise(known: dict[str, Trace], traces: dict[str, Trace]) -> Recognition:
    """Find today's `traces` among the `known` ones of a file of ids."""
    if not known:
        return Recognition({}, {})
    everything, new = sketch(known), sketch(traces)
    old, gone = (_select(everything, known, state) for state in (False, True))
    pairs = match_records(old.side.records, new.side.records)
    doubts = find_doubts(old.side.records, new.side.records, pairs)
    _bring_back(gone.side.records, new.side.records, pairs)
    match_sections(old.side, new.side, pairs)
    _bring_back(gone.side.sections, new.side.sections, pairs)
    _match_untitled(everything, new, pairs)
    doubts |= _missed_sections(old.side.sections, new.side.sections, pairs)
    return Recognition(
        {b.id: a.id for a, b in pairs.new_of.items() if a.parent},
        {b.id: a.id for b, a in doubts.items() if pairs.old_of.get(b, a) is a},
    )


def _select(found: Sketches, known: dict[str, Trace], gone: bool) -> Sketches:
    root, *lists = found.side
    sections, records = ([i for i in items if known[i.id].gone == gone] for items in lists)
    return found._replace(side=Side(root, sections, records))


def _bring_back(gone: list[Item], new: list[Item], pairs: Pairs) -> None:
    """Pair the items that an earlier version had. A name alone is not enough: it may be reused."""
    gone, left = pairs.left(gone), pairs.left(new)
    if not (gone and left):
        return
    scale, layout = Scale(gone, left, pairs), Layout(gone, left, pairs)
    for twins in groups(gone, left, lambda item: (item.key, item.place, item.content)):
        pairs.add_in_order(*twins)
    scored = []
    for a, b in candidates(gone, left, layout):
        like = scale.likeness(a, b, layout)
        same_text = scale.has_own_text(a) and a.content == b.content
        if same_text or (a.key == b.key and like.content >= _BACK):
            scored.append((like.score, a, b))
    pairs.add_best(scored)


def _match_untitled(old: Sketches, new: Sketches, pairs: Pairs) -> None:
    """Pair the sections without a heading: by their records, then under their parent."""
    before, after = ({item.id: item for item in side.untitled} for side in (old, new))
    flows = Counter(
        (before.get(old.homes.get(a) or ""), after.get(new.homes.get(b) or ""))
        for a, b in pairs.new_of.items()
    )
    pairs.add_best((count, a, b) for (a, b), count in flows.items() if a and b)

    def parent(item: Item) -> Item | None:
        return pairs.old_of.get(item.parent, item.parent) if item.parent else None

    for key in (lambda item: (parent(item), item.content), parent):
        for twins in groups(pairs.left(old.untitled), pairs.left(new.untitled), key):
            pairs.add_in_order(*twins)


def _missed_sections(old: list[Item], new: list[Item], pairs: Pairs) -> dict[Item, Item]:
    """The new sections that stand exactly where one has gone, each with that one."""
    before, after = pairs.left(old), pairs.left(new)
    if not (before and after):
        return {}
    layout = Layout(old, new, pairs)
    slots = groups(before, after, lambda item: (item.place, *layout.anchors[item]))
    return {news[0]: olds[0] for olds, news in slots}


def give_ids(
    traces: Mapping[str, Trace],
    found: Mapping[str, str],
    pins: Mapping[str, str],
    given: Iterable[str],
) -> dict[str, str]:
    """The final id of each trace: its pin, the one `found` for it, or one not yet `given`.

    A new rule called Feinte is `bottes/feinte-2` if another rule once had `bottes/feinte`.
    """
    pinned = set(pins.values())
    ids = {key: id_ for key, id_ in found.items() if id_ not in pinned} | dict(pins)
    taken = {*given, *pinned}
    ids |= {key: key for key in traces if key not in ids and key not in taken}
    taken.update(ids.values())
    last: Counter[str] = Counter()
    for key in (key for key in traces if key not in ids):
        id_ = base = _without_number(key, traces)
        while id_ in taken:
            last[base] += 1
            id_ = f"{base}-{last[base] + 1}"
        ids[key] = id_
        taken.add(id_)
    return ids


def _without_number(id_: str, traces: Mapping[str, Trace]) -> str:
    """An id without the `-2` that it owes to a namesake."""
    found = _NUMBERED.fullmatch(id_)
    first = traces.get(found[1]) if found else None
    return found[1] if found and first and first.name == traces[id_].name else id_


def updated(
    known: Mapping[str, Trace], traces: Mapping[str, Trace], ids: Mapping[str, str]
) -> dict[str, Trace]:
    """The traces to store: today's under their final `ids`, and all the others as gone."""
    stored = {
        ids[key]: replace(t, under=t.under and ids[t.under], after=t.after and ids[t.after])
        for key, t in traces.items()
    }
    gone = (id_ for id_ in known if id_ not in stored)
    return stored | {id_: replace(known[id_], errata=(), doubt=None, gone=True) for id_ in gone}
