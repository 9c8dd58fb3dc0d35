"""An alignment as text or JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import NamedTuple

from ruledex.changes.as_text import Writer
from ruledex.changes.wording import Wording
from ruledex.core.schemas import DRAFT, Schema, array, closed, strings, typed
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import to_json_text
from ruledex.translations.aligning import Pair

FORMATS = ("text", "json")
SIDES = ("original", "translation")


class Findings(NamedTuple):
    """`unpaired` has, for each side, the name of each record without a pair, by its id."""

    pairs: tuple[Pair, ...]
    unpaired: Mapping[str, Mapping[str, str]]
    language: str


def to_json(found: Findings) -> str:
    pairs = [asdict(pair) for pair in found.pairs]
    for difference in (difference for pair in pairs for difference in pair["differences"]):
        if difference["part"] is None:
            del difference["part"]
    unpaired = {side: list(found.unpaired[side]) for side in SIDES}
    return to_json_text({"format_version": FORMAT_VERSION, "pairs": pairs, "unpaired": unpaired})


def to_text(found: Findings, wording: Wording, colour: bool) -> str:
    """The numbers that disagree, the rules without a pair, and the totals."""
    writer, words = Writer(wording, colour), wording.words
    groups = {
        "disagreements": [line for pair in found.pairs for line in _lines(pair, writer)],
        **{
            f"only_in_{side}": [
                f"  ? {writer.paint(name)}  {writer.paint(f'({id_})', 'faint')}"
                for id_, name in found.unpaired[side].items()
            ]
            for side in SIDES
        },
    }
    blocks = [
        "\n".join([writer.paint(words[title], "strong"), *lines])
        for title, lines in groups.items()
        if lines
    ]
    totals = (
        wording.count("pairs", len(found.pairs)),
        wording.count("differences", sum(len(pair.differences) for pair in found.pairs)),
        wording.count("unpaired", sum(map(len, found.unpaired.values()))),
    )
    return "\n\n".join([*blocks, f"{', '.join(totals)}.\n"]).replace("\u00a0", " ")


def _lines(pair: Pair, writer: Writer) -> Iterator[str]:
    words = writer.wording.words
    for part in dict.fromkeys(difference.part for difference in pair.differences):
        name = " › ".join(filter(None, (f"{pair.name} / {pair.translation_name}", part)))
        told = (
            f"{writer.paint(d.original, 'removed')} → {writer.paint(d.translation, 'added')}"
            for d in pair.differences
            if d.part == part
        )
        heading = f"  {writer.paint('≠', 'changed')} {writer.paint(name, 'strong')}"
        yield f"{heading}{words['colon']}{words['separator'].join(told)}"


def align_schema() -> Schema:
    difference = {
        "original": typed("string", "The number as the original prints it, with its unit."),
        "translation": typed("string", "The number in its place in the translation."),
        "part": typed("string", "The original's name for the entry or the row that has it."),
    }
    pair = {
        "id": typed("string", "The rule's id in the original; for a part, its record's."),
        "name": typed("string", "Its name in the original."),
        "translation_id": typed("string", "Its id in the translation."),
        "translation_name": typed("string", "Its name in the translation."),
        "differences": array("The numbers that disagree.", closed("One.", difference, ["part"])),
    }
    unpaired = {side: strings(f"The ids of the {side}'s records.") for side in SIDES}
    keys = {
        "format_version": {"description": "The version of this format.", "const": FORMAT_VERSION},
        "pairs": array("In the original's order.", closed("A rule and its translation.", pair)),
        "unpaired": closed("The records that have no sure pair.", unpaired),
    }
    body = closed("The rules of an original, each with its translation.", keys)
    return {"$schema": DRAFT, "title": "ruledex align", **body}
