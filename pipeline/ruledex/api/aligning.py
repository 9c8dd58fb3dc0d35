"""`align`: pair the rules of an original and its translation, and compare their numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from ruledex.api.datasets import Dataset
from ruledex.api.sides import open_side
from ruledex.api.versions import Reading, read_version
from ruledex.assembly.settings import Settings, find_settings
from ruledex.changes.rendering import wording_for
from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.language import LANGUAGES
from ruledex.core.source import Source, StrPath
from ruledex.core.words import slug
from ruledex.identity.pairs import Pairs
from ruledex.translations import report
from ruledex.translations.aligning import Pair, pair_rules
from ruledex.translations.rules import Rule, read_rules

# Unrelated games have a few rules alike, such as a sword or a fireball: up to this share of a
# short document's rules, and up to this number and this share of a long one's.
_ALIKE_IF_SHORT, _ALIKE, _ALIKE_IF_LONG = 0.25, 12, 0.1


@dataclass(frozen=True, slots=True)
class Alignment:
    """`pairs` are in the original's order.

    `unpaired` has the ids of the records without a sure pair, under "original" and "translation".
    """

    pairs: tuple[Pair, ...]
    unpaired: Mapping[str, tuple[str, ...]]
    diagnostics: tuple[Diagnostic, ...]
    _findings: report.Findings = field(repr=False, compare=False)

    @property
    def disagreements(self) -> tuple[Pair, ...]:
        """The pairs that have a number that differs."""
        return tuple(pair for pair in self.pairs if pair.differences)

    def render(
        self,
        format: Literal["text", "json"] = "text",
        *,
        language: str | None = None,
        color: bool = False,
    ) -> str:
        """The report, in the translation's language unless `language` is "fr" or "en"."""
        wording = wording_for(format, report.FORMATS, self._findings.language, language)
        if format == "json":
            return report.to_json(self._findings)
        return report.to_text(self._findings, wording, color)


def align(
    original: StrPath | Dataset,
    translation: StrPath | Dataset,
    *,
    settings: StrPath | None = None,
    book: bool = False,
) -> Alignment:
    """Check a translation between French and English. Each side is as in `diff`, but one sheet.

    `settings` replaces the translation's settings file. With `book`, a folder is one sheet.
    """
    (old_label, old), (label, new) = _read(original, None, book), _read(translation, settings, book)
    sides = read_rules(old.data), read_rules(new.data)
    known = Pairs()
    for reading, asked in ((new, settings), (old, None)):
        own = reading.compiled.settings if reading.compiled else None
        _add_settled(own or find_settings(Source(label, b""), asked), *sides, known)
    pairs = tuple(pair_rules(*sides, known))
    records = [[rule for rule in side if not (rule.is_section or rule.is_part)] for side in sides]
    size = min(map(len, records))
    if len(pairs) <= min(_ALIKE_IF_SHORT * size, _ALIKE + _ALIKE_IF_LONG * size):
        message = f"{old_label} and {label} have next to no rule in common"
        hint = "Check the paths; `ruledex extract` shows the rules that each one gives."
        raise RuledexError("different-games", message, hint)
    unpaired = {
        name: {rule.id: rule.name for rule in known.left(side)}
        for name, side in zip(report.SIDES, records, strict=True)
    }
    warnings = []
    if old.data["language"] == new.data["language"]:
        message = f"both sides are in the same language, {new.data['language']}"
        hint = "Use `ruledex diff` for two versions, or set `language` in a settings file."
        warnings.append(Diagnostic("warning", "same-language", message, hint, file=label))
    findings = report.Findings(pairs, unpaired, new.data["language"])
    ids = {side: tuple(names) for side, names in unpaired.items()}
    return Alignment(pairs, ids, tuple(warnings), findings)


def _read(spec: StrPath | Dataset, settings: StrPath | None, book: bool) -> tuple[str, Reading]:
    side = open_side(spec, book)
    if side.is_folder:
        hint = "Name one of the files in it, or add --book to read them all as one."
        raise RuledexError("file-unreadable", "this is a folder", hint, side.label)
    reading = read_version(side.files[""], None, settings)
    if (language := reading.data["language"]) not in LANGUAGES:
        message = f"its language is {language}, and only French and English are aligned"
        hint = "Correct `language` in its settings file if it is wrong."
        raise RuledexError("language-unknown", message, hint, side.label)
    return side.label, reading


def _add_settled(settings: Settings, old: list[Rule], new: list[Rule], pairs: Pairs) -> None:
    """The pairs of a settings file's `[[align]]` tables."""
    for table in settings.align:
        try:
            a, b = _find(table.original, old), _find(table.translation, new)
            if pairs.new_of.get(a) is not b and len(pairs.left((a, b))) < 2:
                raise LookupError("another table already pairs one of these rules")
        except LookupError as why:
            hint = "Give a rule's name, or its id if the name is repeated; or remove the table."
            raise RuledexError("stale-pair", str(why), hint, settings.file, table.line) from None
        pairs.add(a, b)


def _find(wanted: str, rules: list[Rule]) -> Rule:
    """By its id, else by its name; a record before a section or a part of the same name."""
    found = [rule for rule in rules if rule.id == wanted and not rule.is_part]
    named = [rule for rule in rules if rule.key == slug(wanted)]
    found = found or [rule for rule in named if not (rule.is_section or rule.is_part)] or named
    if len(found) > 1:
        raise LookupError(f"«{wanted}» may be {' or '.join(rule.id for rule in found[:3])}")
    if not found:
        closest = get_close_matches(wanted, [rule.name for rule in rules], 1)
        advice = "".join(f" (the closest is «{name}»)" for name in closest)
        raise LookupError(f"no rule is called «{wanted}»{advice}")
    return found[0]
