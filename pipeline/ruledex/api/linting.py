"""`ruledex lint`: what looks wrong in a sheet itself."""

from dataclasses import dataclass

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.source import StrPath, readable_name
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json
from ruledex.engine import compile_sheet, in_order
from ruledex.lint.checks import check
from ruledex.lint.waivers import apply_waivers
from ruledex.storage.books import open_sheet


@dataclass(frozen=True)
class LintResult:
    """`findings` are warnings, `notices` only inform, and `waived` has each waiver's reason."""

    file: str
    findings: tuple[Diagnostic, ...]
    notices: tuple[Diagnostic, ...]
    waived: tuple[tuple[Diagnostic, str], ...]

    def to_json(self) -> dict[str, Json]:
        return {
            "format_version": FORMAT_VERSION,
            "file": readable_name(self.file),
            "findings": [finding.to_json() for finding in self.findings],
            "notices": [notice.to_json() for notice in self.notices],
            "waived": [{**finding.to_json(), "reason": reason} for finding, reason in self.waived],
        }


def lint(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    book: bool = False,
) -> LintResult:
    """Check a sheet, with its errata applied. Results are in the order of their lines."""
    source = open_sheet(path, book)
    compiled = compile_sheet(source, profile=profile, settings=settings)
    found = [*compiled.diagnostics, *check(compiled.data, compiled.provenance, source)]
    found = in_order(found, source, compiled.reading)
    kept, waived = apply_waivers(found, compiled.settings)
    return LintResult(
        source.name,
        findings=tuple(each for each in kept if each.severity != "info"),
        notices=tuple(each for each in kept if each.severity == "info"),
        waived=tuple(waived),
    )
