"""What a whole PDF shows of its paragraphs: its spacing of lines, its tags, its stock phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ruledex.readers.pdf.lines import (
    ends_sentence,
    runs_on,
)
from ruledex.readers.pdf.shapes import Line, Page, Tag
from ruledex.text.phrases import find_refrains

USUAL_LEADING = 1.3
WIDEST_LEADING = 2.4
_LONGEST_FORMULA = 3  # words
_FEWEST_REPEATS = 4


class Habits:
    """What the whole document shows of its paragraphs."""

    def __init__(self, lines: Sequence[Line], pages: Iterable[Page]) -> None:
        self._tags = {page.number: page.tags for page in pages if page.tags}
        self._repeats = Counter(line.text for line in lines if len(line.words) <= _LONGEST_FORMULA)
        self._refrains = find_refrains([line.text for line in lines])
        found: dict[float, Counter[float]] = defaultdict(Counter)
        for above, below in pairwise(lines):
            pitch = below.base - above.base
            alike = above.frame == below.frame and above.size == below.size
            if alike and 0.8 < pitch / below.size < WIDEST_LEADING and wraps(above, below):
                found[below.size][round(pitch * 2) / 2] += 1
        self._usual = {size: pitches.most_common(1)[0][0] for size, pitches in found.items()}

    def leading(self, size: float) -> float:
        """The usual distance between two lines of one sentence."""
        return self._usual.get(size) or USUAL_LEADING * size

    def joins(self, above: Line, below: Line) -> bool:
        """Whether two lines in one type are tagged as one heading."""
        upper, lower = self._tags_between(above, below)
        is_heading = upper is not None and upper == lower and upper.name.startswith("H")
        return is_heading and len(settings([above, below])) == 1

    def _tags_between(self, above: Line, below: Line) -> tuple[Tag | None, Tag | None]:
        tags = self._tags.get(above.frame.page, {}) if above.frame.page == below.frame.page else {}
        return tags.get(above.words[-1].mcid), tags.get(below.words[0].mcid)

    def parts(self, above: Line, below: Line) -> bool:
        """Whether tags part two lines, or the second is a formula that often fills a line alone."""
        upper, lower = self._tags_between(above, below)
        if upper and lower and upper.number != lower.number:
            return not runs_on(above.text, below.text)
        if below.text in self._refrains and not runs_on(above.text, "A"):
            return True
        is_formula = self._repeats[below.text] >= _FEWEST_REPEATS and not ends_sentence(below.text)
        return is_formula and ends_sentence(above.text) and above.text[-1] != ":"


def wraps(above: Line, below: Line) -> bool:
    """Whether a sentence plainly goes on from one line to the next."""
    return below.text[:1].islower() and len(above.words) > 2 and not ends_sentence(above.text)


def settings(lines: list[Line]) -> set[tuple[str, float, int]]:
    words = (word for one in lines for word in one.words if not word.text.isdigit())
    return {(word.font, word.size, word.colour) for word in words}
