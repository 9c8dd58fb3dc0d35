"""The page on books goes from the example book to the answer that it shows."""

import re
import shlex
import sqlite3
from contextlib import closing

from support import ROOT, run

PAGE = (ROOT / "docs/books.md").read_text("utf-8")


def fenced(kind):
    return re.search(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_query_finds_the_spells_that_the_page_shows(tmp_path):
    assert fenced("markdown") == (ROOT / "examples/lanternes/2-sorts/coup-de-phare.md").read_text(
        "utf-8"
    )
    places = {"examples/lanternes": ROOT / "examples/lanternes", "build": tmp_path}
    _, command, *arguments = shlex.split(fenced("sh"))
    assert run(command, *(places.get(word, word) for word in arguments), "--strict").exit_code == 0
    with closing(sqlite3.connect(tmp_path / "lanternes/rules.sqlite")) as database:
        names = [name for (name,) in database.execute(fenced("sql"))]
    assert names == fenced("text").splitlines()
