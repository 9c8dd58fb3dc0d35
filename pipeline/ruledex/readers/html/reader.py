"""HTML pages, written by hand or exported from a word processor."""

from ruledex.document.spans import plain
from ruledex.document.tree import Document
from ruledex.readers.front_matter import split_front_matter
from ruledex.readers.html.regions import mark_footnotes, mark_furniture
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.css import class_rules
from ruledex.readers.markup.elements import Parser
from ruledex.readers.markup.flow import Flow
from ruledex.readers.text.reader import read_blocks


def read_html(text: str) -> Document:
    text, title, furniture = split_front_matter(text)
    parser = Parser(literal=True)
    parser.feed(text, 1, any_tag=True)
    root = parser.root
    heads = [element for element in root.descendants() if element.tag in ("title", "style")]
    titles = (plain(element.text()).plain for element in heads if element.tag == "title")
    title = title or next(titles, None) or None
    context = Context(
        read_blocks, class_rules(e.text() for e in heads if e.tag == "style"), furniture
    )
    mark_furniture(root)
    mark_footnotes(root)
    blocks = Flow(context).read(root)
    return Document(blocks, title, tuple(context.furniture))
