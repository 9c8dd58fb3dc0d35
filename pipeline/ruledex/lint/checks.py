"""Run every check on a compiled sheet, and give each finding its line."""

from collections.abc import Iterator

from ruledex.core.diagnostics import Diagnostic, Position
from ruledex.core.language import phrases
from ruledex.core.source import Source
from ruledex.core.words import flat
from ruledex.dataset.model import Data, Json
from ruledex.lint import structure
from ruledex.lint.finding import Finding
from ruledex.lint.hunspell import find_dictionary
from ruledex.lint.misprints import Speller, misprints
from ruledex.lint.usage import Usage
from ruledex.lint.variants import spelling_variants

NO_DICTIONARY = "no-dictionary"
MISPRINT = "likely-misprint"


def check(data: Data, provenance: Json, source: Source) -> Iterator[Diagnostic]:
    """Warnings about a sheet, after a notice if misprints cannot be looked for."""
    speller = _speller(data["language"])
    if not speller.languages:
        yield _no_dictionary(data["language"], source.name)
    lines = _lines(source, provenance["source"]["encoding"])
    for finding in (
        *structure.roll_tables(data),
        *structure.missing_notes(data),
        *structure.repeated_names(data),
        *_wording(Usage(data), speller),
    ):
        yield _placed(finding, provenance, lines, source.name)


def signs_of_misreading(data: Data, provenance: Json) -> list[Diagnostic]:
    """The findings that a lost or a merged row causes as often as the sheet's author does."""
    return [_placed(finding, provenance, [], "") for finding in structure.roll_tables(data)]


def _placed(finding: Finding, provenance: Json, lines: list[str], file: str) -> Diagnostic:
    code, message, hint, record, printed = finding
    entry = provenance["records"].get(record) or provenance["sections"][record]
    position = _position(entry, printed, lines)
    return Diagnostic("warning", code, message, hint, position, file, record)


def _speller(language: str) -> Speller:
    """A speller for the sheet's language and English; empty without the first's dictionary."""
    found = {code: find_dictionary(code) for code in dict.fromkeys([language, "en"])}
    return Speller({code: each.known for code, each in found.items() if each and found[language]})


def _wording(usage: Usage, speller: Speller) -> list[Finding]:
    """The misprints, and the words spelt in two ways that no misprint already explains."""
    slips = list(misprints(usage, speller)) if speller.languages else []
    settled = {flat(slip.printed) for slip in slips}
    return [v for v in spelling_variants(usage, speller) if flat(v.printed) not in settled] + slips


def _no_dictionary(language: str, file: str) -> Diagnostic:
    package = phrases("lint", language)["package"]
    message = f"misprints were not looked for: Hunspell has no dictionary for {language} here"
    hint = f"Install the program and a dictionary (on Debian: apt install hunspell {package})."
    return Diagnostic("info", NO_DICTIONARY, message, hint, file=file)


def _lines(source: Source, encoding: str | None) -> list[str]:
    """The lines of a text file; a binary one has none to search."""
    text = source.data.decode(encoding, "replace") if encoding else ""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _position(entry: Json, printed: str, lines: list[str]) -> Position | None:
    """The line of a record or a section that prints some words, or else its first."""
    places = [Position(**at) for at in (entry["position"], *entry.get("text", ())) if at]
    for place in places if printed else ():
        for number in range(place.line, min(place.end_line, len(lines)) + 1):
            if printed in lines[number - 1]:
                return place._replace(line=number, end_line=number)
    return places[0] if places else None
