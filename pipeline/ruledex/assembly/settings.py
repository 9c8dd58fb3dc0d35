"""The settings file beside a sheet: its profile, credits, errata, waivers and exports."""

import os
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ruledex.core.diagnostics import WAIVED, Diagnostic
from ruledex.core.schemas import DRAFT, Schema, array, closed, strings, typed
from ruledex.core.source import STANDARD_INPUT, Source, StrPath, open_source
from ruledex.core.toml_files import TomlFile
from ruledex.core.version import FORMAT_VERSION
from ruledex.core.words import flat
from ruledex.dataset.export_mappings import module_schema
from ruledex.dataset.model import Json
from ruledex.document.spans import plain
from ruledex.identity import IDS_SUFFIX
from ruledex.layout.corrections.model import ROLES, Correction

if TYPE_CHECKING:
    from ruledex.identity.ledger import Ledger

# Letters of any script, digits, `-` and `_`.
_PAGE_RANGE = re.compile(r"(\d{1,5})(?: *[-–] *(\d{1,5}))?")
_ID_PART = "[^\\x00-\\x2c./:-@\\x5b-\\x5e`{-~]+"


@dataclass(frozen=True)
class Erratum:
    """Replaces `printed` by `corrected` in one field, or pins an id, or both.

    Without `id` it applies everywhere, and then to every field unless it names one.
    """

    reason: str
    line: int | None
    id: str | None = None
    field: str | None = None
    part: str | None = None
    printed: str | None = None
    corrected: str | None = None
    pin: str | None = None


@dataclass(frozen=True)
class Waiver:
    code: str
    reason: str
    record: str | None = None
    text: str | None = None
    line: int | None = None

    def covers(self, diagnostic: Diagnostic) -> bool:
        return (
            diagnostic.code == self.code
            and self.record in (None, diagnostic.record)
            and flat(self.text or "") in flat(diagnostic.message)
        )


@dataclass(frozen=True)
class Translated:
    """A rule and its translation, each by its name or its id."""

    original: str
    translation: str
    line: int | None = None


@dataclass(frozen=True)
class Settings:
    source: Source | None = None
    profile: str | None = None
    title: str | None = None
    language: str | None = None
    encoding: str | None = None
    pages: tuple[int, ...] | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    edition: str | None = None
    licence: str | None = None
    exports: tuple[str, ...] = ()
    foundry: dict[str, Json] | None = None
    layout: tuple[Correction, ...] = ()
    errata: tuple[Erratum, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    align: tuple[Translated, ...] = ()
    # With `keep_ids`: the name of the file of ids beside the settings, and what it holds.
    ids_name: str = ""
    ledger: "Ledger | None" = None

    def after_waivers(self, found: Diagnostic) -> Diagnostic:
        waiver = next((waiver for waiver in self.waivers if waiver.covers(found)), None)
        return replace(found, severity="info", hint=WAIVED + waiver.reason) if waiver else found

    def for_profile(self, asked: str | None) -> tuple["Settings", list[Diagnostic]]:
        """Without kept ids if another profile than theirs is asked for, which is only a trial."""
        if not (asked and self.ledger and self.ledger.ids) or asked == self.ledger.profile:
            return self, []
        message = (
            f"{self.ids_name} is left aside: its ids are for the profile {self.ledger.profile}"
        )
        hint = "To carry them over to this profile, name it in the settings file."
        return replace(self, ledger=None), [Diagnostic("info", "ids-not-kept", message, hint)]

    @property
    def file(self) -> str:
        return self.source.name if self.source else ""


def settings_name(sheet: Source) -> str:
    return sheet.stem + ".toml"


def find_settings(sheet: Source, asked: StrPath | None) -> Settings:
    """The file that is asked for, else the one beside the sheet; `none` asks for no file."""
    if asked is None:
        source = _beside(sheet)
    else:
        source = None if os.fspath(asked) == "none" else open_source(asked)
    if source is None:
        return Settings()
    # One file of settings may be asked for by many sheets, and each has its own ids.
    is_own = asked is None or sheet.name == STANDARD_INPUT
    return _load(source, (source if is_own else sheet).stem + IDS_SUFFIX)


def _beside(sheet: Source) -> Source | None:
    name = settings_name(sheet)
    found = sheet.beside(name)
    # In a git revision the sheet is named `REV:path`; on disk, a colon is part of its name.
    while found is None and ":" in name and not os.path.lexists(sheet.name):
        name = name.partition(":")[2]
        found = sheet.beside(name)
    return found


def _ledger(source: Source | None) -> "Ledger":
    from ruledex.identity.ledger import open_ledger  # slow to load, and most sheets keep no ids

    return open_ledger(source)


def _load(source: Source, ids_name: str) -> Settings:
    file = TomlFile(source, "invalid-settings", "Correct the file; see docs/settings.md.")
    file.check(settings_schema())
    table = file.table
    return Settings(
        source,
        **{key: table.get(key) for key in ("profile", "title", "language", "edition", "licence")},
        encoding=_encoding(file),
        pages=_pages(file),
        include=tuple(table.get("include", ())),
        exclude=tuple(table.get("exclude", ())),
        authors=tuple(table.get("authors", ())),
        exports=tuple(table.get("exports", ())),
        foundry=table.get("foundry"),
        layout=tuple(_correction(file, index) for index in range(len(table.get("layout", [])))),
        errata=tuple(_erratum(file, index) for index in range(len(table.get("errata", [])))),
        waivers=tuple(
            Waiver(**waiver, line=file.line_of(("waive", index)))
            for index, waiver in enumerate(table.get("waive", []))
        ),
        align=tuple(
            Translated(**pair, line=file.line_of(("align", index)))
            for index, pair in enumerate(table.get("align", []))
        ),
        ids_name=ids_name,
        ledger=_ledger(source.beside(ids_name)) if table.get("keep_ids") else None,
    )


def _encoding(file: TomlFile) -> str | None:
    name: str | None = file.table.get("encoding")
    try:
        b" ".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        raise file.error(("encoding",), "no encoding has this name; try `cp1252`") from None
    return name


def _pages(file: TomlFile) -> tuple[int, ...] | None:
    """`"3-5, 9"` and `["3-5", 9]` give 3, 4, 5 and 9."""
    stated = file.table.get("pages")
    if stated is None:
        return None
    pages: set[int] = set()
    for part in (",".join(map(str, stated)) if isinstance(stated, list) else str(stated)).split(
        ","
    ):
        found = _PAGE_RANGE.fullmatch(part.strip())
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 0 < first <= last:
            raise file.error(("pages",), f'"{part.strip()}" is no page, nor a range such as 12-40')
        pages.update(range(first, last + 1))
    return tuple(sorted(pages))


def _correction(file: TomlFile, index: int) -> Correction:
    place, table = ("layout", index), dict(file.table["layout"][index])
    role = table.pop("is")
    if "until" in table and (role not in ("ignore", "text", "table") or table.get("alike")):
        raise file.error((*place, "until"), "it goes with `ignore`, `text` or `table`, not `alike`")
    if "collection" in table and role not in ("name", "header"):
        raise file.error((*place, "collection"), "it goes with `name` or `header`")
    table |= {key: plain(table[key]).plain for key in ("at", "after", "until") if key in table}
    return Correction(**table, role=role, source=file.name, line=file.line_of(place))


def _layout_schema() -> Schema:
    def quote(description: str) -> Schema:
        return typed("string", description, pattern=r"\S")

    keys = {
        "at": quote("Printed words that open a line, a run or a cell."),
        "is": {"description": "What they are.", "enum": list(ROLES)},
        "alike": typed("boolean", "Whether this holds for every line set the same way."),
        "page": typed("integer", "Only on this page.", minimum=1),
        "file": typed("string", "Only in this file of a book."),
        "after": quote("Words printed earlier: the first place after them is meant."),
        "until": quote("The words before which `ignore`, `text` or `table` ends."),
        "collection": typed("string", "The collection's key.", pattern="^[a-z0-9]+(_[a-z0-9]+)*$"),
        "reason": typed("string", "Why, for those who read this later."),
    }
    return array("What some lines are.", closed("A layout correction.", keys, list(keys)[2:]))


def _erratum(file: TomlFile, index: int) -> Erratum:
    place, table = ("errata", index), file.table["errata"][index]
    if "corrected" not in table and ("pin" not in table or "field" in table):
        raise file.error(place, "an erratum needs `printed` and `corrected`, or `pin` alone")
    if "id" not in table and ("pin" in table or "part" in table or not table["printed"].strip()):
        raise file.error(place, "to pin, to name a part or to fill a blank, an erratum needs `id`")
    # The sheet's characters were cleaned when it was read, so a quote of it must be too.
    texts = {key: plain(table[key]).plain for key in ("printed", "corrected") if key in table}
    if texts and texts["printed"] == texts["corrected"]:
        raise file.error((*place, "corrected"), "it reads the same as `printed`")
    return Erratum(**table | texts, line=file.line_of(place))


def settings_schema() -> Schema:
    reason = typed("string", "Why, for those who read this later.", minLength=1)
    erratum = {
        "reason": reason,
        "id": typed("string", "The record or section, by its printed id. By default, all."),
        "part": typed("string", "The name of one of the record's named entries."),
        "field": typed(
            "string", "`text` (the default), `name`, `aliases`, `title` or a field's key."
        ),
        "printed": typed("string", "The words that are wrong."),
        "corrected": typed("string", "The words that replace them."),
        "pin": typed(
            "string",
            "The id that the record keeps; with `keep_ids`, the section too.",
            pattern=f"^{_ID_PART}(/{_ID_PART})+$",
            examples=["collection/category/name"],
        ),
    }
    correction = closed("A correction.", erratum, list(erratum)[1:])
    correction["dependentRequired"] = {"printed": ["corrected"], "corrected": ["printed"]}
    waiver = {
        "code": typed("string", "The finding's code."),
        "reason": reason,
        "record": typed("string", "Only findings about the record of this id."),
        "text": typed("string", "Only findings whose message holds this text."),
    }
    translated = {
        side: typed("string", f"The rule's name or id in the {side}.")
        for side in ("original", "translation")
    }
    keys = {
        "format_version": {"description": "The version of this format.", "const": FORMAT_VERSION},
        "profile": typed("string", "A built-in profile, 'generic', or a path from this file."),
        "title": typed("string", "The sheet's title."),
        "language": typed(
            "string", "The sheet's language.", pattern="^[a-z]{2,3}$", examples=["fr"]
        ),
        "encoding": typed("string", "How a text file's bytes are read.", examples=["cp1250"]),
        "pages": typed(
            ["string", "integer", "array"],
            "The pages to read of a PDF, from 1.",
            examples=["12-40, 55"],
        ),
        "book": typed("boolean", "Whether the folder of this name is one book."),
        "include": strings("Patterns of the only files to read in a book."),
        "exclude": strings("Patterns of the files to leave out of a book."),
        "authors": strings("Who wrote the sheet."),
        "edition": typed("string", "Which edition of the sheet this is."),
        "licence": typed("string", "The licence of the sheet's text."),
        "exports": strings("The exports that every build adds."),
        "foundry": module_schema(),
        "keep_ids": typed(
            "boolean", "Whether ids are kept in `<stem>.ids.json`, so that they last."
        ),
        "layout": _layout_schema(),
        "errata": array("Corrections to the sheet.", correction),
        "align": array("Rules that `align` must pair.", closed("A pair.", translated)),
        "waive": array("Findings to accept.", closed("A waiver.", waiver, ["record", "text"])),
    }
    settings = closed("The settings of one sheet.", keys, list(keys)[1:])
    return {"$schema": DRAFT, "title": "ruledex settings", **settings}
