"""Lines of plain text that may hold inline tags, entities and emphasis typed with stars."""

import re
from collections.abc import Iterable

from ruledex.document.looks import NO_FACE
from ruledex.document.rich import Rich
from ruledex.document.spans import ASIDE, Piece, faced, plain
from ruledex.readers.markup.css import declarations, emphasised
from ruledex.readers.markup.emphasis import LITERAL, apply_emphasis
from ruledex.readers.markup.tags import (
    BLOCKS,
    STYLES,
    TAG,
    VOID,
    attributes,
    is_tag,
    without_entities,
)

_TAG = re.compile(TAG)
_ESCAPED = re.compile(r"\\([*_])")
_DEEPEST = 20


def has_markup(text: str) -> bool:
    return "<" in text or "*" in text or "&" in text or "_" in text


def has_blocks(text: str) -> bool:
    """Whether the text holds tags such as <p>, <li> or <br>, which `read_line` cannot take."""
    return "<" in text and any(
        found[2].lower() in BLOCKS and is_tag(found[2].lower(), found[3])
        for found in _TAG.finditer(text)
    )


def has_html(text: str) -> bool:
    """Whether the text holds a well-known tag or an entity."""
    if "&" in text and without_entities(text) != text:
        return True
    return "<" in text and any(is_tag(found[2].lower(), found[3]) for found in _TAG.finditer(text))


def read_line(text: str) -> Rich:
    return faced(_spans(text)) if has_markup(text) else plain(text)


def read_lines(lines: list[str]) -> list[Rich]:
    """Lines that follow each other: emphasis may start on one and end on another."""
    if len(lines) == 1 or not any(map(has_markup, lines)):
        return list(map(read_line, lines))
    return [faced(line) for line in split_lines(_spans("\n".join(lines)))]


def split_lines(spans: Iterable[Piece]) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    for span in spans:
        if "\n" in span[0]:
            first, *others = span[0].split("\n")
            lines[-1].append((first, *span[1:]))
            lines += ([(other, *span[1:])] for other in others)
        else:
            lines[-1].append(span)
    return lines


def _spans(text: str) -> list[Piece]:
    spans = _tagged(text) if "<" in text else [(text, 0, NO_FACE)]
    if "&" in text:
        spans = [(without_entities(part), style, face) for part, style, face in spans]
    if "*" not in text and "_" not in text:
        return spans
    if "\\" in text:
        spans = [
            (piece, style | LITERAL * (index % 2), face)
            for part, style, face in spans
            for index, piece in enumerate(_ESCAPED.split(part))
        ]
    return apply_emphasis(spans)


def _tagged(text: str) -> list[Piece]:
    spans: list[Piece] = []
    opened: list[tuple[str, int]] = []  # each open tag, with the style outside it
    done = style = 0
    for found in _TAG.finditer(text):
        closing, name, rest = found.groups()
        name = name.lower()
        if not is_tag(name, rest) or "\n" in rest:
            continue
        spans.append((text[done : found.start()], style, NO_FACE))
        done = found.end()
        if closing:
            for depth in range(len(opened) - 1, -1, -1):
                if opened[depth][0] == name:
                    style = opened[depth][1]
                    del opened[depth:]
                    break
        elif name not in VOID and len(opened) < _DEEPEST:
            opened.append((name, style))
            style |= STYLES.get(name, 0)
            if "float" in rest:
                spans.append((*ASIDE, NO_FACE))
            if rest:
                style = emphasised(style, declarations(attributes(rest).get("style", "")))
    spans.append((text[done:], style, NO_FACE))
    return spans
