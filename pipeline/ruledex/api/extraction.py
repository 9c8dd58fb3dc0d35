"""Read one sheet into its dataset."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ruledex.api.datasets import Dataset
from ruledex.core.diagnostics import Diagnostic
from ruledex.core.source import StrPath
from ruledex.dataset.model import Json
from ruledex.engine import Compiled, compile_sheet
from ruledex.storage.books import open_sheet


@dataclass(frozen=True)
class Extraction:
    """What a build would write for a sheet, and what it would report."""

    dataset: Dataset
    diagnostics: tuple[Diagnostic, ...]
    _compiled: Compiled = field(repr=False, compare=False)

    @property
    def schema(self) -> dict[str, Json]:
        return self._compiled.schema

    @property
    def provenance(self) -> dict[str, Json]:
        return self._compiled.provenance


def extract(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    book: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Extraction:
    """Read a sheet in any format; `-` is standard input.

    `profile` is a built-in profile, a file or "generic"; `settings` is a file or "none".
    `progress` is called with the pages done and the pages in all, for a PDF.
    With `book`, `path` is a folder whose files are read as one sheet.
    """
    source = open_sheet(path, book)
    compiled = compile_sheet(source, profile=profile, settings=settings, progress=progress)
    return Extraction(Dataset(compiled.data), compiled.after_waivers, compiled)
