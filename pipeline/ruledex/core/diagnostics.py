"""Positions, findings and the one exception that users see."""

import json
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

Severity = Literal["info", "warning", "error"]
# The code of a close call in reading a layout. It is of severity `info`, and fails no command.
DOUBT = "doubtful-reading"
# How the hint of a waived finding opens, before the waiver's reason.
WAIVED = "Waived: "
_QUOTED_WORDS = 10


class Box(NamedTuple):
    """A rectangle on a page as it is shown, in shares of its width and height, from top left."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class _Numbers(NamedTuple):
    line: int
    end_line: int
    cell: int | None = None
    page: int | None = None


class Position(_Numbers):
    """Where something is printed. Every number starts at 1, and `end_line` is included.

    In a format without lines (PDF, DOCX, ODT, XLSX), `line` counts the paragraphs and table
    rows of the whole document in reading order. `file` is set in a book of many files, and
    `boxes` in a format with pages: one for each column or page that a paragraph or row runs over.
    These two are no items of the tuple, since programs unpack it into four numbers.
    """

    file: str | None = None
    boxes: tuple[Box, ...] = ()

    def __new__(
        cls,
        line: int,
        end_line: int,
        cell: int | None = None,
        page: int | None = None,
        file: str | None = None,
        boxes: tuple[Box, ...] = (),
    ) -> Self:
        self = super().__new__(cls, line, end_line, cell, page)
        if file or boxes:
            self.file, self.boxes = file, boxes
        return self

    def _replace(self, **changes: Any) -> Self:
        found: dict[str, Any] = {**self._asdict(), "file": self.file, "boxes": self.boxes}
        return type(self)(**found | changes)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.file == getattr(other, "file", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = _Numbers.__hash__

    def through(self, last: "Position") -> "Position":
        """This position, stretched to the end of a later one."""
        if last.end_line <= self.end_line or last.file != self.file:
            return self
        return self._replace(end_line=last.end_line, boxes=_joined(self.boxes, last.boxes))

    def to_json(self) -> dict[str, Any]:
        found = self._asdict() | {"file": self.file}
        return {key: value for key, value in found.items() if value}

    def __str__(self) -> str:
        page = f"page {self.page}, " if self.page else ""
        cell = f", cell {self.cell}" if self.cell else ""
        file = f"{self.file}, " if self.file else ""
        return f"{file}{page}line {self.line}{cell}"


def _joined(first: tuple[Box, ...], second: tuple[Box, ...]) -> tuple[Box, ...]:
    """Both lists of boxes, with one box where the second goes on down the same column."""
    if first and second:
        above, below = first[-1], second[0]
        overlap = below.left < above.right and above.left < below.right
        if above.page == below.page and overlap and below.top >= above.top:
            left, right = min(above.left, below.left), max(above.right, below.right)
            box = Box(above.page, left, above.top, right, max(above.bottom, below.bottom))
            return (*first[:-1], box, *second[1:])
    return first + second


class Suggestion(NamedTuple):
    """The `[[layout]]` correction that would settle a doubt: these words have this role."""

    at: str
    role: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A finding about a sheet or a dataset. `code` is stable; the wording is not."""

    severity: Severity
    code: str
    message: str
    hint: str
    position: Position | None = None
    file: str = ""
    record: str | None = None
    suggestion: Suggestion | None = None

    @property
    def line(self) -> int | None:
        return self.position.line if self.position else None

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "position": self.position.to_json() if self.position else None,
            "record": self.record,
            **({"file": self.position.file} if self.position and self.position.file else {}),
        }
        if self.suggestion:
            found["correction"] = {"at": self.suggestion.at, "is": self.suggestion.role}
        return found

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        page = f" (page {self.position.page})" if self.position and self.position.page else ""
        message = self.message.rstrip(".")
        text = f"{self.severity} {self.code}: {message}{page}. {self.hint}"
        return " ".join((f"{place}: {text}" if place else text).split("\n"))


def doubt(position: Position, reason: str, at: str, role: str) -> Diagnostic:
    """A reading that may be wrong. The line that opens on the words `at` may have that `role`."""
    words = " ".join(at.split()[:_QUOTED_WORDS])
    quote = json.dumps(words, ensure_ascii=False)
    hint = f'To correct it, add a [[layout]] with at = {quote} and is = "{role}".'
    return Diagnostic("info", DOUBT, reason, hint, position, suggestion=Suggestion(words, role))


class RuledexError(Exception):
    """The work could not be done. `diagnostic` says where, why and what to try."""

    def __init__(
        self, code: str, message: str, hint: str, file: str = "", line: int | None = None
    ) -> None:
        # All the arguments go to Exception so that the error survives a trip between processes.
        super().__init__(code, message, hint, file, line)
        position = Position(line, line) if line else None
        self.diagnostic = Diagnostic("error", code, message, hint, position, file)

    def in_file(self, file: str) -> "RuledexError":
        """The same error, placed in `file` unless it already names one."""
        found = self.diagnostic
        return RuledexError(found.code, found.message, found.hint, found.file or file, found.line)

    def __str__(self) -> str:
        return str(self.diagnostic)
