"""One text being read, with the mechanics found in it so far."""

from operator import itemgetter

from ruledex.dataset.model import Json
from ruledex.mechanics.tokens import Tokens
from ruledex.mechanics.vocabulary import Vocabulary

Mechanic = dict[str, Json]


class Passage:
    """`taken` holds the tokens that are accounted for, so that the 1 of 1d6 + 1 is no modifier.

    `closed` holds those that can name no rule either: a test's focus, an ignored phrase.
    `modified` is where the last stat that had its modifier before it ends.
    """

    __slots__ = ("_found", "closed", "modified", "taken", "tokens", "vocabulary")

    def __init__(self, text: str, vocabulary: Vocabulary, language: str) -> None:
        self.tokens = Tokens(text, language)
        self.vocabulary = vocabulary
        self.taken: set[int] = set()
        self.closed: set[int] = set()
        self.modified = -1
        self._found: list[tuple[int, Mechanic]] = []

    def add(self, kind: str, start: int, end: int, **keys: Json) -> None:
        """Note a mechanic read from these tokens, without the keys that are None."""
        stated = {key: value for key, value in keys.items() if value is not None}
        self._found.append((start, {"kind": kind, "text": self.tokens.quote(start, end), **stated}))

    def take(self, start: int, end: int) -> None:
        self.taken.update(range(start, end))

    def close(self, start: int, end: int) -> None:
        self.take(start, end)
        self.closed.update(range(start, end))

    def mechanics(self) -> list[Mechanic]:
        """What was found, in printed order."""
        self._found.sort(key=itemgetter(0))
        return [mechanic for _, mechanic in self._found]
