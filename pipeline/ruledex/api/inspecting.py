"""Show a sheet as each stage sees it, for the author of a profile."""

from collections.abc import Iterable, Iterator

from ruledex.core.diagnostics import Position
from ruledex.core.source import StrPath
from ruledex.core.words import shorten
from ruledex.document.markdown import inline
from ruledex.document.tree import Block, Heading, Note, PageBreak, Paragraph, Table, texts
from ruledex.engine import Compiled, compile_sheet
from ruledex.entries.model import Entry, Part
from ruledex.layout.mending import REPAIRS
from ruledex.layout.model import Node
from ruledex.storage.books import open_sheet

_USUAL = ("read", "repairs", "layout", "entries", "profile")
# These were repairs, and scripts may still ask for them by name.
_NOW_LAYOUT = ("name_cards", "find_headings", "nest_headings")
STAGES = ("read", *(step.__name__ for step in REPAIRS), *_NOW_LAYOUT, *_USUAL[1:])


def inspect(
    path: StrPath,
    *,
    profile: StrPath | None = None,
    settings: StrPath | None = None,
    stages: Iterable[str] = (),
    width: int = 100,
    book: bool = False,
) -> str:
    """The asked stages as text; by default all five, the repairs taken together."""
    compiled = compile_sheet(open_sheet(path, book), profile=profile, settings=settings)
    lines = []
    for stage in tuple(stages) or _USUAL:
        lines += [f"== {stage} ==", *_stage(compiled, stage), ""]
    return "\n".join(line if len(line) <= width else line[: width - 1] + "…" for line in lines)


def _stage(compiled: Compiled, stage: str) -> Iterator[str]:
    if stage == "read":
        reading = compiled.reading
        yield f"format: {reading.format}" + (f", {reading.encoding}" if reading.encoding else "")
        yield from _tree(reading.document.blocks)
    elif stage == "layout" or stage in _NOW_LAYOUT:
        yield from _roles(compiled.layout.root, 0)
    elif stage == "entries":
        yield from (
            _line(change.position, 0, f"merged: {change.detail}")
            for change in compiled.found.merges
        )
        yield from _part(compiled.found.root, 0)
    elif stage == "profile":
        yield from _profile(compiled)
    else:
        steps = [step for step in compiled.steps if stage in ("repairs", step.name)]
        for change in (change for step in steps for change in step.changes):
            yield _line(change.position, 0, f"{change.name}: {change.detail}")
        yield "-- the tree after that --"
        yield from _tree(steps[-1].document.blocks)


def _line(position: Position, depth: int, text: str) -> str:
    place = f"{position.line}:{position.cell}" if position.cell else str(position.line)
    page = f"p{position.page} " if position.page else ""
    page = f"{position.file} {page}" if position.file else page
    return f"{page + place:>9}  {'  ' * depth}{text}"


def _tree(blocks: Iterable[Block], depth: int = 0) -> Iterator[str]:
    for block in blocks:
        yield _line(block.position, depth, _describe(block))
        if isinstance(block, Table):
            for row in block.rows:
                cells = " | ".join(shorten(inline(cell.text), 36) for cell in row.cells)
                yield _line(
                    row.position, depth + 1, f"{'header' if row.header else 'row'}: {cells}"
                )
        elif not isinstance(block, Heading | Paragraph | PageBreak):
            yield from _tree(block.blocks, depth + 1)


def _describe(block: Block) -> str:
    if isinstance(block, Heading):
        return f"heading {block.level or '?'}: {block.marker} {inline(block.text)}".replace(
            ":  ", ": "
        )
    if isinstance(block, Paragraph):
        kind = f"item {block.marker}" if block.marker else "line" if block.tight else "paragraph"
        return f"{kind}: {inline(block.text)}"
    if isinstance(block, Note):
        return f"note {block.mark}"
    title = getattr(block, "title", None)
    return type(block).__name__.lower() + (f": {inline(title)}" if title else "")


def _roles(node: Node, depth: int) -> Iterator[str]:
    """Each line with its role and, under it, the reasons and the role that came second."""
    for item in node.items:
        line = item.opening if isinstance(item, Node) else item
        if isinstance(item, Node):
            yield _line(item.position, depth, f"{item.role}: {item.name or '(untitled)'}")
        else:
            text = item.text.plain or f"({type(item.block).__name__.lower()})"
            yield _line(item.block.position, depth, f"{item.role}: {text}")
        if line:
            notes = [f"because {reason}" for reason in line.reasons]
            notes += [f"else {line.runner_up}"] if line.runner_up else []
            notes += [f"in doubt: {line.doubt}"] if line.doubt else []
            yield from (" " * (15 + 2 * depth) + note for note in notes)
        if isinstance(item, Node):
            yield from _roles(item, depth + 1)


def _part(part: Part, depth: int) -> Iterator[str]:
    for item in part.items:
        if isinstance(item, Part):
            yield _line(item.position, depth, f"section: {item.title or '(untitled)'}")
            yield from _part(item, depth + 1)
        elif isinstance(item, Entry):
            yield _line(item.position, depth, f"{item.shape}: {item.name}")
            yield from (" " * (13 + 2 * depth) + detail for detail in _details(item))
        else:
            yield _line(item.position, depth, f"text: {' '.join(t.plain for t in texts([item]))}")


def _details(entry: Entry) -> Iterator[str]:
    found = {
        "name column": entry.columns.name_label if entry.columns else "",
        "qualifier": entry.qualifier,
        "aliases": ", ".join(entry.aliases),
        "marks": ", ".join(entry.marks),
        "copies": "; ".join(str(copy.position) for copy in entry.copies),
    }
    yield from (f"({key}) {text}" for key, text in found.items() if text)
    yield from (f"{value.label} = {shorten(value.plain, 200)}" for value in entry.values)
    if entry.body:
        yield f"(text) {' '.join(text.plain for text in texts(entry.body))}"


def _profile(compiled: Compiled) -> Iterator[str]:
    yield f"{compiled.choice.profile.name}: {compiled.choice.reason}"
    for key, records in compiled.data["collections"].items():
        fields = compiled.data["definitions"][key]["fields"]
        yield f"{key}: {len(records)} record{'s' * (len(records) != 1)}"
        for name, field in fields.items():
            # A field that no record has shows a wrong label or pattern.
            filled = sum(_is_filled(record.get(name)) for record in records)
            yield f"  {name}: {field['type']} ({field['label']}), in {filled} of {len(records)}"
    yield "-- left unread --"
    unread = [d for d in compiled.diagnostics if d.severity != "info"]
    for found in unread:
        yield _line(found.position or Position(1, 1), 0, f"{found.code}: {found.message}")
    if not unread:
        yield "nothing"


def _is_filled(value: object) -> bool:
    return value is not None and value is not False and value != []
