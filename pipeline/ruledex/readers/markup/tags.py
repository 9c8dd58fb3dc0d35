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

# What follows the `<` of a tag with one of some names, and of any known tag or comment.
_TAG = r"""/?(?:{})(?:[\s/]*+|[\s/][^<>=]*+(?==)(?:=\s*+"[^"]*+"|=\s*+'[^'<]*+'|[^<>])*+)>"""
_MARKUP = _TAG.format("|".join(sorted(_KNOWN))) + r"|!--(?:(?!<!--|-->).)*+-->"
_FLAGS = re.IGNORECASE | re.DOTALL
_ANY_TAG = re.compile(f"<(?:{_MARKUP})", _FLAGS)
_STRAY_BRACKET = re.compile(f"<(?!{_MARKUP})", _FLAGS)
_BLOCK_TAG = re.compile("<" + _TAG.format("|".join(sorted(BLOCKS))), _FLAGS)
_AMPERSAND = re.compile(r"&(?:(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,32});)?")


def as_html(text: str) -> str:
    """Typed text as HTML. `<script>`, `PV<a et b>2` and `or&notes` stay those characters."""
    if "&" in text:
        text = _AMPERSAND.sub(lambda found: escape(_character(found)), text)
    return _STRAY_BRACKET.sub("&lt;", text)


def has_tags(text: str) -> bool:
    return bool(_ANY_TAG.search(text))


def has_blocks(text: str) -> bool:
    """Whether the text holds tags such as <p>, <li> or <br>, which make it more than a line."""
    return bool(_BLOCK_TAG.search(text))


def without_entities(text: str) -> str:
    """Text with as many lines, in which `&eacute;` is `é`. `R&D` stays as typed."""
    return _AMPERSAND.sub(_character, text)


def _character(found: re.Match[str]) -> str:
    is_entity = found[1] and (found[1][0] == "#" or found[0][1:] in html5)
    return unescape(found[0]).replace("\n", " ") if is_entity else found[0]
