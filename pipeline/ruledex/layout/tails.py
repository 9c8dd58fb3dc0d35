"""Part a name from the cost, page or label printed after it, where its like have one too."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.document.tree import Paragraph
from ruledex.layout.lines import LineReader
from ruledex.layout.looks import Lettering
from ruledex.layout.measures import MOST, SEVERAL
from ruledex.layout.model import Kind, Node, Pair
from ruledex.layout.values import cut_values
from ruledex.text.phrases import is_listed, runs_on

_SIGNS = " :-—,|"
_AMOUNT, _DASH = "9 ", "- "  # how the forms of these two sorts of tail start
_WORD = r"[^\W\d_]"
_FIGURE = r"[+-]?\d[\d/,.+-]{0,8}"
_LAST_FIGURE = re.compile(rf" ({_FIGURE} ?({_WORD}{{1,12}}\.?(?: {_WORD}{{1,12}})?))$")
_LAST_LABEL = re.compile(rf" (({_WORD}{{1,14}})\.? ?:? ?({_FIGURE}))$")
_LAST_UNIT = re.compile(rf"\d ?({_WORD}{{1,12}})$")
_BRACKETS = re.compile(r" ?\(([^()]{1,80})\)$")
_TWO_BRACKETS = re.compile(r" ?\(([+-]?\d[^()]{0,20})\) \(([^()]{1,80})\)$")
_AFTER_DASH = re.compile(r" [-—|] ([^-—|]{1,40})$")
_FIRST_PAGE = re.compile(rf"({_WORD}{{1,4}})\.? ?\d{{1,3}}(?:-\d{{1,3}})?(?= |$)(?: :)?")
_FIRST_RANGE = re.compile(rf"(\d{{1,2}}(?:-\d{{1,2}})?) (?={_WORD})")


class _Tail(NamedTuple):
    """What a name would lose: `form` is the same for tails alike. The name is `start:end`."""

    form: str
    start: int
    end: int
    qualifier: str = ""
    values: tuple[Pair, ...] = ()


def cut_tails(nodes: list[Node], reader: LineReader) -> None:
    """`TIRER 1PA` is `TIRER` beside `CHARGER 2PA`; `Niveau 1` beside `Niveau 2` stays whole."""
    groups: defaultdict[tuple[Kind, Lettering | None], list[Node]] = defaultdict(list)
    for node in nodes:
        if node.title and node.fixed != "section":
            groups[node.kind, node.look].append(node)
    for (kind, _), members in groups.items():
        for node in members:
            (_cut_page if kind == "run_in" else _cut_at_face)(node)
        for read in (_brackets, _figures) if kind != "run_in" else (_figures,):
            _cut(members, {node: read(node, reader) for node in members})


def _cut(members: list[Node], tails: dict[Node, list[_Tail]]) -> None:
    found: defaultdict[str, dict[Node, _Tail]] = defaultdict(dict)
    for node, own in tails.items():
        for tail in own:
            found[tail.form][node] = tail
    done: dict[Node, _Tail] = {}
    for form, cuts in sorted(found.items(), key=lambda item: -len(item[1])):
        names = Counter(slug(node.name[tail.start : tail.end]) for node, tail in cuts.items())
        is_page = is_listed(form, "page")
        recurs = len(names) >= min(SEVERAL, max(2, len(members) / 2))
        if is_page or (recurs and len(names) >= MOST * len(cuts)):
            done = cuts | done
    # Where most have one, the others' tails of that sort go too: `1PC` among `1PA` and `2PA`.
    for sort in (_AMOUNT, _DASH):
        others = {node: t for node, own in tails.items() for t in own if t.form.startswith(sort)}
        cut = sum(node in done for node in others)
        is_usual = len(others) >= MOST * len(members) or (
            sort == _DASH and cut * SEVERAL >= len(others)
        )
        if cut > 1 and is_usual:
            done = others | done
    for node, tail in done.items():
        _apply(node, tail)


def _cut_page(node: Node) -> None:
    """`Saisie : p163 Un adversaire…` gives its page before its text."""
    line = node.opening
    found = _FIRST_PAGE.match(line.rest.plain) if line else None
    if line and found and is_listed(found[1], "page"):
        node.qualifier, line.rest = found[0].rstrip(" :"), line.rest.cut(found.end())


def _cut_at_face(node: Node) -> None:
    """Words in another font or colour, after a title's own, qualify it."""
    assert node.title
    name, faces = node.name, node.title.faces
    for own, other in pairwise(faces[:2]):
        differs = own.face._replace(size=0, underlined=False) != other.face._replace(
            size=0, underlined=False
        )
        rest = name[own.end :].lstrip(_SIGNS)
        is_word = sum(map(str.isalpha, name[: own.end])) > 2 and name[own.end] == " "
        if differs and is_word and rest[:1].isalnum() and not runs_on(name[: own.end]):
            _apply(node, _Tail("", 0, len(name[: own.end].rstrip(_SIGNS)), rest))


def _apply(node: Node, tail: _Tail) -> None:
    assert node.title
    node.title = node.title.cut(tail.start, tail.end)
    node.qualifier = f"{tail.qualifier} {node.qualifier}".strip()
    node.values = [*tail.values, *node.values]


def _brackets(node: Node, reader: LineReader) -> list[_Tail]:
    """A figure in brackets, `(3 PA)`, leaves the name. Words such as `(rituel)` stay in it too."""
    if two := _TWO_BRACKETS.search(node.name):
        return [_Tail("()()", 0, two.start(), f"{two[1]}, {two[2]}")] if two.start() else []
    found = _BRACKETS.search(node.name)
    if not found or not found.start() or not any(map(str.isalnum, found[1])):
        return []
    words = re.findall(rf"{_WORD}+", found[1].lower())
    forms = {f"({word}" for word in words[:1]} | {f"({found[1]}"}
    end = found.start() if any(map(str.isdigit, found[1])) else len(node.name)
    # `(+Force)` and `(+Ruse)` are alike by their start; `(lourd, 5 po)` and `(2 po)` by their end.
    forms |= {f"({unit})" for unit in _LAST_UNIT.findall(found[1])}
    forms |= set() if found[1][0].isalpha() else {"(" + re.sub(r"\d", "9", found[1][0])}
    return [_Tail(form, 0, end, found[1]) for form in sorted(forms)]


def _figures(node: Node, reader: LineReader) -> list[_Tail]:
    assert node.title
    name, tails = node.name, []
    line = Paragraph(node.title, node.position)
    if cuts := reader.cuts(node.title) if ":" in name else []:
        values = tuple(cut_values(line, "", node.title, cuts)[1:])
        tails.append(_Tail(f"{cuts[0].label}:", 0, cuts[0].start, values=values))
    if found := _LAST_FIGURE.search(name):
        tails.append(_Tail(_AMOUNT + found[2].lower().rstrip("s"), 0, found.start(), found[1]))
    if (found := _LAST_LABEL.search(name)) and is_listed(found[2], "page"):
        tails.append(_Tail(found[2], 0, found.start(), found[1]))
    elif found and found[2][0].isupper():
        value = Pair(found[2], (line._replace(text=node.title.cut(found.start(3))),))
        tails.append(_Tail(found[2], 0, found.start(), values=(value,)))
    if found := _AFTER_DASH.search(name):
        tails.append(_Tail(_DASH + re.sub(r"\d", "", found[1].lower()), 0, found.start(), found[1]))
    if found := _FIRST_RANGE.match(name):
        tails.append(_Tail("9-9", found.end(), len(name), found[1]))
    trimmed = (tail._replace(end=len(name[: tail.end].rstrip(_SIGNS))) for tail in tails)
    return [t for t in trimmed if t.end > t.start and not runs_on(name[t.start : t.end])]
