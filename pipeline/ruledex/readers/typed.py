"""The steps that every file of text goes through, before and after its own reader."""

import re
from collections.abc import Callable

from ruledex.document.tree import Document
from ruledex.readers.converted import without_converter_marks
from ruledex.readers.footers import without_site_lines
from ruledex.readers.front_matter import split_front_matter, with_front_matter, with_inline_fields
from ruledex.readers.markup.formulas import without_latex
from ruledex.readers.text.unclosed import close_bold
from ruledex.readers.text.wiki import from_wiki

_FENCE = re.compile(r"\n*+```\w++ *+(?=\n)")
# Hashes before a no-break space, which French keyboards slip in, or before no space at all.
_LOOSE_HEADING = re.compile(
    r"^\u200b?(#{1,6}(?=[\u00a0\u202f])|#{2,6}(?=[^\W\d_]))[\u00a0\u202f]?", re.MULTILINE
)


def tidied(text: str) -> str:
    """The same lines, less a fence around them all, as in a text copied from a forum."""
    opening = _FENCE.match(text)
    if opening and text.count("```") == 2 and text.rstrip().endswith("\n```"):
        text = "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```")
    return _LOOSE_HEADING.sub(r"\1 ", text) if "#" in text else text


def read_typed(
    text: str, kind: str, reader: Callable[[str], Document], *, in_book: bool
) -> Document:
    text, matter = split_front_matter(text)
    text = without_latex(text)
    if kind in ("text", "markdown"):
        text = from_wiki(text)
        document = close_bold(reader(text), text)
        document = with_inline_fields(document) if "::" in text else document
    else:
        document = reader(text)
    document = without_site_lines(without_converter_marks(document, text))
    if not matter:
        return document
    whole = with_front_matter(document, matter, in_book=in_book)
    if in_book or len(whole.blocks) == len(document.blocks):
        return whole
    from ruledex.readers.titles import Habits, titled

    return titled(whole, "", 1, Habits())
