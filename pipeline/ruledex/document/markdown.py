"""The Markdown of a dataset's prose: how it is written, and how to get its words back."""

import re
from collections.abc import Iterable

from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Block, Heading, Note, PageBreak, Paragraph, Table

_SPECIAL = re.compile(r"[\\*_`\[\]|]|<(?![ \d=])|&(?=#?\w{1,32};)")
_MAYBE_SPECIAL = re.compile(r"[\\*_`\[\]|<&]")  # a plain class is ten times faster to scan for
_OPENING = re.compile(r"[#>]|~~~|[-+](?= |$)|[-=][-= ]*$|\d{1,9}(?=[.)](?: |$))")
_DELIMITERS = {BOLD: "**", ITALIC: "*", BOLD | ITALIC: "***"}
_SYNTAX = re.compile(r"\\([^\w\s]|_)|\*+|\[\^(?:\\.|[^\]\\]){1,24}\]")
_LINE_SYNTAX = re.compile(r"^ *(?:-|\d+[.)]) |^\|(?: --- \|)+\n?", re.MULTILINE)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
NOTE_MARK = re.compile(r"(?<!\\)\[\^((?:\\.|[^\]\\]){1,24})\]")


def escape(text: str) -> str:
    """Text that Markdown shows as those very characters, inside a line."""
    return _SPECIAL.sub(r"\\\g<0>", text) if _MAYBE_SPECIAL.search(text) else text


def escape_line(markdown: str) -> str:
    """A line of Markdown that cannot be taken for a heading, a quote, a rule or a list item."""
    opening = None if markdown[:1].isalpha() else _OPENING.match(markdown)
    if not opening:
        return markdown
    at = opening.end() if opening[0].isdigit() else 0
    return f"{markdown[:at]}\\{markdown[at:]}"


def inline(text: Rich) -> str:
    """One line of Markdown. A note mark is written `[^mark]`."""
    if not text.runs and not text.marks:
        return escape(text.plain)
    inserts = [(mark.offset, 1, f"[^{escape(mark.label)}]") for mark in text.marks]
    last = -1
    for run in text.runs:
        start, end = _flanked(text.plain, run.start, run.end)
        # Two delimiters that touch would read as a third one.
        if last < start < end:
            inserts += [(start, 2, _DELIMITERS[run.style]), (end, 0, _DELIMITERS[run.style])]
            last = end
    parts, done = [], 0
    safe = escape if _MAYBE_SPECIAL.search(text.plain) else str
    for offset, _, insert in sorted(inserts, key=lambda item: item[:2]):
        parts += [safe(text.plain[done:offset]), insert]
        done = offset
    return "".join(parts) + safe(text.plain[done:])


def to_markdown(blocks: Iterable[Block]) -> str:
    """Paragraphs, lists and tables, apart by blank lines; the items of a list stay together."""
    parts: list[str] = []
    indents: list[int] = []  # where the text of each open list item starts
    for block in blocks:
        if isinstance(block, Paragraph):
            separator = "\n" if block.marker and indents else "\n\n"
            parts += [separator, _paragraph(block, indents)]
        elif text := _other_block(block):
            parts += ["\n\n", text]
            indents.clear()
    return "".join(parts[1:])


def plain_text(markdown: str) -> str:
    """The words of prose written by `to_markdown`: no emphasis, escapes, bullets or marks."""
    has_lines = "\n" in markdown or not markdown[:1].isalpha()
    text = _LINE_SYNTAX.sub("", markdown) if has_lines else markdown
    if "|" in text:
        text = "\n".join(_CELL_BORDER.sub("", line).strip() for line in text.split("\n"))
    if "\\" not in text and "[" not in text:
        return text.replace("*", "")
    return _SYNTAX.sub(lambda found: found[1] or "", text)


def _flanked(plain: str, start: int, end: int) -> tuple[int, int]:
    """Markdown ignores a delimiter next to a space, or between a letter and punctuation."""
    while start < end and not _can_border(plain[start], plain[start - 1 : start]):
        start += 1
    while start < end and not _can_border(plain[end - 1], plain[end : end + 1]):
        end -= 1
    return start, end


def _can_border(inside: str, outside: str) -> bool:
    return inside.isalnum() or not (inside.isspace() or outside.isalnum())


def _paragraph(block: Paragraph, indents: list[int]) -> str:
    text = inline(block.text)
    if not block.marker and not indents:
        return escape_line(text)
    if not block.marker:
        del indents[block.depth :]
        return " " * (indents[-1] if indents else 0) + escape_line(text)
    del indents[max(block.depth - 1, 0) :]
    indent = indents[-1] if indents else 0
    marker = block.marker
    if marker != "-" and not re.fullmatch(r"\d{1,9}[.)]", marker):
        marker, text = "-", f"{escape(marker)} {text}"
    indents.append(indent + len(marker) + 1)
    return f"{' ' * indent}{marker} {escape_line(text)}"


def _other_block(block: Block) -> str:
    if isinstance(block, Heading):
        return escape_line(inline(block.text._replace(runs=())))
    if isinstance(block, PageBreak | Paragraph):
        return ""
    if isinstance(block, Note):
        return f"[^{escape(block.mark)}] {to_markdown(block.blocks)}"
    title = getattr(block, "title", None)
    body = _table(block) if isinstance(block, Table) else to_markdown(block.blocks)
    return f"{escape_line(inline(title))}\n\n{body}" if title else body


def _table(table: Table) -> str:
    lines = [
        "| " + " | ".join("" if c.span == "left" else inline(c.text) for c in row.cells) + " |"
        for row in table.rows
    ]
    lines.insert(1, "|" + " --- |" * len(table.rows[0].cells))
    return "\n".join(lines)
