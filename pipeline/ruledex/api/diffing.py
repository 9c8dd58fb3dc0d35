"""`diff`: what changed between two versions of a sheet, or of a folder of sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import Literal

from ruledex.api.datasets import Dataset
from ruledex.api.sides import Side, open_side
from ruledex.api.versions import (
    Reading,
    Sheet,
    new_warnings,
    paired,
    read_sheets,
    read_version,
    uncompared,
)
from ruledex.changes.comparing import compare, renamed_sheet, whole_sheet
from ruledex.changes.model import Change, Comparison, Report
from ruledex.changes.rendering import render
from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.source import StrPath
from ruledex.dataset.model import Data
from ruledex.identity.items import GENERIC, read_side

# Fewer rules than this may all be replaced from one version to the next.
_MANY_RULES = 8
# How many more changed records show that a profile has lost track of a heading or a column.
_MISSED = 2


@dataclass(frozen=True, slots=True)
class Diff:
    """`changes` has the rule changes first, then the rewordings.

    `ids` gives the new id of each old one that changed, and None for one that was removed.
    `diagnostics` has the warnings that only one side gives.
    """

    changes: tuple[Change, ...]
    ids: Mapping[str, str | None]
    diagnostics: tuple[Diagnostic, ...]
    _report: Report = field(repr=False, compare=False)

    @property
    def rule_changes(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.is_rule_change)

    @property
    def rewordings(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if not change.is_rule_change)

    def render(
        self,
        format: Literal["text", "json", "markdown", "html"] = "text",
        *,
        language: str | None = None,
        color: bool = False,
    ) -> str:
        """The report, in the sheet's language unless `language` is "fr" or "en"."""
        return render(self._report, format, language, color)


def diff(
    old: StrPath | Dataset,
    new: StrPath | Dataset,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    book: bool = False,
) -> Diff:
    """Compare two sheets, datasets or folders, each on disk, at `REV:path` or already loaded.

    `profile` and `settings` apply to every sheet on both sides. With `book`, each folder is one
    sheet.
    """
    before, after = open_side(old, book), open_side(new, book)
    _check_sides(before, after)
    changes: list[Change] = []
    ids: dict[str, str | None] = {}
    sheets, warnings = read_sheets(before, after, profile, settings)
    for sheet in sheets:
        found = _compare(sheet, (before.label, after.label), forced=profile is not None)
        found, outgrown = _cross_check(sheet, found) if profile is None else (found, [])
        # A profile that was left out would warn of every rule that it missed.
        warnings += (*(outgrown or new_warnings(sheet)), *uncompared(sheet))
        if sheet.old and sheet.new and sheet.name != sheet.old_name:
            found.changes.insert(0, renamed_sheet(sheet.old_name, sheet.name))
        changes += (replace(c, sheet=sheet.name) if sheet.name else c for c in found.changes)
        was, now = (f"{name}:" if name else "" for name in (sheet.old_name, sheet.name))
        ids |= {was + key: value and now + value for key, value in found.ids.items()}
    changes.sort(key=lambda change: not change.is_rule_change)
    newest = [reading.data for sheet in sheets if (reading := sheet.new or sheet.old)]
    language = mode([data["language"] for data in newest] or ["en"])
    title = "" if after.is_folder else newest[0]["title"]
    report = Report(tuple(changes), ids, before.label, after.label, title, language)
    return Diff(report.changes, ids, tuple(dict.fromkeys(warnings)), report)


def compare_readings(
    old: Reading, new: Reading, profile: StrPath | None, settings: StrPath | None
) -> Comparison:
    """Two versions that are known to be of one sheet, however little they share."""
    sheet = paired("", "", old, new, settings)
    found = _compare(sheet, ("this version", "the one before"), forced=True)
    return _cross_check(sheet, found)[0] if profile is None else found


def _check_sides(old: Side, new: Side) -> None:
    if old.is_folder != new.is_folder:
        message, hint = "a folder is compared with one sheet", "Name two folders, or two files."
        raise RuledexError("sides-differ", message, hint, (old if old.is_folder else new).label)
    if not (old.files or new.files):
        hint = "Check both paths."
        raise RuledexError("no-sheets", "neither folder holds a sheet", hint, new.label)


def _compare(sheet: Sheet, labels: tuple[str, str], forced: bool) -> Comparison:
    old, new = sheet.old, sheet.new
    if not (old and new):
        return whole_sheet(sheet.name, old.data if old else None, new.data if new else None)
    if not forced and _is_translated(old.data, new.data):
        message = (
            f"{labels[0]} is in one language ({old.data['language']}) "
            f"and {labels[1]} in another ({new.data['language']})"
        )
        hint = "Use `ruledex align` for a translation; --profile generic compares them anyway."
        raise RuledexError("languages-differ", message, hint, sheet.name)
    found = compare(old.data, new.data)
    profiles = old.data["profile"], new.data["profile"]
    smaller = min(sheet.sizes)
    if profiles[0] != profiles[1] and 2 * found.matched < max(smaller, 1):
        reason = f"their profiles are {profiles[0]} and {profiles[1]}"
    elif not forced and smaller >= _MANY_RULES and 20 * found.matched < smaller and sheet.unsure:
        reason = "they have next to no rule in common"
    else:
        return found
    message = f"{labels[0]} and {labels[1]} are two different games: {reason}"
    hint = "Check the paths, or compare the two sheets anyway with --profile generic."
    raise RuledexError("different-games", message, hint, sheet.name)


def _is_translated(old: Data, new: Data) -> bool:
    """Whether the languages differ, and the words too: a short sheet's language is a guess."""
    if old["language"] == new["language"]:
        return False
    before, after = (
        {
            word
            for item in (side.root, *side.sections, *side.records)
            for word in item.words
            if word.isalpha()
        }
        for side in map(read_side, (old, new))
    )
    return 2 * len(before & after) < min(len(before), len(after))


def _cross_check(sheet: Sheet, found: Comparison) -> tuple[Comparison, list[Diagnostic]]:
    """Compare two sheets again without their profile, which does not keep printed headers.

    Where a heading or a column took a name that the profile lacks, the profile misses every rule
    or value under it, although none of them changed: the plainer comparison is then the true one.
    """
    old, new = sheet.old, sheet.new
    if not (old and new and old.sheet and new.sheet) or new.data["profile"] == GENERIC:
        return found, []
    if old.sheet.data == new.sheet.data:
        return found, []
    # Errata address the profile's ids, so they cannot apply.
    plain = compare(*(read_version(side, GENERIC, "none").data for side in (old.sheet, new.sheet)))
    renames = [c for c in plain.changes if c.subject != "record" and "renamed" in c.kinds]
    if not renames or _records(found) - _records(plain) < _MISSED:
        told = {(change.old_name, change.name) for change in found.changes}
        columns = (c for c in plain.changes if c.subject == "column")
        found.changes.extend(c for c in columns if (c.old_name, c.name) not in told)
        return found, []
    names = ", ".join(f"«{change.old_name}» → «{change.name}»" for change in renames[:3])
    message = (
        f"the profile {new.data['profile']} does not read both versions alike ({names}), "
        "so they are compared without it, and ids are not those of a build"
    )
    hint = "Add the name to the profile, or pass --profile to see what a build would lose."
    return plain, [Diagnostic("warning", "profile-outgrown", message, hint, file=new.sheet.name)]


def _records(found: Comparison) -> int:
    return sum(change.subject == "record" for change in found.changes)
