"""How alike two entries are printed."""

from ruledex.core.words import slug
from ruledex.document.tree import texts
from ruledex.entries.model import Entry


def _content(entry: Entry) -> list[object]:
    values = sorted([(slug(value.label), *value.text[::2]) for value in entry.values])
    body = " ".join([text.plain for text in texts(entry.body)]) if entry.body else ""
    return [*values, *([body] if body else []), *([entry.qualifier] if entry.qualifier else [])]


def read_alike(one: Entry, other: Entry) -> bool:
    """Whether two entries print the same, emphasis and the order of columns apart."""
    same_name = (one.name, one.aliases, one.marks) == (other.name, other.aliases, other.marks)
    return same_name and _content(one) == _content(other)


def likeness(one: Entry, other: Entry) -> float:
    """The share of the name, the values and the text that two entries print alike."""
    mine, theirs = _content(one), _content(other)
    return (1 + sum(piece in theirs for piece in mine)) / (1 + max(len(mine), len(theirs)))
