"""Put back together a row of statistics that was pasted one token a line."""

from itertools import groupby

from ruledex.document.tree import Block, Cell, Document, Paragraph, Row, Table
from ruledex.layout.measures import SEVERAL
from ruledex.layout.mending.walk import Report
from ruledex.text.phrases import is_numeric

_LONGEST_LABEL = 12  # characters


def stand_values_up(document: Document, report: Report) -> Document:
    """`FOR`, `14`, `DEX`, `11`…, or the labels and then as many figures, are a table of one row."""
    done: list[Block] = []
    for is_token, group in groupby(document.blocks, lambda block: _kind(block) != ""):
        run = list(group)
        kinds = "".join(map(_kind, run)) if is_token else ""
        start, end = _statistics(kinds)
        if end:
            lines = [line for line in run[start:end] if isinstance(line, Paragraph)]
            position = lines[0].position.through(lines[-1].position)
            rows = (
                Row(tuple(Cell((x,)) for x in lines if _kind(x) == kind), position, kind == "L")
                for kind in "L9"
            )
            run[start:end] = [Table(tuple(rows), position)]
            report(position, "labels and figures set one a line")
        done += run
    return document._replace(blocks=tuple(done))


def _kind(block: Block) -> str:
    """`L` for a word alone on its line, `9` for a figure, and nothing for any other block."""
    text = block.text.plain if isinstance(block, Paragraph) and not block.marker else ""
    if not 0 < len(text) <= _LONGEST_LABEL:
        return ""
    return "L" if text.isalpha() and text[0].isupper() else "9" if is_numeric(text) else ""


def _statistics(kinds: str) -> tuple[int, int]:
    """Where the labels and their figures start and end in a run of tokens; 0, 0 if nowhere."""
    first = kinds.find("9")
    figures = len(kinds[first:]) - len(kinds[first:].lstrip("9"))
    if first >= figures >= SEVERAL:
        return first - figures, first + figures
    end = first - 1
    while first > 0 and kinds[end : end + 2] == "L9":
        end += 2
    # A long run is a list of names with their prices, rather than one rule's statistics.
    return (first - 1, end) if SEVERAL <= (end - first + 1) // 2 <= _LONGEST_LABEL else (0, 0)
