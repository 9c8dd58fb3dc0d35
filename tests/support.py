"""What tests share: sheets made from a string, and the command run in-process."""

from pathlib import Path

from click.testing import CliRunner

from ruledex.cli import main
from ruledex.core.source import Source
from ruledex.engine import compile_sheet

ROOT = Path(__file__).parent.parent
RAW = ROOT / "raw"
GAMES = ("dragon-age", "conan-2d20", "antares")


def sheet(text, suffix=".txt", *, profile=None, beside=None):
    """Compile a sheet held in memory. `beside` maps the names of its neighbours to their text."""

    def source(name, content):
        data = content if isinstance(content, bytes) else content.encode()
        return Source(name, data, neighbour)

    def neighbour(name):
        return source(name, beside[name]) if name in (beside or {}) else None

    return compile_sheet(source(f"sheet{suffix}", text), profile=profile)


def records(compiled):
    """Every record of a compiled sheet, collection by collection."""
    return [record for group in compiled.data["collections"].values() for record in group]


def by_name(compiled):
    return {record["name"]: record for record in records(compiled)}


def codes(compiled):
    return [diagnostic.code for diagnostic in compiled.diagnostics]


def run(*args, stdin=None):
    """Run `ruledex`. The result has `exit_code`, `stdout` and `stderr`; a crash is raised."""
    arguments = [str(arg) for arg in args]
    return CliRunner().invoke(main, arguments, stdin, catch_exceptions=False, prog_name="ruledex")
