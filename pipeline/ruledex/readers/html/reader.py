"""HTML pages, written by hand or exported from a word processor."""

from ruledex.document.spans import plain
from ruledex.document.tree import Document
from ruledex.readers.html.regions import mark_footnotes, mark_furniture
from ruledex.readers.html.soup import parse_page, soup_node
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.css import class_rules
from ruledex.readers.markup.elements import numbered
from ruledex.readers.markup.flow import Flow
from ruledex.readers.text.reader import read_blocks


def read_html(text: str) -> Document:
    soup = parse_page(text)
    titles = (tag.get_text() for tag in soup.find_all("title") if not tag.find_parent("svg"))
    title = plain(next(titles, "")).plain
    context = Context(read_blocks, class_rules(tag.get_text() for tag in soup.find_all("style")))
    mark_furniture(soup)
    mark_footnotes(soup)
    root = numbered(soup, soup_node, 1, text.count("\n"), literal=True)
    return context.document(Flow(context).read(root), title or None)
