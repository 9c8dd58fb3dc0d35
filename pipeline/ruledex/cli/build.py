"""`ruledex build`"""

import sys
from pathlib import Path

import click

from ruledex.api.building import BuildResult, SheetResult, build
from ruledex.cli import common
from ruledex.cli.common import count
from ruledex.writers import FORMATS

_MOST_COLLECTIONS = 12


@click.command("build")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-o", "--output", default="output", metavar="FOLDER", show_default=True, help="Where to write."
)
@click.option(
    "--to",
    multiple=True,
    metavar="FORMAT,...",
    help=f"Exports to add, among {', '.join(FORMATS)}.",
)
@common.profile_option
@common.settings_option
@common.book_option
@common.strict_option
@common.all_option
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes share the sheets, or a PDF's pages. By default, one a core.",
)
def command(
    paths: tuple[str, ...],
    output: str,
    to: tuple[str, ...],
    profile: str | None,
    settings: str | None,
    book: bool,
    strict: bool,
    show_all: bool,
    jobs: int | None,
) -> None:
    """Write each sheet's dataset, reference and tables.

    Each PATH is a sheet or a folder of sheets; the default is raw. A sheet gets the folder
    FOLDER/<file stem>, with dataset.json, schema.json, provenance.json, rules.md, csv/ and
    datapackage.json. A sheet that fails keeps its last output and stops no other; the exit status
    is then 2.

    \b
    Examples:
      ruledex build
      ruledex build my-rules.docx -o build --to xlsx,html
    """
    formats = [name for names in to for name in names.replace(",", " ").split()]
    one_file = len(paths) == 1 and Path(paths[0]).is_file()
    with common.progress_bar("Pages" if one_file else "Building") as progress:
        result = build(
            *paths,
            output=output,
            profile=profile,
            settings=settings,
            book=book,
            to=formats,
            jobs=jobs,
            progress=progress,
        )
    _report(result, show_all)
    if not result.ok:
        sys.exit(2)
    if common.has_findings(result.diagnostics, strict):
        sys.exit(1)


def _report(result: BuildResult, show_all: bool) -> None:
    built = [sheet for sheet in result.sheets if not sheet.error]
    for sheet in built:
        click.echo(_summary(sheet))
        if doubts := common.doubts_line(sheet.diagnostics):
            click.echo(f"  {doubts}")
        others = [found for found in sheet.diagnostics if not common.is_about_reading(found)]
        common.print_diagnostics(sheet.diagnostics if show_all else common.grouped(others))
    common.print_diagnostics(result.skipped if show_all else common.grouped(result.skipped))
    # Errors come last, where they are seen. A profile that breaks every sheet is named once.
    common.print_diagnostics(dict.fromkeys(s.error for s in result.sheets if s.error))
    if len(result.sheets) > 1:
        records = count(sum(sum(sheet.records.values()) for sheet in built), "record")
        failed = len(result.sheets) - len(built)
        ending = f"; {failed} failed and kept any earlier output" if failed else ""
        click.echo(f"Built {count(len(built), 'sheet')}, {records}{ending}.")


def _summary(sheet: SheetResult) -> str:
    sizes = list(sheet.records.items())
    if others := len(sizes[_MOST_COLLECTIONS:]):
        sizes = sorted(sizes, key=lambda pair: -pair[1])[:_MOST_COLLECTIONS]
    counts = ", ".join(f"{name} {size}" for name, size in sizes)
    counts += f", and {count(others, 'smaller collection')}" if others else ""
    warnings = sum(found.severity != "info" for found in sheet.diagnostics)
    return (
        f"{sheet.path} -> {sheet.folder}{'' if sheet.changed else ' (unchanged)'}\n"
        f"  profile {sheet.profile}: {sheet.reason}\n"
        f"  {count(sum(sheet.records.values()), 'record')}{counts and ': '}{counts}\n"
        f"  {count(sheet.copies_merged, 'copy', 'copies')} merged, {count(warnings, 'warning')}"
    )
