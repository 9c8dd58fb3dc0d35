"""Change the text of a settings or a profile file, and leave the rest of it as it was typed."""

import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import Array

from ruledex.core.toml_lines import key_lines

Table = dict[str, Any]


def with_table(text: str, key: str, table: Table) -> str:
    """The text with one more `[[key]]`, at its end so that no comment is parted from its table."""
    document = tomlkit.parse(text)
    if isinstance(typed := document.get(key), Array):  # written as `key = [{…}]`
        inline = tomlkit.inline_table()
        inline.update(table)
        typed.append(inline)
        return document.as_string()
    return f"{text.rstrip()}\n\n{tomlkit.dumps({key: [table]})}"


def without_table(text: str, key: str, index: int) -> str:
    """The text without one `[[key]]`. Comments on lines of their own stay."""
    document = tomlkit.parse(text)
    if isinstance(typed := document.get(key), Array):
        del typed[index]
        return document.as_string()
    # tomlkit would drop the comments under the table, which are about the next one.
    lines = text.split("\n")
    places = key_lines(text)
    start = places[key, index] - 1
    end = max(line for place, line in places.items() if place[:2] == (key, index))
    while not _is_whole("\n".join(lines[start:end])):  # its last value runs over several lines
        end += 1
    comments = [line for line in lines[start:end] if line.lstrip().startswith("#")]
    before = "\n".join([*lines[:start], *comments]).rstrip()
    after = "\n".join(lines[end:]).lstrip("\n")
    return f"{before}\n\n{after}" if after else f"{before}\n"


def with_value(text: str, path: Sequence[str], value: str | bool) -> str:
    """The text with a key set, in tables that are already there."""
    document = tomlkit.parse(text)
    table: Any = document
    for key in path[:-1]:
        table = table[key]
    if table.get(path[-1]) == value:
        return text
    table[path[-1]] = value
    return document.as_string()


def _is_whole(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
