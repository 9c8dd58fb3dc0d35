"""The options of the commands that write a report: `diff`, `history` and `align`."""

import os
import sys

import click

from ruledex.core.language import LANGUAGES

language_option = click.option(
    "--language",
    "--lang",
    type=click.Choice(LANGUAGES),
    help="The report's language. By default, the sheet's.",
)
color_option = click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    help="By default, text is coloured on a terminal unless NO_COLOR is set.",
)


def is_coloured(color: str) -> bool:
    automatic = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return automatic if color == "auto" else color == "always"
