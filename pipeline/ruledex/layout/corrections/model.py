"""What a user says of a line, and where that applies."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ruledex.core.diagnostics import Position, RuledexError
from ruledex.document.tree import Heading, Paragraph, Table
from ruledex.layout.model import Role

ROLES = ("section", "name", "subtitle", "field", "text", "part", "ignore", "table", "header")


@dataclass(frozen=True)
class Correction:
    """One `[[layout]]` of a settings file. `source` and `line` say where it is written."""

    at: str
    role: Role | Literal["table", "header"]
    alike: bool = False
    page: int | None = None
    file: str | None = None
    after: str | None = None
    until: str | None = None
    collection: str | None = None
    reason: str | None = None
    source: str = ""
    line: int | None = None

    def error(self, code: str, message: str, hint: str) -> RuledexError:
        return RuledexError(code, message, hint, self.source, self.line)


class Place(NamedTuple):
    """The words `start:end` of a line. In a table, it is the cell at `row` and `column`."""

    order: int
    block: Paragraph | Heading
    table: Table | None = None
    row: int = 0
    column: int = 0
    start: int = 0
    end: int = 0


class Fix(NamedTuple):
    """The role of one block. Its name or label ends at `end`.

    `with_contents` ignores all that a title heads. A table's names are in `column`.
    """

    role: Role
    end: int = 0
    collection: str | None = None
    column: int | None = None
    with_contents: bool = False


class Applied(NamedTuple):
    """A correction, the place that it quotes, and how many places it touched."""

    correction: Correction
    position: Position
    places: int
