"""Take page headers, footers and page numbers off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.words import flat
from ruledex.readers.pdf.lines import LABEL, baselines, is_bold
from ruledex.readers.pdf.shapes import Page, Piece, Rect, Tag, around, joined_text, usual_size
from ruledex.text.furniture import is_imprint, page_number, without_numbers

_MARGIN = 0.16  # of the page's height
_SIDE = 0.1  # of its width
_FEWEST_SIDES = 3  # pages
_HEADING_SIZE = 1.15  # of the text's
_MARGIN_LINES = 3
_MOST_PARTS = 3  # left, middle and right
_ROMAN_FOLIO = re.compile(r"x{0,2}(?:i[xv]|v?i{1,3}|[vx])")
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
    for strip in list(_running(_unless_in_text(strips, pages), len(pages), size)):
        _take(strip.page, strip.kind, strip.pieces)
        if strip.kind == "page-header":
            large = (part for part in strip.pieces if part.size > _HEADING_SIZE * size)
            strip.page.banner += (part for part in large if page_number(part.text) is None)
    _take_from_sides(pages)
    for page in pages:
        _take_artifacts(page)


def restore_banners(pages: list[Page]) -> set[int]:
    """Put a large running header back where it changes: it is the title of the pages from there.

    Gives the pages that got one.
    """
    texts = [joined_text(page.banner) for page in pages]
    changed = set()
    for at, (page, text) in enumerate(zip(pages, texts, strict=True)):
        # Left and right pages may have a header each, and a title may be printed just before.
        nearby = (part.text for near in pages[max(at - 1, 0) : at + 1] for part in near.pieces)
        if text and text not in texts[max(at - 2, 0) : at] and flat(text) not in map(flat, nearby):
            page.pieces = sorted(page.pieces + page.banner, key=lambda part: part.order)
            page.taken = [taken for taken in page.taken if taken.text != text]
            changed.add(page.number)
    return changed


def _take(page: Page, kind: str, pieces: list[Piece]) -> None:
    page.take(kind if page_number(joined_text(pieces)) is None else "page-number", pieces)


def _take_from_sides(pages: list[Page]) -> None:
    """Thumb tabs, credits and page numbers that recur beside the text, clear of all of it."""
    found: dict[tuple[str | int, int], list[tuple[Page, Piece]]] = defaultdict(list)
    for page in pages:
        margin = _SIDE * page.rect.width
        inner = Rect(page.rect.x0 + margin, page.rect.top, page.rect.x1 - margin, page.rect.bottom)
        for part in page.pieces:
            if (part.rect.x1 < inner.x0 or part.rect.x0 > inner.x1) and not _opens_row(part, page):
                if (number := page_number(part.text)) is not None:
                    found[number - page.number, round(part.base)].append((page, part))
                elif part.words[0].sideways:
                    found[without_numbers(part.text), round(part.size)].append((page, part))
    for places in found.values():
        if len({page.number for page, _ in places}) >= _FEWEST_SIDES:
            for page, part in places:
                _take(page, "page-margin", [part])


def _opens_row(part: Piece, page: Page) -> bool:
    """Whether text follows it closely on its line, as it does a roll or a cost in a table."""
    return part.text.isdecimal() and any(
        abs(other.base - part.base) < 1 and 0 < other.rect.x0 - part.rect.x1 < 5 * part.size
        for other in page.pieces
    )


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
            _take(page, "page-header", row)
        elif y > max(content.bottom, page.rect.bottom - margin):
            _take(page, "page-footer", row)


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


def _unless_in_text(strips: list[_Strip], pages: list[Page]) -> list[_Strip]:
    """Leave out tagged headings, and lines like `Range: 30 feet` that mostly stand elsewhere."""
    at_edges = Counter(without_numbers(part.text) for strip in strips for part in strip.pieces)
    openings = {key[:1] for key in at_edges}
    texts = (part.text for page in pages for part in page.pieces if part.text[0] in openings)
    everywhere = Counter(map(without_numbers, texts))
    return [
        strip
        for strip in strips
        if page_number(strip.text) is not None
        or everywhere[key := without_numbers(strip.pieces[0].text)] <= 2 * at_edges[key]
        if not strip.page.tags.get(strip.pieces[0].words[0].mcid, Tag()).name.startswith("H")
    ]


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
        folio = (
            offset is not None
            and counted
            and (strip.apart or (recurs[at] and (outermost or edge == side)))
        )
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
    numbered = not any(map(str.isalpha, text)) and page_number(text) is None
    valued = LABEL.match(text) and len(part.words) < 6
    if numbered or valued or (part.size > _HEADING_SIZE * body_size and not text.isdigit()):
        return text
    return without_numbers(text)


def _is_discreet(strip: _Strip, body_size: float) -> bool:
    return strip.apart and strip.pieces[0].size < _HEADING_SIZE * body_size


def _is_imprint(strip: _Strip, body_size: float) -> bool:
    """With no other page to compare: small type in the margin, with an address, date or number."""
    outside = abs(strip.place) < _EDGE * strip.page.rect.height
    return outside and strip.apart and strip.pieces[0].size <= body_size and is_imprint(strip.text)


def _is_table_row(strip: _Strip) -> bool:
    bold = is_bold(word for part in strip.pieces for word in part.words)
    cells = len(strip.pieces)
    return (
        strip.heads_table
        or cells > _MOST_PARTS
        or (cells > 1 and bold and not any(map(str.isdigit, strip.text)))
    )


def _folio_offset(strip: _Strip) -> int | None:
    """How far a printed number is from its page's, which is the same all through a book."""
    number = page_number(strip.text)
    return None if number is None else number - strip.page.number
