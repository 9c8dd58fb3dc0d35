"""What an entry prints, as fields look it up: its values by label, its marks, its parts."""

from ruledex.core.language import phrases
from ruledex.core.words import words
from ruledex.document.tree import texts
from ruledex.entries.model import Blocks, Entry, Value
from ruledex.profiles.model import label_key


def printed_values(entry: Entry) -> dict[str, Value]:
    """An entry's values by label. A label printed twice has both texts."""
    values: dict[str, Value] = {}
    for value in entry.values:
        key = label_key(value.label)
        if first := values.get(key):
            value = Value(first.label, first.blocks + value.blocks, first.parts + value.parts)
        values[key] = value
    return values


def is_subtitle(label: str, language: str) -> bool:
    """Whether a label is the one given to a line that has none: `Subtitle`, `Subtitle 2`."""
    return bool(label.rstrip(" 0123456789") == phrases("layout", language)["names"]["subtitle"])


def all_marks(entry: Entry) -> list[str]:
    in_values = [mark.label for value in entry.values for mark in value.text.marks]
    return list(dict.fromkeys([*entry.marks, *in_values])) if entry.marks or in_values else []


def outside_parts(value: Value) -> Value:
    """A value less its parts: what is left is mostly a sentence that introduces them."""
    if not value.parts:
        return value
    inside = tuple(block for part in value.parts for block in part.printed)
    own = set(map(id, inside))
    left = [block for block in value.blocks if id(block) not in own]
    # A block that was cut into several parts is not among theirs, but its words are.
    said = _words(inside) if left else ""
    return Value(value.label, tuple(block for block in left if _words((block,)) not in said))


def _words(blocks: Blocks) -> str:
    return f" {' '.join(word for text in texts(blocks) for word in words(text.plain))} "
