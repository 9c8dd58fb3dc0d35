"""Warn of the places where a sheet shows something that its text could not take."""

import re
from collections.abc import Iterable, Iterator

from ruledex.core.diagnostics import Diagnostic
from ruledex.document.tree import Block, Heading, PageBreak, Paragraph, Table
from ruledex.text.symbols import PICTURE

_UNREAD = re.compile(f"[{PICTURE}\ue000-\uf8ff\U000f0000-\U0010ffff]")
_QUOTED = 30  # characters on each side


def unread_signs(blocks: Iterable[Block]) -> Iterator[Diagnostic]:
    """A warning for each paragraph with a picture's mark, and each with a private character."""
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            if not block.text.plain.isascii() and _UNREAD.search(block.text.plain):
                yield from _warnings(block)
        elif isinstance(block, Table):
            cells = (cell for row in block.rows for cell in row.cells if not cell.span)
            yield from unread_signs(inner for cell in cells for inner in cell.blocks)
        elif not isinstance(block, PageBreak):
            yield from unread_signs(block.blocks)


def _warnings(block: Paragraph | Heading) -> Iterator[Diagnostic]:
    text = block.text.plain
    if (at := text.find(PICTURE)) >= 0:
        around = text[max(at - _QUOTED, 0) : at + _QUOTED]
        message = f'a picture is part of the text, and is shown as {PICTURE}: "{around}"'
        hint = "Give the picture a short description, or replace the mark by an erratum."
        yield Diagnostic("warning", "picture-unread", message, hint, block.position)
    if private := sorted(set(_UNREAD.findall(text)) - {PICTURE}):
        codes = ", ".join(f"U+{ord(char):04X}" for char in private)
        message = f"a sign of a symbol font has no known meaning ({codes})"
        hint = "Type a word or an ordinary sign in its place, or replace it by an erratum."
        yield Diagnostic("warning", "symbol-unread", message, hint, block.position)
