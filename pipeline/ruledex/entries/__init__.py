"""Turn the roles of a layout into entries, and merge their copies."""

from typing import NamedTuple

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.language import phrases
from ruledex.document.tree import Furniture
from ruledex.entries.copies import Merger
from ruledex.entries.finder import Finder
from ruledex.entries.model import Part
from ruledex.layout import Layout
from ruledex.layout.mending import Change


class Found(NamedTuple):
    root: Part
    merges: list[Change]
    furniture: list[Furniture]
    diagnostics: list[Diagnostic]


def find_entries(layout: Layout, language: str) -> Found:
    finder = Finder(phrases("layout", language)["names"])
    root = finder.section(layout.root)
    merger = Merger()
    merger.merge(root)
    diagnostics = layout.diagnostics + finder.diagnostics + merger.diagnostics
    return Found(root, merger.changes, layout.furniture + finder.furniture, diagnostics)
