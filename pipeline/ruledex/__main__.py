"""`python -m ruledex` is the `ruledex` command."""

from ruledex.cli import run

run()
