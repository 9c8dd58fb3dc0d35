"""`ruledex review`"""

import gc
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

import click

from ruledex.api.reviewing import review
from ruledex.cli import common
from ruledex.core.language import LANGUAGES


@click.command("review")
@click.argument("file")
@click.option(
    "-o",
    "--output",
    metavar="PAGE",
    help="The page to write, or - for standard output. By default it goes to standard output "
    "if that is redirected, and else to NAME.review.html in the current folder.",
)
@click.option(
    "--edit",
    is_flag=True,
    help="Open the page from a local server, where corrections are made and saved to the "
    "settings file.",
)
@click.option("--no-browser", is_flag=True, help="With --edit, only print the page's address.")
@click.option(
    "--language", type=click.Choice(LANGUAGES), help="The page's language; by default the sheet's."
)
@common.profile_option
@common.settings_option
@common.book_option
@common.all_option
def command(
    file: str, output: str | None, edit: bool, no_browser: bool, show_all: bool, **reading: Any
) -> None:
    """Show a sheet beside its records, and correct how it is read.

    A PDF or a scan is shown as pictures of its pages, with a frame around each record. Selecting
    either side shows the other. Doubts and warnings come first, and the keys n and p step through
    them. With --edit, select a line, say what it is, and keep the correction.

    \b
    Examples:
      ruledex review raw/antares.txt -o review.html
      ruledex review spells.pdf --edit
    """
    if edit and output:
        raise click.UsageError("--edit serves the page, and writes none: leave out -o.")
    if edit:
        _serve(file, not no_browser, reading)
        return
    with common.progress_bar("Pages") as progress:
        result = review(file, progress=progress, **reading)
    common.print_summary(result.diagnostics, show_all)
    if output == "-" or (output is None and not sys.stdout.isatty()):
        sys.stdout.write(result.page)
        return
    page = Path(output or ".")
    if page.is_dir():
        page /= "review.html" if file == "-" else f"{Path(file).stem}.review.html"
    common.save(result.page.encode(), page, sheet=file)


def _serve(file: str, in_browser: bool, reading: dict[str, Any]) -> None:
    from ruledex.api.editing import editing_server

    with common.progress_bar("Pages") as progress:
        server = editing_server(file, progress=progress, **reading)
    click.echo(server.address)
    click.echo(f"Corrections are saved to {server.session.path}. Ctrl-C stops.", err=True)
    if in_browser and sys.stdout.isatty():
        # A browser that runs in the terminal would not give it back, so the server goes first.
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    gc.freeze()  # the reading lasts as long as the server, and need not be scanned again
    server.run()
