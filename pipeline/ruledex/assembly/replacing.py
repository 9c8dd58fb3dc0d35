"""Replace printed words in texts, entries and whole sections, keeping their emphasis."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ruledex.core.words import shorten
from ruledex.document.rich import Mark, Rich, Run
from ruledex.document.tree import Block, Heading, Paragraph
from ruledex.entries.model import Blocks, Columns, Entry, Part, Value
from ruledex.layout.mending.walk import rewrite_runs

_DOUBLED_SPACE = re.compile(r" (?=[ ,.])")


class Stale(Exception):
    """Why an erratum does not apply."""


def _whole_words(text: str) -> str:
    before = r"(?<!\w)(?<!\d[.,](?=\d))" if text[:1].isalnum() else ""
    after = r"(?!\w|(?<=\d)[.,]\d)" if text[-1:].isalnum() else ""
    return before + re.escape(text) + after


class Fix:
    """Replaces whole words, so that `5` leaves `15` alone. An empty `printed` fills a blank."""

    def __init__(self, printed: str, corrected: str) -> None:
        # Where the correction only adds words, a place that already has them is passed over.
        right = f"{_whole_words(corrected)}|" if printed and printed in corrected else ""
        wrong = _whole_words(printed) if printed else r"\A\Z"
        self._pattern = re.compile(f"{right}(?P<wrong>{wrong})")
        self._printed, self._corrected = printed, corrected
        self.count = 0
        self._seen: list[str] = []
        self._columns: dict[Columns, Columns] = {}

    def check(self) -> None:
        if self.count:
            return
        seen = shorten(" ".join(dict.fromkeys(self._seen)), 80)
        if not self._printed:
            raise Stale(f"it fills a blank, but «{seen}» is printed")
        raise Stale(f"«{self._printed}» is not there to correct in «{seen}»")

    def plain(self, text: str) -> str:
        return self._rich(Rich(text)).plain

    def name(self, text: str) -> str:
        fixed = self.plain(text)
        if text and not fixed:
            raise Stale(f"it would leave nothing of «{text}»")
        return fixed

    def items(self, items: tuple[str, ...]) -> tuple[str, ...]:
        pieces = self.plain(", ".join(items)).split(",")
        return tuple(filter(None, map(str.strip, pieces)))

    def blocks(self, blocks: Blocks, owner: Entry | Part) -> Blocks:
        def rewrite(run: Iterable[Block]) -> Blocks:
            fixed = (
                b._replace(text=self._rich(b.text)) if isinstance(b, Paragraph | Heading) else b
                for b in run
            )
            return tuple(
                b for b in fixed if not isinstance(b, Paragraph) or b.text.plain or b.text.marks
            )

        blank = (Paragraph(Rich(""), owner.position),)
        return rewrite_runs(blocks or blank, rewrite, lambda _: True)

    def value(self, value: Value, owner: Entry) -> Value:
        """A value's text, and its parts with it."""
        for part in value.parts if self._printed else ():
            self.entry(part)
        return value._replace(blocks=self.blocks(value.blocks, owner))

    def entry(self, entry: Entry) -> None:
        """All that an entry prints, in place."""
        entry.name, entry.qualifier = self.name(entry.name), self.plain(entry.qualifier)
        entry.aliases = tuple(filter(None, map(self.plain, entry.aliases)))
        entry.values = [
            self.value(value, entry)._replace(label=self.name(value.label))
            for value in entry.values
        ]
        entry.body = list(self.blocks(tuple(entry.body), entry))
        entry.printed = self.blocks(entry.printed, entry)
        if columns := entry.columns:
            if columns not in self._columns:
                self._columns[columns] = self._header(columns)
            entry.columns = self._columns[columns]

    def _header(self, columns: Columns) -> Columns:
        return replace(
            columns,
            labels=tuple(map(self.name, columns.labels)),
            name_label=self.name(columns.name_label),
            text_label=self.name(columns.text_label),
        )

    def _rich(self, text: Rich) -> Rich:
        self._seen.append(text.plain)
        if self._printed not in text.plain:
            return text
        wrong = [found for found in self._pattern.finditer(text.plain) if found.lastgroup]
        self.count += len(wrong)
        for found in reversed(wrong):
            text = _splice(text, *found.span(), self._corrected)
        return text.delete(_DOUBLED_SPACE).cut(0) if wrong and not self._corrected else text


def _splice(text: Rich, start: int, end: int, new: str) -> Rich:
    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset, end) + len(new) - (end - start)

    runs = (Run(moved(run.start), moved(run.end), run.style) for run in text.runs)
    return Rich(
        text.plain[:start] + new + text.plain[end:],
        tuple(run for run in runs if run.start < run.end),
        tuple(Mark(moved(mark.offset), mark.label) for mark in text.marks),
    )
