"""Follow text that only a change of layout or emphasis has put somewhere else."""

from collections import defaultdict

from ruledex.changes.tokens import Text, readable
from ruledex.document.markdown import escape
from ruledex.identity.items import SECTIONS, Item, Side, rough
from ruledex.identity.pairs import Pairs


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
        lines = _lines(section.value("text"))
        gained = lines.keys() - _lines(other.value("text")).keys() if other else set()
        taken = set()
        for full, bare in rules:
            wanted = _lines(full.value("text")).keys()
            if wanted <= gained:
                taken |= {lines[key] for key in wanted}
                bare.record = bare.record | {"text": full.value("text")}
        if taken:
            _take_out(section, taken)


def reclaim_asides(pairs: Pairs) -> None:
    """Put back a prose field that is in the other version's text, as flavour out of italics is."""
    for pair in pairs.new_of.items():
        for full, bare in (pair, pair[::-1]):
            for key, value in full.record.items():
                if not value or bare.record.get(key) or key == "text" or key not in bare.columns:
                    continue
                if bare.columns[key]["type"] == "prose":
                    _take_aside(full, bare, key)


def _take_aside(full: Item, bare: Item, key: str) -> None:
    value = full.value(key)
    wanted = _lines("\n".join(map(rough, value if isinstance(value, list) else [value]))).keys()
    lines = _lines(bare.value("text"))
    if wanted <= lines.keys() - _lines(full.value("text")).keys():
        bare.record = bare.record | {key: value}
        _take_out(bare, {lines[line] for line in wanted})


def dissolved_sections(old: Side, new: Side, pairs: Pairs) -> set[Item]:
    """The sections of one version whose title and text are plain lines in the other.

    Where a format has no levels, a heading is a section or not depending on the one after it.
    """
    found = set()
    for side, other in ((old, new), (new, old)):
        lone = [section for section in pairs.left(side.sections) if section.words]
        holders = (other.root, *other.sections) if lone else ()
        lines = {key: (h, line) for h in holders for key, line in _lines(h.value("text")).items()}
        taken: dict[Item, set[str]] = defaultdict(set)
        for section in lone:
            wanted = _lines(f"{escape(section.name)}\n{section.value('text')}")
            if wanted.keys() <= lines.keys():
                found.add(section)
                for holder, line in map(lines.pop, wanted):
                    taken[holder].add(line)
        for holder, gone in taken.items():
            _take_out(holder, gone)
    return found


def _lines(text: str) -> dict[tuple[str, ...], str]:
    lines = text.split("\n")
    return {tuple(Text(readable(line)).keys): line for line in lines if line.strip()}


def _take_out(item: Item, lines: set[str]) -> None:
    text = "\n".join(line for line in item.value("text").split("\n") if line not in lines)
    gone = readable("\n".join(sorted(lines)))
    item.record["text"] = text.strip()
    for key in ("mechanics", "refs"):
        found = item.record.get(key, ())
        item.record[key] = [m for m in found if m["text"] in text or m["text"] not in gone]
