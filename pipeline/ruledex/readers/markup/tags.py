"""What counts as an HTML tag, and the emphasis that a tag gives."""

import re
from html import unescape
from html.entities import html5

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import MARK, RAISED


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre section "
    "summary table tbody td tfoot th thead tr ul"
)
INLINES = _names(
    "a abbr b big cite code col colgroup del dfn em font i img ins kbd mark nobr q s small span "
    "strike strong sub sup tt u var wbr"
)
_KNOWN = BLOCKS | INLINES
BLOCKS |= {"break"}  # between two paragraphs of Markdown
VOID = _names("area base br break col embed hr img input link meta param source track wbr")
STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), ITALIC),
    "sup": RAISED,
    "note-mark": MARK,
}

# Groups: the slash of an end tag, the name, the attributes.
TAG = r"""<(/?)([A-Za-z][\w:-]*+)((?:[\s/](?:=\s*+"[^"]*+"|=\s*+'[^'<]*+'|[^<>])*+)?)>"""

_ATTRIBUTE = re.compile(r"""([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++)))?""")
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});")
_LOOSE_ENTITY = re.compile(f"{_ENTITY.pattern}?")


def is_tag(name: str, rest: str) -> bool:
    """Outside a page, `<script>` and the middle of `PV<a et b>2` are plain characters."""
    return name in _KNOWN and (not rest or "=" in rest or not rest.strip(" /"))


def attributes(source: str) -> dict[str, str]:
    if not source:
        return {}
    return {
        name.lower(): without_entities(double or single or bare)
        for name, double, single, bare in _ATTRIBUTE.findall(source)
    }


def without_entities(text: str, *, lenient: bool = False) -> str:
    """Text with as many lines. Unless `lenient`, `R&D` and `or&notes` stay as typed."""
    return (_LOOSE_ENTITY if lenient else _ENTITY).sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    is_unknown = entity[0][-1] == ";" and entity[0][1] != "#" and entity[0][1:] not in html5
    return entity[0] if is_unknown else unescape(entity[0]).replace("\n", " ")
