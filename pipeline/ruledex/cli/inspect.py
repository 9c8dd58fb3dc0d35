"""`ruledex inspect`"""

import shutil
import sys

import click

from ruledex.api.inspecting import STAGES, inspect
from ruledex.cli import common


@click.command("inspect")
@click.argument("file")
@click.option(
    "--stage",
    "stages",
    multiple=True,
    type=click.Choice(STAGES),
    metavar="STAGE",
    help="Show only this stage: read, repairs, entries, profile, or one repair by its name. "
    "May be repeated.",
)
@common.profile_option
@common.settings_option
@common.book_option
def command(
    file: str, stages: tuple[str, ...], profile: str | None, settings: str | None, book: bool
) -> None:
    """Show a sheet after each stage, and what the profile left unread.

    Each line starts with its place in the sheet, as line or line:cell.

    \b
    Example:
      ruledex inspect raw/antares.txt --stage entries
    """
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 160
    click.echo(
        inspect(file, profile=profile, settings=settings, book=book, stages=stages, width=width),
        nl=False,
    )
