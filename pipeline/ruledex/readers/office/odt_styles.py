"""OpenDocument's styles: what a paragraph is for, how text is printed, how lists count."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ruledex.core import limits
from ruledex.document.looks import Face, Look
from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import RAISED
from ruledex.readers.office.archive import Element, whole_number
from ruledex.readers.office.items import (
    BLACK,
    BORDERED,
    WHITE,
    Role,
    Type,
    colour,
    named_role,
    spaced,
)
from ruledex.text.markers import spell

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
OFFICE, TEXT, TABLE, STYLE, DRAW = (
    f"{_ODF}{name}:1.0}}" for name in ("office", "text", "table", "style", "drawing")
)
_FO = f"{_ODF}xsl-fo-compatible:1.0}}"

_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,9})?)(pt|%)")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d{1,9})?)(pt|cm|mm|in)")
_POINTS = {"pt": 1, "cm": 28.35, "mm": 2.835, "in": 72}
_RAISED = re.compile(r"super|0*[1-9]")
_BOLD_WEIGHT = 600
_LONGEST_AFFIX = 50


class Style(NamedTuple):
    """A style with all that it inherits. `text` and `block` hold its properties' attributes."""

    text: dict[str, str]
    role: Role = Role()
    list_style: str | None = None
    block: dict[str, str] = {}  # noqa: RUF012
    name: str = ""


class Styles:
    """Later roots win: content.xml reuses the names of styles.xml's automatic styles."""

    def __init__(self, roots: Iterable[Element]) -> None:
        self._defined: dict[tuple[str, str], Element] = {}
        self._resolved: dict[tuple[str, str], Style] = {}
        self._lists: dict[tuple[str | None, int], Element] = {}
        self.base = Type(face=Face(size=12))
        for root in roots:
            for style in root.iter(f"{STYLE}style"):
                self._defined[style.get(f"{STYLE}family", ""), style.get(f"{STYLE}name", "")] = (
                    style
                )
            for style in root.iter(f"{STYLE}default-style"):
                if style.get(f"{STYLE}family") == "paragraph":
                    self.base = restyled(self.base, Style(_properties(style, "text")))
            for style in root.iter(f"{TEXT}list-style"):
                for level in style:
                    depth = whole_number(level.get(f"{TEXT}level"), 1)
                    self._lists[style.get(f"{STYLE}name"), depth] = level

    def get(self, family: str, name: str | None, depth: int = 0) -> Style:
        if not name or depth > limits.NESTING:  # a style may be its own parent
            return Style({})
        if (family, name) not in self._resolved:
            self._resolved[family, name] = self._resolve(family, name, depth)
        return self._resolved[family, name]

    def _resolve(self, family: str, name: str, depth: int) -> Style:
        own = self._defined.get((family, name))
        role = named_role(name.replace("_20_", " "))
        if own is None:
            return Style({}, role or Role())
        parent = self.get(family, own.get(f"{STYLE}parent-style-name"), depth + 1)
        text = _properties(own, "text")
        size = f"{_FO}font-size"
        if text.get(size, "").endswith("%") and parent.text.get(size, "").endswith("pt"):
            text[size] = f"{_size(text[size], _size(parent.text[size], 0)):.1f}pt"
        role = role or named_role(own.get(f"{STYLE}display-name", "")) or parent.role
        if (outline := own.get(f"{STYLE}default-outline-level")) is not None:
            role = role._replace(level=heading_level(outline))
        list_style = own.get(f"{STYLE}list-style-name", parent.list_style)
        block = parent.block | _properties(own, family)
        # An automatic style (`P12`) is only a paragraph's own formatting.
        is_automatic = any(e.tag == f"{OFFICE}automatic-styles" for e in own.iterancestors())
        shown = parent.name if is_automatic else own.get(f"{STYLE}display-name", name)
        return Style(parent.text | text, role, list_style, block, shown)

    def start(self, name: str | None, depth: int) -> int:
        level = self._lists.get((name, depth))
        return 1 if level is None else whole_number(level.get(f"{TEXT}start-value"), 1)

    def marker(self, name: str | None, counts: list[int]) -> str:
        """What is printed before an item, given its number and those of the items around it."""
        level = self._lists.get((name, len(counts)))
        if level is None or level.tag != f"{TEXT}list-level-style-number":
            return "-"
        if not level.get(f"{STYLE}num-format"):
            return ""
        shown = max(whole_number(level.get(f"{TEXT}display-levels"), 1), 1)
        numbers = [
            spell(count, self._lists.get((name, depth), level).get(f"{STYLE}num-format", "1"))
            for depth, count in enumerate(counts, 1)
        ]
        before, after = (
            level.get(f"{STYLE}num-{end}", "")[:_LONGEST_AFFIX] for end in ("prefix", "suffix")
        )
        return f"{before}{'.'.join(numbers[-shown:])}{after}".strip()


def heading_level(attribute: str | None) -> int | None:
    return min(max(whole_number(attribute, 0), 0), 10) or None


def restyled(look: Type, style: Style) -> Type:
    """The look of text in this style, inside text of that look."""
    flags, face, unread, struck = look
    for name, setting in style.text.items():
        if name == f"{_FO}font-weight":
            bold = setting == "bold" or whole_number(setting, 0) >= _BOLD_WEIGHT
            flags = flags & ~BOLD | BOLD * bold
        elif name == f"{_FO}font-style":
            flags = flags & ~ITALIC | ITALIC * (setting != "normal")
        elif name == f"{STYLE}text-position":
            flags = flags & ~RAISED | RAISED * bool(_RAISED.match(setting))
        elif name == f"{_FO}font-size":
            face = face._replace(size=_size(setting, face.size))
        elif name == f"{STYLE}font-name":
            # A second declaration of a font gets a digit: `Arial1`.
            face = face._replace(font=re.sub(r"(?<=\S)\d$", "", setting))
        elif name == f"{_FO}color":
            face = face._replace(colour=colour(setting, BLACK))
        elif name == f"{STYLE}text-underline-style":
            face = face._replace(underlined=setting != "none")
        elif name in (f"{_FO}font-variant", f"{_FO}text-transform"):
            face = face._replace(small_capitals=setting in ("small-caps", "uppercase"))
        elif name == f"{STYLE}text-line-through-style":
            struck = setting != "none"
        elif name == f"{TEXT}display" and setting == "none":
            unread = "hidden"
    return Type(flags, face, unread, struck)


def block_look(style: Style, size: float) -> Look:
    """How a paragraph or a cell in this style is set, given the size of its type."""
    block = style.block
    look = Look(
        style=style.name,
        centred=block.get(f"{_FO}text-align") == "center",
        box=BORDERED * (block.get(f"{_FO}border", "none") != "none"),
        fill=colour(block.get(f"{_FO}background-color"), WHITE),
    )
    left, above = (
        _LENGTH.fullmatch(block.get(f"{_FO}margin-{side}", "")) for side in ("left", "top")
    )
    return spaced(look, _points(left), _points(above), size)


def _points(length: re.Match[str] | None) -> float:
    return float(length[1]) * _POINTS[length[2]] if length else 0


def _size(setting: str, outer: float) -> float:
    found = _SIZE.fullmatch(setting)
    if not found:
        return outer
    return round(float(found[1]) * (outer / 100 if found[2] == "%" else 1), 1)


def _properties(style: Element, kind: str) -> dict[str, str]:
    found = style.find(f"{STYLE}{kind}-properties")
    return {} if found is None else {str(name): str(text) for name, text in found.items()}
