"""The options and the printing that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click

from ruledex.core.diagnostics import Diagnostic

profile_option = click.option(
    "--profile",
    metavar="NAME|FILE",
    help="A built-in profile, a profile file, or 'generic' for none. "
    "By default the settings file or the sheet's content decides.",
)
settings_option = click.option(
    "--settings",
    metavar="FILE|none",
    help="A settings file to use in place of the one beside the sheet.",
)
strict_option = click.option("--strict", is_flag=True, help="Exit with 1 if there is a warning.")

_COLOURS = {"error": "red", "warning": "yellow", "info": None}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.secho(str(diagnostic), err=True, fg=_COLOURS[diagnostic.severity])


def has_findings(diagnostics: Iterable[Diagnostic], strict: bool) -> bool:
    """Whether the command should exit with 1."""
    failing = ("error", "warning") if strict else ("error",)
    return any(diagnostic.severity in failing for diagnostic in diagnostics)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A callback for (done, total) that draws on a terminal from its first call; else None."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        updates: list[Callable[[int, int], None]] = []

        def report(done: int, total: int) -> None:
            if not updates:
                updates.append(_start_bar(label, stack))
            updates[0](done, total)

        yield report


def _start_bar(label: str, stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(label)
    return lambda done, total: bar.update(task, completed=done, total=total)
