"""Read a profile or a settings file, and point at the line of what is wrong in it."""

import re
import tomllib
from typing import Any

from ruledex.core.diagnostics import RuledexError
from ruledex.core.schemas import Problem, Schema, schema_problems
from ruledex.core.source import Source
from ruledex.core.version import FORMAT_VERSION

_TABLE = re.compile(r"\s*(\[\[?)([^\]]+)\]")
_KEY = re.compile(r"\s*([^=#\[]+)=")


class TomlFile:
    """`code` and `hint` go into every error about the file."""

    def __init__(self, source: Source, code: str, hint: str) -> None:
        self.name = source.name
        self._code, self._hint = code, hint
        self._text = _decode(source.data)
        try:
            self.table: dict[str, Any] = tomllib.loads(self._text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else None
            hint = "Check the quotes and brackets; write patterns in 'single quotes'."
            raise RuledexError(code, f"not valid TOML: {error}", hint, self.name, line) from None

    def check(self, schema: Schema) -> None:
        refuse_newer(self.table.get("format_version"), self.name)
        for problem in schema_problems(self.table, schema)[:1]:
            raise self.error(problem.path, problem.message)

    def error(self, path: tuple[str | int, ...], message: str) -> RuledexError:
        message = f"{Problem(path, message).place}: {message}"
        return RuledexError(self._code, message, self._hint, self.name, self.line_of(path))

    def line_of(self, path: tuple[str | int, ...]) -> int | None:
        """The line of the deepest key on the path. tomllib keeps no positions."""
        best, depth = None, 0
        table: tuple[str | int, ...] = ()
        counts: dict[tuple[str, ...], int] = {}
        for number, line in enumerate(self._text.split("\n"), 1):
            if header := _TABLE.match(line):
                keys = _keys(header[2])
                counts[keys] = counts.get(keys, -1) + 1
                here = table = (*keys, counts[keys]) if header[1] == "[[" else keys
            elif key := _KEY.match(line):
                here = (*table, *_keys(key[1]))
            else:
                continue
            shared = min(len(here), len(path))
            if here[:shared] == path[:shared] and shared > depth:
                best, depth = number, shared
        return best


def refuse_newer(version: object, file: str) -> None:
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = f"format_version is {version}, and this ruledex reads up to {FORMAT_VERSION}"
        raise RuledexError("format-too-new", message, "Upgrade ruledex.", file)


def _keys(dotted: str) -> tuple[str, ...]:
    return tuple(key.strip().strip("\"'") for key in dotted.split("."))


def _decode(data: bytes) -> str:
    """TOML is UTF-8, but Notepad also saves with a BOM, as UTF-16 or as Windows-1252."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
