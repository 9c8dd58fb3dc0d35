"""Give a rule back the text that its last value has run on into."""

import re
from collections import defaultdict

from ruledex.document.tree import Paragraph
from ruledex.layout.measures import MOST, SEVERAL, SHORT_VALUE
from ruledex.layout.model import Line, Node, Pair
from ruledex.layout.values import plain_value
from ruledex.text.phrases import ends_sentence, word_count

_BEFORE_CAPITAL = re.compile(r"\.? (?=[A-ZÀ-Ý](?:[a-zà-ÿ']| [a-z]))")
_REACH = 80  # characters


def cut_overruns(root: Node) -> None:
    """`Durée : 1 tour La cible tombe…`, where the other values under that label are short."""
    lines: defaultdict[str, list[Line]] = defaultdict(list)
    for node in root.walk():
        for line in node.lines() if node.role == "name" else ():
            if line.role == "field" and line.paragraph and line.values and not line.rest:
                lines[line.values[-1].label].append(line)
    for own in lines.values():
        texts = [plain_value(line.values[-1]) for line in own]
        short = [text.rstrip(".") for text in texts if word_count(text) <= SHORT_VALUE]
        if len(short) >= max(2 * SEVERAL, MOST * len(own)):
            known = set(short)
            for line, text in zip(own, texts, strict=True):
                if runs_on(text):
                    _cut(line, known)


def runs_on(value: str) -> bool:
    """Whether a value reads as prose. That is odd only under a label of short values."""
    return word_count(value) > 2 * SHORT_VALUE and ends_sentence(value)


def _cut(line: Line, known: set[str]) -> None:
    """Cut after the longest opening that is another rule's whole value."""
    label, (value, *others) = line.values[-1]
    if others or not isinstance(value, Paragraph):
        return
    text = value.text
    ends = [
        x
        for x in _BEFORE_CAPITAL.finditer(text.plain, 0, _REACH)
        if text.plain[: x.start()] in known
    ]
    if ends:
        own = value._replace(text=text.cut(0, ends[-1].start()))
        line.values[-1], line.rest = Pair(label, (own,)), text.cut(ends[-1].end())
        line.reasons += ("its value ends where the same value does in another rule",)
