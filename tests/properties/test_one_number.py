"""Fields, mechanics and the diff read any number alike, however it is spelt."""

import random
from string import ascii_lowercase

import pytest

import ruledex
from support import records, sheet

FR = "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
FR_TENS = ["", "dix", "vingt", "trente", "quarante", "cinquante", "soixante"]
EN = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
EN_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
VULGAR = {(1, 2): "½", (1, 4): "¼", (3, 4): "¾", (1, 8): "⅛", (3, 8): "⅜"}
UNIT = {"fr": "km", "en": "ft"}


def french(n):
    for size, word in ((1000, "mille"), (100, "cent")):
        if n >= size:
            parts = [french(n // size)] * (n >= 2 * size) + [word]
            return " ".join(parts + [french(n % size)] * (n % size > 0))
    if n <= 16:
        return FR.split()[n]
    tens, rest = ("quatre-vingt", n - 80) if n >= 80 else (FR_TENS[min(n // 10, 6)], None)
    rest = n - 10 * min(n // 10, 6) if rest is None else rest
    link = " et " if rest in (1, 11) and n < 80 else "-"
    return f"{tens}{link}{french(rest)}" if rest else tens


def english(n):
    for size, word in ((1000, "thousand"), (100, "hundred")):
        if n >= size:
            link = " and " if n % size < 100 else " "
            return f"{english(n // size)} {word}" + (link + english(n % size)) * (n % size > 0)
    if n < 20:
        return [*EN.split(), "sixteen", "seventeen", "eighteen", "nineteen"][n]
    return EN_TENS[n // 10] + f"-{english(n % 10)}" * (n % 10 > 0)


def spellings(rng, language):
    """A number, and ways to print it."""
    mark = "," if language == "fr" else "."
    if rng.random() < 0.5:
        whole = rng.choice([rng.randint(10, 99), rng.randint(100, 999), rng.randint(1000, 999_999)])
        forms = [str(whole), f"{whole:,}".replace(",", " ")]
        return whole, forms + (
            [french(whole)] if language == "fr" else [english(whole), f"{whole:,}"]
        )
    whole, (above, below) = rng.randint(0, 40), rng.choice(list(VULGAR))
    value, lead = whole + above / below, str(whole or "")
    forms = [f"{lead} {above}/{below}".strip(), lead + VULGAR[above, below]]
    return value, [*forms, str(value).replace(".", mark)]


def table(language, printed):
    names = (f"Rule {first}{second}" for first in "abcdefg" for second in ascii_lowercase)
    rows = "".join(
        f"| {name} | {text} | It flies {text} {UNIT[language]} from the foe {name[-2:] * 3}. |\n"
        for text, name in zip(printed, names, strict=False)
    )
    return f"| Name | Size | Effect |\n|---|---|---|\n{rows}"


PROFILE = """format_version = 1
name = "sizes"
language = "{}"
[collections.rules]
title = "Rules"
select = {{}}
fields.size = {{ label = "Size", type = "number" }}
"""


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("seed", range(3))
def test_fields_mechanics_and_the_diff_agree(language, seed, tmp_path):
    rng = random.Random(seed)
    numbers = [spellings(rng, language) for _ in range(120)]
    others = [rng.choice([own, spellings(rng, language)]) for own in numbers]
    beside = {"sheet.toml": 'format_version = 1\nprofile = "p"', "p": PROFILE.format(language)}
    for name, side in (("old", numbers), ("new", others)):
        text = table(language, [rng.choice(forms) for _, forms in side])
        (tmp_path / f"{name}.md").write_text(text, "utf-8")
        found = records(sheet(text, ".md", beside=beside))
        assert [record["size"] for record in found] == [value for value, _ in side]
        distances = [[m["value"] for m in record["mechanics"]] for record in found]
        assert distances == [[value] for value, _ in side]
    # With the column read as text and no unit known, only the diff's own reading can tell.
    (tmp_path / "p.toml").write_text(PROFILE.format(language).replace('"number"', '"text"'))
    for name in ("old.md", "new.md"):
        text = (tmp_path / name).read_text("utf-8")
        (tmp_path / name).write_text(text.replace(f" {UNIT[language]} ", " leaps "), "utf-8")
    changes = ruledex.diff(tmp_path / "old.md", tmp_path / "new.md", profile=tmp_path / "p.toml")
    changed = {change.name for change in changes.changes if change.is_rule_change}
    pairs = zip(found, numbers, others, strict=True)
    assert changed == {record["name"] for record, old, new in pairs if old[0] != new[0]}
