"""Set aside the findings that a sheet's settings file waives."""

from collections.abc import Sequence

from ruledex.assembly.settings import Settings, Waiver
from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.lint.checks import MISPRINT, NO_DICTIONARY


def apply_waivers(
    found: Sequence[Diagnostic], settings: Settings
) -> tuple[list[Diagnostic], list[tuple[Diagnostic, str]]]:
    """What is left, with a warning for each waiver of nothing; and what is waived, and why."""
    kept: list[Diagnostic] = []
    waived: list[tuple[Diagnostic, str]] = []
    waivers = settings.waivers
    unused = dict(enumerate(waivers))
    for diagnostic in found:
        covering = [rank for rank, waiver in enumerate(waivers) if waiver.covers(diagnostic)]
        for rank in covering:
            unused.pop(rank, None)
        if covering:
            waived.append((diagnostic, waivers[covering[0]].reason))
        else:
            kept.append(diagnostic)
    # Without a dictionary, nothing says whether a misprint is still there.
    unchecked = MISPRINT if any(each.code == NO_DICTIONARY for each in found) else None
    kept += [_stale(w, settings.file) for w in unused.values() if w.code != unchecked]
    return kept, waived


def _stale(waiver: Waiver, file: str) -> Diagnostic:
    record = f" on {waiver.record}" if waiver.record else ""
    text = f' for "{waiver.text}"' if waiver.text else ""
    message = f"the waiver of {waiver.code}{record}{text} matches no finding"
    position = Position(waiver.line, waiver.line) if waiver.line else None
    return Diagnostic("warning", "unused-waiver", message, "Remove it.", position, file)
