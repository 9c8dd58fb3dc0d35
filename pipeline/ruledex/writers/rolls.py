"""The roll tables of a dataset, with the closed ranges that dice rollers need."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.dataset.model import Record, Section
from ruledex.writers.outline import Outline

_DIE = re.compile(r"(\d*)d(\d+)([+-]\d+)?")


class Result(NamedTuple):
    low: int
    high: int
    record: Record


class RollTable(NamedTuple):
    """`field` holds the roll. A record whose roll did not parse has no result."""

    section: Section
    collection: str
    field: str
    formula: str
    results: list[Result]


def roll_tables(outline: Outline, section: Section) -> Iterator[RollTable]:
    groups: dict[str, list[Record]] = {}
    for collection, records in outline.runs(section):
        groups.setdefault(collection, []).extend(records)
    for collection, records in groups.items():
        if table := outline.data["definitions"][collection].get("roll_table"):
            rolls = [(roll, r) for r in records if (roll := _roll(r, table["field"]))]
            if rolls:
                ends = [end for roll, _ in rolls for end in roll if end is not None]
                formula, least, most = _die(table["die"], ends)
                results = [_closed(*roll, least, most, record) for roll, record in rolls]
                yield RollTable(section, collection, table["field"], formula, results)


def _roll(record: Record, field: str) -> tuple[int | None, int | None] | None:
    roll = record.get(field)
    if isinstance(roll, int):
        return roll, roll
    if not isinstance(roll, dict) or roll.get("min") is roll.get("max") is None:
        return None
    return roll.get("min"), roll.get("max")


def _die(die: str, ends: list[int]) -> tuple[str, int, int]:
    """A formula, and the least and the most that it gives."""
    found = _DIE.fullmatch(die.lower().replace(" ", ""))
    if not found:
        least, most = min(ends), max(ends)
        return f"1d{most - least + 1}{least - 1:+}".removesuffix("+0"), least, most
    count, sides, bonus = int(found[1] or 1), found[2], int(found[3] or 0)
    if count == 1 and sides in ("66", "666"):
        digits = [f"1d6*{10**place}" for place in range(len(sides) - 1, 0, -1)]
        return "+".join([*digits, "1d6"]), int("1" * len(sides)), int(sides)
    return f"{count}d{sides}{found[3] or ''}", count + bonus, count * int(sides) + bonus


def _closed(low: int | None, high: int | None, least: int, most: int, record: Record) -> Result:
    low = low if low is not None else min(least, least if high is None else high)
    high = high if high is not None else max(most, low)
    return Result(min(low, high), max(low, high), record)
