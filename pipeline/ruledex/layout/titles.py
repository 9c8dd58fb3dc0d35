"""Decide which lines are titles: once for each look, and by their words where the look is mute."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ruledex.core.words import slug
from ruledex.document.rich import join
from ruledex.document.tree import Group, Paragraph, Table
from ruledex.layout.false_titles import drop_false_titles
from ruledex.layout.headings import LONGEST_TITLE, could_be_title, make_title, unmake_title
from ruledex.layout.looks import Lettering, Looks
from ruledex.layout.measures import (
    LIKE_TITLE,
    LONE_TITLE,
    MOST,
    NEARLY_ALL,
    SEVERAL,
    SHORT_VALUE,
)
from ruledex.layout.mending.numbering import is_lettered, without_numbering
from ruledex.layout.model import Line
from ruledex.layout.placed_titles import find_placed_titles
from ruledex.layout.wording import is_lone_title, is_statistic, title_text
from ruledex.text.labels import EMPHASISED
from ruledex.text.phrases import ends_sentence, is_listed, is_title, word_count

_AHEAD = 4  # lines in which to look for the text that a title stands out from


def find_titles(lines: list[Line], looks: Looks) -> None:
    """Set `heading` on the lines that are titles."""
    for line in lines:
        if line.heading and len(line.text.plain) > LONGEST_TITLE:
            unmake_title(line, "it is marked as a heading, but is a whole paragraph")
        elif line.heading:
            line.heading = without_numbering(line.heading)
            line.reasons += ("the file marks it as a heading",)
    settled = _by_look(lines, looks)
    _by_wording(lines, settled)
    find_placed_titles(lines, settled)
    drop_false_titles(lines)
    _join_wrapped(lines, looks)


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
            is_figure = not _heads_something(lines, at) or (
                are_values and not _heads_prose(lines, at)
            )
            is_field = (labels[_unnumbered(name)] > 1 and is_figure) or is_listed(
                name, "field_labels"
            )
            face = line.look.face
            is_display = face.underlined or (line.look.bold and face.font != looks.body.face.font)
            if is_field or (contrast < 3 and not is_display):
                continue
        is_item = (
            _is_list_item(lines, at, looks) or is_statistic(line.text.plain) or _is_value(lines, at)
        )
        if contrast == 3 or not (is_item or is_listed(title_text(line), "remarks")):
            yield at


def _heads_prose(lines: list[Line], at: int) -> bool:
    """Whether a line with no figure after its colon stands right over a paragraph."""
    has_figure = any(map(str.isdigit, lines[at].text.plain.partition(":")[2]))
    below = lines[at + 1 : at + 2]
    return not has_figure and any(
        not (x.marker or x.is_sure) and ends_sentence(x.text.plain) for x in below
    )


def _is_list_item(lines: list[Line], at: int, looks: Looks) -> bool:
    """Before a title in a font of its own, over a paragraph, a bullet is only an ornament."""
    is_display = lines[at].look.face.font != looks.body.face.font
    heads = any(not x.marker and ends_sentence(x.text.plain) for x in lines[at + 1 : at + 2])
    return lines[at].marker == "-" and not (is_display and heads)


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
