"""A diff for the terminal."""

from collections.abc import Iterator
from itertools import groupby

from ruledex.changes.model import Cell, Change, Report
from ruledex.changes.wording import Detail, Wording, excerpt, harmless, main_kind, passages

_SIGNS = {
    "changed": "~",
    "renamed": "=",
    "moved": ">",
    "added": "+",
    "removed": "-",
    "reworded": "·",
}
_STYLES = {
    "changed": "33", "renamed": "36", "moved": "35", "added": "32", "removed": "31",
    "reworded": "34", "strong": "1", "faint": "2", "gone": "31;9", "come": "32;4",
}  # fmt: skip


class Writer:
    def __init__(self, wording: Wording, colour: bool) -> None:
        self.wording = wording
        self.colour = colour

    def paint(self, text: str, *styles: str) -> str:
        text = harmless(text).replace("\n", " ")
        codes = ";".join(_STYLES[style] for style in styles)
        return f"\x1b[{codes}m{text}\x1b[0m" if self.colour and codes and text else text

    def change(self, change: Change) -> Iterator[str]:
        words, kind = self.wording.words, main_kind(change)
        line = (
            f"  {self.paint(_SIGNS[kind], kind)} {self.paint(self.wording.name(change), 'strong')}"
        )
        if details := self.wording.details(change):
            line += words["colon"] + words["separator"].join(map(self.detail, details))
        context = self.wording.context(change)
        yield f"{line}  {self.paint(f'({context})', 'faint')}" if context else line
        for cell in passages(change):
            label = self.wording.label(cell, change) + words["colon"] if cell.key != "text" else ""
            yield f"      {self.paint(label, 'faint')}{''.join(self.marked(cell))}"

    def detail(self, detail: Detail) -> str:
        sides = self.paint(detail.old, "removed"), self.paint(detail.new, "added")
        return str(Detail(self.paint(detail.label), *sides))

    def marked(self, cell: Cell) -> Iterator[str]:
        for differs, old, new in excerpt(cell):
            if not differs:
                yield self.paint(new)
            elif self.colour:
                yield " ".join(filter(None, (self.paint(old, "gone"), self.paint(new, "come"))))
            else:
                yield self.paint((old and f"[-{old}-]") + (new and f"{{+{new}+}}"))


def to_text(report: Report, wording: Wording, colour: bool) -> str:
    writer = Writer(wording, colour)
    lines: list[str] = []
    for sheet, groups in groupby(wording.groups(report.changes), lambda group: group.sheet):
        if sheet:
            lines += [writer.paint(f"== {sheet} ==", "strong"), ""]
        for group in groups:
            lines.append(writer.paint(group.title, "strong", group.kind))
            lines += [line for change in group.changes for line in writer.change(change)]
            lines.append("")
    # Plain spaces, so that a search for "Name : cost" finds the line.
    return "\n".join([*lines, wording.totals(report.changes), ""]).replace("\u00a0", " ")
