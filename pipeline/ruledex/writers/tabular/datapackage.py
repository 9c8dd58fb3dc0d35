"""CSV files for programs, and the `datapackage.json` that gives their types and keys."""

import re

from ruledex.dataset.model import Data, Json, to_json_text
from ruledex.writers.names import ascii_name, own_name
from ruledex.writers.tabular.columns import Column, program_text
from ruledex.writers.tabular.delimited import csv_text, file_names
from ruledex.writers.tabular.tables import ABOUT, Table, tables
from ruledex.writers.values import title_of


def write_csv(data: Data, folder: str = "") -> dict[str, bytes]:
    found = tables(data)
    del found[ABOUT]  # the descriptor holds it
    names = file_names(found)
    files, resources = {}, []
    for key, table in found.items():
        path = f"{folder}{names[key]}.csv"
        rows = [[c.name for c in table.columns], *(map(program_text, r) for r in table.rows())]
        files[path] = csv_text(rows, ",", "\n").encode()
        resources.append(_resource(key, table, path, names))
    descriptor = {**_about(data), "resources": resources}
    return files | {"datapackage.json": to_json_text(descriptor).encode()}


def _about(data: Data) -> dict[str, Json]:
    meta = data["meta"]
    about = {
        "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
        "name": ascii_name(own_name(data), "rules"),
        "title": title_of(data),
        "version": meta["edition"],
        "contributors": [{"title": name, "roles": ["creator"]} for name in meta["authors"]],
        "licenses": meta["licence"] and [_licence(meta["licence"])],
    }
    return {key: value for key, value in about.items() if value}


def _licence(text: str) -> dict[str, str]:
    """A licence as a Data Package has it: an address, an identifier, or `other` with a title."""
    if re.fullmatch(r"https?://\S+", text):
        return {"path": text}
    return (
        {"name": text} if re.fullmatch(r"[\w.-]+", text, re.A) else {"name": "other", "title": text}
    )


def _resource(key: str, table: Table, path: str, names: dict[str, str]) -> dict[str, Json]:
    schema: dict[str, Json] = {
        "fields": [_field(column) for column in table.columns],
        "primaryKey": list(table.primary_key),
    }
    foreign_keys = [
        {
            "fields": [column.name],
            "reference": {
                **({} if column.refers_to == key else {"resource": names[column.refers_to]}),
                "fields": ["id"],
            },
        }
        for column in table.columns
        if column.refers_to
    ]
    return {
        "name": names[key],
        "title": table.title,
        "type": "table",
        "path": path,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "lineTerminator": "\n"},
        "schema": schema | ({"foreignKeys": foreign_keys} if foreign_keys else {}),
    }


def _field(column: Column) -> dict[str, Json]:
    field: dict[str, Json] = {"name": column.name, "title": column.label, "type": column.type}
    if column.delimiter:
        # The published profile has no `list` type, so a list is a string that says how to split.
        field["delimiter"] = column.delimiter
    constraints = {
        "required": column.required or None,
        "enum": list(column.choices) or None,
        "minimum": _bound(column, column.least),
        "maximum": _bound(column, column.most),
    }
    stated = {key: value for key, value in constraints.items() if value is not None}
    return field | ({"constraints": stated} if stated else {})


def _bound(column: Column, bound: float | None) -> float | None:
    return int(bound) if bound is not None and column.type == "integer" else bound
