"""Label the parts of a web page that are not its running text: furniture and footnotes."""

import re

from ruledex.readers.markup.elements import HEADINGS, Element, Text
from ruledex.readers.markup.tags import BLOCKS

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
_MENU = re.compile(r"(?<![a-z])(?:nav|menu|breadcrumb|ariane|sidebar|toc|sommaire|pagination)")
_WIDGET = re.compile(r"\b(?:headerlink|header-anchor|mw-editsection|skip-link|cookie-\w+)\b")
_SITE_PART = re.compile(r"(?:site|page)[-_]?(header|footer)|(header|footer)")
_CONTENT = ("main", "article", "section", "blockquote", "figure", "table", "li", "dl")


def mark_furniture(root: Element) -> None:
    """Gives the tag `furniture` to navigation, site headers and footers, and the like."""
    size = _size(root)
    mains = [e for e in root.descendants() if "main" in (e.tag, e.attributes.get("role"))]
    _mark(root, size, in_content=False)
    if len(mains) == 1 and _size(mains[0]) > size / 2:
        _mark_around(root, mains[0])


def mark_footnotes(root: Element) -> None:
    """Gives the tag `note` to the blocks that a raised link points to, and that link back."""
    labels: dict[str, str] = {}
    for element in root.descendants():
        for child in element.elements():
            if {element.tag, child.tag} == {"a", "sup"}:
                link = element if element.tag == "a" else child
                target, label = link.attributes.get("href", ""), link.text().strip(" []()")
                if target.startswith("#") and 0 < len(label) <= 4:
                    labels.setdefault(target[1:], label)
    for block in root.descendants() if labels else ():
        if block.tag not in ("li", "p", "aside"):
            continue
        holders = [block, *block.elements()[:1]]
        names = (e.attributes.get(key, "") for e in holders for key in ("id", "name"))
        if name := next((name for name in names if name in labels), None):
            block.tag, block.attributes = "note", {"mark": labels.pop(name)}
            for link in block.descendants():
                if (
                    _is_anchor(link)
                    and link.text().strip(" []()↩↑^\ufe0e") in block.attributes["mark"]
                ):
                    link.children.clear()


def _mark(parent: Element, page_size: int, *, in_content: bool) -> None:
    for element in parent.elements():
        kind = _kind(element, page_size, in_content)
        if kind == "site-header" and (titles := _titles(element)):
            _set_aside(element, kind, keep=titles[0])
        elif kind:
            _set_aside(element, kind)
        else:
            inside = element.tag in _CONTENT or "card" in element.attributes.get("class", "")
            _mark(element, page_size, in_content=in_content or inside)


def _kind(element: Element, page_size: int, in_content: bool) -> str | None:
    tag, attributes = element.tag, element.attributes
    if kind := _KINDS.get(tag) or _KINDS.get(attributes.get("role", "")):
        # An unclosed <nav> would take the whole page with it.
        return kind if _size(element) < 0.8 * page_size else None
    names = (
        f"{attributes.get('id', '')} {attributes.get('class', '')}".lower() if attributes else ""
    )
    if _WIDGET.search(names) or (
        _is_anchor(element) and element.text().strip() in ("¶", "#", "🔗")
    ):
        return "navigation" if _size(element) < page_size / 2 else None
    if tag not in BLOCKS:
        return None
    part = _SITE_PART.fullmatch(tag) or _SITE_PART.fullmatch(attributes.get("id", "").lower())
    if part and not in_content and _is_site_part(element, page_size):
        return f"site-{part[1] or part[2]}"
    if tag not in HEADINGS and (tag == "aside" or _MENU.search(names)):
        return "navigation" if _size(element, "") > _size(element) / 2 else None
    if tag in ("ul", "ol") and not in_content and len(element.elements()) > 2:
        return "navigation" if _size(element, "#") > 0.9 * _size(element) else None
    return None


def _is_site_part(element: Element, page_size: int) -> bool:
    """A header with a lesser heading and no link opens a rule, not the site."""
    tags = {inner.tag for inner in element.descendants()}
    if "table" in tags or (tags & HEADINGS - {"h1"} and "a" not in tags and "h1" not in tags):
        return False
    return _size(element) < 0.8 * page_size


def _mark_around(parent: Element, main: Element) -> None:
    for element in parent.elements():
        if element is main or element.tag in ("furniture", "h1", "title", "style", "script"):
            continue
        inside = list(element.descendants())
        if main in inside or any(inner.tag == "h1" for inner in inside):
            _mark_around(element, main)
        elif not any(inner.tag == "table" for inner in [element, *inside]):
            _set_aside(element, "outside-main")


def _titles(element: Element) -> list[Element]:
    """The <h1> that name the page; one that is a link names the site."""
    return [e for e in element.descendants() if e.tag == "h1" and not _size(e, "")]


def _set_aside(element: Element, kind: str, keep: Element | None = None) -> None:
    aside = Element("furniture", {"kind": kind}, element.line)
    aside.children, aside.end_line = element.children, element.end_line
    element.children = [aside]
    if keep:
        title = Element(keep.tag, keep.attributes, keep.line)
        title.children, keep.children = keep.children, []
        element.children.append(title)


def _is_anchor(element: Element) -> bool:
    return element.tag == "a" and element.attributes.get("href", "").startswith("#")


def _size(element: Element, link: str | None = None) -> int:
    """The amount of text, or of the text in links whose address starts with `link`."""
    if element.tag in ("script", "style", "comment", "svg", "xml", "template"):
        return 0
    address = element.attributes.get("href") if element.tag == "a" else None
    if link is not None and address is not None and address.startswith(link):
        link = None
    return sum(
        len(child.text.strip()) * (link is None) if isinstance(child, Text) else _size(child, link)
        for child in element.children
    )
