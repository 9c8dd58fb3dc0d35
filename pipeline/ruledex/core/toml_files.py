"""Read a profile or a settings file, and point at the line of what is wrong in it."""

import re
import tomllib
import unicodedata
from functools import cached_property
from typing import Any

from ruledex.core.diagnostics import RuledexError
from ruledex.core.schemas import Problem, Schema, foreign_values, schema_problems
from ruledex.core.source import Source
from ruledex.core.toml_lines import Place, key_lines
from ruledex.core.version import FORMAT_VERSION


class TomlFile:
    """`code` and `hint` go into every error about the file."""

    def __init__(self, source: Source, code: str, hint: str) -> None:
        self.name = source.name
        self._code, self._hint = code, hint
        # Accents are composed as the sheet's are, or words pasted on a Mac would match nothing.
        self._text = unicodedata.normalize("NFC", decode_toml(source.data))
        try:
            self.table = parse_toml(self._text)
        except (ValueError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else self._text.rstrip().count("\n") + 1
            hint = "Check the quotes and brackets; write patterns and paths in 'single quotes'."
            raise RuledexError(code, f"not valid TOML: {error}", hint, self.name, line) from None

    def check(self, schema: Schema) -> None:
        version = self.table.get("format_version")
        if version != FORMAT_VERSION:
            refuse_newer(version, self.name, self.line_of(("format_version",)))
        for problem in (foreign_values(self.table) or schema_problems(self.table, schema))[:1]:
            raise self.error(problem.path, problem.message)

    def error(self, path: Place, message: str) -> RuledexError:
        message = f"{Problem(path, message).place}: {message}"
        return RuledexError(self._code, message, self._hint, self.name, self.line_of(path))

    @cached_property
    def _lines(self) -> dict[Place, int]:
        return key_lines(self._text)

    def line_of(self, path: Place) -> int:
        """The line of the deepest key on the path that the file has."""
        known = (path[:end] for end in range(len(path), 0, -1) if path[:end] in self._lines)
        return self._lines.get(next(known, ()), 1)


def parse_toml(text: str) -> dict[str, Any]:
    """Like `tomllib.loads`, but a number too long to print is a ValueError in hexadecimal too."""
    table = tomllib.loads(text)
    repr(table)
    return table


def refuse_newer(version: object, file: str, line: int | None = None) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = f"format_version is {version}, and this ruledex reads up to {FORMAT_VERSION}"
        raise RuledexError("format-too-new", message, "Upgrade ruledex.", file, line)


def decode_toml(data: bytes) -> str:
    """The text of a TOML file, with LF at the end of its lines."""
    return re.sub(r"\r\n?", "\n", _decode(data))


def _decode(data: bytes) -> str:
    """TOML is UTF-8, but Notepad also saves with a BOM, as UTF-16 or as Windows-1252."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
