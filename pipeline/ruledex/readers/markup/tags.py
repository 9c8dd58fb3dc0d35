"""The kinds of HTML tags, and which of them count as tags outside a web page."""

import re
from html import escape, unescape
from html.entities import html5

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import MARK, RAISED


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Tags of our own, for what a page or a Markdown file only implies.
NOTE, NOTE_MARK, FURNITURE = "ruledex-note", "ruledex-mark", "ruledex-furniture"
HEADINGS = _names("h1 h2 h3 h4 h5 h6")
BLOCKS = HEADINGS | _names(
    "address article aside blockquote br caption center dd details div dl dt fieldset figcaption "
    "figure footer form header hgroup hr legend li main nav ol p pre section "
    "summary table tbody td tfoot th thead tr ul"
)
_KNOWN = BLOCKS | _names(
    "a abbr b big cite code col colgroup del dfn em font i img ins kbd mark nobr q s small span "
    "strike strong sub sup tt u var wbr "
    "annotation math mfenced mfrac mi mn mo mroot mrow msqrt msub msup mtext semantics"
)
UNREAD = _names("comment script style title template svg xml")
STYLES = {
    **dict.fromkeys(("b", "strong"), BOLD),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), ITALIC),
    "sup": RAISED,
    NOTE_MARK: MARK,
}

# What looks like a comment or a tag. Groups: a tag's name, and its attributes.
_MARKUP = re.compile(
    r"<!--(?:(?!<!--|-->).)*+-->"
    r"""|</?([A-Za-z]\w*+)((?:[\s/](?:=\s*+"[^"]*+"|=\s*+'[^'<]*+'|[^<>])*+)?)>""",
    re.DOTALL,
)
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});")


def as_html(text: str) -> str:
    """Typed text as HTML. `<script>`, `PV<a et b>2` and `or&notes` stay those characters."""
    parts: list[str] = []
    done = 0
    for found in filter(_is_markup, _MARKUP.finditer(text)):
        parts += (_escaped(text[done : found.start()]), found[0])
        done = found.end()
    return "".join(parts) + _escaped(text[done:])


def has_tags(text: str) -> bool:
    return "<" in text and any(map(_is_markup, _MARKUP.finditer(text)))


def has_blocks(text: str) -> bool:
    """Whether the text holds tags such as <p>, <li> or <br>, which make it more than a line."""
    return "<" in text and any(
        (found[1] or "").lower() in BLOCKS and _is_markup(found) for found in _MARKUP.finditer(text)
    )


def without_entities(text: str) -> str:
    """Text with as many lines, in which `&eacute;` is `é`. `R&D` stays as typed."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _is_markup(found: re.Match[str]) -> bool:
    name, rest = found.groups()
    return not name or (name.lower() in _KNOWN and ("=" in rest or not rest.strip(" /")))


def _escaped(text: str) -> str:
    return escape(without_entities(text), quote=False) if "<" in text or "&" in text else text


def _character(entity: re.Match[str]) -> str:
    is_unknown = entity[0][1] != "#" and entity[0][1:] not in html5
    return entity[0] if is_unknown else unescape(entity[0]).replace("\n", " ")
