"""Letters that OCR and typists put for digits: `ld6`, `3d1O`, `dio`, `2O`."""

import re

_AS_DIGITS = str.maketrans("lIi|!OoQSBZ", "11111000582")
_LIKE_DIGIT = "[0-9lIi|!OoQSBZ]"
_DICE = re.compile(
    rf"({_LIKE_DIGIT}{{0,2}})( ?[dD])({_LIKE_DIGIT}{{1,3}})( ?[+-] ?[0-9lIO]{{1,2}})?\b"
)
_USUAL_SIDES = frozenset(["2", "3", "4", "6", "8", "10", "12", "20", "100"])
# Fewer letters among numbers, where nothing else checks the result. A last `l` may be litres.
_NUMBER = re.compile(r"(?<![^\s+(/-])(?=[lIOo]{0,3}[0-9])[0-9lIOo]{2,6}(?<!l)(?!\w)")


def mend_dice(text: str) -> str:
    """`3d1O` gives `3d10`, and `dio` `d10`. A text that makes no usual die is left alone."""
    found = _DICE.match(text)
    if not found or found[3].translate(_AS_DIGITS) not in _USUAL_SIDES:
        return text
    return found[0].translate(_AS_DIGITS) + text[found.end() :]


def mend_digits(text: str) -> str:
    """`1O kg` gives `10 kg`, and `l2` `12`. A word without a digit is left alone."""
    return _NUMBER.sub(lambda found: found[0].translate(_AS_DIGITS), text)
