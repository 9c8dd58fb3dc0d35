"""A diff as release notes."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.changes.model import Cell, Change, Report
from ruledex.changes.wording import Group, Wording, excerpt, harmless, passages
from ruledex.document.markdown import escape, escape_line


def to_markdown(report: Report, wording: Wording) -> str:
    words = wording.words
    title = words["colon"].join(filter(None, (report.title, words["title"])))
    blocks = [f"# {literal(title)}", wording.totals(report.changes)]
    for sheet, groups in groupby(wording.groups(report.changes), lambda group: group.sheet):
        if sheet:
            blocks.append(f"## {literal(sheet)}")
        for group in groups:
            blocks += group_blocks(group, 3 if sheet else 2, wording)
    return "\n\n".join(blocks).replace("\u00a0", " ") + "\n"


def group_blocks(group: Group, level: int, wording: Wording) -> Iterator[str]:
    """The heading and the list of the changes of one kind."""
    yield f"{'#' * level} {group.title}"
    if group.kind == "reworded":
        yield wording.words["rewording_note"]
    yield "\n".join(line for change in group.changes for line in _change(change, wording))


def literal(text: str) -> str:
    """Text on one line, which Markdown shows as it is."""
    return escape(harmless(text).replace("\n", " "))


def _change(change: Change, wording: Wording) -> Iterator[str]:
    words = wording.words
    line = f"- **{literal(wording.name(change).strip())}**"
    if details := wording.details(change):
        line += words["colon"] + literal(words["separator"].join(map(str, details)))
    context = wording.context(change)
    yield f"{line} *({literal(context)})*" if context else line
    for cell in passages(change):
        label = wording.label(cell, change) + words["colon"] if cell.key != "text" else ""
        yield f"  - {escape_line((literal(label) + _marked(cell)).strip())}"


def _marked(cell: Cell) -> str:
    """Removed words struck through and new ones in bold."""
    parts: list[str] = []
    for differs, old, new in excerpt(cell):
        marked = (old and f"~~{literal(old)}~~", new and f"**{literal(new)}**")
        part = " ".join(filter(None, marked)) if differs else literal(new)
        # Markdown ignores a delimiter that stands between a letter and punctuation.
        if parts and _clash(parts[-1], part):
            parts.append(" ")
        parts.append(part)
    return "".join(parts)


def _clash(before: str, after: str) -> bool:
    opens = after[:2] in ("~~", "**") and before[-1:].isalnum() and not after[2].isalnum()
    closes = before[-2:] in ("~~", "**") and after[:1].isalnum() and not before[-3].isalnum()
    return opens or closes
