"""Sum up how a line is set, so that lines set the same way can be decided together."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ruledex.document.looks import Face
from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.document.tree import Heading, Paragraph
from ruledex.layout.measures import LARGER, SAME_SIZE, SMALLER
from ruledex.text.phrases import is_capitals

_DEFAULT = Face()


class Lettering(NamedTuple):
    """The type of some words. `style` is their line's named style or tag, `level` its heading's."""

    face: Face = _DEFAULT
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    style: str = ""
    level: int = 0

    def __str__(self) -> str:
        face = self.face
        flags = {
            "bold": self.bold,
            "italic": self.italic,
            "capitals": self.capitals or face.small_capitals,
            "underlined": face.underlined,
        }
        words = [f"level {self.level}" if self.level else "", self.style, face.style, face.font]
        words += [f"{face.size:g} pt" if face.size else "", face.colour]
        return " ".join(filter(None, [*words, *filter(flags.get, flags)])) or "plain"


class Looks:
    """The letterings of one document, and `body`, that of most of its prose."""

    def __init__(self, blocks: Iterable[Paragraph | Heading]) -> None:
        found = list(blocks)
        self._sizes = _snapped(found)
        weights: Counter[Lettering] = Counter()
        for block in found:
            if isinstance(block, Paragraph):
                # Squared, so that a few paragraphs outweigh many names and values.
                weights[self.main(block)] += min(len(block.text.plain), 200) ** 2
        self.body = max(weights, key=weights.__getitem__, default=Lettering())

    def opening(self, block: Paragraph | Heading, end: int | None = None) -> Lettering:
        """The lettering of a line's first word. `end` stops the words that count for its case."""
        text = block.text
        plain = text.plain[:end] if end else text.plain
        capitals = is_capitals(plain) and sum(map(str.isalpha, plain)) > 1
        if not text.runs and not text.faces:
            return self._lettering(block, _DEFAULT, 0, capitals)
        start = next((at for at, char in enumerate(plain[:24]) if char.isalpha()), 0)
        # The second letter, since the first may be a drop capital.
        start += plain[start + 1 : start + 2].isalpha()
        style = next((run.style for run in text.runs if run.start <= start < run.end), 0)
        face = next((part.face for part in text.faces if part.start <= start < part.end), _DEFAULT)
        return self._lettering(block, face, style, capitals)

    def main(self, block: Paragraph | Heading) -> Lettering:
        """The lettering of most of a line."""
        text = block.text
        style = sum(flag for flag in (BOLD, ITALIC) if text.runs and _covers(text, flag))
        return self._lettering(block, text.face, style, text.plain.isupper())

    def _lettering(
        self, block: Paragraph | Heading, face: Face, style: int, capitals: bool
    ) -> Lettering:
        # A size may be known only in tables, which a correction can take apart.
        if self._sizes.get(face.size, face.size) != face.size:
            face = face._replace(size=self._sizes[face.size])
        level = (block.level or 0) if isinstance(block, Heading) else 0
        bold, italic = bool(style & BOLD), bool(style & ITALIC)
        return Lettering(face, bold, italic, capitals, block.look.style, level)

    def ratio(self, one: Lettering, other: Lettering) -> float:
        """How many times larger one lettering is than another; 1 where the format has no sizes."""
        usual = self.body.face.size or 12
        return (one.face.size or usual) / (other.face.size or usual)

    def contrast(self, line: Lettering, text: Lettering) -> int:
        """How much a line stands out from a text.

        3 for larger type, 2 for bold, capitals or an underline, 1 for another colour, font, style
        or slant, and 0 for no difference or much smaller type.
        """
        ratio, face, other = self.ratio(line, text), line.face, text.face
        if ratio >= LARGER:
            return 3
        if ratio < SMALLER and not (line.bold and face.font != other.font):
            return 0
        if (
            line.bold > text.bold
            or line.capitals > text.capitals
            or face.underlined > other.underlined
            or face.small_capitals > other.small_capitals
        ):
            return 2
        differs = (face.font, face.colour, face.style) != (other.font, other.colour, other.style)
        return int(differs or line.style != text.style or line.italic > text.italic)


def _covers(text: Rich, flag: int) -> bool:
    return 2 * sum(run.end - run.start for run in text.runs if run.style & flag) > len(text.plain)


def _snapped(blocks: list[Paragraph | Heading]) -> dict[float, float]:
    """Each size, and the commonest size that is all but equal to it."""
    counts = Counter(part.face.size for block in blocks for part in block.text.faces)
    kept: list[float] = []
    sizes = {}
    for size, _ in counts.most_common():
        near = (other for other in kept if other / SAME_SIZE < size < other * SAME_SIZE)
        sizes[size] = next(near, size)
        if sizes[size] == size:
            kept.append(size)
    return sizes
