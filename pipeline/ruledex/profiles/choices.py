"""Tell a column of a few recurring words, and a column of lists of them."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property

from ruledex.core.words import flat
from ruledex.document.tree import Paragraph
from ruledex.entries.model import Part, Value, placed_entries
from ruledex.profiles.fields import list_items
from ruledex.profiles.model import FieldSpec, value_key
from ruledex.profiles.patterns import inferred_pattern
from ruledex.text.numerals import Notation
from ruledex.text.phrases import (
    ends_sentence,
    is_listed,
    usual_length,
    without_brackets,
    word_count,
)

_WORDS = re.compile(r"[^\W\d_]+(?:[ '/-][^\W\d_]+){0,3}")
_ITEM = r"(?! )(?:[^,;(\n]|\([^()]*\))+"
_BETWEEN_COMMAS = r"(?![ ,])(?:[^,\n]|,(?! ))+"
_EACH_LINE = r"[^\n]+"
_MOST_CHOICES = 24
_FEWEST_VALUES = 4
_SHARE_OF_WORDS = 0.9
_LONGEST_CHOICE = 60
# Short of this length, a last s or x is no plural: `S` and `XS` are two sizes.
_SHORTEST_PLURAL = 4
_LONGEST_ITEM = 3  # words, for most items
_LONGEST_BULLETED = 12  # words
_LONGEST_CELL = 40
_FEWEST_NAMED = 3
_FEWEST_LISTS = 3
_SHARE_OF_LISTS = 0.2
_MOST_NEW_ITEMS = 0.6


def as_choice(spec: FieldSpec, values: list[str]) -> FieldSpec:
    """The field as an enum, if its values are a few words that recur, whatever their case.

    Each is keyed by its commonest spelling: `rare`, `Rare`, `rare` all give `rare`. Where a tail
    of other values follows the few, it stays text, and only their spellings are made one.
    """
    counts = Counter(values)
    in_words = sum(count for value, count in counts.items() if _WORDS.fullmatch(value))
    if len(values) < _FEWEST_VALUES or in_words < _SHARE_OF_WORDS * len(values):
        return spec
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for value in counts:
        spellings[value_key(value)].append(value)
    if not all(map(_are_one_word, spellings.values())):
        return spec
    labels = {max(own, key=counts.__getitem__): own for own in spellings.values()}
    # A long column has room for more choices, but each must come back.
    most = min(_MOST_CHOICES, (len(values) + 1) // 2, 2 * len(values) ** 0.5)
    if len(labels) <= most and max(map(len, labels)) <= _LONGEST_CHOICE:
        return replace(spec, type="enum", values={label: (label,) for label in labels})
    if len(labels) * _FEWEST_VALUES > len(values):
        return spec
    return replace(spec, values={label: (label,) for label, own in labels.items() if own[1:]})


def _are_one_word(spellings: list[str]) -> bool:
    """Whether values of one key differ only by case, accents, hyphens or a plural."""
    if len(set(map(flat, spellings))) == 1:
        return True
    return all(len(text) >= _SHORTEST_PLURAL and _WORDS.fullmatch(text) for text in spellings)


def as_list(spec: FieldSpec, values: list[str], notation: Notation) -> FieldSpec:
    """The field as a list, if its values are short items between commas that recur."""
    if sum("," in value for value in values) < max(_FEWEST_LISTS, _SHARE_OF_LISTS * len(values)):
        return spec
    lists = [re.findall(_ITEM, value) for value in values]
    # The items must give the printed line back.
    if any(", ".join(own) != value for own, value in zip(lists, values, strict=True)):
        return spec
    if not _are_items(lists):
        return spec
    # A list also splits at a slash, unless a pattern says what an item is.
    is_plain = lists == [list_items(value, True, notation) for value in values]
    return replace(spec, is_list=True, pattern=None if is_plain else inferred_pattern(_ITEM))


def as_figures(spec: FieldSpec, values: list[str]) -> FieldSpec:
    """A field of text as a list, if its values are such as `+1 en défense, 5 po`."""
    figures = sum(any(map(str.isdigit, value)) for value in values)
    lists = sum(", " in value for value in values)
    is_plain = spec.type == "text" and not spec.is_list and figures >= _SHARE_OF_WORDS * len(values)
    if not is_plain or lists < max(_FEWEST_LISTS, _SHARE_OF_LISTS * len(values)):
        return spec
    return replace(spec, is_list=True, values={}, pattern=inferred_pattern(_BETWEEN_COMMAS))


def as_lines(label: str) -> FieldSpec:
    """A field whose items are the lines of its value."""
    return FieldSpec("", label, "text", is_list=True, pattern=inferred_pattern(_EACH_LINE))


def are_bulleted(values: list[Value]) -> bool:
    """Whether each value is a list of short items, one under the other."""
    blocks = [block for value in values for block in value.blocks]
    return len(blocks) > len(values) >= _FEWEST_LISTS and all(
        isinstance(block, Paragraph)
        and (block.marker, block.depth, block.text.marks) == ("-", 1, ())
        and word_count(block.text.plain) <= _LONGEST_BULLETED
        and not ends_sentence(block.text.plain)
        for block in blocks
    )


def _are_items(lists: list[list[str]]) -> bool:
    items = [without_brackets(item) for own in lists for item in own]
    is_short = (
        usual_length(items) <= _LONGEST_ITEM and max(map(word_count, items)) <= 3 * _LONGEST_ITEM
    )
    are_words = sum(item[0].isalpha() and not ends_sentence(item) for item in items) * 2 > len(
        items
    )
    recur = len(set(map(flat, items))) <= _MOST_NEW_ITEMS * len(items)
    return is_short and are_words and recur and len(items) > len(lists)


class Labels:
    """Names words by a column that holds them elsewhere: `Tiny` and `Large` are a `Size`."""

    def __init__(self, root: Part) -> None:
        self._root = root

    @cached_property
    def _by_word(self) -> dict[str, set[str]]:
        labels: defaultdict[str, set[str]] = defaultdict(set)
        for entry, _ in placed_entries(self._root):
            if (columns := entry.columns) and columns.header:
                cells = [(value.label, value.plain) for value in entry.values]
                for label, text in ((columns.name_label, entry.name), *cells):
                    if len(text) < _LONGEST_CELL and _WORDS.fullmatch(text):
                        labels[value_key(text)].add(label)
        return labels

    def __call__(self, printed: list[str]) -> str | None:
        wanted = set(map(value_key, set(printed)))
        if not _FEWEST_NAMED <= len(wanted) <= _MOST_CHOICES:
            return None
        votes = Counter(
            label for word in sorted(wanted) for label in sorted(self._by_word.get(word, ()))
        )
        named = (label for label, count in votes.most_common() if count * 2 > len(wanted))
        return next(
            (n for n in named if _WORDS.fullmatch(n) and not is_listed(n, "name_columns")), None
        )
