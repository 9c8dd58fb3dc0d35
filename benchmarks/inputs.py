"""The files that the benchmarks read."""

import json
import re
import shutil
from pathlib import Path

from sheets import HEADER, effect, name, row, word

ROOT = Path(__file__).resolve().parent.parent


def one_sheet(folder: Path) -> Path:
    """The sheet alone, as the other tools get it: without its errata and kept ids."""
    return Path(shutil.copy(ROOT / "raw" / "antares.txt", folder))


def large_sheet(folder: Path, megabytes: float) -> Path:
    """The sheets of `raw/` over and over, with other names and words each time."""
    text = "\n\n".join(path.read_text("utf-8") for path in sorted((ROOT / "raw").glob("*.txt")))
    marked = _names().sub("\\g<0> \0", text).replace(" le ", " le \0 ")
    copies = round(megabytes * 1_000_000 / len(marked.replace("\0", word(0)).encode()))
    path = folder / f"large-{megabytes * 1000:.0f}.txt"
    path.write_text("".join(_copy(marked, word(n)) for n in range(copies)), "utf-8")
    return path


def _names() -> re.Pattern[str]:
    datasets = (json.loads(path.read_bytes()) for path in ROOT.glob("output/*/dataset.json"))
    groups = (group for dataset in datasets for group in dataset["collections"].values())
    names = {record["name"] for group in groups for record in group if record["name"][3:]}
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, reverse=True)))})\b")


def _copy(marked: str, own: str) -> str:
    """A name in capitals stays in capitals."""
    text = re.sub(r"(?<=[A-ZÀ-Ý]{2} )\0", own.upper(), marked).replace("\0", own)
    return f"TOME {own.upper()}\n\n{text}\n\n"


def many_sheets(folder: Path, number: int) -> Path:
    """The sheets of `raw/` in turn, each copy with a rule of its own."""
    texts = [path.read_text("utf-8") for path in sorted((ROOT / "raw").glob("*.txt"))]
    folder.mkdir()
    for index in range(number):
        text = f"{texts[index % len(texts)]}\n\n{name(index).upper()} : {effect(index)}\n"
        (folder / f"{word(index)}.txt").write_text(text, "utf-8")
    return folder


def two_editions(folder: Path, records: int, renames: int) -> tuple[Path, Path]:
    step = records // renames
    old, new = folder / "old.txt", folder / "new.txt"
    old.write_text(HEADER + "".join(map(row, range(records))), "utf-8")
    rows = (row(n, "" if n % step else name(records + n)) for n in range(records))
    new.write_text(HEADER + "".join(rows), "utf-8")
    return old, new


def pdf(folder: Path, pages: int) -> Path:
    """Each page has a heading, twelve rules in prose and a ruled table of twelve more."""
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

    styles = getSampleStyleSheet()
    ruled = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONTSIZE", (0, 0), (-1, -1), 8)]
    story = []
    for page in range(pages):
        story.append(Paragraph(f"Ruses de {word(page)}", styles["Heading1"]))
        numbers = range(page * 24, page * 24 + 24)
        for n in numbers[:12]:
            rule = f"<b>{name(n)}</b> : {effect(n)} {effect(n + 1)}"
            story.append(Paragraph(rule, styles["BodyText"]))
        cells = [line.strip().split("\t") for line in (HEADER, *map(row, numbers[12:]))]
        story += [Table(cells, style=ruled, spaceBefore=12), PageBreak()]
    path = folder / "book.pdf"
    SimpleDocTemplate(str(path)).build(story)
    return path
