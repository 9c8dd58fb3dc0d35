"""Cut text into words, so that spacing, quote style and emphasis drop out of a comparison."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property

from ruledex.core.words import flat
from ruledex.document.characters import clean
from ruledex.document.markdown import NOTE_MARK, plain_text
from ruledex.text.numbers import length_mark
from ruledex.text.numerals import VULGAR

CELL_BORDER = "│"
_TOKEN = re.compile(
    r"\d+ ?[dD]\d+|[dD]\d+|\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[.,]\d+)?|(?<![\w.])\.\d+"
    rf"|[^\W\d_{VULGAR}]+|(?<=\d)''|\.\.\.|[^\s•{CELL_BORDER}]"
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys('"«»„‹›`´′', "'")
    | {"—": "-", "×": "x", "œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", " ": ""}
)
_AFTER_NUMBER = re.compile(rf"(?<=[\d{VULGAR}])[\"']")
_LENGTH_MARKS = {"inch": "″", "foot": "′"}
_ODD_SPACE = re.compile(r"[^\S\n ]")
_BULLET = re.compile(r"^ *- ", re.MULTILINE)
_INNER_BORDER = re.compile(r"(?<=[^\\\n])\|(?! --- \||$)(?<!--- \|)", re.MULTILINE)
_STEP = re.compile(r"^ *\d+[.)] ", re.MULTILINE)


class Text:
    """Plain text and its tokens: words, numbers, dice and single signs."""

    def __init__(self, plain: str) -> None:
        self.plain = _ODD_SPACE.sub(" ", clean(plain))

    @cached_property
    def keys(self) -> list[str]:
        """The tokens without their typography. Case and accents count, and `6"` is not `6'`."""
        keys = [
            token if token.isascii() and token.isalnum() else token.translate(_TYPOGRAPHY)
            for token in _TOKEN.findall(self.plain)
        ]
        for found in _AFTER_NUMBER.finditer(self.plain):
            if mark := length_mark(self.plain, found.start()):
                keys[self.token_from(found.start())] = _LENGTH_MARKS[mark[0]]
        return keys

    @cached_property
    def flat(self) -> list[str]:
        return flat(" ".join(self.keys)).split(" ") if self.keys else []

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [found.span() for found in _TOKEN.finditer(self.plain)]

    def quote(self, start: int, end: int) -> str:
        """The printed text of some tokens."""
        return self.plain[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def token_from(self, offset: int) -> int:
        """The first token that starts at an offset or after it."""
        return bisect_left(self.spans, (offset, 0))

    def offset(self, index: int) -> int:
        """Where a token starts, or the end of the text."""
        return self.spans[index][0] if index < len(self.spans) else len(self.plain)


def same_words(old: str, new: str) -> bool:
    return old == new or Text(old).keys == Text(new).keys


def readable(markdown: str) -> str:
    """Prose as plain text that still shows its bullets, cells and note marks."""
    text = NOTE_MARK.sub(r"\\[\1\\]", _BULLET.sub("• ", markdown))
    return plain_text(_INNER_BORDER.sub(CELL_BORDER, text) if "|" in text else text)


def has_steps(markdown: str) -> bool:
    """Whether the prose has a numbered list, whose order is part of what it says."""
    return bool(_STEP.search(markdown))


def in_order_of(old: str, new: str) -> str:
    """The old text, with the paragraphs, items and rows that only moved in their new order."""
    if "\n" not in old or "\n" not in new:
        return old
    old_lines, new_lines = (
        [(tuple(Text(line).keys), line) for line in text.split("\n") if line.strip()]
        for text in (old, new)
    )
    shared = Counter(key for key, _ in old_lines) & Counter(key for key, _ in new_lines)
    if [k for k, _ in old_lines if k in shared] == [k for k, _ in new_lines if k in shared]:
        return old
    left = shared.copy()
    edited = []
    for key, line in reversed(old_lines):
        left[key] -= 1
        if left[key] < 0:
            edited.append(line)
    lines = []
    for key, line in new_lines:
        shared[key] -= 1
        if shared[key] >= 0:
            lines.append(line)
        elif edited:
            lines.append(edited.pop())
    return "\n".join(lines + edited[::-1])
