"""Give a finding about printed words the id of the record or section that they ended up in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ruledex.assembly.assemble import Assembled
from ruledex.core.diagnostics import DOUBT, Diagnostic, Position

# Other findings of a reader are about a page or a file, and their line is only where it starts.
_ABOUT_WORDS = frozenset([DOUBT, "picture-unread", "symbol-unread"])


class _Place(NamedTuple):
    line: int
    end_line: int
    cell: int
    id: str
    is_record: bool


def with_records(findings: Iterable[Diagnostic], done: Assembled) -> Iterator[Diagnostic]:
    """The findings, each with the record that is printed at its position, or else the section."""
    places: dict[str | None, list[_Place]] = {}
    for found in findings:
        if found.record or not found.position or found.code not in _ABOUT_WORDS:
            yield found
        else:
            places = places or _places(done)
            yield replace(found, record=_holder(found.position, places))


def _places(done: Assembled) -> dict[str | None, list[_Place]]:
    """Where each section and record is printed, with its copies and what was joined to it."""
    places = defaultdict(list)
    for origins in (done.sections, done.records):
        for id_, origin in origins.items():
            copies = (copy["position"] for copy in origin.get("copies", ()))
            for at in (origin["position"], *copies, *origin.get("joined", ())):
                place = _Place(
                    at["line"], at["end_line"], at.get("cell", 0), id_, origins is done.records
                )
                places[at.get("file")].append(place)
    return dict(places)


def _holder(at: Position, places: dict[str | None, list[_Place]]) -> str | None:
    before = [place for place in places.get(at.file, ()) if place.line <= at.line]
    if records := [place for place in before if place.is_record and at.line <= place.end_line]:
        # Records that share a row each start at a cell.
        left = [place for place in records if place.cell <= (at.cell or 0)]
        return max(left or records, key=lambda place: (place.line, place.cell)).id
    if sections := [place for place in before if not place.is_record]:
        return max(reversed(sections), key=lambda place: place.line).id
    # At the top of a book's page, the text goes on from the page before.
    earlier = [p for found in places.values() for p in found if p.line <= at.line and at.boxes]
    return max(earlier, key=lambda place: (place.line, place.is_record)).id if earlier else None
