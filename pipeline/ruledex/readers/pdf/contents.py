"""Find the lines of a table of contents."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ruledex.core.words import flat, words
from ruledex.readers.pdf.lines import baselines
from ruledex.readers.pdf.shapes import Page, Piece

_FEWEST = 5
_MOST_PRINTINGS = 9
_LONGEST_TITLE = 13  # words

Entry = tuple[str, int, list[Piece]]


def take_contents(pages: list[Page]) -> set[int]:
    """Set aside the lines that pair a title with its page. Gives the pages that had some."""
    lists = [(page, listed) for page in pages if len(listed := _listed(page)) >= _FEWEST]
    wanted = {title for _, listed in lists for title, _, _ in listed}
    printed: dict[str, set[int]] = defaultdict(set)
    # Most lines can be told from every title by their first letters alone.
    openings = {title[:2] for title in wanted}
    for page in pages if wanted else ():
        for part in page.pieces:
            may_be = len(part.words) <= _LONGEST_TITLE and _opening(part.text) in openings
            if may_be and (title := _title(part.text)) in wanted:
                printed[title].add(page.number)
    changed = set()
    for page, listed in lists:
        # A value that a table repeats down a column is one witness, not many.
        witnesses = {
            (title, number - target)
            for title, target, _ in listed
            if len(printed[title]) < _MOST_PRINTINGS
            for number in printed[title] - {page.number}
        }
        agreeing = max(Counter(offset for _, offset in witnesses).values(), default=0)
        titles, targets = {title for title, _, _ in listed}, {target for _, target, _ in listed}
        if agreeing >= max(_FEWEST, len(titles) / 2) and len(targets) > 1:
            changed.add(page.number)
            for _, _, pieces in listed:
                page.take("contents", pieces)
    return changed


def _listed(page: Page) -> list[Entry]:
    numbers = sum(part.words[0].text.isdecimal() for part in page.pieces)
    rows = baselines(page.pieces) if numbers >= _FEWEST else []
    return [entry for row in rows for entry in _entries(row)]


def _entries(row: list[Piece]) -> Iterator[Entry]:
    start = 0
    for at, (title, part) in enumerate(pairwise(row), 1):
        text = part.text
        if text.isdecimal() and len(text) < 5 and 0 < at - start < 3 and _title(title.text):
            yield _title(title.text), int(text), row[start : at + 1]
            start = at + 1


def _opening(text: str) -> str:
    return flat(text[:2]) if text[:2].isalpha() else _title(text)[:2]


def _title(text: str) -> str:
    return " ".join(word for word in words(text) if not word.isdigit())
