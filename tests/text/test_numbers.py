"""Numbers in a column: what each is read as, and what is left unparsed."""

import pytest

import ruledex
from support import by_name, codes, records, sheet

NAMES = ["Estoc", "Parade", "Feinte", "Volte", "Botte", "Garde", "Fente"]


def column(cells, language="fr", label="Valeur"):
    rows = "".join(f"| {name} | {cell} |\n" for name, cell in zip(NAMES, cells, strict=False))
    settings = f'format_version = 1\nlanguage = "{language}"'
    return sheet(f"| Nom | {label} |\n|---|---|\n{rows}", ".md", beside={"sheet.toml": settings})


def values(compiled):
    """Each number, each object's parts, or the printed text after a `?` where it is unparsed."""
    key = list(next(iter(compiled.data["definitions"].values()))["fields"])[-1]
    found = [r[key] if "unparsed" not in r else f"?{r['unparsed'][key]}" for r in records(compiled)]
    return [tuple(value.values())[1:] if isinstance(value, dict) else value for value in found]


@pytest.mark.parametrize(
    ("language", "cells", "expected"),
    [
        ("fr", "1/8|1/4|1/2|2", [0.125, 0.25, 0.5, 2]),
        ("fr", "1/2|3|4|5", [0.5, 3, 4, 5]),
        ("en", "½|1½|2 1/4|1-1/2", [0.5, 1.5, 2.25, 1.5]),
        ("en", "1,500|2|12,000.5", [1500, 2, 12000.5]),
        ("en", "1.500|2|3", [1.5, 2, 3]),
        ("en", "1.500|20|2.000.000", [1500, 20, 2_000_000]),
        ("fr", "2|75|1,500|10,000", [2, 75, 1500, 10_000]),
        ("fr", "250|800|1,500", [250, 800, 1500]),
        ("fr", "15|40|1.500", [15, 40, 1500]),
        ("fr", "0,5|2|1,500", [0.5, 2, 1.5]),
        ("fr", "0,250|1,000|2,500", [0.25, 1, 2.5]),
        ("fr", "1|2|1,500", [1, 2, "?1,500"]),
        ("fr", "1|1,250|2,375", [1, "?1,250", "?2,375"]),
        ("fr", "1 kg|1½ kg|1,500 kg|0,5 kg", [(1, "kg"), (1.5, "kg"), (1.5, "kg"), (0.5, "kg")]),
        ("fr", "1m50|2 m|2 à 4 mètres", [(1.5, "m"), (2, "m"), "?2 à 4 mètres"]),
        ("fr", "1 h|2h30|une demi-heure", [(1, "h"), (2.5, "h"), (0.5, "heure")]),
        ("en", "5 ft|10 ft|20/60 ft", [(5, "ft"), (10, "ft"), "?20/60 ft"]),
        ("en", "6\"|6'|5'6\"", [(6, '"'), (6, "'"), (5.5, "'")]),
        ("fr", "3|vingt-quatre|12", [3, 24, 12]),
        ("fr", "1/2|3/4|5/6", [(1, 2), (3, 4), (5, 6)]),
        ("fr", "1|2|3-6", [(1, 1), (2, 2), (3, 6)]),
        ("fr", "2|1|2-4|10", [2, 1, "?2-4", 10]),
        ("fr", "2|7|5 kg", [2, 7, "?5 kg"]),
        ("fr", "d6|d8|voir texte", [(1, 6, 0), (1, 8, 0), "?voir texte"]),
        ("en", "$1,500|$2.50|$3", [(1500, "$"), (2.5, "$"), (3, "$")]),
        ("en", "A|3|4", ["?A", 3, 4]),
    ],
)
def test_a_column_is_read_by_its_language_and_its_other_values(language, cells, expected):
    found = column(cells.split("|"), language)
    assert values(found) == expected
    assert codes(found) == ["unparsed-value"] * sum(isinstance(value, str) for value in expected)


def test_a_slash_is_a_choice_of_costs_only_beside_one_that_is_no_fraction():
    assert values(column(["1/2", "2/4", "3"], label="Coût"))[0] == (1, 2, [1, 2])
    assert values(column(["1/2", "1-3", "2+", "3"], label="Coût"))[0] == "?1/2"
    assert values(column(["2/3", "1", "4"], label="Coût"))[0] == "?2/3"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("ld6|3d1O|dio|1d8|2d4", [(1, 6, 0), (3, 10, 0), (1, 10, 0), (1, 8, 0), (2, 4, 0)]),
        ("1O|l2|2oo|7|8", [10, 12, 200, 7, 8]),
        ("1O kg|l5 kg|2O kg|5l|2 l", [(10, "kg"), (15, "kg"), (20, "kg"), (5, "l"), (2, "l")]),
    ],
)
def test_letters_for_digits_are_mended_with_a_notice(cells, expected):
    found = column(cells.split("|"))
    assert values(found) == expected
    assert [(d.code, d.severity) for d in found.diagnostics] == [("mended-value", "info")] * 3


def test_a_misreading_that_makes_no_usual_die_is_unparsed():
    assert values(column(["1d6", "1d8", "1dl7"]))[2] == "?1dl7"


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ('6"', "6'", "changed"),
        ('6"', "6 inches", "reworded"),
        ("1,500 paces", "1.5 paces", "changed"),
        ("2,000 paces", "2000 paces", "reworded"),
        ("20/60 paces", "10/30 paces", "changed"),
        ("half an hour", "an hour", "changed"),
        ("1m50", "1.5 m", "reworded"),
        ('"rank 6"', "'rank 6'", None),
    ],
)
def test_the_diff_compares_numbers_by_value(old, new, kind, tmp_path):
    for name, text in (("old.md", old), ("new.md", new)):
        rules = f"# Rules\n\nDash: the model goes {text}.\n\nGuard: it holds the ground.\n"
        (tmp_path / name).write_text(rules)
    changes = ruledex.diff(tmp_path / "old.md", tmp_path / "new.md").changes
    assert [change.kinds for change in changes] == ([(kind,)] if kind else [])


@pytest.mark.parametrize(
    ("title", "numbers", "kept"),
    [
        ("Avaries (2d6)", (2, 7, 12), True),
        ("Avaries", (2, 7, 12), True),
        ("Avaries", (1, 2, 4), False),
        ("Avaries", (1, 2, 3), False),
    ],
)
def test_the_numbers_of_a_list_that_skips_are_rolls(title, numbers, kept):
    texts = ["Mât : la voile tombe.", "Coque : le navire prend l'eau.", "Barre : il dérive."]
    items = "".join(f"{n}. {text}\n" for n, text in zip(numbers, texts, strict=True))
    found = by_name(sheet(f"# Mer\n\n## {title}\n\n{items}", ".md"))
    own = [value["min"] if isinstance(value, dict) else value for value in found["Barre"].values()]
    assert (numbers[2] in own, found["Barre"]["text"]) == (kept, "il dérive.")
