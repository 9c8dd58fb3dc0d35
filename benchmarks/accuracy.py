"""Score ruledex on public rule documents, against answer keys. See docs/accuracy.md."""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from accuracy_clones import UnavailableError, from_clones, from_remote
from accuracy_keys import BadKeyError, Key, read_keys
from accuracy_scores import FIGURES, Reading, Score, score

HERE = Path(__file__).resolve().parent
MOST_SECONDS = 900
# A document has too few wrong samples for a share of its own, so these count all samples as one.
POOLED = ("flagged", "quiet")
GROUPS = {
    "Aids": ("aid", False),
    "Aids, held out": ("aid", True),
    "Books": ("book", False),
    "Books, held out": ("book", True),
}


class BuildError(Exception):
    """The command under test wrote no dataset."""


def main() -> int:
    """Print a line for each document, then the means. The status is 1 if a document is missing."""
    parser = _parser()
    options = parser.parse_args()
    keys = _chosen(parser, options)
    width = max(len(label) for label in (*map(_label, keys), "Books, held out (999)"))
    print(_line("Document", FIGURES, width))
    scored: list[tuple[Key, Score]] = []
    for key in keys:
        try:
            document = _document(key, options)
        except UnavailableError as error:
            print(f"{key.file}: unavailable, left out of the means: {error}", file=sys.stderr)
            continue
        result = score(key, _reading(key, document, options.command))
        scored.append((key, result))
        print(_line(_label(key), _percentages([result]), width), flush=True)
        if options.misses and not key.held_out:
            print("".join(f"    {miss}\n" for miss in result.misses), end="")
    print("\n" + _line("Mean", FIGURES, width))
    for title, group in GROUPS.items():
        if results := [result for key, result in scored if (key.set, key.held_out) == group]:
            print(_line(f"{title} ({len(results)})", _percentages(results), width))
    if missing := len(keys) - len(scored):
        print(f"{missing} of {len(keys)} documents were unavailable.", file=sys.stderr)
    return 1 if missing else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", metavar="TEXT", help="documents whose `file` holds one of these")
    add("--no-held-out", action="store_true", help="leave out the held-out documents")
    add("--misses", action="store_true", help="list what is wrong, held-out documents excepted")
    add(
        "--command",
        type=shlex.split,
        default=[sys.executable, "-m", "ruledex"],
        help="the ruledex to measure (default: that of this Python)",
    )
    add("--clones", type=Path, metavar="FOLDER", help="read clones named OWNER+NAME; fetch none")
    add("--remote", default="https://github.com", metavar="URL", help="where OWNER/NAME is fetched")
    add("--cache", type=Path, default=HERE.parent / "build/clones", help="where fetches are kept")
    add("--keys", type=Path, default=HERE / "keys", metavar="FOLDER", help="the *.jsonl keys")
    return parser


def _chosen(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[Key]:
    """The keys to run. Exits with a message if the options leave nothing that can be run."""
    for program in ("git", options.command[0] if options.command else ""):
        if not shutil.which(program):
            parser.error(f"no program named {program!r} was found")
    if options.clones and not options.clones.is_dir():
        parser.error(f"{options.clones} is not a folder")
    try:
        keys = list(read_keys(options.keys))
    except BadKeyError as error:
        parser.error(str(error))
    if options.only:
        keys = [key for key in keys if any(text in key.file for text in options.only)]
    if options.no_held_out:
        keys = [key for key in keys if not key.held_out]
    if not keys:
        parser.error(f"no document of {options.keys} is chosen: check --only and --keys")
    return keys


def _document(key: Key, options: argparse.Namespace) -> bytes:
    if options.clones:
        return from_clones(key.origin, options.clones)
    return from_remote(key.origin, options.remote, options.cache)


def _reading(key: Key, document: bytes, command: list[str]) -> Reading:
    """What the command makes of a document. A failure is reported, and scores as no record."""
    with TemporaryDirectory() as folder:
        source = Path(folder, Path(key.file).name)
        source.write_bytes(document)
        try:
            return _build(command, source, Path(folder, "output"))
        except (BuildError, subprocess.TimeoutExpired) as error:
            print(f"{key.file}: the build failed, and scores 0: {error}", file=sys.stderr)
            return Reading({}, [], [])


def _build(command: list[str], source: Path, output: Path) -> Reading:
    arguments = [*command, "build", str(source), "--output", str(output)]
    done = subprocess.run(arguments, capture_output=True, timeout=MOST_SECONDS, check=False)
    for path in output.glob("*/dataset.json"):
        dataset = json.loads(path.read_bytes())
        provenance = json.loads(path.with_name("provenance.json").read_bytes())
        return Reading(dataset["collections"], dataset["sections"], provenance["diagnostics"])
    raise BuildError(done.stderr.decode(errors="replace").strip() or f"status {done.returncode}")


def _percentages(results: Sequence[Score]) -> list[str]:
    """Each figure over the documents that have it, or `-` if none has."""
    cells = []
    for figure in FIGURES:
        shares = [result.shares[figure] for result in results if figure in result.shares]
        weights = [share.total if figure in POOLED else 1 for share in shares]
        ratios = [share.right / share.total for share in shares]
        cells.append(f"{fmean(ratios, weights):.0%}" if shares else "-")
    return cells


def _label(key: Key) -> str:
    return f"{key.file} (held out)" if key.held_out else key.file


def _line(label: str, cells: Sequence[str], width: int) -> str:
    columns = (cell.rjust(len(figure)) for cell, figure in zip(cells, FIGURES, strict=True))
    return "  ".join([label.ljust(width), *columns])


if __name__ == "__main__":
    sys.exit(main())
