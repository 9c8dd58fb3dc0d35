"""`ruledex lint`"""

import sys

import click

from ruledex.api.linting import LintResult, lint
from ruledex.cli import common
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
@click.option("--strict", is_flag=True, help="Also exit with 1 if there is a notice.")
def command(
    file: str, format_: str, profile: str | None, settings: str | None, strict: bool
) -> None:
    """Report what looks wrong in a sheet itself.

    It finds copies that disagree, gaps and overlaps in roll tables, marks with no note, repeated
    names, terms spelt two ways, text that fits nowhere and, if Hunspell is installed, likely
    misprints. The exit status is 1 if there is a finding that the settings file does not waive.

    \b
    Example:
      ruledex lint raw/antares.txt
    """
    result = lint(file, profile=profile, settings=settings)
    if format_ == "json":
        click.echo(to_json_text(result.to_json()), nl=False)
    else:
        for diagnostic in (*result.findings, *result.notices):
            click.echo(str(diagnostic))
        click.echo(_summary(result))
    sys.exit(int(bool(result.findings or (strict and result.notices))))


def _summary(result: LintResult) -> str:
    count = len(result.findings)
    waived = f", {len(result.waived)} waived" if result.waived else ""
    return f"{result.file}: {count or 'no'} finding{'' if count == 1 else 's'}{waived}"
