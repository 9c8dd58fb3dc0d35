"""Fit the entries to a profile that asks for less than the layout gives, or for it otherwise.

A profile outlives the release that it was written for, and a later layout finds more: a subtitle,
a header for a bare table, parts. The profile still gets what it selects and reads.
"""

from dataclasses import replace

from ruledex.assembly.parts import labels_read, lift_closing_text, open_unread_parts
from ruledex.core.language import phrases
from ruledex.document.rich import join
from ruledex.document.tree import Paragraph
from ruledex.entries.model import Columns, Entry, Part, placed_entries
from ruledex.profiles.model import Profile, label_key
from ruledex.profiles.printed import is_subtitle


def fit_entries(root: Part, profile: Profile, language: str) -> None:
    """Rewrite the entries in place."""
    names = phrases("layout", language)["names"]
    numbered: dict[Columns, Columns] = {}
    for entry, path in placed_entries(root):
        collection = profile.collection_for(entry, path)
        for copy in (entry, *entry.copies) if collection or not profile.collections else ():
            lift_closing_text(copy, collection)
        if not profile.collections:
            continue
        if collection is None and entry.columns and entry.columns.header:
            other = _by_number(entry, entry.columns, names["column"], numbered)
            if profile.collection_for(other, path) and not profile.ignores(entry, path):
                entry.columns, entry.values = other.columns, other.values
        elif collection and not entry.columns and entry.values:
            _subtitles_as_text(entry, labels_read(collection), language)
    if profile.collections:
        open_unread_parts(root, profile)


def _by_number(entry: Entry, columns: Columns, word: str, known: dict[Columns, Columns]) -> Entry:
    """A row with its columns called `Column 1`, `Column 2`, as those of a bare table are."""
    cells = columns.header.cells if columns.header else ()
    numbers = {cell.text.plain: f"{word} {at}" for at, cell in enumerate(cells, 1)}

    def renamed(label: str) -> str:
        return numbers.get(label, label) if label else label

    if columns not in known:
        name, text = renamed(columns.name_label), renamed(columns.text_label)
        labels = tuple(map(renamed, columns.labels))
        known[columns] = replace(columns, labels=labels, name_label=name, text_label=text)
    values = [value._replace(label=renamed(value.label)) for value in entry.values]
    return replace(entry, columns=known[columns], values=values)


def _subtitles_as_text(entry: Entry, read: set[str], language: str) -> None:
    """A subtitle that no field reads opens the text, where a field of `italic` can find it."""
    for copy in (entry, *entry.copies):
        unread = [
            v
            for v in copy.values
            if is_subtitle(v.label, language) and label_key(v.label) not in read
        ]
        copy.values = [value for value in copy.values if value not in unread]
        copy.body[:0] = [block for value in unread for block in value.blocks]
        match copy.body[:2] if unread and copy.shape == "run_in" else ():
            case [Paragraph() as values, Paragraph() as text] if values.position == text.position:
                # They were the first sentence of one paragraph.
                stopped = values.text._replace(plain=f"{values.text.plain}.")
                copy.body[:2] = [text._replace(text=join([stopped, text.text]))]
