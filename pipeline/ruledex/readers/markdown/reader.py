"""Markdown. Its blocks become HTML elements, so that embedded HTML can open and close anywhere."""

import re
from typing import Any

from markdown_it.token import Token

from ruledex.document.tree import Document
from ruledex.readers.front_matter import split_front_matter
from ruledex.readers.markdown.syntax import parser
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import Parser
from ruledex.readers.markup.flow import Flow
from ruledex.readers.text.reader import read_blocks
from ruledex.readers.text.tables import Found

_INLINE_SYNTAX = re.compile(r"[\\\[`<&]")
_ATTRIBUTES = re.compile(r"\{(?::|[#.][^\W\d])[^{}\n]{0,200}\}")
_SHORTCODE = re.compile(r"\{\w{1,20}:[^{}\s]{1,20}\}$")


def read_markdown(text: str) -> Document:
    text, title, furniture = split_front_matter(text)
    context = Context(read_blocks, furniture=furniture)
    blocks = Flow(context).read(_Elements(text.replace("\f", "")).out.root)
    return Document(blocks, title, tuple(context.furniture))


class _Elements:
    def __init__(self, text: str) -> None:
        self.out = Parser()
        self._markdown = parser()
        self._references: dict[str, Any] = {}
        self._line = 1
        tokens: list[Token] = []
        self._markdown.block.parse(f"{text}\n", self._markdown, self._references, tokens)
        for index, token in enumerate(tokens):
            self._line = token.map[0] + 1 if token.map else self._line
            if token.type == "inline" and tokens[index - 1].type == "heading_open":
                self._heading(tokens[index - 1], token.content)
            elif not token.type.startswith("heading"):
                self._block(token)

    def _block(self, token: Token) -> None:
        out, line = self.out, self._line
        if token.type == "inline":
            self._inline(token.content)
        elif token.tag in ("p", "hr"):
            out.start("hr" if token.tag == "hr" else "break", {}, line)
        elif token.nesting == 1:
            numbered = token.type == "list_item_open" and token.info
            out.start(token.tag, {"marker": token.info + token.markup} if numbered else {}, line)
        elif token.nesting == -1:
            out.end(token.tag, line)
        elif token.type == "typed_table":
            self._table(token.meta["found"])
        elif token.type == "html_block":
            out.feed(token.content, line, any_tag=True)
        elif token.type == "fence":
            out.leaf("pre", token.content, line + 1)
        elif token.type == "note":
            self._wrapped("note", token.content, {"mark": token.info})
        elif token.type == "definition":
            self._set_aside(
                "link", f"{token.meta['label']}: {token.meta['url']} {token.meta['title']}"
            )
        else:
            self._set_aside("directive", token.content)
            out.start("break", {}, line)
            self._wrapped("b", token.info)

    def _heading(self, opening: Token, source: str) -> None:
        above, _, source = source.rpartition("\n")
        if above:
            # A rule typed right under a paragraph does not make a title of it.
            self._wrapped("p", f"{above}\n{source}")
            return
        is_sentence = source.endswith(".") or len(source) > 100
        if opening.markup in "-=" and is_sentence:
            self._wrapped("p", source)
            return
        # A site's shortcode for an icon (`{cost:2}`) belongs to the rule, not to its name.
        shortcode = _SHORTCODE.search(source)
        self._wrapped(opening.tag, source[: shortcode.start()] if shortcode else source)
        if shortcode:
            self._wrapped("p", shortcode[0])

    def _table(self, found: Found) -> None:
        self.out.start("table", {}, found.rows[0][0] + 1)
        for number, (index, cells) in enumerate(found.rows):
            self._line = index + 1
            self.out.start("tr", {}, self._line)
            for cell in cells:
                self._wrapped("th" if found.has_header and not number else "td", cell)
        self.out.end("table", self._line)

    def _wrapped(self, tag: str, source: str, attributes: dict[str, str] | None = None) -> None:
        self.out.start(tag, attributes or {}, self._line)
        self._inline(source)
        self.out.end(tag, self._line)

    def _set_aside(self, kind: str, text: str) -> None:
        self.out.leaf("furniture", text, self._line, {"kind": kind})

    def _break(self) -> None:
        self.out.start("br", {"soft": ""}, self._line)
        self._line += 1

    def _inline(self, source: str) -> None:
        if "{" in source:
            for attributes in _ATTRIBUTES.findall(source):
                self._set_aside("directive", attributes)
            source = _ATTRIBUTES.sub("", source)
        if _INLINE_SYNTAX.search(source):
            for token in self._markdown.inline.parse(source, self._markdown, self._references, []):
                self._inline_token(token)
            return
        for index, line in enumerate(source.split("\n")):
            if index:
                self._break()
            self.out.add(line, self._line)

    def _inline_token(self, token: Token) -> None:
        if token.type in ("softbreak", "hardbreak"):
            self._break()
        elif token.type == "html_inline":
            self.out.feed(token.content, self._line)
            self._line += token.content.count("\n")
        elif token.type == "image":
            self.out.start("img", {"alt": token.content}, self._line)
        elif token.type == "note_mark":
            self.out.leaf("note-mark", token.content, self._line)
        else:
            self.out.add(token.content, self._line, literal=token.type != "text")
