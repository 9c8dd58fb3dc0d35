"""Join wrapped lines, mending the words that a line's end cut in two."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from ruledex.core.language import in_any_language
from ruledex.core.words import flat
from ruledex.document.rich import Rich, join

_CUT = re.compile(r"([^\W\d_]+)-$")
_CUT_RANGE = re.compile(r"\d-\d")
_START = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LONGEST_WORD = 40


class Joiner:
    """Tells `dépla-/cement` from `contre-/attaque`, first by how the document spells them."""

    def __init__(self, text: str | Callable[[], str]) -> None:
        """`text` is the whole document, or a function that gives it if a word is ever cut."""
        self._text = text

    @cached_property
    def _spellings(self) -> frozenset[str]:
        text = self._text if isinstance(self._text, str) else self._text()
        return frozenset(_WORD.findall(flat(text)))

    def join(self, lines: Iterable[Rich]) -> Rich:
        """The lines as one paragraph."""
        stretches: list[list[Rich]] = []  # the lines of a stretch meet without a space
        for line in lines:
            last = stretches[-1][-1] if stretches else None
            cut = _CUT.search(last.plain[-_LONGEST_WORD:]) if last else None
            if cut and line.plain.startswith("-"):  # some repeat the hyphen on the next line
                line = line.cut(1)
            rest = _START.match(line.plain)
            if last and _CUT_RANGE.fullmatch(last.plain[-2:] + line.plain[:1]):
                stretches[-1].append(line)
            elif last and cut and rest:
                if not self._keeps_hyphen(cut[1], rest[0]):
                    stretches[-1][-1] = last.cut(0, len(last.plain) - 1)
                stretches[-1].append(line)
            else:
                stretches.append([line])
        return join(join(stretch, "") for stretch in stretches)

    def _keeps_hyphen(self, start: str, rest: str) -> bool:
        if rest[0].isupper() and not start.isupper():
            return True
        start, rest = flat(start), flat(rest)
        if f"{start}-{rest}" in self._spellings:
            return True
        if start + rest in self._spellings:
            return False
        if (start + rest).startswith(tuple(in_any_language("layout", "solid"))):
            return False
        prefixes, suffixes = (in_any_language("layout", key) for key in ("prefixes", "suffixes"))
        return start in prefixes or rest in suffixes
