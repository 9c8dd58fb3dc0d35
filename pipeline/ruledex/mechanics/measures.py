"""Distances, durations, damage and range bands."""

from ruledex.dataset.mechanic_kinds import MOMENTS
from ruledex.mechanics.amounts import Amount
from ruledex.mechanics.grammar import links, table, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import Tokens

_LINE_END = frozenset("\n")
# "Une heure" is always a duration; "un tour", "un jour" and "une seconde" often are not.
_CLOCK_UNITS = ("minute", "hour")


def read_distance(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    if found := table("lengths").at(tokens, amount.end):
        unit, end = found.value, found.end
        is_elision = tokens.gap(end).startswith("'")
        is_surface = tokens.at(end) in words("areas") or _is_power(tokens, end)
        if is_elision or is_surface or (unit != "metre" and _is_article(tokens, amount)):
            return False
    elif _is_inch_mark(tokens, amount.end):
        unit, end = "inch", amount.end + 1
    else:
        return False
    passage.add("distance", amount.start, end, value=amount.number, dice=amount.dice, unit=unit)
    return True


def _is_power(tokens: Tokens, at: int) -> bool:
    """The 2 of "m2" or "m^2"."""
    return not tokens.gap(at) and tokens.at(at) in ("2", "3", "^")


def _is_article(tokens: Tokens, amount: Amount) -> bool:
    """Whether the amount is a word such as "un", which may count nothing."""
    return amount.dice is None and tokens.stems[amount.start] in words("articles")


def _is_inch_mark(tokens: Tokens, at: int) -> bool:
    if tokens.stems[at] != '"' or tokens.gap(at) or not tokens.stems[at - 1][0].isdigit():
        return False
    # After an opening quotation mark, it is the closing one.
    earlier = next((i for i in tokens.back(at, _LINE_END) if tokens.stems[i] == '"'), None)
    return earlier is None or not tokens.gap(earlier) or bool(tokens.gap(earlier + 1))


def read_time(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    unit = table("times").at(tokens, amount.end)
    if not unit:
        return False
    start = amount.start
    lead = tokens.skip_back(start, words("roughly", "definite", "plural_articles")) - 1
    lasts = tokens.at(lead) in words("lasting")
    if not lasts and unit.value not in _CLOCK_UNITS and _is_article(tokens, amount):
        return False
    kind = "interval" if tokens.at(lead) in words("every") else "duration"
    start = lead if lasts or kind == "interval" else start
    passage.add(kind, start, unit.end, amount=amount.number, dice=amount.dice, unit=unit.value)
    return True


def read_damage(passage: Passage, amount: Amount) -> bool:
    """Reads "2d6 de dégâts". A signed number of damage is a modifier."""
    tokens = passage.tokens
    at = tokens.skip(amount.end, words("points", "of", "more"))
    if tokens.stems[at] not in words("damage"):
        return False
    if (amount.sign and not amount.dice) or (at == amount.end and _is_article(tokens, amount)):
        return False
    passage.add("damage", amount.start, at + 1, amount=amount.number, dice=amount.dice)
    return True


def read_until(passage: Passage, lead: int) -> None:
    """Reads "Jusqu'à la fin de son prochain tour", from its first word."""
    tokens = passage.tokens
    word = tokens.stems[lead]
    small = links("within") - words("next")
    at = tokens.skip(lead + 1, small)
    edge = "start" if tokens.stems[at] in words("starts") else None
    edge = "end" if tokens.stems[at] in words("ends") else edge
    if edge:
        at = tokens.skip(at + 1, small)
    elif word in words("rest") and tokens.stems[lead + 1] in words("of"):
        edge = "end"
    elif word not in words("until"):
        return
    if tokens.at(at + 1) == "s" and tokens.gap(at + 1) == "'":
        at += 2  # the target's next turn
    is_next = tokens.at(at) in words("next")
    if not (period := table("periods").at(tokens, at + is_next)):
        return
    end = period.end
    if tokens.stems[end] in words("next"):
        is_next, end = True, end + 1
    until = f"{edge or 'start'}_of_{'next_' if is_next else ''}{period.value}"
    until = "scene_change" if until in ("end_of_scene", "start_of_next_scene") else until
    if until in MOMENTS:
        passage.add("duration", lead, end, until=until)


def read_game_durations(passage: Passage) -> None:
    for found in passage.vocabulary.durations.scan(passage.tokens):
        if found.start not in passage.taken:
            passage.add("duration", found.start, found.end, until=found.value)


def read_zones(passage: Passage) -> None:
    """A band named by one common word, such as "long", needs a capital or a preposition."""
    tokens = passage.tokens
    for zone, start, end in passage.vocabulary.zones.scan(tokens):
        printed = tokens.printed[start]
        has_capital = printed.isupper() or not (printed.islower() or tokens.opens_sentence(start))
        is_named = has_capital or end > start + 1 or tokens.stems[start - 1] in words("within")
        if is_named and start not in passage.taken:
            passage.add("zone", start, end, zone=zone)
