"""The options and the printing that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from ruledex.core.diagnostics import DOUBT, WAIVED, Diagnostic, RuledexError
from ruledex.identity import IDS_SUFFIX
from ruledex.storage.files import is_same_file, write_file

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
book_option = click.option(
    "--book", is_flag=True, help="Read a folder as one book, rather than as separate sheets."
)
strict_option = click.option("--strict", is_flag=True, help="Exit with 1 if there is a warning.")
all_option = click.option(
    "--all", "show_all", is_flag=True, help="List every diagnostic, not the first few of each code."
)

_FIRST_FEW = 3
_COLOURS = {"error": "red", "warning": "yellow", "info": None}


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.secho(str(diagnostic), err=True, fg=_COLOURS[diagnostic.severity])


def print_summary(diagnostics: Sequence[Diagnostic], show_all: bool) -> None:
    """Print to standard error the first few of each code, and one line for all the doubts."""
    if show_all:
        print_diagnostics(diagnostics)
        return
    print_diagnostics(grouped([found for found in diagnostics if not is_about_reading(found)]))
    if line := doubts_line(diagnostics):
        click.echo(line, err=True)


def grouped(diagnostics: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """The first few of each code, then one that counts the rest: `886 more, 889 in all`."""
    groups: dict[tuple[str, str], list[Diagnostic]] = {}
    for found in diagnostics:
        groups.setdefault((found.severity, found.code), []).append(found)
    for group in groups.values():
        if len(group) <= _FIRST_FEW + 1:  # the count would take the last one's line
            yield from group
            continue
        yield from group[:_FIRST_FEW]
        message = f"{len(group) - _FIRST_FEW:,} more, {len(group):,} in all"
        yield replace(group[0], message=message, hint="Add --all to list them.", position=None)


def is_about_reading(found: Diagnostic) -> bool:
    """Whether this is a doubt, but not one about a kept id, which is printed whole."""
    return found.code == DOUBT and IDS_SUFFIX not in found.hint


def doubts_line(diagnostics: Sequence[Diagnostic]) -> str:
    """How many doubts no waiver has settled, and where to see them; nothing if there is none."""
    doubts = [d for d in diagnostics if is_about_reading(d) and not d.hint.startswith(WAIVED)]
    if not doubts:
        return ""
    counted = count(len(doubts), "doubt")
    return f"{counted} about the reading: see `ruledex lint` or `ruledex review`"


def count(number: int, one: str, many: str = "") -> str:
    """`1 copy`, `1,200 copies`."""
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def has_findings(diagnostics: Iterable[Diagnostic], strict: bool) -> bool:
    """Whether the command should exit with 1."""
    failing = ("error", "warning") if strict else ("error",)
    return any(diagnostic.severity in failing for diagnostic in diagnostics)


def save(content: bytes, path: Path, sheet: str) -> None:
    """Write the file that `-o` names, unless it is the sheet or a file of the book."""
    is_in_book = path.is_file() and Path(sheet).resolve() in path.resolve().parents
    if is_same_file(path, Path(sheet)) or (is_in_book and path.suffix != ".json"):
        message = "the output would replace the sheet"
        raise RuledexError("output-taken", message, "Give another name to -o.", str(path))
    write_file(path, content)
    click.echo(f"Wrote {path}")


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
