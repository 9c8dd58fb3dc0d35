"""Shapes on which a stage could do, or write, far more than the sheet's size warrants."""

import json
from itertools import product

import pytest

from capped import run_capped
from ruledex.document.tree import texts
from ruledex.readers import read
from support import records, sheet


def lines(markdown):
    return [text.plain for text in texts(read("a.md", markdown.encode()).document.blocks)]


@pytest.mark.parametrize("unit", ["[", "![", "[^", "[a[]"])
def test_a_long_run_of_open_brackets_stays_text(unit, tmp_path):
    (tmp_path / "a.md").write_text(f"# Ruses\n\nFeinte : un coup {unit * 50_000}\n")
    dataset = json.loads(run_capped("extract", tmp_path / "a.md").stdout)
    assert json.dumps(dataset).count("\\\\[") == unit.count("[") * 50_000


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[[[ puis [Cor](cor.md)", "[[[ puis Cor"),
        ("[Cor [rang [2]]](cor.md)", "Cor [rang [2]]"),
        (r"[Cor \[](cor.md)", "Cor ["),
        ("[Cor `[`](cor.md)", "Cor ["),
        ("[![dé](de.png) Cor](cor.md)", "Cor"),
        ("Halte ![sic", "Halte ![sic"),
    ],
)
def test_links_are_still_told_from_bare_brackets(typed, shown):
    assert lines(f"# Ruses\n\n{typed}\n") == ["Ruses", shown]


@pytest.mark.parametrize(("count", "is_field"), [(20, True), (3000, False)])
def test_thousands_of_labels_used_once_stay_text(count, is_field):
    words = ["".join(letters) for letters in product("bdlmr", "aeiou", repeat=3)][:count]
    rules = (f"## Cor {w}\n\nCoût : 2\n\nPoids : 1\n\nRang {w} : 3\n\n" for w in words)
    first = records(sheet("".join(rules), ".md"))[0]
    assert ("rang_bababa" in first, "Rang bababa : 3" in first["text"]) == (is_field, not is_field)
