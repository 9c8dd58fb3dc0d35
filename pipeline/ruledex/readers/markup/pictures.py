"""Pictures in a line of text: an icon that the words need, or an illustration beside them."""

import re

from ruledex.core.language import in_any_language
from ruledex.document.looks import NO_FACE, Face
from ruledex.document.rich import BOLD
from ruledex.document.spans import Piece
from ruledex.text.symbols import PICTURE

_FILE_NAME = re.compile(r"\.[a-z]{3,4}$|[_/\\]|^\d+x\d+$", re.IGNORECASE)
_LONGEST_NAME = 4  # words
_NEAR = 12  # pieces
_GOES_ON = tuple(":=+,.")


def picture(description: str) -> Piece:
    """The piece that holds a picture's place until `with_pictures` has seen the whole line."""
    return PICTURE, 0, Face(style=" ".join(description.split()))


def descriptions(pieces: list[Piece]) -> list[str]:
    return [face.style for text, _, face in pieces if text == PICTURE]


def alone_in_cell(described: list[str]) -> str:
    """A cell that holds only pictures has them as its value: a tick, a die, a symbol."""
    return " ".join(name if _says_something(name) else PICTURE for name in described)


def with_pictures(
    pieces: list[Piece], cell: int | None, *, is_title: bool
) -> tuple[list[Piece], list[str]]:
    """One line's pieces with its pictures read, and the descriptions that the line does not show.

    Inside a sentence, a picture is its short description, or else a mark: `2 <img alt="or">` is
    `2 or`. Elsewhere it leaves nothing.
    """
    line: list[Piece] = []
    unread = []
    for at, (text, style, face) in enumerate(pieces):
        if text != PICTURE:
            line.append((text, style, face))
            continue
        before = [p for p in pieces[max(at - _NEAR, 0) : at] if p[0] != PICTURE and p[0].strip()]
        after = "".join(p[0] for p in pieces[at + 1 : at + _NEAR] if p[0] != PICTURE)
        name = face.style
        is_named = _says_something(name) and len(name.split()) <= _LONGEST_NAME
        is_doubled = is_named and after.strip().lower().startswith(name.lower())
        is_needed = not (is_title or is_doubled) and _is_needed(before, after.strip(), cell)
        shown = f" {name if is_named else PICTURE}" if is_needed else ""
        line.append(
            (
                shown + " " * (not shown or after[:1].isalnum()),
                0,
                before[-1][2] if before else NO_FACE,
            )
        )
        if not (is_needed and is_named):
            unread.append(name)
    return line, unread


def _says_something(name: str) -> bool:
    is_generic = name.lower().rstrip(" 0123456789") in in_any_language("html", "pictures")
    return bool(name) and not is_generic and not _FILE_NAME.search(name)


def _is_needed(before: list[Piece], after: str, cell: int | None) -> bool:
    """Whether words run up to the picture or on from it. One beside a name only adorns it."""
    words = "".join(text for text, _, _ in before).split()
    if not words or words[-1].endswith((".", "!", "?")):
        return after[:1].islower() or after[:1].isdigit() or after.startswith(_GOES_ON)
    if after or not words[-1][-1].isalpha():
        return True
    is_bold = all(style & BOLD for _, style, _ in before)
    return not is_bold and (words[-1][0].islower() or (cell or 1) > 1)
