"""Apply a settings file's errata to what is printed, before any value is read from it."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace

from ruledex.assembly.correcting import (
    correct_field,
    correct_parts,
    correct_section_text,
    has_field,
    named_parts,
)
from ruledex.assembly.replacing import Fix, Stale
from ruledex.assembly.rules import Rule
from ruledex.assembly.settings import Erratum, Settings
from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import slug
from ruledex.dataset.model import Json
from ruledex.entries.model import Entry, Part

_ALL = "all"

Traces = dict[Part, list[dict[str, Json]]]


def apply_errata(
    settings: Settings, rules: list[Rule], sections: dict[Part, str], kept: Mapping[str, str | None]
) -> Traces:
    """Correct the rules and sections in place. Gives what was corrected in each section.

    `kept` has the id that the sheet alone gives to each kept id, or None if its rule is gone.
    """
    index = _Index(rules)
    taken = {rule.entry for rule in rules}
    parts = {id_: part for part, id_ in sections.items()}
    corrected: Traces = {}
    pins: set[str] = set()
    for erratum in settings.errata:
        try:
            if erratum.id is None:
                _correct_everywhere(erratum, rules, [*sections], corrected)
            elif (id_ := kept.get(erratum.id, erratum.id)) is None:
                raise Stale("what had this id is no longer in the sheet")
            elif part := parts.get(id_):
                done = corrected.setdefault(part, [])
                if settings.ledger and erratum.pin and erratum.printed is None:
                    _check_pin(erratum.pin, "sections", pins)
                    pin = {"key": "id", "printed": erratum.id, "corrected": erratum.pin}
                    done.append(_trace(erratum) | pin)
                else:
                    _correct_section(part, erratum, taken)
                    done.append(_trace(erratum))
            elif rule := index.find(id_):
                rule.addresses.add(erratum.id)
                _correct_rule(rule, erratum)
                _pin(rule, erratum, pins, settings.ledger.titles if settings.ledger else ())
            elif not _correct_named_part(erratum, id_, rules):
                raise Stale(f"nothing has this id{_closest(erratum.id, [*index.by_id, *parts])}")
        except Stale as why:
            subject = erratum.id or f"every «{erratum.printed}»"
            message = f"the erratum for {subject} («{erratum.reason}») no longer applies: {why}"
            hint = "Update it, or remove it if the sheet has been corrected."
            raise RuledexError(
                "stale-erratum", message, hint, settings.file, erratum.line
            ) from None
    return corrected


class _Index:
    def __init__(self, rules: list[Rule]) -> None:
        self.by_id = {rule.id: rule for rule in rules}
        self._groups = {rule.id.rpartition("/")[0] for rule in rules}
        self._by_name: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._by_name[rule.id.rpartition("/")[2]].append(rule)

    def find(self, id_: str) -> Rule | None:
        """Another profile names collections and categories otherwise, so there the name decides.

        Without this, no sheet with errata could be read with `--profile generic`.
        """
        group, _, name = id_.rpartition("/")
        if id_ in self.by_id or id_.startswith("sections/"):
            return self.by_id.get(id_)
        # The id may also be that of a description which has joined its row.
        is_foreign = group not in self._groups
        namesakes = [rule for rule in self._by_name[name] if is_foreign or rule.entry.joined]
        return namesakes[0] if group and len(namesakes) == 1 else None


def _closest(wanted: str, known: list[str]) -> str:
    from difflib import get_close_matches

    return "".join(f" (the closest is {id_})" for id_ in get_close_matches(wanted, known, 1))


def _trace(erratum: Erratum) -> dict[str, Json]:
    return {
        "key": erratum.field or ("text" if erratum.id else _ALL),
        "printed": erratum.printed,
        "corrected": erratum.corrected,
        "reason": erratum.reason,
    }


def _pin(rule: Rule, erratum: Erratum, pins: set[str], former: Container[str]) -> None:
    """`former` has the keys of the collections that kept ids start with."""
    if erratum.pin is None:
        return
    if rule.pin:
        raise Stale(f"another erratum already pins it as {rule.pin}")
    start = erratum.pin.partition("/")[0]
    _check_pin(erratum.pin, start if start in former else rule.collection.key, pins)
    rule.pin = erratum.pin
    rule.errata.append(_trace(erratum) | {"key": "id", "printed": rule.id, "corrected": rule.pin})


def _check_pin(pin: str, start: str, pins: set[str]) -> None:
    if not pin.startswith(f"{start}/"):
        raise Stale(f"its pin must start with {start}/")
    if pin in pins:
        raise Stale(f"another erratum already pins {pin}")
    pins.add(pin)


def _fix(erratum: Erratum) -> Fix:
    return Fix(erratum.printed or "", erratum.corrected or "")


def _correct_rule(rule: Rule, erratum: Erratum) -> None:
    if erratum.printed is None:
        return
    fix = _fix(erratum)
    if erratum.part is None:
        key = correct_field(rule, erratum.field or "text", fix)
    else:
        key = correct_parts(rule, slug(erratum.part), erratum.field or "text", fix)
    fix.check()
    rule.errata.append(_trace(erratum) | {"key": key})


def _correct_named_part(erratum: Erratum, id_: str, rules: list[Rule]) -> bool:
    """An id may be that of a part read as a record, `monstres/loup/morsure`, or `…/morsure-2`."""
    *groups, last = id_.split("/")
    name, _, number = last.rpartition("-")
    name, rank = (name, int(number)) if number.isdecimal() and name else (last, 1)
    holders = [r for r in rules if any(slug(part.name) == name for _, part in named_parts(r))]
    holders = [rule for rule in holders if slug(rule.entry.name) in groups] or holders
    if erratum.pin or erratum.part or not 0 < rank <= len(holders):
        return False
    _correct_rule(holders[rank - 1], replace(erratum, part=name))
    return True


def _correct_everywhere(
    erratum: Erratum, rules: list[Rule], sections: list[Part], corrected: Traces
) -> None:
    """Correct every rule and section or, if the erratum names a field, those that have it."""
    fix, name = _fix(erratum), erratum.field
    for rule in rules:
        before, key = fix.count, _ALL
        if name is None:
            for entry in (rule.entry, *rule.entry.copies):
                fix.entry(entry)
        elif has_field(rule, name):
            key = correct_field(rule, name, fix)
        rule.errata += [_trace(erratum) | {"key": key}] * (fix.count > before)
    taken = {rule.entry for rule in rules}
    for part in sections:
        before = fix.count
        if part.title and name in (None, "title"):
            part.title = fix.name(part.title)
        if name in (None, "text"):
            correct_section_text(part, fix, taken)
        if fix.count > before:
            corrected.setdefault(part, []).append(_trace(erratum))
    if not fix.count:
        raise Stale(f"it is printed in no {name}" if name else "it is printed nowhere")


def _correct_section(part: Part, erratum: Erratum, taken: set[Entry]) -> None:
    if (
        erratum.printed is None
        or erratum.pin
        or erratum.part
        or erratum.field not in (None, "title", "text")
    ):
        raise Stale("only a section's title and text can be corrected")
    fix = _fix(erratum)
    if erratum.field == "title":
        part.title = fix.name(part.title or "") or part.title
    else:
        correct_section_text(part, fix, taken)
    fix.check()
