"""HTML pages, written by hand or exported from a word processor."""

from ruledex.document.spans import plain
from ruledex.document.tree import Document
from ruledex.readers.css import class_rules
from ruledex.readers.flow import Context, Flow
from ruledex.readers.front_matter import split_front_matter
from ruledex.readers.html_regions import mark_footnotes, mark_furniture
from ruledex.readers.markup import Parser


def read_html(text: str) -> Document:
    text, title, furniture = split_front_matter(text)
    parser = Parser(literal=True)
    parser.feed(text, 1, any_tag=True)
    root = parser.root
    heads = [element for element in root.descendants() if element.tag in ("title", "style")]
    titles = (plain(element.text()).plain for element in heads if element.tag == "title")
    title = title or next(titles, None) or None
    context = Context(class_rules(e.text() for e in heads if e.tag == "style"), furniture)
    mark_furniture(root)
    mark_footnotes(root)
    blocks = Flow(context).read(root)
    return Document(blocks, title, tuple(context.furniture))
