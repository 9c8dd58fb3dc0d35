"""However a sheet is edited from build to build, a rule keeps its id and no other gets it."""

import random
from dataclasses import dataclass, field
from itertools import product

import pytest

from changes.handmade import dataset
from ruledex.assembly.kept_ids import keep_ids
from ruledex.core.source import Source
from ruledex.identity.ledger import open_ledger

NOUNS = ["Lame", "Garde", "Ruse", "Ombre", "Brume", "Écho", "Forge", "Givre", "Ronce", "Marée"]
KINDS = ["vive", "sourde", "noire", "haute", "lente", "folle", "rouge", "ancienne", "muette"]
PLACES = ["Arts", "Voies", "Secrets", "Usages", "Rites", "Tours", "Dons", "Leçons"]
REALMS = ["du port", "des cimes", "de la lande", "du marais", "de la cour", "des mines"]
WHO = ["le porteur", "un compagnon", "la monture", "votre rival", "le guetteur", "chaque marin"]
DOES = ["relance", "ignore", "dissimule", "échange", "brise", "déplace", "dévoile", "répare"]
WHAT = ["un dé", "son bouclier", "la passerelle", "une carte", "le fanal", "ses vivres", "un piège"]
WHEN = ["à l'aube", "sous la pluie", "après une chute", "en pleine mêlée", "au bivouac", "de nuit"]


@dataclass(eq=False)
class Rule:
    name: str
    text: str
    values: tuple[int, ...]

    def printed(self, chapter):
        row = dict(zip(("prix", "poids", "portee"), self.values, strict=True))
        return {
            "name": self.name,
            **({"text": "", **row} if chapter.is_table else {"text": self.text}),
        }


@dataclass(eq=False)
class Chapter:
    title: str
    is_table: bool
    rules: list[Rule] = field(default_factory=list)


class Book:
    """Chapters of prose and of tables, with namesakes. Each edit is a method."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.names, self.titles = (
            chance.sample([" ".join(words) for words in product(*lists)], k=count)
            for lists, count in (((NOUNS, KINDS), 90), ((PLACES, REALMS), 48))
        )
        self.rows = chance.sample(list(product(range(1, 7), repeat=3)), 120)
        self.chapters = [Chapter(self.titles.pop(), n % 3 == 2) for n in range(6)]
        self.file = b""
        for chapter in self.chapters:
            chapter.rules = [self.invent() for _ in range(5)]
        for _ in range(6):
            self.add_namesake()

    def invent(self, name=None):
        parts = (WHO, DOES, WHAT, WHEN)
        text = ", puis ".join(" ".join(map(self.chance.choice, parts)) for _ in range(2))
        return Rule(name or self.names.pop(), f"{text.capitalize()}.", self.rows.pop())

    def pick(self, among=lambda rule: True):
        """A rule, out of a chapter that can spare one."""
        free = [(c, r) for c in self.chapters if len(c.rules) > 3 for r in c.rules if among(r)]
        return self.chance.choice(free) if free else (None, None)

    def insert(self, chapter, rule):
        chapter.rules.insert(self.chance.randint(0, len(chapter.rules)), rule)

    def add(self):
        self.insert(self.chance.choice(self.chapters), self.invent())

    def add_namesake(self):
        chapter, rule = self.pick()
        self.insert(self.chance.choice([chapter, *self.chapters]), self.invent(rule.name))

    def delete_namesake(self):
        names = [rule.name for chapter in self.chapters for rule in chapter.rules]
        chapter, rule = self.pick(lambda rule: names.count(rule.name) > 1)
        if rule:
            chapter.rules.remove(rule)

    def rename(self):
        self.pick()[1].name = self.names.pop()

    def move(self):
        chapter, rule = self.pick()
        chapter.rules.remove(rule)
        alike = [other for other in self.chapters if other.is_table == chapter.is_table]
        self.insert(self.chance.choice(alike), rule)

    def reword(self):
        self.pick()[1].text += f" Sauf {self.chance.choice(WHEN)}."

    def retitle(self):
        self.chance.choice(self.chapters).title = self.titles.pop()

    def reorder(self):
        self.chance.shuffle(self.chapters)

    def build(self):
        """The id of each chapter and rule. Ids go through their file from build to build."""
        data = dataset({c.title: [r.printed(c) for r in c.rules] for c in self.chapters})
        ledger = open_ledger(Source("ids.json", self.file) if self.file else None)
        self.file = keep_ids(data, ledger, [], {}).ledger.to_bytes()
        ids = {}
        for chapter, section in zip(self.chapters, data["sections"], strict=True):
            ids[chapter] = section["id"]
            ids |= zip(chapter.rules, section["records"], strict=True)
        return ids


EDITS = [Book.rename, Book.rename, Book.move, Book.retitle, Book.retitle, Book.reword, Book.reorder]
# One of these a build: a rule put in the place of another may well be that one, rewritten.
COMINGS_AND_GOINGS = [Book.add, Book.add_namesake, Book.delete_namesake, Book.delete_namesake]


@pytest.mark.parametrize("seed", range(40))
def test_no_surviving_rule_changes_its_id_and_no_id_is_given_twice(seed):
    book = Book(seed)
    first_ids, owners = {}, {}
    for _ in range(12):
        for edit in (*book.chance.sample(EDITS, 3), book.chance.choice(COMINGS_AND_GOINGS)):
            edit(book)
        for thing, id_ in book.build().items():
            assert first_ids.setdefault(thing, id_) == id_
            assert owners.setdefault(id_, thing) is thing
    stored = book.file
    book.build()
    assert book.file == stored
