"""What OCR sees on one page, before the pages of a document are compared. All is in pixels."""

from dataclasses import dataclass, field

from ruledex.readers.pdf.shapes import Rect


@dataclass(slots=True)
class SeenWord:
    """A word and the measures of its ink.

    - `glued`: no space parts it from the word before.
    - `confidence`: the engine's, from 0 to 1, in the least sure of its characters.
    - `rival`: the next most likely reading.
    - `stem`: the width of its upright strokes.
    - `slant`: above 0 if its strokes lean like italics, and below if they stand upright.
    """

    text: str
    x0: float
    x1: float
    glued: bool = False
    confidence: float = 1.0
    rival: str = ""
    stem: float = 0.0
    slant: float = 0.0
    colour: int = 0
    raised: bool = False


@dataclass(slots=True)
class SeenLine:
    """Words on one baseline, with no wide gap or rule between them.

    - `size`: that of its type, roughly.
    - `capitals`, `ascenders`, `small`: the height of its capitals and digits, of letters like "b"
      and of letters like "x"; 0 where it has none. `evidence` counts those of the first two kinds.
    - `figures`: a short line read again with only the characters of numbers and dice.
    """

    words: list[SeenWord]
    base: float
    size: float
    capitals: float = 0
    ascenders: float = 0
    small: float = 0
    evidence: int = 0
    figures: str = ""


@dataclass(slots=True)
class Scan:
    """A page once upright. It was turned by `turn` degrees, anticlockwise.

    `length` is the longer side of the picture before it was turned, and `zoom` how much it was
    enlarged. `unread` has the places that look like text and gave none.
    """

    width: int
    height: int
    length: int
    zoom: float = 1.0
    turn: float = 0.0
    lines: list[SeenLine] = field(default_factory=list)
    across: list[Rect] = field(default_factory=list)
    down: list[Rect] = field(default_factory=list)
    fills: list[tuple[Rect, int]] = field(default_factory=list)
    unread: list[Rect] = field(default_factory=list)

    @property
    def letters(self) -> int:
        """How many letters and digits were read."""
        return sum(c.isalnum() for line in self.lines for word in line.words for c in word.text)
