"""How a line is set, as its reader saw it. A value that the format does not give stays empty."""

from typing import NamedTuple


class Face(NamedTuple):
    """The type of a stretch of text. Bold and italic are in its runs.

    `font` is the family, without its weight, slant or subset prefix. `size` is in points, as shown.
    `colour` is "#rrggbb", and empty for black. `style` is the class of a web page's <span>.
    """

    font: str = ""
    size: float = 0
    colour: str = ""
    underlined: bool = False
    small_capitals: bool = False
    style: str = ""


class Look(NamedTuple):
    """What sets a whole line or paragraph apart, beside the faces of its text.

    - `style`: its named style, its HTML tag with classes ("p.spell"), or its PDF tag ("H2").
    - `indent`: from the left of its column, in ems.
    - `gap`: the blank above it beyond the usual spacing of lines, in lines.
    - `box`: a number shared by the lines of one frame, card or quotation; 0 outside any.
    - `fill`: the colour behind it, "#rrggbb".
    - `outline`: the level of the bookmark or heading tag that names it in a PDF, from 1.
    """

    style: str = ""
    indent: float = 0
    centred: bool = False
    gap: float = 0
    box: int = 0
    fill: str = ""
    outline: int = 0


PLAIN = Look()
NO_FACE = Face()
# The styles of the heading that names a file, and of the values of its front matter.
FILE_TITLE, FRONT_MATTER = "file-title", "front-matter"
