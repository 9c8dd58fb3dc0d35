"""Faults in how a sheet's rules fit together: roll tables, note marks and names."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ruledex.core.words import slug
from ruledex.dataset.model import Data, Record
from ruledex.lint.finding import Finding
from ruledex.mechanics.notes import Notes, is_notes, marks
from ruledex.mechanics.texts import holders, texts

_DIE = re.compile(r"(\d{0,4})d(\d{1,9})([+-]\d{1,9})?")
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_ENDS = ("min", "max")
# A name that comes back more often is a heading of the layout, such as each monster's "Actions".
_MOST_REPEATS = 3


def roll_tables(data: Data) -> Iterator[Finding]:
    """Rolls that no row of a table has, rolls that two rows have, and rolls beyond the die."""
    for collection, records in data["collections"].items():
        table = data["definitions"][collection].get("roll_table")
        if not table or not (faces := _faces(table["die"])):
            continue
        sections: dict[str, list[Record]] = defaultdict(list)
        for record in records:
            if record.get(table["field"]):
                sections[record["section"]].append(record)
        for rows in sections.values():
            yield from _roll_table(rows, table["field"], table["die"], faces)
            label = data["definitions"][collection]["fields"][table["field"]]["label"]
            if "+" not in label:
                yield from _outside(rows, table["field"], table["die"], faces)


def _faces(die: str) -> Sequence[int]:
    """Every result of a die, in rising order."""
    if die in ("d66", "1d66"):
        return _D66
    if not (found := _DIE.fullmatch(die)):
        return ()
    count, bonus = int(found[1] or 1), int(found[3] or 0)
    return range(count + bonus, count * int(found[2]) + bonus + 1)


def _roll_table(
    rows: list[Record], field: str, die: str, faces: Sequence[int]
) -> Iterator[Finding]:
    spans = sorted((*_span(row[field], faces), rank) for rank, row in enumerate(rows))
    covered, widest = 0, rows[0]  # the faces before `covered` all have a row
    for start, end, rank in spans:
        row = rows[rank]
        if start > covered:
            yield _gap(faces[covered:start], die, row)
        elif both := faces[start : min(end, covered)]:
            message = f'{_rolls(both)} on {die} gives both "{widest["name"]}" and "{row["name"]}"'
            yield Finding("roll-overlap", message, "Narrow one of the two ranges.", row["id"])
        if max(start, end) > covered:
            covered, widest = max(start, end), row
    if covered < len(faces):
        yield _gap(faces[covered:], die, widest)


def _outside(rows: list[Record], field: str, die: str, faces: Sequence[int]) -> Iterator[Finding]:
    """Yield a finding for each roll that the die cannot give.

    There is none if an open range, such as 13+ on 2d6, shows that the roll takes modifiers.
    """
    beyond = [
        row
        for row in rows
        if any(row[field][end] is not None and row[field][end] not in faces for end in _ENDS)
    ]
    if any(row[field][end] is None for row in beyond for end in _ENDS):
        return
    for row in beyond:
        roll = next(row[field][end] for end in _ENDS if row[field][end] not in faces)
        hint = "Correct the roll or the die, or waive this if the roll takes modifiers."
        yield Finding("roll-outside", f"{die} cannot give a roll of {roll}", hint, row["id"])


def _span(roll: Record, faces: Sequence[int]) -> tuple[int, int]:
    """Which faces a row has, as a slice."""
    start = 0 if roll["min"] is None else bisect_left(faces, roll["min"])
    return start, len(faces) if roll["max"] is None else bisect_right(faces, roll["max"])


def _gap(missing: Sequence[int], die: str, row: Record) -> Finding:
    message = f"{_rolls(missing)} on {die} gives no row of this table"
    return Finding("roll-gap", message, "Add the row, or widen a range next to it.", row["id"])


def _rolls(faces: Sequence[int]) -> str:
    return f"a roll of {faces[0]}" + (f" to {faces[-1]}" if len(faces) > 1 else "")


def missing_notes(data: Data) -> Iterator[Finding]:
    """Marks that point to no note: once a section, since a header's mark is on every row."""
    notes = Notes(data)
    seen: set[tuple[str, str]] = set()
    for holder in holders(data):
        id_ = holder.record["id"]
        for mark in marks(holder, texts(holder)):
            if not notes.find(mark, id_) and (holder.section, mark) not in seen:
                seen.add((holder.section, mark))
                hint = "Add the note, or correct the mark."
                yield Finding("missing-note", f'the mark "{mark}" has no note', hint, id_, mark)


def repeated_names(data: Data) -> Iterator[Finding]:
    """Rules of one name in different categories. Within one, the engine says `duplicate-id`."""
    for collection, records in data["collections"].items():
        bearers: dict[str, dict[str, Record]] = defaultdict(dict)
        # Tables may well list the same result, or each have a row for the same level or class.
        is_list = is_notes(data, collection) or "roll_table" in data["definitions"][collection]
        for record in () if is_list else records:
            if not record["text"] or record["name"][:1].isdigit():
                continue
            category = slug(str(record.get("category") or ""))
            bearers[slug(record["name"])].setdefault(category, record)
        for first, *others in (list(group.values()) for name, group in bearers.items() if name):
            for record in others if len(others) < _MOST_REPEATS else ():
                message = f'"{record["name"]}" is also the name of {first["id"]}'
                hint = "Rename one of them, or waive this if both are meant."
                yield Finding("repeated-name", message, hint, record["id"])
