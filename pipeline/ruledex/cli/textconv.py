"""`ruledex textconv`"""

import sys

import click

from ruledex.api.listing import textconv
from ruledex.cli import common


@click.command("textconv")
@click.argument("file")
@common.profile_option
def command(file: str, profile: str | None) -> None:
    """Print a sheet's rules as plain lines, for `git diff` and `git log -p`.

    No settings file is read, since git hands over each revision alone. A file that cannot be read
    as rules is printed as it is, and the exit status stays 0.

    \b
    Set-up:
      git config diff.ruledex.textconv "ruledex textconv"
      echo 'raw/*.txt diff=ruledex' >> .gitattributes
    """
    sys.stdout.write(textconv(file, profile=profile))
