"""HTML pages, written by hand or exported from a word processor."""

import re

from ruledex.document.spans import plain
from ruledex.document.tree import Document
from ruledex.readers.flow import Context, Flow
from ruledex.readers.front_matter import split_front_matter
from ruledex.readers.html_regions import mark_footnotes, mark_furniture
from ruledex.readers.markup import Element, Parser

_CLASS_SELECTOR = re.compile(r"[a-z\d]*+\.([\w-]++)", re.IGNORECASE)
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)


def read_html(text: str) -> Document:
    text, title, furniture = split_front_matter(text)
    parser = Parser(literal=True)
    parser.feed(text, 1, any_tag=True)
    root = parser.root
    heads = [element for element in root.descendants() if element.tag in ("title", "style")]
    titles = (plain(element.text()).plain for element in heads if element.tag == "title")
    title = title or next(titles, None) or None
    context = Context(_classes([e for e in heads if e.tag == "style"]), furniture)
    mark_furniture(root)
    mark_footnotes(root)
    blocks = Flow(context).read(root)
    return Document(blocks, title, tuple(context.furniture))


def _classes(styles: list[Element]) -> dict[str, str]:
    """The declarations of rules such as `.c3 {…}` or `span.T1 {…}`."""
    classes: dict[str, str] = {}
    for style in styles:
        for rule in _CSS_COMMENT.sub("", style.text()).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            for selector in selectors.rpartition(";")[2].split(","):
                if found := _CLASS_SELECTOR.fullmatch(selector.strip()):
                    classes[found[1]] = f"{classes.get(found[1], '')[-2000:]};{declarations[:2000]}"
    return classes
