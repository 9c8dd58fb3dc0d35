"""`ruledex diff`"""

import sys
from typing import Literal

import click

from ruledex.api.diffing import diff
from ruledex.changes.rendering import FORMATS
from ruledex.cli import common, reports


@click.command("diff")
@click.argument("old")
@click.argument("new")
@reports.format_option(
    FORMATS, "Terminal text (the default), JSON, release notes, or one page with both versions."
)
@reports.language_option
@click.option(
    "--fail-on",
    type=click.Choice(["any", "rules"]),
    default="any",
    help="Exit with 1 for any change (the default), or only for rule changes and not rewordings.",
)
@reports.color_option
@common.profile_option
@common.settings_option
@common.book_option
def command(
    old: str,
    new: str,
    format_: Literal["text", "json", "markdown", "html"],
    language: str | None,
    fail_on: str,
    color: str,
    profile: str | None,
    settings: str | None,
    book: bool,
) -> None:
    """Show which rules changed between two versions.

    OLD and NEW are each a sheet in any format, a dataset, a folder of either, or REV:path in git.
    Order, spacing, quote style and emphasis are no change. The exit status is 0 for no change,
    1 for changes and 2 for trouble.

    \b
    Examples:
      ruledex diff first-edition.docx second-edition.pdf
      ruledex diff HEAD~1:raw raw --format html > changes.html
    """
    result = diff(old, new, profile=profile, settings=settings, book=book)
    common.print_diagnostics(result.diagnostics)
    coloured = reports.is_coloured(color)
    click.echo(result.render(format_, language=language, color=coloured), nl=False, color=coloured)
    if result.rule_changes if fail_on == "rules" else result.changes:
        sys.exit(1)
