"""Find the words that a correction quotes, and the lines that are set the same way."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy

from ruledex.core.words import flat, shorten, slug
from ruledex.document.rich import Rich
from ruledex.document.tree import Block, Heading, PageBreak, Paragraph, Table
from ruledex.layout.corrections.model import Correction, Place
from ruledex.layout.looks import Looks
from ruledex.layout.measures import LARGER, LIKE_TITLE, LONE_TITLE, SEVERAL, SHORT_VALUE
from ruledex.text.labels import split_label
from ruledex.text.phrases import ends_sentence, is_title, runs_on, word_count

_NOT_WORD = re.compile(r"[\W_]+")
_MARKER = re.compile(r"(?:\d{1,3}|[a-z])[.)] ")
_CAPITALS = re.compile(r"[^a-zà-ÿœ]+(?= |$)")
_DIGITS = re.compile(r"\d+")

NameEnd = Callable[[Rich], int]


class Places:
    """Every line of a document, in cells too, in printed order.

    `printed` has the lines as they were before any correction.
    """

    def __init__(
        self, blocks: Iterable[Block], looks: Looks, printed: "Places | None" = None
    ) -> None:
        self.all = [place._replace(order=at) for at, place in enumerate(_places(blocks))]
        self._looks, self._printed = looks, printed
        self._keys = [_key(place.block.text.plain) for place in self.all]

    def find(self, correction: Correction) -> Place:
        """The place most set apart that has the quoted words; with `after`, the first."""
        first = self.first(correction.after, correction, -1) if correction.after else -1
        found = [
            place
            for place in self._matches(correction.at, first)
            if correction.page in (None, place.block.position.page)
            and correction.file in (None, place.block.position.file)
        ]
        if not found:
            raise self._stale(correction, correction.at)
        if correction.after:
            return _next_after(found, correction.after, first)
        if correction.role not in ("name", "header", "ignore", "text"):
            # These roles take a table apart, which is meant only if the words are nowhere else.
            found = [place for place in found if not place.table] or found
        return max(found, key=self._prominence)

    def first(self, words: str, correction: Correction, after: int) -> int:
        """The number of the first line that has these words, below the line numbered `after`.

        They are looked for as printed, since another correction may have cut or ignored that line.
        """
        if printed := self._printed:
            start = printed._number(self.all[after : after + 1] if after >= 0 else [], -1)
            at = printed.first(words, correction, start)
            if after < 0:
                return self._number(printed.all[at::-1], -1)
            return max(self._number(printed.all[at:], len(self.all)), after + 1)
        found = list(self._matches(words, after + 1))
        if not found:
            raise self._stale(correction, words)
        return next((p for p in found if p.start == 0 or after < 0), found[0]).order

    def _number(self, others: Iterable[Place], default: int) -> int:
        """The number here of the first of these lines that is still here, whole or cut."""
        same = {id(place.block): place.order for place in self.all}
        cut = {_spot(place): place.order for place in reversed(self.all)}
        found = (same.get(id(place.block), cut.get(_spot(place))) for place in others)
        return next((order for order in found if order is not None), default)

    def _matches(self, words: str, first: int) -> Iterator[Place]:
        for quote in dict.fromkeys(
            [words, _MARKER.sub("", words, 1) if _MARKER.match(words) else words]
        ):
            key = _key(quote)
            letters = r"[\W_]*".join(map(re.escape, key)) if key else re.escape(flat(quote.strip()))
            pattern = re.compile(rf"(?<![^\W_]){letters}(?![^\W_])" if key else letters)
            for place in self.all[max(first, 0) :]:
                if key in self._keys[place.order]:
                    text = flat(place.block.text.plain)
                    if found := pattern.search(text):
                        yield place._replace(
                            start=_opened(text, found.start()),
                            end=_closed(text, found.end(), flat(quote)),
                        )

    def _stale(self, correction: Correction, words: str) -> Exception:
        from rapidfuzz import fuzz, process

        openings = [place.block.text.plain[: len(words) + SEVERAL] for place in self.all]
        nearest = process.extractOne(words, openings, scorer=fuzz.ratio, processor=flat)
        hint = "Quote the words as they are printed, or remove the correction."
        if nearest:
            place = self.all[nearest[2]].block
            hint = f"The nearest are «{shorten(place.text.plain)}» at {place.position}. {hint}"
        message = f"the correction quotes «{shorten(words)}», which is not printed there"
        return correction.error("stale-correction", message, hint)

    def _prominence(self, place: Place) -> tuple[int, ...]:
        text = place.block.text
        rest = text.plain[place.end :].strip()
        label = split_label(text)
        is_whole = not rest.strip(":.") or rest[0] in "(["
        is_label = label is not None and len(label.name.plain.partition(" (")[0]) == place.end
        is_run = _run_end(text, place.start) in range(place.end, place.end + SEVERAL)
        below = self._below(place)
        heads = is_label or place.table is not None or word_count(below) > SEVERAL or ":" in below
        contrast = self._looks.contrast(self._looks.opening(place.block), self._looks.body)
        return (
            place.start == 0 or (is_run and place.start in (run.start for run in text.runs)),
            (is_whole or is_label or is_run) and not rest.lstrip(". ").isdigit(),
            isinstance(place.block, Heading) * SEVERAL + contrast * (place.start == 0) + 2 * heads,
            place.table is None,
        )

    def _below(self, place: Place) -> str:
        return "".join(p.block.text.plain for p in self.all[place.order + 1 : place.order + 2])

    def alike(self, example: Place, role: str) -> list[Place]:
        """The lines set as the example is, each with the end of its name or label."""
        before = example.block.text.plain[: example.start]
        if before and not any(map(str.isalpha, before)):
            return self._after_figures(example, role)
        if before:
            return list(self._matches(example.block.text.plain[example.start : example.end], 0))
        name_end = boundary(example)
        look = self._look(example, example.end)
        is_whole = example.end >= len(example.block.text.plain.rstrip(" :."))
        is_plain = look[0] == self._looks.body[:3]
        if name_end is None or (is_plain and role not in ("name", "section", "part")):
            return self._same_words(example, is_whole)
        found = []
        for place in self.all:
            if (place.table is None) == (example.table is None):
                end = name_end(place.block.text)
                if end and self._look(place, end) == look:
                    found.append(place._replace(end=end))
        if is_plain and is_whole:
            found = [place for place in found if self._setting(place) == self._setting(example)]
        return _named(found, example) if role in ("name", "section", "part") else found

    def _after_figures(self, example: Place, role: str) -> list[Place]:
        """As `alike`, where the example comes after a number: `3 Vent coulis`."""
        before = example.block.text.plain[: example.start]
        opening = re.compile(r"\d+".join(map(re.escape, _DIGITS.split(before))))
        shorter = copy(self)
        shorter.all, starts = [], {}
        for place in self.all:
            found = opening.match(place.block.text.plain)
            starts[place.order] = found.end() if found else 0
            text = place.block.text.cut(starts[place.order])
            shorter.all.append(place._replace(block=place.block._replace(text=text)))
        own = shorter.all[example.order]._replace(end=example.end - example.start)
        return [
            self.all[place.order]._replace(start=start, end=start + place.end)
            for place in shorter.alike(own, role)
            if (start := starts[place.order])
        ]

    def _look(self, place: Place, end: int) -> tuple[object, ...]:
        block = place.block
        look = self._looks.opening(block, end)
        # In type of its own, a name is one whatever its case.
        capitals = look.capitals and look.face == self._looks.body.face and not look.level
        # In large type, an indent is no list.
        is_large = self._looks.ratio(look, self._looks.body) >= LARGER
        marker = isinstance(block, Paragraph) and (
            block.marker == "-",
            block.depth if block.marker or not is_large else 0,
        )
        return look[:3] if not capitals else look[:4], look.style, look.level, marker

    def _setting(self, place: Place) -> tuple[bool, ...]:
        """What tells a name in ordinary type from another short line: what is around it."""
        below = self._below(place)
        tight = isinstance(place.block, Paragraph) and place.block.tight and not place.block.marker
        return tight, place.block.text.plain.endswith(":"), is_title(below) and ":" not in below

    def _same_words(self, example: Place, is_whole: bool) -> list[Place]:
        """The lines that open on the same words, figures apart."""
        quote = example.block.text.plain[: example.end]
        pattern = re.compile(r"\d+".join(map(re.escape, _DIGITS.split(flat(quote)))) + r"(?!\w)")
        found = ((place, pattern.match(flat(place.block.text.plain))) for place in self.all)
        return [
            place._replace(end=match.end())
            for place, match in found
            if match and not (is_whole and place.block.text.plain[match.end() :].strip(" :."))
        ]


def _spot(place: Place) -> tuple[str | None, int, int | None]:
    position = place.block.position
    return position.file, position.line, position.cell


def _next_after(found: list[Place], words: str, order: int) -> Place:
    """The place that follows these words in their line, or else the next that opens a line."""

    def follows(place: Place) -> bool:
        before = place.block.text.plain[: place.start]
        if place.order == order:
            return _key(before).endswith(_key(words))
        return not any(map(str.isalpha, before))

    return next(filter(follows, found), found[0])


def _named(places: list[Place], example: Place) -> list[Place]:
    """Leave out sentences, and the labels that come back under many names."""
    names = [place.block.text.plain[: place.end] for place in places]
    counts = Counter(map(slug, names))
    own = example.block.text.plain[: example.end]
    most = LIKE_TITLE if example.end >= len(example.block.text.plain) else SHORT_VALUE
    return [
        place
        for place, name in zip(places, names, strict=True)
        if counts[slug(name)] <= max(SEVERAL, counts[slug(own)])
        and word_count(name) <= max(most, word_count(own))
        and name[0].islower() <= own[0].islower()
        and (is_title(name, LIKE_TITLE) or not is_title(own, LIKE_TITLE) or place.block.text.faces)
        and not runs_on(name)
        and name[-1] not in ".,;"
    ]


def boundary(example: Place) -> NameEnd | None:
    """How to find where a name ends in another line, from what ends it in the example."""
    text, end = example.block.text, example.end
    rest = text.plain[end:].lstrip()
    if not rest.strip(" :.") or (rest[0] in "([" and rest[-1] in ")]"):
        return _whole_line
    if _run_end(text, 0) in range(end, end + SEVERAL):
        return lambda other: _trimmed(other, _run_end(other, 0))
    if rest[0].isdigit():
        return lambda other: _before(other, r" \d")
    if not rest[0].isalpha():
        sign = " [-—]|—|->" if rest[0] in "-—" else re.escape(rest[0])
        return lambda other: _before(other, sign)
    if text.plain[:end].isupper():
        return lambda other: found.end() if (found := _CAPITALS.match(other.plain)) else 0
    following = re.match(r"[^\W\d_]+", rest)
    return (lambda other: _before(other, rf" {following[0]}(?![^\W\d_])")) if following else None


def _whole_line(text: Rich) -> int:
    label = split_label(text)
    is_phrase = not (label and label.body and label.style != "bare") and not ends_sentence(
        text.plain.rstrip("!?")
    )
    return len(text.plain.rstrip(" :")) if is_phrase or word_count(text.plain) < 2 else 0


def _before(text: Rich, sign: str) -> int:
    found = re.search(sign, text.plain[: LONE_TITLE**2])
    return _trimmed(text, found.start()) if found else 0


def _trimmed(text: Rich, end: int) -> int:
    return len(text.plain[:end].rstrip(" :.-—="))


def _run_end(text: Rich, start: int) -> int:
    """Where the emphasis or the face that holds at `start` ends; 0 if it runs to the line's end."""
    spans = [run[:2] for run in text.runs] + [stretch[:2] for stretch in text.faces]
    ends = [end for first, end in spans if first <= start < end]
    return min((end for end in ends if end < len(text.plain)), default=0)


def _opened(text: str, start: int) -> int:
    """Signs before a line's first word, such as a quotation mark, are part of its opening."""
    return start if any(map(str.isalnum, text[:start])) else 0


def _closed(text: str, end: int, quote: str) -> int:
    """The signs that end the quote, such as a bracket, are part of it where they are printed."""
    signs = "".join(re.findall(r"[^\w\s]", re.split(r"[^\W_]", quote)[-1]))
    found = re.compile(r" ?".join(["", *map(re.escape, signs)])).match(text, end)
    return found.end() if found and signs not in ("", ":", ".") else end


def _key(text: str) -> str:
    return _NOT_WORD.sub("", flat(text))


def _places(blocks: Iterable[Block]) -> Iterator[Place]:
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield Place(0, block)
        elif isinstance(block, Table):
            for at, row in enumerate(block.rows):
                for column, cell in enumerate(row.cells):
                    inner = () if cell.span else _places(cell.blocks)
                    yield from (p._replace(table=block, row=at, column=column) for p in inner)
        elif not isinstance(block, PageBreak):
            yield from _places(block.blocks)
