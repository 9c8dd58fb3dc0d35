"""`python -m ruledex` is the `ruledex` command."""

from ruledex.cli import main

main(prog_name="ruledex")
