"""Turn one section of the outline into its entry in the dataset."""

from itertools import groupby

from ruledex.assembly.rules import Rule
from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import shorten
from ruledex.dataset.model import Json, Section
from ruledex.document.markdown import to_markdown
from ruledex.document.tree import Block, Row, Table
from ruledex.entries.likeness import read_alike
from ruledex.entries.model import Entry, Part, Value
from ruledex.profiles.fields import Unparsed, read_field
from ruledex.profiles.model import Profile


class SectionMaker:
    def __init__(self, rules: list[Rule], profile: Profile, language: str) -> None:
        self._ids = {rule.entry: rule.id for rule in rules}
        self._profile, self._fields, self._language = profile, profile.section_fields, language
        self.diagnostics: list[Diagnostic] = []

    def make(
        self, path: tuple[Part, ...], id_: str, parent: str | None
    ) -> tuple[Section, dict[str, Json]]:
        """The section that a path leads to, and its provenance."""
        part = path[-1]
        blocks: list[Block] = []
        for columns, run in groupby(part.items, lambda item: getattr(item, "columns", None)):
            own = [block for item in run for block in self._text_of(item, path)]
            blocks += _as_table(columns.header, own) if columns and own else own
        records = [self._ids[entry] for entry in part.entries() if entry in self._ids]
        section = {"id": id_, "title": part.title, "parent": parent}
        section |= self._read_fields(part, id_, blocks)
        origin = {
            "position": part.position.to_json(),
            "text": [block.position.to_json() for block in blocks],
            "copies": [{"position": at.to_json(), "agrees": True} for at in part.copies],
        }
        rest: Section = {
            "text": to_markdown(blocks),
            "records": records,
            "mechanics": [],
            "refs": [],
        }
        return section | rest, origin

    def _text_of(self, item: Block | Entry | Part, path: tuple[Part, ...]) -> list[Block]:
        if not isinstance(item, Entry | Part):
            return [item]
        if isinstance(item, Part) or item in self._ids:
            return []
        if not self._profile.ignores(item, path):
            name = shorten(item.name)
            message = f"no collection takes «{name}» ({item.shape}); kept as section text"
            hint = "Select or ignore it in the profile; `ruledex inspect` shows its shape."
            self.diagnostics.append(
                Diagnostic("warning", "unplaced-text", message, hint, item.position)
            )
        readings = [item, *(copy for copy in item.copies if not read_alike(item, copy))]
        return [block for entry in readings for block in entry.printed]

    def _read_fields(self, part: Part, id_: str, blocks: list[Block]) -> Section:
        found: Section = {}
        text = Value("", tuple(blocks)).plain if self._fields else ""
        for spec in self._fields:
            printed = text if spec.source == "text" else part.title or ""
            try:
                value, spans = read_field(spec, printed, self._language)
            except Unparsed:
                found[spec.key] = None
                found.setdefault("unparsed", {})[spec.key] = printed
                message = f"{spec.label} in «{shorten(printed)}» is not a valid {spec.type}"
                hint = "Correct the sheet, add an erratum or adapt the profile."
                self.diagnostics.append(
                    Diagnostic(
                        "warning", "unparsed-value", message, hint, part.position, record=id_
                    )
                )
            else:
                found |= {spec.key: value} if spans else {}
        return found


def _as_table(header: Row | None, blocks: list[Block]) -> list[Block]:
    """Rows that no collection takes go back under their header."""
    tables = [block for block in blocks if isinstance(block, Table)]
    rows = tuple(row for table in tables for row in table.rows)
    rows = (header, *rows) if header else rows
    return [Table(rows, rows[0].position.through(rows[-1].position))]
