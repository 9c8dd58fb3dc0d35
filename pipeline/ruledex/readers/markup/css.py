"""The simple class rules of a page's style sheets: `.c3 {…}` and `span.T1 {…}`."""

import re
from collections.abc import Iterable, Iterator

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.readers.markup.elements import Element
from ruledex.readers.markup.tags import BLOCKS

_CLASS_SELECTOR = re.compile(r"([a-z\d]*+)\*?(\.[\w-]++)", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_EVERY_SCREEN = re.compile(r"@(?:layer\b.*|media\s++(?:only\s++)?(?:screen|all))", re.DOTALL)
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:([^;!]*+)")
_EMPHASIS = {
    "font-weight": ((BOLD, re.compile(r"bold|[6-9]00")),),
    "font-style": ((ITALIC, re.compile(r"italic|oblique")),),
    "vertical-align": ((RAISED, re.compile(r"super")),),
    "font": ((BOLD, re.compile(r"\bbold\b")), (ITALIC, re.compile(r"\bitalic\b"))),
}
_OLD_STYLE = {
    "align": "text-align",
    "bgcolor": "background",
    "color": "color",
    "face": "font-family",
}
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


def declarations(css: str) -> dict[str, str]:
    """`font-weight: Bold; color: red` gives {"font-weight": "bold", "color": "red"}."""
    pairs = _DECLARATION.findall(css.lower())
    return {name: value.strip() for name, value in pairs if "inherit" not in value}


def declared(element: Element, rules: dict[str, str]) -> dict[str, str]:
    """What an element's old-style attributes, its classes and its own style declare."""
    attributes = element.attributes
    names = attributes.get("class", "").split() if rules else ()
    keys = [f"{tag}.{name}" for tag in ("", element.tag) for name in names]
    old = [f"{css}:{attributes[name]}" for name, css in _OLD_STYLE.items() if name in attributes]
    matching = (rules[key] for key in keys if key in rules)
    return declarations(";".join([*old, *matching, attributes.get("style", "")]))


def emphasised(style: int, css: dict[str, str]) -> int:
    """A style after declarations, which may take emphasis away as well as give it."""
    for name, value in css.items():
        for flag, meaning in _EMPHASIS.get(name, ()):
            style = style | flag if meaning.search(value) else style & ~flag
    return style


def is_hidden(element: Element, rules: dict[str, str]) -> bool:
    """Whether these are words that no reader sees, such as a sort key.

    Hidden blocks are tabs and folded panels, which a click shows.
    """
    if not element.attributes or element.tag in BLOCKS:
        return False
    showing = declared(element, rules)
    hidden = (
        element.attributes.get("hidden", "until-found") != "until-found"
        or showing.get("display") == "none"
        or showing.get("visibility") == "hidden"
    )
    return hidden and not any(e.tag in BLOCKS and e.tag != "br" for e in element.descendants())
