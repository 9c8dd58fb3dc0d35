"""Mend a document's layout, one named step after another. Running them twice changes nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.document.tree import Document
from ruledex.layout.mending.cards import unpack_cards
from ruledex.layout.mending.forms import unpack_forms
from ruledex.layout.mending.headers import find_headers
from ruledex.layout.mending.lines import rejoin_lines
from ruledex.layout.mending.notes import lift_notes
from ruledex.layout.mending.numbering import find_bullets
from ruledex.layout.mending.pages import remove_page_furniture
from ruledex.layout.mending.rejoining import rejoin_cells, rejoin_tables
from ruledex.layout.mending.spaces import tidy_spaces
from ruledex.layout.mending.splitting import split_tables
from ruledex.layout.mending.stacked_values import stand_values_up
from ruledex.layout.mending.straightening import straighten_tables
from ruledex.layout.mending.typed_tables import find_tables
from ruledex.layout.mending.walk import Repair

REPAIRS: tuple[Repair, ...] = (
    remove_page_furniture,
    unpack_forms,
    find_bullets,
    find_tables,
    stand_values_up,
    straighten_tables,
    rejoin_tables,
    unpack_cards,
    split_tables,
    find_headers,
    lift_notes,
    rejoin_cells,
    rejoin_lines,
    tidy_spaces,
)


class Change(NamedTuple):
    name: str
    position: Position
    detail: str


class Step(NamedTuple):
    """A document as one repair left it, and what that repair changed."""

    name: str
    document: Document
    changes: list[Change]


def repair(document: Document) -> Iterator[Step]:
    for step in REPAIRS:
        done = _apply(step, document)
        document = done.document
        yield done


def _apply(step: Repair, document: Document) -> Step:
    changes: list[Change] = []

    def report(position: Position, detail: str) -> None:
        changes.append(Change(step.__name__, position, detail))

    return Step(step.__name__, step(document, report), changes)
