"""Show a sheet beside what was read from it."""

from collections.abc import Callable
from dataclasses import dataclass

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.source import StrPath
from ruledex.engine import compile_sheet
from ruledex.review.view import review_page
from ruledex.storage.books import open_sheet


@dataclass(frozen=True, slots=True)
class Review:
    """`page` is a self-contained HTML document."""

    page: str
    diagnostics: tuple[Diagnostic, ...]


def review(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    book: bool = False,
    language: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """The review page of a sheet, read as `extract` reads it."""
    source = open_sheet(path, book)
    compiled = compile_sheet(source, profile=profile, settings=settings, progress=progress)
    page = review_page(compiled, language)
    return Review(page, compiled.after_waivers)
