"""`ruledex lint`"""

import sys

import click

from ruledex.api.linting import LintResult, lint
from ruledex.cli import common
from ruledex.core.diagnostics import DOUBT
from ruledex.dataset.model import to_json_text


@click.command("lint")
@click.argument("file")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="One line for each finding, or one JSON object.",
)
@common.profile_option
@common.settings_option
@common.book_option
@click.option("--strict", is_flag=True, help="Also exit with 1 if there is a notice.")
@common.all_option
def command(
    file: str,
    format_: str,
    profile: str | None,
    settings: str | None,
    book: bool,
    strict: bool,
    show_all: bool,
) -> None:
    """Report what looks wrong in a sheet itself.

    It finds copies that disagree, gaps and overlaps in roll tables, marks with no note, repeated
    names, terms spelt two ways, text that fits nowhere and, if Hunspell is installed, likely
    misprints. The exit status is 1 if there is a finding that the settings file does not waive.
    Doubts about the layout and about what OCR read are all listed, and are no finding.

    \b
    Example:
      ruledex lint raw/antares.txt
    """
    result = lint(file, profile=profile, settings=settings, book=book)
    doubts = [notice for notice in result.notices if notice.code == DOUBT]
    notices = [notice for notice in result.notices if notice.code != DOUBT]
    if format_ == "json":
        click.echo(to_json_text(result.to_json()), nl=False)
    else:
        others = [*result.findings, *notices]
        for diagnostic in (*(others if show_all else common.grouped(others)), *doubts):
            click.echo(str(diagnostic))
        click.echo(_summary(result, len(doubts)))
    sys.exit(int(bool(result.findings or (strict and notices))))


def _summary(result: LintResult, doubts: int) -> str:
    counts = [common.count(len(result.findings), "finding") if result.findings else "no findings"]
    counts += [common.count(doubts, "doubt")] if doubts else []
    counts += [f"{len(result.waived)} waived"] if result.waived else []
    return f"{result.file}: {', '.join(counts)}"
