"""A dataset's prose as Markdown or as safe HTML, with its references and note marks as links."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from ruledex.core.words import flat
from ruledex.document.markdown import NOTE_MARK, escape, escape_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Link(NamedTuple):
    """Words that lead somewhere. A note's `text` is its mark, and its `id` is empty if lost."""

    kind: Literal["rule", "note", "term"]
    id: str
    text: str


# Gives the markup of a link from the link and its label, which is already escaped. It is called
# for each piece of a label that emphasis cuts, so that tags always nest.
Linker = Callable[[Link, str], str]
Escaper = Callable[[str], str]


class _Piece(NamedTuple):
    kind: Literal["text", "syntax", "mark"]
    text: str


_LIST_OPENING = re.compile(r" *(?:(?:-|\d{1,9}[.)]) +)?")
_TABLE_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")
_INLINE = re.compile(rf"\\([!-/:-@\[-`{{-~])|{NOTE_MARK.pattern}|(\*+)|(\|)")
_ESCAPED = re.compile(r"\\(.)")
_NUMBERED_LINK = re.compile(r'<a href="(\d+)">([^<]*)</a>')
_PLAIN_LINE = re.compile(r"[^\W\d_][^\\*\[\n\r\0]*(?<!\s)")


def to_markdown(prose: str, links: Sequence[Link], linker: Linker, quote: Escaper = escape) -> str:
    """The prose with each link at its first mention, and every note mark linked.

    All text is escaped anew, so prose edited by hand cannot bring in HTML or links either.
    """
    if _PLAIN_LINE.fullmatch(prose):
        return text_to_markdown(prose, links, linker, quote)
    lines = list(_lines(prose))
    plain = "\n".join("".join(p.text for p in line if p.kind == "text") for _, line in lines)
    spans = _spans(plain, links)
    notes = {link.text: link for link in links if link.kind == "note"}
    written, offset = [], 0
    for opening, pieces in lines:
        parts: list[str] = []
        for kind, text in pieces:
            if kind == "syntax":
                parts.append(text)
            elif kind == "mark":
                _add_link(parts, linker(notes.get(text, Link("note", "", text)), quote(text)))
            else:
                _add_text(parts, text, offset, spans, linker, quote)
                offset += len(text)
        offset += 1
        written.append(opening + escape_line("".join(parts)))
    return "\n".join(written)


def to_html(prose: str, links: Sequence[Link], linker: Linker) -> str:
    """Paragraphs, lists and tables. The only tags that are not ours are the linker's."""
    if _PLAIN_LINE.fullmatch(prose):
        # Most rules are one plain line, and the parser takes twenty times longer.
        return f"<p>{text_to_html(prose, links, linker)}</p>"
    return render_html(lambda numbered: to_markdown(prose, links, numbered), linker)


def render_html(write: Callable[[Linker], str], linker: Linker) -> str:
    """The HTML of the Markdown that `write` gives, which must escape all but its links."""
    used: list[Link] = []

    def numbered(link: Link, label: str) -> str:
        used.append(link)
        return f"[{label}]({len(used) - 1})"

    html: str = _parser().render(write(numbered))
    return _NUMBERED_LINK.sub(lambda found: linker(used[int(found[1])], found[2]), html).strip()


def to_plain(prose: str) -> str:
    """Prose for a cell: no emphasis or escapes, but still its lists, tables and `[marks]`."""
    if _PLAIN_LINE.fullmatch(prose):
        return prose
    return "\n".join(
        opening
        + "".join(
            f"[{text}]" if kind == "mark" else text
            for kind, text in pieces
            if not (kind == "syntax" and text.startswith("*"))
        )
        for opening, pieces in _lines(prose)
        if not _TABLE_RULE.fullmatch(opening)
    )


def opens_list(prose: str) -> bool:
    opening = _LIST_OPENING.match(prose)
    return bool(opening and opening[0])


def text_to_markdown(
    text: str, links: Sequence[Link], linker: Linker, quote: Escaper = escape
) -> str:
    """Plain text, such as a field's value, as Markdown to put inside a line."""
    line = " ".join(text.splitlines())
    parts: list[str] = []
    _add_text(parts, line, 0, _spans(line, links), linker, quote)
    return "".join(parts)


def text_to_html(text: str, links: Sequence[Link], linker: Linker) -> str:
    """Plain text, such as a field's value, as HTML to put inside a line."""
    from html import escape as quote

    parts: list[str] = []
    done = 0
    for start, end, link in reversed(_spans(text, links)):
        parts += [quote(text[done:start]), linker(link, quote(text[start:end]))]
        done = end
    return "".join(parts) + quote(text[done:])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    rules = [
        "blockquote",
        "emphasis",
        "escape",
        "link",
        "list",
        "newline",
        "strikethrough",
        "table",
    ]
    # Past its nesting limit the parser drops text, and each level of a list counts twice.
    return MarkdownIt("zero", {"maxNesting": 220}).enable(rules)


def _lines(prose: str) -> Iterator[tuple[str, list[_Piece]]]:
    """Each line's indent and list marker, and the pieces that follow."""
    lines = prose.splitlines()
    in_table = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        in_table = line.startswith("|") and (in_table or bool(_TABLE_RULE.fullmatch(following)))
        if in_table and _TABLE_RULE.fullmatch(line):
            yield line, []
            continue
        opening = found[0] if (found := _LIST_OPENING.match(line)) else ""
        yield opening, _pieces(line[len(opening) :], in_table)


def _pieces(line: str, in_table: bool) -> list[_Piece]:
    pieces: list[_Piece] = []
    text: list[str] = []
    done = 0
    for found in _INLINE.finditer(line):
        escaped, mark, stars, border = found.groups()
        text.append(line[done : found.start()])
        done = found.end()
        around = line[found.start() - 1 : found.start()] + line[done : done + 1]
        if escaped or (border and not in_table) or (stars and not around.strip()):
            text.append(escaped or found[0])
            continue
        pieces.append(_Piece("text", "".join(text)))
        text.clear()
        if mark:
            pieces.append(_Piece("mark", _ESCAPED.sub(r"\1", mark)))
        else:
            pieces.append(_Piece("syntax", stars or border))
    return [*pieces, _Piece("text", "".join(text) + line[done:])]


def _spans(plain: str, links: Sequence[Link]) -> list[tuple[int, int, Link]]:
    """Where each link first stands clear of the others, last in the text first."""
    wanted = [link for link in links if link.kind != "note" and link.text]
    if not wanted:
        return []
    taken = bytearray(len(plain))
    spans = []
    for link in sorted(wanted, key=lambda link: (link.kind == "term", -len(link.text))):
        span = _find(plain, link.text, taken)
        if not span and link.kind == "term":
            span = _find(flat(plain), flat(link.text), taken)
        if span:
            taken[span[0] : span[1]] = b"\1" * (span[1] - span[0])
            spans.append((*span, link))
    return sorted(spans, reverse=True)


def _find(plain: str, text: str, taken: bytearray) -> tuple[int, int] | None:
    start = plain.find(text)
    while start >= 0:
        end = start + len(text)
        in_a_word = plain[start - 1 : start].isalnum() or plain[end : end + 1].isalnum()
        if not in_a_word and not any(taken[start:end]):
            return start, end
        start = plain.find(text, start + 1)
    return None


def _add_text(
    parts: list[str],
    text: str,
    offset: int,
    spans: list[tuple[int, int, Link]],
    linker: Linker,
    quote: Escaper,
) -> None:
    """Add text that starts at `offset`, and use up the spans that end in it."""
    done = 0
    while spans and spans[-1][0] < offset + len(text):
        start, end, link = spans[-1]
        piece = text[max(start - offset, 0) : end - offset]
        if label := piece.strip():
            first = max(start - offset, 0) + piece.index(label)
            parts.append(quote(text[done:first]))
            _add_link(parts, linker(link, quote(label)))
            done = first + len(label)
        if end > offset + len(text):
            break
        spans.pop()
    parts.append(quote(text[done:]))


def _add_link(parts: list[str], markup: str) -> None:
    # After an exclamation mark, a link would be a picture.
    if parts and parts[-1].endswith("!") and markup.startswith("["):
        parts[-1] = parts[-1][:-1] + "\\!"
    parts.append(markup)
