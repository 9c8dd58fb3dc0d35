"""Give each line of a mended document its role. Nothing else decides what is a name or a field."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ruledex.core.diagnostics import Diagnostic
from ruledex.document.tree import Block, Card, Document, Furniture, Group, Heading, Paragraph
from ruledex.layout.corrections import correct
from ruledex.layout.corrections.lines import CorrectedReader, drop_ignored
from ruledex.layout.corrections.model import Applied, Correction
from ruledex.layout.corrections.places import Places
from ruledex.layout.doubts import find_doubts
from ruledex.layout.fields import Recurrence
from ruledex.layout.files import read_stated_values, settle_files
from ruledex.layout.kinds import find_kinds
from ruledex.layout.levels import nest_titles
from ruledex.layout.looks import Looks
from ruledex.layout.mending.numbering import cut_lettered, strip_counts
from ruledex.layout.model import Node
from ruledex.layout.outline import outline
from ruledex.layout.overruns import cut_overruns
from ruledex.layout.patterns import find_patterns
from ruledex.layout.roles import Roles
from ruledex.layout.series import (
    find_kickers,
    find_missing_names,
    find_rule_footers,
    find_separators,
    find_subtitles,
    join_continued,
    name_by_label,
    raise_lone_subtitles,
)
from ruledex.layout.tails import cut_tails
from ruledex.layout.titles import find_titles


class Layout(NamedTuple):
    """The outline with its roles, and what was set aside on the way."""

    root: Node
    applied: list[Applied]
    furniture: list[Furniture]
    diagnostics: list[Diagnostic]


def quotable(document: Document) -> Places:
    """The lines among which a correction's words are looked for."""
    blocks = cut_lettered(document.blocks)
    return Places(blocks, Looks(_paragraphs(blocks)))


def lay_out(document: Document, corrections: Sequence[Correction] = ()) -> Layout:
    blocks = cut_lettered(document.blocks)
    looks = Looks(_paragraphs(blocks))
    corrected = correct(blocks, corrections, looks)
    reader = CorrectedReader(_paragraphs(corrected.blocks), looks, corrected.fixes)
    lines = reader.lines(corrected.blocks)

    furniture = [*corrected.furniture, *name_by_label(lines)]
    find_titles(lines, looks)
    read_stated_values(lines)
    find_subtitles(lines)
    find_kickers(lines)
    furniture += join_continued(lines)
    furniture += find_separators(lines)
    furniture += find_rule_footers(lines)
    raise_lone_subtitles(lines)
    find_missing_names(lines)
    strip_counts(lines)
    nest_titles(lines, looks)

    root = outline(lines, reader)
    cut_tails([node for node in root.walk() if node.kind == "heading"], reader)
    recurrence = Recurrence(root)
    settle_files(root, recurrence)
    roles = Roles(root, recurrence, find_patterns(root, recurrence, looks))
    roles.settle(root)
    cut_overruns(root)
    cut_tails([node for node in root.walk() if node.kind == "run_in"], reader)
    furniture += drop_ignored(root) if corrections else ()
    find_kinds(root)
    find_doubts(root, looks)
    return Layout(root, corrected.applied, furniture, roles.diagnostics)


def _paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph | Heading]:
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield block
        elif isinstance(block, Group | Card):
            yield from _paragraphs(block.blocks)
