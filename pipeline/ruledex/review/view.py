"""One state of a sheet as the review page shows it, whole or a part at a time."""

from base64 import b64encode
from collections import Counter, defaultdict
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path

from ruledex.core.diagnostics import DOUBT, Diagnostic
from ruledex.engine import Compiled
from ruledex.lint.checks import signs_of_misreading
from ruledex.review.frames import Frames, Pages, inset, type_size
from ruledex.review.items import Item, dataset_items, findings, typed_parts, with_parts
from ruledex.review.pictures import PAGED_FORMATS, Leaf, Pictures, webp
from ruledex.review.places import Places
from ruledex.review.source import Transcript, files_of
from ruledex.review.wording import page_words, quoted, translated
from ruledex.writers.html.rendering import render
from ruledex.writers.html.rules import Presenter
from ruledex.writers.outline import Outline

# What a page that stands alone holds: so many pictures, so wide, and so many details of them.
MOST_PICTURES = 60
_WIDTH = 1200
_MOST_DETAILS = 300
_ROUTINE = ("repair", "furniture")
_PICTURED = (DOUBT, "unparsed-value", "mended-value", "picture-unread", "symbol-unread")
_FEW = 3  # more warnings of one code than this are folded
_TALLEST_DETAIL = 0.12  # of the page


class Original:
    """What the page shows of the file itself. No correction changes it."""

    def __init__(self, compiled: Compiled) -> None:
        self.transcript = Transcript(compiled.reading)
        self._files = files_of(compiled.reading)
        self.pages = None
        if all(reading.format in PAGED_FORMATS for reading in self._files.values()):
            pictures = Pictures(compiled.source, self._files, compiled.settings.pages)
            self.pages = Pages(pictures, self.transcript)

    def has_lines(self, file: str | None) -> bool:
        """Whether positions in a file count its lines, rather than its paragraphs."""
        return file in self._files and self._files[file].text is not None


class View:
    """`to_check` are the findings for a person, the worst first, and `items` the dataset."""

    def __init__(self, compiled: Compiled, original: Original, language: str | None) -> None:
        self.compiled, self.original = compiled, original
        self.language = language or compiled.data["language"]
        self.items = dataset_items(compiled)
        found = [*compiled.diagnostics, *signs_of_misreading(compiled.data, compiled.provenance)]
        self.diagnostics: list[Diagnostic] = list(map(compiled.settings.after_waivers, found))
        self.to_check, self.loose = findings(compiled.provenance, self.diagnostics, self.items)
        pages = original.pages
        self.loose += pages.unread_pictures if pages else ()
        everything = list(with_parts([*self.items, *self.to_check, *self.loose]))
        self.by_id = {item.id: item for item in everything}
        self.frames = Frames(pages, everything) if pages else None
        self.places = None if pages else Places(original.transcript.lines, everything)
        self.counts = Counter(item.kind for item in everything)
        self.stripes = {item: number % 2 for number, item in enumerate(self.items)}

    def render(self, template: str, **context: object) -> str:
        """Fill a template of this folder. Without `context`, it refers to no picture."""
        helpers = {"inset": inset, "type_size": type_size, "typed_parts": typed_parts}
        defaults: dict[str, object] = {"pictures": {}, "details": {}, "is_lazy": False}
        return render(
            Path(__file__).parent / template,
            self.language,
            view=self,
            words=page_words(self.language),
            translated=partial(translated, language=self.language),
            quoted=quoted,
            **helpers,
            **defaults | {"editing": None} | context,
        )

    @cached_property
    def presenter(self) -> Presenter:
        return Presenter(Outline(self.compiled.data))

    @cached_property
    def marks(self) -> dict[int | None, list[Item]]:
        """For each row of the source, what is signalled in its margin."""
        marks = defaultdict(list)
        for item in self.by_id.values():
            if self.places and not item.record:
                marks[self.places.row(item)].append(item)
        return marks

    def stretches(self) -> list[tuple[bool, list[object]]]:
        """The source's numbered rows, in runs that are a table or are not."""
        rows = enumerate(self.original.transcript.lines)
        runs = groupby(rows, lambda numbered: numbered[1].style == "row")
        return [(is_table, list(run)) for is_table, run in runs]

    def checklist(self) -> list[tuple[bool, list[Item]]]:
        """What is to be checked, in runs of one code, each with whether it is folded."""
        runs = [list(run) for _, run in groupby(self.to_check, lambda item: item.facts["code"])]
        return [(len(run) > _FEW and run[0].kind != "doubt", run) for run in runs]

    def listing(self) -> list[tuple[bool, list[Item]]]:
        """The dataset, with each remark before what follows it in the source, in runs.

        Repairs and furniture are many and seldom matter, so a run of them is folded.
        """
        waiting = sorted(self.loose, key=self._rank)[::-1]
        merged = []
        for item in self.items:
            while waiting and self._rank(waiting[-1]) <= self._rank(item):
                merged.append(waiting.pop())
            merged.append(item)
        runs = groupby(merged + waiting[::-1], lambda item: item.kind in _ROUTINE)
        return [(folded, list(run)) for folded, run in runs]

    def with_details(self) -> list[Item]:
        """The findings about a value or a sign, which are shown beside its picture."""
        found = (i for i in self.by_id.values() if i.diagnostic and not i.suggestion)
        return [
            item
            for item in found
            if item.facts["code"] in _PICTURED
            and self.frames
            and (place := self.frames.first(item))
            and place[1].bottom - place[1].top <= _TALLEST_DETAIL
        ]

    def _rank(self, item: Item) -> tuple[int, int]:
        if self.places:
            return self.places.row(item) or 0, 0
        leaves = self.frames.leaves(item) if self.frames else []
        return (leaves[0].number, item.places[0][0].line) if leaves else (0, 0)


def review_page(compiled: Compiled, language: str | None = None) -> str:
    """The page as one file. Of a long book it has the pictures of the pages most to be checked."""
    view = View(compiled, Original(compiled), language)
    pictures: dict[Leaf, str] = {}
    details: dict[Item, str] = {}
    if (pages := view.original.pages) and (frames := view.frames):
        wanted = [leaf for item in (*view.to_check, *view.items) for leaf in frames.leaves(item)]
        places = {item: frames.first(item) for item in view.with_details()[:_MOST_DETAILS]}
        for leaf in list(dict.fromkeys([*wanted, *pages.leaves.values()]))[:MOST_PICTURES]:
            pictures[leaf] = _address(webp(pages.pictures.image(leaf, _WIDTH)))
            for item, place in places.items():
                if place and place[0] == leaf:
                    details[item] = _address(webp(pages.pictures.detail(*place)))
    return view.render("review.html", pictures=pictures, details=details)


def _address(picture: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"
