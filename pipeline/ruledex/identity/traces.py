"""Reduce a dataset to the traces that the file of kept ids stores, and read them back as items."""

import zlib
from base64 import urlsafe_b64encode
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.dataset.model import Data
from ruledex.identity.items import SECTIONS, Item, Side, read_side
from ruledex.identity.ledger import Trace

# A text is stored as the codes of this many of its words: those whose codes sort first, so that
# two versions of a text choose the same ones.
_SAMPLE = 16
_CODE = 3
_LONGEST_VALUE = 16


class Sketch(Item):
    """An item made of a trace, whose words are codes."""

    def __init__(self, id_: str, trace: Trace, parent: Item | None, collection: str) -> None:
        record = {"id": id_, "name": trace.name or "", "category": trace.category}
        super().__init__(collection, record, {}, parent)
        sample = trace.words.partition(" ")[2]
        self.values = tuple(trace.values.split())
        self.words = tuple(sample[at : at + _CODE] for at in range(0, len(sample), _CODE))
        self.prose = trace.words
        self.content = self.values, (trace.words,)
        self.record["content"] = self.content


class Sketches(NamedTuple):
    """The matcher's view of some traces. It leaves out `untitled`, the sections with no heading.

    `homes` gives the id of each record's section, titled or not.
    """

    side: Side
    untitled: list[Item]
    homes: dict[Item, str | None]


def take_traces(data: Data) -> dict[str, Trace]:
    """The trace of each section and record, by id, in printed order."""
    side = read_side(data)
    items = {item.id: item for item in (*side.sections, *side.records)}
    traces: dict[str, Trace] = {}
    last_section = None
    for section in data["sections"]:
        id_ = section["id"]
        item = items.get(id_) or Item(SECTIONS, section | {"name": ""}, side.root.columns, None)
        traces[id_] = _trace(item, section["title"], last_section)
        traces[id_].under = section["parent"]
        last = last_section = id_
        for record in section["records"]:
            traces[record] = _trace(items[record], items[record].name, last)
            last = record
    return traces


def _trace(item: Item, name: str | None, after: str | None) -> Trace:
    values = (v if len(v) <= _LONGEST_VALUE else _digest(v) for v in item.values)
    sample = "".join(sorted(map(_code, set(item.words)))[:_SAMPLE])
    words = f"{_digest(' '.join(item.words))} {sample}" if sample else ""
    is_heading = item.category and item.parent and slug(item.category) == slug(item.parent.name)
    category = None if is_heading else item.category
    return Trace(name, None, after, category, " ".join(filter(None, values)), words)


def _digest(text: str) -> str:
    return urlsafe_b64encode(zlib.crc32(text.encode()).to_bytes(4)).decode().rstrip("=")


@lru_cache(maxsize=65536)
def _code(word: str) -> str:
    return _digest(word)[:_CODE]


def is_section(id_: str) -> bool:
    return id_.startswith(f"{SECTIONS}/")


def sketch(traces: dict[str, Trace]) -> Sketches:
    """The traces as items, in the order in which they were printed."""
    root = Sketch(SECTIONS, Trace(), None, SECTIONS)
    found = Sketches(Side(root, [], []), [], {})
    owners: dict[str | None, Item] = {}
    for id_, home in _in_printed_order(traces):
        trace = traces[id_]
        if not is_section(id_):
            item = Sketch(id_, trace, owners.get(home, root), "")
            found.side.records.append(item)
            found.homes[item] = home
            continue
        parent = owners.get(trace.under, root)
        item = Sketch(id_, trace, parent, SECTIONS)
        owners[id_] = parent if trace.name is None else item
        (found.untitled if trace.name is None else found.side.sections).append(item)
    return found


def _in_printed_order(traces: dict[str, Trace]) -> Iterator[tuple[str, str | None]]:
    """Each id, with the last section before it. Those that a merge has cut off come last."""
    followers: dict[str | None, list[str]] = defaultdict(list)
    for id_, trace in traces.items():
        followers[trace.after].append(id_)
    waiting: list[tuple[str, str | None]] = [(id_, None) for id_ in (*traces, *followers[None])]
    seen = set()
    while waiting:
        id_, home = waiting.pop()
        if id_ not in seen:
            seen.add(id_)
            yield id_, home
            ahead = sorted(followers.get(id_, ()), key=is_section, reverse=True)
            waiting += ((next_, id_ if is_section(id_) else home) for next_ in ahead)
