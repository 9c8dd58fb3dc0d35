"""Random edits of a real sheet, under reordering and typographic noise, come back exactly."""

import random
import re
from collections import Counter
from dataclasses import dataclass

import pytest

from ruledex.changes.comparing import compare
from support import RAW, sheet

LINES = (RAW / "dragon-age.txt").read_text("utf-8").split("\n")
ROW = re.compile(r"(\d[^\t]*)\t(.+?) : (.*)")
NEW_NAMES = ["Zénith", "Quolibet", "Hallali", "Vertige blanc", "Ombre portée", "Bourrasque"]
NEW_TEXTS = [
    "une nuée de corbeaux masque le ciel et couvre votre retraite.",
    "la corde de votre luth vibre, puis tous les verres éclatent.",
    "votre monture franchit d'un saut la palissade ou le fossé.",
]
NOISE = [
    lambda text: text.replace("'", "’"),
    lambda text: text.replace(" :", "\u00a0:").replace(" ;", "\u202f;"),
    lambda text: text.replace("« ", "“").replace(" »", "”"),
    lambda text: text.replace(", ", " ,  "),
    lambda text: text.replace("...", "…"),
    lambda text: re.sub(r"(?<= )cible(?= )", "**cible**", text),
]


@dataclass(eq=False)
class Row:
    cost: str
    name: str
    text: str


def parse():
    """The sheet's lines, with each stunt table as one list of rows."""
    parts, inside = [], False
    for line in LINES:
        found = ROW.fullmatch(line)
        if inside and found:
            parts[-1].append(Row(*found.groups()))
        else:
            inside = line.startswith("Coût\t")
            parts += [line, []] if inside else [line]
    return parts


def write(parts):
    lines = (
        [part] if isinstance(part, str) else [f"{r.cost}\t{r.name} : {r.text}" for r in part]
        for part in parts
    )
    return "\n".join(line for group in lines for line in group)


class Editor:
    """Each edit changes one row, and returns the kinds that the diff must report for it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.parts = parse()
        self.tables = [part for part in self.parts if isinstance(part, list)]
        self.names = self.random.sample(NEW_NAMES, len(NEW_NAMES))
        self.texts = self.random.sample(NEW_TEXTS, len(NEW_TEXTS))

    def table_of(self, row):
        return next(table for table in self.tables if row in table)

    def cost(self, row):
        row.cost = self.random.choice("789")
        return ["changed"]

    def number(self, row):
        row.text, count = re.subn(r"\d+", lambda n: str(int(n[0]) + 1), row.text, count=1)
        return ["changed"] if count else self.cost(row)

    def reword(self, row):
        row.text = f"en somme, {row.text}"
        return ["reworded"]

    def rename(self, row):
        row.name = self.names.pop()
        return ["renamed"]

    def move(self, row):
        home = self.table_of(row)
        home.remove(row)
        self.random.choice([table for table in self.tables if table is not home]).append(row)
        return ["moved"]

    def everything(self, row):
        return self.rename(row) + self.move(row) + self.cost(row)

    def remove(self, row):
        self.table_of(row).remove(row)
        return ["removed"]

    def run(self):
        edits = [self.cost, self.number, self.reword, self.rename, self.move, self.everything]
        expected = []
        # One row of each of several tables, so that no table is emptied.
        for row in [self.random.choice(table) for table in self.random.sample(self.tables, 5)]:
            old_name = row.name
            kinds = self.random.choice([*edits, self.remove])(row)
            expected.append((old_name, row.name, *kinds))
        added = Row("3", self.names.pop(), self.texts.pop())
        self.random.choice(self.tables).append(added)
        for table in self.random.sample(self.tables, 4):
            self.random.shuffle(table)
        text = write(self.parts)
        for noise in self.random.sample(NOISE, 3):
            text = noise(text)
        return text, Counter([*expected, (None, added.name, "added")])


@pytest.fixture(scope="module", params=["dragon-age", "generic"])
def profile(request):
    return request.param


@pytest.fixture(scope="module")
def original(profile):
    return sheet("\n".join(LINES), profile=profile).data


@pytest.mark.parametrize("seed", range(25))
def test_the_diff_gives_back_exactly_the_edits(seed, original, profile):
    text, expected = Editor(seed).run()
    changes = compare(original, sheet(text, profile=profile).data).changes
    assert Counter((c.old_name, c.name, *c.kinds) for c in changes) == expected


@pytest.mark.parametrize("seed", range(25))
def test_no_edit_of_a_word_is_no_change(seed, original, profile):
    chance = random.Random(seed)
    text = "\n".join(LINES)
    word = chance.choice(list(re.finditer(r"\b[a-zéèàê]{2,}\b", text)))
    edits = ["", f"{word[0]}s", word[0].capitalize(), f"{word[0]} {word[0]}", f"{word[0][:-1]}ë"]
    edited = text[: word.start()] + chance.choice(edits) + text[word.end() :]
    assert len(compare(original, sheet(edited, profile=profile).data).changes) == 1
