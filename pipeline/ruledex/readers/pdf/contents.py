"""Find the lines of a table of contents."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ruledex.core.words import words
from ruledex.readers.pdf.shapes import Piece

_FEWEST = 5

Entry = tuple[str, int, list[Piece]]


def contents(rows: dict[int, list[list[Piece]]]) -> Iterator[tuple[int, list[Piece]]]:
    """Lines that pair a title with the number of the page that it is printed on."""
    printed: dict[str, set[int]] = defaultdict(set)
    entries: dict[int, list[Entry]] = defaultdict(list)
    for number, found in rows.items():
        for row in found:
            for part in row:
                if len(part.words) < 14:
                    printed[_title(part.text)].add(number)
            entries[number] += _entries(row)
    for number, listed in entries.items():
        # A value that a table repeats down a column is one witness, not many.
        witnesses = {
            (title, page - target)
            for title, target, _ in listed
            if len(printed[title]) < 9
            for page in printed[title] - {number}
        }
        agreeing = max(Counter(offset for _, offset in witnesses).values(), default=0)
        titles, targets = {title for title, _, _ in listed}, {target for _, target, _ in listed}
        if agreeing >= max(_FEWEST, len(titles) / 2) and len(targets) > 1:
            yield from ((number, pieces) for _, _, pieces in listed)


def _entries(row: list[Piece]) -> Iterator[Entry]:
    start = 0
    for at, (title, part) in enumerate(pairwise(row), 1):
        text = part.text
        if text.isdecimal() and len(text) < 5 and 0 < at - start < 3 and _title(title.text):
            yield _title(title.text), int(text), row[start : at + 1]
            start = at + 1


def _title(text: str) -> str:
    return " ".join(word for word in words(text) if not word.isdigit())
