"""Turn the slots of a column's form into fields, each typed and named from what it holds."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from ruledex.core.language import phrases
from ruledex.core.words import flat
from ruledex.dataset.model import FieldType
from ruledex.profiles.choices import as_choice
from ruledex.profiles.forms import Form, Slot, counted_words, learn_form
from ruledex.profiles.model import FieldSpec
from ruledex.profiles.parsers import PARSERS
from ruledex.profiles.patterns import inferred_pattern
from ruledex.profiles.wording import NUMBERS
from ruledex.text.number_words import measure_units
from ruledex.text.numerals import VULGAR, Notation
from ruledex.text.phrases import is_blank, usual_length, without_brackets

# The share of a column's lines that must have one form. A subtitle keeps its own field whatever
# is read from it, so it needs fewer.
_OF_A_VALUE, _OF_A_SUBTITLE = 0.8, 0.6
_SAMPLE = 200
_MOST_NEW = 0.75  # the share of a slot's values that may be new, if it is to recur
_LONGEST_LINE = 14  # words outside brackets, for most lines
_FEWEST_WITH_WORDS = 3
_SHORTEST_WORD = 4  # letters, for a word that tells something alone
# A bracket is named by its first word where this share of them has it.
_SAME_OPENING = 0.7
_NUMERIC: tuple[FieldType, ...] = ("integer", "number", "roll", "dice")
_DIGITS = re.compile(rf"[\d dD.,/+{VULGAR}-]+")
_TIME_OR_DATE = re.compile(r"\d+(?::\d\d){1,2}|\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d")
_LABEL = re.compile(r"(?<![^\s])([A-ZÀ-Ý][^\W\d_]{1,20}(?:[ '][a-zà-ÿ]{1,14}){0,3}) ?: ")
_LONGEST_LABELLED = 5  # words, for most values
_LETTER = re.compile(r"[^\W\d_]{2}")

# The label that the document gives elsewhere to a column of these words, if any.
Namer = Callable[[list[str]], str | None]


def subtitle_fields(lines: list[str], notation: Notation, namer: Namer) -> list[FieldSpec]:
    """What `Évocation de niveau 3` holds: a `Type` and a `Niveau`. Keys are left to the caller."""
    form = _form(lines, _OF_A_SUBTITLE, notation) or Form([], "")
    counted = counted_words(_sample(lines))
    # Where each number has its word, a line may leave one out without shifting the others.
    if len(counted) > 1 and {flat(slot.word) for slot in form.slots} <= {
        "",
        *(flat(slot.word) for slot in counted),
    }:
        form = form._replace(slots=[*takewhile(lambda slot: not slot.word, form.slots), *counted])
    specs = _fields(form, lines, notation, namer)
    if any(spec.type in _NUMERIC for spec in specs):
        return specs
    # Words alone are values if something sets them apart from an epithet with a comma in it.
    is_marked = form.separator not in ("", ",") or any(slot.word for slot in form.slots)
    recur = any(_recurs(_printed(spec, lines)) for spec in specs)
    return specs if len(specs) > 1 and (recur or (is_marked and len(lines) > 1)) else []


def labelled_fields(lines: list[str], notation: Notation) -> list[FieldSpec]:
    """What `Durée : 2 tours. Coût : 5` holds, where most lines have these labels."""
    sample = _sample(lines)
    counts = Counter(label for line in sample for label in dict.fromkeys(_LABEL.findall(line)))
    least = max(_FEWEST_WITH_WORDS, _OF_A_SUBTITLE * len(sample))
    labels = [label for label, count in counts.items() if count >= least]
    others = "|".join(re.escape(label) for label, count in counts.items() if count > 1)
    specs = []
    for label in labels:
        source = rf"\b{re.escape(label)} ?: (?P<value>.+?)(?=[.;](?: |$)|,? (?:{others}) ?: |$)"
        spec = FieldSpec("", label, "text", pattern=inferred_pattern(source), notation=notation)
        printed = _printed(spec, lines)
        if printed and usual_length(printed) <= _LONGEST_LABELLED:
            number = _as_number(spec, printed, notation)
            specs.append(as_choice(spec, printed) if number is spec else number)
    return specs


def _recurs(printed: list[str]) -> bool:
    return bool(printed) and len(set(map(flat, printed))) <= _MOST_NEW * len(printed)


def _is_measure(printed: list[str]) -> bool:
    return sum(flat(text).rstrip(".") in measure_units() for text in printed) * 2 > len(printed)


def value_parts(lines: list[str], notation: Notation, namer: Namer) -> list[FieldSpec]:
    """What `22 (3d8+9)` holds: a `value` and its `dice`. Nothing unless the form is strict."""
    has_words = not all(
        _DIGITS.fullmatch(without_brackets(line)) for line in lines[:_FEWEST_WITH_WORDS]
    )
    is_few = has_words and len(lines) < _FEWEST_WITH_WORDS
    form = None if is_few else _form(lines, _OF_A_VALUE, notation)
    if not form or len(form.slots) < 2:
        return []
    specs = _fields(form, lines, notation, namer)
    outside = (spec for slot, spec in zip(form.slots, specs, strict=True) if not slot.in_brackets)
    own = [spec for spec in outside if spec.key != "unit" or not _is_measure(_printed(spec, lines))]
    # Free words beside a number make a phrase, unless a sign parts them: `A / 12 / B`.
    is_parted = form.separator not in ("", ",") and any(spec.type != "text" for spec in own)
    is_listing = form.separator == "," and all(spec.type == "enum" for spec in own)
    return (
        specs if is_parted or (all(spec.type != "text" for spec in own) and not is_listing) else []
    )


def quantity_parts(notation: Notation) -> list[FieldSpec]:
    """The parts of a quantity, for a column where other values stand among the quantities."""
    names = phrases("layout", notation.language)["names"]
    number, unit = NUMBERS[2], r"""[^\W\d_][^\d\n,;()]{0,30}|["'%°€$£]"""
    value = inferred_pattern(rf"\A(?P<value>{number}) ?(?:{unit})?$")
    return [
        FieldSpec("value", names["value"], "number", pattern=value, notation=notation),
        FieldSpec(
            "unit",
            names["unit"],
            "text",
            pattern=inferred_pattern(rf"\A{number} ?(?P<value>{unit})$"),
        ),
    ]


def _sample(lines: list[str]) -> list[str]:
    return lines[:: 1 + len(lines) // _SAMPLE]


def _form(lines: list[str], share: float, notation: Notation) -> Form | None:
    sample = _sample(lines)
    firsts = [line.partition("\n")[0] for line in sample]
    is_short = usual_length(map(without_brackets, firsts)) <= _LONGEST_LINE
    is_one_line = sum("\n" in line for line in sample) * 2 < len(sample)
    are_times = sum(map(bool, map(_TIME_OR_DATE.fullmatch, firsts))) * 2 > len(firsts)
    return (
        learn_form(firsts, share, notation) if is_short and is_one_line and not are_times else None
    )


def _printed(spec: FieldSpec, lines: list[str]) -> list[str]:
    """What a slot's pattern reads from each line in which it finds something."""
    found: list[str] = []
    for line, count in Counter(lines).items():
        match = spec.pattern.search(line) if spec.pattern else None
        if match and not is_blank(text := (match.groups["value"] or "").strip()):
            found += [text] * count
    return found


def _fields(form: Form, lines: list[str], notation: Notation, namer: Namer) -> list[FieldSpec]:
    specs: list[FieldSpec] = []
    for slot in form.slots:
        spec = FieldSpec("", "", "text", pattern=inferred_pattern(slot.pattern), notation=notation)
        printed = _printed(spec, lines)
        if slot.kind == "number":
            spec = _as_number(spec, printed, notation)
        else:
            spec = as_choice(spec, printed)
        if spec.type == "enum" and not (slot.in_brackets or form.separator):
            spec = _anywhere(spec, slot, form, lines)
        spec = _named(spec, slot, printed, notation.language, namer)
        # The words after a bare number are its unit, but not so after a roll: `2 po`, `1d6 feu`.
        if slot.after_number and spec.key == "type" and specs[-1].key == "value":
            spec = _plain(spec, "unit", notation.language)
        specs.append(spec)
    return specs


def _as_number(spec: FieldSpec, printed: list[str], notation: Notation) -> FieldSpec:
    distinct = set(printed)
    for kind in _NUMERIC if distinct else ():
        if all(PARSERS[kind](text, notation) is not None for text in distinct):
            signed = kind in ("integer", "number") and any(text[0] == "+" for text in distinct)
            return replace(spec, type=kind, signed=signed)
    return spec


def _anywhere(spec: FieldSpec, slot: Slot, form: Form, lines: list[str]) -> FieldSpec:
    """Also find a known word in a line of another form: the school of `Evocation cantrip`."""
    is_sole = sum(other.kind == "words" and not other.in_brackets for other in form.slots) == 1
    known = sorted(
        (flat(w) for w in spec.values if w.replace(" ", "").isalpha()), key=len, reverse=True
    )
    if not is_sole or not known or len(known[-1]) < _SHORTEST_WORD:
        return spec
    anywhere = rf"\A[^(\[\n]*?\b(?P<value>{'|'.join(known)})\b"
    wider = replace(spec, pattern=inferred_pattern(f"{slot.pattern}|{anywhere}"))
    return wider if len(_printed(wider, lines)) > len(_printed(spec, lines)) else spec


def _named(
    spec: FieldSpec, slot: Slot, printed: list[str], language: str, namer: Namer
) -> FieldSpec:
    """Name a slot by its fixed word, by a column of the same words, or else by what it is.

    Only the last kind has a key here, the same in every language as that of a quantity's `value`.
    """
    word = slot.word if _LETTER.search(slot.word) else ""
    if slot.kind == "words" and not word:
        word = namer(printed) or (_opening(printed) if slot.in_brackets else "")
    if word:
        return replace(spec, label=word[0].upper() + word[1:].rstrip("."))
    return _plain(spec, _plain_key(spec, slot, printed), language)


def _plain(spec: FieldSpec, key: str, language: str) -> FieldSpec:
    return replace(spec, key=key, label=phrases("layout", language)["names"][key])


def _opening(printed: list[str]) -> str:
    """The word that most brackets open with: the `harmonisation` of `harmonisation requise`."""
    firsts = Counter(text.split()[0].lower() for text in printed)
    for word, times in firsts.most_common(1):
        is_word = word.isalpha() and len(word) >= _SHORTEST_WORD
        if is_word and times >= max(2, _SAME_OPENING * len(printed)):
            return word
    return ""


def _plain_key(spec: FieldSpec, slot: Slot, printed: list[str]) -> str:
    if spec.type == "dice":
        return "dice"
    if slot.kind == "number":
        return "modifier" if spec.signed and slot.in_brackets else "value"
    if _is_measure(printed):
        return "unit"
    return "note" if slot.in_brackets else "type"
