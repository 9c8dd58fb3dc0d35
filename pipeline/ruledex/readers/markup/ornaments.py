"""What pages put beside words: a badge at the end of a heading, an icon next to a number."""

import re
from dataclasses import replace

from ruledex.core.language import in_any_language
from ruledex.core.words import words
from ruledex.readers.markup.elements import Element, Text
from ruledex.readers.markup.tags import FURNITURE, UNREAD

_HOLDERS = ("span", "small", "div", "data", "kbd")
_UNREAD = UNREAD | {FURNITURE}
_PRICE = re.compile(r"[$€£]\s?\d.*|\d[\d ,.]*+(?:[$€£]|[^\W\d]{2,6}\.?)")
_ORDINAL = re.compile(r"\d++(?:st|nd|rd|th|er|re|[eè]me)")
_FLOAT = re.compile(r"float\s*+:\s*+right")
_ICON_CLASS = re.compile(r"icon|glyph|symbol|\bfa-")
_MOST_BADGES = 8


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
    return replace(heading, children=children), badges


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


def picture_in(element: Element) -> str | None:
    """The description of a picture or of an icon drawn by a font; None for any other element."""
    attributes = element.attributes
    if element.tag not in ("img", "svg"):
        is_empty = element.tag in ("i", "span") and not element.children
        if not (is_empty and _ICON_CLASS.search(attributes.get("class", ""))):
            return None
    is_spacer = attributes.get("width") in ("0", "1") or attributes.get("height") in ("0", "1")
    if is_spacer or attributes.get("aria-hidden") == "true":
        return None
    titles = (inner.text() for inner in element.elements() if inner.tag == "title")
    names = (attributes.get(name, "").strip() for name in ("alt", "aria-label", "title"))
    return next(filter(None, names), None) or next(titles, "")
