"""A dataset as plain lines that a line-based diff compares well."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ruledex.changes.tokens import Text, readable
from ruledex.changes.values import is_empty
from ruledex.changes.wording import Wording, harmless
from ruledex.dataset.model import Data
from ruledex.identity.items import Item, read_side, variant_values

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-ZÀ-Ý])|\n")
_QUOTES = re.compile(r"« ?| ?»")
_LOOSE_SPACE = re.compile(r"(?<=[( ]) | (?=[,.:;!?)])")


def list_rules(data: Data) -> str:
    """Rules sorted by name in each section, one value or sentence a line.

    Only names start in the first column, so git shows the rule's name above each hunk.
    """
    side, wording = read_side(data), Wording(data["language"])
    held = defaultdict(list)
    for item in side.records:
        held[item.parent].append(item)
    blocks = []
    for section in (side.root, *side.sections):
        heading = [f"== {section.name} =="] if section.name else []
        blocks.append([*heading, *_body(section, wording)])
        for item in sorted(held[section], key=lambda item: (item.label, item.key)):
            place = f" ({item.label})" if item.label != section.name else ""
            blocks.append([item.name + place, *_body(item, wording)])
            for part in sorted(item.parts, key=lambda part: (part.label, part.key)):
                blocks.append([f"{item.name} › {part.name}", *_body(part, wording)])
    return harmless("\n".join("\n".join(lines) + "\n" for lines in blocks if lines))


def _body(item: Item, wording: Wording) -> Iterator[str]:
    topics, colon = wording.words["topics"], wording.words["colon"].replace("\u00a0", " ")
    if aliases := item.value("aliases"):
        yield f"    {topics['aliases']}{colon}{', '.join(aliases)}"
    for key, field in item.columns.items():
        if field["type"] == "entries" or is_empty(value := item.value(key)):
            continue
        label = f"{field['label']}{colon}" if key != "text" else ""
        if field["type"] != "prose":
            yield f"    {label}{_tidy(wording.value(value, field))}"
            continue
        for prose in value if isinstance(value, list) else [value]:
            sentences = filter(None, map(str.strip, _SENTENCE_END.split(readable(prose))))
            yield from (f"    {label}{_tidy(sentence)}" for sentence in sentences)
    for value in variant_values(item):
        yield f"    {topics['variants']}{colon}{_tidy(value)}"


def _tidy(text: str) -> str:
    """One spelling for quotes and for the spaces around punctuation."""
    return _LOOSE_SPACE.sub("", _QUOTES.sub('"', Text(text).plain.replace("\n", " ")))
