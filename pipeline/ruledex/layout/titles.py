"""Decide which lines are titles: once for each look, and by their words where the look is mute."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from ruledex.core.words import slug
from ruledex.document.rich import join
from ruledex.document.tree import Group, Heading, Paragraph, Table
from ruledex.layout.looks import Lettering, Looks
from ruledex.layout.measures import (
    BARE_TITLE,
    LIKE_TITLE,
    LONE_TITLE,
    MOST,
    NEARLY_ALL,
    SEVERAL,
    SHORT_VALUE,
)
from ruledex.layout.mending.numbering import is_lettered, without_numbering
from ruledex.layout.model import Line
from ruledex.layout.wording import is_lone_title, is_statistic, starts_block, title_text
from ruledex.text.labels import EMPHASISED
from ruledex.text.phrases import ends_sentence, is_listed, is_title, runs_on, word_count

_LONGEST = 200  # characters; a style says "heading" even of a long line, but not of a paragraph
_ASIDE = re.compile(r"(?:\([^()]*\) ?|\[[^][]*\] ?)+")
_AHEAD = 4  # lines in which to look for the text that a title stands out from


def find_titles(lines: list[Line], looks: Looks) -> None:
    """Set `heading` on the lines that are titles."""
    for line in lines:
        if line.heading and len(line.text.plain) > _LONGEST:
            unmake_title(line, "it is marked as a heading, but is a whole paragraph")
        elif line.heading:
            line.heading = without_numbering(line.heading)
            line.reasons += ("the file marks it as a heading",)
    settled = _by_look(lines, looks)
    _by_wording(lines, settled)
    _like_the_others(lines, settled)
    _drop_asides(lines)
    _drop_labels(lines)
    _drop_lists(lines)
    _join_wrapped(lines, looks)


def make_title(line: Line, reason: str) -> None:
    assert isinstance(line.block, Paragraph)
    text = line.text.cut(0, len(title_text(line)) or None)
    heading = Heading(text, line.block.position, None, line.marker.strip("-"), look=line.block.look)
    line.heading = without_numbering(heading)
    line.reasons += (reason,)


def unmake_title(line: Line, reason: str) -> None:
    if isinstance(heading := line.block, Heading):
        line.block = Paragraph(heading.text, heading.position, look=heading.look)
    line.heading = None
    line.reasons += (reason,)


def could_be_title(line: Line) -> bool:
    """Whether nothing in its words forbids it, for a line that is set as titles are."""
    text = title_text(line)
    if not 0 < len(text) <= _LONGEST or not any(map(str.isalpha, text)):
        return False
    stops = text.endswith((",", ";")) or (text.endswith(".") and word_count(text) > 2)
    return word_count(text) <= LIKE_TITLE and not stops and not runs_on(text)


def _by_look(lines: list[Line], looks: Looks) -> set[Line]:
    """Decide the looks that stand out from the text, and give the lines that this settles."""
    groups: defaultdict[Lettering, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.paragraph and not line.fixed and _is_one_phrase(line, looks):
            look = looks.opening(line.paragraph)
            if look != looks.body or line.paragraph.look.outline:
                # Type that is larger makes a look whatever its case.
                groups[look._replace(capitals=False) if _is_large(look, looks) else look].append(at)
    settled: set[Line] = set()
    for look, places in groups.items():
        members = [lines[at] for at in places]
        contrasts = sorted(_contrast(lines, at, looks) for at in places)
        contrast = contrasts[len(contrasts) // 2]
        worded = [at for at in places if could_be_title(lines[at])]
        if contrast == 3 and len(worded) >= MOST * len(places):
            settled.update(members)
        elif not _are_titles(lines, places, worded, contrast):
            worded = [at for at in worded if _is_lone_apart(lines, at, looks)]
        for at in _without_values(lines, worded, contrast, looks):
            lines[at].look = look
            make_title(
                lines[at], f"{len(worded)} of the {len(places)} lines in «{look}» are titles"
            )
    return settled


def _is_large(look: Lettering, looks: Looks) -> bool:
    return looks.contrast(look, looks.body) == 3


def _is_one_phrase(line: Line, looks: Looks) -> bool:
    """Whether the look of its opening is the whole line's, but for a few words after a name."""
    assert line.paragraph
    label = line.label
    if label is None or not label.body or label.style not in EMPHASISED:
        opening, main = line.look, looks.main(line.paragraph)
        is_short = word_count(line.text.plain) <= LONE_TITLE and not ends_sentence(line.text.plain)
        return is_short or opening[:3] == main[:3]
    body = label.body.plain
    is_aside = word_count(body) <= SHORT_VALUE and not ends_sentence(body)
    return is_aside and (_is_large(line.look, looks) or (label.style == "faced" and not label.sure))


def _contrast(lines: list[Line], at: int, looks: Looks) -> int:
    """How much a line stands out from the text below it, or else from the document's."""
    line = lines[at]
    assert line.paragraph
    if line.paragraph.look.outline:
        return 3
    look = looks.opening(line.paragraph)
    below = (other.paragraph for other in lines[at + 1 : at + 1 + _AHEAD])
    prose = (p for p in below if p and word_count(p.text.plain) > SHORT_VALUE)
    text = next((main for p in prose if (main := looks.main(p))[:3] != look[:3]), looks.body)
    if text.bold or text.capitals or _is_large(text, looks):
        text = looks.body
    contrast = looks.contrast(look, text)
    # Over small print, a line that is no larger than the document's text is not large type.
    return contrast if contrast < 3 or _is_large(look, looks) else _same_size(look, text, looks)


def _same_size(look: Lettering, text: Lettering, looks: Looks) -> int:
    return max(1, looks.contrast(look._replace(face=look.face._replace(size=text.face.size)), text))


def _are_titles(lines: list[Line], places: list[int], worded: list[int], contrast: int) -> bool:
    """Whether a look that is not larger than its text is the look of titles."""
    look = lines[places[0]].look
    if not contrast or len(worded) < max(SEVERAL, NEARLY_ALL * len(places)):
        return False
    if contrast > 1 and not (look.face.size or look.face.colour or look.face.underlined):
        return False  # bold and capitals alone are typed by hand, for many reasons
    under_titles = sum(at > 0 and lines[at - 1].look.level > 0 for at in places)
    if contrast == 1 and look.italic and under_titles * 2 > len(places):
        return False  # subtitles
    heading = [at for at in worded if _heads_something(lines, at)]
    sentences = sum(not is_title(title_text(lines[at]), LIKE_TITLE) for at in worded)
    lower = sum(title_text(lines[at])[0].islower() for at in worded)
    figures = sum(any(map(str.isdigit, _own_words(lines[at]))) for at in worded) * (contrast == 1)
    return len(heading) >= MOST * len(places) and max(sentences, lower, figures) * 2 < len(worded)


def _own_words(line: Line) -> str:
    """A line less what follows its name in another face."""
    return (line.label.name if line.label and line.label.style == "faced" else line.text).plain


def _heads_something(lines: list[Line], at: int) -> bool:
    below = lines[at + 1] if at + 1 < len(lines) else None
    if below is None or below.heading:
        return False
    return isinstance(below.block, Table | Group) or below.look != lines[at].look


def _is_lone_apart(lines: list[Line], at: int, looks: Looks) -> bool:
    """Whether one line of a rare or mixed look is a title, by its size or its type."""
    line, text = lines[at], title_text(lines[at])
    if not is_title(text, LONE_TITLE) or text[0].islower() or not _heads_something(lines, at):
        return False
    contrast, face, body = _contrast(lines, at, looks), line.look.face, looks.body.face
    if contrast == 3 or (contrast == 2 and (face.underlined or face.small_capitals)):
        return True
    is_display = face.font != body.font or face.colour != body.colour
    return (
        contrast > 0 and is_display and not line.tight and not line.look.italic and not line.marker
    )


def _without_values(
    lines: list[Line], places: list[int], contrast: int, looks: Looks
) -> Iterator[int]:
    """Leave out the lines that are labelled values, list items or remarks, though set as titles."""
    labelled = [(lines[at], label) for at in places if (label := lines[at].label) and label.sure]
    labels = Counter(_unnumbered(label.name.plain) for _, label in labelled)
    # `Faction : Nains` and `Faction : Elfes` are titles; with other labels or figures, values.
    figures = sum(any(map(str.isdigit, label.body.plain)) for _, label in labelled)
    are_values = sum(n > 1 for n in labels.values()) > 1 or figures * SEVERAL > len(labelled)
    for at in places:
        line, label = lines[at], lines[at].label
        if label and label.sure:
            name = label.name.plain
            is_figure = are_values or not _heads_something(lines, at)
            is_field = (labels[_unnumbered(name)] > 1 and is_figure) or is_listed(
                name, "field_labels"
            )
            face = line.look.face
            is_display = face.underlined or (line.look.bold and face.font != looks.body.face.font)
            if is_field or (contrast < 3 and not is_display):
                continue
        is_item = line.marker == "-" or is_statistic(line.text.plain) or _is_value(lines, at)
        if contrast == 3 or not (is_item or is_listed(title_text(line), "remarks")):
            yield at


def _unnumbered(label: str) -> str:
    """`Chapitre 1` and `Chapitre 2` are one label."""
    return slug(label).rstrip("0123456789-")


def _is_value(lines: list[Line], at: int) -> bool:
    """`**XP** 200`, or `Rang 2` right under a name, where other rules have that label too."""
    line = lines[at]
    if _is_open_label(lines, at) or (at > 0 and line.tight and _is_open_label(lines, at - 1)):
        return True
    if not (line.is_known and line.label and line.label.body):
        return False
    is_under_name = at > 0 and lines[at - 1].heading is not None
    return line.label.style in EMPHASISED or (is_under_name and not line.is_sure)


def _is_open_label(lines: list[Line], at: int) -> bool:
    """`ATOUTS :` in every rule, with its value set right under it."""
    line, below = lines[at], lines[at + 1 : at + 2]
    is_label = line.is_known and line.label is not None and not line.label.body
    return is_label and any(x.tight and not x.is_sure and not x.marker for x in below)


def _by_wording(lines: list[Line], settled: set[Line]) -> None:
    marked = sum(line.heading is not None for line in lines) > 1
    in_item = False
    for at, line in enumerate(lines):
        if line.paragraph and not line.fixed and line not in settled and len(line.text.plain) < 140:
            above = lines[at - 1] if at else None
            below = lines[at + 1 : at + 3]
            if is_lone_title(line, above, below, marked, in_item) and not _is_value(lines, at):
                make_title(line, "it is worded and placed as a title")
        if line.heading or isinstance(line.block, Group):
            in_item = line.heading is not None and is_lettered(line.heading.marker)


def _like_the_others(lines: list[Line], settled: set[Line]) -> None:
    """In ordinary type a title's look is its place, so a long name among its like is a name."""
    forms: defaultdict[object, list[Line]] = defaultdict(list)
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
                forms[line.look, line.tight, below.tight, text.endswith(":"), kind].append(line)
    places = {line: at for at, line in enumerate(lines)}
    for members in forms.values():
        titles = sum(line.heading is not None for line in members)
        if titles > 1 and titles >= MOST * len(members):
            for line in members:
                if not line.heading:
                    make_title(line, f"it is placed as {titles} other titles are")
        else:
            _at_intervals(members, places, lines)


def _at_intervals(members: list[Line], places: dict[Line, int], lines: list[Line]) -> None:
    """A word or two over a sentence, every few lines for a long while, are a list of rules."""
    short = [places[x] for x in members if _is_word_or_two(x) and not lines[places[x] - 1].heading]
    runs: list[list[int]] = []
    for at in short:
        is_next = runs and at - runs[-1][-1] <= 2 * SEVERAL
        runs += [] if is_next else [[]]
        runs[-1].append(at)
    for run in runs:
        if len({lines[at].text.plain for at in run}) >= max(2 * SEVERAL, NEARLY_ALL * len(run)):
            first = run[0] - (run[1] - run[0])
            opens = first >= 0 and _is_word_or_two(lines[first])
            for at in [first] * opens + run:
                make_title(lines[at], f"such a line opens each of {len(run)} short texts")


def _is_word_or_two(line: Line) -> bool:
    text = line.text.plain
    return bool(line.paragraph) and not line.fixed and is_title(text, SEVERAL) and ":" not in text


def _join_wrapped(lines: list[Line], looks: Looks) -> None:
    """A title in type of its own that touches another of that type is the rest of it."""
    done: list[Line] = []
    for line in lines:
        above = done[-1] if done else line
        is_typeset = line.look.face.size and line.look.face != looks.body.face
        is_rest = line.heading and above.heading and above is not line and above.look == line.look
        if (
            is_rest
            and is_typeset
            and line.tight
            and isinstance(above.block, Paragraph)
            and not (line.marker or line.fixed or above.fixed)
        ):
            position = above.block.position.through(line.block.position)
            above.block = above.block._replace(
                text=join([above.text, line.text]), position=position
            )
            make_title(above, "it is wrapped over two lines")
        else:
            done.append(line)
    lines[:] = done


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
