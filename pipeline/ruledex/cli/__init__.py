"""The `ruledex` command. Each subcommand is a module, imported only when it is called."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, TextIO

import click

from ruledex.core.diagnostics import RuledexError
from ruledex.core.version import __version__
from ruledex.core.words import shorten

COMMANDS = (
    "build", "extract", "validate", "lint", "diff", "history", "align", "textconv",
    "export", "review", "init", "inspect",
)  # fmt: skip


_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000
# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"ruledex.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_statuses():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_statuses():
            return super().invoke(ctx)


@contextmanager
def _exit_statuses() -> Iterator[None]:
    """Give each way of stopping its own status. click would exit with 1, which means findings."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        raise click.exceptions.Exit(_INTERRUPTED) from None
    except BrokenPipeError:
        _drop_output(sys.stdout, sys.stderr)
        raise click.exceptions.Exit(_PIPE_CLOSED) from None
    except RuledexError as error:
        click.echo(str(error), err=True)
        raise click.exceptions.Exit(2) from None
    except OSError as error:
        hint = "Check the path, its permissions and the free disk space."
        reason = error.strerror or str(error)
        click.echo(RuledexError("system", reason, hint, str(error.filename or "")), err=True)
        _drop_output(sys.stdout)
        raise click.exceptions.Exit(2) from None


def _drop_output(*streams: TextIO) -> None:
    """Close streams that take no more, or Python would try them again as it ends, and complain."""
    for stream in streams:
        if stream in (sys.__stdout__, sys.__stderr__):
            with suppress(OSError):
                stream.close()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="ruledex")
def main() -> None:
    """Turn tabletop rule sheets into validated data, exports and diffs.

    Start with `ruledex extract SHEET` to see the records, or `ruledex build SHEET` to write them
    with a printable reference and CSV files.

    Results go to standard output and diagnostics to standard error. The exit status is 0 when all
    is well, 1 for findings, and 2 when the command could not run.
    """
    # Output is UTF-8 with LF whatever the locale, so that it is the same bytes everywhere.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def run() -> None:
    """The command as a process of its own, which need not tidy its memory before it ends."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        main(prog_name="ruledex")
    except Exception as error:
        if os.environ.get("RULEDEX_TRACEBACK"):
            raise
        hint = "This is a fault in ruledex: please report it. RULEDEX_TRACEBACK=1 shows where."
        click.echo(RuledexError("internal", shorten(repr(error), 200), hint), err=True)
        sys.exit(2)
    finally:
        gc.freeze()
