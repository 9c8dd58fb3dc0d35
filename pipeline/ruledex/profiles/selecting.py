"""Find selectors that give each inferred collection its own entries, and no other's."""

from dataclasses import replace
from typing import NamedTuple

from ruledex.core.words import flat
from ruledex.entries.model import Entry, Part
from ruledex.profiles.choices import Labels
from ruledex.profiles.generic import Inferred, collection_fields
from ruledex.profiles.model import FieldSpec, label_key, name_column

# More labels than this make a long line, and are given only if they tell two tables apart.
_FEW_LABELS = 4


class Select(NamedTuple):
    """A selector to write. An entry must have one of any `names`, under one of any `titles`."""

    shapes: tuple[str, ...]
    labels: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    name_column: str | None = None
    names: tuple[str, ...] = ()


class _Look(NamedTuple):
    """All that a selector can see of an entry. `titles` are outermost first."""

    shape: str
    labels: frozenset[str]
    titles: tuple[str, ...]
    name_column: str | None


class _Group(NamedTuple):
    found: Inferred
    looks: list[_Look]


def with_selectors(inferred: list[Inferred], language: str) -> list[tuple[Inferred, list[Select]]]:
    """The collections in printed order, but each after those whose entries it would take."""
    waiting = [_group(found) for found in inferred]
    done = []
    while waiting:
        for group in waiting:
            rivals = [look for other in waiting if other is not group for look in other.looks]
            selects = _selects(group, rivals)
            if not _taken(selects, rivals):
                done.append((group.found, selects))
                waiting = [other for other in waiting if other is not group]
                break
        else:
            if apart := _set_apart(waiting):
                done.append((apart[0].found, [apart[1]]))
                waiting = [other for other in waiting if other is not apart[0]]
            else:
                waiting = _merge_alike(waiting, language)
    return done


def _set_apart(waiting: list[_Group]) -> tuple[_Group, Select] | None:
    """Of kinds that share their shape and sections, one that its labels or its names tell apart.

    A list of names misses the entries added later, so it is the last resort, for the smallest.
    """
    groups = [group for group in waiting if not group.found.members[0][0].columns]
    groups.sort(key=lambda group: len(group.found.members))
    for group in groups:
        rivals = [look for other in waiting if other is not group for look in other.looks]
        printed = dict.fromkeys(value.label for value in group.found.members[0][0].values)
        shared = (
            own for own in printed if all(label_key(own) in look.labels for look in group.looks)
        )
        select = Select(_shapes(group), tuple(filter(None, shared)))
        for narrowed in (select, _by_titles(select, group.looks, rivals)):
            if not _taken([narrowed], rivals):
                return group, narrowed
    for group in groups:
        names = tuple(dict.fromkeys(entry.name for entry, _ in group.found.members))
        shapes = _shapes(group)
        others = (e for other in waiting if other is not group for e, _ in other.found.members)
        if set(map(flat, names)).isdisjoint(flat(e.name) for e in others if e.shape in shapes):
            return group, Select(shapes, names=names)
    return None


def _shapes(group: _Group) -> tuple[str, ...]:
    return tuple(dict.fromkeys(look.shape for look in group.looks))


def _group(found: Inferred) -> _Group:
    return _Group(found, list(dict.fromkeys(_look(*member) for member in found.members)))


def _look(entry: Entry, path: tuple[Part, ...]) -> _Look:
    labels = [value.label for value in entry.values]
    labels += [entry.columns.name_label, entry.columns.text_label] if entry.columns else []
    titles = tuple(part.title for part in path if part.title)
    return _Look(entry.shape, frozenset(map(label_key, labels)), titles, name_column(entry))


def _taken(selects: list[Select], looks: list[_Look]) -> list[_Look]:
    taken = []
    for select in selects:
        labels, titles = set(map(label_key, select.labels)), set(map(flat, select.titles))
        taken += [
            look
            for look in looks
            if look.shape in select.shapes
            and labels <= look.labels
            and (select.name_column is None or label_key(select.name_column) == look.name_column)
            and (not titles or not titles.isdisjoint(map(flat, look.titles)))
        ]
    return taken


def _selects(group: _Group, rivals: list[_Look]) -> list[Select]:
    """The shortest selector that takes no rival or, failing that, the narrowest."""
    shapes = _shapes(group)
    labels = _shared_labels(group)
    columns = group.found.members[0][0].columns
    is_shared = columns and len({look.name_column for look in group.looks}) == 1
    narrowest = Select(shapes, labels, (), columns.name_label if columns and is_shared else None)
    for select in (Select(shapes, labels[:_FEW_LABELS]), Select(shapes, labels), narrowest):
        if not _taken([select], rivals):
            return [select]
    by_shape = [_by_titles(Select(shapes, labels), group.looks, rivals)]
    if _taken(by_shape, rivals):
        by_shape = [_by_titles(narrowest, group.looks, rivals)]
    if len(shapes) > 1 and _taken(by_shape, rivals):
        by_shape = [_by_titles(Select((shape,), labels), group.looks, rivals) for shape in shapes]
    return by_shape


def _shared_labels(group: _Group) -> tuple[str, ...]:
    columns = group.found.members[0][0].columns
    printed = (columns.name_label, *columns.labels, columns.text_label) if columns else ()
    return tuple(
        label
        for label in dict.fromkeys(printed)
        if label and all(label_key(label) in look.labels for look in group.looks)
    )


def _by_titles(select: Select, looks: list[_Look], rivals: list[_Look]) -> Select:
    """Narrow a selector to the outermost titles that no rival is under."""
    shared = {flat(title) for look in _taken([select], rivals) for title in look.titles}
    looks = [look for look in looks if look.shape in select.shapes]
    if not all(look.titles for look in looks):
        return select
    own = (
        next((title for title in look.titles if flat(title) not in shared), look.titles[-1])
        for look in looks
    )
    return select._replace(titles=tuple(dict.fromkeys(own)))


def _merge_alike(waiting: list[_Group], language: str) -> list[_Group]:
    """No selector tells some collections apart, so two of them become one."""

    def blocker(group: _Group) -> _Group:
        others = [other for other in waiting if other is not group]
        selects = _selects(group, [look for other in others for look in other.looks])
        return next(other for other in others if _taken(selects, other.looks))

    # One may only be waiting for its turn: follow the chain to those that block each other.
    seen: set[int] = set()
    first = waiting[0]
    while id(first) not in seen:
        seen.add(id(first))
        first = blocker(first)
    second = blocker(first)
    merged = _group(_merged(first.found, second.found, language))
    return [merged if group is first else group for group in waiting if group is not second]


def _merged(first: Inferred, second: Inferred, language: str) -> Inferred:
    members = first.members + second.members
    # Where a column names some rows, it is text there, whatever it is in the others.
    naming = {
        label_key(label)
        for entry, _ in members
        if entry.columns
        for label in (entry.columns.name_label, entry.columns.text_label)
        if label
    }
    fields = tuple(
        FieldSpec(spec.key, spec.label, "text")
        if spec.source == "label" and not spec.derived_from and spec.column_keys[0] in naming
        else spec
        for spec in collection_fields(members, language, Labels(members[0][1][0]))
    )
    return Inferred(replace(first.collection, fields=fields, die=None), members)
