"""Label the parts of a web page that are not its running text: furniture and footnotes."""

import re

from bs4 import BeautifulSoup, Tag

from ruledex.readers.markup.tags import BLOCKS, FURNITURE, HEADINGS, NOTE

_KINDS = {
    "nav": "navigation",
    "navigation": "navigation",
    "search": "navigation",
    "select": "form",
    "textarea": "form",
    "noscript": "notice",
    "iframe": "notice",
    "dialog": "notice",
    "banner": "site-header",
    "contentinfo": "site-footer",
}
_MENU = re.compile(
    r"(?<![a-z])(?:nav|menu|breadcrumb|ariane|sidebar|toc|sommaire|pagination|pager)"
)
_WIDGET = re.compile(
    r"\b(?:headerlink|header-anchor|mw-editsection|skip-link|cookie-\w+|katex-html"
    r"|printfooter|catlinks|docinfo|page-tags|sharedaddy|comments-area)\b"
)
_SITE_PART = re.compile(r"(?:site|page|main|global)?[-_]?(header|footer|pied|colophon|copyright)")
_CONTENT = ("main", "article", "section", "blockquote", "figure", "table", "li", "dl")
_LONGEST_LABEL = 4
# Shares of the page's text. An unclosed <nav> would take the whole page with it.
_MOST_FURNITURE, _LEAST_MAIN = 0.8, 0.5


def mark_furniture(soup: BeautifulSoup) -> None:
    """Turns navigation, site headers and footers, and the like, into furniture."""
    size = _size(soup)
    mains = soup.find_all(lambda tag: "main" in (tag.name, tag.get("role")))
    _mark(soup, size, in_content=False)
    if len(mains) == 1 and _size(mains[0]) > size * _LEAST_MAIN:
        _mark_around(soup, mains[0])


def mark_footnotes(soup: BeautifulSoup) -> None:
    """Turns into notes the blocks that a raised link points to, less their link back."""
    labels: dict[str, str] = {}
    for raised in soup.find_all("sup"):
        for link in filter(_is_anchor, [*_inside(raised), raised.parent or raised]):
            if 0 < len(label := link.get_text().strip(" []()")) <= _LONGEST_LABEL:
                labels.setdefault(_get(link, "href")[1:], label)
    for block in soup.find_all(("li", "p", "aside")) if labels else ():
        names = (_get(tag, key) for tag in [block, *_inside(block)[:1]] for key in ("id", "name"))
        if name := next((name for name in names if name in labels), None):
            block.name, block["mark"] = NOTE, labels.pop(name)
            for link in block.find_all(_is_anchor):
                if link.get_text().strip(" []()↩↑^\ufe0e") in block["mark"]:
                    link.clear()


def _mark(parent: Tag, page_size: int, *, in_content: bool) -> None:
    for tag in _inside(parent):
        if kind := _kind(tag, page_size, in_content):
            # An <h1> names the page, unless it is a link: then it names the site.
            titles = [h1 for h1 in tag.find_all("h1") if not h1.find("a", href=True)]
            if kind == "site-header" and titles:
                tag.insert_after(titles[0].extract())
            _set_aside(tag, kind)
        else:
            inside = tag.name in _CONTENT or "card" in _get(tag, "class")
            _mark(tag, page_size, in_content=in_content or inside)


def _kind(tag: Tag, page_size: int, in_content: bool) -> str | None:
    if kind := _KINDS.get(tag.name) or _KINDS.get(_get(tag, "role")):
        return kind if _size(tag) < _MOST_FURNITURE * page_size else None
    names = f"{_get(tag, 'id')} {_get(tag, 'class')}".lower()
    if _WIDGET.search(names) or (_is_anchor(tag) and tag.get_text().strip() in ("¶", "#", "🔗")):
        return "navigation" if _size(tag) < page_size * _LEAST_MAIN else None
    if tag.name not in BLOCKS:
        return None
    if part := _site_part(tag, names.split(), in_content):
        return part if _size(tag) < _MOST_FURNITURE * page_size else None
    if tag.name not in HEADINGS and (tag.name == "aside" or _MENU.search(names)):
        return "navigation" if _linked(tag) > _size(tag) / 2 else None
    if tag.name in ("ul", "ol") and not in_content and len(_inside(tag)) > 2:
        return "navigation" if _linked(tag, "#") > 0.9 * _size(tag) else None
    return None


def _site_part(tag: Tag, names: list[str], in_content: bool) -> str | None:
    """The site's header or footer. A card or an article may have its own, which is text."""
    found = next(filter(None, map(_SITE_PART.fullmatch, [tag.name, *names])), None)
    if not found or tag.find("table"):
        return None
    is_stated = found[0] in (tag.name, _get(tag, "id").lower()) and not in_content
    if found[1] != "header":
        is_sure = "©" in tag.get_text() or _linked(tag) > _size(tag) / 2 or found[0][:4] == "site"
        return "site-footer" if is_stated or is_sure else None
    # A header with a lesser heading and no link opens a rule.
    opens_rule = tag.find(HEADINGS) and not tag.find(("a", "h1"))
    return "site-header" if is_stated and not opens_rule else None


def _mark_around(parent: Tag, main: Tag) -> None:
    for tag in _inside(parent):
        if tag is main or tag.name in (FURNITURE, "h1", "head", "title", "style", "script"):
            continue
        if any(outer is tag for outer in main.parents) or tag.find("h1"):
            _mark_around(tag, main)
        elif tag.name != "table" and not tag.find("table"):
            _set_aside(tag, "outside-main")


def _set_aside(tag: Tag, kind: str) -> None:
    tag.name, tag["kind"] = FURNITURE, kind


def _inside(parent: Tag) -> list[Tag]:
    return [child for child in parent.contents if isinstance(child, Tag)]


def _get(tag: Tag, attribute: str) -> str:
    return str(tag.attrs.get(attribute, ""))


def _is_anchor(tag: Tag) -> bool:
    return tag.name == "a" and _get(tag, "href").startswith("#")


def _size(tag: Tag) -> int:
    return sum(map(len, tag.stripped_strings))


def _linked(tag: Tag, start: str = "") -> int:
    """The amount of text in the links whose address starts so."""
    return sum(_size(a) for a in tag.find_all("a", href=True) if _get(a, "href").startswith(start))
