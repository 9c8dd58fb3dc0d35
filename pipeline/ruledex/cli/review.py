"""`ruledex review`"""

import sys
from pathlib import Path

import click

from ruledex.api.reviewing import review
from ruledex.cli import common


@click.command("review")
@click.argument("file")
@click.option(
    "-o",
    "--output",
    metavar="PAGE",
    help="The page to write, or - for standard output. By default it goes to standard output "
    "if that is redirected, and else to NAME.review.html in the current folder.",
)
@common.profile_option
@common.settings_option
@common.all_option
def command(
    file: str, output: str | None, profile: str | None, settings: str | None, show_all: bool
) -> None:
    """Write a page that shows a sheet beside its records.

    Selecting a line or a cell shows its record, and the reverse. Warnings, unplaced text, merged
    copies, repairs and errata are marked, and the keys n and p step through them.

    \b
    Example:
      ruledex review raw/antares.txt -o review.html
    """
    with common.progress_bar("Pages") as progress:
        result = review(file, profile=profile, settings=settings, progress=progress)
    common.print_summary(result.diagnostics, show_all)
    if output == "-" or (output is None and not sys.stdout.isatty()):
        sys.stdout.write(result.page)
        return
    page = Path(output or ".")
    if page.is_dir():
        page /= "review.html" if file == "-" else f"{Path(file).stem}.review.html"
    common.save(result.page.encode(), page, sheet=file)
