"""Set aside what a page adds to the text: running headers, footers and page numbers."""

import re
from collections import Counter
from itertools import pairwise

from ruledex.core.language import in_any_language
from ruledex.core.words import flat, shorten
from ruledex.document.tree import Block, Document, Furniture, Heading, PageBreak, Paragraph
from ruledex.layout.mending.walk import Blocks, Report
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence

_EDGE = 2  # lines at the top, and at the bottom, of a page
_LONGEST = 100
_DIGITS = re.compile(r"\d+")
_BARE_NUMBER = re.compile(r"[-\[( ]*\d{1,4}(?: ?/ ?\d{1,4})?[-\]) ]*")
_PAGE_WORD = "|".join(sorted(in_any_language("layout", "page")))
_PAGE_NUMBER = re.compile(rf"\b(?:{_PAGE_WORD})\.? ?(\d{{1,4}})(?: ?(?:/|\w+) ?\d{{1,4}})?[- ]*$")


def remove_page_furniture(document: Document, report: Report) -> Document:
    blocks = document.blocks
    found = _at_page_edges(blocks) | _numbered_lines(blocks)
    if not found:
        return document
    kept: list[Block] = []
    furniture = list(document.furniture)
    for index, block in enumerate(blocks):
        if index in found and isinstance(block, Paragraph | Heading):
            marker = f"{block.marker} " if block.marker else ""
            furniture.append(Furniture("page", marker + block.text.plain, block.position))
            report(block.position, f"set aside «{shorten(block.text.plain)}»")
            block = PageBreak(block.position)
        if not (isinstance(block, PageBreak) and kept and isinstance(kept[-1], PageBreak)):
            kept.append(block)
    return document._replace(blocks=tuple(kept), furniture=tuple(furniture))


def _line(block: Block) -> str:
    short = isinstance(block, Paragraph | Heading) and len(block.text.plain) <= _LONGEST
    return flat(block.text.plain) if short and isinstance(block, Paragraph | Heading) else ""


def _at_page_edges(blocks: Blocks) -> set[int]:
    """Lines that open, or close, most pages; and a number alone at a page's edge."""
    breaks = [index for index, block in enumerate(blocks) if isinstance(block, PageBreak)]
    if not breaks:
        return set()
    pages = [range(a + 1, b) for a, b in pairwise([-1, *breaks, len(blocks)]) if b > a + 1]
    everywhere = Counter(_DIGITS.sub("#", _line(block)) for block in blocks)
    found: set[int] = set()
    for edges in ([page[:_EDGE] for page in pages], [page[::-1][:_EDGE] for page in pages]):
        counts = Counter(_DIGITS.sub("#", _line(blocks[at])) for edge in edges for at in edge)
        for edge in edges:
            for at in edge:
                line = _line(blocks[at])
                key = _DIGITS.sub("#", line)
                # Odd and even pages may each have their own header.
                recurs = counts[key] >= max(2, 0.4 * len(pages), 0.6 * everywhere[key])
                running = line and recurs and not _is_rule(blocks[at])
                if not (running or _BARE_NUMBER.fullmatch(line) or _PAGE_NUMBER.match(line)):
                    break
                found.add(at)
    return found


def _is_rule(block: Block) -> bool:
    """A card's last line can end every page: `Portée : 6` is no footer."""
    if not isinstance(block, Paragraph):
        return False
    label = split_label(block.text)
    text = block.text.plain
    if _PAGE_NUMBER.search(flat(text)) or "©" in text:
        return False
    return bool(label and label.sure and ":" in text) or ends_sentence(text)


def _numbered_lines(blocks: Blocks) -> set[int]:
    """Lines such as `Bestiaire, page 2`, whose number goes up by one, form feeds or not."""
    series: dict[str, list[tuple[int, int]]] = {}
    for index, block in enumerate(blocks):
        line = _line(block) if isinstance(block, Paragraph) else ""
        if line[-1:].isdigit() and (number := _PAGE_NUMBER.search(line)) and ":" not in line:
            series.setdefault(line[: number.start()], []).append((index, int(number[1])))
    found: set[int] = set()
    for lines in series.values():
        if len(lines) > 1 and all(b[1] == a[1] + 1 for a, b in pairwise(lines)):
            found.update(index for index, _ in lines)
    return found
