"""`ruledex extract`"""

import sys
from pathlib import Path

import click

from ruledex.api.extraction import extract
from ruledex.cli import common
from ruledex.dataset.model import to_json_bytes


@click.command("extract")
@click.argument("file")
@click.option("-o", "--output", metavar="FILE", help="Write the dataset to this file.")
@common.profile_option
@common.settings_option
@common.book_option
@common.strict_option
@common.all_option
def command(
    file: str,
    output: str | None,
    profile: str | None,
    settings: str | None,
    book: bool,
    strict: bool,
    show_all: bool,
) -> None:
    """Print a sheet's dataset as JSON.

    FILE is text, Markdown, HTML, CSV, TSV, XLSX, DOCX, ODT or PDF; - reads standard input.

    \b
    Example:
      ruledex extract raw/antares.txt -o antares.json
    """
    with common.progress_bar("Pages") as progress:
        result = extract(file, profile=profile, settings=settings, book=book, progress=progress)
    # Freeing a large tree object by object takes time. In a cycle, it lasts until the process ends.
    kept: list[object] = [result]
    kept.append(kept)
    content = to_json_bytes(result.dataset.data)
    if output is None or output == "-":
        click.echo(content, nl=False)
    else:
        common.save(content, Path(output), sheet=file)
    common.print_summary(result.diagnostics, show_all)
    if common.has_findings(result.diagnostics, strict):
        sys.exit(1)
