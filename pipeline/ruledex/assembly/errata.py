"""Apply a settings file's errata to what is printed, before any value is read from it."""

import re
from collections.abc import Iterable

from ruledex.assembly.rules import Rule
from ruledex.assembly.settings import Erratum, Settings
from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import shorten
from ruledex.dataset.model import Json
from ruledex.document.rich import Mark, Rich, Run
from ruledex.document.tree import Block, Heading, Paragraph, texts
from ruledex.entries.model import Blocks, Entry, Part, Value
from ruledex.profiles.model import label_key
from ruledex.repairs.walk import rewrite_runs


class _Stale(Exception):
    """Why an erratum does not apply."""


def apply_errata(
    settings: Settings, rules: list[Rule], sections: dict[Part, str]
) -> dict[Part, list[dict[str, Json]]]:
    """Correct the rules and sections in place. Gives what was corrected in each section."""
    by_id = {rule.id: rule for rule in rules}
    parts = {id_: part for part, id_ in sections.items()}
    corrected: dict[Part, list[dict[str, Json]]] = {}
    pins: set[str] = set()
    for erratum in settings.errata:
        try:
            if rule := by_id.get(erratum.id):
                _correct_rule(rule, erratum)
                _pin(rule, erratum, pins)
            elif part := parts.get(erratum.id):
                _correct_section(part, erratum)
                corrected.setdefault(part, []).append(_trace(erratum))
            else:
                raise _Stale(f"nothing has this id{_closest(erratum.id, [*by_id, *parts])}")
        except _Stale as why:
            message = f"the erratum for {erratum.id} («{erratum.reason}») no longer applies: {why}"
            hint = "Update it, or remove it if the sheet has been corrected."
            raise RuledexError(
                "stale-erratum", message, hint, settings.file, erratum.line
            ) from None
    return corrected


def _closest(wanted: str, known: list[str]) -> str:
    from difflib import get_close_matches

    return "".join(f" (the closest is {id_})" for id_ in get_close_matches(wanted, known, 1))


def _trace(erratum: Erratum) -> dict[str, Json]:
    return {
        "key": erratum.field,
        "printed": erratum.printed,
        "corrected": erratum.corrected,
        "reason": erratum.reason,
    }


def _pin(rule: Rule, erratum: Erratum, pins: set[str]) -> None:
    if erratum.pin is None:
        return
    if not erratum.pin.startswith(f"{rule.collection.key}/"):
        raise _Stale(f"its pin must start with {rule.collection.key}/")
    if erratum.pin in pins:
        raise _Stale(f"another erratum already pins {erratum.pin}")
    pins.add(erratum.pin)
    rule.pin = erratum.pin
    rule.errata.append(_trace(erratum) | {"key": "id", "printed": rule.id, "corrected": rule.pin})


def _correct_rule(rule: Rule, erratum: Erratum) -> None:
    if erratum.printed is None:
        return
    fix = _Fix(erratum.printed, erratum.corrected or "")
    spec = rule.collection.by_key.get(erratum.field)
    if spec is None and erratum.field not in ("name", "text"):
        known = ", ".join(["name", "text", *rule.collection.by_key])
        raise _Stale(f"the record has no field {erratum.field}, only {known}")
    source = spec.source if spec else erratum.field
    if source == "section":
        rule.heading = fix.plain(rule.section)
    # Correcting whichever copies have the misprint also settles copies that disagree.
    for entry in (rule.entry, *rule.entry.copies) if source != "section" else ():
        if source == "name":
            entry.name = fix.plain(entry.name) or entry.name
        elif source == "qualifier":
            entry.qualifier = fix.plain(entry.qualifier)
        elif source == "marks":
            entry.marks = tuple(filter(None, fix.plain(", ".join(entry.marks)).split(", ")))
        elif spec and source == "label":
            _correct_value(entry, spec.label, spec.column_keys, fix)
        else:
            entry.body = list(fix.blocks(tuple(entry.body), entry))
    fix.check()
    rule.errata.append(_trace(erratum))


def _correct_value(entry: Entry, label: str, keys: tuple[str, ...], fix: "_Fix") -> None:
    if not any(label_key(value.label) in keys for value in entry.values):
        entry.values.append(Value(label if label_key(label) in keys else keys[0], ()))
    entry.values = [
        Value(v.label, fix.blocks(v.blocks, entry)) if label_key(v.label) in keys else v
        for v in entry.values
    ]


def _correct_section(part: Part, erratum: Erratum) -> None:
    if erratum.printed is None or erratum.pin or erratum.field not in ("title", "text"):
        raise _Stale("only a section's title and text can be corrected")
    fix = _Fix(erratum.printed, erratum.corrected or "")
    if erratum.field == "title":
        part.title = fix.plain(part.title or "") or part.title
    else:
        part.items = [
            item if isinstance(item, Entry | Part) else fix.blocks((item,), part)[0]
            for item in part.items
        ]
    fix.check()


class _Fix:
    """Replaces whole words, so that `5` leaves `15` alone. An empty `printed` fills a blank."""

    def __init__(self, printed: str, corrected: str) -> None:
        before = r"(?<!\w)" if printed[:1].isalnum() else ""
        after = r"(?!\w)" if printed[-1:].isalnum() else ""
        self._pattern = re.compile(before + re.escape(printed) + after if printed else r"\A\Z")
        self._printed, self._corrected = printed, corrected
        self._count = 0
        self._seen: list[str] = []

    def check(self) -> None:
        if not self._count:
            raise _Stale(f"«{self._printed}» is not in «{shorten(' '.join(self._seen), 80)}»")

    def plain(self, text: str) -> str:
        return self._rich(Rich(text)).plain

    def blocks(self, blocks: Blocks, owner: Entry | Part) -> Blocks:
        def rewrite(run: Iterable[Block]) -> Blocks:
            return tuple(
                b._replace(text=self._rich(b.text)) if isinstance(b, Paragraph | Heading) else b
                for b in run
            )

        fixed = rewrite_runs(
            blocks or (Paragraph(Rich(""), owner.position),), rewrite, lambda _: True
        )
        return fixed if blocks or any(texts(fixed)) else ()

    def _rich(self, text: Rich) -> Rich:
        self._seen.append(text.plain)
        for found in reversed(list(self._pattern.finditer(text.plain))):
            self._count += 1
            text = _splice(text, *found.span(), self._corrected)
        return text.delete(_DOUBLED_SPACE).cut(0) if not self._corrected else text


_DOUBLED_SPACE = re.compile(r" (?=[ ,.])")


def _splice(text: Rich, start: int, end: int, new: str) -> Rich:
    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset, end) + len(new) - (end - start)

    runs = (Run(moved(run.start), moved(run.end), run.style) for run in text.runs)
    return Rich(
        text.plain[:start] + new + text.plain[end:],
        tuple(run for run in runs if run.start < run.end),
        tuple(Mark(moved(mark.offset), mark.label) for mark in text.marks),
    )
