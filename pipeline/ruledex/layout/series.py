"""Find names and subtitles by what repeats around them, in a series of rules set alike."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ruledex.core.words import shorten, slug
from ruledex.document.rich import BOLD
from ruledex.document.tree import Furniture, Heading, Paragraph, Table
from ruledex.layout.headings import could_be_title, make_title, unmake_title
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import BARE_TITLE, LONE_TITLE, MOST, NEARLY_ALL, SEVERAL
from ruledex.layout.model import Line
from ruledex.layout.wording import are_values, is_set_off, title_text
from ruledex.text.phrases import ends_sentence, is_listed, is_title, without_brackets

_REACH = 3  # lines between a name and its first value: a subtitle, a line of flavour


def name_by_label(lines: list[Line]) -> Iterator[Furniture]:
    """`Nom : Dague`, or any one label that opens every card, gives the card its name."""
    found: defaultdict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.paragraph and line.is_sure and line.label and not line.marker and not line.fixed:
            name = line.label.body.plain
            is_name = name[:1].isupper() and is_title(name, BARE_TITLE) and ":" not in name
            if is_name and line.text.plain[0].isalpha():
                found[line.label.name.plain].append(at)
    for label, places in found.items():
        for line in (lines[at] for at in places) if _open_cards(label, places, lines) else ():
            assert line.label
            line.block = line.heading = Heading(line.label.body, line.block.position, None)
            line.look, line.label, line.values = line.look._replace(style=label), None, []
            line.is_sure = False
            line.reasons += (f"the label «{label}» opens every card",)
            yield Furniture("label", label, line.block.position)


def _open_cards(label: str, places: list[int], lines: list[Line]) -> bool:
    if is_listed(label, "name_columns"):
        return len(places) > 1
    distinct = len({lines[at].text.plain for at in places})
    if is_listed(label, "field_labels") or is_listed(label, "remarks") or distinct < SEVERAL:
        return False
    opening = sum(_opens_block(lines, at) for at in places)
    return min(distinct, opening) >= NEARLY_ALL * len(places)


def _opens_block(lines: list[Line], at: int) -> bool:
    """First of several lines set together, with no name right above them."""
    line, below = lines[at], lines[at + 1 : at + 2]
    if line.label and line.text.lead(BOLD) > len(line.label.name.plain) + SEVERAL:
        # In bold as a title is, value and all, over a text.
        return any(ends_sentence(x.text.plain) and not x.is_sure for x in below)
    above = lines[at - 1].text.plain if at > 1 else ""
    is_named = ":" not in above and is_title(above)
    return at + 1 < len(lines) and lines[at + 1].tight and not lines[at].tight and not is_named


def find_subtitles(lines: list[Line]) -> None:
    """A look that comes once under each title of another look is no title, but its subtitle."""
    counts = Counter(line.look for line in lines if line.heading)
    pairs: defaultdict[tuple[Lettering, Lettering], list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        for other in range(at + 1, min(at + _REACH, len(lines))) if line.heading else ():
            if lines[other].heading:
                if other == at + 1 or are_values(lines[other + 1 : other + 3]):
                    pairs[line.look, lines[other].look].append(other)
                break
    for (above, look), places in pairs.items():
        is_paired = len(places) >= max(SEVERAL, NEARLY_ALL * counts[look], counts[above] / 3)
        if above != look and is_paired and _are_classes(lines, places, look):
            for at in places:
                if not lines[at].fixed:
                    unmake_title(lines[at], "one such line comes under each name")
                    lines[at].decide("subtitle", "it classes the name above it", "name")


def find_kickers(lines: list[Line]) -> None:
    """A class such as `Feu de rang 2` right before each name belongs to the card above or below."""
    places: defaultdict[Lettering, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.heading and not line.fixed:
            places[line.look].append(at)
    for look, found in places.items():
        under = Counter(
            lines[at + 1].look for at in found if at + 1 < len(lines) and lines[at + 1].heading
        )
        name_look, count = under.most_common(1)[0] if under else (look, 0)
        names = places.get(name_look, [])
        is_paired = name_look != look and count >= max(
            SEVERAL, NEARLY_ALL * max(len(names), len(found))
        )
        forms = {slug(lines[at].text.plain).strip("0123456789") for at in found}
        if not is_paired or len(forms) > MOST * len(found):
            continue
        for at in found:
            unmake_title(lines[at], "one such line goes with each name")
            lines[at].decide("subtitle", "it classes the rule on its card", "section")
            if found[0] < names[0] and at + 1 < len(lines) and lines[at + 1].look == name_look:
                lines[at], lines[at + 1] = lines[at + 1], lines[at]


def join_continued(lines: list[Line]) -> Iterator[Furniture]:
    """A name printed again over the rest of its text, as on a second card, starts no new rule."""
    last: int | None = None
    for at, line in enumerate(lines[:-1]):
        if not line.heading or line.fixed:
            continue
        first = lines[last] if last is not None else line
        is_again = first is not line and _bare(first) == _bare(line) and first.look == line.look
        if (
            is_again
            and last is not None
            and _has_values(lines, last)
            and not _has_values(lines, at)
        ):
            line.heading = None
            line.decide("ignore", "it repeats the name above", "name")
            yield Furniture("header", line.text.plain, line.block.position)
        else:
            last = at


def _bare(line: Line) -> str:
    return slug(without_brackets(line.text.plain))


def _has_values(lines: list[Line], title: int) -> bool:
    return any(are_values([line]) for line in lines[title + 1 : title + _REACH])


def _are_classes(lines: list[Line], places: list[int], look: Lettering) -> bool:
    """Whether the lines say what kind of rule this is (`Mage 2, Feu`), rather than head a text."""
    texts = [lines[at].text.plain for at in places]
    figures = sum(any(char.isdigit() or char in ",|/•" for char in text) for text in texts)
    valued = sum(are_values(lines[at + 1 : at + 2]) for at in places)
    if figures >= MOST * len(texts):
        return not look.level or valued >= MOST * len(places)
    distinct = len(set(texts))
    is_faint = look.italic and not look.bold
    return not look.level and distinct > 1 and (is_faint or distinct <= MOST * len(texts))


def find_missing_names(lines: list[Line]) -> None:
    """Where the values that open every rule come twice under one title, a name stands between."""
    keys = [_key(line) for line in lines]
    counts = Counter(filter(None, keys))
    recurs = [counts[key] > 1 for key in keys]
    openings: defaultdict[str, list[int]] = defaultdict(list)
    for at, key in enumerate(keys):
        if recurs[at] and not (at and recurs[at - 1] and lines[at - 1].values):
            openings[key].append(at)
    titles = [at for at, line in enumerate(lines) if line.heading]
    for key, places in sorted(openings.items(), key=lambda item: -len(item[1])):
        if len(places) > 1 and len(places) >= NEARLY_ALL * counts[key]:
            _name_series(lines, places, recurs, titles)
            for at in {max(at - back, 0) for at in places for back in range(1, _REACH + 1)}:
                if lines[at].heading and _last_title(titles, at + 1) != at:
                    insort(titles, at)


def _last_title(titles: list[int], before: int) -> int:
    """The place of the nearest title above a line; -1 if there is none."""
    index = bisect_left(titles, before)
    return titles[index - 1] if index else -1


def raise_lone_subtitles(lines: list[Line]) -> None:
    """Two bare lines over values, where other cards have one, are a title and the first card."""
    single, double = 0, []
    for title, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        if title.heading and not title.look.level and not is_set_off(title.text):
            single += are_values([line])
            is_bare = _could_name(line) and line.look == title.look and not line.marker
            if is_bare and is_title(line.text.plain, SEVERAL) and are_values([below]):
                double += [] if any(map(str.isdigit, line.text.plain)) else [line]
    for line in double if len(double) <= single else ():
        make_title(line, "the other rules have their name right over their values")


def _key(line: Line) -> str:
    """What a line has in common with the same line of another rule."""
    if isinstance(line.block, Table):
        first = line.block.rows[0]
        is_stats = len(line.block.rows) == 2 and len(first.cells) >= SEVERAL
        return " ".join(cell.text.plain for cell in first.cells) if is_stats else ""
    if line.heading or not line.values:
        return ""
    is_weak = line.label is not None and not line.is_sure and line.label.style != "bold"
    return "" if is_weak else slug(next((v.label for v in line.values if v.label), ""))


def _name_series(
    lines: list[Line], places: list[int], recurs: list[bool], titles: list[int]
) -> None:
    """`places` are those of one label, which opens the values of each rule."""
    titled: Counter[tuple[int, Lettering]] = Counter()
    untitled = []
    for before, at in pairwise([-1, *places]):
        top = last if (last := _last_title(titles, at)) > before else None
        if top is not None and at - top <= _REACH:
            titled[at - top, lines[top].look] += 1
        elif not any(lines[i].is_sure and not recurs[i] for i in range(max(at - 2, 0), at)):
            untitled.append((at, top is None and before >= 0))
    if not untitled:
        return
    (distance, look), count = titled.most_common(1)[0] if titled else ((0, None), 0)
    if count >= max(1, len(untitled)):
        for at in (at - distance for at, is_repeat in untitled if is_repeat and at >= distance):
            if _could_name(lines[at]) and look:
                make_title(lines[at], f"it stands where {count} other rules have their name")
                lines[at].look = look
                quoted = shorten(lines[at].text.plain)
                lines[at].hesitate("text", f"«{quoted}» is read as a name, but not set like one")
    elif any(is_repeat for _, is_repeat in untitled):
        _name_by_place(lines, [at for at, _ in untitled])


def _name_by_place(lines: list[Line], places: list[int]) -> None:
    """No rule of the series has a title: its names are the first of the short lines above."""
    best: list[Line] = []
    for distance in range(1, _REACH + 1):
        found = [lines[at - distance] for at in places if at >= distance]
        names = [line for line in found if _could_name(line)]
        distinct = len({line.text.plain for line in names})
        if distinct >= max(2, NEARLY_ALL * len(places)):
            best = names
        elif best and len(names) < NEARLY_ALL * len(places):
            break
    for line in best:
        make_title(line, f"such a line opens each of {len(places)} series of values")


def _could_name(line: Line) -> bool:
    text = title_text(line)
    if not line.paragraph or line.fixed or line.is_sure or line.role == "subtitle":
        return False
    if line.is_known or (line.values and not line.label):
        return False
    is_sentence = ends_sentence(text) and not is_title(text, LONE_TITLE)
    return could_be_title(line) and not text[0].islower() and not is_sentence and text[-1] != "."


def find_rule_footers(lines: list[Line]) -> Iterator[Furniture]:
    """`Haut de page`, right before nearly every title of a look, is no part of any rule."""
    before: defaultdict[Lettering, list[Line]] = defaultdict(list)
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        # Before a figure in large type, it would be that figure's label.
        if line.heading and not below.heading and not is_listed(above.text.plain, "field_labels"):
            before[line.look].append(above)
    for own in before.values():
        bare = [x for x in own if x.paragraph and not (x.values or x.fixed or x.marker)]
        for text, count in Counter(x.text.plain for x in bare).most_common(1):
            if count >= max(2 * SEVERAL, NEARLY_ALL * len(own)) and is_title(text, SEVERAL + 1):
                for line in (x for x in bare if x.text.plain == text and x.role != "ignore"):
                    line.decide("ignore", "it comes before every title")
                    yield Furniture("footer", text, line.block.position)


def find_separators(lines: list[Line]) -> Iterator[Furniture]:
    """In a text with no titles, a line that ends every card shows where the next one starts."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        is_bare = isinstance(line.block, Paragraph) and not (line.values and not line.label)
        if is_bare and is_title(line.text.plain) and not line.is_sure:
            places[line.text.plain].append(at)
    for found in places.values():
        ends_last = found[-1] == len(lines) - 1
        if len(found) <= SEVERAL or not ends_last:
            continue
        names = [lines[at + 1] for at in (-1, *found[:-1])]
        worded = {line.text.plain for line in names if line.heading or _could_name(line)}
        is_typeset = any(line.look != names[0].look for line in lines if line.heading) and (
            names[0].look != lines[found[0]].look
        )
        if len(worded) < NEARLY_ALL * len(names) or is_typeset:
            continue
        firsts = set(names)
        for line in lines:
            if line in firsts and not line.heading and _could_name(line):
                make_title(line, "it follows the line that ends every card")
            elif line.heading and line not in firsts and not (line.fixed or line.look.level):
                unmake_title(line, "it is inside a card")
        for at in found:
            lines[at].decide("ignore", "it ends every card")
            yield Furniture("footer", lines[at].text.plain, lines[at].block.position)
