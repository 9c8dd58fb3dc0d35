"""The shape that short texts share: their numbers, their fixed words and the words that vary."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ruledex.core.language import in_any_language
from ruledex.core.words import flat
from ruledex.text.number_words import measure_units
from ruledex.text.numerals import VULGAR

_NUMBER = rf"[+-]?(?:\d+(?:[ ,.]\d{{3}}(?!\d))*(?:[.,/]\d+)?[{VULGAR}]?|[{VULGAR}])"
_DICE = r"\d*d\d+(?: ?[+-] ?\d+)?"
_RANGE = r"\d+(?:-\d+|\+)?"
# From the plainest, so that a drafted profile has the simplest pattern that will do.
NUMBERS = (r"\d+", r"[+-]?\d+", _NUMBER, _DICE, _RANGE, f"(?:{_DICE}|{_RANGE}|{_NUMBER})")
_ORDINAL = f"(?:{'|'.join(sorted(in_any_language('numbers', 'ordinals'), reverse=True))})"
_TOKEN = re.compile(
    rf"(?P<number>(?<![^\W\d_]){_DICE}|\d+(?:-\d+|\+(?!\d))|(?:(?<!\w)|(?![+-])){_NUMBER})"
    rf"(?P<rank>{_ORDINAL}\b)?|[^\W\d_{VULGAR}]+(?:-[^\W\d_]+)*['.]?|[^\s-]|-(?![^\W\d_])"
)
_LONGEST, _LONGEST_LABEL = 16, 3  # tokens
# A word is fixed where this share of the texts has it.
_FIXED = 0.8
_FEWEST_TO_VARY = 3
_FEWEST_TO_CROSS = 8
# Two words are two values if they make this many times more pairs than either has spellings.
_CROSSED = 1.4


class Item(NamedTuple):
    """One piece of a shape. A pattern for it is `glue`, `pattern` and `suffix` in a row.

    Words that vary have no `pattern` of their own. `word` is the fixed word that names it.
    """

    kind: Literal["number", "words", "fixed"]
    pattern: str = ""
    word: str = ""
    glue: str = ""
    suffix: str = ""


Shape = tuple[Item, ...]
# The tokens of one stretch of words, or the one token of a number, as printed.
Run = tuple[str, ...]


class _Cut(NamedTuple):
    """A text as its runs. `kinds` has a `#` for each number and a `w` for the words between."""

    kinds: str
    runs: list[Run]
    is_ranked: bool


def segment_shape(texts: list[str], least: float, *, is_first: bool) -> Shape | None:
    """The shape of the commonest order of words and numbers, if `least` of the texts have it."""
    cuts = [cut for text in texts if (cut := _cut(text))]
    kinds, times = Counter(cut.kinds for cut in cuts).most_common(1)[0] if cuts else ("", 0)
    if not kinds or times < least:
        return None
    cuts = [cut for cut in cuts if cut.kinds == kinds]
    items: list[Item] = []
    for at, kind in enumerate(kinds):
        runs = [cut.runs[at] for cut in cuts]
        if kind == "#":
            suffix = f"{_ORDINAL}?" * any(cut.is_ranked for cut in cuts)
            items.append(Item("number", _number_pattern(runs), suffix=suffix))
        elif kinds == "w":
            items += _without_numbers(runs, is_first)
        else:
            items += _beside_numbers(
                runs, after=at > 0, before=at < len(kinds) - 1, opens=is_first and not at
            )
    return tuple(_named(_glued(items)))


def counted_word(text: str) -> str:
    """What texts of one number and a word or two have in common: `# hp` for `12 HP`."""
    cut = _cut(text)
    if not cut or cut.kinds not in ("#w", "w#") or max(map(len, cut.runs)) > _LONGEST_LABEL:
        return ""
    runs = zip(cut.kinds, cut.runs, strict=True)
    return flat(" ".join("#" if kind == "#" else " ".join(run) for kind, run in runs))


def _cut(text: str) -> _Cut | None:
    tokens = list(_TOKEN.finditer(flat(text))) if len(text) < 200 else []
    kinds, runs = "", list[Run]()
    for token in tokens:
        if token["number"]:
            kinds, runs = f"{kinds}#", [*runs, (token["number"],)]
        elif kinds.endswith("w"):
            runs[-1] += (text[slice(*token.span())],)
        else:
            kinds, runs = f"{kinds}w", [*runs, (text[slice(*token.span())],)]
    is_ranked = any(token["rank"] for token in tokens)
    return _Cut(kinds, runs, is_ranked) if 0 < len(tokens) <= _LONGEST else None


def _number_pattern(runs: list[Run]) -> str:
    printed = {run[0] for run in runs}
    fitting = (own for own in NUMBERS if all(re.fullmatch(own, text) for text in printed))
    return next(fitting, NUMBERS[-1])


def _common_start(runs: list[Run]) -> Run:
    """The tokens that most runs open with."""
    common: Run = ()
    least = _FIXED * len(runs)
    while longer := [run for run in runs if len(run) > len(common)]:
        token, times = Counter(flat(run[len(common)]) for run in longer).most_common(1)[0]
        if times < least:
            break
        runs = [run for run in longer if flat(run[len(common)]) == token]
        common += (runs[0][len(common)],)
    return common


def _is_link(token: str) -> bool:
    return flat(token).rstrip("'") in in_any_language("layout", "linking") | {"d", "l"}


def _fixed(tokens: Run) -> list[Item]:
    """An item for fixed tokens, if there are any. Its `word` is those that name something."""
    escaped = (re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", flat(token)) for token in tokens)
    named = [token for token in tokens if token[0].isalpha() and not _is_link(token)]
    return [Item("fixed", " ?".join(escaped), " ".join(named))] if tokens else []


def _beside_numbers(runs: list[Run], *, after: bool, before: bool, opens: bool) -> list[Item]:
    """Words `after` a number or `before` one. Those that touch it and do not vary are fixed.

    `opens` says that they are the first words of their line.
    """
    usual = Counter(map(len, runs)).most_common(1)[0][0]
    start = _common_start(runs) if after else ()
    if not before and len(start) == usual == 1 and flat(start[0]).rstrip(".") in measure_units():
        return [Item("words")]  # a unit is a value, though it may never vary
    end = _common_start([run[::-1] for run in runs])[::-1] if before else ()
    if all(len(run) > len(start) + len(end) for run in runs) or usual > max(len(start), len(end)):
        return [*_fixed(start), Item("words"), *_fixed(end)]
    # No word varies, as in a list of evocations alone. The one far from the number still could.
    tokens = max(start, end, key=len)
    link = next((at for at, token in enumerate(tokens) if at and _is_link(token)), 0)
    if link and opens and link < len(tokens) - 1:
        return [Item("words"), *_fixed(tokens[link:])]
    if not before and len(tokens) == 2 and all(t.isalpha() and not _is_link(t) for t in tokens):
        return [*_fixed(tokens[:1]), Item("words")]
    return _fixed(tokens)


def _without_numbers(runs: list[Run], is_first: bool) -> list[Item]:
    """Words alone: two values around `de taille`, after `Taille :` or side by side, or else one."""
    start = _common_start(runs)
    if ":" in start and len(runs) >= _FEWEST_TO_VARY:
        return [*_fixed(start[: start.index(":") + 1]), Item("words")]
    if middle := _common_middle(runs):
        return [Item("words"), *_fixed(middle), Item("words")]
    if is_first and _are_crossed(runs):
        return [Item("words", r"[^\s(\[]+"), Item("words")]
    return [Item("words")]


def _common_middle(runs: list[Run]) -> Run:
    """A linking word and the word after it, which most runs have between others that vary."""
    places = [
        (run[at : at + 2], run[at + 2 :])
        for run in runs
        for at in range(1, len(run) - 2)
        if _is_link(run[at]) and not _is_link(run[at + 1])
    ]
    counts = Counter(flat(" ".join(pair)) for pair, _ in places)
    for words, times in counts.most_common(1):
        own = [(pair, rest) for pair, rest in places if flat(" ".join(pair)) == words]
        if times >= max(_FIXED * len(runs), _FEWEST_TO_VARY):
            return own[0][0]
    return ()


def _are_crossed(runs: list[Run]) -> bool:
    """Whether first words and the rest combine freely, as in `Large beast`, `Small fiend`."""
    pairs = [(flat(run[0]), flat(" ".join(run[1:]))) for run in runs if len(run) > 1]
    pairs = [pair for pair in pairs if not _is_link(pair[1].partition(" ")[0])]
    if len(pairs) < max(_FEWEST_TO_CROSS, 0.9 * len(runs)):
        return False
    spellings = max(len(set(side)) for side in zip(*pairs, strict=True))
    return len(set(pairs)) >= _CROSSED * spellings and spellings * 2 <= len(pairs)


def _glued(items: list[Item]) -> list[Item]:
    """Two stretches of words have a space between them; a number may touch its neighbour."""
    done = items[:1]
    for before, item in pairwise(items):
        is_sign = "fixed" in (before.kind, item.kind) and not (before.word or item.word)
        is_loose = is_sign or "number" in (before.kind, item.kind) or before.pattern.endswith(":")
        is_loose = is_loose and not before.kind == item.kind == "number"
        hyphen = before.kind == "number" and item.kind != "number"
        done.append(item._replace(glue="[ -]?" if hyphen else " ?" if is_loose else " "))
    return done


def _named(items: list[Item]) -> Iterator[Item]:
    """Give each fixed word to the value that it announces: `niveau 3`, `3rd-level`, `450 XP`."""
    names: dict[int, str] = {}
    follows = items[0].kind == "number"
    for at, item in enumerate(items):
        if item.kind == "fixed" and item.word:
            is_unit = (
                at > 0 and items[at - 1].kind == "number" and (follows or at == len(items) - 1)
            )
            names.setdefault(at - 1 if is_unit else at + 1, item.word)
    for at, item in enumerate(items):
        yield item if item.kind == "fixed" else item._replace(word=names.get(at, ""))
