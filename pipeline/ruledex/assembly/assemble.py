"""The steps from entries to a dataset, in order."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ruledex.assembly.fitting import fit_entries
from ruledex.assembly.joining import join_descriptions
from ruledex.assembly.records import RecordMaker
from ruledex.assembly.rules import Rule, assign_ids, place, section_ids
from ruledex.assembly.sections import SectionMaker
from ruledex.assembly.settings import Settings
from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Data, Definition, Json, all_records
from ruledex.entries.model import Columns, Part, sole_heading
from ruledex.mechanics.annotate import annotate
from ruledex.profiles.fields import empty_value
from ruledex.profiles.model import Profile

if TYPE_CHECKING:
    from ruledex.identity.ledger import Ledger

Origins = dict[str, dict[str, Json]]


class Assembled(NamedTuple):
    data: Data
    records: Origins
    sections: Origins
    diagnostics: list[Diagnostic]
    # What the file of kept ids should now hold.
    ledger: "Ledger | None" = None
    # What each record was made from, by id.
    rules: Mapping[str, Rule] = {}


def assemble(
    root: Part, profile: Profile, settings: Settings, language: str, title: str | None
) -> Assembled:
    """`title` is the one that the file states, if any."""
    fit_entries(root, profile, language)
    join_descriptions(root, profile)
    rules = place(root, profile, language)
    diagnostics = assign_ids(rules, language)
    corrected: dict[Part, list[dict[str, Json]]] = {}
    if settings.errata:
        from ruledex.assembly.errata import apply_errata
        from ruledex.assembly.kept_ids import printed_ids

        kept = {}
        if settings.ledger and settings.ledger.ids:
            draft, _ = _draft(root, rules, profile, _empty(profile, settings, rules, language, ""))
            kept = printed_ids(settings.ledger, draft.data)
        corrected = apply_errata(settings, rules, section_ids(root, rules), kept)
        join_descriptions(root, profile)
        # A correction can change what a profile selects, or the type that a column agrees on.
        before = {rule.entry: rule for rule in rules}
        rules = [
            replace(before.get(rule.entry, rule), collection=rule.collection)
            for rule in place(root, profile, language)
        ]
        diagnostics = assign_ids(rules, language)
    heading = sole_heading(root)
    title = settings.title or profile.title or (heading.title if heading else None) or title
    done, ids = _draft(
        root, rules, profile, _empty(profile, settings, rules, language, title or "")
    )
    done = done._replace(diagnostics=diagnostics + done.diagnostics)
    for part, errata in corrected.items():
        done.sections[ids[part]]["errata"] = errata
    positions = {rule.id: rule.entry.position for rule in rules}
    positions |= {id_: part.position for part, id_ in ids.items()}
    if settings.ledger:
        done, positions = _with_kept_ids(done, positions, rules, settings.ledger, settings.ids_name)
    for finding in annotate(done.data, profile.vocabulary):
        done.diagnostics.append(replace(finding, position=positions.get(finding.record or "")))
    if not rules:
        hint = "Run `ruledex inspect` on it; docs/layouts.md lists the layouts that are read."
        done.diagnostics.append(Diagnostic("warning", "no-records", "no rule was found", hint))
    return done._replace(rules=dict(zip(done.records, rules, strict=True)))


def _draft(
    root: Part, rules: list[Rule], profile: Profile, empty: Data
) -> tuple[Assembled, dict[Part, str]]:
    """The records and sections, without their mechanics; and the id of each section."""
    done, ids = Assembled(empty, {}, {}, []), section_ids(root, rules)
    _add_records(done, rules, ids, sparse=not profile.collections)
    _add_sections(done, root, ids, SectionMaker(rules, profile, empty["language"]))
    _inherit(done.data, rules, ids)
    done.diagnostics.extend(replace(d, record=r.id) for r in rules for d in r.entry.doubts)
    done.diagnostics.extend(replace(d, record=id_) for p, id_ in ids.items() for d in p.doubts)
    return done, ids


def _with_kept_ids(
    done: Assembled, positions: dict[str, Position], rules: list[Rule], known: "Ledger", file: str
) -> tuple[Assembled, dict[str, Position]]:
    from ruledex.assembly.kept_ids import doubts, keep_ids, renumbered

    ids, ledger = keep_ids(done.data, known, rules, done.sections)
    positions = {ids[id_]: position for id_, position in positions.items()}
    records, sections = (
        {ids[id_]: origin for id_, origin in origins.items()}
        for origins in (done.records, done.sections)
    )
    diagnostics = [renumbered(found, ids) for found in done.diagnostics]
    diagnostics += doubts(ledger, positions, file)
    return Assembled(done.data, records, sections, diagnostics, ledger), positions


def _empty(
    profile: Profile, settings: Settings, rules: list[Rule], language: str, title: str
) -> Data:
    definitions = profile.definitions() or _inferred_definitions(rules)
    data: Data = {
        "format_version": FORMAT_VERSION,
        "profile": profile.name,
        "title": title,
        "language": language,
        "meta": {
            "authors": list(settings.authors),
            "edition": settings.edition,
            "licence": settings.licence,
        },
        "definitions": definitions,
        "sections": [],
        "collections": {key: [] for key in definitions if key != "sections"},
        "glossary": [],
    }
    if settings.foundry:
        data["foundry"] = settings.foundry
    return data


def _inferred_definitions(rules: list[Rule]) -> dict[str, Definition]:
    collections = dict.fromkeys(rule.collection for rule in rules)
    return {collection.key: collection.definition() for collection in collections}


def _add_records(done: Assembled, rules: list[Rule], ids: dict[Part, str], sparse: bool) -> None:
    maker = RecordMaker(done.data["language"], sparse)
    for rule in rules:
        record, done.records[rule.id] = maker.make(rule, ids[rule.path[-1]])
        done.data["collections"][rule.collection.key].append(record)
        definition = done.data["definitions"][rule.collection.key]
        if sparse and rule.entry.columns and "name_label" not in definition:
            _keep_column_order(definition, rule.entry.columns)
        _describe(definition, rule, record.get("category"))
    done.diagnostics.extend(maker.diagnostics)


def _keep_column_order(definition: Definition, columns: Columns) -> None:
    """Note the printed order of a table that does not open with its names and end with its text."""
    keys = {field["label"]: key for key, field in definition["fields"].items()}
    keys |= {columns.name_label: "name", columns.text_label: "text"}
    order = [keys[label] for label in columns.printed_order if label in keys]
    if columns.header and (order[:1] != ["name"] or "text" in order[:-1]):
        definition["columns"] = order


def _describe(definition: Definition, rule: Rule, category: str | None) -> None:
    """Add the labels that only the sheet knows: its columns', and a new category's."""
    columns = rule.entry.columns
    if columns and columns.header:
        definition.setdefault("name_label", columns.name_label)
        if columns.text_label:
            definition.setdefault("text_label", columns.text_label)
    if category and "values" in (field := definition["fields"]["category"]):
        from_heading = rule.collection.by_key["category"].source == "section"
        field["values"].setdefault(category, rule.section if from_heading else category)


def _add_sections(done: Assembled, root: Part, ids: dict[Part, str], maker: SectionMaker) -> None:
    for *above, part in root.walk():
        if part in ids:
            parent = next((ids[other] for other in reversed(above) if other.title), None)
            section, done.sections[ids[part]] = maker.make((*above, part), ids[part], parent)
            done.data["sections"].append(section)
    done.diagnostics.extend(maker.diagnostics)


def _inherit(data: Data, rules: list[Rule], ids: dict[Part, str]) -> None:
    """Give a record the values that it does not print, each from the nearest section that does."""
    heirs = {rule.id: rule for rule in rules if rule.collection.inherited}
    sections = {section["id"]: section for section in data["sections"]}
    for _, record in all_records(data) if heirs else ():
        if not (rule := heirs.get(record["id"])):
            continue
        around = [sections[ids[part]] for part in reversed(rule.path) if part in ids]
        for spec in rule.collection.inherited:
            if record.get(spec.key) in (None, []) and spec.key not in record.get("unparsed", ()):
                stated = (section[spec.key] for section in around if spec.key in section)
                record[spec.key] = deepcopy(next(stated, empty_value(spec)))
        # A record's fields come before its text.
        for key in ("text", "unparsed", "mechanics", "refs", "variants"):
            record |= {key: record.pop(key)} if key in record else {}
