"""Distances, durations, damage and range bands."""

from ruledex.dataset.mechanic_kinds import MOMENTS
from ruledex.mechanics.amounts import Amount
from ruledex.mechanics.grammar import links, table, words
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import CLAUSE_ENDS, Tokens
from ruledex.text.numbers import length_mark

# "Une heure" is always a duration; "un tour", "un jour" and "une seconde" often are not.
_CLOCK_UNITS = ("minute", "hour")


def read_distance(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    if found := table("lengths").at(tokens, amount.end):
        unit, end = found.value, found.end
        is_elision = tokens.gap(end).startswith("'")
        end = max(end, amount.through)
        is_surface = tokens.at(end) in words("areas") or _is_power(tokens, end)
        if is_elision or is_surface or (unit != "metre" and amount.is_article):
            return False
    elif mark := _length_mark(tokens, amount):
        unit, end = mark
    else:
        return False
    if _is_one_amount(passage, amount):
        keys = {"value": amount.number, "dice": amount.dice, "unit": unit}
        passage.add("distance", amount.start, end, **keys)
    return True


def _length_mark(tokens: Tokens, amount: Amount) -> tuple[str, int] | None:
    """The unit of `6"`, `6'` or `5'6"`, and the token after it."""
    at = amount.end
    if tokens.stems[at][:1] not in ('"', "'") or tokens.gap(at):
        return None
    mark = length_mark(tokens.text, tokens.starts()[at])
    is_after_digits = tokens.stems[at - 1][-1].isnumeric()
    return (mark[0], max(at + 1, amount.through)) if mark and is_after_digits else None


def _is_power(tokens: Tokens, at: int) -> bool:
    """The 2 of "m2" or "m^2"."""
    return not tokens.gap(at) and tokens.at(at) in ("2", "3", "^")


def _is_one_amount(passage: Passage, amount: Amount) -> bool:
    """Not so the end of a range ("2 à 4 mètres", "entre 2 et 4 m"), nor a rate ("1/3 rounds")."""
    tokens, start = passage.tokens, amount.start
    if amount.number is None or amount.sign:
        return True
    if tokens.at(start + 1) == "/" and tokens.printed[amount.end].endswith("s"):
        return False
    link = tokens.at(start - 1)
    if link not in words("to", topic="numbers") and link not in words("and_or"):
        return True
    # The number before the link may be of several words.
    for at in reversed(list(tokens.back(start - 1, CLAUSE_ENDS))):
        first = tokens.number(at)
        if first and tokens.token_from(first.end) == start - 1 and not first.unit:
            before = tokens.at(at - 1)
            joins = link in words("to", topic="numbers") or before in words(
                "between", topic="numbers"
            )
            is_free = at not in passage.taken and before not in ("+", "-")
            return not (joins and is_free and (first.value or 0) < amount.number)
    return True


def read_time(passage: Passage, amount: Amount) -> bool:
    tokens = passage.tokens
    unit = table("times").at(tokens, amount.end)
    if not unit:
        return False
    start = amount.start
    if unit.value == "turn" and amount.is_measure and tokens.stems[start].isalpha():
        return True  # "Un demi-tour" faces the other way.
    lead = tokens.skip_back(start, words("roughly", "definite", "plural_articles")) - 1
    lasts = tokens.at(lead) in words("lasting")
    if not lasts and unit.value not in _CLOCK_UNITS and amount.is_article:
        return False
    kind = "interval" if tokens.at(lead) in words("every") else "duration"
    start = lead if lasts or kind == "interval" else start
    if _is_one_amount(passage, amount):
        end = max(unit.end, amount.through)
        passage.add(kind, start, end, amount=amount.number, dice=amount.dice, unit=unit.value)
    return True


def read_damage(passage: Passage, amount: Amount) -> bool:
    """Reads "2d6 de dégâts". A signed number of damage is a modifier."""
    tokens = passage.tokens
    at = tokens.skip(amount.end, words("points", "of", "more"))
    if tokens.stems[at] not in words("damage"):
        return False
    if (amount.sign and not amount.dice) or (at == amount.end and amount.is_article):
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
