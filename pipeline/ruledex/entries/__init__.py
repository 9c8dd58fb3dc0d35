"""Find the rules of a document by their shape alone."""

from typing import NamedTuple

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.language import phrases
from ruledex.document.tree import Document
from ruledex.entries.copies import Merger
from ruledex.entries.finder import Finder
from ruledex.entries.model import Part
from ruledex.entries.outline import outline
from ruledex.layout.mending import Change


class Found(NamedTuple):
    root: Part
    merges: list[Change]
    diagnostics: list[Diagnostic]


def find_entries(document: Document, language: str) -> Found:
    tree = outline(document.blocks)
    finder = Finder(tree, phrases("layout", language)["names"])
    root = finder.section(tree)
    merger = Merger()
    merger.merge(root)
    return Found(root, merger.changes, finder.diagnostics + merger.diagnostics)
