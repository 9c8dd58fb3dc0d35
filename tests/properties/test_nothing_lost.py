"""Seeded properties of the whole pipeline, on generated sheets."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledex import RuledexError
from ruledex.assembly.provenance import provenance_schema
from ruledex.core.schemas import schema_problems
from ruledex.core.words import words
from ruledex.layout.mending import repair
from ruledex.writers import build_files
from support import GAMES, RAW, records, sheet

SEEDS = range(150)
SYLLABLES = [consonant + vowel for consonant in "bdfgkmprtvz" for vowel in "aiou"]


class Author:
    """Writes untidy sheets in which no word comes twice, so that a lost one shows."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.used = []

    def word(self):
        word = "".join(self.random.choices(SYLLABLES, k=5))
        self.used.append(word)
        return word

    def phrase(self, least=1, most=3):
        return " ".join(self.word() for _ in range(self.random.randint(least, most))).capitalize()

    def sentence(self):
        return self.phrase(4, 24) + self.random.choice([".", " .", ""])

    def any_of(self, *makers):
        return self.random.choice(makers)()

    def cell(self):
        return self.any_of(
            self.phrase,
            self.phrase,
            self.sentence,
            self.word,
            self.run_in,
            lambda: str(self.random.randint(0, 12)),
            lambda: self.random.choice(["", "", "-", "1d6", "2-4"]),
            lambda: f"<b>{self.phrase()}</b> <i>({self.word()})</i>",
            lambda: f"<sup>a</sup> {self.sentence()}",
            self.card,
        )

    def run_in(self):
        form = self.random.choice(["{} : {}", "**{}.** {}", "- {} : {}", "{} - {}", "{} ({})"])
        return form.format(self.phrase(), self.sentence())

    def card(self):
        name = f"<p><b>{self.phrase().upper()}</b> {self.phrase()}</p>"
        return f"{name}<p><b>Coût</b> : {self.word()}</p><p>{self.sentence()}</p>"

    def tidy_table(self):
        header = [self.phrase(1, 1) for _ in range(self.random.randint(2, 4))]
        rows = [
            [self.phrase(), *(str(self.random.randint(1, 20)) for _ in header[1:])]
            for _ in range(self.random.randint(2, 6))
        ]
        return "\n".join("\t".join(row) for row in [header, *rows])

    def messy_table(self):
        width = self.random.randint(2, 6)
        rows = [
            "\t".join(self.cell() for _ in range(self.random.choice([width, width, width, 1, 2])))
            for _ in range(self.random.randint(1, 7))
        ]
        return "\n".join(rows)

    def block(self):
        return self.any_of(
            lambda: self.phrase().upper(),
            lambda: self.random.choice(["1.", "2.", "a.", "- b.", "##", "-"]) + " " + self.phrase(),
            lambda: f"{self.phrase()} - {self.word().upper()}\nCoût : {self.word()}\nPortée :",
            lambda: f"4 PV, 12 FOR, {self.word()} (d6). {self.sentence()}",
            lambda: "\n".join(self.sentence().lower() for _ in range(3)),
            lambda: f"\f{self.phrase()}",
            self.phrase,
            self.sentence,
            self.run_in,
            self.run_in,
            self.tidy_table,
            self.messy_table,
        )

    def sheet(self):
        count = self.random.randint(1, 14)
        return "".join(self.block() + self.random.choice(["\n", "\n\n"]) for _ in range(count))


@pytest.mark.parametrize("profile", ["generic", "antares", "dragon-age"])
def test_every_word_reaches_the_dataset_or_the_provenance(profile):
    for seed in SEEDS:
        author = Author(seed)
        compiled = sheet(author.sheet(), profile=profile)
        kept = json.dumps([compiled.data, compiled.provenance["furniture"]]).lower()
        assert [word for word in author.used if word not in kept] == [], f"seed {seed}"


def test_the_provenance_is_valid_and_places_every_record():
    for seed in SEEDS[:30]:
        compiled = sheet(Author(seed).sheet())
        assert schema_problems(compiled.provenance, provenance_schema()) == []
        assert set(compiled.provenance["records"]) == {r["id"] for r in records(compiled)}


def test_repairs_applied_twice_change_nothing_more():
    sheets = [(RAW / f"{game}.txt").read_text("utf-8") for game in GAMES]
    for seed, text in enumerate([*(Author(seed).sheet() for seed in SEEDS), *sheets]):
        repaired = sheet(text).steps[-1].document
        assert list(repair(repaired))[-1].document == repaired, f"seed {seed}"


def test_repeating_a_table_changes_no_record():
    for seed in SEEDS:
        author = Author(seed)
        before, table, after = author.sheet(), author.tidy_table(), author.sheet()
        # Between bare tables, whose rows go with which header is ambiguous with or without a copy.
        before, after = f"{before}\n{author.sentence()}\n", f"{author.sentence()}\n\n{after}"
        once = sheet(f"{before}\n{table}\n\n{after}")
        for times in (2, 3):
            again = sheet(f"{before}\n{(table + chr(10) * 2) * times}{after}")
            assert records(again) == records(once), f"seed {seed}"


FRAGMENTS = st.sampled_from(
    [
        *'\t\n\n\f ,;|:*_#-<>&"()[]\\¹é1',
        *["Nom", "COÛT", "2d6", "1-3", " : ", "a. ", "1. ", "**", "---", "[^a]", "```"],
        *["<b>", "</b>", "<p>", "<sup>", "<li>", "<table>", "<tr>", "<td colspan=3>", "<h2>"],
    ]
)


@given(
    st.one_of(st.binary(max_size=200), st.lists(FRAGMENTS, max_size=60).map("".join)),
    st.sampled_from([".txt", ".md", ".html", ".csv", ".pdf", ".docx"]),
)
@settings(derandomize=True, max_examples=500, deadline=None)
def test_no_input_gives_a_traceback(content, suffix):
    with suppress(RuledexError):
        compiled = sheet(content, suffix)
        assert words(build_files(compiled.data)["datapackage.json"].decode())
