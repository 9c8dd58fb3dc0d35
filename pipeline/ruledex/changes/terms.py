"""Learn a game's terms from its own document."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from ruledex.changes.senses import grammar
from ruledex.changes.tokens import Text
from ruledex.dataset.model import Data, all_records, named_entries
from ruledex.identity.items import rough

# A longer name, label or value is a phrase: its words are no terms on their own.
_LONGEST_TERM = 2
_SHORT_VALUE = 40


class Terms:
    """The stems of the labels, names, glossary terms and recurring values of some versions."""

    def __init__(self, *versions: Data) -> None:
        self._versions = versions

    @cached_property
    def _stems(self) -> list[set[str]]:
        return [set(_stems(data)) for data in self._versions]

    def __contains__(self, stem: str) -> bool:
        return any(stem in stems for stems in self._stems)

    def has_both(self, one: str, other: str) -> bool:
        """Whether one version has both terms, so that neither is a misprint of the other."""
        return any(one in stems and other in stems for stems in self._stems)


def _stems(data: Data) -> Iterator[str]:
    known = grammar(data["language"])
    for term in set(_terms(data)):
        words = [token for token in known.tokens(Text(term)) if token.isalpha()]
        if len(words) <= _LONGEST_TERM:
            yield from map(known.stem, words)


def _terms(data: Data) -> Iterator[str]:
    yield from (term["term"] for term in data["glossary"])
    for definition in data["definitions"].values():
        for field in definition["fields"].values():
            yield from (field["label"], *field.get("values", {}).values())
    values: Counter[str] = Counter()
    for collection, record in all_records(data):
        fields = data["definitions"][collection]["fields"]
        yield from (record["name"], *record.get("aliases", ()))
        yield from (entry["name"] for _, entry in named_entries(record, fields))
        for key in (key for key, field in fields.items() if field["type"] == "text"):
            if len(text := rough(record.get(key))) <= _SHORT_VALUE:
                values.update(text.split(", "))
    yield from (value for value, count in values.items() if count > 1)
