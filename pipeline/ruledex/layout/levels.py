"""Give a level to the titles that have none, from their size, look, numbering and words."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise, takewhile

from ruledex.core.words import slug, words
from ruledex.document.tree import Group, Table
from ruledex.layout.looks import Lettering, Looks
from ruledex.layout.measures import MOST, SAME_SIZE, SEVERAL
from ruledex.layout.mending.numbering import is_lettered
from ruledex.layout.model import Line
from ruledex.text.labels import has_short_value
from ruledex.text.phrases import is_capitals

# A style that is named by its level, as `Heading-2` is in a page that InDesign exports.
_RANKED = re.compile(r"(.*(?:head|titre|title)\D{0,5})(\d)", re.IGNORECASE)
_ALPHABET = 10  # letters that are titles


@dataclass(slots=True)
class _Open:
    """A title whose section is still open. Titles of one `style` are peers."""

    index: int
    look: Lettering
    style: str
    words: list[str]
    outline: int = 0
    bare: bool = False  # another title follows it at once
    labelled: bool = False  # labelled values follow it
    recurs: bool = False  # it comes back under each of the titles that are set like it
    level: int = 0
    extends: bool = False
    has_table: bool = False
    is_leaf: bool = True


def nest_titles(lines: list[Line], looks: Looks) -> None:
    """Set the level of every title, and of the titled tables that end a section."""
    nesting = _Nesting(lines, looks)
    stack: list[_Open] = []
    for index, line in enumerate(lines):
        if line.heading:
            title = nesting.describe(index)
            del stack[nesting.depth(title, stack) :]
            if stack and nesting.is_other_letter(stack[-1], title):
                stack.pop()
            for other in stack[-1:]:
                other.is_leaf = False
            title.level = len(stack) + 1
            line.heading = line.heading._replace(level=title.level)
            stack.append(title)
        elif isinstance(line.block, Group):
            if (depth := _group_depth(line.block, stack)) is not None:
                line.block = line.block._replace(level=depth + 1)
                del stack[depth:]
        elif isinstance(line.block, Table) and stack:
            stack[-1].has_table = True


class _Nesting:
    """What the whole document says of the order of its titles."""

    def __init__(self, lines: list[Line], looks: Looks) -> None:
        self._lines, self._looks = lines, looks
        self._recurring = _recurring(lines)
        self._over = Counter(
            (_rank(a.look), _rank(b.look)) for a, b in pairwise(lines) if a.heading and b.heading
        )
        letters = {x.text.plain for x in lines if x.heading and len(x.text.plain) == 1}
        self._has_alphabet = sum(map(str.isalpha, letters)) >= _ALPHABET
        self._lists: Counter[int] = Counter()  # numbered title: how many lettered lists it holds
        self._goes_on: set[int] = set()  # titles after which the numbering continues
        section, waiting = -1, []
        for index, marker in ((i, x.heading.marker) for i, x in enumerate(lines) if x.heading):
            if not marker:
                waiting.append(index)
                continue
            if marker.rstrip(".)") not in ("1", "I"):
                self._goes_on.update(waiting)
            waiting.clear()
            if not is_lettered(marker):
                section = index
            elif marker[0] in "aA":
                self._lists[section] += 1

    def describe(self, index: int) -> _Open:
        line, below = self._lines[index], self._lines[index + 1 : index + 5]
        assert line.heading
        marker, look = line.heading.marker, line.look
        is_large = self._looks.contrast(look, self._looks.body) == 3
        if look.level:
            style = "marked"
        elif is_lettered(marker):
            style = "lettered"
        elif marker and (not is_large or "." in marker.rstrip(".")):
            style = f"numbered {marker.rstrip('.)').count('.') if marker[0].isdigit() else 'roman'}"
        else:
            style = "plain" if look[:4] == self._looks.body[:4] else str(_rank(look))
        title = _Open(index, look, style, words(line.heading.text.plain), line.heading.look.outline)
        # Where type tells the levels apart, only a title set the same way makes this one a parent.
        is_typeset = _rank(look).face != _rank(self._looks.body).face
        if below and below[0].heading and not marker:
            title.bare = not is_typeset or _rank(below[0].look) == _rank(look)
        own = takewhile(lambda other: not other.heading, below)
        title.labelled = is_typeset or any(has_short_value(other.text) for other in own)
        title.recurs = line in self._recurring or line.fixed in ("field", "part")
        return title

    def depth(self, title: _Open, stack: list[_Open]) -> int:
        """How many of the open titles are this one's ancestors."""
        if title.recurs:
            over = (at for at, o in enumerate(stack) if not o.recurs and self._order(o, title) >= 0)
            return max(over, default=-1) + 1
        orders = [-1 if other.recurs and other.look == title.look else self._order(other, title)
                  for other in stack]  # fmt: skip
        floor = max((at + 1 for at, order in enumerate(orders) if order > 0), default=0)
        if title.style == "marked":
            return floor
        top = next((at for at in range(floor, len(stack)) if orders[at] < 0), len(stack))
        top -= top > floor and stack[top - 1].style == "lettered"
        return self._among_equals(title, stack, floor, top)

    def is_other_letter(self, parent: _Open, title: _Open) -> bool:
        """The last letter of an index does not head the chapter that comes after it."""
        is_letter = self._has_alphabet and len(letter := "".join(parent.words)) == 1
        return is_letter and parent.is_leaf and not any(word[0] == letter for word in title.words)

    def _order(self, one: _Open, other: _Open) -> int:
        """1 if the first title is surely of a higher level, -1 if of a lower, and else 0."""
        if one.look.level and other.look.level:
            return _sign(other.look.level - one.look.level)
        if one.outline and other.outline and one.outline != other.outline:
            return _sign(other.outline - one.outline)
        mine, theirs = (_RANKED.fullmatch(title.look.style) for title in (one, other))
        if mine and theirs and mine[1] == theirs[1] and mine[2] != theirs[2]:
            return _sign(int(theirs[2]) - int(mine[2]))
        ratio = self._looks.ratio(one.look, other.look)
        if one.look.face.size and other.look.face.size and max(ratio, 1 / ratio) > SAME_SIZE:
            return _sign(ratio - 1)
        if one.look.level or other.look.level:
            return 1 if one.look.level else -1
        first, second = _rank(one.look), _rank(other.look)
        over, under = self._over[first, second], self._over[second, first]
        return _sign(over - under) if max(over, under) > 2 * min(over, under) + 1 else 0

    def _among_equals(self, title: _Open, stack: list[_Open], floor: int, top: int) -> int:
        """The depth, between two bounds, where type does not tell the levels apart."""
        numbered = [at for at in range(floor, top) if stack[at].style.startswith("numbered")]
        if title.style == "lettered":
            # One lettered list belongs to the numbered section, whatever is printed before it.
            single = numbered and self._lists[stack[numbered[-1]].index] <= 1
            return numbered[-1] + 1 if single and not stack[top - 1].bare else top
        if numbered and title.index in self._goes_on:
            floor = numbered[-1] + 1
        peers = [at for at in range(floor, top) if stack[at].style == title.style]
        for at in reversed(peers):
            if not title.style.startswith("numbered") and _extends(title, stack[at]):
                title.extends = True
                return at + 1
        siblings = [at for at in peers if not stack[at].extends and stack[at].bare == title.bare]
        return siblings[-1] if siblings else _first_of_its_kind(title, stack, floor, top)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _rank(look: Lettering) -> Lettering:
    """A look less what often varies between titles of one level: colour, and a class's name."""
    return look._replace(face=look.face._replace(colour="", style=""))


def _recurring(lines: list[Line]) -> set[Line]:
    """Titles such as `Actions`, that come back once after each new title of their own look."""
    by_look: defaultdict[Lettering, list[Line]] = defaultdict(list)
    for line in lines:
        if line.heading and not line.fixed:
            by_look[line.look].append(line)
    found: set[Line] = set()
    for titles in by_look.values():
        keys = [slug(line.text.plain) for line in titles]
        counts = Counter(keys)
        seen, places = 0, defaultdict(list)
        for key in keys:
            seen += counts[key] < SEVERAL
            places[key].append(seen)
        periodic = {
            key
            for key, at in places.items()
            if len(at) >= SEVERAL and sum(b - a == 1 for a, b in pairwise(at)) >= MOST * len(at)
        }
        found.update(line for line, key in zip(titles, keys, strict=True) if key in periodic)
    return found


def _first_of_its_kind(title: _Open, stack: list[_Open], floor: int, top: int) -> int:
    """A new style goes under the open titles, but not under a weaker style or its own kind."""
    for at in range(floor, top):
        other = stack[at]
        weaker = other.style == "plain" and title.style != "plain" and not other.bare
        if weaker or (other.style == title.style and title.bare and not other.bare):
            return at
    return top


def _extends(title: _Open, parent: _Open) -> bool:
    """`TOURS DE MAIN` extends `TOURS`, and so lies under it."""
    size = len(parent.words)
    longer = 0 < size < len(title.words) and title.words[:size] == parent.words
    return longer and not parent.labelled


def _group_depth(group: Group, stack: list[_Open]) -> int | None:
    """A table titled in capitals is the peer of a title in capitals that has its own table."""
    if not (group.title and is_capitals(group.title.plain) and stack and stack[-1].has_table):
        return None
    last = stack[-1]
    if not last.look.capitals or last.look.level:
        return None
    title = _Open(-1, last.look, last.style, words(group.title.plain))
    parents = [at for at, other in enumerate(stack) if _extends(title, other)]
    if parents:
        return parents[-1] + 1 if parents[-1] + 1 < len(stack) else None
    peers = (
        at for at, other in enumerate(stack) if other.style == last.style and not other.extends
    )
    return max(peers, default=None)
