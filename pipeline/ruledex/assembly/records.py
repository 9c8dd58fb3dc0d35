"""Turn one rule into its record, and say what could not be read."""

from collections.abc import Iterator
from dataclasses import replace

from ruledex.assembly.rules import Rule
from ruledex.core.diagnostics import Diagnostic
from ruledex.core.words import shorten
from ruledex.dataset.model import Json, Record
from ruledex.document.markdown import plain_text
from ruledex.entries.likeness import read_alike
from ruledex.entries.model import Entry
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.sources import Reading, read_entry, read_inferred

_EXPECTED = {"object": "in a form that the profile knows"}


class RecordMaker:
    """`sparse` leaves out the fields that a record does not print."""

    def __init__(self, language: str, sparse: bool) -> None:
        self._language, self._sparse = language, sparse
        self.diagnostics: list[Diagnostic] = []

    def make(self, rule: Rule, section: str) -> tuple[Record, dict[str, Json]]:
        """The record, and its provenance."""
        reading = self._read(rule, rule.entry)
        content = reading.content(rule.entry)
        record: Record = {"id": rule.id, "name": rule.entry.name}
        for key in ("aliases", "category"):
            if key in content:
                record[key] = content[key]
        record |= {"section": section, **content, "mechanics": [], "refs": []}
        self._report(rule, reading)
        copies = []
        for copy in rule.entry.copies:
            variant = {} if read_alike(rule.entry, copy) else self._variant(rule, copy, content)
            copies.append({"position": copy.position.to_json(), "agrees": not variant})
            if variant and variant not in record.setdefault("variants", []):
                record["variants"].append(variant)
        origin = {"position": rule.entry.position.to_json(), "copies": copies}
        if rule.entry.joined:
            origin["joined"] = [position.to_json() for position in rule.entry.joined]
        return record, origin | ({"errata": rule.errata} if rule.errata else {})

    def _report(self, rule: Rule, reading: Reading) -> None:
        name = shorten(rule.entry.name)
        found: list[Diagnostic] = []
        if reading.unparsed or reading.unread or reading.mended or not self._sparse:
            found += _faults(name, rule.entry, rule.collection.fields, reading)
        for spec, part, own in reading.parts:
            # A profile that gives its entries no fields wants their values in their text.
            own = own if spec.fields else replace(own, unread=[])
            found += _faults(f"{name} › {shorten(part.name)}", part, spec.fields, own)
            found += part.doubts
        self.diagnostics += (replace(fault, record=rule.id) for fault in found)

    def _read(self, rule: Rule, entry: Entry) -> Reading:
        read = read_inferred if self._sparse else read_entry
        return read(entry, rule.collection.fields, rule.section, self._language)

    def _variant(self, rule: Rule, copy: Entry, first: Record) -> Record:
        other = self._read(rule, copy).content(copy)
        absent: Record = {"aliases": [], "unparsed": {}}
        keys = [key for key in {**first, **other} if first.get(key) != other.get(key)]
        variant = {key: other.get(key, absent.get(key)) for key in keys}
        if variant:
            shown = [key for key in keys if key != "unparsed"] or list(other.get("unparsed", ()))
            readings = "; ".join(_both(key, first, other) for key in shown)
            message = (
                f"«{rule.entry.name}» differs from its copy at {rule.entry.position}: {readings}"
            )
            hint = "Both readings are kept. Correct the sheet, or choose one with an erratum."
            self.diagnostics.append(
                Diagnostic(
                    "warning", "copies-disagree", message, hint, copy.position, record=rule.id
                )
            )
        return variant


def _both(key: str, first: Record, other: Record) -> str:
    here, there = _shown(other, key), _shown(first, key)
    # In long texts, quote from where they part.
    same = next(
        (at for at, pair in enumerate(zip(here, there, strict=False)) if len(set(pair)) > 1),
        min(len(here), len(there)),
    )
    start = here.rfind(" ", 0, same - 20) + 1 if same > 40 else 0
    lead = "…" if start else ""
    return (
        f"{key} is «{lead}{shorten(here[start:])}» here and «{lead}{shorten(there[start:])}» there"
    )


def _shown(content: Record, key: str) -> str:
    def show(value: Json) -> str:
        if isinstance(value, list):
            return ", ".join(map(show, value))
        if isinstance(value, dict) and "name" in value:
            return f"{value['name']}: {plain_text(value['text'])}"
        return value["text"] if isinstance(value, dict) else "" if value is None else str(value)

    text = content.get("unparsed", {}).get(key) or show(content.get(key))
    return plain_text(text) if key == "text" else text


def _faults(
    name: str, entry: Entry, fields: tuple[FieldSpec, ...], reading: Reading
) -> Iterator[Diagnostic]:
    def warning(code: str, message: str, hint: str) -> Diagnostic:
        return Diagnostic("warning", code, f"«{name}»: {message}", hint, entry.position)

    by_key = {spec.key: spec for spec in fields}
    for key, text in reading.unparsed.items():
        spec = by_key[key]
        known = ", ".join(spellings[0] for spellings in spec.values.values())
        expected = (
            f"one of {known}"
            if spec.type == "enum"
            else _EXPECTED.get(spec.type, f"a valid {spec.type}")
        )
        message = f"{spec.label} «{shorten(text)}» is not {expected}; kept in `unparsed`"
        yield warning(
            "unparsed-value", message, "Correct the sheet, add an erratum or adapt the profile."
        )
    for spec in fields:
        if (
            spec.required
            and spec.key not in reading.unparsed
            and reading.fields.get(spec.key) in (None, [])
        ):
            hint = "Add it to the sheet, or give the field a default in the profile."
            yield warning("missing-value", f"no {spec.label} is printed", hint)
    for what in reading.unread:
        message = f"no field reads all of «{shorten(what) or 'its note marks'}»; kept in the text"
        yield warning("unread-value", message, "Add a field for it to the profile.")
    for key, (printed, fixed) in reading.mended.items():
        message = f"{by_key[key].label} «{printed}» was read as «{fixed}»"
        notice = warning("mended-value", message, "If that is wrong, add an erratum.")
        yield replace(notice, severity="info")
