"""`ruledex lint`: what looks wrong in a sheet itself."""

from dataclasses import dataclass

from ruledex.core.diagnostics import Diagnostic
from ruledex.core.source import StrPath, open_source, readable_name
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json
from ruledex.engine import compile_sheet
from ruledex.lint.checks import check
from ruledex.lint.waivers import apply_waivers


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
    path: StrPath, *, profile: StrPath | None = None, settings: StrPath | None = None
) -> LintResult:
    """Check a sheet, with its errata applied. Results are in the order of their lines."""
    source = open_source(path)
    compiled = compile_sheet(source, profile=profile, settings=settings)
    found = [*compiled.diagnostics, *check(compiled.data, compiled.provenance, source)]
    found.sort(key=lambda diagnostic: diagnostic.line or 0)
    kept, waived = apply_waivers(found, compiled.settings)
    return LintResult(
        source.name,
        findings=tuple(each for each in kept if each.severity != "info"),
        notices=tuple(each for each in kept if each.severity == "info"),
        waived=tuple(waived),
    )
