"""Put changes in the game's terms, in the report's language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from ruledex.changes.model import Cell, Change, Clue, Kind, Piece
from ruledex.core.language import LANGUAGES, phrases
from ruledex.core.words import shorten
from ruledex.dataset.model import Field, Json
from ruledex.identity.items import rough

# A change with several kinds is listed once, under the first of these.
_ORDER: tuple[Kind, ...] = ("changed", "renamed", "moved", "added", "removed", "reworded")
_NOTHING = "—"
_CONTEXT = 45
_LONG_VALUE = 80
_WORDS_AROUND = 4
_MOST_CLUES = 6
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Group(NamedTuple):
    sheet: str | None
    kind: Kind
    title: str
    changes: list[Change]


class Detail(NamedTuple):
    """`coût 5 → 4`. A mention that only comes or goes has one side, and says so in `label`."""

    label: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.label} {' → '.join(filter(None, (self.old, self.new)))}".rstrip()


class Wording:
    """`translated` means that the report is not in the sheet's language."""

    def __init__(self, language: str, translated: bool = False) -> None:
        self.language = language
        self.words = phrases("changes", language)["report"]
        self._translated = translated

    @classmethod
    def of(cls, sheet_language: str, asked: str | None) -> "Wording":
        """In the language that is asked for, else the sheet's, else English."""
        language = asked or (sheet_language if sheet_language in LANGUAGES else "en")
        return cls(language, translated=language != sheet_language)

    def groups(self, changes: Iterable[Change]) -> Iterator[Group]:
        """Sheet by sheet: the rule changes by kind, then the rewordings."""
        ordered = sorted(changes, key=lambda c: (c.sheet or "", _ORDER.index(main_kind(c))))
        for (sheet, kind), members in groupby(ordered, lambda c: (c.sheet, main_kind(c))):
            yield Group(
                sheet, kind, self.words["groups"][kind], [c for m in members for c in _lines(m)]
            )

    def totals(self, changes: Iterable[Change]) -> str:
        rules = [change.is_rule_change for change in changes]
        if not rules:
            return str(self.words["no_change"])
        first = (
            self.count("rule_changes", sum(rules)) if any(rules) else self.words["no_rule_change"]
        )
        return f"{first[0].upper()}{first[1:]}, {self.count('rewordings', rules.count(False))}."

    def count(self, key: str, number: int) -> str:
        return str(self.words[key][number not in self.words["singular"]].format(number))

    def name(self, change: Change) -> str:
        """The rule's name, after its former one if it was renamed."""
        name = change.name or self.words["opening"]
        name = f"{change.old_name} → {name}" if "renamed" in change.kinds else name
        return f"{change._view.owner} › {name}" if change._view.owner else name

    def context(self, change: Change) -> str:
        """What kind of thing it is, unless a record, and where it stands."""
        view = change._view
        subject = self.words["subjects"].get(change.subject, "")
        place = "" if "moved" in change.kinds else view.new_place or view.old_place
        return ", ".join(filter(None, (subject, place)))

    def details(self, change: Change) -> list[Detail]:
        view = change._view
        if change.kinds in (("added",), ("removed",)):
            short = (cell for cell in view.cells if not cell.pieces)
            sides = ((self.label(c, change), *self.sides(c, change)) for c in short)
            return [Detail(*side) for side in sides]
        found = []
        if "moved" in change.kinds:
            places = (place or _NOTHING for place in (view.old_place, view.new_place))
            found.append(Detail(self.words["topics"]["place"], *places))
        labels: dict[tuple[str, str, str], str] = {}
        for cell in view.cells:
            if cell.verdict and not cell.pieces:
                old, new = _around_edits(*self.sides(cell, change))
                # Several objects may be read from one printed cell: it is quoted once.
                shared = isinstance(cell.new, dict) and " " in new
                labels[old, new, "" if shared else cell.key] = self.label(cell, change)
        found += (Detail(text, a or _NOTHING, b or _NOTHING) for (a, b, _), text in labels.items())
        found += (self._clue(clue) for clue in view.clues[:_MOST_CLUES])
        # The marked text shows the rest.
        return [*found, Detail("…", "", "")] if view.clues[_MOST_CLUES:] else found

    def summary(self, change: Change) -> str:
        """One line, such as `Coup mortel : coût 5 → 4`."""
        return str(self.words["separator"].join(map(self._summary, _lines(change))))

    def _summary(self, change: Change) -> str:
        details = self.words["separator"].join(map(str, self.details(change)))
        if change.kinds in (("added",), ("removed",)) or not details:
            kinds = ", ".join(self.words["kinds"][kind] for kind in change.kinds)
            details = f"{kinds} ({details})" if details else kinds
        return f"{self.name(change)}{self.words['colon']}{details}"

    def label(self, cell: Cell, change: Change) -> str:
        """A column's name as it stands inside a sentence."""
        label = cell.field["label"]
        if not label or cell.key == "text":
            return str(self.words["topics"].get(cell.key, cell.key))
        if self._uses_keys(change):
            return cell.key.replace("_", " ")
        return label[0].lower() + label[1:] if label[1:].islower() else label

    def sides(self, cell: Cell, change: Change) -> tuple[str, str]:
        """Both values as printed, or by their parts where a correction left the print alone."""
        values = [cell.old, cell.new]
        if cell.verdict and all(isinstance(value, dict) for value in values):
            keys = [k for k in cell.new if cell.old.get(k) != cell.new[k]]
            if "text" not in keys:
                values = [[f"{key} {value.get(key)}" for key in keys] for value in values]
        old, new = (self.value(value, cell.field, self._uses_keys(change)) for value in values)
        return old, new

    def value(self, value: Json, field: Field, as_key: bool = False) -> str:
        if isinstance(value, list):
            return ", ".join(self.value(item, field, as_key) for item in value)
        if isinstance(value, bool):
            return str(self.words["yes" if value else "no"])
        if isinstance(value, float):
            return repr(value).removesuffix(".0").replace(".", self.words["decimal"])
        text = rough(value)
        return text if as_key else field.get("values", {}).get(text, text)

    def _uses_keys(self, change: Change) -> bool:
        """Whether to name fields by their English keys, for an English report on a French sheet."""
        return self._translated and self.language == "en" and change._view.english_keys

    def _clue(self, clue: Clue) -> Detail:
        topic = self.words["topics"].get(clue.topic, self.words["topics"]["mechanic"])
        quoted = " " in clue.old + clue.new
        old, new = (
            self.words["quoted"].format(text) if text and quoted else text
            for text in (shorten(side, _LONG_VALUE) for side in clue[1:])
        )
        if old and new:
            return Detail(topic, old, new)
        return Detail(f"{topic} {self.words['gained' if new else 'lost']}", old, new)


def _lines(change: Change) -> Iterator[Change]:
    """A change as reports list it: what happened to the record, then to each of its parts."""
    view = change._view
    if view.own or not view.parts:
        yield replace(change, kinds=view.own or change.kinds)
    yield from (replace(part, _view=part._view._replace(owner=change.name)) for part in view.parts)


def _around_edits(old: str, new: str) -> tuple[str, str]:
    """Two long values, without the far ends that they share."""
    if min(len(old), len(new)) <= _LONG_VALUE:
        return old, new
    sides = [old.split(), new.split()]
    for _ in ("start", "end"):
        same = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(*sides, strict=False)))
        if same > _WORDS_AROUND + 1:
            sides = [["…", *side[same - _WORDS_AROUND :]] for side in sides]
        sides = [side[::-1] for side in sides]
    return " ".join(sides[0]), " ".join(sides[1])


def main_kind(change: Change) -> Kind:
    return next(kind for kind in _ORDER if kind in change.kinds)


def passages(change: Change) -> list[Cell]:
    """The prose worth quoting: what was edited, or all of an added or a removed rule."""
    whole = change.kinds in (("added",), ("removed",))
    return [cell for cell in change._view.cells if cell.pieces and (whole or cell.verdict)]


def excerpt(cell: Cell) -> Iterator[Piece]:
    """A passage on one line, with the long stretches between its edits cut short."""
    last = len(cell.pieces) - 1
    for index, piece in enumerate(cell.pieces):
        old, new = (re.sub(r"\n+", " ", text) for text in piece[1:])
        if not piece.differs and cell.verdict:
            head = new[:_CONTEXT].rpartition(" ")[0] if index else ""
            tail = new[-_CONTEXT:].partition(" ")[2] if index < last else ""
            if len(head) + len(tail) + 20 < len(new):
                new = " ".join(filter(None, (head, "…", tail)))
            # A removed word would otherwise touch its neighbours.
            before = " " if old[:1] == " " and new[:1].isalnum() else ""
            after = " " if old[-1:] == " " and new[-1:] != " " else ""
            new = f"{before}{new}{after}"
        yield Piece(piece.differs, old, new if piece.differs or cell.verdict else new or old)


def harmless(text: str) -> str:
    """Text without the control characters that could steer a terminal or reorder a line."""
    return _CONTROL.sub("\ufffd", text)
