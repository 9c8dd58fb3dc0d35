"""Every word of a sheet, with the rules that print it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.dataset.model import Data
from ruledex.document.markdown import plain_text
from ruledex.mechanics.notes import is_notes
from ruledex.mechanics.texts import Holder, holders, texts

# A word with its hyphens, unless it is part of a code such as 2d6.
WORD = re.compile(r"(?<!\w)[^\W\d_]++(?:-[^\W\d_]++)*+(?!\w)")
_ADDRESS = re.compile(r"://|www\.|@|\.(?:md|html?|png|jpe?g|pdf)\b")
_LONGEST_WORD = 40


class Use(NamedTuple):
    record: str
    printed: str
    is_proper: bool


class Usage:
    """`uses` has, for each word in lower case, its first use in each text that differs."""

    def __init__(self, data: Data) -> None:
        self.texts: dict[str, str] = {}
        for holder in holders(data):
            for text in _printed(data, holder):
                self.texts.setdefault(text, holder.record["id"])
        self.uses: dict[str, list[Use]] = defaultdict(list)
        for text, record in self.texts.items():
            first: dict[str, Use] = {}
            for found in WORD.finditer(text):
                word = found[0]
                if word.lower() not in first and len(word) <= _LONGEST_WORD:
                    first[word.lower()] = Use(record, word, _is_proper(text, found))
            for word, use in first.items():
                self.uses[word].append(use)
        self.uses = dict(self.uses)

    def count(self, word: str) -> int:
        return len(self.uses.get(word, ()))


def _is_proper(text: str, word: re.Match[str]) -> bool:
    """Whether a word has a capital that the start of a sentence does not explain."""
    before = text[max(word.start() - 4, 0) : word.start()].rstrip(' «"(')
    return word[0][0].isupper() and bool(before) and before[-1] not in ".!?:\n"


def _printed(data: Data, holder: Holder) -> Iterator[str]:
    record = holder.record
    if not is_notes(data, holder.collection):
        yield record.get("name") or record.get("title") or ""
    yield from record.get("aliases", ())
    for text in texts(holder):
        plain = plain_text(text.value) if text.is_markdown else text.value
        yield " ".join(w for w in plain.split(" ") if not _ADDRESS.search(w))
    for value in record.values():
        if isinstance(value, dict) and isinstance(value.get("text"), str):
            yield value["text"]
