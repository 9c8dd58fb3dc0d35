"""`ruledex export`"""

import click

from ruledex.api.exporting import export
from ruledex.writers import FORMATS


@click.command("export")
@click.argument("dataset")
@click.option("--to", required=True, metavar="FORMAT", help=f"One of {', '.join(FORMATS)}.")
@click.option("-o", "--output", required=True, metavar="PATH", help="The file or folder to write.")
def command(dataset: str, to: str, output: str) -> None:
    """Write a dataset for a spreadsheet, a virtual tabletop, a vault or a phone.

    DATASET is a dataset.json, or the folder that holds one. PATH is a file for markdown, html,
    xlsx and sqlite, and a folder for csv and csv-excel. foundry and obsidian make a folder of
    their own inside PATH, which can be Foundry's modules folder or your vault.

    \b
    Examples:
      ruledex export output/antares --to xlsx -o antares.xlsx
      ruledex export output/dragon-age --to foundry -o FoundryVTT/Data/modules
    """
    result = export(dataset, to, output)
    count = f" ({len(result.files)} files)" if len(result.files) > 1 else ""
    click.echo(f"Wrote {result.path}{count}")
