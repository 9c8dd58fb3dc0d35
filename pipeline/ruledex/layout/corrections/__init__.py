"""Apply a user's corrections to the tree, and say which blocks have a role that is now fixed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ruledex.document.rich import Rich, join
from ruledex.document.tree import (
    Block,
    Card,
    Furniture,
    Group,
    Heading,
    Note,
    Paragraph,
    Table,
    texts,
)
from ruledex.layout.corrections import tables
from ruledex.layout.corrections.model import Applied, Correction, Fix, Place
from ruledex.layout.corrections.places import Places
from ruledex.layout.looks import Looks
from ruledex.layout.measures import LIKE_TITLE
from ruledex.layout.mending.rows import with_rows
from ruledex.text.phrases import ends_sentence, word_count

Blocks = tuple[Block, ...]


class Corrected(NamedTuple):
    """`fixes` goes by the identity of each block, since two blocks can be equal."""

    blocks: Blocks
    fixes: dict[int, Fix]
    furniture: list[Furniture]
    applied: list[Applied]


def correct(blocks: Blocks, corrections: Sequence[Correction], looks: Looks) -> Corrected:
    if not corrections:
        return Corrected(blocks, {}, [], [])
    corrector = _Corrector(blocks, looks)
    # Tables are made first, and a correction of one place has the last word on one of many.
    order = sorted(corrections, key=lambda c: (c.role != "table", not c.alike))
    applied = {correction: corrector.apply(correction) for correction in order}
    found = [applied[correction] for correction in corrections]
    return Corrected(corrector.blocks, corrector.fixes, corrector.furniture, found)


class _Corrector:
    def __init__(self, blocks: Blocks, looks: Looks) -> None:
        self.blocks, self._looks = blocks, looks
        self.fixes: dict[int, Fix] = {}
        self.furniture: list[Furniture] = []
        self._places = self._printed = Places(blocks, looks)
        self._replaced: dict[int, list[Block]] = {}
        # Holding each block keeps its identity from being given to a new one.
        self._owners: dict[int, tuple[Block, Correction]] = {}

    def apply(self, correction: Correction) -> Applied:
        place = self._places.find(correction)
        position = place.block.position
        if correction.role == "name" and place.table and tables.starts_row(place):
            self._replace(place.table, [tables.with_row_split(place)])
            self._rewrite()
            place = next(p for p in self._places.all if p.block is place.block)._replace(
                end=place.end
            )
        if correction.role == "table" or correction.until:
            count = self._passage(correction, place)
        elif place.table and not self._frees(correction, place):
            count = self._cells(correction, place)
        else:
            count = self._lines(correction, self._places.find(correction) if place.table else place)
        self._rewrite()
        return Applied(correction, position, count)

    def _rewrite(self) -> None:
        if self._replaced:
            self.blocks = tuple(self._rewritten(self.blocks))
            self._places, self._replaced = Places(self.blocks, self._looks, self._printed), {}

    def _rewritten(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if id(block) in self._replaced:
                yield from self._replaced[id(block)]
            elif isinstance(block, Group | Card | Note):
                if inner := tuple(self._rewritten(block.blocks)):
                    yield block._replace(blocks=inner)
            else:
                yield block

    def _fix(self, block: Block, fix: Fix, correction: Correction) -> None:
        self._owners[id(block)], self.fixes[id(block)] = (block, correction), fix

    def _check(self, block: Block, correction: Correction) -> None:
        _, other = self._owners.get(id(block), (block, correction))
        if other.role != correction.role and other.alike == correction.alike:
            message = f"«{correction.at}» is {correction.role} here, but {other.role} by the "
            message += f"correction at line {other.line}"
            hint = "Remove one of them, or narrow it with `page` or `after`."
            raise correction.error("conflicting-corrections", message, hint)

    def _set_aside(self, block: Block) -> None:
        self.furniture.append(Furniture("ignored", join(texts([block])).plain, block.position))

    def _lines(self, correction: Correction, example: Place) -> int:
        role = correction.role
        if role in ("table", "header"):
            hint = 'Make its lines a table first, with is = "table".'
            raise correction.error("stale-correction", f"«{correction.at}» is in no table", hint)
        self._check(example.block, correction)
        alike = self._places.alike(example, role) if correction.alike else []
        places = {place.order: place for place in (*alike, example) if not place.table}
        for place in places.values():
            block = place.block
            if place.start and role not in ("text", "ignore"):
                block = self._cut(place, correction)
            if role == "ignore" and (correction.alike or place.start):
                self._ignore_words(place)
            else:
                end = place.end - place.start
                fix = Fix(role, end, correction.collection, with_contents=role == "ignore")
                self._fix(block, fix, correction)
        return len(places)

    def _cut(self, place: Place, correction: Correction) -> Paragraph | Heading:
        """Start a line at the quoted words, and give it."""
        old = place.block
        before, text = old.text.cut(0, place.start), old.text.cut(place.start)
        if correction.role != "name" or any(map(str.isalpha, before.plain)):
            line = Paragraph(text, old.position, look=old.look)
            self._replaced[id(old)] = [old._replace(text=before), line]
            return line
        # A number before a name is that rule's, not the end of the one above.
        if place.end >= len(old.text.plain) and before.plain.isdecimal():
            name = old._replace(text=join([text, Rich(f"({before.plain})")]))
            self._replaced[id(old)] = [name]
        else:
            name, number = old._replace(text=text), Paragraph(before, old.position, look=old.look)
            self._replaced[id(old)] = [name, number]
            self._fix(number, Fix("subtitle"), correction)
        return name

    def _ignore_words(self, place: Place) -> None:
        """The line goes, from the quoted words on."""
        block = place.block
        self._set_aside(block._replace(text=block.text.cut(place.start)))
        head = block.text.cut(0, place.start)
        self._replaced[id(block)] = [block._replace(text=head)] if place.start else []

    def _passage(self, correction: Correction, first: Place) -> int:
        """`table`, and `ignore` or `text` up to other words."""
        places = self._places.all
        if correction.until:
            end = self._places.first(correction.until, correction, first.order)
        else:
            end = next((p.order for p in places[first.order + 1 :] if _ends_rows(p)), len(places))
        blocks = list(
            {id(b): b for p in places[first.order : end] if (b := p.table or p.block)}.values()
        )
        lines = [block for block in blocks if not isinstance(block, Table)]
        self._check(blocks[0], correction)
        if correction.role == "table" and not lines:
            return 0
        for block in lines if correction.role == "table" else blocks:
            if correction.role == "text":
                self._fix(block, Fix("text"), correction)
            elif correction.role == "table":
                self._replaced[id(block)] = [tables.make_table(lines)] if block is lines[0] else []
            else:
                self._ignore_rows(block, places[first.order : end])
        return len(blocks)

    def _ignore_rows(self, block: Block, places: list[Place]) -> None:
        """Set a block aside; of a table, only the rows at these places."""
        kept: list[Block] = []
        if isinstance(block, Table):
            gone = {place.row for place in places if place.table is block}
            for at in sorted(gone):
                self._set_aside(Table((block.rows[at],), block.rows[at].position))
            rows = [row for at, row in enumerate(block.rows) if at not in gone]
            kept = [with_rows(block, rows)] if rows else []
        else:
            self._set_aside(block)
        self._replace(block, kept)

    def _replace(self, block: Block, blocks: Sequence[Block]) -> None:
        """What was fixed of a block holds for what it becomes."""
        self._replaced[id(block)] = list(blocks)
        for new in blocks if id(block) in self.fixes else ():
            self._fix(new, self.fixes[id(block)], self._owners[id(block)][1])

    def _frees(self, correction: Correction, place: Place) -> bool:
        """Take apart the tables that only lay out the lines that a correction is about."""
        role = correction.role
        if role in ("header", "ignore", "text") or (role == "name" and not tables.is_frame(place)):
            return False
        alike = self._places.alike(place, role) if correction.alike else []
        framed = [p for p in alike if (p.row, p.column) == (place.row, place.column)]
        for table in {id(p.table): p.table for p in (place, *framed)}.values():
            if table:
                self._replaced[id(table)] = list(tables.taken_apart(table))
        self._rewrite()
        return True

    def _cells(self, correction: Correction, example: Place) -> int:
        assert example.table
        role = correction.role
        found: defaultdict[int, list[Place]] = defaultdict(list, {id(example.table): [example]})
        if correction.alike:
            for place in _twin_cells(example, self._places, by_words=role in ("header", "ignore")):
                found[id(place.table)].append(place)
        for places in found.values():
            table = places[0].table
            assert table
            if role == "ignore":
                self._ignore_rows(table, places)
            elif role == "text":
                self._fix(table, Fix("text"), correction)
            elif role == "header":
                self._replace(table, parts := tables.with_header(table, places[0].row))
                self._fix(parts[-1], Fix("name", collection=correction.collection), correction)
            else:
                named = tables.named_by(table, example)
                self._replaced[id(table)] = [part for part, _ in named]
                for part, column in named:
                    self._fix(part, Fix("name", 0, correction.collection, column), correction)
        return len(found)


def _twin_cells(example: Place, places: Places, by_words: bool) -> Iterator[Place]:
    """The cells with the same words, or else a cell of each table that has the same header."""
    assert example.table

    def header(table: Table) -> list[str]:
        return [cell.text.plain for cell in table.rows[0].cells]

    for place in places.all:
        if not place.table or place.column != example.column or place is example:
            continue
        if by_words:
            yield from [place] * (place.block.text.plain == example.block.text.plain)
        elif not place.row and header(place.table) == header(example.table):
            yield place


def _ends_rows(place: Place) -> bool:
    """Without `until`, a table ends at a heading, at another table or at a paragraph of prose."""
    text = place.block.text.plain
    is_prose = ends_sentence(text) and word_count(text) > LIKE_TITLE
    has_figure = any(map(str.isdigit, text))
    return isinstance(place.block, Heading) or place.table is not None or is_prose or not has_figure
