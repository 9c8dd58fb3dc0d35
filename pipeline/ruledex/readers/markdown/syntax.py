"""A markdown-it parser that knows what authors really type, beyond CommonMark."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline

from ruledex.core import limits
from ruledex.readers.text.dashed import dashed_table
from ruledex.readers.text.tables import Found, LineAt, bar_table, is_tab_row, tab_stretch

# Lines that steer a site generator. The words after a container's type are its title.
_CONTAINER = re.compile(
    r"(?::{3,}+|§{3,}+|!!!(?= \w)|\?\?\?\+?(?= \w)|\[!(?=[\w-]+\]))"
    r" *+(?:\{[^{}]*+\}|[.\w-]++\]?[-+]?)?(?: \.[\w-]++)*+ *+(?P<title>.*)"
)
_DIRECTIVE = re.compile(
    r"\{[:%#.].*\}|\{\{[<%].*\}\}|%%.*%%|\\(?:page|column|newpage)\w*(?: ?\{.*\})?"
    r"""|\{\{(?:[\w,:#%.()-]|"[^"{}]*+")*+|\}\}|\{\{(?:footnote|pageNumber|watercolor|logo).*\}\}"""
    r"|\[\[?_?toc_?\]\]?|:++",
    re.IGNORECASE,
)
_NOTE = re.compile(r"\[\^([^\]\s]{1,24})\](:?)")
_WIKI_LINK = re.compile(r"!?\[\[(?:([^\[\]|\n]{0,200}+)\|)?([^\[\]\n]{1,200}+)\]\]")
# A link's label may hold brackets of its own, two deep, and any bracket that is escaped or in code.
_IN_LABEL = r"\\.|`[^`]{1,200}+`|[^\[\]]"
_LABEL = re.compile(r"\[(?:X|\[(?:X|\[(?:X)*+\])*+\])*+\]".replace("X", _IN_LABEL), re.DOTALL)
_LONGEST_PENDING = 1_000
_WHOLE_HTML = re.compile(
    r"<(?:!--|/?(?:table|t[rdh]|thead|tbody|tfoot|caption|[uod]l|li|d[td]|p|h[1-6]|pre|script|style)"
    r"(?:[\s>]|$))",
    re.IGNORECASE,
)


@cache
def parser() -> MarkdownIt:
    # Past `maxNesting` text is dropped in silence, so our own limit must come first.
    # A list and its item count for one each.
    options = {"maxNesting": 2 * limits.NESTING + 10, "inline_definitions": True}
    markdown = MarkdownIt("commonmark", options)
    # An indented line is text rather than code, and `emphasis.py` reads the stars.
    markdown.disable(["code", "emphasis"])
    interrupts = ["paragraph", "reference", "blockquote"]
    blocks = markdown.block.ruler
    blocks.before("fence", "typed_table", _table, {"alt": interrupts})
    blocks.before("fence", "directive", _directive, {"alt": interrupts})
    blocks.before("reference", "note", _note, {"alt": interrupts})
    blocks.at("html_block", _html, {"alt": interrupts})
    markdown.inline.ruler.before("link", "bracketed", _bracketed)
    markdown.inline.ruler.before("link", "bare_bracket", _bare_bracket)
    return markdown


def _lines(state: StateBlock, end: int) -> LineAt:
    def line_at(index: int) -> str:
        if index >= end:
            return ""
        return state.src[state.bMarks[index] : state.eMarks[index]]

    return line_at


def _line(state: StateBlock, index: int) -> str:
    return state.src[state.bMarks[index] + state.tShift[index] : state.eMarks[index]].rstrip()


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike markdown-it's own rule, keeps extra cells, and takes tabs too."""
    line_at, line = _lines(state, end), _line(state, start)
    if line.startswith(("#", "> ", "- ", "* ")) or _WHOLE_HTML.match(line):
        return False
    found = bar_table(line_at, start) if "|" in line or line.startswith("+-") else None
    found = found or dashed_table(line_at, start)
    if not found and "\t" in line and is_tab_row(line.split("\t")):
        stop, _ = tab_stretch(lambda index: line_at(index).split("\t"), start)
        found = Found([(index, line_at(index).split("\t")) for index in range(start, stop)], stop)
    if found and not silent:
        state.push("typed_table", "", 0).meta = {"found": found}
        state.line = found.end
    return bool(found)


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    container = _CONTAINER.fullmatch(line)
    if not container and not _DIRECTIVE.fullmatch(line):
        return False
    if not silent:
        token = state.push("directive", "", 0)
        token.map, state.line = [start, start + 1], start + 1
        token.content = line[: container.start("title")] if container else line
        token.info = container["title"].strip('"[] ') if container else ""
    return True


def _note(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = _NOTE.match(_line(state, start))
    if not opening or not opening[2]:
        return False
    if silent:
        return True
    lines = [_line(state, start)[opening.end() :]]
    for index in range(start + 1, end):
        line = _line(state, index)
        indented = state.sCount[index] >= state.blkIndent + 2
        if line and not indented and (not lines[-1] or line.startswith(("[^", "#", "|"))):
            break
        lines.append(line)
    token = state.push("note", "", 0)
    state.line = start + len(lines)
    token.info, token.content, token.map = opening[1], "\n".join(lines), [start, state.line]
    return True


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A <div> or a <br> does not switch Markdown off for the lines under it."""
    return bool(_WHOLE_HTML.match(_line(state, start))) and html_block(state, start, end, silent)


def _bracketed(state: StateInline, silent: bool) -> bool:
    """A note mark, `[^1]`, or a wiki link, `[[Page|label]]`."""
    note = _NOTE.match(state.src, state.pos, state.posMax)
    found = note or _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push(
            "note_mark" if note else "image" if found[0][0] == "!" else "wiki_link", "", 0
        )
        token.content, token.info = (found[1], "") if note else (found[2], found[1] or found[2])
    state.pos = found.end()
    return True


def _bare_bracket(state: StateInline, silent: bool) -> bool:
    """A bracket that opens no label. markdown-it would try every later one as a link inside it."""
    # markdown-it copies all the text that waits for a token each time that it adds a sign to it.
    if not silent and len(state.pending) > _LONGEST_PENDING:
        state.pushPending()
    at = state.pos + state.src.startswith("![", state.pos, state.posMax)
    if state.src[at] != "[" or _LABEL.match(state.src, at, state.posMax):
        return False
    if not silent:
        state.pending += state.src[state.pos : at + 1]
    state.pos = at + 1
    return True
