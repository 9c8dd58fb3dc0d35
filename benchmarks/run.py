"""Measure ruledex as whole processes, and print Markdown tables. See docs/performance.md."""

import argparse
import compileall
import os
import platform
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

import inputs
from measure import Command, Cost, in_turn, once
from sheets import MAIN_SHAPES, OTHER_SHAPES

import ruledex
from ruledex.writers import FORMATS

RULEDEX = (sys.executable, "-m", "ruledex")
GENERIC = ("--profile", "generic")
# Each rival's program, and the suffix under which it gets the sheet's bytes.
RIVALS = {
    "pandas": (
        "import sys, pandas; pandas.read_csv(sys.argv[1], sep='\\t', names=range(32), quoting=3,"
        " dtype=str)",
        ".txt",
    ),
    "markitdown": (
        "import sys, markitdown; print(markitdown.MarkItDown().convert(sys.argv[1]).markdown)",
        ".html",
    ),
    "kreuzberg": (
        "import sys, kreuzberg; print(kreuzberg.extract_file_sync(sys.argv[1]).content)",
        ".html",
    ),
}
SHARE_OF_PANDAS = 0.8
SHARE_OF_MARKITDOWN = 1.25
MOST_MEGABYTES = 400
MOST_GROWTH = 12
TO_MARKDOWN = (
    "import sys, kreuzberg; config = kreuzberg.ExtractionConfig(output_format='markdown',"
    " use_cache=False); print(kreuzberg.extract_file_sync(sys.argv[1], config=config).content)"
)
BOOK_PAGES = 400
SHARE_OF_KREUZBERG = 0.8
MOST_BOOK_MEGABYTES = 500


def rivals(folder: Path, runs: int) -> Iterator[str]:
    _beside_rivals(inputs.one_sheet(folder), folder, (), 1)  # fills the system's file cache
    small = _beside_rivals(inputs.one_sheet(folder), folder, (), runs + 2)
    medium = _beside_rivals(inputs.large_sheet(folder, 0.5), folder, GENERIC, runs)
    large = _beside_rivals(inputs.large_sheet(folder, 5), folder, GENERIC, runs)
    yield _header("Input", "ruledex", *(f"{name} {version(name)}" for name in RIVALS))
    for label, costs in (("One sheet", small), ("0.5 MB", medium), ("5 MB", large)):
        yield _row(label, *costs.values())
    yield ""
    yield _header("Mark", "Measured", "At most", "Met")
    share = small["ruledex"].seconds / small["pandas"].seconds
    yield _mark("One sheet: time, as a share of pandas'", share, SHARE_OF_PANDAS)
    share = large["ruledex"].seconds / large["markitdown"].seconds
    yield _mark("5 MB: time, as a share of markitdown's", share, SHARE_OF_MARKITDOWN)
    yield _mark("5 MB: peak memory, in MB", large["ruledex"].megabytes, MOST_MEGABYTES)


def _beside_rivals(sheet: Path, folder: Path, options: Command, runs: int) -> dict[str, Cost]:
    commands: dict[str, Command] = {"ruledex": (*RULEDEX, "extract", *options, sheet)}
    for name, (program, suffix) in RIVALS.items():
        copy = shutil.copyfile(sheet, folder / f"copy{suffix}")
        commands[name] = (sys.executable, "-c", program, copy)
    return dict(zip(commands, in_turn(list(commands.values()), runs), strict=True))


def book(folder: Path, runs: int, pdf: Path | None = None) -> Iterator[str]:
    label = f"`{pdf.name}`" if pdf else f"A generated book of {BOOK_PAGES} pages"
    pdf = pdf or inputs.pdf(folder, BOOK_PAGES)
    commands: list[Command] = [(*RULEDEX, "extract", pdf), (sys.executable, "-c", TO_MARKDOWN, pdf)]
    ours, theirs = in_turn(commands, runs)
    yield _header("PDF", "ruledex", f"kreuzberg {version('kreuzberg')}, to Markdown")
    yield _row(label, ours, theirs)
    yield ""
    yield _header("Mark", "Measured", "At most", "Met")
    share = ours.seconds / theirs.seconds
    yield _mark("Book: time, as a share of kreuzberg's", share, SHARE_OF_KREUZBERG)
    yield _mark("Book: peak memory, in MB", ours.megabytes, MOST_BOOK_MEGABYTES)


def scaling(folder: Path, runs: int) -> Iterator[str]:
    yield _header("`extract` of", "0.2 MB", "2 MB", "Times longer", f"At most {MOST_GROWTH}")
    for label, shape in MAIN_SHAPES.items():
        sheets = [shape.write(folder / str(size), size) for size in (200_000, 2_000_000)]
        yield _growth(label, *in_turn([(*RULEDEX, "extract", path) for path in sheets], runs))


def shapes(folder: Path, runs: int) -> Iterator[str]:
    yield _header("`build` of", "0.1 MB", "1 MB", "Times longer", f"At most {MOST_GROWTH}")
    for number, (label, shape) in enumerate((MAIN_SHAPES | OTHER_SHAPES).items()):
        sheets = [shape.write(folder / f"{number}-{size}", size) for size in (100_000, 1_000_000)]
        yield _growth(label, *(once((*RULEDEX, "build", p, "-o", folder / "out")) for p in sheets))


def tasks(folder: Path, runs: int) -> Iterator[str]:
    yield _header("Task", "Time and memory")
    aid = inputs.pdf(folder, 30)
    yield _row("`extract` a PDF of 30 pages", *in_turn([(*RULEDEX, "extract", aid)], runs))
    compare = (*RULEDEX, "diff", *inputs.two_editions(folder, 10_000, 500))
    label = "`diff` two sheets of 10,000 records, 500 of them renamed"
    yield _row(label, *in_turn([compare], runs, status=1))
    sheets = inputs.many_sheets(folder / "sheets", 1000)
    build = (*RULEDEX, "build", sheets, "-o", folder / "out")
    yield _row("`build` a folder of 1,000 sheets, on all cores", once(build))


def exports(folder: Path, runs: int) -> Iterator[str]:
    sheet = inputs.large_sheet(folder, 0.5)
    once((*RULEDEX, "build", *GENERIC, sheet, "-o", folder))
    dataset = folder / sheet.stem / "dataset.json"
    records = sum(map(len, ruledex.load(dataset).data["collections"].values()))
    yield _header(f"`export` of {records:,} records to", "Time and memory")
    for name in FORMATS:
        yield _row(name, once((*RULEDEX, "export", dataset, "--to", name, "-o", folder / name)))


PARTS: dict[str, Callable[[Path, int], Iterator[str]]] = {
    part.__name__: part for part in (rivals, book, scaling, tasks, exports, shapes)
}
USUAL_PARTS = [name for name in PARTS if name != "shapes"]


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _header(*titles: str) -> str:
    return f"{_row(*titles)}\n|{'---|' * len(titles)}"


def _verdict(measured: float, most: float) -> str:
    return "yes" if measured <= most else "**no**"


def _mark(label: str, measured: float, most: float) -> str:
    return _row(label, f"{measured:.{2 if measured < 10 else 0}f}", most, _verdict(measured, most))


def _growth(label: str, small: Cost, large: Cost) -> str:
    times = large.seconds / small.seconds
    return _row(label, small, large, f"{times:.1f}", _verdict(times, MOST_GROWTH))


def _hardware() -> str:
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{processor}, {cores} cores, {memory:.0f} GB; {system}"


def _arguments() -> tuple[list[str], int, Path | None]:
    parser = argparse.ArgumentParser(description=__doc__)
    about = f"any of {', '.join(PARTS)} (default: all but shapes)"
    parser.add_argument("parts", nargs="*", metavar="PART", default=USUAL_PARTS, help=about)
    parser.add_argument("--runs", type=int, default=3, help="runs for each median (default: 3)")
    parser.add_argument("--pdf", type=Path, help="the PDF for `book` (default: a generated one)")
    asked = parser.parse_args()
    if asked.pdf and not asked.pdf.is_file():
        parser.error(f"there is no file {asked.pdf}")
    if not PARTS.keys() >= set(asked.parts) or asked.runs < 1:
        parser.error(f"choose parts among {', '.join(PARTS)}, and at least one run")
    try:
        for name in RIVALS if "rivals" in asked.parts else ["kreuzberg"] * ("book" in asked.parts):
            version(name)
    except PackageNotFoundError as error:
        parser.error(f"{error.name} is not installed: run `make bench`")
    return asked.parts, asked.runs, asked.pdf


def main() -> None:
    parts, runs, pdf = _arguments()
    # An installed wheel has its bytecode; a checkout may not, under PYTHONDONTWRITEBYTECODE.
    compileall.compile_dir(Path(ruledex.__file__).parent, quiet=1)
    print(f"{_hardware()}.")
    for part in parts:
        print()
        with TemporaryDirectory(prefix="ruledex-bench-") as folder:
            measure = partial(book, pdf=pdf) if part == "book" else PARTS[part]
            for line in measure(Path(folder), runs):
                print(line, flush=True)


if __name__ == "__main__":
    main()
