"""A reader's blocks, with the lines that the layout stage takes for titles made headings."""

from ruledex.document.rich import BOLD
from ruledex.document.tree import Heading, Paragraph
from ruledex.layout.levels import nest_titles
from ruledex.layout.lines import LineReader
from ruledex.layout.looks import Looks
from ruledex.layout.titles import find_titles


def with_titles(blocks):
    paragraphs = [block for block in blocks if isinstance(block, Paragraph | Heading)]
    looks = Looks(paragraphs)
    lines = LineReader(paragraphs, looks).lines(blocks)
    find_titles(lines, looks)
    nest_titles(lines, looks)
    return [_unbold(line) if line.heading else line.block for line in lines]


def _unbold(line):
    text = line.text._replace(runs=()) if line.text.is_all(BOLD) else line.text
    return line.heading._replace(text=text)
