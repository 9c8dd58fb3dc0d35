"""Decide whether an edit of prose changes a rule, and say which words show it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ruledex.changes.alignment import Hunk
from ruledex.changes.lexicon import OBLIGATION, Lexicon, Pole
from ruledex.changes.model import Clue
from ruledex.changes.numbers import Number, by_value, read_numbers
from ruledex.changes.passages import Passage
from ruledex.changes.substance import substance_clues
from ruledex.changes.terms import Terms
from ruledex.changes.tokens import CELL_BORDER, Text
from ruledex.changes.word_order import grammar_clues

# In an edit this short, what goes and what comes stand for each other.
_TIGHT = 3
_SHORT_CELL = 40


class _Side(NamedTuple):
    """One version of a text. `edits` gives the hunk of each token that is in one."""

    text: Text
    edits: dict[int, int]

    def hunk(self, start: int, end: int) -> int | None:
        return next((self.edits[at] for at in range(start, end) if at in self.edits), None)


def find_clues(old: Text, new: Text, hunks: list[Hunk], words: Lexicon, terms: Terms) -> list[Clue]:
    """What shows that the edits change the rule. With no clue, they are a rewording."""
    hunks = [hunk for hunk in hunks if not _is_respelt(old, new, hunk)]
    was, now = (
        Passage(old, (h.old for h in hunks), words),
        Passage(new, (h.new for h in hunks), words),
    )
    clues = _plain_clues(was, now, _around_numbers(old, new, hunks, words), words)
    others = [*substance_clues(was, now, terms), *grammar_clues(was, now)]
    clues = clues or list(_open_ends(old, new, hunks))
    # In a table, a word's place is part of what it says; a misprint there is still a misprint.
    if not clues and (others or was.edited_tokens == now.edited_tokens):
        clues = list(_cells(old, new, words))
    quoted = [" ".join(clue[side] for clue in clues) for side in (1, 2)]
    # Each edit is told once: by the number or the negation in it, or by the clause around these.
    others = [c for c in others if not (c.old in quoted[0] and c.new in quoted[1])]
    others = [
        c for c in others if c.topic != "word" or not any(c.old == k.old != "" for k in clues)
    ]
    clauses = [c for c in others if not (c.old and c.new)]
    clues = [c for c in clues if not any(c.old in k.old and c.new in k.new for k in clauses)]
    return list(dict.fromkeys([*clues, *others]))


def _is_respelt(old: Text, new: Text, hunk: Hunk) -> bool:
    """Whether only accents, capitals, hyphens or spaces differ: `peut-être` and `peut être`."""
    sides = old.flat[hunk.old.start : hunk.old.stop], new.flat[hunk.new.start : hunk.new.stop]
    before, after = ("".join(token for token in side if token not in ("-", "'")) for side in sides)
    return before == after and before.isalpha()


def _plain_clues(was: Passage, now: Passage, hunks: list[Hunk], words: Lexicon) -> list[Clue]:
    """The numbers, negations, obligations and opposites that the edits change."""
    old, new = was.text, now.text
    before = _Side(old, {at: n for n, hunk in enumerate(hunks) for at in hunk.old})
    after = _Side(new, {at: n for n, hunk in enumerate(hunks) for at in hunk.new})
    tight = {n for n, hunk in enumerate(hunks) if max(len(hunk.old), len(hunk.new)) <= _TIGHT}
    clues = list(_numbers(before, after, tight, words))
    clues += _negations(before, after, was.negations, now.negations, hunks)
    poles = _poles(before, was, words), _poles(after, now, words)
    return [*clues, *_opposites(before, after, *poles, tight)]


def _numbers(old: _Side, new: _Side, tight: set[int], words: Lexicon) -> Iterator[Clue]:
    gone, come = _edited_numbers(old, words), _edited_numbers(new, words)
    facing = [
        (gone[n][0], come[n][0])
        for n in sorted(tight & gone.keys() & come.keys())
        if len(gone[n]) == len(come[n]) == 1
    ]
    paired = {(0, a.start) for a, _ in facing} | {(1, b.start) for _, b in facing}
    changed: list[tuple[Number | None, Number | None]] = [
        (a, b) for a, b in facing if _differ(a, b, old, new, words)
    ]
    # Elsewhere a number may only have moved in its sentence, so the whole texts are compared.
    lost, gained = (
        [n for group in side.values() for n in group if (index, n.start) not in paired]
        for index, side in enumerate((gone, come))
    )
    changed += zip_longest(_unanswered(lost, gained), _unanswered(gained, lost))
    for a, b in changed:
        topic = "dice" if all(n.is_dice for n in (a, b) if n) else "number"
        yield Clue(topic, _quote(old.text, a), _quote(new.text, b))


def _around_numbers(old: Text, new: Text, hunks: list[Hunk], words: Lexicon) -> list[Hunk]:
    """The hunks, widened to whole numbers: an edit of a sign is an edit of its number."""
    owners = [
        {at: n for n in read_numbers(text, words) for at in range(n.start, n.end)}
        for text in (old, new)
    ]
    widened = []
    for hunk in hunks:
        left = right = 0
        for edit, numbers in zip(hunk, owners, strict=True):
            if edit and edit[0] in numbers:
                left = max(left, edit.start - numbers[edit[0]].start)
            if edit and edit[-1] in numbers:
                right = max(right, numbers[edit[-1]].end - edit.stop)
        a, b = (
            range(max(edit.start - left, 0), min(edit.stop + right, len(text.keys)))
            for edit, text in zip(hunk, (old, new), strict=True)
        )
        widened.append(Hunk(a, b))
    return widened


def _edited_numbers(side: _Side, words: Lexicon) -> dict[int, list[Number]]:
    found = defaultdict(list)
    for number in read_numbers(side.text, words):
        if (hunk := side.hunk(number.start, number.end)) is not None:
            found[hunk].append(number)
    return found


def _differ(a: Number, b: Number, old: _Side, new: _Side, words: Lexicon) -> bool:
    if a.weak and b.weak:
        printed = {old.text.flat[a.start], new.text.flat[b.start]}
        return a.values != b.values and not printed & words.words["articles"]
    return not set(a.values) & set(b.values)


def _unanswered(numbers: list[Number], others: list[Number]) -> list[Number]:
    """The numbers that the other version lacks, in digits or in words; `weak` ones apart."""
    firm = Counter(number.values[0] for number in others if not number.weak)
    weak = Counter(value for number in others if number.weak for value in number.values)
    left = []
    for number in (number for number in numbers if not number.weak):
        value = number.values[0]
        # Articles are everywhere, so none answers for a signed "+1".
        spare = firm if firm[value] > 0 or number.end - number.start > 1 else weak
        spare[value] -= 1
        if spare[value] < 0:
            left.append(number)
    return left


def _quote(text: Text, number: Number | None) -> str:
    return text.quote(number.start, number.end) if number else ""


def _negations(
    old: _Side, new: _Side, before: list[range], after: list[range], hunks: list[Hunk]
) -> Iterator[Clue]:
    gone = [span for span in before if old.hunk(span.start, span.stop) is not None]
    come = [span for span in after if new.hunk(span.start, span.stop) is not None]
    if len(before) == len(after):
        # As many as before: one may still have left a verb for another.
        gone = [span for span in gone if _only_inserted(span, old, hunks)]
        come = [span for span in come if _only_inserted(span, new, hunks)]
        if not (gone and come):
            return
    elif len(before) > len(after):
        gone, come = (gone or before)[: len(before) - len(after)], []
    else:
        gone, come = [], (come or after)[: len(after) - len(before)]
    yield from (Clue("negation", old.text.quote(span.start, span.stop), "") for span in gone)
    yield from (Clue("negation", "", new.text.quote(span.start, span.stop)) for span in come)


def _only_inserted(span: range, side: _Side, hunks: list[Hunk]) -> bool:
    """Whether the other version has the same words here, but for the negation."""
    edits = [side.edits.get(at) for at in (span[0], span[-1])]
    alone = span.start - 1 not in side.edits and span.stop not in side.edits
    return alone and all(n is not None and not (hunks[n].old and hunks[n].new) for n in edits)


def _poles(side: _Side, passage: Passage, words: Lexicon) -> dict[Pole, list[int]]:
    """The positions of the edited words that have an opposite, by the side that they take.

    The "plus" of "ne ... plus" is left out: it is no opposite of "moins".
    """
    ends = {span[-1] for span in passage.negations if len(span) > 1}
    found = defaultdict(list)
    for at in (at for at in side.edits if not passage.is_in_phrase(at)):
        if not (at in ends and side.text.flat[at] in words.words["completions"]):
            alone = at - 1 not in side.edits and at + 1 not in side.edits
            for pole in words.poles(side.text.flat[at]):
                if alone or pole[0] not in words.converses:
                    found[pole].append(at)
    return found


def _opposites(
    old: _Side,
    new: _Side,
    gone: dict[Pole, list[int]],
    come: dict[Pole, list[int]],
    tight: set[int],
) -> Iterator[Clue]:
    for pole, places in gone.items():
        other = (pole[0], 1 - pole[1])
        arrivals = {new.edits[at]: at for at in come.get(other, ())}
        swaps = [(at, arrivals[n]) for at in places if (n := old.edits[at]) in arrivals]
        # Tipped: the text as a whole has less of this pole and more of the other.
        growth = [len(come.get(p, ())) - len(gone.get(p, ())) for p in (pole, other)]
        tipped = growth[0] < 0 < growth[1]
        if not tipped:
            stayed = {new.edits[at] for at in come.get(pole, ())}
            swaps = [(a, b) for a, b in swaps if (n := old.edits[a]) in tight and n not in stayed]
        elif not swaps and pole[0] == OBLIGATION:
            # A passive or an impersonal turn moves the verb far from where it was.
            swaps = [(places[0], come[other][0])]
        topic = "obligation" if pole[0] == OBLIGATION else "opposite"
        for a, b in swaps:
            yield Clue(topic, old.text.quote(a, a + 1), new.text.quote(b, b + 1))


def _open_ends(old: Text, new: Text, hunks: list[Hunk]) -> Iterator[Clue]:
    """A plus or a per cent sign that comes or goes after a number: 4 is not 4+."""
    for a, b in hunks:
        sign = old.keys[a.start : a.stop] + new.keys[b.start : b.stop]
        if sign in (["+"], ["%"]) and a.start and b.start and old.keys[a.start - 1].isdecimal():
            yield Clue("number", old.quote(a.start - 1, a.stop), new.quote(b.start - 1, b.stop))


def _cells(old: Text, new: Text, words: Lexicon) -> Iterator[Clue]:
    """The short cells that differ in a table inside the prose."""
    before, after = _short_cells(old, words), _short_cells(new, words)
    if before and after:
        gone = [", ".join(filter(None, cells)) for key, cells in before.items() if key not in after]
        come = [", ".join(filter(None, cells)) for key, cells in after.items() if key not in before]
        yield from (Clue("cell", a, b) for a, b in zip_longest(gone, come, fillvalue=""))


def _short_cells(text: Text, words: Lexicon) -> dict[tuple[str, ...], list[str]]:
    rows = (line.split(CELL_BORDER) for line in text.plain.split("\n") if CELL_BORDER in line)
    short = ([cell.strip() for cell in row if len(cell) <= _SHORT_CELL] for row in rows)
    return {tuple(by_value(Text(" ".join(cells)), words)): cells for cells in short}
