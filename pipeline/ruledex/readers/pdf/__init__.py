"""Read a PDF. It holds only letters and lines at given places, so the tree comes from geometry.

For each batch of pages, in as many processes as there are cores:

1. `pages` gets each page's words, rules, shaded areas and tags.
2. `furniture` takes off headers, footers and page numbers.
3. `layout` puts the rest in reading order, as lines and tables.

Then, for the whole document, `paragraphs` joins the lines and `blocks` builds the tree, with the
faces, looks and boxes from which later stages tell what each line is. See docs/pdf.md.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ruledex.core import limits
from ruledex.core.diagnostics import Position, RuledexError
from ruledex.document.spans import plain
from ruledex.document.tree import Document, Furniture
from ruledex.readers.pdf import files, findings
from ruledex.readers.pdf.asides import defer_asides
from ruledex.readers.pdf.blocks import Builder
from ruledex.readers.pdf.contents import take_contents
from ruledex.readers.pdf.damage import damaged_pages
from ruledex.readers.pdf.furniture import restore_banners, take_furniture
from ruledex.readers.pdf.layout import lay_out
from ruledex.readers.pdf.pages import read_page
from ruledex.readers.pdf.shapes import Item, Page
from ruledex.readers.pdf.tables.parts import align_parts
from ruledex.readers.pdf.tags import Bookmarks, read_bookmarks

# Pages are compared with their neighbours only, in batches that do not depend on the machine.
_BATCH = 16

Progress = Callable[[int, int], None]


class TextLayer(NamedTuple):
    """A PDF's pages, laid out. `damaged` has the numbers of those that may have lost text."""

    pages: list[Page]
    bookmarks: Bookmarks
    damaged: list[int]


def read_pdf(
    data: bytes,
    progress: Progress | None = None,
    pages: Iterable[int] | None = None,
    workers: int | None = None,
) -> Document:
    """A PDF's document, from all its pages or from those numbered in `pages`, counting from 1.

    `progress` is given the number of pages done, and their total. `workers` is the number of
    processes for a long file, by default one for each core; it never changes the result.
    """
    layer = read_text_layer(data, progress, pages, workers)
    findings.check_text_layer(layer.pages)
    return to_document(*layer)


def read_text_layer(
    data: bytes,
    progress: Progress | None = None,
    pages: Iterable[int] | None = None,
    workers: int | None = None,
) -> TextLayer:
    """The pages as `read_pdf` finds them, with or without text."""
    with files.opened(data) as document:
        numbers = selected(pages, len(document))
        bookmarks = read_bookmarks(document)
    found = list(_read_pages(data, numbers, progress or (lambda *_: None), workers))
    with files.opened(data) as document:
        damaged = damaged_pages(document, data, numbers)
    if damaged and not any(page.pieces for page in found):
        raise files.damaged("this PDF is damaged: none of its pages could be read")
    return TextLayer(found, bookmarks, damaged)


def lay_out_batch(pages: list[Page]) -> list[Page]:
    """Take the headers and footers off pages that follow one another, and give each its items."""
    take_furniture(pages)
    for page in pages:
        page.items = lay_out(page)
    return pages


def to_document(pages: list[Page], bookmarks: Bookmarks, damaged: list[int]) -> Document:
    """The document of pages that are laid out."""
    builder = Builder(defer_asides(align_parts(_items(pages), pages)), pages, bookmarks)
    blocks = builder.build()
    places, line = {}, 1
    for page in pages:
        line = builder.first_lines.get(page.number, line)
        places[page.number] = Position(line, line, None, page.number)
    furniture = tuple(
        Furniture(kind, plain(text).plain, places[page.number])
        for page in pages
        for kind, text in page.taken
    )
    return Document(blocks, None, furniture, tuple(findings.warnings(pages, damaged, places)))


def selected(pages: Iterable[int] | None, total: int) -> list[int]:
    """The numbers of the pages to read, in order: by default all of them."""
    numbers = sorted(set(range(1, total + 1) if pages is None else pages))
    if outside := [number for number in numbers if not 1 <= number <= total]:
        message = f"this file has no page {outside[0]}: its last is page {total}"
        hint = "Count `pages` from the first page of the file, whatever number is printed on it."
        raise RuledexError("pages-missing", message, hint)
    if len(numbers) > limits.PAGES:
        hint = "Split the file, or select the pages that hold rules with the `pages` setting."
        raise limits.exceeded("the number of pages", limits.PAGES, hint)
    return numbers


def _read_pages(
    data: bytes, numbers: list[int], progress: Progress, workers: int | None
) -> Iterator[Page]:
    total = len(numbers)
    count = max(total // _BATCH, 1)
    batches = [numbers[a:b] for a, b in pairwise(total * at // count for at in range(count + 1))]
    workers = min(workers, count) if workers else files.count_workers(count)
    done = iter(range(1, total + 1))
    if workers == 1:
        for batch in batches:
            yield from _read_batch(data, batch, lambda: progress(next(done), total))
        return
    for pages in files.in_workers(_read_batch, data, batches, workers):
        for page in pages:
            progress(next(done), total)
            yield page


def _read_batch(
    source: bytes | Path, numbers: Sequence[int], after_page: Callable[[], None] = lambda: None
) -> list[Page]:
    pages = []
    with files.opened(source) as document:
        for number in numbers:
            pages.append(read_page(document, number))
            after_page()
    return lay_out_batch(pages)


def _items(pages: list[Page]) -> list[Item]:
    """The items of all pages. Those that a batch alone could not settle are laid out again."""
    changed = take_contents(pages) | restore_banners(pages)
    return [i for page in pages for i in (lay_out(page) if page.number in changed else page.items)]
