"""Remove the spaces that OCR and hasty typing leave behind."""

import re

from ruledex.document.tree import Block, Document, Heading, Paragraph, Row
from ruledex.layout.mending.rows import plain_cells
from ruledex.layout.mending.walk import Report, rewrite_runs

_SPACE = re.compile(" ")
_SPACED_OUT = re.compile(r"[A-ZÀ-Ý](?: [A-ZÀ-Ý]){4,30}")
_STRAY_SPACE = re.compile(
    r" (?:(?=[,.](?: |$|[)»\"]))(?<=[^\s.,] )|(?=\))|(?<=\( )"
    r"|(?<=\b[cdjlmnstCDJLMNST]' )(?=[^\W\d])|(?<=[qQ]u' )(?=[^\W\d]))"
)


def tidy_spaces(document: Document, report: Report) -> Document:
    """Remove the spaces before a comma or a full stop, inside brackets, and after `d'`."""

    def tidy(block: Block) -> Block:
        if not isinstance(block, Paragraph | Heading) or not _is_untidy(block.text.plain):
            return block
        is_spaced_out = _SPACED_OUT.fullmatch(block.text.plain)
        text = block.text.delete(_SPACE if is_spaced_out else _STRAY_SPACE)
        if text is block.text:
            return block
        report(block.position, "stray spaces removed")
        return block._replace(text=text)

    def matters(row: Row) -> bool:
        return _is_untidy("\t".join(plain_cells(row)))

    blocks = rewrite_runs(document.blocks, lambda run: tuple(map(tidy, run)), matters)
    return document._replace(blocks=blocks)


def _is_untidy(text: str) -> bool:
    """A quick test before the pattern."""
    return (
        " ," in text
        or " ." in text
        or "' " in text
        or " )" in text
        or "( " in text
        or text[1:6:2] == "   "
    )
