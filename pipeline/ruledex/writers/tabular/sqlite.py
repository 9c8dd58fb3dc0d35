"""An SQLite database: the tables with their keys, and a full-text index that ignores accents."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from ruledex.core.diagnostics import RuledexError
from ruledex.dataset.model import Data
from ruledex.writers.names import Names
from ruledex.writers.outline import Outline
from ruledex.writers.tabular.columns import Cell, Column
from ruledex.writers.tabular.tables import Table, tables
from ruledex.writers.values import show, show_field

_TYPES = {"string": "TEXT", "integer": "INTEGER", "number": "REAL", "boolean": "INTEGER"}
_SHADOWS = ("", "_data", "_idx", "_content", "_docsize", "_config")
_LIGATURES = {"œ": "oe", "æ": "ae", "oe": "œ", "ae": "æ"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_WORD = re.compile(r"\w+")


def write_sqlite(data: Data) -> dict[str, bytes]:
    found = tables(data)
    free = Names("{}_{}")
    # SQLite keeps the names that start with `sqlite_` for itself.
    names = {k: free.claim(re.sub(r"(?i)^(?=sqlite_)", "_", t.name)) for k, t in found.items()}
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"PRAGMA user_version = {data['format_version']:d}")
            for key, table in found.items():
                _add_table(database, names[key], table, names)
            _add_search(database, _search_name(set(names.values())), Outline(data))
            database.commit()
            return {"rules.sqlite": database.serialize()}
    except (sqlite3.Error, OverflowError) as error:
        message = f"SQLite cannot hold this dataset: {error}"
        hint = "Use a Python whose SQLite has FTS5, or export to csv."
        raise RuledexError("export-failed", message, hint) from None


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _add_table(
    database: sqlite3.Connection, name: str, table: Table, names: dict[str, str]
) -> None:
    lines = [_declaration(column, names) for column in table.columns]
    lines.append(f"PRIMARY KEY ({', '.join(map(_quoted, table.primary_key))})")
    body = ",\n  ".join(lines)
    database.execute(f"CREATE TABLE {_quoted(name)} (\n  {body}\n)")
    places = ", ".join("?" * len(table.columns))
    database.executemany(f"INSERT INTO {_quoted(name)} VALUES ({places})", table.rows())


def _declaration(column: Column, names: dict[str, str]) -> str:
    line = f"{_quoted(column.name)} {_TYPES[column.type]}"
    if column.required:
        line += " NOT NULL"
    if column.refers_to:
        line += f" REFERENCES {_quoted(names[column.refers_to])} (id)"
    return line


def _search_name(taken: set[str]) -> str:
    name = "search"
    while any(name + shadow in taken for shadow in _SHADOWS):
        name += "_"
    return name


def _add_search(database: sqlite3.Connection, name: str, outline: Outline) -> None:
    database.execute(
        f"CREATE VIRTUAL TABLE {name} USING fts5(id UNINDEXED, collection UNINDEXED, "
        "name, text, keywords, tokenize = 'unicode61 remove_diacritics 2')"
    )
    database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?, ?, ?)", _searchable(outline))


def _searchable(outline: Outline) -> Iterator[tuple[Cell, ...]]:
    for item in (*outline.records.values(), *outline.sections.values()):
        name = outline.name(item["id"])
        text = show({"label": "", "type": "prose"}, item["text"], outline.language)
        fields = outline.fields(item)
        inside = (
            show_field(item, p.key, fields[p.key], outline.language) for p in outline.parts(item)
        )
        text = "\n".join(filter(None, [text, *inside]))
        keywords = [*item.get("aliases", ())] + [
            show_field(item, key, field, outline.language)
            for key, field in fields.items()
            if field["type"] not in ("boolean", "entries")
        ]
        keywords += _other_spellings(" ".join([name, text, *keywords]).lower())
        collection = outline.collection_of.get(item["id"], "sections")
        yield item["id"], collection, name, text, "\n".join(filter(None, keywords))


def _other_spellings(text: str) -> list[str]:
    """SQLite does not know that `manœuvre` is `manoeuvre`, so both are indexed."""
    if not _LIGATURE.search(text):
        return []
    found = dict.fromkeys(word for word in _WORD.findall(text) if _LIGATURE.search(word))
    return [_LIGATURE.sub(lambda pair: _LIGATURES[pair[0]], word) for word in found]
