"""Say a diagnostic, a repair or a profile's reason in the page's language.

The engine words them in English. A language's table in messages.toml pairs each English sentence
with its own, and `{}` stands for the words or numbers that vary.
"""

import re
from functools import cache
from typing import Any

from ruledex.core.language import phrases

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
            # A part may be a sentence too: `read without a profile: {}`.
            return own.format(*(translated(part, language) or part for part in found.groups()))
    return None if sentences else message


@cache
def _sentences(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile("(.+?)".join(map(re.escape, english.split("{}"))), re.DOTALL), own)
        for english, own in phrases("messages", language).items()
    ]
