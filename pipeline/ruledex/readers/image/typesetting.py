"""Give the words of scanned pages the few sizes, weights and colours that their document uses.

Each measure of ink is noisy, and later stages group lines by their look. So each is compared
with the rest of the document, and moved to the nearest value that many others have.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from statistics import median

from ruledex.document.rich import BOLD, ITALIC
from ruledex.readers.image.scans import SeenLine, SeenWord
from ruledex.readers.pdf.shapes import WHITE, Word

_CAPITAL = 0.71  # the height of a capital, in type sizes
_ASCENDER, _SMALL = 1.05, 0.72  # the usual heights of a "b" and an "x", in capitals
_SAME_SIZE = 0.075  # the share by which two measures of one size differ
_SAME_SIZE_UNSURE = 0.12  # for a line with hardly a tall letter
_BOLD = 1.3, 1.25, 1.2  # times the stem of the document's plain text: where bold may start
_SAME_STEM = 0.03
_TITLE_STEP = 1.035  # the least by which bold lines are larger than plain ones, if they all are
_FEWEST_TITLES = 5
_SAME_INK, _SAME_PAPER = 90, 16  # distances between colours, each part from 0 to 255
_CHANGE_OF_STYLE = 0.5  # its cost, in letters that surely have the style
_ITALIC = -0.05  # the least slant: letters such as "v" lean both ways in any type
_COLOURED = 55  # between a colour's strongest part and its weakest
_BEARING = 0.04  # of the type size: the blank that a letter keeps on each side
_SPACE = 0.28
_JUMP = 0.58  # of the type size: a wider blank is no space, unless the line is justified
_RAISED_SIZE, _RAISED_BY = 0.7, 0.35


class Typesetter:
    """Turns seen lines into words. Each line comes with its page's points to a pixel."""

    def __init__(self, lines: Sequence[tuple[SeenLine, float]]) -> None:
        seen = [line for line, _ in lines]
        self._ascender = _ratio(seen, lambda line: line.ascenders, _ASCENDER)
        self._small = _ratio(seen, lambda line: line.small, _SMALL)
        self._sizes = _usual_sizes([
            (self._measured(line) * scale, line.evidence) for line, scale in lines
        ])  # fmt: skip
        stems = sorted(
            word.stem * scale / self.size(line, scale)
            for line, scale in lines
            for word in line.words
            if sum(map(str.isalpha, word.text)) > 2 and word.stem
        )
        self._bold = _least_bold(stems) if stems else 1
        inks = (w.colour for line in seen for w in line.words if _is_coloured(w.colour))
        self._inks = palette(inks, _SAME_INK)
        self._titles = dict(self._title_sizes(lines))

    def size(self, line: SeenLine, scale: float) -> float:
        """The size of a line in points: the most used of those that it may be."""
        size = self._measured(line) * scale
        for slack in (_SAME_SIZE if line.evidence > 2 else _SAME_SIZE_UNSURE, _SAME_SIZE_UNSURE):
            for usual in self._sizes:
                if abs(size / usual - 1) < slack:
                    return round(usual, 1)
        return max(round(size, 1), 1)

    def words(self, line: SeenLine, scale: float) -> list[Word]:
        size, seen = self.size(line, scale), line.words
        bold = self._bold_words(line, scale)
        size = self._titles.get(size, size) if all(bold) else size
        italic = _decided(seen, [2.5 * (word.slant - _ITALIC) for word in seen])
        gaps = [0, *((b.x0 - a.x1) * scale / size for a, b in pairwise(seen))]
        jump = max(_JUMP, 1.4 * median(gaps[1:])) if len(gaps) > 3 else _JUMP
        words: list[Word] = []
        for at, word in enumerate(seen):
            space = "" if word.glued else " " if at and gaps[at] < jump else None
            x0, x1 = word.x0 * scale - _BEARING * size, word.x1 * scale + _BEARING * size
            style = BOLD * bold[at] + ITALIC * italic[at]
            found = Word(word.text, x0, x1, line.base * scale, size, style, "", space)
            found.measured = True
            found.colour = self._colour(word if _letters(word) > 2 else max(seen, key=_letters))
            if word.raised:
                found.size, found.base = (
                    round(_RAISED_SIZE * size, 1),
                    found.base - _RAISED_BY * size,
                )
            if space == " " and gaps[at] < _JUMP:  # ink leaves a wider blank than the space has
                words[-1].x1 = max(words[-1].x1, x0 - _SPACE * size)
            words.append(found)
        return words

    def _bold_words(self, line: SeenLine, scale: float) -> list[bool]:
        least = self._bold * self.size(line, scale) / scale
        return _decided(line.words, [3 * (word.stem / least - 1) for word in line.words])

    def _title_sizes(
        self, lines: Sequence[tuple[SeenLine, float]]
    ) -> Iterator[tuple[float, float]]:
        """Each size whose bold lines are slightly larger than its others, and their own size.

        One line does not show half a point, as between titles in 11 and text in 10.5. Many do.
        """
        measures: dict[tuple[float, bool], list[float]] = defaultdict(list)
        for line, scale in lines:
            kind = self.size(line, scale), all(self._bold_words(line, scale))
            measures[kind].append(self._measured(line) * scale)
        for (size, is_bold), titles in measures.items():
            plain = measures.get((size, False), [])
            are_many = is_bold and min(len(titles), len(plain)) >= _FEWEST_TITLES
            if are_many and sorted(titles)[len(titles) // 5] > _TITLE_STEP * median(plain):
                yield size, round(median(titles), 1)

    def _measured(self, line: SeenLine) -> float:
        tall = [height for height in (line.capitals, line.ascenders / self._ascender) if height]
        return (sum(tall) / len(tall) if tall else line.small / self._small) / _CAPITAL

    def _colour(self, word: SeenWord) -> int:
        if _is_coloured(word.colour):
            return self._inks[word.colour]
        return WHITE if min(word.colour.to_bytes(3)) > 190 else 0


def with_plain_stops(words: list[Word]) -> Iterator[Word]:
    """Leave out of an emphasis the comma or full stop at its end, as typists mostly do."""
    for word, after in pairwise(words):
        yield word
        if len(word.text) > 2 and word.text[-1] in ",.;" and word.style & ~after.style:
            x0 = max(word.x1 - _SPACE * word.size, word.x0)
            stop = replace(word, text=word.text[-1], x0=x0, space="", style=after.style)
            word.text, word.x1 = word.text[:-1], x0
            yield stop
    yield words[-1]


def palette(colours: Iterable[int], slack: float = _SAME_PAPER) -> dict[int, int]:
    """For each colour, the most used one that is near it."""
    kept: list[int] = []
    found = {}
    for colour, _ in Counter(colours).most_common():
        near = (other for other in kept if dist(other.to_bytes(3), colour.to_bytes(3)) < slack)
        found[colour] = next(near, colour)
        if found[colour] == colour:
            kept.append(colour)
    return found


def _is_coloured(colour: int) -> bool:
    return max(colour.to_bytes(3)) - min(colour.to_bytes(3)) > _COLOURED


def _ratio(lines: list[SeenLine], height: Callable[[SeenLine], float], usual: float) -> float:
    """A height over that of capitals, in the lines that show both."""
    ratios = [height(line) / line.capitals for line in lines if line.capitals and height(line)]
    return median([*ratios, usual])


def _least_bold(stems: list[float]) -> float:
    """The stem that parts bold from plain: one that few words have, as a bold may be slight."""
    plain = stems[len(stems) // 4]
    crowds = {times: sum(abs(s / plain - times) < _SAME_STEM for s in stems) for times in _BOLD}
    rarest = min(_BOLD, key=crowds.__getitem__)
    return plain * (rarest if crowds[rarest] + 2 < 0.8 * crowds[_BOLD[0]] else _BOLD[0])


def _usual_sizes(measures: list[tuple[float, int]]) -> list[float]:
    """The sizes around which measures gather, the most used first. Each comes with its weight."""
    left: Counter[float] = Counter()
    for size, evidence in measures:
        left[round(size, 1)] += min(evidence, 6) ** 2
    sizes = []
    while left := +left:
        groups = [[s for s in left if abs(s - size) <= _SAME_SIZE / 3 * size] for size in left]
        group = max(groups, key=lambda group: sum(left[size] for size in group))
        usual = max(median(size for size in group for _ in range(left[size])), 1)
        sizes.append(usual)
        for size in list(left):
            if size in group or abs(size / usual - 1) < _SAME_SIZE:
                del left[size]
    return sizes


def _letters(word: SeenWord) -> int:
    return sum(map(str.isalnum, word.text))


def _decided(words: list[SeenWord], leanings: list[float]) -> list[bool]:
    """Which words have a style, given how far each leans to it: -1 surely not, 1 surely.

    A short word shows little, so it follows its neighbours: each change of style has a cost.
    """
    cost = _CHANGE_OF_STYLE
    best: dict[bool, tuple[float, list[bool]]] = {False: (0, []), True: (-cost / 2, [])}
    for word, leaning in zip(words, leanings, strict=True):
        gain = min(max(leaning, -1), 1) * min(_letters(word), 5) - 0.01
        best = {
            style: max(
                (total + gain * style - cost * (style != last), [*path, style])
                for last, (total, path) in best.items()
            )
            for style in best
        }
    return max(best.values())[1]
