"""The results of a die as tables print them: `3`, `01-30`, `19 à 20`, `12+`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ruledex.document.rich import Rich
from ruledex.document.tree import BLANK, Cell, Paragraph, Row
from ruledex.text.phrases import DIE

ROLL = re.compile(r"\d{1,3}(?: ?(?:-|à|to) ?\d{1,3}|\+)?")
_DIE_IN_TITLE = re.compile(rf"\b{DIE.pattern}(?!\w)")
_LONGEST_TITLE = 140


def bounds(roll: str) -> tuple[int, int]:
    """The lowest and the highest result: `91-00` gives (91, 100)."""
    numbers = [
        int(digits) or (100 if len(digits) > 1 else 0) for digits in re.findall(r"\d+", roll)
    ]
    return numbers[0], numbers[-1] or 10 * (len(numbers) > 1)


def follows(before: str, roll: str) -> bool:
    """Whether a roll starts where the one before ends. A d66 goes from 16 to 21."""
    last, first = bounds(before)[1], bounds(roll)[0]
    return first - last == 1 or (last % 10, first - last) == (6, 5)


def rolls_follow(texts: Sequence[str]) -> bool:
    """Whether these are two rolls or more, each following the last."""
    are_rolls = len(texts) > 1 and all(map(ROLL.fullmatch, texts))
    return are_rolls and all(follows(before, roll) for before, roll in pairwise(texts))


def die_in(title: str) -> str:
    """The die that a title names: `Bibelots (d6)` gives `d6`, and most give nothing."""
    found = _DIE_IN_TITLE.search(title) if len(title) <= _LONGEST_TITLE else None
    return found[0].strip() if found else ""


def highest(die: str) -> int:
    """The most that dice can give: `2d6` gives 12."""
    count, _, faces = die.lower().replace("%", "100").partition("d")
    return int(count.strip() or 1) * int(faces)


def die_header(die: str, first: Row) -> Row:
    """A header for a table that has none, with the die over its rolls."""
    label = Cell((Paragraph(Rich(die), first.position),))
    return Row((label, *[BLANK] * (len(first.cells) - 1)), first.position, header=True)
