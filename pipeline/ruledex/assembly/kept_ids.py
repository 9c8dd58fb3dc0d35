"""Replace the ids that a sheet alone gives by those that its file of ids keeps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ruledex.assembly.rules import Rule
from ruledex.core.diagnostics import DOUBT, Diagnostic, Position
from ruledex.dataset.model import Data, Json, all_records
from ruledex.identity.filing import file_ids
from ruledex.identity.keeping import Recognition, give_ids, recognise, updated
from ruledex.identity.ledger import Ledger
from ruledex.identity.traces import take_traces

_ID = re.compile(r"[\w-]+(?:/[\w-]+)+")


class Kept(NamedTuple):
    """`ids` has the final id for each one that the sheet alone gives. `ledger` is to be stored."""

    ids: dict[str, str]
    ledger: Ledger


def printed_ids(ledger: Ledger, uncorrected: Data) -> dict[str, str | None]:
    """The id that the sheet alone gives to each kept one, for errata; None if its rule is gone."""
    found = recognise(ledger.ids, take_traces(uncorrected)).ids
    printed: dict[str, str | None] = dict.fromkeys(ledger.ids)
    printed |= {kept: id_ for id_, kept in found.items()}
    # An erratum goes on addressing its rule after it has itself given that rule another id.
    return printed | {was: id_ for id_, kept in found.items() for was in ledger.ids[kept].errata}


def keep_ids(
    data: Data, ledger: Ledger, rules: list[Rule], sections: Mapping[str, dict[str, Json]]
) -> Kept:
    """Give the records and sections their kept ids, in place, before any reference is read.

    `sections` is their provenance, which has their errata.
    """
    traces = take_traces(data)
    found = recognise(ledger.ids, traces)
    pins = {rule.id: rule.pin for rule in rules if rule.pin}
    addresses = {rule.id: rule.addresses for rule in rules if rule.addresses}
    for id_, origin in sections.items():
        for erratum in origin.get("errata", ()):
            if erratum["key"] == "id":
                pins[id_], addresses[id_] = erratum["corrected"], {erratum["printed"]}
    ids = give_ids(traces, found.ids, pins, ledger.ids)
    new = Ledger(data["profile"], ids=updated(ledger.ids, traces, ids))
    for key, used in addresses.items():
        new.ids[ids[key]].errata = tuple(sorted(used - {ids[key]}))
    _note_doubts(ledger, new, found, {key: id_ for key, id_ in ids.items() if key not in pins})
    _rename(data, ids)
    file_ids(data, ledger, new)
    return Kept(ids, new)


def _note_doubts(old: Ledger, new: Ledger, found: Recognition, unpinned: dict[str, str]) -> None:
    """A doubt stays until it is settled, so that a second build says what the first did."""
    in_use = set(unpinned.values())
    for key, id_ in unpinned.items():
        doubt = found.doubts.get(key)
        if before := found.ids.get(key):
            # Another rule's pin may have taken its id.
            doubt = before if before != id_ else doubt or old.ids[before].doubt
        if doubt == id_ or doubt not in in_use:
            new.ids[id_].doubt = doubt


def _rename(data: Data, ids: Mapping[str, str]) -> None:
    for _, record in all_records(data):
        record["id"], record["section"] = ids[record["id"]], ids[record["section"]]
    for section in data["sections"]:
        section["id"], section["parent"] = ids[section["id"]], ids.get(section["parent"])
        section["records"] = [ids[id_] for id_ in section["records"]]


def renumbered(found: Diagnostic, ids: Mapping[str, str]) -> Diagnostic:
    """A finding that was made before the ids were final."""
    message = _ID.sub(lambda id_: ids.get(id_[0], id_[0]), found.message)
    return replace(found, message=message, record=ids.get(found.record or "", found.record))


def doubts(ledger: Ledger, positions: Mapping[str, Position], file: str) -> Iterator[Diagnostic]:
    """One for each id that may have gone to the wrong rule, with the pin that would settle it."""
    for id_, trace in ledger.ids.items():
        if not trace.doubt:
            continue
        if trace.doubt == id_:
            reason = f"«{trace.name}» was given the id {id_}, but may not be the rule that had it"
            case, pin = "If it is another rule", "a new pin"
        else:
            reason = f"«{trace.name}» was given the new id {id_}, but may be {trace.doubt}"
            case, pin = "If it is", f'pin = "{trace.doubt}"'
        hint = (
            f'{case}, add an erratum with id = "{id_}" and {pin}; '
            f'otherwise delete "doubt" from its line in {file}.'
        )
        yield Diagnostic("info", DOUBT, reason, hint, positions[id_], record=id_)
