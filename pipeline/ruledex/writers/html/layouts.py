"""Choose how a collection is shown, from what its records hold."""

from statistics import fmean
from typing import NamedTuple

from ruledex.core.words import words
from ruledex.dataset.model import Definition, Field, Record, named_entries
from ruledex.writers.outline import printed
from ruledex.writers.values import show_field

# In characters: what fits a badge, a table's cell on average and at most, and a card on average.
_BADGE = 9
_CELL = 45
_LONGEST_CELL = 240
_CARD = 700
# A field that fewer records than this share of them have is worth no column, and no card.
_RARE = 0.2

_Shown = dict[str, list[str]]


class Layout(NamedTuple):
    """`style` is `notes`, `table`, `cards` or `list`. `lead` is a field shown before the name.

    In a table, `rare` fields go under the name, and `restated` ones are left to the filters.
    """

    style: str
    lead: str | None = None
    rare: frozenset[str] = frozenset()
    restated: frozenset[str] = frozenset()


def layout_of(definition: Definition, records: list[Record], language: str) -> Layout:
    if definition.get("role") == "notes":
        return Layout("notes")
    fields = printed(definition["fields"])
    shown = {
        key: [show_field(record, key, field, language) for record in records]
        for key, field in fields.items()
        if key != "category" and field.get("role") != "notes"
    }
    shown = {key: column for key, column in shown.items() if any(column)}
    facts = [key for key in shown if fields[key].get("role") != "aside"]
    badges = (key for key in facts if fields[key]["type"] in ("cost", "roll"))
    lead = next((key for key in badges if max(map(len, shown[key])) <= _BADGE), None)
    if any(any(named_entries(record, definition["fields"])) for record in records):
        return Layout("cards", lead)
    texts = [record["text"] for record in records]
    # Where there is no text, the values have its room too.
    room = _CELL if any(texts) else 2 * _CELL
    short = all(_fits(column, room) for column in (*shown.values(), texts))
    if len(records) > 1 and facts and len(facts) == len(shown) and short:
        lead = lead if lead and fields[lead]["type"] == "roll" else None
        return Layout("table", lead, _rare(shown, records), _restated(shown, fields))
    valued = max((sum(map(bool, shown[key])) for key in facts if key != lead), default=0)
    cards = valued >= _RARE * len(records) and fmean(map(len, texts)) <= _CARD
    return Layout("cards" if cards else "list", lead)


def _fits(column: list[str], room: int) -> bool:
    return fmean(map(len, column)) <= room and max(map(len, column)) <= _LONGEST_CELL


def _rare(shown: _Shown, records: list[Record]) -> frozenset[str]:
    """Rare fields, if the table is wide enough to gain from losing their columns."""
    stated = {
        key: sum(
            bool(text) and r.get(key) is not False for text, r in zip(column, records, strict=True)
        )
        for key, column in shown.items()
    }
    rare = frozenset(key for key, count in stated.items() if count < _RARE * len(records))
    return rare if len(shown) > 3 else frozenset()


def _restated(shown: _Shown, fields: dict[str, Field]) -> frozenset[str]:
    """Fields that a profile picked out of a column of free text, which says it all already."""
    derived = [key for key in shown if fields[key]["type"] in ("enum", "object")]
    sources = [key for key in shown if fields[key]["type"] == "text"]
    return frozenset(
        key
        for key in derived
        for source in sources
        if all(
            set(words(part)) <= set(words(whole))
            for part, whole in zip(shown[key], shown[source], strict=True)
        )
    )
