"""The reference page: one self-contained file to search, filter and print."""

from pathlib import Path

from ruledex.dataset.model import Data
from ruledex.writers.html.chapters import chapters, contents, is_book
from ruledex.writers.html.filters import Filters
from ruledex.writers.html.rendering import render
from ruledex.writers.html.rules import Presenter
from ruledex.writers.outline import Outline, gathered
from ruledex.writers.reading_order import in_reading_order
from ruledex.writers.seals import sealed
from ruledex.writers.values import credits_of, title_of


def write_html(data: Data) -> dict[str, bytes]:
    outline = Outline(in_reading_order(gathered(data)))
    found = chapters(Presenter(outline))
    page = render(
        Path(__file__).parent / "reference.html",
        data["language"],
        title=title_of(data),
        credits=credits_of(data),
        chapters=found,
        contents=contents(found),
        is_book=is_book(outline),
        filters=Filters(data),
        glossary=data["glossary"],
        name_of=outline.name,
    )
    return {"index.html": sealed(page)}
