"""The simple class rules of a page's style sheets: `.c3 {…}` and `span.T1 {…}`."""

import re
from collections.abc import Iterable, Iterator

from ruledex.readers.markup import Element
from ruledex.readers.tags import BLOCKS

_CLASS_SELECTOR = re.compile(r"([a-z\d]*+)\*?(\.[\w-]++)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_EVERY_SCREEN = re.compile(r"@(?:layer\b.*|media\s++(?:only\s++)?(?:screen|all))", re.DOTALL)
_SHOWING = re.compile(r"(?<![\w-])(display|visibility)\s*+:\s*+([\w-]++)")
_LONGEST = 2_000


def class_rules(sheets: Iterable[str]) -> dict[str, str]:
    """The declarations of each selector, whose tag is in lower case."""
    rules: dict[str, str] = {}
    for sheet in sheets:
        for selectors, block in _rules(sheet):
            for selector in selectors.split(","):
                if found := _CLASS_SELECTOR.fullmatch(selector.strip()):
                    key = found[1].lower() + found[2]
                    rules[key] = f"{rules.get(key, '')[-_LONGEST:]};{block[:_LONGEST]}"
    return rules


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Selectors and declarations, less those for print, for a width or inside another rule."""
    parts = _BRACE.split(_COMMENT.sub("", sheet))
    opened: list[tuple[str, bool]] = []  # a block's heading, and whether rules inside it apply
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            heading = text.rpartition(";")[2].strip()
            applies = (not opened or opened[-1][1]) and bool(_EVERY_SCREEN.fullmatch(heading))
            opened.append((heading, applies))
        elif opened:
            heading, _ = opened.pop()
            if not opened or opened[-1][1]:
                yield heading, text


def declarations(element: Element, rules: dict[str, str]) -> str:
    """All that is declared for an element, the weakest first."""
    own = element.attributes.get("style", "")
    names = element.attributes.get("class", "").split() if rules else ()
    if not names:
        return own
    keys = [f"{tag}.{name}" for tag in ("", element.tag) for name in names]
    return ";".join([*(rules[key] for key in keys if key in rules), own])


def is_hidden(element: Element, rules: dict[str, str]) -> bool:
    """Whether these are words that no reader sees, such as a sort key.

    Hidden blocks are tabs and folded panels, which a click shows.
    """
    if not element.attributes or element.tag in BLOCKS:
        return False
    showing = dict(_SHOWING.findall(declarations(element, rules).lower()))
    hidden = (
        element.attributes.get("hidden", "until-found") != "until-found"
        or showing.get("display") == "none"
        or showing.get("visibility") == "hidden"
    )
    return hidden and not any(e.tag in BLOCKS and e.tag != "br" for e in element.descendants())
