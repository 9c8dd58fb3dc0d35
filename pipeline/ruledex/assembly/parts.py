"""Give a profile the parts that it has no field for, as records, as values or as text.

A profile may select a monster's actions as records, under a section titled like their subheading
or their monster, or read one of them by its name as if it were a label.
"""

from collections.abc import Iterator

from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Paragraph
from ruledex.entries.model import Entry, Part, Value
from ruledex.profiles.model import CollectionSpec, Profile, label_key
from ruledex.profiles.printed import outside_parts
from ruledex.profiles.sources import as_line
from ruledex.text.labels import split_label

Item = Block | Entry | Part


def open_unread_parts(part: Part, profile: Profile, above: tuple[Part, ...] = ()) -> None:
    """Rewrite a section in place, so that the only parts left are those that a field reads."""
    path = (*above, part)
    items: list[Item] = []
    for item in part.items:
        if isinstance(item, Part):
            open_unread_parts(item, profile, path)
        has_parts = isinstance(item, Entry) and any(value.parts for value in item.values)
        items += _opened(item, path, profile) if isinstance(item, Entry) and has_parts else [item]
    part.items = items


def _opened(entry: Entry, path: tuple[Part, ...], profile: Profile) -> Iterator[Item]:
    collection = profile.collection_for(entry, path)
    read = labels_read(collection)
    own = Part(entry.name, entry.position)
    holding = [value for value in entry.values if value.parts]
    selected = [value for value in holding if _is_selected(value, (*path, own), profile)]
    if not _prefers_records(selected, collection, path, profile):
        selected = [value for value in selected if label_key(value.label) not in read]
    if collection or not selected:
        yield entry
    else:
        own.items += _as_section_text(entry, (*path, own), profile)
    for value in selected:
        inside = _as_items(value)
        own.items += [Part(value.label, value.parts[0].position, inside)] if value.label else inside
    if selected:
        yield own
    gone = {label_key(value.label) for value in selected}
    for copy in (entry, *entry.copies) if collection else ():
        _dissolve(copy, read, gone)


def _prefers_records(
    selected: list[Value],
    collection: CollectionSpec | None,
    path: tuple[Part, ...],
    profile: Profile,
) -> bool:
    """Whether parts that a profile both reads as prose and selects are meant as records.

    They are if it selects them by their record's name, or if they have headings of their own.
    """
    if not selected or not collection or any(spec.type == "entries" for spec in collection.fields):
        return False
    has_headings = any(isinstance(item, Part) for value in selected for item in _as_items(value))
    return has_headings or not any(_is_selected(value, path, profile) for value in selected)


def _as_items(value: Value) -> list[Item]:
    """A value's parts and other blocks in printed order. A heading among run-ins is a section."""
    has_run_ins = any(part.shape == "run_in" for part in value.parts)
    parts = (_as_section(p) if has_run_ins and p.shape == "heading" else p for p in value.parts)
    items: list[Item] = [*outside_parts(value).blocks, *parts]
    return sorted(items, key=lambda item: item.position.line)


def _as_section(part: Entry) -> Part:
    section = Part(part.name, part.position)
    for block in part.printed[1:]:
        label = split_label(block.text) if isinstance(block, Paragraph) else None
        if label and label.body:
            body: list[Block] = [Paragraph(label.body, block.position)]
            section.items.append(
                Entry("run_in", label.name.plain, block.position, (block,), body=body)
            )
        else:
            section.items.append(block)
    return section


def labels_read(collection: CollectionSpec | None) -> set[str]:
    fields = collection.fields if collection else ()
    return {key for spec in fields if spec.source == "label" for key in spec.column_keys}


def _is_selected(value: Value, path: tuple[Part, ...], profile: Profile) -> bool:
    inner = (*path, Part(value.label, value.parts[0].position)) if value.label else path
    return any(profile.collection_for(part, inner) for part in value.parts)


def _as_section_text(entry: Entry, path: tuple[Part, ...], profile: Profile) -> Iterator[Item]:
    """What an entry that no collection takes prints beside its parts. A value may be a rule too."""
    if entry.qualifier:
        yield Paragraph(Rich(f"({entry.qualifier})"), entry.position)
    for value in entry.values:
        if value.parts and _is_selected(value, path, profile):
            continue
        line = as_line(entry, value)
        at = value.blocks[0].position if value.blocks else entry.position
        rule = Entry("run_in", value.label, at, (line,), body=list(value.blocks))
        yield rule if value.label and profile.collection_for(rule, path) else line
    yield from entry.body


def _dissolve(entry: Entry, read: set[str], gone: set[str]) -> None:
    """Parts that no field reads become text, but for one whose name is a field's label."""
    values = []
    for value in entry.values:
        key = label_key(value.label)
        if value.parts and key in gone:
            continue
        if not value.parts or key in read:
            values.append(value)
        else:
            named = [part for part in value.parts if label_key(part.name) in read]
            values += (Value(part.name, tuple(part.body)) for part in named)
            others = tuple(part for part in value.parts if part not in named)
            entry.body += [as_line(entry, Value(value.label, ()))] if value.label else []
            entry.body += outside_parts(value).blocks
            entry.body += (block for part in others for block in part.printed)
    entry.values = values


def lift_closing_text(entry: Entry, collection: CollectionSpec | None) -> None:
    """Text that follows a field's named entries and is none of them is the record's own.

    A monster's description is often printed under its actions. Without `collection`, every
    value that has parts is such a field.
    """
    fields = collection.fields if collection else ()
    keys = {key for spec in fields if spec.type == "entries" for key in spec.column_keys}
    for at, value in enumerate(entry.values):
        if value.parts and (not collection or label_key(value.label) in keys):
            outside = set(map(id, outside_parts(value).blocks))
            blocks = value.blocks
            first = next((n for n, block in enumerate(blocks) if id(block) not in outside), 0)
            closing = [block for block in blocks[first:] if id(block) in outside]
            kept = (block for block in blocks[first:] if id(block) not in outside)
            entry.values[at] = value._replace(blocks=(*blocks[:first], *kept))
            entry.body += closing
