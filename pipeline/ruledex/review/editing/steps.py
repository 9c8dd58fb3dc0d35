"""What the page can ask for, and the table that each request adds to the settings file."""

import re
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

from ruledex.core.diagnostics import Diagnostic, Position, RuledexError
from ruledex.core.words import flat, slug
from ruledex.document.tree import Block
from ruledex.review.editing.quoting import Quoter, chosen_words, covers
from ruledex.review.editing.toml_text import Table
from ruledex.review.items import Item
from ruledex.review.source import Printed, paragraphs
from ruledex.review.view import View
from ruledex.review.wording import page_words, quoted

_Found = TypeVar("_Found")
Rank = Annotated[int, Meta(ge=0)]
Role = Literal["name", "section", "subtitle", "field", "part", "text", "table", "header", "ignore"]
_OVER_A_PASSAGE = ("ignore", "text", "table")
_OF_A_COLLECTION = ("name", "header")


class Say(Struct, tag="say"):
    """Some words of a paragraph have a role. `through` is the last paragraph of a passage."""

    paragraph: Rank
    words: tuple[Rank, Rank]
    role: Role
    alike: bool = False
    through: Rank | None = None
    collection: str = ""


class Misprint(Struct, tag="misprint"):
    paragraph: Rank
    printed: str
    corrected: str
    everywhere: bool = False


class Accept(Struct, tag="accept"):
    """Follow the suggestion of a doubt."""

    finding: str


class Waive(Struct, tag="waive"):
    finding: str


class Rename(Struct, tag="rename"):
    collection: str
    name: str


class Remove(Struct, tag="remove"):
    key: Literal["layout", "errata", "waive"]
    index: Rank


Step = Say | Misprint | Accept | Waive | Rename | Remove


class NotOnPage(Exception):
    """A request names something that the page does not have."""


def required(found: _Found | None) -> _Found:
    if found is None:
        raise NotOnPage
    return found


def paragraph(view: View, number: int) -> Printed:
    return required(next(iter(view.original.transcript.printed[number : number + 1]), None))


class Addition(NamedTuple):
    key: str
    table: Table


def addition(
    step: Say | Misprint | Accept | Waive | Rename, view: View, quoter: Quoter
) -> Addition:
    match step:
        case Say():
            return Addition("layout", _said(step, view, quoter))
        case Misprint():
            return Addition("errata", _erratum(step, view))
        case Accept():
            return Addition("layout", _suggested(required(view.by_id.get(step.finding)), quoter))
        case Waive():
            return Addition("waive", _waiver(required(view.by_id.get(step.finding)), view))
        case Rename():
            return Addition("layout", _named_collection(step, view, quoter))


def owner_of(printed: Printed, view: View) -> Item | None:
    """The record, or else the section, that a paragraph went into."""
    at = printed.position
    near = [i for i in view.items if any(covers(place, at) for place, _ in i.places)]
    exact = [item for item in near if _holds(item.printed, at)]
    return next(iter(exact or near[::-1]), None)


def _said(step: Say, view: View, quoter: Quoter) -> Table:
    printed = paragraph(view, step.paragraph)
    at = chosen_words(printed.text, *step.words)
    table: Table = {"at": at, "is": step.role}
    if step.through is not None and step.role in _OVER_A_PASSAGE:
        table |= quoter.until(paragraph(view, step.through))
    elif step.alike:
        table["alike"] = True
    table |= quoter.place(at, printed.position, printed.text.plain)
    if step.collection.strip() and step.role in _OF_A_COLLECTION:
        table["collection"] = _collection_key(step.collection)
    return table


def _suggested(doubt: Item, quoter: Quoter) -> Table:
    at, role = required(doubt.suggestion)
    return {"at": at, "is": role, **quoter.place(at, doubt.places[0][0])}


def _named_collection(step: Rename, view: View, quoter: Quoter) -> Table:
    """The `[[layout]]` table that names a collection.

    It quotes the table's header, or else the middle record's name, since the first is often odd.
    """
    records = view.compiled.data["collections"][step.collection]
    middle = records[len(records) // 2]["id"]
    columns = view.compiled.assembled.rules[middle].entry.columns
    (position, at), role = view.by_id[middle].places[0], "name"
    if columns and columns.header:
        cells = paragraphs(block for cell in columns.header.cells for block in cell.blocks)
        if label := next(cells, None):
            position, at, role = label.position, label.text.plain, "header"
    key = _collection_key(step.name)
    return {"at": at, "is": role, **quoter.place(at, position), "collection": key}


def _collection_key(name: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", slug(name)))


def _erratum(step: Misprint, view: View) -> Table:
    reason = page_words(view.language)["edit"]["misprint_reason"]
    change = {"printed": step.printed, "corrected": step.corrected, "reason": reason}
    if step.everywhere:
        return change
    printed = paragraph(view, step.paragraph)
    if not (owner := owner_of(printed, view)) or not owner.record:
        message = f"«{step.printed}» is in no record or section here"
        raise RuledexError("stale-erratum", message, "Correct it everywhere instead.")
    if owner.kind == "section":
        is_title = step.printed in (owner.record["title"] or "")
        is_title &= owner.places[0][0].line == printed.position.line
        return {"id": owner.id, "field": "title" if is_title else "text", **change}
    # Errata address a record by the id that it had before any of them.
    address = min(view.compiled.assembled.rules[owner.id].addresses, default=owner.id)
    return {"id": address, "field": _field(step.printed, printed.position, owner, view), **change}


def _field(words: str, at: Position, owner: Item, view: View) -> str:
    """Which field of a record has some words; of several, the one printed at that place."""
    rule = view.compiled.assembled.rules[owner.id]
    entry, specs = rule.entry, rule.collection.by_key
    qualifier = next((key for key, spec in specs.items() if spec.source == "qualifier"), "name")
    opening = {"name": entry.name, "aliases": ", ".join(entry.aliases)}
    opening.setdefault(qualifier, entry.qualifier)
    named = [key for key, text in opening.items() if words in text]
    blocks = [*((value.label or "text", value.blocks) for value in entry.values)]
    blocks.append(("text", tuple(entry.body)))
    having = [
        (key, block)
        for key, own in blocks
        for block in paragraphs(own)
        if words in block.text.plain
    ]
    here = [key for key, block in having if _is_at(block.position, at)]
    is_name_first = at.cell is None and at.line == entry.position.line
    likely = [*named, *here] if is_name_first else [*here, *named]
    return next(iter([*likely, *(key for key, _ in having)]), "text")


def _waiver(item: Item, view: View) -> Table:
    """The waiver of one finding, by the sheet's words where they are enough, since ids change."""
    found = required(item.diagnostic)
    text = quoted(found.message, with_marks=True) or found.message
    table = {"code": found.code, "text": text}
    if found.record and any(_is_alike(other, found, text) for other in view.diagnostics):
        table["record"] = found.record
    return table | {"reason": page_words(view.language)["edit"]["waiver_reason"]}


def _is_alike(other: Diagnostic, found: Diagnostic, text: str) -> bool:
    return other is not found and other.code == found.code and flat(text) in flat(other.message)


def _holds(blocks: tuple[Block, ...], at: Position) -> bool:
    return any(_is_at(block.position, at) for block in paragraphs(blocks))


def _is_at(place: Position, at: Position) -> bool:
    return covers(place, at) and (None in (place.cell, at.cell) or place.cell == at.cell)
