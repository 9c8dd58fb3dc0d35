"""Say what happened to a record together with its parts, such as a monster's actions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ruledex.changes.columns import match_columns
from ruledex.changes.model import Change, FieldChange, Kind, View
from ruledex.changes.rules import Pairing, one_sided, two_sided
from ruledex.changes.values import Context
from ruledex.core.words import slug
from ruledex.identity.items import Item, in_prose, rough
from ruledex.identity.matching import match_records

_Ids = Mapping[str, str | None]


def with_parts(pairing: Pairing, ids: _Ids, context: Context) -> Change | None:
    """The change between two versions of a record. A change to a part is one to the record."""
    old, new = pairing.old, pairing.new
    if _is_unsplit(old, new) or _is_unsplit(new, old):
        old, new = _in_one_text(old), _in_one_text(new)
        return two_sided(
            Pairing(old, new, match_columns([(old, new)]), pairing.moved), ids, context
        )
    own = two_sided(pairing, ids, context)
    parts = tuple(_part_changes(old, new, ids, context)) if old.parts or new.parts else ()
    if not parts:
        return own
    view = View(old.label, new.label, english_keys=not context.inferred)
    own = own or Change((), new.collection, new.id, new.name, old.id, old.name, _view=view)
    changed = "changed" in own.kinds or any(part.is_rule_change for part in parts)
    others: list[Kind] = [kind for kind in own.kinds if kind not in ("changed", "reworded")]
    return replace(
        own,
        kinds=(*others, "changed" if changed else "reworded"),
        fields=(*own.fields, *(field for part in parts for field in part.fields)),
        _view=own._view._replace(parts=parts, own=own.kinds),
    )


def _is_unsplit(whole: Item, split: Item) -> bool:
    """Whether one version has in its prose what the other has as parts, as an older build may."""
    if whole.parts or not split.parts:
        return False
    text = f"-{slug(whole.prose)}-"
    return 2 * sum(f"-{part.key}-" in text for part in split.parts) > len(split.parts)


def _in_one_text(item: Item) -> Item:
    """The same record, with its prose fields and its parts in its text."""
    long = [key for key, field in item.columns.items() if field["type"] in ("prose", "entries")]
    texts = [rough(item.value(key)) for key in long if item.columns[key]["type"] == "prose"]
    record = item.record | {"text": "\n".join([*texts, *map(in_prose, item.parts)])}
    columns = {key: f for key, f in item.columns.items() if key == "text" or key not in long}
    whole = Item(item.collection, record, columns, item.parent)
    whole.label = item.label
    return whole


def _part_changes(old: Item, new: Item, ids: _Ids, context: Context) -> Iterator[Change]:
    """One for each part that has any, with the paths of its fields from the record."""
    pairs = match_records(old.parts, new.parts)
    fields = dict(match_columns([(old, new)]))
    for part in new.parts:
        if not (before := pairs.old_of.get(part)):
            added = FieldChange(f"{part.collection}.{part.name}", None, part.value("text"))
            yield replace(one_sided(part, "added", context), fields=(added,))
            continue
        moved = fields.get(before.collection) != part.collection
        pairing = Pairing(before, part, match_columns([(before, part)]), moved)
        if change := two_sided(pairing, ids, context):
            renamed = [FieldChange("name", before.name, part.name)] * ("renamed" in change.kinds)
            paths = (
                replace(field, path=f"{part.collection}.{part.name}.{field.path}")
                for field in (*renamed, *change.fields)
            )
            yield replace(change, fields=tuple(paths))
    for part in pairs.left(old.parts):
        removed = FieldChange(f"{part.collection}.{part.name}", part.value("text"), None)
        yield replace(one_sided(part, "removed", context), fields=(removed,))
