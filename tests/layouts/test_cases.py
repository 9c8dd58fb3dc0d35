"""Golden cases. In `cases/*.txt` each has a title, a sheet, and the outline that it must give.

In a sheet, `⇥` is a tab and `␌` a form feed. A title may end with a file extension.
"""

import re
from pathlib import Path

import pytest

from ruledex.repairs import repair
from support import sheet

CORE = {"id", "name", "category", "section", "text", "mechanics", "refs"}


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for case in re.split(r"(?m)^=== ", path.read_text("utf-8"))[1:]:
            title, body = case.split("\n", 1)
            source, expected = body.split("\n>>>\n")
            suffix = re.search(r"\.\w+$", title)
            source = source.replace("⇥", "\t").replace("␌", "\f") + "\n"
            yield pytest.param(source, suffix[0] if suffix else ".txt", expected.strip(), id=title)


def show(value):
    if isinstance(value, dict):
        return "{" + " ".join(f"{k}:{show(v)}" for k, v in value.items() if k != "text") + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    return "null" if value is None else repr(value)


def outline(compiled):
    data = compiled.data
    records = {record["id"]: record for group in data["collections"].values() for record in group}
    depths = {None: 0}
    for section in data["sections"]:
        depth = depths[section["id"]] = depths[section["parent"]] + 1
        yield f"{'#' * depth} {section['title'] or '-'} | {section['text']}"
        for record in map(records.get, section["records"]):
            fields = [f"{key}={show(value)}" for key, value in record.items() if key not in CORE]
            yield f"{' '.join([record['name'], *fields])} | {record['text']}"
    yield from (f"set aside: {found['text']}" for found in compiled.provenance["furniture"])
    yield from (f"{found.code} at {found.line}" for found in compiled.diagnostics)


def rendered(source, suffix):
    lines = outline(sheet(source, suffix, profile="generic"))
    return "\n".join(line.removesuffix(" | ").replace("\n", "¶") for line in lines)


@pytest.mark.parametrize(("source", "suffix", "expected"), list(cases()))
def test_layout(source, suffix, expected):
    assert rendered(source, suffix) == expected


@pytest.mark.parametrize(("source", "suffix", "expected"), list(cases()))
def test_repairs_applied_twice_change_nothing_more(source, suffix, expected):
    repaired = sheet(source, suffix, profile="generic").steps[-1].document
    again = list(repair(repaired))
    assert [change for step in again for change in step.changes] == []
    assert again[-1].document == repaired
