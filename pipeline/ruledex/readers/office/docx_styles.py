"""Word's styles and numbering: what a paragraph is for, and how its runs are printed."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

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

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
NUMBER_FORMS = {
    "decimalZero": "01", "lowerLetter": "a", "upperLetter": "A",
    "lowerRoman": "i", "upperRoman": "I", "chicago": "*",
}  # fmt: skip

# The value of each property that is set, by its name without the namespace.
Properties: TypeAlias = dict[str, str]

_LEVELS = 9
_LEAST_RAISE = 5  # in half points
_LONGEST_PATTERN = 100
_PLACEHOLDER = re.compile(r"%([1-9])")
_OFF = ("0", "false", "off", "none", "nil")
_WITH_ATTRIBUTES = frozenset({"rFonts", "ind", "spacing", "shd"})
_TWIPS = 20  # in a point


def value(parent: Element | None, *path: str) -> str | None:
    """The `w:val` at a path of children; "1" for a switch that is there without one."""
    found = None if parent is None else parent.find("/".join(W + step for step in path))
    return None if found is None else found.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting is not None and setting not in _OFF


def properties(parent: Element | None, name: str) -> Properties:
    """The properties in a child such as `rPr`, with those of its `numPr`.

    One that has several values gives a key for each: `ind.left`. `pBdr` is on for a whole frame.
    """
    holder = None if parent is None else parent.find(W + name)
    found: Properties = {}
    for child in () if holder is None else holder:
        for each in child if child.tag == f"{W}numPr" else (child,):
            key = each.tag.removeprefix(W)
            found[key] = each.get(f"{W}val", "1")
            if key in _WITH_ATTRIBUTES:
                found |= {f"{key}.{str(n).removeprefix(W)}": str(v) for n, v in each.items()}
            elif key == "pBdr":
                found[key] = str(int(sum(s.get(f"{W}val") not in _OFF for s in each) > 2))
    return found


class Style(NamedTuple):
    """A style with all that it inherits. `edges` has the runs of a table's `firstRow`..."""

    paragraph: Properties
    run: Properties
    role: Role
    edges: dict[str, Properties]


_NO_STYLE = Style({}, {}, Role(), {})


class Styles:
    def __init__(self, roots: Iterable[Element]) -> None:
        self._defined: dict[str, Element] = {}
        self._resolved: dict[str, Style] = {}
        self._base: Properties = {"sz": "20"}
        self._default = ""
        for root in roots:
            self._base |= properties(root.find(f"{W}docDefaults/{W}rPrDefault"), "rPr")
            for style in root.iterchildren(f"{W}style"):
                name = style.get(f"{W}styleId", "")
                self._defined[name] = style
                if style.get(f"{W}type") == "paragraph" and is_on(style.get(f"{W}default")):
                    self._default = name

    def of_paragraph(self, name: str | None) -> Style:
        return self.get(name or self._default)

    def get(self, name: str | None, depth: int = 0) -> Style:
        if not name or depth > limits.NESTING:  # a style may be based on itself
            return _NO_STYLE
        if name not in self._resolved:
            own = self._defined.get(name)
            parent = self.get(value(own, "basedOn"), depth + 1)
            paragraph = properties(own, "pPr")
            named = named_role(value(own, "name") or name) or named_role(name)
            parts = () if own is None else own.iterchildren(f"{W}tblStylePr")
            self._resolved[name] = Style(
                parent.paragraph | paragraph,
                parent.run | properties(own, "rPr"),
                named or outlined(parent.role, paragraph),
                parent.edges | {p.get(f"{W}type", ""): properties(p, "rPr") for p in parts},
            )
        return self._resolved[name]

    def look(self, run: Element, inherited: Properties) -> Type:
        own = properties(run, "rPr")
        found = self._base | inherited | self.get(own.get("rStyle")).run | own
        style = BOLD * is_on(found.get("b")) | ITALIC * is_on(found.get("i"))
        # LibreOffice saves some superscripts as smaller text set higher.
        higher = whole_number(own.get("position"), 0) >= _LEAST_RAISE and "sz" in own
        style |= RAISED * (higher or found.get("vertAlign") == "superscript")
        struck = is_on(found.get("strike")) or is_on(found.get("dstrike"))
        unread = "hidden" if is_on(found.get("vanish")) else ""
        face = Face(
            font=found.get("rFonts.ascii", ""),
            size=whole_number(found["sz"], 0) / 2,
            colour=colour(found.get("color"), BLACK),
            underlined=is_on(found.get("u")),
            small_capitals=is_on(found.get("smallCaps")) or is_on(found.get("caps")),
        )
        return Type(style, face, unread, struck)

    def paragraph_look(self, paragraph: Properties, run: Properties) -> Look:
        """How a paragraph is set, from all of its properties and those of its style's runs."""
        name = paragraph.get("pStyle") or self._default
        look = Look(
            style=value(self._defined.get(name), "name") or name,
            centred=paragraph.get("jc") == "center",
            box=BORDERED * (is_on(paragraph.get("pBdr")) or "framePr" in paragraph),
            fill=colour(paragraph.get("shd.fill"), WHITE),
        )
        left = whole_number(paragraph.get("ind.left") or paragraph.get("ind.start"), 0)
        above = whole_number(paragraph.get("spacing.before"), 0)
        size = whole_number(run.get("sz") or self._base["sz"], 0) / 2
        return spaced(look, left / _TWIPS, above / _TWIPS, size)


def outlined(role: Role, paragraph: Properties) -> Role:
    """The role under an outline level, of which the last means body text."""
    if "outlineLvl" not in paragraph:
        return role
    level = whole_number(paragraph["outlineLvl"], _LEVELS)
    return role._replace(level=level + 1 if 0 <= level < _LEVELS else None)


class _Level(NamedTuple):
    form: str = "bullet"
    pattern: str = ""
    start: int = 1
    style: str | None = None


class Numbering:
    """Counts list items as they come. Lists of one abstract definition share their counters."""

    def __init__(self, roots: Iterable[Element]) -> None:
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for root in roots:
            abstract = {a.get(f"{W}abstractNumId"): a for a in root.iter(f"{W}abstractNum")}
            linked = {value(a, "styleLink") or "": _levels(a) for a in abstract.values()}
            levels = {
                key: _levels(a) or linked.get(value(a, "numStyleLink") or "-", {})
                for key, a in abstract.items()
            }
            for num in root.iterchildren(f"{W}num"):
                name, shared = num.get(f"{W}numId", ""), value(num, "abstractNumId") or ""
                self._lists[name] = (shared, levels.get(shared, {}) | _levels(num))
                self._restarts[name] = {
                    whole_number(override.get(f"{W}ilvl"), 0): whole_number(start, 1)
                    for override in num.iterchildren(f"{W}lvlOverride")
                    if (start := value(override, "startOverride"))
                }

    def next_item(self, paragraph: Properties) -> tuple[str, int]:
        """A paragraph's marker and depth."""
        name = paragraph.get("numId", "0")
        if name == "0":
            return "", 0
        shared, levels = self._lists.get(name, ("", {}))
        style = paragraph.get("pStyle", "")
        implied = next((index for index, level in levels.items() if level.style == style), 0)
        index = min(max(whole_number(paragraph.get("ilvl"), implied), 0), _LEVELS - 1)
        level = levels.get(index, _Level(pattern="-"))
        counts = {i: n for i, n in self._counts.get(shared, {}).items() if i <= index}
        following = counts.get(index, level.start - 1) + 1
        counts[index] = self._restarts.get(name, {}).pop(index, following)
        self._counts[shared] = counts

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            outer = levels.get(at, level)
            return spell(counts.get(at, outer.start), NUMBER_FORMS.get(outer.form, "1"))

        if level.form == "none" or not level.pattern.strip():
            return "", index + 1
        marker = "-" if level.form == "bullet" else _PLACEHOLDER.sub(number, level.pattern)
        return marker.strip(), index + 1


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        index: _Level(
            value(level, "numFmt") or "decimal",
            (value(level, "lvlText") or "")[:_LONGEST_PATTERN],
            whole_number(value(level, "start"), 1),
            value(level, "pStyle"),
        )
        for level in definition.iter(f"{W}lvl")
        if 0 <= (index := whole_number(level.get(f"{W}ilvl"), 0)) < _LEVELS
    }
