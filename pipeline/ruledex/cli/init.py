"""`ruledex init`"""

import shlex

import click

from ruledex.api.initialising import init


@click.command("init")
@click.argument("file")
def command(file: str) -> None:
    """Draft a profile for a sheet, ready to edit.

    Writes STEM.profile.toml, and a settings file STEM.toml that names it, beside FILE.
    Overwrites nothing.

    \b
    Example:
      ruledex init my-game.md
    """
    profile, settings = init(file)
    click.echo(f"wrote {profile}\nwrote {settings}")
    argument = shlex.quote(f"./{file}" if file.startswith("-") else file)
    click.echo(f"Edit the profile, then run: ruledex build {argument}")
