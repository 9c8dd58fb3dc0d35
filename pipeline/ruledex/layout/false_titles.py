"""Take back the titles that their neighbours show to be an aside, a label or a list."""

import re
from collections import Counter
from itertools import groupby

from ruledex.layout.headings import unmake_title
from ruledex.layout.measures import (
    SEVERAL,
)
from ruledex.layout.model import Line
from ruledex.text.phrases import is_listed

_ASIDE = re.compile(r"(?:\([^()]*\) ?|\[[^][]*\] ?)+")


def drop_false_titles(lines: list[Line]) -> None:
    _drop_asides(lines)
    _drop_labels(lines)
    _drop_lists(lines)


def _drop_asides(lines: list[Line]) -> None:
    """Words in brackets, or `IMPORTANT` over a remark in several rules, start nothing new."""
    titles = [line for line in lines if line.heading and not (line.fixed or line.look.level)]
    remarks = [line for line in titles if is_listed(line.text.plain, "remarks")]
    for line in remarks if len(remarks) >= SEVERAL else ():
        unmake_title(line, "it only opens a remark")
    for line in titles:
        if _ASIDE.fullmatch(line.text.plain):
            unmake_title(line, "it is all in brackets")


def _drop_labels(lines: list[Line]) -> None:
    """`Deux au choix :`, set as the labels are, heads the list under it as they do."""
    labels = Counter(x.look._replace(capitals=False) for x in lines if x.is_known and not x.heading)
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        is_label = line.heading and line.text.plain.endswith(":") and not line.fixed
        is_alike = is_label and labels[line.look._replace(capitals=False)] > 2 * SEVERAL
        if is_alike and (above.marker or line.is_known) and below.marker and not below.is_sure:
            unmake_title(line, "it is set as the labels are, and announces a list")


def _drop_lists(lines: list[Line]) -> None:
    """Several titles of one look, one right under the other, are a list."""
    for look, group in groupby(lines, lambda line: line.heading and not line.fixed and line.look):
        run = list(group)
        if look and not look.level and len(run) > SEVERAL:
            for line in run[:-1]:
                unmake_title(line, "it is one of a list of lines set alike")
