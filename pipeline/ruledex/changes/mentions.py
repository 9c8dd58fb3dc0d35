"""Compare the mechanics and references of a rule whose text differs."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from ruledex.changes.lexicon import Lexicon
from ruledex.changes.model import Clue, FieldChange
from ruledex.changes.numbers import by_value
from ruledex.changes.tokens import Text
from ruledex.core.words import flat
from ruledex.dataset.model import Json, Record


def compare_mentions(
    old: Record, new: Record, texts: tuple[str, str], ids: Mapping[str, str | None], words: Lexicon
) -> Iterator[tuple[Clue, FieldChange]]:
    """`texts` is all the prose of each version, and `ids` gives the new id of an old one."""
    before, after = _mentions(old, ids), _mentions(new, {})
    spelt = [_spelling(text, words) for text in texts]
    for path, topic in dict.fromkeys([*before, *after]):
        a, b = before[path, topic], after[path, topic]
        for gone, come in zip_longest(_only_in(a, b), _only_in(b, a)):
            if not (gone and come):
                # The same words may be read in one version only, or merely said once more.
                sense, lone = gone or come
                repeated = sense in dict(b if gone else a)
                if repeated or _spelling(lone["text"], words) in spelt[bool(gone)]:
                    continue
            was, now = (found[1] if found else None for found in (gone, come))
            clue = Clue(topic, was["text"] if was else "", now["text"] if now else "")
            yield clue, FieldChange(path, was, now)


def _mentions(
    record: Record, ids: Mapping[str, str | None]
) -> dict[tuple[str, str], list[tuple[str, Json]]]:
    """Each mention with what it says apart from its words, by its key and topic."""
    found = defaultdict(list)
    for mechanic in record.get("mechanics", ()):
        parts = {key: value for key, value in mechanic.items() if key != "text" and value != []}
        sense = flat(json.dumps(parts, ensure_ascii=False, sort_keys=True))
        found["mechanics", mechanic["kind"]].append((sense, mechanic))
    for ref in record.get("refs", ()):
        found["refs", "reference"].append((ids.get(ref["id"], ref["id"]) or "", ref))
    return found


def _only_in(
    mentions: list[tuple[str, Json]], others: list[tuple[str, Json]]
) -> list[tuple[str, Json]]:
    """The mentions that the other version lacks. Those with equal words cancel first."""
    same = Counter((sense, found["text"]) for sense, found in mentions) & Counter(
        (sense, found["text"]) for sense, found in others
    )
    spare = Counter(sense for sense, _ in others)
    spare.subtract(sense for sense, _ in same.elements())
    left = []
    for sense, found in mentions:
        if same[sense, found["text"]] > 0:
            same[sense, found["text"]] -= 1
        elif spare[sense] > 0:
            spare[sense] -= 1
        else:
            left.append((sense, found))
    return left


def _spelling(text: str, words: Lexicon) -> str:
    return f" {' '.join(by_value(Text(text), words))} "
