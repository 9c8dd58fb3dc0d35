"""`ruledex validate`"""

import sys

import click

from ruledex.api.datasets import validate
from ruledex.cli import common
from ruledex.core.diagnostics import RuledexError


@click.command("validate")
@click.argument("datasets", metavar="DATASET...", nargs=-1, required=True)
@common.strict_option
def command(datasets: tuple[str, ...], strict: bool) -> None:
    """Check datasets: schema, unique ids, references that resolve.

    DATASET is a dataset.json, or the folder that holds one. A value that did not parse, or copies
    that disagree, give a warning.

    \b
    Example:
      ruledex validate output/*/dataset.json
    """
    sys.exit(max(_check(path, strict) for path in datasets))


def _check(path: str, strict: bool) -> int:
    try:
        result = validate(path)
    except RuledexError as error:
        common.print_diagnostics([error.diagnostic])
        return 2
    common.print_diagnostics(result.diagnostics)
    click.echo(f"{path}: {'valid' if result.valid else 'invalid'}")
    return int(common.has_findings(result.diagnostics, strict))
