"""What a comparison finds. Nothing here is in any one language."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ruledex.dataset.model import Field, Json

Kind = Literal["added", "removed", "renamed", "moved", "changed", "reworded"]
Subject = Literal["record", "section", "category", "column", "title", "sheet", "term"]
Verdict = Literal["changed", "reworded"]


class Piece(NamedTuple):
    """A stretch of a text, as each version prints it."""

    differs: bool
    old: str
    new: str


class Clue(NamedTuple):
    """Why an edit of prose is a rule change: a topic such as `dice`, and the words concerned."""

    topic: str
    old: str
    new: str


class Cell(NamedTuple):
    """One value in both versions. Prose has `pieces`; `verdict` is None where nothing differs."""

    key: str
    field: Field
    old: Json
    new: Json
    verdict: Verdict | None = None
    pieces: tuple[Piece, ...] = ()


class View(NamedTuple):
    """What reports show of a change. `english_keys` means that a profile named the fields.

    `parts` has a change for each of a record's named entries that has one. `own` then has the
    kinds that the record would have without them. `owner` names the record that a part is in.
    """

    old_place: str = ""
    new_place: str = ""
    cells: tuple[Cell, ...] = ()
    clues: tuple[Clue, ...] = ()
    english_keys: bool = False
    parts: "tuple[Change, ...]" = ()
    own: tuple[Kind, ...] = ()
    owner: str = ""


@dataclass(frozen=True, slots=True)
class FieldChange:
    """A value that differs, such as `cost.min`."""

    path: str
    old: Json
    new: Json


@dataclass(frozen=True, slots=True)
class Change:
    """All that happened to one record or section. A removed one has its old `id` and `name`."""

    kinds: tuple[Kind, ...]
    collection: str
    id: str
    name: str
    old_id: str | None = None
    old_name: str | None = None
    fields: tuple[FieldChange, ...] = ()
    subject: Subject = "record"
    sheet: str | None = None
    _view: View = field(default=View(), repr=False, compare=False)

    @property
    def is_rule_change(self) -> bool:
        return self.kinds != ("reworded",)


class Comparison(NamedTuple):
    """`ids` has each old id that changed, with None for one that is gone."""

    changes: list[Change]
    ids: dict[str, str | None]
    matched: int


class Report(NamedTuple):
    """What the renderers work from. `old` and `new` name the two sides."""

    changes: tuple[Change, ...]
    ids: dict[str, str | None]
    old: str
    new: str
    title: str
    language: str


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    date: str
    author: str
    subject: str


class Entry(NamedTuple):
    """What one commit changed. `path` is the sheet's at that time."""

    commit: Commit
    path: str
    changes: tuple[Change, ...]


class Changelog(NamedTuple):
    entries: tuple[Entry, ...]
    sheet: str
    title: str
    language: str
