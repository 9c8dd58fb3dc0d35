"""Read two versions of one sheet the same way, so that only their rules can differ."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ruledex.api.sides import Side, Version
from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.language import in_any_language
from ruledex.core.source import Source, StrPath
from ruledex.core.words import slug, words
from ruledex.dataset.loading import is_dataset, read_dataset
from ruledex.dataset.model import Data, all_records
from ruledex.engine import Compiled, compile_sheet
from ruledex.identity.items import GENERIC


class Reading(NamedTuple):
    """`sheet` and `compiled` are None for a dataset, which cannot be read another way."""

    data: Data
    sheet: Source | None = None
    compiled: Compiled | None = None

    @property
    def warnings(self) -> list[Diagnostic]:
        found = self.compiled.diagnostics if self.compiled else ()
        return [diagnostic for diagnostic in found if diagnostic.severity != "info"]

    @property
    def front_matter(self) -> list[str]:
        """The words of the front matter that was set aside, less the titles that name a rule."""
        found = self.compiled.reading.document.furniture if self.compiled else ()
        entries = [words(item.text) for item in found if item.kind == "front-matter"]
        keys = in_any_language("front_matter", "titles")
        names = {tuple(words(record["name"])) for _, record in all_records(self.data) if entries}
        unread = (e for e in entries if not (e and e[0] in keys and tuple(e[1:]) in names))
        return [word for entry in unread for word in entry]

    @property
    def names(self) -> set[str]:
        return {slug(record["name"]) for _, record in all_records(self.data)}


class Sheet(NamedTuple):
    """Two versions of a sheet; None on the side whose folder does not have it.

    `sizes` counts the names on each side, and `unsure` says that a side had no profile, both
    before one side's profile was lent to the other.
    """

    old_name: str
    name: str
    old: Reading | None
    new: Reading | None
    sizes: tuple[int, int] = (0, 0)
    unsure: bool = False


def read_sheets(
    old: Side, new: Side, profile: StrPath | None, settings: StrPath | None
) -> tuple[list[Sheet], list[Diagnostic]]:
    """Every sheet of either side, and a warning for each file that is left out."""
    before: dict[str, Reading] = {}
    after: dict[str, Reading] = {}
    warnings = []
    for name in sorted({*old.files, *new.files}):
        a, b = old.files.get(name), new.files.get(name)
        try:
            for found, version in ((before, a), (after, b)):
                if version is not None:
                    found[name] = read_version(version, profile, settings)
        except RuledexError as error:
            # A picture that sits unchanged in both folders must not stop the rest.
            same = isinstance(a, Source) and isinstance(b, Source) and a.data == b.data
            if not (name and same and name not in before and _fails(b, profile, settings)):
                raise
            warnings.append(replace(error.diagnostic, severity="warning"))
    sheets = [_sheet(*names, before, after, settings) for names in _pair_names(before, after)]
    return sheets, warnings


def new_warnings(sheet: Sheet) -> Iterator[Diagnostic]:
    """The warnings that only one version has; the others have nothing to do with the change."""
    before, after = (reading.warnings if reading else [] for reading in (sheet.old, sheet.new))
    for warnings, others in ((before, after), (after, before)):
        known = {_gist(other) for other in others}
        yield from (warning for warning in warnings if _gist(warning) not in known)


def uncompared(sheet: Sheet) -> Iterator[Diagnostic]:
    """A warning for edits that no dataset shows."""
    if sheet.old and sheet.new and sheet.new.sheet:
        matter = sheet.old.front_matter, sheet.new.front_matter
        if all(matter) and matter[0] != matter[1]:
            message = "the front matter differs too, and is not compared"
            hint = "If it holds rules, move them into the body of the sheet."
            yield Diagnostic(
                "warning", "front-matter-differs", message, hint, file=sheet.new.sheet.name
            )


def _gist(warning: Diagnostic) -> tuple[str, ...]:
    """A warning without its numbers, which are mostly lines."""
    return warning.code, *(word for word in words(warning.message) if not word.isdecimal())


def _fails(version: Version | None, profile: StrPath | None, settings: StrPath | None) -> bool:
    try:
        return version is None or not read_version(version, profile, settings)
    except RuledexError as error:
        return isinstance(version, Source) and error.diagnostic.file == version.name


def _pair_names(old: dict[str, Reading], new: dict[str, Reading]) -> Iterator[tuple[str, str]]:
    """The old and new name of each sheet. A file that was renamed still has most of its rules."""
    gone = {name: reading.names for name, reading in old.items() if name not in new}
    for name, reading in new.items():
        names = reading.names if gone and name not in old else set()
        alike = (was for was, had in gone.items() if 2 * len(had & names) > len(had | names))
        source = next(alike, name)
        gone.pop(source, None)
        yield source, name
    yield from ((name, name) for name in gone)


def _sheet(
    was: str, now: str, old: dict[str, Reading], new: dict[str, Reading], settings: StrPath | None
) -> Sheet:
    a, b = old.get(was), new.get(now)
    if not (a and b):
        return Sheet(was, now, a, b)
    return paired(was, now, a, b, settings)


def paired(was: str, now: str, a: Reading, b: Reading, settings: StrPath | None) -> Sheet:
    """Two versions of a sheet, read again where that makes them alike."""
    unsure = GENERIC in (a.data["profile"], b.data["profile"])
    return Sheet(was, now, *_read_alike(a, b, settings), (len(a.names), len(b.names)), unsure)


def read_version(version: Version, profile: StrPath | None, settings: StrPath | None) -> Reading:
    if not isinstance(version, Source):
        return Reading(version)
    if is_dataset(version):
        return Reading(read_dataset(version))
    compiled = compile_sheet(version, profile=profile, settings=settings)
    return Reading(compiled.data, version, compiled)


def _read_alike(old: Reading, new: Reading, settings: StrPath | None) -> tuple[Reading, Reading]:
    """If only one side has a profile, that profile reads both; failing that, none does."""
    if (old.data["profile"] == GENERIC) == (new.data["profile"] == GENERIC):
        return old, new
    if old.data["profile"] == GENERIC:
        return _shared_profile(old, new, settings)
    new, old = _shared_profile(new, old, settings)
    return old, new


def _shared_profile(
    plain: Reading, known: Reading, settings: StrPath | None
) -> tuple[Reading, Reading]:
    name = known.data["profile"]
    if plain.sheet:
        try:
            profile = known.compiled.choice.profile if known.compiled else name
            compiled = compile_sheet(plain.sheet, profile=profile, settings=settings)
        except RuledexError as error:
            if known.compiled or not error.diagnostic.code.startswith("profile"):
                raise
            message = f"the other side was built with the profile {name!r}, which is not built in"
            hint = "Name its file with --profile."
            raise RuledexError("profiles-differ", message, hint, plain.sheet.name) from None
        return Reading(compiled.data, plain.sheet, compiled), known
    if known.sheet:
        return plain, read_version(known.sheet, GENERIC, settings)
    message = f"one dataset was built with the profile {name!r} and the other with none"
    hint = "Compare the sheets, or build both with the same --profile."
    raise RuledexError("profiles-differ", message, hint)
