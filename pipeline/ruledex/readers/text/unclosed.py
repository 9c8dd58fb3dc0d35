"""Bold that opens a rule's name and is never closed: `**Parade : annule une touche.`

A note can start the same way, so the whole document decides: a note has a mark that calls it.
"""

import re

from ruledex.document.rich import BOLD, Rich, Run, join
from ruledex.document.tree import Block, Document, Paragraph, texts

_OPENED = re.compile(r"\*\*(?P<name>[^\W\d_][^*:.!?]{0,60}+)\*?(?P<rest> ?:|\. )\*?")
_MARK = re.compile(r"[^*]\*\*(?!\*)|^\*\*$")
_LONGEST_NAME = 6  # words


def close_bold(document: Document, source: str) -> Document:
    if "**" not in source or "\\*\\*" in source:
        return document
    mended = {
        index: block._replace(text=text)
        for index, block in enumerate(document.blocks)
        if type(block) is Paragraph and block.text.plain[:2] == "**"
        if (text := _closed(block.text))
    }
    if not mended or any(map(_calls_note, texts(document.blocks))):
        return document
    blocks: list[Block] = [mended.get(at, block) for at, block in enumerate(document.blocks)]
    return document._replace(blocks=tuple(blocks))


def _closed(text: Rich) -> Rich | None:
    found = _OPENED.match(text.plain)
    if not found or not found["name"][0].isupper() or len(found["name"].split()) > _LONGEST_NAME:
        return None
    name = text.cut(*found.span("name"))
    sign = " :" if " :" in found[0] else found["rest"].strip()
    lead = name._replace(plain=name.plain + sign, runs=(Run(0, len(name.plain + sign), BOLD),))
    return join([lead, text.cut(found.end())])


def _calls_note(text: Rich) -> bool:
    return bool(_MARK.search(text.plain)) or any(mark.label == "**" for mark in text.marks)
