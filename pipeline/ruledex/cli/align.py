"""`ruledex align`"""

import sys
from typing import Literal

import click

from ruledex.api.aligning import align
from ruledex.cli import common, reports
from ruledex.translations.report import FORMATS


@click.command("align")
@click.argument("original")
@click.argument("translation")
@reports.format_option(FORMATS, "Terminal text (the default), or JSON, which lists every pair.")
@reports.language_option
@reports.color_option
@click.option(
    "--settings",
    metavar="FILE|none",
    help="A settings file to use in place of the one beside the translation.",
)
@common.book_option
def command(
    original: str,
    translation: str,
    format_: Literal["text", "json"],
    language: str | None,
    color: str,
    settings: str | None,
    book: bool,
) -> None:
    """Check a translation's numbers against its original.

    Pairs the rules of a French and an English sheet, in any order, and reports the numbers that
    disagree. 5 feet is 1,5 m, and a pound half a kilo. Each side is a sheet, a dataset or
    REV:path. The exit status is 1 if any number disagrees.

    \b
    Example:
      ruledex align spells.html sorts.md
    """
    result = align(original, translation, settings=settings, book=book)
    common.print_diagnostics(result.diagnostics)
    coloured = reports.is_coloured(color)
    click.echo(result.render(format_, language=language, color=coloured), nl=False, color=coloured)
    if result.disagreements:
        sys.exit(1)
