"""A page as BeautifulSoup, built by turbohtml: the HTML5 standard's parser, with source lines."""

from collections.abc import Iterable
from typing import Any

import turbohtml
from bs4 import BeautifulSoup, Comment, Tag
from bs4.builder import HTMLTreeBuilder
from bs4.element import PageElement

from ruledex.readers.markup.elements import Node, forgiven, parsed_node


def parse_page(source: str) -> BeautifulSoup:
    # The line break keeps a short page from being taken for a file's name.
    return BeautifulSoup(f"{forgiven(source)}\n", builder=_Html5Builder(multi_valued_attributes={}))


def soup_node(node: PageElement) -> Node | str:
    if isinstance(node, Tag):
        attributes = {name: str(value) for name, value in node.attrs.items()}
        return node.name, attributes, node.sourceline, node.contents
    return ("comment", {}, None, [str(node)]) if isinstance(node, Comment) else str(node)


class _Html5Builder(HTMLTreeBuilder):
    """html5lib builds the same tree, fifteen times more slowly."""

    NAME = "turbohtml"
    # Lines are counted in the text, so no blank may be dropped anywhere.
    DEFAULT_PRESERVE_WHITESPACE_TAGS = {"html"}  # noqa: RUF012

    def feed(self, markup: str | bytes) -> None:
        page = turbohtml.parse(markup, source_locations=True, allow_declarative_shadow_roots=False)
        self._add(page.children)

    def _add(self, nodes: Iterable[Any]) -> None:
        soup = self.soup
        assert soup is not None
        for node in map(parsed_node, nodes):
            if isinstance(node, str):
                soup.handle_data(node)
            elif node[0] == "comment":
                soup.endData()
                soup.handle_data("".join(node[3]))
                soup.endData(Comment)
            else:
                tag, attributes, line, children = node
                soup.handle_starttag(tag, None, None, attributes, line, 0)
                self._add(children)
                soup.handle_endtag(tag)
