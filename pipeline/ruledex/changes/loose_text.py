"""Follow a rule's text that only a change of indentation has left to its section."""

from collections import defaultdict

from ruledex.changes.items import SECTIONS, Item
from ruledex.changes.pairs import Pairs
from ruledex.changes.tokens import Text, readable


def reclaim_loose_text(pairs: Pairs) -> None:
    """Where one version of a rule has no text and its section has gained that very text, undo it.

    The list after `Name :` is the rule's or the section's depending on its indentation alone.
    """
    emptied: dict[Item, list[tuple[Item, Item]]] = defaultdict(list)
    for pair in pairs.new_of.items():
        for full, bare in (pair, pair[::-1]):
            lost = full.value("text") and not bare.value("text") and bare.collection != SECTIONS
            if lost and bare.parent:
                emptied[bare.parent].append((full, bare))
    for section, rules in emptied.items():
        other = pairs.new_of.get(section) or pairs.old_of.get(section)
        lines = _lines(section)
        gained = lines.keys() - _lines(other).keys() if other else set()
        taken = set()
        for full, bare in rules:
            wanted = _lines(full).keys()
            if wanted <= gained:
                taken |= {lines[key] for key in wanted}
                bare.record = bare.record | {"text": full.value("text")}
        if taken:
            _take_out(section, taken)


def _lines(item: Item) -> dict[tuple[str, ...], str]:
    lines = item.value("text").split("\n")
    return {tuple(Text(readable(line)).keys): line for line in lines if line.strip()}


def _take_out(section: Item, lines: set[str]) -> None:
    text = "\n".join(line for line in section.value("text").split("\n") if line not in lines)
    gone = readable("\n".join(sorted(lines)))
    section.record["text"] = text.strip()
    for key in ("mechanics", "refs"):
        found = section.record.get(key, ())
        section.record[key] = [m for m in found if m["text"] in text or m["text"] not in gone]
