"""Take page headers, footers and page numbers off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.readers.pdf.lines import LABEL, baselines, is_bold
from ruledex.readers.pdf.shapes import Page, Piece, around, joined_text, usual_size

_MARGIN = 0.16  # of the page's height
_MARGIN_LINES = 3
_MOST_PARTS = 3  # left, middle and right
_NUMBER = re.compile(r"\d+")
_FOLIO = re.compile(
    r"[-–—~•|\[( ]*(?:([^\W\d_]+)\.? ?)?(\d{1,4})(?: ?(?:/|\w{2,3}) ?\d+)?[-–—~•|\]) ]*"
)
_ROMAN_FOLIO = re.compile(r"x{0,2}(?:i[xv]|v?i{1,3}|[vx])")
_IMPRINT = re.compile(r"©|https?://|file:/|www\.|\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b|\b1 ?/ ?1$")
_EDGE = 0.075  # of the page's height: outside the usual margins


class _Strip(NamedTuple):
    """The outermost lines of a page. `place` is the distance from the edge, minus at the foot."""

    page: Page
    kind: str
    place: int
    pieces: list[Piece]
    apart: bool
    heads_table: bool

    @property
    def text(self) -> str:
        return joined_text(self.pieces)


def take_furniture(pages: list[Page]) -> None:
    """Move the headers, footers and numbers of pages from their `pieces` to their `taken`."""
    size = usual_size(word for page in pages for part in page.pieces for word in part.words)
    strips = [strip for page in pages for strip in _strips(page, baselines(page.pieces))]
    for strip in list(_running(strips, len(pages), size)):
        strip.page.take("page-number" if _is_folio(strip.text) else strip.kind, strip.pieces)
    for page in pages:
        _take_artifacts(page)


def _take_artifacts(page: Page) -> None:
    """What a tagged file marks as no content, in the margins only: some mark whole text boxes."""
    marked = [part for part in page.pieces if all(word.artifact for word in part.words)]
    if not marked or len(marked) == len(page.pieces):
        return
    content = around(part.rect for part in page.pieces if not all(w.artifact for w in part.words))
    margin = _MARGIN * page.rect.height
    for row in baselines(marked):
        y = row[0].rect.y
        if _is_ruled(row, page) or len(row) > _MOST_PARTS:
            continue
        if y < min(content.top, page.rect.top + margin):
            page.take("page-header", row)
        elif y > max(content.bottom, page.rect.bottom - margin):
            page.take("page-number" if _is_folio(joined_text(row)) else "page-footer", row)


def _strips(page: Page, rows: list[list[Piece]]) -> Iterator[_Strip]:
    sides = ("page-header", page.rect.top, rows), ("page-footer", page.rect.bottom, rows[::-1])
    for kind, edge, inward in sides:
        for at, row in enumerate(inward[:_MARGIN_LINES]):
            place = row[0].base - edge
            if abs(place) > _MARGIN * page.rect.height or _is_ruled(row, page):
                break
            pitch = abs(inward[at + 1][0].base - row[0].base) if at + 1 < len(inward) else 999
            apart = pitch > 1.6 * row[0].size
            heads_table = not apart and 1 < len(row) <= len(inward[at + 1])
            yield _Strip(page, kind, round(place), row, apart, heads_table)


def _is_ruled(row: list[Piece], page: Page) -> bool:
    """Whether a line is in a table: upright rules pass between its texts, and on into the page."""
    rect = around(part.rect for part in row)
    crossing = [
        rule
        for rule in page.drawing.down
        if rule.top < rect.y < rule.bottom
        # The page's own border is often double.
        if rule.height < 0.8 * page.rect.height
        or abs(rule.x - page.rect.x) < 0.38 * page.rect.width
    ]
    return len({round(rule.x0 / 4) for rule in crossing}) > 2


def _running(strips: list[_Strip], page_count: int, body_size: float) -> Iterator[_Strip]:
    """A line is furniture if it recurs in its place, or if that place mostly holds furniture."""
    keys = [[_key(part, body_size) for part in strip.pieces] for strip in strips]
    seen: dict[tuple[str, int], set[int]] = defaultdict(set)
    users: dict[int, set[int]] = defaultdict(set)
    for strip, found in zip(strips, keys, strict=True):
        for place in range(strip.place - 2, strip.place + 3):
            users[place].add(strip.page.number)
            for key in found:
                seen[key, place].add(strip.page.number)
    recurs = [
        any(len(seen[key, strip.place]) > 1 for key in found if key) and not _is_table_row(strip)
        for strip, found in zip(strips, keys, strict=True)
    ]
    votes: Counter[int] = Counter()
    for strip, again in zip(strips, recurs, strict=True):
        if again and strip.apart:
            votes.update(range(strip.place - 2, strip.place + 3))
    offsets = Counter((_folio_offset(strip), strip.kind) for strip in strips)
    edge = None  # the page and side whose outer lines were all taken so far
    for at, (strip, found) in enumerate(zip(strips, keys, strict=True)):
        side = strip.page.number, strip.kind
        outermost = not at or (strips[at - 1].page.number, strips[at - 1].kind) != side
        most = max(2, 0.6 * len(users[strip.place]), 0.3 * page_count)
        constant = all(len(seen[key, strip.place]) >= max(most, 0.6 * page_count) for key in found)
        usual = votes[strip.place] >= most and (recurs[at] or _is_discreet(strip, body_size))
        offset = _folio_offset(strip)
        counted = offset == 0 or offsets[offset, strip.kind] > 1 or page_count == 1
        folio = offset is not None and counted and (strip.apart or recurs[at])
        lone = page_count == 1 and _is_imprint(strip, body_size)
        roman = outermost and votes[strip.place] >= 2 and _ROMAN_FOLIO.fullmatch(strip.text)
        running = usual or (constant and recurs[at]) or lone or roman
        if folio or ((outermost or edge == side) and running):
            edge = side
            yield strip
        else:
            edge = None


def _key(part: Piece, body_size: float) -> str:
    """Numbers change from page to page; but `Level 2` may be a heading, `Cost: 2` a value."""
    text = part.text
    numbered = not any(map(str.isalpha, text)) and not _is_folio(text)
    valued = LABEL.match(text) and len(part.words) < 6
    if numbered or valued or (part.size > 1.15 * body_size and not text.isdigit()):
        return text
    return _NUMBER.sub("#", text)


def _is_discreet(strip: _Strip, body_size: float) -> bool:
    return strip.apart and strip.pieces[0].size < 1.15 * body_size


def _is_imprint(strip: _Strip, body_size: float) -> bool:
    """With no other page to compare: small type in the margin, with an address, date or number."""
    outside = abs(strip.place) < _EDGE * strip.page.rect.height
    if not (outside and strip.apart) or strip.pieces[0].size > body_size:
        return False
    *_, label, number = "", "", *words(strip.text)
    paged = label in in_any_language("layout", "page") and number == "1"
    return paged or bool(_IMPRINT.search(strip.text))


def _is_table_row(strip: _Strip) -> bool:
    bold = is_bold(word for part in strip.pieces for word in part.words)
    cells = len(strip.pieces)
    return (
        strip.heads_table
        or cells > _MOST_PARTS
        or (cells > 1 and bold and not _NUMBER.search(strip.text))
    )


def _folio_offset(strip: _Strip) -> int | None:
    """How far a printed number is from its page's, which is the same all through a book."""
    number = _NUMBER.search(strip.text)
    return int(number[0]) - strip.page.number if number and _is_folio(strip.text) else None


def _is_folio(text: str) -> bool:
    found = _FOLIO.fullmatch(text)
    return bool(found and (not found[1] or found[1].lower() in in_any_language("layout", "page")))
