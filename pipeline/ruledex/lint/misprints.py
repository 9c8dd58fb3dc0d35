"""Words that no dictionary has and that are one slip of the keyboard from a real word.

An unknown word is not enough: rule sheets are full of names, jargon and English keywords.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from ruledex.core.language import phrases
from ruledex.lint.finding import Finding
from ruledex.lint.usage import Usage

Known = Callable[[Collection[str]], set[str]]

_SHORTEST = 5
# Among shorter words, nearly any invented one is a letter away from a real one.
_SHORTEST_FOR_ANY_LETTER = 8
_SHORTEST_FOR_EXTRA_LETTER = 10
# A word printed in this many different texts is meant.
_DELIBERATE = 3


class Speller(NamedTuple):
    """For each language, the sheet's first: which words of a collection it has."""

    languages: dict[str, Known]

    def unknown(self, words: Iterable[str]) -> set[str]:
        """The words, given in lower case, that no language has."""
        left = set(words)
        for language, known in self.languages.items():
            regional = [("", ""), *phrases("lint", language)["regional"].items()]
            # With a capital, a dictionary takes both common words and proper names.
            forms = {w: {w.replace(*pair).capitalize() for pair in regional} for w in left}
            right = known(set().union(*forms.values()))
            left = {word for word in left if right.isdisjoint(forms[word])}
        return left


def misprints(usage: Usage, speller: Speller) -> Iterator[Finding]:
    suspects = sorted(speller.unknown(word for word in usage.uses if _is_rare(usage, word)))
    (language, known), *others = speller.languages.items()
    guesses = {word: list(_corrections(usage, word, language)) for word in suspects}
    real = known({guess for group in guesses.values() for guess in group})
    for _, known in others:
        # A keyword from another language: only the surest slips, in long words.
        long = [word for word in suspects if len(word) >= _SHORTEST_FOR_ANY_LETTER]
        real |= known({guess for word in long for guess in _doublings_and_swaps(word)})
    for word, group in guesses.items():
        if fits := [guess for guess in group if guess in real]:
            use = usage.uses[word][0]
            best = max(fits, key=usage.count)
            best = best.upper() if use.printed.isupper() else best
            best = best.capitalize() if use.printed.istitle() else best
            message = f'"{use.printed}" may be a misprint of "{best}"'
            hint = "Correct it in the sheet or with an erratum, or waive this if it is meant."
            yield Finding("likely-misprint", message, hint, use.record, use.printed)


def _is_rare(usage: Usage, word: str) -> bool:
    singular = word.removesuffix("s")
    count = usage.count(singular) + usage.count(f"{singular}s")
    return len(word) >= _SHORTEST and word.isalpha() and count < _DELIBERATE


def _corrections(usage: Usage, word: str, language: str) -> Iterator[str]:
    """What the word may be a slip for, the likeliest kinds of slip first."""
    use, alphabet = usage.uses[word][0], phrases("lint", language)
    is_proper = any(each.is_proper for each in usage.uses[word])
    if not use.printed.isupper():
        yield from _other_accents(word, alphabet["accents"], skip_first=use.printed.istitle())
    is_long = len(word) >= _SHORTEST_FOR_ANY_LETTER
    for guess in _doublings_and_swaps(word):
        if is_long or not is_proper or usage.count(guess):
            yield guess
    for guess in _one_letter_more_or_less(word, alphabet["letters"]):
        # A rare word is often a common one with a letter more.
        is_likely = is_long and (len(guess) > len(word) or len(word) >= _SHORTEST_FOR_EXTRA_LETTER)
        if (is_likely and not is_proper) or (usage.count(guess) and len(word) > _SHORTEST):
            yield guess


def _other_accents(word: str, families: list[str], *, skip_first: bool) -> Iterator[str]:
    for at in range(skip_first, len(word)):
        family = next((letters for letters in families if word[at] in letters), "")
        yield from (word[:at] + letter + word[at + 1 :] for letter in family if letter != word[at])


def _doublings_and_swaps(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        if word[at] == word[at + 1]:
            yield word[:at] + word[at + 1 :]
        else:
            yield word[:at] + word[at] + word[at:]
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _one_letter_more_or_less(word: str, letters: str) -> Iterator[str]:
    """Yield the word with one inner letter added or removed.

    Its ends are left alone, since a prefix or an ending makes a new word on purpose.
    """
    for at in range(2, len(word) - 1):
        yield word[:at] + word[at + 1 :]
        yield from (word[:at] + letter + word[at:] for letter in letters)
