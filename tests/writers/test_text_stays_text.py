"""Whatever a rule is called and says, every export shows those very characters."""

import csv
import io
import json
import re
import sqlite3

import lxml.html
import openpyxl
import pytest
from markdown_it import MarkdownIt

from ruledex.document.markdown import escape, escape_line
from ruledex.writers import FORMATS, build_files, write
from writer_samples import AWKWARD, awkward, bestiary

pytestmark = pytest.mark.parametrize("text", AWKWARD)


@pytest.fixture
def data(text):
    return awkward(text, escape_line(escape(text)))


def rendered(markdown):
    return lxml.html.fromstring(
        f"<div>{MarkdownIt('commonmark').enable('table').render(markdown)}</div>"
    )


def test_in_the_reference(data, text):
    page = rendered(write(data, "markdown")["rules.md"].decode())
    assert page.find("h1").text_content() == text
    assert [cell.text_content() for cell in page.iter("td")][4:] == ["2", text, text, text]
    assert f"{text} — {text}" in [paragraph.text_content() for paragraph in page.iter("p")]
    assert not page.xpath("//script | //img | //code | //em | //ol")


def test_in_csv(data, text):
    row = next(csv.DictReader(io.StringIO(write(data, "csv")["tours.csv"].decode())))
    assert [row[key] for key in ("name", "aliases", "effet", "text")] == [text] * 4


def test_in_csv_for_excel(data, text):
    content = write(data, "csv-excel")["tours.csv"].decode("utf-8-sig")
    header, row, _ = csv.reader(io.StringIO(content), delimiter=";")
    guarded = f"'{text}" if text[0] in "=@" else text
    assert (header.count(guarded), row.count(guarded)) == (1, 5)


def test_in_a_workbook(data, text):
    book = openpyxl.load_workbook(io.BytesIO(write(data, "xlsx")["rules.xlsx"]))
    assert [cell.value for cell in book.worksheets[0][2]].count(text) == 5
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_in_a_query(data, text):
    connection = sqlite3.connect(":memory:")
    connection.deserialize(write(data, "sqlite")["rules.sqlite"])
    assert connection.execute("SELECT name, effet, text FROM tours").fetchall() == [(text,) * 3] * 2
    assert connection.execute("SELECT name, text FROM search").fetchone() == (text, text)


def test_in_a_note(data, text):
    notes = [content.decode() for content in write(data, "obsidian").values()]
    [note] = [note for note in notes if note.startswith('---\nid: "tours/un"')]
    _, front, body = note.split("---\n", 2)
    assert f"name: {json.dumps(text, ensure_ascii=False)}\n" in front.replace("\\u2060", "")
    assert not re.search(r"\[\[|\]\(", re.sub("section: .*", "", front))
    page = rendered(body)
    assert [page.find(tag).text_content() for tag in ("h1", "p")] == [text, text]
    unescaped = re.sub(r"\\.", "", body.removeprefix("\n# "))
    assert not re.search(r"\[\[|[#$^<]|%%|==", unescaped)


def test_in_a_journal(data, text):
    files = write(data, "foundry")
    journals = [json.loads(content) for path, content in files.items() if "/src/journals/" in path]
    pages = [page for journal in journals for page in journal["pages"]]
    contents = [lxml.html.fromstring(f"<div>{page['text']['content']}</div>") for page in pages]
    assert any(
        page["name"] == content.text_content() == text
        for page, content in zip(pages, contents, strict=True)
    )
    for content in contents:
        assert not content.xpath("//script | //img | //a")
        # Foundry looks for rolls and links in each text node.
        assert not any(
            re.search(r"\[\[|@\w+\[(?!Compendium\.ruledex-)", node) for node in content.itertext()
        )


def test_no_path_leaves_the_folder(data):
    for path in build_files(data, FORMATS):
        assert not re.search(r'(^|/)\.*(/|$)|[\\:*?"<>|]', path)


def test_in_a_part(text):
    data = bestiary(text, escape_line(escape(text)))
    page = rendered(write(data, "markdown")["rules.md"].decode())
    assert f"{text} (Allonge\u00a0: 2) — {text}" in [p.text_content() for p in page.iter("p")]
    page = lxml.html.fromstring(write(data, "html")["index.html"].decode())
    part = page.find_class("part")[0]
    assert [part.find(tag).text_content() for tag in ("span", "p")] == [text, text]
