"""Mend a document's layout, one named step after another. Running them twice changes nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.diagnostics import Position
from ruledex.document.tree import Document
from ruledex.repairs.card_names import name_cards
from ruledex.repairs.cards import unpack_cards
from ruledex.repairs.headers import find_headers
from ruledex.repairs.headings import find_headings
from ruledex.repairs.levels import nest_headings
from ruledex.repairs.lines import rejoin_lines
from ruledex.repairs.notes import lift_notes
from ruledex.repairs.numbering import find_bullets
from ruledex.repairs.pages import remove_page_furniture
from ruledex.repairs.rejoining import rejoin_cells, rejoin_tables
from ruledex.repairs.spaces import tidy_spaces
from ruledex.repairs.splitting import split_tables
from ruledex.repairs.typed_tables import find_tables, straighten_tables
from ruledex.repairs.walk import Repair

REPAIRS: tuple[Repair, ...] = (
    remove_page_furniture,
    unpack_cards,
    find_bullets,
    find_tables,
    straighten_tables,
    rejoin_tables,
    split_tables,
    find_headers,
    lift_notes,
    rejoin_cells,
    rejoin_lines,
    tidy_spaces,
    name_cards,
    find_headings,
    nest_headings,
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
