"""Golden cases. In `cases/*.txt` each has a title, a sheet, and the outline that it must give.

In a sheet, `⇥` is a tab and `␌` a form feed. A title may end with a file extension.
"""

import re
from pathlib import Path

import pytest

from ruledex.core.diagnostics import Position
from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Cell, Document, Paragraph, Row, Table
from ruledex.layout.mending import repair
from support import sheet

AT = Position(1, 1)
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
    # What is read out of a subtitle is no matter of layout.
    defined = (
        own for definition in data["definitions"].values() for own in definition["fields"].items()
    )
    hidden = CORE | {key for key, field in defined if "derived_from" in field}
    depths = {None: 0}
    for section in data["sections"]:
        depth = depths[section["id"]] = depths[section["parent"]] + 1
        yield f"{'#' * depth} {section['title'] or '-'} | {section['text']}"
        for record in map(records.get, section["records"]):
            fields = [f"{key}={show(value)}" for key, value in record.items() if key not in hidden]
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


@pytest.mark.parametrize(
    ("label", "ranges", "die"),
    [
        ("D66", ["11-16", "21-56", "61-66"], "d66"),
        ("Jet", ["2-6", "7-9", "10-12"], "2d6"),
        ("d10", ["1-5", "6-8", "9-0"], "1d10"),
        ("Portée", ["1-2", "3-4", "5-6"], None),
        ("Âge", ["1-2", "3-4", "10-30"], None),
    ],
)
def test_a_roll_tables_die(label, ranges, die):
    rows = map("\t".join, zip([label, *ranges], ["Bête", "Loup", "Ours", "Lynx"], strict=True))
    [definition] = sheet("\n".join(rows)).data["definitions"].values()
    assert definition.get("roll_table", {}).get("die") == die


def test_tables_nested_in_a_frame_are_lifted_out():
    def cell(text):
        return Cell((Paragraph(Rich(text), AT),))

    def table(*rows):
        return Table(tuple(Row(cells, AT) for cells in rows), AT)

    inner = table((cell("Arme"), cell("Prix")), (cell("Serpe"), cell("2")))
    frame = table((cell("Au choix, une par héros."), BLANK), (Cell((inner,)), BLANK))
    remark, lifted = list(repair(Document((frame,))))[-1].document.blocks
    assert remark.text.plain == "Au choix, une par héros."
    assert [row.cells for row in lifted.rows] == [row.cells for row in inner.rows]
