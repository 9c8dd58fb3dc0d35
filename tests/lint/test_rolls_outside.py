"""A row that its table's die cannot give."""

import pytest

from ruledex.lint.structure import roll_tables
from support import sheet


@pytest.mark.parametrize(
    ("die", "rolls", "outside"),
    [
        ("1d6", "1-3 4-6 7", ["1d6 cannot give a roll of 7"]),
        ("1d6", "1-2 3-4 5-8", ["1d6 cannot give a roll of 8"]),
        ("1d6", "1-2 3-4 5-6", []),
        ("1d6", "1-3 4-7 8+", []),
        ("d66", "11-26 31-46 51-66", []),
    ],
)
def test_a_roll_outside_the_die(die, rolls, outside):
    rows = zip(rolls.split(), ["Calme", "Brise", "Grain"], strict=True)
    data = sheet(f"{die}\tVent\n" + "".join(f"{roll}\t{name}\n" for roll, name in rows)).data
    assert any("roll_table" in definition for definition in data["definitions"].values())
    assert [found.message for found in roll_tables(data)] == outside
