"""The options of the commands that write a report: `diff`, `history` and `align`."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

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


def format_option(formats: Sequence[str], help: str) -> Callable[[Any], Any]:
    return click.option(
        "--format", "format_", type=click.Choice(formats), default="text", help=help
    )


def is_coloured(color: str) -> bool:
    automatic = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return automatic if color == "auto" else color == "always"
