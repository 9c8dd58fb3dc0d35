"""Tell another spelling of a word from another word."""

from os.path import commonprefix

from rapidfuzz.distance import OSA

from ruledex.changes.senses import Grammar

# A letter more or less is a slip from this length on, a wrong letter later, and two slips later.
_SLIP, _WRONG_LETTER, _TWO_SLIPS = 4, 6, 9
_SHORTEST_ROOT = 4


def is_misspelt(one: str, other: str, known: Grammar) -> bool:
    """True for `poisson` and `poison`; false for `mage` and `rage`, or `armé` and `désarmé`."""
    short, long = sorted((one, other), key=len)
    if any(long == prefix + short for prefix in known.letters["negative_prefixes"]):
        return False
    distance = OSA.distance(short, long)
    if distance == 1 and (len(short) < len(long) or sorted(short) == sorted(long)):
        return len(long) >= _SLIP and (short[0] == long[0] or len(long) >= _WRONG_LETTER)
    if short[:-1] == long[:-1] and {short[-1], long[-1]} <= set(known.letters["silent"]):
        return len(short) >= _SLIP
    if distance == 1:
        return len(short) >= _WRONG_LETTER and short[0] == long[0]
    return distance == 2 and len(short) >= _TWO_SLIPS and short[:3] == long[:3]


def is_derived(one: str, other: str, known: Grammar) -> bool:
    """Whether they differ by their endings alone, as `déplace` and `déplacement` do."""
    shared = len(commonprefix([one, other]))  # noqa: RUF071 (words, not paths)
    tails = {"", *known.letters["endings"], *known.letters["suffixes"]}
    return any(
        all(word[size:] in tails or word[size:].rstrip("s") in tails for word in (one, other))
        for size in range(_SHORTEST_ROOT, shared + 1)
    )


def spells_out(short: str, tokens: list[str], fillers: set[str]) -> int:
    """How many of the first tokens an abbreviation stands for: 3 for `pv` and `points de vie`.

    Those of one word start like it: `dex` for `dextérité`, `dgt` for `dégâts`.
    """
    left = short
    for size, token in enumerate(tokens, 1):
        is_filler = token in fillers or not token.isalpha()
        if token[0] == left[0] and not (is_filler and len(left) == 1):
            left = left[1:]
        elif size == 1 or not is_filler:
            break
        if not left:
            return size
    letters = iter(tokens[0])
    inside = tokens[0][0] == short[0] and all(letter in letters for letter in short)
    return int(inside and len(tokens[0]) > len(short) + 1)
