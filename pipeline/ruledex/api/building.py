"""Build sheets into folders of data, each on its own, so that one bad sheet stops no other."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ruledex import writers
from ruledex.api import decorations
from ruledex.api.exporting import unedited_pack_files
from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.jobs import limited_to
from ruledex.core.source import StrPath, open_source
from ruledex.core.words import shorten
from ruledex.dataset.model import to_json_bytes
from ruledex.engine import Compiled, compile_sheet
from ruledex.storage.books import named, open_sheet
from ruledex.storage.files import is_same_file, written_after
from ruledex.storage.folders import write_folder
from ruledex.storage.manifest import read_manifest
from ruledex.storage.sheets import find_sheets, is_marked_as_book

# Below both, starting processes takes longer than the work that they would share.
_POOL_SHEETS = 12
_POOL_BYTES = 300_000


@dataclass(frozen=True, slots=True)
class SheetResult:
    """One sheet's build. With an `error`, nothing was written and `folder` is as it was.

    `reason` says why the profile was chosen, `records` counts each collection's records, and
    `changed` is whether any file in `folder` changed.
    """

    path: Path
    folder: Path
    profile: str = ""
    reason: str = ""
    records: Mapping[str, int] = field(default_factory=dict)
    copies_merged: int = 0
    changed: bool = False
    diagnostics: tuple[Diagnostic, ...] = ()
    error: Diagnostic | None = None


@dataclass(frozen=True, slots=True)
class BuildResult:
    """`sheets` are in the order of the paths given, and by name inside a folder.

    `skipped` has a notice for each logo or illustration that was found in a folder.
    """

    sheets: tuple[SheetResult, ...]
    skipped: tuple[Diagnostic, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether every sheet was built."""
        return not any(sheet.error for sheet in self.sheets)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Every sheet's findings, with the errors that stopped any."""
        return tuple(d for sheet in self.sheets for d in (*sheet.diagnostics, sheet.error) if d)


def build(
    *paths: StrPath,
    output: StrPath = "output",
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    to: Iterable[str] = (),
    jobs: int | None = None,
    book: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> BuildResult:
    """Build sheets, or folders of sheets (`raw` by default), into `output/<file stem>/`.

    `to` names exports to add. A sheet that fails raises nothing: see the result's `ok`. `progress`
    gets the sheets done and in all or, for a single PDF, its pages. `jobs` is the number of
    processes, for sheets or for a PDF's pages: by default one for a few small sheets, else one a
    core. With `book`, each folder given is one sheet, named after the folder.
    """
    formats = (to,) if isinstance(to, str) else tuple(to)
    for name in formats:
        writers.find_format(name)
    root = Path(output)
    sheets, skipped = _find(paths or ("raw",), root, book)
    results = {sheet: _failed(sheet, root, error) for sheet, error in _unplaceable(sheets)}
    waiting = [sheet for sheet in sheets if sheet not in results]
    task = partial(_build_sheet, output=root, profile=profile, settings=settings, formats=formats)
    if len(sheets) == 1:
        task, progress = partial(task, progress=progress), None
    with limited_to(jobs):
        for sheet, result in _run(task, waiting, jobs):
            results[sheet] = result or _failed(sheet, root, _crashed("its process was ended"))
            if progress:
                progress(len(results), len(sheets))
    return BuildResult(tuple(results[sheet] for sheet in sheets), skipped)


def _find(
    paths: Iterable[StrPath], output: Path, book: bool
) -> tuple[list[Path], tuple[Diagnostic, ...]]:
    skipped: list[Path] = []
    found: dict[tuple[str, str], Path] = {}
    for path in map(Path, paths):
        if not path.is_dir():
            inside = [path]
        elif book or is_marked_as_book(named(path)):
            inside = [named(path)]
        else:
            inside = find_sheets(path, output)
            pictures = [
                p for p in inside if decorations.is_decoration(p.name, partial(open_source, p))
            ]
            inside, skipped = (
                [sheet for sheet in inside if sheet not in pictures],
                skipped + pictures,
            )
        if not inside:
            hint = "Put a sheet in it, or name another folder."
            raise RuledexError("folder-empty", "this folder holds no sheet", hint, str(path))
        for sheet in inside:
            found.setdefault((os.path.realpath(sheet), _stem(sheet)), sheet)
    return list(found.values()), tuple(decorations.skipped(str(path)) for path in skipped)


def _stem(sheet: Path) -> str:
    return sheet.name if sheet.is_dir() else sheet.stem


def _unplaceable(sheets: list[Path]) -> Iterator[tuple[Path, RuledexError]]:
    """The sheets whose name gives them no folder of their own."""
    # Names that differ only by case or by how an accent is stored are one folder on a Mac.
    by_stem: defaultdict[str, list[Path]] = defaultdict(list)
    for sheet in sheets:
        by_stem[unicodedata.normalize("NFC", _stem(sheet)).casefold()].append(sheet)
    for stem, alike in by_stem.items():
        for sheet in alike:
            if not stem.strip(". ") or str(sheet) == "-":
                message = "a build names its folder after the file, which has no usable name"
                yield sheet, RuledexError("name-unusable", message, "Save it under a name.")
            elif len(alike) > 1:
                other = alike[sheet == alike[0]]
                message = f"{other} would be built into the same folder, so neither is built"
                yield sheet, RuledexError("stem-repeated", message, "Rename one of them.")


def _run(
    task: Callable[[Path], SheetResult], sheets: list[Path], jobs: int | None
) -> Iterator[tuple[Path, SheetResult | None]]:
    sizes = {sheet: _size(sheet) for sheet in sheets}
    if jobs is None:
        small = len(sheets) < _POOL_SHEETS and sum(sizes.values()) < _POOL_BYTES
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        jobs = 1 if small else cores or 1
    if min(jobs, len(sheets)) <= 1:
        return ((sheet, task(sheet)) for sheet in sheets)
    from ruledex.api.workers import in_parallel

    # The largest first, or it would run alone at the end.
    return in_parallel(task, sorted(sheets, key=sizes.__getitem__, reverse=True), jobs)


def _size(sheet: Path) -> int:
    try:
        return sheet.stat().st_size
    except OSError:
        return 0  # reported when the sheet is opened


def _build_sheet(
    sheet: Path,
    *,
    output: Path,
    profile: StrPath | None,
    settings: StrPath | None,
    formats: tuple[str, ...],
    progress: Callable[[int, int], None] | None = None,
) -> SheetResult:
    folder = output / _stem(sheet)
    try:
        source = open_sheet(sheet, book=True, output=output)
        built = compile_sheet(source, profile=profile, settings=settings, progress=progress)
        texts = {"dataset": built.data, "schema": built.schema, "provenance": built.provenance}
        files = {f"{name}.json": to_json_bytes(value) for name, value in texts.items()}
        files |= writers.build_files(built.data, (*formats, *built.settings.exports))
        _check_sheet_stays(sheet, folder, files)
        with _storing_ids(built):
            changed = write_folder(folder, files, unedited_pack_files(folder, files))
    except RuledexError as error:
        return _failed(sheet, output, error)
    except Exception as error:  # even a fault of ours must not stop the other sheets
        return _failed(sheet, output, _crashed(shorten(repr(error), 200)))
    return SheetResult(
        sheet,
        folder,
        built.data["profile"],
        built.choice.reason,
        {name: len(records) for name, records in built.data["collections"].items()},
        sum(len(record["copies"]) for record in built.provenance["records"].values()),
        changed,
        built.after_waivers,
    )


def _check_sheet_stays(sheet: Path, folder: Path, files: writers.Files) -> None:
    """Refuse to build `output/rules/rules.md` into `output`, where it would replace itself."""
    if is_same_file(sheet, folder):
        hint = "Give another folder to -o."
        raise RuledexError("output-taken", "the build would be written into the book itself", hint)
    ours = {*files, *(read_manifest(folder) or ())}
    if any(is_same_file(sheet, folder / name) for name in ours if name.endswith(sheet.suffix)):
        hint = "Move the sheet out of its output folder."
        raise RuledexError("output-taken", "the build would replace its own sheet", hint)


def _storing_ids(built: Compiled) -> AbstractContextManager[None]:
    """Replace the file of kept ids along with the build, if what it should hold has changed."""
    settings, ledger = built.settings, built.assembled.ledger
    if ledger is None or ledger == settings.ledger:
        return nullcontext()
    return written_after(Path(settings.file).with_name(settings.ids_name), ledger.to_bytes())


def _failed(sheet: Path, output: Path, error: RuledexError) -> SheetResult:
    return SheetResult(sheet, output / _stem(sheet), error=error.in_file(str(sheet)).diagnostic)


def _crashed(cause: str) -> RuledexError:
    hint = "Check the free memory; if it happens again, report it with the sheet."
    return RuledexError("build-crashed", f"the build of this sheet stopped: {cause}", hint)
