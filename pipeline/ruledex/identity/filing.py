"""Remember the folder and the name under which each id was first filed.

A vault of notes links by path, so a note must stay where it is when its rule is renamed or moved.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from ruledex.dataset.model import Data, Record
from ruledex.identity.items import SECTIONS
from ruledex.identity.ledger import Ledger


class _Numbering:
    """Hands out `Feinte`, then `Feinte (2)`, whatever their case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}
        self._last: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = wanted
        while name.casefold() in self._taken:
            self._last[wanted] += 1
            name = f"{wanted} ({self._last[wanted] + 1})"
        self._taken.add(name.casefold())
        return name


def file_ids(data: Data, old: Ledger, new: Ledger) -> None:
    """Complete the `new` ledger, and set `extra.kept` where the dataset alone would file otherwise.

    The ids of `data` are final.
    """
    filed = {id_: trace.filed or trace.name or "" for id_, trace in old.ids.items()}
    # Paths that are in use, or were: a link to a removed rule must not open another.
    paths = _Numbering(f"{id_.partition('/')[0]}/{name}" for id_, name in filed.items())
    titles = _Numbering(old.titles.values())
    new.titles = dict(old.titles)
    for collection, title, name, plain_name, item in _plain_filing(data):
        id_, start = item["id"], item["id"].partition("/")[0]
        if start not in new.titles and collection != SECTIONS:
            new.titles[start] = titles.claim(title)
        if name and not filed.get(id_):
            filed[id_] = paths.claim(f"{start}/{name}").partition("/")[2]
        first = new.titles.get(start, ""), filed.get(id_, "")
        new.ids[id_].filed = first[1] if first[1] != (new.ids[id_].name or "") else None
        if start != collection or first != (title, plain_name):
            item.setdefault("extra", {})["kept"] = {"folder": first[0], "name": first[1]}


def _plain_filing(data: Data) -> Iterator[tuple[str, str, str, str, Record]]:
    """Each item after its collection, folder, name and numbered name, without a file of ids."""
    folders = _Numbering()
    titles = {}
    for collection, records in data["collections"].items():
        title = data["definitions"][collection]["title"]
        folder, names = folders.claim(title) if records else "", _Numbering()
        for record in records:
            titles[record["id"]] = title
            yield collection, folder, record["name"], names.claim(record["name"]), record
    names = _Numbering()
    for section in data["sections"]:
        name = section["title"] or next((titles[id_] for id_ in section["records"]), "")
        yield SECTIONS, "", name, name and names.claim(name), section
