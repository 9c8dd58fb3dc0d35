"""How the text inside an element is set, from its tag, its classes and its CSS."""

import re
from functools import lru_cache
from typing import NamedTuple

from ruledex.core.language import in_any_language
from ruledex.document.looks import NO_FACE, PLAIN, Face, Look
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.css import declared, emphasised
from ruledex.readers.markup.elements import Element
from ruledex.readers.markup.tags import BLOCKS, STYLES

_BODY_SIZE = 12  # points, as in a browser
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,9})(pt|px|cm|mm|in|r?em|%)")
_POINTS = {"pt": 1, "px": 0.75, "cm": 28.35, "mm": 2.835, "in": 72, "rem": _BODY_SIZE}
_NAMED_SIZES = {
    "x-small": "7.5pt", "small": "10pt", "medium": "12pt", "large": "13.5pt", "x-large": "18pt",
    "xx-large": "24pt", "smaller": "83%", "larger": "120%", "big": "120%",
}  # fmt: skip
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)  # of <font size>, from 1
_COLOUR = re.compile(r"#([\da-f]{6}|[\da-f]{3})\b|rgba?\((\d+)\D+(\d+)\D+(\d+)|^([a-z]+)$")
_NO_COLOUR = ("none", "transparent", "initial", "unset", "auto")
_BOX_TAGS = ("blockquote", "fieldset", "details", "aside", "figure", "article")
_PLAIN_BLOCKS = BLOCKS - {"center", *_BOX_TAGS}
_BORDER = re.compile(r"\b(?:solid|double|dashed|dotted|groove|ridge|outset)\b")
# A word processor numbers its classes (`c12`, `P3`): their names say nothing.
_NUMBERED_CLASS = re.compile(r"[a-zA-Z]{1,2}\d+")


class Style(NamedTuple):
    """What an element hands down. `emphasis` is the style flags of `document.spans`."""

    emphasis: int = 0
    face: Face = NO_FACE
    look: Look = PLAIN

    def plus(self, emphasis: int) -> "Style":
        return Style(self.emphasis | emphasis, self.face, self.look)

    def without(self, emphasis: int) -> "Style":
        return Style(self.emphasis & ~emphasis, self.face, self.look)


UNSTYLED = Style()


def style_of(element: Element, outer: Style, context: Context) -> Style:
    """The style inside an element, given the one around it."""
    tag = element.tag
    if not element.attributes and tag in _PLAIN_BLOCKS:
        return Style(outer.emphasis, outer.face, _tagged(outer.look, tag))
    css = declared(element, context.classes) if element.attributes else {}
    names = element.attributes.get("class", "").split()
    # InDesign adds a class for each departure from a style, such as `ParaOverride-4`.
    classes = [x for x in names if not (_NUMBERED_CLASS.fullmatch(x) or "Override-" in x)]
    face = _face(element, css, outer.face)
    look = outer.look
    if tag in BLOCKS:
        look = _look(tag, classes, css, outer.look, face.size or _BODY_SIZE)
        if _is_box(element, classes, css):
            look = look._replace(box=next(context.boxes))
    elif tag == "span" and classes:
        face = face._replace(style=".".join(classes))
    return Style(emphasised(outer.emphasis | STYLES.get(tag, 0), css), face, look)


@lru_cache(maxsize=1024)
def _tagged(look: Look, tag: str) -> Look:
    return look._replace(style=tag, gap=0)


def _face(element: Element, css: dict[str, str], face: Face) -> Face:
    stated = css.get("font-size", element.tag)
    if size := _points(_NAMED_SIZES.get(stated, stated), face.size or _BODY_SIZE):
        face = face._replace(size=size)
    elif element.tag == "font" and re.fullmatch(
        r"[-+]?\d", step := element.attributes.get("size", "")
    ):
        number = int(step) + 3 * (step[0] in "-+")
        face = face._replace(size=_FONT_SIZES[min(max(number, 1), len(_FONT_SIZES)) - 1])
    if element.tag == "u" or "underline" in css.get("text-decoration", ""):
        face = face._replace(underlined=element.tag != "a")
    if "font-family" in css:
        face = face._replace(font=css["font-family"].partition(",")[0].strip("'\" "))
    if "color" in css and element.tag != "a":
        face = face._replace(colour=_colour(css["color"], ("#000000", "black")))
    if "small-caps" in css.get("font-variant", "") or css.get("text-transform") == "uppercase":
        face = face._replace(small_capitals=True)
    return face


def _look(tag: str, classes: list[str], css: dict[str, str], outer: Look, size: float) -> Look:
    left = sum(_points(css.get(name, ""), size) for name in ("margin-left", "padding-left"))
    fill = css.get("background-color") or css.get("background")
    return outer._replace(
        style=".".join([tag, *classes]),
        indent=round(outer.indent + left / size, 1),
        centred=css["text-align"] == "center" and tag != "table"
        if "text-align" in css
        else outer.centred or tag == "center",
        gap=round(_points(css.get("margin-top", ""), size) / size, 1) if tag == "p" else 0,
        fill=_colour(fill, ("#ffffff", "white")) if fill else outer.fill,
    )


def _is_box(element: Element, classes: list[str], css: dict[str, str]) -> bool:
    """A quotation, a block with a border, or one whose class says so, as `spell-card` does."""
    if element.tag not in ("div", "section", "p", "li"):
        return element.tag in _BOX_TAGS
    if _BORDER.search(css.get("border", "") + " " + css.get("border-style", "")):
        return True
    return any(
        name.lower().endswith(tuple(in_any_language("html", "box_classes"))) for name in classes
    )


def _points(length: str, em: float) -> float:
    """`1.5em` is 18 points in type of 12. What is no length is 0."""
    found = _LENGTH.fullmatch(length)
    units = _POINTS | {"em": em, "%": em / 100}
    return round(float(found[1]) * units[found[2]], 1) if found else 0


def _colour(value: str, usual: tuple[str, str]) -> str:
    """As "#rrggbb", or by its name. The usual colour is none."""
    found = _COLOUR.search(value)
    if not found:
        return ""
    if digits := found[1]:
        colour = "#" + "".join(digit * (6 // len(digits)) for digit in digits)
    else:
        colour = found[5] or "#" + "".join(f"{int(part[:3]):02x}" for part in found.groups()[1:4])
    return "" if colour in usual or colour in _NO_COLOUR else colour
