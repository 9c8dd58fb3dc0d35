"""A spreadsheet's numbers and dates, as their format shows them.

Separators depend on the computer that opens the file, not on the file: decimals follow a point,
and thousands are not grouped.
"""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from openpyxl.styles.numbers import FORMAT_DATE_XLSX14

from ruledex.core.language import phrases

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\[\]]*\]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_FRACTION = re.compile(r"([#0?]+ +)?[#0?]+/([#0?]+|[1-9]\d{0,3})")
_UNIT = re.compile(r"([ymdhs])\1*|\[([hms])\2*\]")
_SECONDS = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}
_DIGITS = ("0", "#", "?")
_LONGEST_FORMAT = 255  # as in Excel
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


def show_number(number: float, code: str) -> str:
    if not abs(number) < 1e21:
        return str(number)
    tokens, signed = _section(number, code)
    size = Decimal(f"{abs(number):.15g}") * 100 ** tokens.count("%")
    places = [
        at for at, token in enumerate(tokens) if token in _DIGITS or token.lower() == "general"
    ]
    if not places:
        shown = "" if "@" in tokens else "".join(map(_literal, tokens)).strip()
        return shown or ("-" if number < 0 else "") + _general(size)
    first, last = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == ["."]
    if fraction := _FRACTION.match("".join(tokens[first:])):
        last = first + fraction.end()
        digits = _fraction(size, bool(fraction[1]), fraction[2])
    else:
        while tokens[last : last + 1] == [","]:  # a comma after the digits counts in thousands
            size, last = size / 1000, last + 1
        digits = _digits(size, tokens[first:last])
    scientific = any(token[:2].lower() in ("e+", "e-") for token in tokens)
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[last:]))
    sign = "-" if signed and number < 0 and (scientific or digits.strip("0.")) else ""
    return sign + (_general(size) if scientific else before + digits + after).strip()


def is_date(code: str) -> bool:
    return any(map(_unit, _sections(code)[0]))


def show_date(days: float, code: str, language: str, epoch: datetime) -> str:
    """A date or a time, from its number of days. `[h]:mm` counts past 24 hours: 1.5 is `36:00`."""
    names = phrases("office", language)
    tokens = _sections(names["short_date"] if code == FORMAT_DATE_XLSX14 else code)[0]
    try:
        seconds = round(abs(days) * _SECONDS["d"])
        moment = epoch + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return show_number(days, "General")
    units = list(filter(None, map(_unit, tokens)))
    twelve = any(token.lower() == "am/pm" for token in tokens)
    values = {"d": moment.day, "m": moment.month, "y": moment.year % 100, "s": moment.second}
    values["h"] = (moment.hour % 12 or 12) if twelve else moment.hour
    shown, seen = "-" * (days < 0), 0
    for token in tokens:
        unit, width = _unit(token), len(token)
        if not unit:
            shown += "AP"[moment.hour // 12] + "M" if token.lower() == "am/pm" else _literal(token)
            continue
        seen += 1
        if token[0] == "[":
            shown += f"{seconds // _SECONDS[unit]:0{width - 2}}"
        elif unit == "m" and ("h" in units[seen - 2 : seen - 1] or "s" in units[seen : seen + 1]):
            shown += f"{moment.minute:0{width}}"
        elif width > 2 and unit == "m":
            shown += names["months" if width > 3 else "short_months"][moment.month - 1]
        elif width > 2 and unit == "d":
            shown += names["days"][moment.weekday()][: None if width > 3 else 3]
        else:
            shown += str(moment.year) if unit == "y" and width > 2 else f"{values[unit]:0{width}}"
    return shown


def _unit(token: str) -> str:
    found = _UNIT.fullmatch(token.lower())
    return found[1] or found[2] if found else ""


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_FORMAT]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section(number: float, code: str) -> tuple[list[str], bool]:
    """The part of the format for this number, and whether a minus sign is still to be added."""
    sections = _sections(code)[:3]
    if not _CONDITION.search(code):
        index = 1 if number < 0 else 2 if number == 0 else 0
        return (sections[index], False) if index < len(sections) else (sections[0], True)
    for tokens in sections:
        test = _CONDITION.search("".join(tokens))
        bound = float(test[2]) if test else 0
        if not test or ("<" if number < bound else ">" if number > bound else "=") in test[1]:
            return tokens, "-" not in map(_literal, tokens)
    return [], True


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency as in [$€-40C]
        return token[2:-1].partition("-")[0] if token[1:2] == "$" else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _general(size: Decimal) -> str:
    return f"{size.normalize():f}"


def _digits(size: Decimal, tokens: list[str]) -> str:
    if any(token.lower() == "general" for token in tokens):
        return _general(size)
    point = tokens.index(".") if "." in tokens else len(tokens)
    decimals = [token for token in tokens[point:] if token in _DIGITS]
    rounded = size.quantize(Decimal(10) ** -len(decimals), context=_EXACT)
    whole, _, part = f"{rounded:f}".partition(".")
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    whole = whole.zfill(tokens[:point].count("0"))
    # Text between the digits, as in 0"d"0, keeps its place counted from the right.
    shown = ""
    for token in reversed(tokens[:point]):
        if token in _DIGITS:
            whole, shown = whole[:-1], whole[-1:] + shown
        elif _literal(token).strip(", \u00a0"):
            shown = _literal(token) + shown
    return whole + shown + (f".{part}" if part else "")


def _fraction(size: Decimal, mixed: bool, below: str) -> str:
    whole = int(size) if mixed else 0
    if below[0] in _DIGITS:
        top, bottom = (
            Fraction(size - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    else:
        top, bottom = round((size - whole) * int(below)), int(below)
    if mixed and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()
