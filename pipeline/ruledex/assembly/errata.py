"""Apply a settings file's errata to what is printed, before any value is read from it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from ruledex.assembly.rules import Rule
from ruledex.assembly.settings import Erratum, Settings
from ruledex.core.diagnostics import RuledexError
from ruledex.core.words import shorten
from ruledex.dataset.model import Json
from ruledex.document.rich import Mark, Rich, Run
from ruledex.document.tree import Block, Heading, Paragraph
from ruledex.entries.model import Blocks, Entry, Part, Value
from ruledex.layout.mending.walk import rewrite_runs
from ruledex.profiles.model import FieldSpec, label_key

_OWN_KEYS = ("name", "aliases", "text")
_DOUBLED_SPACE = re.compile(r" (?=[ ,.])")


class _Stale(Exception):
    """Why an erratum does not apply."""


def apply_errata(
    settings: Settings, rules: list[Rule], sections: dict[Part, str], kept: Mapping[str, str | None]
) -> dict[Part, list[dict[str, Json]]]:
    """Correct the rules and sections in place. Gives what was corrected in each section.

    `kept` has the id that the sheet alone gives to each kept id, or None if its rule is gone.
    """
    index = _Index(rules)
    taken = {rule.entry for rule in rules}
    parts = {id_: part for part, id_ in sections.items()}
    corrected: dict[Part, list[dict[str, Json]]] = {}
    pins: set[str] = set()
    for erratum in settings.errata:
        try:
            if (id_ := kept.get(erratum.id, erratum.id)) is None:
                raise _Stale("what had this id is no longer in the sheet")
            if part := parts.get(id_):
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
            else:
                raise _Stale(f"nothing has this id{_closest(erratum.id, [*index.by_id, *parts])}")
        except _Stale as why:
            message = f"the erratum for {erratum.id} («{erratum.reason}») no longer applies: {why}"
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
        if group in self._groups or id_.startswith("sections/"):
            return self.by_id.get(id_)
        namesakes = self._by_name[name]
        return namesakes[0] if group and len(namesakes) == 1 else None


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


def _pin(rule: Rule, erratum: Erratum, pins: set[str], former: Container[str]) -> None:
    """`former` has the keys of the collections that kept ids start with."""
    if erratum.pin is None:
        return
    if rule.pin:
        raise _Stale(f"another erratum already pins it as {rule.pin}")
    start = erratum.pin.partition("/")[0]
    _check_pin(erratum.pin, start if start in former else rule.collection.key, pins)
    rule.pin = erratum.pin
    rule.errata.append(_trace(erratum) | {"key": "id", "printed": rule.id, "corrected": rule.pin})


def _check_pin(pin: str, start: str, pins: set[str]) -> None:
    if not pin.startswith(f"{start}/"):
        raise _Stale(f"its pin must start with {start}/")
    if pin in pins:
        raise _Stale(f"another erratum already pins {pin}")
    pins.add(pin)


def _correct_rule(rule: Rule, erratum: Erratum) -> None:
    if erratum.printed is None:
        return
    fix = _Fix(erratum.printed, erratum.corrected or "")
    spec = None if erratum.field in _OWN_KEYS else _field(rule, erratum.field)
    if spec and spec.source == "section":
        rule.heading = fix.name(rule.section)
    else:
        # Correcting whichever copies have the misprint also settles copies that disagree.
        for entry in (rule.entry, *rule.entry.copies):
            if spec and spec.source == "label":
                _correct_value(entry, spec, fix)
            else:
                _correct_entry(entry, spec.source if spec else erratum.field, fix)
    fix.check()
    rule.errata.append(_trace(erratum) | {"key": spec.key if spec else erratum.field})


def _field(rule: Rule, name: str) -> FieldSpec:
    """A field by its key or, since keys change with the profile, by its label."""
    fields = rule.collection.by_key
    labelled = (spec for spec in fields.values() if label_key(spec.label) == label_key(name))
    spec = fields.get(name) or next(labelled, None)
    if spec is None:
        raise _Stale(f"the record has no field {name}, only {', '.join([*_OWN_KEYS, *fields])}")
    return spec


def _correct_entry(entry: Entry, source: str, fix: "_Fix") -> None:
    if source == "name":
        entry.name = fix.name(entry.name)
    elif source == "aliases":
        entry.aliases = fix.items(entry.aliases)
    elif source == "qualifier":
        entry.qualifier = fix.plain(entry.qualifier)
    elif source == "marks":
        entry.marks = fix.items(entry.marks)
    else:
        entry.body = list(fix.blocks(tuple(entry.body), entry))


def _correct_value(entry: Entry, spec: FieldSpec, fix: "_Fix") -> None:
    keys, columns = spec.column_keys, entry.columns
    if any(label_key(value.label) in keys for value in entry.values):
        entry.values = [
            Value(v.label, fix.blocks(v.blocks, entry)) if label_key(v.label) in keys else v
            for v in entry.values
        ]
    elif columns and label_key(columns.text_label) in keys:
        _correct_entry(entry, "text", fix)
    elif columns and label_key(columns.name_label) in keys:
        _correct_entry(entry, "name", fix)
    elif added := fix.blocks((), entry):
        entry.values = [*entry.values, Value((*spec.columns, spec.label)[0], added)]


def _correct_section(part: Part, erratum: Erratum, taken: set[Entry]) -> None:
    if erratum.printed is None or erratum.pin or erratum.field not in ("title", "text"):
        raise _Stale("only a section's title and text can be corrected")
    fix = _Fix(erratum.printed, erratum.corrected or "")
    if erratum.field == "title":
        part.title = fix.name(part.title or "") or part.title
    else:
        _correct_section_text(part, fix, taken)
    fix.check()


def _correct_section_text(part: Part, fix: "_Fix", taken: set[Entry]) -> None:
    has_text = any(not isinstance(item, Entry | Part) for item in part.items)
    items: list[Block | Entry | Part] = [] if has_text else [*fix.blocks((), part)]
    for item in part.items:
        if isinstance(item, Entry) and item not in taken:  # it is kept as the section's text
            for entry in (item, *item.copies):
                entry.printed = fix.blocks(entry.printed, entry)
        items += [item] if isinstance(item, Entry | Part) else fix.blocks((item,), part)
    part.items = items


def _whole_words(text: str) -> str:
    before = r"(?<!\w)(?<!\d[.,](?=\d))" if text[:1].isalnum() else ""
    after = r"(?!\w|(?<=\d)[.,]\d)" if text[-1:].isalnum() else ""
    return before + re.escape(text) + after


class _Fix:
    """Replaces whole words, so that `5` leaves `15` alone. An empty `printed` fills a blank."""

    def __init__(self, printed: str, corrected: str) -> None:
        # Where the correction only adds words, a place that already has them is passed over.
        right = f"{_whole_words(corrected)}|" if printed and printed in corrected else ""
        wrong = _whole_words(printed) if printed else r"\A\Z"
        self._pattern = re.compile(f"{right}(?P<wrong>{wrong})")
        self._printed, self._corrected = printed, corrected
        self._count = 0
        self._seen: list[str] = []

    def check(self) -> None:
        if self._count:
            return
        seen = shorten(" ".join(dict.fromkeys(self._seen)), 80)
        if not self._printed:
            raise _Stale(f"it fills a blank, but «{seen}» is printed")
        raise _Stale(f"«{self._printed}» is not there to correct in «{seen}»")

    def plain(self, text: str) -> str:
        return self._rich(Rich(text)).plain

    def name(self, text: str) -> str:
        fixed = self.plain(text)
        if text and not fixed:
            raise _Stale(f"it would leave nothing of «{text}»")
        return fixed

    def items(self, items: tuple[str, ...]) -> tuple[str, ...]:
        pieces = self.plain(", ".join(items)).split(",")
        return tuple(filter(None, map(str.strip, pieces)))

    def blocks(self, blocks: Blocks, owner: Entry | Part) -> Blocks:
        def rewrite(run: Iterable[Block]) -> Blocks:
            fixed = (
                b._replace(text=self._rich(b.text)) if isinstance(b, Paragraph | Heading) else b
                for b in run
            )
            return tuple(
                b for b in fixed if not isinstance(b, Paragraph) or b.text.plain or b.text.marks
            )

        blank = (Paragraph(Rich(""), owner.position),)
        return rewrite_runs(blocks or blank, rewrite, lambda _: True)

    def _rich(self, text: Rich) -> Rich:
        self._seen.append(text.plain)
        wrong = [found for found in self._pattern.finditer(text.plain) if found.lastgroup]
        self._count += len(wrong)
        for found in reversed(wrong):
            text = _splice(text, *found.span(), self._corrected)
        return text.delete(_DOUBLED_SPACE).cut(0) if wrong and not self._corrected else text


def _splice(text: Rich, start: int, end: int, new: str) -> Rich:
    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset, end) + len(new) - (end - start)

    runs = (Run(moved(run.start), moved(run.end), run.style) for run in text.runs)
    return Rich(
        text.plain[:start] + new + text.plain[end:],
        tuple(run for run in runs if run.start < run.end),
        tuple(Mark(moved(mark.offset), mark.label) for mark in text.marks),
    )
