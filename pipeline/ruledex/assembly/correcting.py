"""Find the printed words behind a record's key or a section's text, and correct them there."""

from collections.abc import Iterator

from ruledex.assembly.replacing import Fix, Stale
from ruledex.assembly.rules import Rule
from ruledex.core.words import slug
from ruledex.document.tree import Block
from ruledex.entries.model import Entry, Part, Value
from ruledex.profiles.model import FieldSpec, label_key

_OWN_KEYS = ("name", "aliases", "text")


def correct_field(rule: Rule, name: str, fix: Fix) -> str:
    """Correct one of a rule's keys, and give the key."""
    spec = _field(rule.collection.fields, name)
    if spec and spec.source == "section":
        rule.heading = fix.name(rule.section)
    else:
        # Correcting whichever copies have the misprint also settles copies that disagree.
        for entry in (rule.entry, *rule.entry.copies):
            _correct_source(entry, spec, name, fix)
    return spec.key if spec else name


def _correct_source(entry: Entry, spec: FieldSpec | None, name: str, fix: Fix) -> None:
    if spec and spec.source == "label":
        _correct_value(entry, spec, fix)
        return
    before = fix.count
    _correct_entry(entry, spec.source if spec else name, fix)
    if name == "text" and fix.count == before:  # the parts are more of a rule's text
        entry.values = [fix.value(value, entry) if value.parts else value for value in entry.values]


def _field(fields: tuple[FieldSpec, ...], name: str) -> FieldSpec | None:
    """A field by its key or, since keys change with the profile, its label. None for `text`."""
    if name in _OWN_KEYS:
        return None
    labelled = (spec for spec in fields if label_key(spec.label) == label_key(name))
    if spec := next((spec for spec in fields if spec.key == name), None) or next(labelled, None):
        return spec
    keys = ", ".join([*_OWN_KEYS, *(spec.key for spec in fields)])
    raise Stale(f"the record has no field {name}, only {keys}")


def named_parts(rule: Rule) -> Iterator[tuple[FieldSpec, Entry]]:
    """The parts that a field holds as named entries, in every copy of a rule."""
    for spec in rule.collection.fields:
        for entry in (rule.entry, *rule.entry.copies) if spec.type == "entries" else ():
            values = (v for v in entry.values if label_key(v.label) in spec.column_keys)
            yield from ((spec, part) for value in values for part in value.parts)


def correct_parts(rule: Rule, wanted: str, name: str, fix: Fix) -> str:
    """Correct one key of the parts whose name has this slug, and give the path to that key."""
    parts = list(named_parts(rule))
    found = [(spec, part) for spec, part in parts if slug(part.name) == wanted]
    if not found:
        names = ", ".join(dict.fromkeys(part.name for _, part in parts))
        raise Stale(f"the record has no such part{f', only {names}' if names else ''}")
    for spec, part in found:
        _correct_source(part, _field(spec.fields, name), name, fix)
    return f"{found[0][0].key}.{wanted}.{name}"


def has_field(rule: Rule, name: str) -> bool:
    own = (
        name == spec.key or label_key(name) == label_key(spec.label)
        for spec in rule.collection.fields
    )
    return name in _OWN_KEYS or any(own)


def _correct_entry(entry: Entry, source: str, fix: Fix) -> None:
    if source == "name":
        entry.name = fix.name(entry.name)
    elif source == "aliases":
        entry.aliases = fix.items(entry.aliases)
    elif source == "qualifier":
        entry.qualifier = fix.plain(entry.qualifier)
    elif source == "marks":
        entry.marks = fix.items(entry.marks)
    else:
        entry.body = list(fix.blocks(tuple(entry.body), entry))


def _correct_value(entry: Entry, spec: FieldSpec, fix: Fix) -> None:
    keys, columns = spec.column_keys, entry.columns
    if any(label_key(value.label) in keys for value in entry.values):
        entry.values = [
            fix.value(v, entry) if label_key(v.label) in keys else v for v in entry.values
        ]
    elif columns and label_key(columns.text_label) in keys:
        _correct_entry(entry, "text", fix)
    elif columns and label_key(columns.name_label) in keys:
        _correct_entry(entry, "name", fix)
    elif added := fix.blocks((), entry):
        entry.values = [*entry.values, Value((*spec.columns, spec.label)[0], added)]


def correct_section_text(part: Part, fix: Fix, taken: set[Entry]) -> None:
    has_text = any(not isinstance(item, Entry | Part) for item in part.items)
    items: list[Block | Entry | Part] = [] if has_text else [*fix.blocks((), part)]
    for item in part.items:
        if isinstance(item, Entry) and item not in taken:  # it is kept as the section's text
            for entry in (item, *item.copies):
                entry.printed = fix.blocks(entry.printed, entry)
        items += [item] if isinstance(item, Entry | Part) else fix.blocks((item,), part)
    part.items = items
