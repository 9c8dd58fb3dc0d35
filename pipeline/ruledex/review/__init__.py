"""The review page: a sheet's source beside its records, with all that was changed or left over."""

from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

from ruledex.dataset.model import Data, Json
from ruledex.readers import Reading
from ruledex.review.items import Item, dataset_items, findings, typed_parts, with_parts
from ruledex.review.places import Places
from ruledex.review.source import lines_of, shows_own_lines
from ruledex.writers.html.rendering import render

_ROUTINE = ("repair", "furniture")


def review_page(reading: Reading, data: Data, provenance: Json) -> str:
    lines = lines_of(reading)
    items = dataset_items(data, provenance)
    loose = findings(provenance, items)
    everything = list(with_parts([*items, *loose]))
    places = Places(lines, everything)
    marks: dict[int | None, list[Item]] = defaultdict(list)
    for item in everything:
        if not item.rule:
            marks[places.row(item)].append(item)
    tables = groupby(enumerate(lines), lambda numbered: numbered[1].style == "row")
    # Repairs and furniture are many and seldom matter, so those that follow each other are folded.
    listed = groupby(_interleaved(items, loose, places), lambda item: item.kind in _ROUTINE)
    return render(
        Path(__file__).parent / "review.html",
        data["language"],
        data=data,
        provenance=provenance,
        verbatim=shows_own_lines(reading),
        has_lines=reading.text is not None,
        stretches=[(is_table, list(rows)) for is_table, rows in tables],
        lists=[(folded, list(alike)) for folded, alike in listed],
        places=places,
        marks=marks,
        counts=Counter(item.kind for item in everything),
        stripes={item: number % 2 for number, item in enumerate(items)},
        typed_parts=typed_parts,
    )


def _interleaved(items: list[Item], loose: list[Item], places: Places) -> list[Item]:
    """The dataset in its own order, with each finding just before what follows it in the source."""
    waiting = sorted(loose, key=lambda finding: places.row(finding) or 0)[::-1]
    merged = []
    for item in items:
        while waiting and (places.row(waiting[-1]) or 0) <= (places.row(item) or 0):
            merged.append(waiting.pop())
        merged.append(item)
    return merged + waiting[::-1]
