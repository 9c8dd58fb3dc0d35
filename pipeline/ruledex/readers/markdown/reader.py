"""Markdown. It is written out as HTML, line for line, so that its own tags can open anywhere."""

import re
from html import escape
from typing import Any

from markdown_it.token import Token

from ruledex.document.tree import Document
from ruledex.readers.markdown.syntax import parser
from ruledex.readers.markup.context import Context
from ruledex.readers.markup.elements import parse_fragment
from ruledex.readers.markup.flow import Flow
from ruledex.readers.markup.tags import FURNITURE, NOTE, NOTE_MARK, as_html
from ruledex.readers.text.reader import read_blocks
from ruledex.readers.text.tables import Found

_INLINE_SYNTAX = re.compile(r"[\\\[`<&]")
# Attributes for a site generator, and the CSS that Homebrewery takes after a picture or a word.
_ATTRIBUTES = re.compile(
    r"(?<!\{)\{(?::|[#.][^\W\d]|(?:position|width|height|color|margin|top|left|mix-blend)[-:=])"
    r"[^{}\n]{0,200}\}"
)
# Pandoc's `[words]{.underline}` and `[]{#anchor}`, and its `10^th^`.
_PANDOC_SPAN = re.compile(r"(?<![!\]\\])\[([^\[\]]{0,400})\](?=\{[#.][^\W\d])")
_PANDOC_ORDINAL = re.compile(r"(?<=\d)\^([^\W\d_]{1,4})\^")
_HOMEBREWERY_SPAN = re.compile(r"""\{\{(?:[\w,:#%.()-]|"[^"{}\n]*+")++ ++([^{}\n]++)\}\}""")
_SHORTCODE = re.compile(r"\{\w{1,20}:[^{}\s]{1,20}\}$")
_SETTINGS_FENCES = ("metadata", "css", "dataview", "dataviewjs", "base")
_LONGEST_UNDERLINED = 100
_SOFT_BREAK = "\n<br soft>"


def read_markdown(text: str) -> Document:
    context = Context(read_blocks)
    root = parse_fragment(_Html(text.replace("\f", "")).source())
    return context.document(Flow(context).read(root))


def _element(tag: str, inside: str, **attributes: str) -> str:
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{inside}</{tag}>"


def _furniture(kind: str, text: str) -> str:
    return _element(FURNITURE, escape(text), kind=kind)


class _Html:
    def __init__(self, text: str) -> None:
        self._text = text
        self._markdown = parser()
        self._references: dict[str, Any] = {}
        self._parts: list[str] = []
        self._line = 0  # the index of the line being written

    def source(self) -> str:
        tokens: list[Token] = []
        self._markdown.block.parse(f"{self._text}\n", self._markdown, self._references, tokens)
        for index, token in enumerate(tokens):
            line = token.map[0] if token.map else 0
            if token.type == "inline" and tokens[index - 1].type == "heading_open":
                self._write(self._heading(tokens[index - 1], token.content), line)
            elif token.type == "typed_table":
                self._table(token.meta["found"])
            elif not token.type.startswith("heading"):
                self._write(self._block(token), line + (token.type == "fence"))
        return "".join(self._parts)

    def _write(self, html: str, line: int) -> None:
        self._parts += ("\n" * (line - self._line), html)
        self._line = max(line, self._line) + html.count("\n")

    def _block(self, token: Token) -> str:
        match token.type:
            case "inline":
                return self._inline(token.content)
            case "list_item_open" if token.info:
                return f'<li marker="{token.info}{token.markup}">'
            case "html_block":
                return token.content
            case "fence" if token.info.strip() in _SETTINGS_FENCES:
                return _furniture("directive", token.content)
            case "fence":
                return _element("pre", escape(token.content))
            case "note":
                return _element(NOTE, self._inline(token.content.rstrip()), mark=token.info)
            case "definition":
                return _furniture("link", "{label}: {url} {title}".format(**token.meta))
            case "directive":
                # Homebrewery's blocks lie between `{{name` and `}}`.
                depth = token.content.count("{{") - token.content.count("}}")
                box = "<aside>" if depth > 0 else "</aside>" if depth else ""
                title = _element("p", _element("b", self._inline(token.info)))
                return _furniture("directive", token.content) + box + title
        return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"

    def _heading(self, opening: Token, source: str) -> str:
        # A rule typed right under a paragraph or a sentence does not make a title of it.
        is_prose = "\n" in source or source.endswith(".") or len(source) > _LONGEST_UNDERLINED
        if opening.markup in "-=" and is_prose:
            return _element("p", self._inline(source))
        # A site's shortcode for an icon (`{cost:2}`) belongs to the rule, not to its name.
        shortcode = _SHORTCODE.search(source)
        title = _element(
            opening.tag, self._inline(source[: shortcode.start()] if shortcode else source)
        )
        return title + _element("p", escape(shortcode[0])) if shortcode else title

    def _table(self, found: Found) -> None:
        for number, (line, cells) in enumerate(found.rows):
            tag = "th" if found.has_header and not number else "td"
            # pandas writes a cell's line breaks as `\n`.
            sources = (cell if "`" in cell else cell.replace("\\n", "<br>") for cell in cells)
            row = "".join(_element(tag, self._inline(source)) for source in sources)
            self._write("<table>" * (not number) + _element("tr", row), line)
        self._write("</table>", 0)

    def _inline(self, source: str) -> str:
        aside = ""
        source = _PANDOC_ORDINAL.sub(r"\1", source) if "^" in source else source
        if "{" in source:
            source = _PANDOC_SPAN.sub(r"\1", _HOMEBREWERY_SPAN.sub(r"\1", source))
            aside = "".join(_furniture("directive", each) for each in _ATTRIBUTES.findall(source))
            source = _ATTRIBUTES.sub("", source)
        if not _INLINE_SYNTAX.search(source):
            return aside + source.replace("\n", _SOFT_BREAK)
        tokens = self._markdown.inline.parse(source, self._markdown, self._references, [])
        return aside + "".join(map(_inline_token, tokens))


def _inline_token(token: Token) -> str:
    text = escape(token.content).replace("\n", " ")
    match token.type:
        case "softbreak" | "hardbreak":
            return _SOFT_BREAK
        case "html_inline":
            return as_html(token.content)
        case "image":
            return f'<img alt="{text}">'
        case "note_mark":
            return _element(NOTE_MARK, text)
        case "link_open":
            return f'<a href="{escape(str(token.attrs["href"]))}">'
        case "link_close":
            return "</a>"
        case "wiki_link":
            return _element("a", text, href=token.info)
    # Stars in code, or escaped, are no emphasis.
    return text if token.type == "text" else _element("code", text)
