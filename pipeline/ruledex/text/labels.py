"""Split a line that opens on a name or a label: `Name : text`, `**Name.** text`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ruledex.document.rich import BOLD, ITALIC, Rich
from ruledex.text.phrases import is_capitals, is_listed, is_sentence, without_brackets, word_count

Style = Literal["bold", "italic", "faced", "capitals", "dashed", "plain", "bare"]
EMPHASISED = ("bold", "italic", "faced")

_QUALIFIER = r"(?: ?(?:\([^()]{1,120}\)|\[[^\[\]]{1,60}\])){0,2}"
_AFTER_EMPHASIS = re.compile(rf"({_QUALIFIER})( ?:|\.(?= )| ?—| -(?= ))?")
_COLON = re.compile(
    r"([^:;()]{1,80}+(?:\([^()]{1,120}+\) ?){0,2}(?:\[[^\[\]]{1,60}+\] ?)?):(?!//|(?<=\d:)\d)"
)
_DASH_OR_STOP = re.compile(
    rf"([^:;,.()=]{{2,50}}?{_QUALIFIER})( - |- (?=[A-ZÀ-Ý])| ?— ?|\. | ?(?:[-=]>|→) ?| ?= ?)"
)
_BRACKETED = re.compile(r"([^:;,.()]{2,50}) \(([^()]{8,400})\)\.?")
_CAPITALS = re.compile(r"[A-ZÀ-ÝŒ][A-ZÀ-ÝŒ' -]{1,60}[A-ZÀ-ÝŒ](?= [A-ZÀ-ÝŒ][a-zà-ÿœ'])")
_BEFORE_VALUES = re.compile(r"[,;] [\dA-ZÀ-Ý]")
_INNER_STOP = re.compile(r"[a-zé]{3}[.!?] +\w")
_MOST_WORDS = 7


class Label(NamedTuple):
    """`name` keeps its qualifier. Without `sure`, it is a label only if its neighbours are."""

    name: Rich
    body: Rich
    style: Style
    sure: bool

    @property
    def runs_on(self) -> bool:
        """Emphasis that a sentence goes on from: a field's label at most, never a name."""
        return not self.sure and self.style in EMPHASISED and self.body.plain[:1].islower()


@lru_cache(maxsize=65536)  # several stages ask about the same line
def split_label(text: Rich, lenient: bool = False) -> Label | None:
    """The label that opens a line, if any. `lenient` lets it be a whole clause."""
    if (text.runs or len(text.faces) > 1) and (label := _emphasised(text, lenient)):
        other = _unemphasised(text, lenient) if label.runs_on else None
        # In `**Butin** rare (une perle)`, neither brackets nor a stop end a longer name.
        return other if other and (other.sure or other.style == "dashed") else label
    return _unemphasised(text, lenient)


def _unemphasised(text: Rich, lenient: bool) -> Label | None:
    plain = text.plain
    found = _COLON.match(plain) if ":" in plain[:330] else None
    if found and _can_name(name := found[1].rstrip(), lenient):
        body = text.cut(found.end())
        # A line that ends on its colon mostly announces a list.
        if body or word_count(name) <= 4:
            return Label(text.cut(0, found.end(1)), body, _case(name), bool(body))
    start = plain[:240]
    has_sign = (
        ". " in start[:54]
        or "- " in start
        or "—" in start
        or "=" in start
        or ">" in start
        or "→" in start
        or ")." in start
    )
    found = _DASH_OR_STOP.match(plain) if has_sign else None
    most = _MOST_WORDS if lenient and found and "." not in found[2] else 4
    if found and word_count(without_brackets(found[1])) <= most and _can_name(found[1], False):
        body = text.cut(found.end())
        sign = found[2].strip()
        is_text = word_count(body.plain) >= (3 if sign == "." else 2)
        is_text = is_text and not (sign == "." and body.plain[0].islower())
        if is_text or (sign == "=" and body):
            style = _case(found[1])
            sure = style == "capitals" and sign in "-—" and not body.plain.isupper()
            style = "dashed" if style == "plain" and sign not in ".=" else style
            return Label(text.cut(0, found.end(1)), body, style, sure)
    found = _CAPITALS.match(plain) if plain[:2].isupper() else None
    if found and word_count(found[0]) <= _MOST_WORDS:
        return Label(text.cut(0, found.end()), text.cut(found.end()), "capitals", sure=False)
    found = _BRACKETED.fullmatch(plain) if plain.endswith((")", ").")) else None
    if found and word_count(found[1]) <= 4 and word_count(found[2]) >= 3:
        name, body = text.cut(0, found.end(1)), text.cut(*found.span(2))
        return Label(name, body, "plain", sure=False) if _can_name(found[1], False) else None
    return None


def has_short_value(text: Rich) -> bool:
    """Whether the line reads as `Portée : 9 m`, rather than as a rule and its text."""
    label = split_label(text)
    return label is not None and label.sure and len(label.body.plain) < 40


def _opening(text: Rich) -> tuple[Style, int]:
    """What sets a line's first words apart from the rest, and their length; 0 if nothing does."""
    size = len(text.plain)
    bold, italic = text.lead(BOLD), text.lead(ITALIC)
    if 0 < bold < size:
        # In `***Name.*** **Hit** +4`, the change of slant ends the name.
        return "bold", italic if 0 < italic < bold and text.plain[italic - 1] in ".:" else bold
    if len(text.faces) > 1 and text.faces[0].start == 0 and text.faces[0].end > 1:
        first, main = text.faces[0], max(text.faces[1:], key=lambda part: part.end - part.start)
        if first.face != main.face and first.face.size >= 0.9 * main.face.size:
            return "faced", first.end
    return ("bold", bold) if bold else ("italic", italic)


def _emphasised(text: Rich, lenient: bool) -> Label | None:
    style, end = _opening(text)
    if not end:
        return None
    head = text.plain[:end]
    if ":" in head[:-1] and not _is_two_part_name(head, text.plain[end:]):
        return None  # the emphasis runs past the label, so the colon decides
    if text.plain.endswith((" -", " —")) and end >= len(text.plain) - 2:
        # The dash stands for no value.
        name_end, start, sure = len(text.plain) - 2, len(text.plain) - 2, False
    elif head.endswith((":", " -", "—")) or (head.endswith(".") and not head.endswith("...")):
        name_end, start, sure = end - 1, end, style != "italic" or head.endswith(":")
    else:
        after = _AFTER_EMPHASIS.match(text.plain, end)
        assert after  # every part of the pattern is optional
        name_end, start, sure = after.end(1), after.end(), bool(after[2])
        start += not sure and style == "bold" and bool(_BEFORE_VALUES.match(text.plain, start))
    name, body = text.cut(0, name_end), text.cut(start)
    if not body and not text.plain.endswith(":"):
        return None
    if not sure and text.plain[start : start + 1] != " " and not head.endswith("."):
        return None
    if not _can_name(name.plain, lenient, emphasised=True):
        return None
    return Label(name, body, style, sure and bool(body))


def _is_two_part_name(head: str, rest: str) -> bool:
    """`**Rencontre : passeur.** Il vous…`, as against `**Portée : 9 m.** Le sort…`."""
    label, _, name = head.partition(":")
    is_value = any(map(str.isdigit, name)) or is_listed(label, "field_labels")
    return head.endswith(".") and word_count(rest) > _MOST_WORDS and not is_value


def _can_name(name: str, lenient: bool, emphasised: bool = False) -> bool:
    core = without_brackets(name)
    if not (core[:1].isalpha() or any(map(str.isalpha, core))) or _INNER_STOP.search(core):
        return False
    if lenient:
        return True
    if emphasised or core.isupper():
        return word_count(core) <= _MOST_WORDS + 3 and not is_sentence(core)
    if core[0].islower():
        return word_count(core) <= 2 and "," not in core
    return word_count(core) <= _MOST_WORDS and ", " not in core and not is_sentence(core)


def _case(name: str) -> Style:
    return "capitals" if is_capitals(name) else "plain"
