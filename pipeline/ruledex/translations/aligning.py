"""Pair an original's rules with its translation's, and compare the numbers of each pair."""

from collections.abc import Iterator
from dataclasses import dataclass

from ruledex.identity.across_languages import match_translations
from ruledex.identity.pairs import Pairs
from ruledex.translations.differences import disagreements
from ruledex.translations.measures import Measure
from ruledex.translations.rules import Rule


@dataclass(frozen=True, slots=True)
class Difference:
    """A number as each version prints it. `part` names the entry or the row that has it."""

    original: str
    translation: str
    part: str | None = None


@dataclass(frozen=True, slots=True)
class Pair:
    """A rule and its translation. Where one is a part, its id is that of its record."""

    id: str
    name: str
    translation_id: str
    translation_name: str
    differences: tuple[Difference, ...]


def pair_rules(original: list[Rule], translation: list[Rule], pairs: Pairs) -> Iterator[Pair]:
    """Complete the `pairs` that are known. Two sections are listed only if they disagree."""
    match_translations(original, translation, pairs)
    for rule in original:
        if isinstance(other := pairs.new_of.get(rule), Rule) and not (
            rule.is_part and other.is_part
        ):
            # A row's differences are told once, with the rule whose table it is in.
            is_told = rule.owner and other.owner and pairs.new_of.get(rule.owner) is other.owner
            found = () if is_told else tuple(dict.fromkeys(_differences(rule, other, pairs)))
            if found or not (rule.is_section and other.is_section):
                yield Pair(rule.id, rule.name, other.id, other.name, found)


def _differences(rule: Rule, other: Rule, pairs: Pairs) -> Iterator[Difference]:
    """Part by part where the parts pair; the others are compared with the rest of the rule."""
    inner = Pairs()
    for part in rule.inner:
        if (paired := pairs.new_of.get(part)) in other.inner:
            inner.add(part, paired)
    if inner.left(rule.inner) and inner.left(other.inner):
        match_translations(rule.inner, other.inner, inner, as_whole=True)

    def rest(whole: Rule) -> list[Measure]:
        loose = (part for part in whole.inner if inner.left([part]) and pairs.left([part]))
        return [*whole.measures, *(measure for part in loose for measure in part.measures)]

    yield from (Difference(a.text, b.text) for a, b in disagreements(rest(rule), rest(other)))
    for part in rule.inner:
        if isinstance(translated := inner.new_of.get(part), Rule):
            found = disagreements(part.measures, translated.measures)
            yield from (Difference(a.text, b.text, part.name) for a, b in found)
