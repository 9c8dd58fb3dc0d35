"""Tell which column of a table holds the names, and which the text, by what they hold."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.document.rich import BOLD
from ruledex.document.tree import Cell, Paragraph, Row, Table
from ruledex.layout.mending.rows import lone_cell, plain_cells
from ruledex.text.labels import split_label
from ruledex.text.phrases import (
    ends_sentence,
    is_blank,
    is_listed,
    is_numeric,
    usual_length,
    without_brackets,
)

_EPITHET = re.compile(r"^([A-ZÀ-Ý][^,]*), [a-zà-ÿ][^,]*$")  # `Borée, dieu du vent`
_TWO_LABELS = re.compile(r"(?:[^:]{2,25}: [^:]{1,40}?[.;,] ){2}")  # values, though in sentences
_NUMBER = re.compile(r"\d")
_SAMPLE = 100
_MOST = 0.7  # of the cells of a column
_LATER = 0.06  # off the score of a column, for each one before it
_CLOSE = 0.04  # between the scores of two columns that could hold the names
_LONGEST_NAME = 9  # words, for most cells of a column


class Roles(NamedTuple):
    """`run_in` says that the name column holds `Name : text`; `named` that it holds real names.

    `rival` is another column that could as well hold the names.
    """

    name: int
    text: int | None
    run_in: bool
    named: bool
    rival: int | None = None


def holds_rules(table: Table) -> bool:
    """Whether the rows have names of their own, as against numbers or sentences alone."""
    rows = [row for row in table.rows if not row.header and lone_cell(row) is None]
    if len(rows) < 2 or is_front_matter(table, ""):
        return False
    labels = column_labels(table, "")
    roles = column_roles(labels, rows, "")
    if roles.run_in or not roles.named:
        return roles.run_in
    sentences = sum(ends_sentence(_first_line(row.cells[roles.name])) for row in rows)
    return sentences * 2 <= len(rows) and not is_listed(labels[roles.name], "effect_columns")


def is_front_matter(table: Table, title: str) -> bool:
    """Whether it is a table of contents, an index, credits or a list of versions."""
    labels = plain_cells(table.rows[0]) if table.rows[0].header else []
    if any(is_listed(text, "front_matter") for text in (title, *labels[:1])):
        return True
    if len(labels) != 2 or not is_listed(labels[1], "page"):
        return False
    pages = [int(text) for row in table.rows[1:] if (text := row.cells[1].text.plain).isdecimal()]
    return len(pages) > 1 and pages == sorted(pages)


def column_labels(table: Table, column_word: str) -> list[str]:
    """A different label for each column: `Prix`, `Prix 2`, or `column_word` and its number."""
    first = table.rows[0]
    printed = plain_cells(first) if first.header else [""] * len(first.cells)
    labels, seen = [], Counter[str]()
    for number, text in enumerate(printed, 1):
        label = text.rstrip(" :") or f"{column_word} {number}"
        seen[key := slug(label) or label] += 1
        labels.append(label if seen[key] == 1 else f"{label} {seen[key]}")
    return labels


def column_roles(
    labels: Sequence[str], rows: Sequence[Row], title: str, name: int | None = None
) -> Roles:
    """`name` is the column of names, where it is already known."""
    sample = rows[:: max(1, len(rows) // _SAMPLE)]
    columns = [[row.cells[at] for row in sample] for at in range(len(labels))]
    run_in = next((at for at, cells in enumerate(columns) if _holds_run_ins(cells)), None)
    scores = [
        0 if at == run_in else _name_score(label, columns[at], title)
        for at, label in enumerate(labels)
    ]
    peers = _peers(labels, columns)
    for at in peers:
        scores[at] = 0
    # Other things being equal, names come first.
    ranks = [score and score + 1 - _LATER * min(at, 3) for at, score in enumerate(scores)]
    best = ranks.index(max(ranks))
    is_open = name is None
    if name is not None:
        best, run_in = name, name if name == run_in else None
    if run_in is not None and (run_in <= best or scores[best] < 0.85):
        return Roles(run_in, None, run_in=True, named=True)
    named = scores[best] > 0
    if name is None:
        name = best if named else next((at for at, c in enumerate(columns) if _all_differ(c)), 0)
    prose = [at for at, cells in enumerate(columns) if at != name and _is_text(labels[at], cells)]
    prose = [at for at in prose if at not in peers]
    text = max(prose, key=lambda at: sum(len(c.text.plain) for c in columns[at]), default=None)
    close = (
        at for at, rank in enumerate(ranks) if at != best and rank > max(ranks[best] - _CLOSE, 1)
    )
    return Roles(name, text, False, named, next(close, None) if is_open else None)


def _peers(labels: Sequence[str], columns: list[list[Cell]]) -> list[int]:
    """The columns of a grid, which are read by a number at the left and a like label at the top.

    `Niveau 1`, `Niveau 2`, `Niveau 3` hold the same kind of thing, so none names the row.
    """
    if sum(is_numeric(cell.text.plain) for cell in columns[0]) * 2 <= len(columns[0]):
        return []
    shapes = [_NUMBER.split(label)[0] if _NUMBER.search(label) else None for label in labels]
    alike = [
        at for at, shape in enumerate(shapes) if at and shape is not None and shape == shapes[-1]
    ]
    is_made_up = all(labels[at].endswith(f" {at + 1}") for at in alike)
    return alike if len(alike) == len(labels) - 1 > 2 and not is_made_up else []


def _all_differ(cells: list[Cell]) -> bool:
    return len({cell.text.plain for cell in cells}) * 2 > len(cells)


def _first_line(cell: Cell) -> str:
    first = cell.blocks[0] if cell.blocks else None
    return first.text.plain if isinstance(first, Paragraph) else ""


def _name_score(label: str, cells: list[Cell], title: str) -> float:
    """0 for a column that cannot name the rows; about 1 for short words, all different."""
    own = [cell for cell in cells if cell.span is None]
    names = [name for name in map(_first_line, own) if not is_blank(name)]
    if len(set(names)) * 5 < len(own):
        return 0
    wordy = [name for name in names if not is_numeric(name) and any(map(str.isalpha, name))]
    if not names or len(wordy) * 2 <= len(names):
        return 0
    wordy = [_EPITHET.sub(r"\1", name) for name in wordy]
    length = usual_length(map(without_brackets, wordy))
    if length > _LONGEST_NAME:
        return 0
    covered = sum(cell.span == "up" for cell in cells)
    # A name that spans two rows is still a name; a kind that spans them all is not.
    score = len(set(names)) / (len(cells) - (covered if covered * 3 < len(cells) else 0))
    if covered and len(set(names)) == len(names) > 1:
        score = max(score, 0.65)
    if score < 0.2:
        return 0
    score -= 0.05 * max(0, length - 2)
    score -= 0.3 * sum(map(ends_sentence, wordy)) / len(wordy)
    score -= 0.45 * sum(map(_counts_something, wordy)) / len(wordy)
    score -= 0.3 * sum(name[0].islower() for name in wordy) / len(wordy)
    score -= 0.15 * sum(", " in name for name in wordy) / len(wordy)
    score -= 0.3 * sum(len(name) <= 3 or _is_code(name) for name in wordy) / len(wordy)
    is_bold = all(cell.text.lead(BOLD) for cell in own if cell.blocks)
    score += 0.1 * is_bold
    if is_listed(label, "name_columns"):
        score += 0.6
    elif label and slug(title).startswith(slug(label)):
        score += 0.1
    elif not is_bold:
        score -= (
            0.35 if is_listed(label, "text_columns") else 0.15 * is_listed(label, "field_labels")
        )
    return max(score, 0.01)


def _counts_something(name: str) -> bool:
    """`Four tanks`, `2 attaques` and `(+25 points)` say what a rule gives; they do not name it."""
    first, _, rest = name.partition(" ")
    return bool(rest) and (first.isdecimal() or first[0] in "+-(" or is_listed(first, "counts"))


def _is_code(name: str) -> bool:
    return " " not in name and ("_" in name or any(map(str.isdigit, name)))


def _holds_run_ins(cells: list[Cell]) -> bool:
    if not any(len(_first_line(cell)) > 12 for cell in cells[:5]):
        return False
    firsts = [cell.blocks[0] for cell in cells if cell.blocks]
    labels = [split_label(b.text, lenient=True) for b in firsts if isinstance(b, Paragraph)]
    found = [label for label in labels if label and label.body and not label.runs_on]
    sure = sum(label.sure or label.style == "bold" for label in found)
    enough = sure * 2 > len(cells) or (len(found) > 2 and len(found) >= _MOST * len(cells))
    return enough and len({label.name.plain for label in found}) * 3 >= len(found) * 2


def _is_text(label: str, cells: list[Cell]) -> bool:
    texts = [text for cell in cells if not is_blank(text := cell.text.plain)]
    if not texts or sum(bool(_TWO_LABELS.match(text)) for text in texts) >= _MOST * len(texts):
        return False
    length = usual_length(texts)
    sentences = sum(map(ends_sentence, texts)) * 2 > len(texts)
    if is_listed(label, "text_columns"):
        return length >= 5 or (sentences and length >= 3)
    return (sentences and length >= 6) or length >= 20
