"""Turn the links between a book's files into references between its records."""

import posixpath
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from ruledex.assembly.assemble import Assembled
from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.dataset.model import Json, all_records
from ruledex.document.tree import Link

_Path = tuple[str, ...]


class _Holder(NamedTuple):
    line: int
    is_record: bool
    data: Json


def add_links(done: Assembled, links: Iterable[Link], book: str) -> None:
    """Adds to `refs`, in place. A link that leads to no single record adds nothing."""
    files: defaultdict[str, list[_Holder]] = defaultdict(list)
    held = [(done.sections[section["id"]], False, section) for section in done.data["sections"]]
    held += [(done.records[record["id"]], True, record) for _, record in all_records(done.data)]
    for origin, is_record, data in held:
        at = origin["position"]
        files[at.get("file", "")].append(_Holder(at["line"], is_record, data))
    for holders in files.values():
        holders.sort(key=lambda holder: holder[:2])
    targets = _Targets(files, book)
    for link in links:
        holders = files.get(link.position.file or "", [])
        index = bisect_right(holders, link.position.line, key=lambda holder: holder.line)
        target = targets.find(link) if index and link.text else None
        source = holders[index - 1].data if target else None
        if (
            source
            and target
            and target is not source
            and all(ref["id"] != target["id"] for ref in source["refs"])
        ):
            source["refs"].append({"id": target["id"], "text": link.text})


class _Targets:
    def __init__(self, files: dict[str, list[_Holder]], book: str) -> None:
        self._files = files
        self._book = book
        self._by_end: defaultdict[_Path, list[str]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Json]] = defaultdict(list)
        for file, holders in files.items():
            self._by_end[self._path(file)[-1:]].append(file)
            for holder in holders:
                if holder.is_record:
                    self._by_name[_key(holder.data["name"])].append(holder.data)

    def find(self, link: Link) -> Json:
        address, _, anchor = unquote(link.target).partition("#")
        address, here = address.partition("?")[0], link.position.file or ""
        files = self._leading_to(address, here) if address else [here]
        if len(files) != 1:
            # A wiki link may name a rule that has no file of its own.
            named = (
                [] if files or "/" in address else self._by_name.get(_key(anchor or address), [])
            )
            return named[0] if len(named) == 1 else None
        holders = self._files.get(files[0], [])
        records = [holder.data for holder in holders if holder.is_record]
        for name in (anchor, link.text):
            if found := [record for record in records if _key(record["name"]) == _key(name)]:
                return found[0]
        return records[0] if len(records) == 1 and holders[-1].is_record else None

    def _leading_to(self, address: str, here: str) -> list[str]:
        """The files at an address, from the linking file or else from a root that is not known."""
        near = self._path(posixpath.join(posixpath.dirname(here), address))
        if exact := [file for file in self._by_end.get(near[-1:], ()) if self._path(file) == near]:
            return exact
        path = _steps(address)
        return [
            file
            for file in self._by_end.get(path[-1:], ())
            if all(a == b for a, b in zip(path[::-1], self._path(file)[::-1], strict=False))
        ]

    def _path(self, file: str) -> _Path:
        return _steps(posixpath.join(self._book, file))


def _steps(path: str) -> _Path:
    """A path as a site serves it: `Sorts/Givre/README.md` and `sorts/givre.html` are the same."""
    stem, suffix = posixpath.splitext(posixpath.normpath(path))
    steps = [
        key
        for step in (stem if suffix[1:].isalpha() else stem + suffix).split("/")
        if (key := _key(step))
    ]
    return tuple(
        steps[:-1] if steps and steps[-1] in in_any_language("front_matter", "own_pages") else steps
    )


def _key(name: str) -> str:
    return "".join(words(name))
