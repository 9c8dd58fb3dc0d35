"""Say what happened to one record or section."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ruledex.changes.alignment import align
from ruledex.changes.columns import ColumnPair
from ruledex.changes.meaning import find_clues
from ruledex.changes.mentions import compare_mentions
from ruledex.changes.model import Cell, Change, Clue, FieldChange, Kind, Subject, View
from ruledex.changes.tokens import Text, same_words
from ruledex.changes.values import Context, alone, compare_value, field_changes, is_empty
from ruledex.core.words import flat, slug
from ruledex.dataset.model import Field
from ruledex.identity.items import SECTIONS, Item, in_prose, rough, variant_values

_COMPARED = 20
_NAME: Field = {"label": "", "type": "text"}
_ALIASES: Field = {"label": "", "type": "text", "list": True}


class Pairing(NamedTuple):
    """Two versions of a rule, and how their columns correspond."""

    old: Item
    new: Item
    columns: list[ColumnPair]
    moved: bool


def one_sided(item: Item, kind: Kind, context: Context) -> Change:
    """An added or a removed rule, with all that it says."""
    added = kind == "added"
    columns = {"aliases": _ALIASES, **item.columns}
    values = {key: item.value(key) for key, field in columns.items() if field["type"] != "entries"}
    for part in item.parts:
        columns[part.collection] = {"label": part.category or "", "type": "prose", "list": True}
        values.setdefault(part.collection, []).append(in_prose(part))
    cells = tuple(
        alone(key, columns[key], *((None, value) if added else (value, None)))
        for key, value in values.items()
        if not is_empty(value)
    )
    places = ("", item.label) if added else (item.label, "")
    view = View(*places, cells, (), not context.inferred)
    old: tuple[str | None, str | None] = (None, None) if added else (item.id, item.name)
    return Change(
        (kind,), item.collection, item.id, item.name, *old, (), _subject(item), None, view
    )


def two_sided(pairing: Pairing, ids: Mapping[str, str | None], context: Context) -> Change | None:
    """The change between two versions of a rule, or None where there is none."""
    old, new = pairing.old, pairing.new
    if old.name == new.name and not pairing.moved and _is_untouched(pairing):
        return None
    compared = list(_compare_cells(pairing, context))
    cells = [cell for cell, _ in compared]
    fields = [f for c in cells if c.verdict for f in field_changes(c.key, c.old, c.new)]
    worded = [clue for _, found in compared for clue in found]
    mentions = _mentions(pairing, cells, ids, context)
    mentions = [found for found in mentions if _counts(found[0], bool(worded), context)]
    fields += (field for _, field in mentions)
    clues = _told_once([clue for clue, _ in mentions], worded)
    verdicts = {cell.verdict for cell in cells}
    kinds: list[Kind] = ["renamed"] if old.key != new.key else []
    if pairing.moved:
        kinds.append("moved")
        fields += _places(old, new)
    if clues or "changed" in verdicts:
        kinds.append("changed")
    elif "reworded" in verdicts:
        kinds.append("reworded")
    if not kinds:
        return None
    view = View(old.label, new.label, tuple(cells), clues, not context.inferred)
    identity = new.collection, new.id, new.name, old.id, old.name
    return Change(tuple(kinds), *identity, tuple(fields), _subject(new), None, view)


def _is_untouched(pairing: Pairing) -> bool:
    old, new = pairing.old, pairing.new
    keys = [*pairing.columns, ("aliases", "aliases"), ("variants", "variants")]
    return all((old.value(a) if a else None) == (new.value(b) if b else None) for a, b in keys)


def _compare_cells(pairing: Pairing, context: Context) -> Iterator[tuple[Cell, list[Clue]]]:
    old, new = pairing.old, pairing.new
    if old.key == new.key and not same_words(old.bare_name, new.bare_name):
        yield Cell("name", _NAME, old.name, new.name, "reworded"), []
    for columns in [("aliases", "aliases"), *pairing.columns]:
        a, b = (
            None if _holds_parts(*side) else side[1]
            for side in zip((old, new), columns, strict=True)
        )
        before, after = old.value(a) if a else None, new.value(b) if b else None
        if not (is_empty(before) and is_empty(after)):
            defined = [i.columns.get(key, _ALIASES) for i, key in ((old, a), (new, b)) if key]
            yield compare_value(b or a or "", (defined[0], defined[-1]), before, after, context)
    readings = variant_values(old), variant_values(new)
    if any(readings):
        field: Field = {"label": "", "type": "prose", "list": True}
        cell, clues = compare_value("variants", (field, field), *readings, context)
        short = [sorted(map(slug, variant_values(item, prose=False))) for item in (old, new)]
        if cell.verdict and short[0] != short[1]:
            cell = cell._replace(verdict="changed")
        yield cell._replace(old=old.value("variants"), new=new.value("variants")), clues


def _holds_parts(item: Item, key: str | None) -> bool:
    return item.columns.get(key or "", _NAME)["type"] == "entries"


def _counts(mention: Clue, has_clues: bool, context: Context) -> bool:
    """Whether a mechanic or a reference differs by more than the way in which it was read."""
    if not (mention.old and mention.new):
        return has_clues
    old, new = Text(mention.old), Text(mention.new)
    hunks = align(old, new, context.renames)
    is_same_name = mention.topic == "reference" or old.keys == new.keys
    return is_same_name or bool(hunks and find_clues(old, new, hunks, context.words, context.terms))


def _mentions(
    pairing: Pairing, cells: list[Cell], ids: Mapping[str, str | None], context: Context
) -> list[tuple[Clue, FieldChange]]:
    prose = [cell for cell in cells if cell.pieces and cell.field.get("role") != "aside"]
    if not any(cell.verdict for cell in prose):
        return []
    before = " ".join("".join(p.old for p in c.pieces) or rough(c.old) for c in cells)
    after = " ".join("".join(p.new for p in c.pieces) or rough(c.new) for c in cells)
    records = pairing.old.record, pairing.new.record
    return list(compare_mentions(*records, (before, after), ids, context.words))


def _told_once(mechanics: list[Clue], words: list[Clue]) -> tuple[Clue, ...]:
    """Merge the clues from mechanics and from words, so that each edit is reported once.

    A mechanic is preferred to the number inside it, and a game term to the mechanic around it.
    """
    terms = [clue for clue in words if clue.topic == "term"]
    mechanics = [c for c in mechanics if not any(_is_inside(term, c) for term in terms)]
    before, after = (flat(" ".join(clue[side] for clue in mechanics)) for side in (1, 2))
    others = (c for c in words if not (flat(c.old) in before and flat(c.new) in after))
    # Of "2d6" and "2d6 de dégâts", the shorter is enough.
    cores = list(dict.fromkeys(c for c in mechanics if c.old and c.new))[:_COMPARED]
    told = (c for c in mechanics if not any(_is_inside(core, c) for core in cores))
    return tuple(dict.fromkeys([*told, *others]))


def _is_inside(inner: Clue, outer: Clue) -> bool:
    if inner[1:] == outer[1:] or inner.old not in outer.old or inner.new not in outer.new:
        return False
    return outer.old.replace(inner.old, inner.new) == outer.new


def _places(old: Item, new: Item) -> Iterator[FieldChange]:
    before, after = (item.parent.name or None if item.parent else None for item in (old, new))
    if before != after:
        yield FieldChange("section", before, after)
    if old.category != new.category:
        yield FieldChange("category", old.category, new.category)
    if before == after and old.collection != new.collection:
        yield FieldChange("collection", old.collection, new.collection)


def _subject(item: Item) -> Subject:
    return "section" if item.collection == SECTIONS else "record"
