"""What pages put beside words: a badge at the end of a heading, an icon next to a number."""

import re

from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.document.spans import Piece
from ruledex.readers.markup.elements import Element, Text

_HOLDERS = ("span", "small", "div", "data", "kbd")
_UNREAD = ("comment", "furniture", "script", "style", "svg")
_PRICE = re.compile(r"[$€£]\s?\d.*|\d[\d ,.]*+(?:[$€£]|[^\W\d]{2,6}\.?)")
_ORDINAL = re.compile(r"\d++(?:st|nd|rd|th|er|re|[eè]me)")
_FLOAT = re.compile(r"float\s*+:\s*+right")
_ICON_NAME = re.compile(r"[^\W\d_]++(?:[ '’-][^\W\d_]++){0,2}|[dD]\d{1,3}")
_MOST_BADGES = 8
_NEAR = 4  # spans


def split_badges(heading: Element) -> tuple[Element, list[Element]]:
    """A heading without the badges at its end, and those badges."""
    children = list(heading.children)
    badges: list[Element] = []
    while len(badges) < _MOST_BADGES:
        filled = [at for at, child in enumerate(children) if _text(child).strip()]
        if not filled or isinstance(last := children[filled[-1]], Text):
            break
        tail = filled[-1]
        if len(filled) == 1:
            if not badges:
                children[tail], badges = split_badges(last)
            break
        if not _is_badge(last, children[:tail]):
            break
        badges.insert(0, last)
        del children[tail]
    if not badges:
        return heading, []
    title = Element(heading.tag, heading.attributes, heading.line)
    title.children, title.end_line = children, heading.end_line
    return title, badges


def is_bare_label(element: Element) -> bool:
    """A span that its class calls a label, and that only the style sheet parts from its value."""
    name = element.attributes.get("class", "")
    if not name.endswith(tuple(in_any_language("html", "label_classes"))):
        return False
    # Alone, `label` is a coloured tag in several style libraries.
    text = _text(element).strip()
    return (
        " " not in name and "-" in name.replace("_", "-") and text[-1:].isalpha() and len(text) < 30
    )


def _text(child: Element | Text) -> str:
    if isinstance(child, Text):
        return child.text
    return "" if child.tag in _UNREAD else "".join(map(_text, child.children))


def _is_badge(element: Element, before: list[Element | Text]) -> bool:
    """A span may as well colour a title's last word, so something must set it apart."""
    title, text = "".join(map(_text, before)), _text(element)
    if element.tag not in _HOLDERS or not any(map(str.isalpha, title)):
        return False
    glued = title[-1].isalpha() and not text[0].isspace()
    if glued and text[0].isalpha() and (len(title.split()[-1]) == 1 or text[0].islower()):
        return False  # the rest of a word, after its large initial
    text = text.strip()
    classes = words(element.attributes.get("class", ""))
    named = not set(in_any_language("html", "badge_classes")).isdisjoint(classes)
    if not any(isinstance(child, Text) and child.text.strip() for child in before):
        return named and (any(map(str.isdigit, text)) or "badge" in classes)
    return (
        named
        or element.tag == "small"
        or any(inner.tag in ("img", "svg") for inner in element.descendants())
        or bool(_FLOAT.search(element.attributes.get("style", "")))
        or (glued and bool(classes) and (text[0].isdigit() or text.istitle()))
        or bool(_PRICE.fullmatch(text) and classes and not _ORDINAL.fullmatch(text))
    )


def is_unit(name: str, spans: list[Piece], at: int, *, in_cell: bool) -> bool:
    """Whether the picture at this place says what a number counts, and no word does."""
    if not _ICON_NAME.fullmatch(name) or name.lower() in in_any_language("html", "pictures"):
        return False
    before = (
        "".join(text for text, *_ in spans[max(at - _NEAR, 0) : at]).rpartition("\n")[2].strip()
    )
    after = "".join(text for text, *_ in spans[at + 1 : at + 1 + _NEAR]).partition("\n")[0].strip()
    if after.lower().startswith(name.lower()):
        return False
    return before[-1:].isdigit() or (in_cell and not before and after.isdigit())
