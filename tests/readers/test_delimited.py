import csv
import io

import pytest

from outline import document, outline

ROWS = [["Nom", "Prix", "Note"], ["Yole; petite", "0,5", 'portée 9"'], ["Cotre", "12", "un\ndeux"]]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ",;\t|")
def test_what_a_spreadsheet_writes_reads_back(separator, quoting):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows(ROWS)
    assert outline(out.getvalue(), ".csv") == [
        ["Nom | Prix | Note", 'Yole; petite | 0,5 | portée 9"', "Cotre | 12 | un ¶ ^deux"]
    ]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        (
            "\ufeffFlotte;;;\n;;;\nA;B\nx;0,5;z\n;;;\n",
            ["Flotte |  | ", " |  | ", "A | B | ", "x | 0,5 | z"],
        ),
        ("Flotte, an 3\nA;B\nx;1\n\ny;2", ["Flotte, an 3 | ", "A | B", "x | 1", " | ", "y | 2"]),
        ('A;B\nx;"\ny;9"\nz;"6\nw;3"', ["A | B", 'x | "', 'y | 9"', 'z | "6', 'w | 3"']),
        ('A, B\n"Grand" mât, "a, b"', ["A | B", '"Grand" mât | a, b']),
        ("A,B\n<script>,rang*2", ["A | B", r"\<script> | rang\*2"]),
    ],
)
def test_untidy_files(typed, rows):
    assert outline(typed, ".csv") == [rows]


def test_a_stated_separator_wins_and_keeps_its_line():
    (table,) = document("sep=:\nA:B,C\nx:1,2\n", ".csv").blocks
    assert [cell.text.plain for cell in table.rows[1].cells] == ["x", "1,2"]
    assert table.rows[1].position.line == 3


def test_an_empty_line_parts_tables_of_different_widths():
    assert len(outline("A;B\nx;1\n\nC;D;E\ny;2;3\n", ".csv")) == 2
