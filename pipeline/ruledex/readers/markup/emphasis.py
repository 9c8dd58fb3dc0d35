"""Emphasis typed with stars or underscores, read the way its author meant it.

Markdown's own rules are both too strict (`**Parade : **x` is not bold) and too eager
(`niv*2 + For*3` loses its stars).
"""

import re
from collections.abc import Iterator

from ruledex.document.rich import BOLD, ITALIC
from ruledex.document.spans import Piece

# A style flag that never leaves the readers: escaped text or code, where a star is a star.
LITERAL = 8

_DELIMITER = re.compile(r"\*+|_+")
_Cut = tuple[int, int, int]  # a delimiter's start and end, and the style that it switches


def apply_emphasis(spans: list[Piece]) -> list[Piece]:
    """The same spans, with each pair of delimiters turned into a style."""
    text = "".join([_masked(part) if style & LITERAL else part for part, style, _ in spans])
    cuts = sorted(_pairs(text), reverse=True) if "*" in text or "_" in text else []
    if not cuts:
        return [(part, style & ~LITERAL, face) for part, style, face in spans]
    result: list[Piece] = []
    offset = active = 0
    for part, style, face in spans:
        style &= ~LITERAL
        done = 0
        while cuts and cuts[-1][0] < offset + len(part):
            start, end, switch = cuts.pop()
            result.append((part[done : start - offset], style | active, face))
            done = end - offset
            active ^= switch
        result.append((part[done:], style | active, face))
        offset += len(part)
    return result


def _masked(text: str) -> str:
    return text.replace("*", ".").replace("_", ".")


def _pairs(text: str) -> Iterator[_Cut]:
    opened: dict[tuple[str, int], tuple[int, int]] = {}
    for run in _DELIMITER.finditer(text):
        at, end = run.span()
        sign = text[at]
        before = text[at - 1] if at else " "
        after = text[end : end + 1] or " "
        if sign == "_" and before.isalnum() and after.isalnum():
            continue
        for style, size in ((BOLD, 2), (ITALIC, 1)):
            opener = opened.get((sign, style))
            fits = end - at >= size and (style == BOLD or (end - at) % 2 == 1)
            if opener and fits and _closes(text, opener, run.start(), after, style):
                del opened[sign, style]
                size = max(size, min(opener[1] - opener[0], end - at))
                yield (*opener, style)
                yield (at, at + size, style)
                at += size
        if sign == "*" and end - run.start() == 4 and at < end:
            # Converters close bold and open it again inside a name, or write it twice over.
            if end - at == 2 or (end - at == 4 and after.isalpha() and not before.isalnum()):
                opened[sign, BOLD] = (at, end)
            continue
        for style, size in ((ITALIC, 1), (BOLD, 2)):
            fits = end - at in ((1, 3) if style == ITALIC else (2,))
            if fits and _opens(before, after, style, at > run.start(), sign):
                opened[sign, style] = (at, at + size)
                at += size


def _opens(before: str, after: str, style: int, follows_closer: bool, sign: str) -> bool:
    if style == ITALIC or sign == "_":
        return not after.isspace() and (follows_closer or not before.isalnum())
    if after.isspace():
        return before.isspace()
    return follows_closer or not before.isalnum() or after.isalpha() or after in ":("


def _closes(text: str, opener: tuple[int, int], at: int, after: str, style: int) -> bool:
    before = text[at - 1]
    if style == ITALIC:
        if before.isspace():
            return text[at - 2] in ":." and (text[at - 2] == ":" or after.isspace())
        return not (after.isdigit() and before.isalnum())
    if before == "\n" and after.isalpha():
        return False  # it opens the name on the next line
    if not text[opener[1]].isspace():
        return True
    # `** note` is more often a note mark: it needs a closer that is sure, and near.
    near = at - opener[1] < 120 and "\n" not in text[opener[1] : at]
    return near and bool(text[opener[1] : at].strip()) and not (before == " " and after.isalnum())
