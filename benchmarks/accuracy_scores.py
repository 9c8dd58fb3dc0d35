"""Compare a built dataset with its key. docs/accuracy.md defines each figure."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from accuracy_keys import Key, Sample

Record = dict[str, Any]
Words = tuple[str, ...]

FIGURES = ("names", "precision", "whole", "parts", "kinds", "flagged", "quiet")

# What the engine adds to a record, and what it failed to sort: no field of the author's.
_BOOKKEEPING = {"id", "name", "aliases", "section", "mechanics", "refs", "variants"}
_NOT_A_FIELD = _BOOKKEEPING | {"unparsed", "extra"}
# These two are about a document's namesakes, not about how it was read.
_NO_DOUBT = {"duplicate-id", "ambiguous-reference"}
# Markup left in a name makes it a wrong name.
_MARKUP = set("*#=|<>¶")

# The words that a field may hold beside a value: a unit or a label around it, or a remark after it.
_MOST_WORDS_AROUND = 4
_MOST_WORDS_AFTER = 30
# A field with this many commas is a list, and each item of at most so many words is a value.
_LEAST_COMMAS = 2
_MOST_WORDS_IN_ITEM = 6


class Share(NamedTuple):
    """So many right, out of so many."""

    right: float
    total: int


@dataclass
class Score:
    """One document's figures, and what it got wrong in plain words."""

    shares: dict[str, Share] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)

    def count(self, figure: str, right: float, total: int = 1) -> None:
        before = self.shares.get(figure, Share(0, 0))
        self.shares[figure] = Share(before.right + right, before.total + total)


class Reading:
    """What a build made of a document. `Reading({}, [], [])` is a build that failed."""

    def __init__(
        self,
        collections: dict[str, list[Record]],
        sections: list[Record],
        diagnostics: list[Record],
    ) -> None:
        self.collections = collections
        self.records = [record for records in collections.values() for record in records]
        self._named: dict[str, list[Record]] = defaultdict(list)
        for record in self.records:
            for name in set(map(plain_name, [record["name"], *record.get("aliases", [])])):
                self._named[name].append(record)
        doubts = [each for each in diagnostics if each["code"] not in _NO_DOUBT]
        self._doubted_ids = {doubt.get("record") for doubt in doubts}
        self._doubted_text = [_letters(doubt["message"]) for doubt in doubts]
        for item in (*self.records, *sections):
            if self.doubts(item):
                self._doubted_text += map(_letters, [item.get("name") or "", *_fields(item)])

    def named(self, name: str) -> list[Record]:
        """The records that have this name or alias."""
        return self._named.get(plain_name(name), [])

    def doubts(self, item: Record) -> bool:
        """Whether a diagnostic is about this record or section."""
        return item["id"] in self._doubted_ids

    def hints_at(self, name: str) -> bool:
        """Whether a diagnostic quotes a lost name, or is about the text that absorbed it."""
        return any(_letters(name) in text for text in self._doubted_text)


def score(key: Key, reading: Reading) -> Score:
    """Each figure that `key` can measure."""
    result = Score()
    lost = [name for name in key.names if not reading.named(name)]
    result.count("names", len(key.names) - len(lost), len(key.names))
    result.misses += [f"{name}: no record" for name in dict.fromkeys(lost)]
    if key.complete:
        _score_precision(key.names, reading, result)
    for sample in key.samples:
        _score_sample(sample, reading, result)
    if key.kinds:
        _score_kinds(key.kinds, reading, result)
    return result


def plain_name(name: str) -> str:
    """A name as it is compared: `Ice Wall (ritual)` and `ICE-WALL` both give `icewall`."""
    before_bracket = name[:1] + re.split(r"[(\[]", name[1:])[0]
    return _letters(before_bracket) + "".join(c for c in before_bracket if c in _MARKUP)


def values_lacking(values: Sequence[str], record: Record) -> list[str]:
    """The values left over when as many as possible are each given a field of their own.

    With one field `2 rounds, 30 ft`, one of `2 rounds` and `30 ft` is left over.
    """
    fields = list(_places({name: each for name, each in record.items() if name != "text"}))
    wanted = [_words(value) for value in values]
    owners: dict[int, int] = {}

    def seat(value: int, tried: set[int]) -> bool:
        """Give a value a field, moving that field's owner elsewhere if need be."""
        for place, words in enumerate(fields):
            if place not in tried and _gives(words, wanted[value]):
                tried.add(place)
                if place not in owners or seat(owners[place], tried):
                    owners[place] = value
                    return True
        return False

    return [value for i, value in enumerate(values) if wanted[i] and not seat(i, set())]


def digest(words: str) -> str:
    """`23:9f3a01bc`: how many letters and digits these words have, and their checksum."""
    letters = _letters(words)
    return f"{len(letters)}:{zlib.crc32(letters.encode()):08x}"


def faults(sample: Sample, record: Record) -> list[str]:
    """What keeps a record from being whole."""
    found = [f"no field of its own for {each!r}" for each in values_lacking(sample.values, record)]
    texts = list(map(_letters, _fields(record)))
    if sample.opens and not any(_holds(text, sample.opens) for text in texts):
        found.append("the start of its prose is missing")
    if sample.closes and not any(
        _holds(text[-_length(sample.closes) :], sample.closes) for text in texts
    ):
        found.append("its prose does not end where it should")
    return found


def _length(wanted: str) -> int:
    return int(wanted.partition(":")[0])


def _holds(letters: str, wanted: str) -> bool:
    size = _length(wanted)
    return any(digest(letters[at : at + size]) == wanted for at in range(len(letters) - size + 1))


def _score_precision(names: list[str], reading: Reading, result: Score) -> None:
    """Each keyed name accounts for one record; any other record is one too many."""
    left = Counter(map(plain_name, names))
    for record in reading.records:
        known = map(plain_name, [record["name"], *record.get("aliases", [])])
        name = next((name for name in known if left[name]), None)
        result.count("precision", name is not None)
        if name is None:
            result.misses.append(f"{record['name']}: a record that the key does not have")
        else:
            left[name] -= 1
    if not reading.records:
        result.count("precision", 0)


def _score_sample(sample: Sample, reading: Reading, result: Score) -> None:
    records = reading.named(sample.name)
    if records:
        record = min(records, key=lambda each: len(faults(sample, each)))
        wrong = faults(sample, record)
        result.misses += [f"{sample.name}: {fault}" for fault in wrong]
        whole, doubted = not wrong, reading.doubts(record)
    else:
        whole, doubted = False, reading.hints_at(sample.name)
    result.count("whole", whole)
    if whole:
        result.count("quiet", not doubted)
    else:
        result.count("flagged", doubted)
    found = {name for each in records for value in each.values() for name in _part_names(value)}
    for part in sample.parts:
        result.count("parts", plain_name(part) in found)
        if plain_name(part) not in found:
            result.misses.append(f"{sample.name}: no part {part!r}")


def _score_kinds(kinds: dict[str, list[str]], reading: Reading, result: Score) -> None:
    """Pair kinds with collections one to one, the pair with most names in common first."""
    wanted = {kind: set(map(plain_name, names)) for kind, names in kinds.items()}
    free = {
        collection: {plain_name(record["name"]) for record in records}
        for collection, records in reading.collections.items()
    }
    while wanted and free:
        common, kind, collection = max(
            (len(wanted[kind] & free[collection]), kind, collection)
            for kind in wanted
            for collection in free
        )
        total = len(wanted.pop(kind))
        del free[collection]
        result.count("kinds", common / total)
        if common < total:
            result.misses.append(f"{kind}: {common} of {total} in a collection of their own")
    for kind in wanted:
        result.count("kinds", 0)
        result.misses.append(f"{kind}: no collection of their own")


def _words(text: str) -> Words:
    without_notes = re.sub(r"\[\^.*?\]", "", text)
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", without_notes).casefold()))


def _letters(text: str) -> str:
    return "".join(_words(text))


def _fields(value: object) -> Iterator[str]:
    """Each text and number inside a value. A list of texts is also given as one text."""
    match value:
        case dict():
            for name, inner in value.items():
                if name not in _NOT_A_FIELD:
                    yield from _fields(inner)
        case list():
            for inner in value:
                yield from _fields(inner)
            if value[1:] and all(isinstance(inner, str) for inner in value):
                yield "; ".join(value)
        case bool() | None:
            pass
        case _:
            yield str(value)


def _places(record: Record) -> Iterator[Words]:
    """Where a value can be: a field, or an item of a list that was typed with commas."""
    for text in _fields(record):
        yield _words(text)
        if text.count(",") >= _LEAST_COMMAS:
            items = map(_words, text.split(","))
            yield from (item for item in items if len(item) <= _MOST_WORDS_IN_ITEM)


def _gives(place: Words, value: Words) -> bool:
    """Whether a field gives a value: `range 30 ft` gives `30 ft`; a paragraph does not."""
    spare = len(place) - len(value)
    if place[: len(value)] == value:
        return spare <= _MOST_WORDS_AFTER
    return spare <= _MOST_WORDS_AROUND and any(
        place[start : start + len(value)] == value for start in range(spare + 1)
    )


def _part_names(value: object) -> Iterator[str]:
    """The name of each named object inside a value, at any depth."""
    if isinstance(value, dict):
        if isinstance(value.get("name"), str):
            yield plain_name(value["name"])
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _part_names(inner)
