"""Set aside what a page adds to the text: headers, footers, numbers, captions, copyright lines."""

import re
from collections import Counter
from itertools import pairwise

from ruledex.core.words import flat, shorten
from ruledex.document.rich import Rich
from ruledex.document.tree import (
    Block,
    Document,
    Furniture,
    Heading,
    PageBreak,
    Paragraph,
    Row,
    texts,
)
from ruledex.layout.mending.walk import Blocks, Report, rewrite_runs
from ruledex.text.furniture import is_copyright, named_page, page_number, without_numbers
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_listed

_CAPTION = re.compile(r"([^\W\d]{3,12})\.? (\d{1,3})(?:\.\d{1,3})?(?: ?[:—-]|\.) ")
_EDGE = 2  # lines at the top, and at the bottom, of a page
_LONGEST = 100
_FEWEST_COPIES = 3


def remove_page_furniture(document: Document, report: Report) -> Document:
    document = _without_copyrights(document, report)
    blocks = document.blocks
    captions = _captions(blocks)
    found = _at_page_edges(blocks) | _numbered_lines(blocks) | captions
    if not found:
        return document
    kept: list[Block] = []
    furniture = list(document.furniture)
    for index, block in enumerate(blocks):
        if index in found and isinstance(block, Paragraph | Heading):
            marker = f"{block.marker} " if block.marker else ""
            kind = "caption" if index in captions else "page"
            furniture.append(Furniture(kind, marker + block.text.plain, block.position))
            report(block.position, f"set aside «{shorten(block.text.plain)}»")
            block = PageBreak(block.position)
        if not (isinstance(block, PageBreak) and kept and isinstance(kept[-1], PageBreak)):
            kept.append(block)
    return document._replace(blocks=tuple(kept), furniture=tuple(furniture))


def _without_copyrights(document: Document, report: Report) -> Document:
    """A line of rights that every card repeats, in a cell or not."""
    counts = Counter(text.plain for text in texts(document.blocks))
    found = {line for line, n in counts.items() if n >= _FEWEST_COPIES and is_copyright(line)}
    found = {line for line in found if not _is_field(line)}
    if not found:
        return document
    furniture = list(document.furniture)

    def rewrite(blocks: Blocks) -> Blocks:
        kept: list[Block] = []
        for block in blocks:
            if isinstance(block, Paragraph | Heading) and block.text.plain in found:
                furniture.append(Furniture("copyright", block.text.plain, block.position))
                report(block.position, f"set aside «{shorten(block.text.plain)}»")
            else:
                kept.append(block)
        return tuple(kept)

    def may_hold(row: Row) -> bool:
        """A cell that holds only the line is a value, as in a column of sources."""
        return all(cell.text.plain not in found for cell in row.cells)

    blocks = rewrite_runs(document.blocks, rewrite, may_hold)
    return document._replace(blocks=blocks, furniture=tuple(furniture))


def _captions(blocks: Blocks) -> set[int]:
    """`Figure 2 : …`, then `Figure 3 : …`, are about pictures, which are not read."""
    found = {
        index: int(caption[2])
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and len(block.text.plain) <= 2 * _LONGEST
        if (caption := _CAPTION.match(block.text.plain)) and is_listed(caption[1], "captions")
    }
    return set(found) if len(set(found.values())) > 1 else set()


def _is_field(line: str) -> bool:
    label = split_label(Rich(line))
    return bool(label and label.sure and not is_copyright(line.partition(":")[0]))


def _line(block: Block) -> str:
    short = isinstance(block, Paragraph | Heading) and len(block.text.plain) <= _LONGEST
    return flat(block.text.plain) if short and isinstance(block, Paragraph | Heading) else ""


def _at_page_edges(blocks: Blocks) -> set[int]:
    """Lines that open, or close, most pages; and a number alone at a page's edge."""
    breaks = [index for index, block in enumerate(blocks) if isinstance(block, PageBreak)]
    if not breaks:
        return set()
    pages = [range(a + 1, b) for a, b in pairwise([-1, *breaks, len(blocks)]) if b > a + 1]
    everywhere = Counter(without_numbers(_line(block)) for block in blocks)
    found: set[int] = set()
    for edges in ([page[:_EDGE] for page in pages], [page[::-1][:_EDGE] for page in pages]):
        counts = Counter(without_numbers(_line(blocks[at])) for edge in edges for at in edge)
        for edge in edges:
            for at in edge:
                line = _line(blocks[at])
                key = without_numbers(line)
                # Odd and even pages may each have their own header.
                recurs = counts[key] >= max(2, 0.4 * len(pages), 0.6 * everywhere[key])
                running = line and recurs and not _is_rule(blocks[at])
                if not running and page_number(line) is None:
                    break
                found.add(at)
    return found


def _is_rule(block: Block) -> bool:
    """A card's last line can end every page: `Portée : 6` is no footer."""
    if not isinstance(block, Paragraph):
        return False
    label = split_label(block.text)
    text = block.text.plain
    if named_page(text) or is_copyright(text):
        return False
    return bool(label and label.sure and ":" in text) or ends_sentence(text)


def _numbered_lines(blocks: Blocks) -> set[int]:
    """Lines such as `Bestiaire, page 2`, whose number goes up by one, form feeds or not."""
    series: dict[str, list[tuple[int, int]]] = {}
    for index, block in enumerate(blocks):
        line = _line(block) if isinstance(block, Paragraph) else ""
        if line[-1:].isdigit() and (named := named_page(line)) and ":" not in line:
            series.setdefault(named[0], []).append((index, named[1]))
    found: set[int] = set()
    for lines in series.values():
        if len(lines) > 1 and all(b[1] == a[1] + 1 for a, b in pairwise(lines)):
            found.update(index for index, _ in lines)
    return found
