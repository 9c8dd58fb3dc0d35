"""Say a diagnostic, a repair or a profile's reason in the page's language.

The engine words them in English. A language's table in messages.toml pairs each English sentence
with its own, and `{}` stands for the words or numbers that vary.
"""

import re
from functools import cache
from typing import Any

from ruledex.core.language import phrases

_PLACE = re.compile(r"(?:.*, )?line \d+(?:, cell \d+)?")
_PLACE_WORD = re.compile(r"\b(?:page|line|cell)(?= \d)")
_QUOTED = re.compile(r'«[^«»]+»|"[^"]+"')


def page_words(language: str) -> dict[str, Any]:
    return phrases("review", language)


def quoted(message: str, *, with_marks: bool = False) -> str:
    """The first of the sheet's words that a message quotes."""
    found = _QUOTED.search(message)
    return (found[0] if with_marks else found[0][1:-1]) if found else ""


def translated(message: str, language: str) -> str | None:
    """A sentence of the engine in a language, or None if that language's table lacks it.

    `the sheet holds «Doom»` gives `la fiche contient «Doom»` in French.
    """
    sentences = _sentences(language)
    for pattern, own in sentences:
        if found := pattern.fullmatch(message):
            return own.format(*(_part(found, rank + 1, language) for rank in range(pattern.groups)))
    return None if sentences else message


def _part(found: re.Match[str], rank: int, language: str) -> str:
    """What varies is the sheet's own words, in quotes; or else a place, or another sentence."""
    part = found[rank]
    if found.string.endswith(("«", '"'), 0, found.start(rank)):
        return part
    if _PLACE.fullmatch(part):
        return _PLACE_WORD.sub(lambda word: page_words(language)[word[0]], part)
    return translated(part, language) or part


@cache
def _sentences(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile("(.*?)".join(map(re.escape, english.split("{}"))), re.DOTALL), _unbroken(own))
        for english, own in phrases("messages", language).items()
    ]


def _unbroken(french: str) -> str:
    return french.replace("« ", "«\u00a0").replace(" »", "\u00a0»")
