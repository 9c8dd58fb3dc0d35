"""Set aside what a site prints around its rules, where no tag says so: links and a footer."""

import re
from collections import defaultdict
from functools import cache

from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.document.tree import Document, Furniture, Paragraph

_ARROW = re.compile("[←→↑⬅➡⬆◀▶«»‹›<>]")
_LONGEST_FOOTER = 300  # characters in a paragraph
_MOST_FOOTERS = 8  # paragraphs


def without_site_lines(document: Document) -> Document:
    """The document less its lines of navigation, and the legal lines after its last rule."""
    labels: defaultdict[int, list[str]] = defaultdict(list)
    for link in document.links:
        labels[link.position.line].append(link.text)
    blocks, furniture = list(document.blocks), []
    is_last = True
    for index in reversed(range(1, len(blocks))):
        block = blocks[index]
        if not (is_last or labels):
            break
        kind = ""
        if isinstance(block, Paragraph) and len(block.text.plain) < _LONGEST_FOOTER:
            lines = range(block.position.line, block.position.end_line + 1)
            links = [label for line in lines for label in labels.get(line, ())]
            kind = _kind(block.text.plain, links, is_last=is_last)
            if kind:
                furniture.append(Furniture(kind, block.text.plain, block.position))
                del blocks[index]
        is_last = is_last and bool(kind) and len(furniture) < _MOST_FOOTERS
    return document._replace(
        blocks=tuple(blocks), furniture=(*document.furniture, *furniture[::-1])
    )


def _kind(text: str, links: list[str], *, is_last: bool) -> str:
    if not (links or is_last):
        return ""
    said = " ".join(words(text))
    if is_last and (text.startswith("©") or _pattern("footers").search(said)):
        return "site-footer"
    rest, phrases = _pattern("navigation").subn("", said)
    if phrases and not rest.strip():
        # Pasted as text, a link is only its words, and one word may be a rule's.
        return "navigation" if links or " " in said else ""
    if not links or len(rest.split()) > len(words(" ".join(links))):
        return ""
    # `« Le port | Le large »`, but not one link between quotes.
    arrows = len(_ARROW.findall(text[0] + text[-1]))
    points_away = 0 < arrows <= len(links) and (is_last or phrases)
    return "navigation" if points_away or phrases > 1 else ""


@cache
def _pattern(key: str) -> re.Pattern[str]:
    phrases = sorted(in_any_language("html", key), key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")
