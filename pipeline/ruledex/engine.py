"""The one way through: bytes, document, repairs, layout, entries, profile, validated dataset."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from ruledex.assembly.assemble import Assembled, assemble
from ruledex.assembly.locating import with_records
from ruledex.assembly.settings import Settings, find_settings
from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.language import guess_language
from ruledex.core.schemas import Schema
from ruledex.core.source import Source, StrPath, open_source
from ruledex.dataset.model import Data, Json
from ruledex.dataset.schema import dataset_schema
from ruledex.dataset.validation import strict_errors
from ruledex.document.tree import texts
from ruledex.entries import Found, find_entries
from ruledex.layout import Layout, lay_out
from ruledex.layout.mending import Step, repair
from ruledex.profiles.choosing import Choice, named_profile, recognise
from ruledex.profiles.model import Profile
from ruledex.readers import Reading, read

_LINES_FOR_LANGUAGE = 10_000


@dataclass(frozen=True)
class Compiled:
    """A sheet's dataset, with what each stage gave on the way."""

    source: Source
    settings: Settings
    reading: Reading
    steps: list[Step]
    layout: Layout
    found: Found
    choice: Choice
    assembled: Assembled
    schema: Schema
    diagnostics: list[Diagnostic]
    asked_profile: StrPath | Profile | None

    @property
    def data(self) -> Data:
        return self.assembled.data

    @property
    def after_waivers(self) -> tuple[Diagnostic, ...]:
        """The diagnostics, with those that the settings file waives turned into notices."""
        return tuple(map(self.settings.after_waivers, self.diagnostics))

    @cached_property
    def provenance(self) -> dict[str, Json]:
        from ruledex.assembly.provenance import provenance

        changes = [change for step in self.steps for change in step.changes] + self.found.merges
        furniture = [*self.steps[-1].document.furniture, *self.found.furniture]
        stages = (self.source, self.reading, self.choice, self.assembled)
        return provenance(*stages, changes, self.layout.applied, furniture, self.diagnostics)


def compile_sheet(
    source: Source,
    *,
    profile: StrPath | Profile | None = None,
    settings: StrPath | Settings | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Compiled:
    try:
        with _collector_paused():
            found = settings if isinstance(settings, Settings) else find_settings(source, settings)
            return _compile(source, profile, found, progress, None)
    except RuledexError as error:
        raise error.in_file(source.name) from None


def recompile(compiled: Compiled, settings: Settings) -> Compiled:
    """The same sheet under other settings. It is not read again, so these cannot change how."""
    try:
        with _collector_paused():
            return _compile(compiled.source, compiled.asked_profile, settings, None, compiled)
    except RuledexError as error:
        raise error.in_file(compiled.source.name) from None


def _compile(
    source: Source,
    profile: StrPath | Profile | None,
    settings: Settings,
    progress: Callable[[int, int], None] | None,
    earlier: Compiled | None,
) -> Compiled:
    choice = _asked_profile(profile, settings)
    settings, notices = settings.for_profile(choice.profile.name if choice and profile else None)
    source, reading = (source, earlier.reading) if earlier else _read(source, settings, progress)
    steps = earlier.steps if earlier else list(repair(reading.document))
    document = steps[-1].document
    lines = (line.plain for line in texts(document.blocks))
    # Recognition reads all of the text; its start is enough to tell the language.
    text = "\n".join(islice(lines, _LINES_FOR_LANGUAGE if choice else None))
    language = settings.language or (choice and choice.profile.language) or guess_language(text)
    layout = lay_out(document, settings.layout)
    found = find_entries(layout, language)
    choice = choice or recognise(text, found.root)
    language = settings.language or choice.profile.language or language
    assembled = assemble(found.root, choice.profile, settings, language, document.title)
    if reading.files and document.links:
        from ruledex.assembly.links import add_links

        add_links(assembled, document.links, source.stem)
    schema = dataset_schema(choice.profile.name, assembled.data["definitions"])
    for error in strict_errors(assembled.data, schema)[:1]:
        hint = "This is a fault in ruledex: please report it, with the sheet."
        raise RuledexError("invalid-dataset", f"the dataset is invalid: {error.message}", hint)
    findings = [*with_records([*document.diagnostics, *found.diagnostics], assembled)]
    findings += [*assembled.diagnostics, *notices, *_unused_pages(settings, reading)]
    findings += [choice.warning] if choice.warning else []
    diagnostics = in_order(findings, source, reading)
    stages = reading, steps, layout, found, choice, assembled
    return Compiled(source, settings, *stages, schema, diagnostics, profile)


def in_order(findings: list[Diagnostic], source: Source, reading: Reading) -> list[Diagnostic]:
    """Findings in printed order, each with the name of its file."""
    ranks: dict[str | None, int] = {name: rank for rank, name in enumerate(reading.files or ())}

    def place(found: Diagnostic) -> tuple[int, int]:
        return ranks.get(found.position.file if found.position else None, -1), found.line or 0

    return [replace(d, file=source.file_at(d.position)) for d in sorted(findings, key=place)]


def _read(
    source: Source, settings: Settings, progress: Callable[[int, int], None] | None
) -> tuple[Source, Reading]:
    read_one = partial(read, encoding=settings.encoding, pages=settings.pages)
    if source.files is None:
        return source, read_one(source.name, source.data, progress)
    from ruledex.readers.books.reader import read_book

    def read_file(file: Source) -> Reading:
        return read_one(file.name, file.data, in_book=True)

    return read_book(source, read_file, settings.include, settings.exclude, progress)


def _unused_pages(settings: Settings, reading: Reading) -> Iterator[Diagnostic]:
    """A notice and no error, since one settings file may serve sheets of several formats."""
    if settings.pages is None or reading.by_pages:
        return
    what = "this file is no PDF or TIFF" if reading.files is None else "this book has no PDF"
    message = f"the `pages` setting is ignored, and all is read: {what}"
    other = 'a [[layout]] with is = "ignore"' if reading.files is None else "`exclude`"
    hint = f"Remove `pages`. To leave a part out, use {other}."
    yield Diagnostic("info", "pages-ignored", message, hint)


def _asked_profile(profile: StrPath | Profile | None, settings: Settings) -> Choice | None:
    if isinstance(profile, Profile):
        return Choice(profile, "it was asked for")
    if profile is not None:
        asked = named_profile(
            profile, lambda name: open_source(name) if Path(name).exists() else None
        )
        return Choice(asked, "it was asked for")
    if settings.source is None or settings.profile is None:
        return None
    try:
        named = named_profile(settings.profile, settings.source.beside)
    except RuledexError as error:
        raise error.in_file(settings.file) from None
    return Choice(named, "the settings file names it")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The stages make many small objects that all live to the end: scanning them is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
