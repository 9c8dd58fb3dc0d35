"""Find the line of every key of a valid TOML text, since tomllib keeps no positions."""

import re
import tomllib
from collections import deque

Place = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[][{}=,.\n]|[^][{}=,.#"'\s]+""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[Place, int]:
    """The first line of each table, key and array item."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        tokens: list[str] = _TOKEN.findall(text + "\n")
        self._tokens = deque(token for token in tokens if not token.startswith("#"))
        self._line = 1
        self._lines: dict[Place, int] = {}
        self._last_index: dict[Place, int] = {}

    def scan(self) -> dict[Place, int]:
        table: Place = ()
        while self._tokens:
            if self._tokens[0] in ("\n", "]"):
                self._take()
            elif self._tokens[0] == "[":
                table = self._header()
            else:
                self._value(self._key(table))
        return self._lines

    def _take(self) -> str:
        token = self._tokens.popleft()
        self._line += token.count("\n")
        return token

    def _header(self) -> Place:
        self._take()
        if self._tokens[0] != "[":
            return self._key(())
        self._take()
        array = self._key(())
        index = self._last_index[array] = self._last_index.get(array, -1) + 1
        self._lines[(*array, index)] = self._line
        return (*array, index)

    def _key(self, place: Place) -> Place:
        """Read a dotted key and the `=` or `]` after it."""
        while (token := self._take()) not in ("=", "]"):
            if token != ".":
                place += (self._last_index[place],) if place in self._last_index else ()
                place += (tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token,)
                self._lines.setdefault(place, self._line)
        return place

    def _value(self, place: Place) -> None:
        self._lines.setdefault(place, self._line)
        if self._tokens[0] not in ("[", "{"):
            while self._tokens[0] not in (",", "]", "}", "\n"):
                self._take()
            return
        is_array, index = self._take() == "[", 0
        while self._tokens[0] not in ("]", "}"):
            if self._tokens[0] in (",", "\n"):
                self._take()
            else:
                self._value((*place, index) if is_array else self._key(place))
                index += 1
        self._take()
