"""Find titles in ordinary type, by the place that they share with others."""

from collections import defaultdict
from itertools import pairwise

from ruledex.document.tree import Paragraph
from ruledex.layout.headings import could_be_title, make_title
from ruledex.layout.measures import BARE_TITLE, MOST, NEARLY_ALL, SEVERAL
from ruledex.layout.model import Line
from ruledex.layout.wording import starts_block
from ruledex.text.phrases import ends_sentence, is_title, word_count


def find_placed_titles(lines: list[Line], settled: set[Line]) -> None:
    """In ordinary type a title's look is its place, so a long name among its like is a name."""
    forms: defaultdict[object, list[int]] = defaultdict(list)
    for at, (line, below) in enumerate(pairwise(lines)):
        text = line.text.plain
        is_open = isinstance(line.block, Paragraph) and not line.fixed and line not in settled
        if not is_open or line.marker or line.depth or (line.label and line.label.sure):
            continue
        if not could_be_title(line) or ends_sentence(text) or not text[0].isupper() or line.values:
            continue
        if below.paragraph and starts_block(line, lines[at - 1] if at else None):
            long = word_count(below.text.plain) > BARE_TITLE or ends_sentence(below.text.plain)
            kind = "values" if below.is_sure else "prose" if long and not below.marker else ""
            if kind:
                forms[line.look, line.tight, below.tight, text.endswith(":"), kind].append(at)
    for places in forms.values():
        members = [lines[at] for at in places]
        titles = sum(line.heading is not None for line in members)
        if titles > 1 and titles >= MOST * len(members):
            for line in members:
                if not line.heading:
                    make_title(line, f"it is placed as {titles} other titles are")
        else:
            _at_intervals(places, lines)


def _at_intervals(places: list[int], lines: list[Line]) -> None:
    """A word or two over a sentence, every few lines for a long while, are a list of rules."""
    short = [at for at in places if _is_word_or_two(lines[at]) and not lines[at - 1].heading]
    runs: list[list[int]] = []
    for at in short:
        if not runs or at - runs[-1][-1] > 2 * SEVERAL:
            runs.append([])
        runs[-1].append(at)
    for run in runs:
        if len({lines[at].text.plain for at in run}) >= max(2 * SEVERAL, NEARLY_ALL * len(run)):
            first = run[0] - (run[1] - run[0])
            opens = first >= 0 and _is_word_or_two(lines[first])
            for at in [first, *run] if opens else run:
                make_title(lines[at], f"such a line opens each of {len(run)} short texts")


def _is_word_or_two(line: Line) -> bool:
    text = line.text.plain
    return bool(line.paragraph) and not line.fixed and is_title(text, SEVERAL) and ":" not in text
