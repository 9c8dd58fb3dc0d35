"""A diff as release notes."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.changes.model import Cell, Change, Report
from ruledex.changes.wording import Wording, excerpt, harmless, passages
from ruledex.document.markdown import escape, escape_line


def to_markdown(report: Report, wording: Wording) -> str:
    words = wording.words
    title = words["colon"].join(filter(None, (report.title, words["title"])))
    blocks = [f"# {_text(title)}", wording.totals(report.changes)]
    for sheet, groups in groupby(wording.groups(report.changes), lambda group: group.sheet):
        if sheet:
            blocks.append(f"## {_text(sheet)}")
        for group in groups:
            blocks.append(f"{'###' if sheet else '##'} {group.title}")
            if group.kind == "reworded":
                blocks.append(words["rewording_note"])
            lines = (line for change in group.changes for line in _change(change, wording))
            blocks.append("\n".join(lines))
    return "\n\n".join(blocks).replace("\u00a0", " ") + "\n"


def _text(text: str) -> str:
    return escape(harmless(text).replace("\n", " "))


def _change(change: Change, wording: Wording) -> Iterator[str]:
    words = wording.words
    line = f"- **{_text(wording.name(change).strip())}**"
    if details := wording.details(change):
        line += words["colon"] + _text(words["separator"].join(map(str, details)))
    context = wording.context(change)
    yield f"{line} *({_text(context)})*" if context else line
    for cell in passages(change):
        label = wording.label(cell, change) + words["colon"] if cell.key != "text" else ""
        yield f"  - {escape_line((_text(label) + _marked(cell)).strip())}"


def _marked(cell: Cell) -> str:
    """Removed words struck through and new ones in bold."""
    parts: list[str] = []
    for differs, old, new in excerpt(cell):
        marked = (old and f"~~{_text(old)}~~", new and f"**{_text(new)}**")
        part = " ".join(filter(None, marked)) if differs else _text(new)
        # Markdown ignores a delimiter that stands between a letter and punctuation.
        if parts and _clash(parts[-1], part):
            parts.append(" ")
        parts.append(part)
    return "".join(parts)


def _clash(before: str, after: str) -> bool:
    opens = after[:2] in ("~~", "**") and before[-1:].isalnum() and not after[2].isalnum()
    closes = before[-2:] in ("~~", "**") and after[:1].isalnum() and not before[-3].isalnum()
    return opens or closes
