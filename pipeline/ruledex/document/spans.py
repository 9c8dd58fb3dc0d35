"""Build clean rich text from the styled pieces that a reader finds."""

import re
from collections.abc import Iterable

from ruledex.document.characters import clean
from ruledex.document.rich import Mark, Rich, Run

# A style flag for readers only: raised text becomes an ordinal, a power or a note mark.
RAISED = 4

Span = tuple[str, int]

_ORDINAL = re.compile(r"(?:e|è|er|re|ère|ere|ème|eme|ième|nd|nde|d|de)s?|st|rd|th", re.IGNORECASE)
_BEFORE_ORDINAL = re.compile(r"(?:\d|\b[IVX]+)$")
_BEFORE_POWER = re.compile(r"(?:\b|\d)(?:[ckm]?m|ft|in)$")
_POWERS = {"2": "²", "3": "³"}
_LONGEST_MARK = 4


def rich(spans: Iterable[Span]) -> Rich:
    """One line from (text, style) pieces: characters cleaned, spaces single, marks set apart."""
    parts: list[str] = []
    runs: list[Run] = []
    marks: list[Mark] = []
    size, gap = 0, False
    for raw, style in spans:
        text = clean(raw)
        core = " ".join(text.split())
        gap = gap or text[:1].isspace()
        if core and style & RAISED:
            core, labels = _lower(core, parts[-1][-12:] if parts and not gap else "")
            marks += (Mark(size, label) for label in labels)
        if core:
            end = size
            if gap and size:
                parts.append(" ")
                size += 1
            if emphasis := style & ~RAISED:
                joined = runs and runs[-1].end == end and runs[-1].style == emphasis
                runs.append(Run(runs.pop().start if joined else size, size + len(core), emphasis))
            parts.append(core)
            size += len(core)
            gap = False
        gap = gap or text[-1:].isspace()
    return Rich("".join(parts), tuple(runs), tuple(marks))


def plain(text: str) -> Rich:
    """One line from text without emphasis."""
    return Rich(" ".join(clean(text).split()))


def _lower(text: str, before: str) -> tuple[str, list[str]]:
    """What raised text adds to the line, and the note marks that it holds."""
    if _BEFORE_ORDINAL.search(before) and _ORDINAL.fullmatch(text):
        return text, []
    if text in _POWERS and _BEFORE_POWER.search(before):
        return _POWERS[text], []
    labels = [label for part in re.split(r"[,; ]+", text) if (label := part.strip("()[]"))]
    if labels and all(len(label) <= _LONGEST_MARK for label in labels):
        return "", labels
    return text, []
