"""`ruledex extract`"""

import sys

import click

from ruledex.api.extraction import extract
from ruledex.cli import common
from ruledex.dataset.model import to_json_bytes


@click.command("extract")
@click.argument("file")
@common.profile_option
@common.settings_option
@common.strict_option
def command(file: str, profile: str | None, settings: str | None, strict: bool) -> None:
    """Print a sheet's dataset as JSON.

    FILE is text, Markdown, HTML, CSV, TSV, XLSX, DOCX, ODT or PDF; - reads standard input.

    \b
    Example:
      ruledex extract raw/antares.txt > antares.json
    """
    with common.progress_bar("Pages") as progress:
        result = extract(file, profile=profile, settings=settings, progress=progress)
    # Freeing a large tree object by object takes time. In a cycle, it lasts until the process ends.
    kept: list[object] = [result]
    kept.append(kept)
    click.echo(to_json_bytes(result.dataset.data), nl=False)
    common.print_diagnostics(result.diagnostics)
    if common.has_findings(result.diagnostics, strict):
        sys.exit(1)
