"""`ruledex init`"""

import shlex

import click

from ruledex.api.adopting import adopt_ids
from ruledex.api.initialising import init
from ruledex.cli import common


@click.command("init")
@click.argument("file")
@common.book_option
@click.option(
    "--ids-from",
    metavar="DATASET",
    help="Draft no profile: write STEM.ids.json, so that this dataset's ids are kept.",
)
def command(file: str, book: bool, ids_from: str | None) -> None:
    """Draft a profile for a sheet, ready to edit.

    Writes STEM.profile.toml, and a settings file STEM.toml that names it, beside FILE.
    Overwrites nothing: if STEM.toml is there, prints the line to add to it.

    \b
    Example:
      ruledex init my-game.md
    """
    if ids_from is not None:
        click.echo(f"wrote {adopt_ids(file, ids_from, book=book)}")
        click.echo("Put `keep_ids = true` at the top of the sheet's settings file, then build.")
        return
    profile, settings, line = init(file, book=book)
    click.echo(f"wrote {profile}")
    if line:
        click.echo(f"kept {settings}: put this at its top, in place of any other profile line")
        click.echo(f"  {line}")
    else:
        click.echo(f"wrote {settings}")
    argument = shlex.quote(f"./{file}" if file.startswith("-") else file)
    click.echo(f"Edit the profile, then run: ruledex build {argument}{' --book' * book}")
