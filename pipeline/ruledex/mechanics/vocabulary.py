"""A game's words: the `[vocabulary]` table of its profile."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ruledex.dataset.mechanic_kinds import MOMENTS
from ruledex.dataset.model import Json
from ruledex.mechanics.lexicon import Lexicon, meanings


class SpecialDie(NamedTuple):
    key: str
    sides: int


class Spelling(NamedTuple):
    """One way to print a term. A single word with a capital is a term only with its capital."""

    term: str
    needs_capital: bool


@dataclass(frozen=True)
class Vocabulary:
    """Each list of words is compiled when it is first used."""

    table: dict[str, Json] = field(default_factory=dict)

    @classmethod
    def from_table(cls, table: dict[str, Json]) -> "Vocabulary":
        """The vocabulary of a table that `vocabulary_schema` accepts."""
        return cls(table)

    @cached_property
    def abilities(self) -> Lexicon[str]:
        return Lexicon(self._names("abilities") + self._names("skills"))

    @cached_property
    def skills(self) -> frozenset[str]:
        return frozenset(name for _, name in self._names("skills"))

    @cached_property
    def focuses(self) -> Lexicon[str]:
        return Lexicon(self._names("focuses"))

    @cached_property
    def targets(self) -> Lexicon[str]:
        return Lexicon(self._names("targets"))

    @cached_property
    def ignored(self) -> Lexicon[str]:
        return Lexicon(self._names("ignore"))

    @cached_property
    def stats(self) -> Lexicon[str]:
        return Lexicon(meanings(self.table.get("stats", {})))

    @cached_property
    def resources(self) -> Lexicon[str]:
        return Lexicon(meanings(self.table.get("resources", {})))

    @cached_property
    def zones(self) -> Lexicon[str]:
        return Lexicon(meanings(self.table.get("zones", {})))

    @cached_property
    def durations(self) -> Lexicon[str]:
        return Lexicon(meanings(self.table.get("durations", {})))

    @cached_property
    def dice(self) -> Lexicon[SpecialDie]:
        return Lexicon(
            (word, SpecialDie(key, die["sides"]))
            for key, die in self.table.get("dice", {}).items()
            for word in die["words"]
        )

    @cached_property
    def terms(self) -> Lexicon[Spelling]:
        """What the glossary lists: terms, abilities, skills, and resources by their first name."""
        names = [pair for key in ("terms", "abilities", "skills") for pair in self._names(key)]
        for spellings in self.table.get("resources", {}).values():
            names += [(spelling, spellings[0]) for spelling in spellings]
        return Lexicon(
            (spelling, Spelling(term, spelling[0].isupper() and spelling.isalpha()))
            for spelling, term in names
        )

    def _names(self, key: str) -> list[tuple[str, str]]:
        """Each spelling in a list of names, with the name that it stands for."""
        names = [[name] if isinstance(name, str) else name for name in self.table.get(key, [])]
        return [(spelling, name[0]) for name in names for spelling in name]


def vocabulary_schema() -> dict[str, Json]:
    """The JSON Schema of a profile's `[vocabulary]` table."""
    durations = {moment: _phrases(f"Phrases for the duration {moment}.") for moment in MOMENTS}
    difficulty = {
        "letter": {"description": "The D of D2.", "type": "string", "pattern": "^[A-Za-z]+$"},
        "max": {"description": "The highest level.", "type": "integer", "minimum": 0},
    }
    die = {
        "sides": {"description": "Its number of sides.", "type": "integer", "minimum": 2},
        "words": _phrases("What is printed after the number of dice."),
    }
    keys = {
        "abilities": _name_list("What a test can be of."),
        "skills": _name_list("Abilities whose name alone, in capitals, calls for a test."),
        "focuses": _name_list("What is printed in brackets after an ability."),
        "targets": _phrases("What is printed before the number that a test must reach."),
        "difficulty": _table("Levels of difficulty printed as a letter and a number.", difficulty),
        "stats": _keyed("What modifiers and formulas apply to.", _phrases("Its names.")),
        "resources": _keyed("Points that are spent, gained or lost.", _phrases("Its names.")),
        "zones": _keyed("Range bands.", _phrases("Its names.")),
        "durations": {**_table("The game's own ways to end an effect.", durations), "required": []},
        "dice": _keyed("Special dice.", _table("A special die.", die)),
        "terms": _name_list("Game terms for the glossary."),
        "rule_words": _phrases("Words that say that a rule's name is next to them."),
        "aliases": {
            "description": "More names by which the text refers to a rule, under the rule's name.",
            "type": "object",
            "additionalProperties": _phrases("The rule's other names."),
        },
        "ignore": _phrases("Phrases that hold no mechanic and no reference."),
    }
    about = "The game's words, matched whatever their case, accents, hyphens and final s."
    return {**_table(about, keys), "required": []}


def _phrases(description: str) -> dict[str, Json]:
    phrase = {"type": "string", "pattern": r"^\S", "maxLength": 100}
    return {"description": description, "type": "array", "items": phrase, "minItems": 1}


def _name_list(description: str) -> dict[str, Json]:
    spellings = _phrases("A name, or a list of a name and its other spellings.")
    name = {**spellings, **spellings["items"], "type": ["string", "array"]}
    return {"description": description, "type": "array", "items": name}


def _keyed(description: str, value: dict[str, Json]) -> dict[str, Json]:
    return {
        "description": f"{description} Each is under the key that the dataset gives it.",
        "type": "object",
        "propertyNames": {"pattern": "^[a-z][a-z0-9_]*$"},
        "additionalProperties": value,
    }


def _table(description: str, keys: dict[str, Json]) -> dict[str, Json]:
    return {
        "description": description,
        "type": "object",
        "required": list(keys),
        "properties": keys,
        "additionalProperties": False,
    }
