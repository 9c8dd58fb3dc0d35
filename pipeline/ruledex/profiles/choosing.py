"""Choose a sheet's profile: the one that is asked for, or the one that its content shows."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ruledex.core.diagnostics import Diagnostic, RuledexError
from ruledex.core.source import Source, StrPath, open_source
from ruledex.core.toml_files import TomlFile
from ruledex.core.words import flat
from ruledex.dataset.schema import GENERIC
from ruledex.entries.model import Part, placed_entries
from ruledex.profiles.loading import load_profile, open_profile
from ruledex.profiles.model import Profile

_BUILT_IN = Path(__file__).parent / "builtin"
# The built-in games' own sheets have one of their phrases in every 200 characters or so.
_MOST_CHARACTERS_A_PHRASE = 2000


class Choice(NamedTuple):
    profile: Profile
    reason: str
    warning: Diagnostic | None = None


def built_in_names() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


@cache
def _built_in_file(name: str) -> TomlFile:
    return open_profile(open_source(_BUILT_IN / f"{name}.toml"))


@cache
def built_in(name: str) -> Profile:
    return load_profile(_built_in_file(name))


def named_profile(name: StrPath, open_file: Callable[[str], Source | None]) -> Profile:
    """`generic`, a built-in profile, or the file that `open_file` finds."""
    name = os.fspath(name)
    if name == GENERIC:
        return Profile(GENERIC)
    if name in built_in_names():
        return built_in(name)
    source = open_file(name)
    if source is None:
        hint = (
            f"Give the path of a profile file, or one of {', '.join(built_in_names())}, {GENERIC}."
        )
        raise RuledexError("profile-missing", f"no profile is named «{name}»", hint)
    return load_profile(open_profile(source))


def recognise(text: str, root: Part) -> Choice:
    """The built-in profile whose phrases the sheet holds, if it also takes most of its entries."""
    text = flat(text)
    scores: dict[str, list[str]] = {}
    strong = []
    for name in built_in_names():
        table = _built_in_file(name).table["recognise"]
        uses = {phrase: _uses(text, flat(phrase)) for phrase in table["phrases"]}
        found = [phrase for phrase, count in uses.items() if count]
        is_strong, is_weak = (
            len(found) >= table["minimum"],
            len(found) >= max(2, table["minimum"] - 1),
        )
        # Any long book has a "doom" and a "struggle" somewhere, and any sheet may have two.
        is_dense = sum(uses.values()) * _MOST_CHARACTERS_A_PHRASE >= len(text)
        signs = is_strong + is_dense
        if is_weak and (signs == 2 or (signs == 1 and _fits(built_in(name), root))):
            scores[name] = found
            strong += [name] * is_strong
    if not scores:
        return Choice(Profile(GENERIC), "no built-in profile matches")
    if len(strong) > 1:
        return _fallback(f"it matches several profiles: {', '.join(strong)}", strong[0])
    name = strong[0] if strong else max(scores, key=lambda other: len(scores[other]))
    quoted = ", ".join(f"«{phrase}»" for phrase in scores[name][:4])
    if not strong:
        return _fallback(f"it is only a weak match for {name}: {quoted}", name)
    if not _fits(built_in(name), root):
        return _fallback(f"it has words of {name}, but not its layout", name)
    return Choice(built_in(name), f"the sheet holds {quoted}")


def _fits(profile: Profile, root: Part) -> bool:
    """Whether the profile takes more than half of the entries."""
    taken = [profile.collection_for(*placed) is not None for placed in placed_entries(root)]
    return sum(taken) * 2 > len(taken)


def _uses(text: str, phrase: str) -> int:
    """How many words start with the phrase. The look-behind comes last, for a fast search."""
    literal = re.escape(phrase)
    return len(re.findall(rf"{literal}(?<!\w{literal})", text))


def _fallback(reason: str, candidate: str) -> Choice:
    hint = f"Pass --profile {candidate} or --profile {GENERIC}, or set it in the settings file."
    warning = Diagnostic("warning", "profile-uncertain", f"read without a profile: {reason}", hint)
    return Choice(Profile(GENERIC), reason, warning)
