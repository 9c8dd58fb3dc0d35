"""Bonuses and penalties, and multiples of a stat."""

from ruledex.mechanics.amounts import TIMES, Amount, lone_number
from ruledex.mechanics.grammar import links, table, words
from ruledex.mechanics.lexicon import Match
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import CLAUSE_ENDS, SENTENCE_ENDS, Tokens
from ruledex.text.numerals import tidy

_CLOSING = frozenset(")")


def read_modifier(passage: Passage, amount: Amount) -> bool:
    """A signed number, "un malus de 2", or "la difficulté augmente de 1"."""
    tokens, start = passage.tokens, amount.start
    if amount.number is None:
        return False
    is_percent = tokens.stems[amount.end] == "%"
    end = amount.end + is_percent
    if amount.sign:
        values = [amount.sign * amount.number]
        end = _more_choices(passage, end, values)
        sign, stats = amount.sign, _stats_of(passage, start, end)
    elif tokens.stems[start - 1] in words("by", "of"):
        start, sign, stats = _worded(passage, start, end)
        values = [sign * amount.number]
    else:
        start, sign, stats = _gained(passage, start, end)
        values = [sign * amount.number]
    if not sign:
        return False
    if stats:
        start, end = min(start, stats[0].start), max(end, stats[-1].end)
    unit = "percent" if is_percent else None
    for stat in [found.value for found in stats] if stats else (None,):
        for value in values:
            passage.add("modifier", start, end, stat=stat, value=value, unit=unit)
    return True


def direction(word: str) -> int:
    """1 for a word that raises a value, -1 for one that lowers it."""
    return (word in words("raises", "bonuses")) - (word in words("lowers", "penalties"))


def _more_choices(passage: Passage, end: int, values: list[float]) -> int:
    """Add the "ou +2" of "+1 ou +2", which changes the same stat, and give its end."""
    tokens = passage.tokens
    joined = tokens.stems[end] in words("and_or") and tokens.at(end + 1) in ("+", "-")
    number = lone_number(tokens, end + 2) if joined else None
    if number is None or (tokens.at(end + 3) == "d" and not tokens.gap(end + 3)):
        return end
    stats = passage.vocabulary.stats
    if stats.before(tokens, end - 2) and stats.after_any(tokens, end + 3, links("carriers")):
        return end
    values.append(number if tokens.stems[end + 1] == "+" else -number)
    passage.take(end + 1, end + 3)
    return end + 3


def _stats_of(passage: Passage, start: int, end: int) -> list[Match[str]]:
    """What a signed number changes: the stat next to it, or else the only one in its sentence."""
    tokens, stats = passage.tokens, passage.vocabulary.stats
    if not stats:
        return []
    label_end = start - (tokens.stems[start - 1] == ":")
    if label_end != passage.modified and (before := stats.before(tokens, label_end)):
        return [before]
    is_changed_by = tokens.stems[start - 1] in words("by") and direction(tokens.at(start - 2))
    if after := _stats_after(passage, end):
        passage.modified = after[-1].end
        return after
    rest = "" if is_changed_by else tokens.stems[tokens.skip(end, links("carriers"))]
    if rest and rest not in CLAUSE_ENDS and rest not in words("until", "lasting", "per"):
        return []  # It applies to something that the vocabulary lacks.
    if before := stats.before_any(tokens, start, words("by", "raises", "lowers", "auxiliaries")):
        return [before]
    return _only_stat(passage, start, end, SENTENCE_ENDS)


def _stats_after(passage: Passage, end: int) -> list[Match[str]]:
    """The stats of "à ses jets d'attaque et de dégâts"."""
    tokens, stats = passage.tokens, passage.vocabulary.stats
    if tokens.stems[end] == "(":
        end = max(tokens.forward(end, _CLOSING)) + 2
    skipped = links("carriers", "points", "bonuses", "penalties")
    first = stats.after_any(tokens, end, skipped)
    if not first:
        return []
    joined = tokens.at(first.end) in words("and_or")
    if joined and tokens.at(first.end + 1) in words("prepositions"):
        second = stats.after_any(tokens, first.end + 1, skipped)
        if second and tokens.at(second.end) not in ("+", "-"):
            return [first, second]
    return [first]


def _only_stat(passage: Passage, start: int, end: int, stops: frozenset[str]) -> list[Match[str]]:
    tokens = passage.tokens
    first = min(tokens.back(start, stops), default=start)
    last = max(tokens.forward(end, stops), default=end)
    found: list[Match[str]] = []
    for stat in passage.vocabulary.stats.among(tokens, range(first, last + 1)):
        if not found or stat.start >= found[-1].end:
            found.append(stat)
    if len({stat.value for stat in found}) != 1:
        return []
    return [min(found, key=lambda stat: abs(stat.start - start))]


def _worded(passage: Passage, start: int, end: int) -> tuple[int, int, list[Match[str]]]:
    """For a number after "de": where its words start, their sign, and what they change."""
    tokens, stats = passage.tokens, passage.vocabulary.stats
    noun = tokens.skip_back(start - 1, words("more")) - 1
    if tokens.at(noun) in words("bonuses", "penalties"):
        return noun, direction(tokens.stems[noun]), _stats_of(passage, noun, end)
    if stat := stats.before(tokens, start - 1):
        noun = tokens.skip_back(stat.start, links("carriers")) - 1
        if tokens.at(noun) in words("bonuses", "penalties"):
            return noun, direction(tokens.stems[noun]), [stat]
    places = tokens.back(start, CLAUSE_ENDS) if stats else ()
    verb = next((at for at in places if tokens.stems[at] in words("raises", "lowers")), None)
    if verb is None:
        return start, 0, []
    if verb < start - 2:
        found = [stat] if (stat := stats.after_any(tokens, verb + 1, links())) else []
    elif stat := stats.before_any(tokens, verb, words("auxiliaries")):
        found = [stat]
    else:
        found = _stats_after(passage, end) or _only_stat(passage, verb, end, CLAUSE_ENDS)
    return verb, direction(tokens.stems[verb]) if found else 0, found


def _gained(passage: Passage, start: int, end: int) -> tuple[int, int, list[Match[str]]]:
    """The same for "gagne 2 en Force". In "gagne 2 attaques", the number only counts them."""
    tokens, stats = passage.tokens, passage.vocabulary.stats
    stat = stats.after_any(tokens, end, links("points", "carriers"))
    verb = table("changes").before(tokens, start) if stat else None
    is_counted = tokens.stems[end] not in words("points", "prepositions")
    if not stat or not verb or (is_counted and not tokens.printed[end].isupper()):
        return start, 0, []
    return verb.start, {"gain": 1, "lose": -1}.get(verb.value, 0), [stat]


def read_formulas(passage: Passage) -> None:
    tokens = passage.tokens
    fuller: dict[str, str] = {}
    for stat in passage.vocabulary.stats.scan(tokens):
        # After "coût en mana", "coût" alone is that same cost.
        opening, key = tokens.stems[stat.start], stat.value
        if stat.end > stat.start + 1:
            fuller[opening] = key
        else:
            key = fuller.get(opening, key)
        found = _factor_after(tokens, stat) or _factor_before(tokens, stat)
        if found and stat.start not in passage.taken:
            factor, start, end = found
            passage.add("formula", start, end, stat=key, factor=tidy(factor))
            passage.take(start, stat.start)
            passage.take(stat.end, end)


def _factor_after(tokens: Tokens, stat: Match[str]) -> Match[float] | None:
    """Reads "Vitesse / 2", "l'armure est divisée par 2", "divisez l'armure par 2"."""
    start, at = stat.start, tokens.skip(stat.end, words("auxiliaries"))
    operator = tokens.stems[at]
    if operator in words("by"):
        start = tokens.skip_back(start, links("carriers")) - 1
        operator = tokens.at(start)
    elif tokens.at(at + 1) in words("by"):
        at += 1
    number = lone_number(tokens, at + 1)
    if number and tokens.at(at + 2) != "d":
        if operator in ("/", "÷") or operator in words("divides"):
            return Match(1 / number, start, at + 2)
        if operator in TIMES or operator in words("multiplies"):
            return Match(number, start, at + 2)
    verb = tokens.skip(stat.end, words("auxiliaries"))
    if tokens.stems[verb] in words("lowers"):
        half = table("multiples").after_any(tokens, verb + 1, words("by"))
        return Match(0.5, stat.start, half.end) if half and half.value == "0.5" else None
    if verb > stat.end and (multiple := table("multiples").at(tokens, verb)):
        return Match(float(multiple.value), stat.start, multiple.end)
    return None


def _factor_before(tokens: Tokens, stat: Match[str]) -> Match[float] | None:
    """Reads "2 x Vitesse", "la moitié de sa Vitesse", "se déplacer de sa Vitesse"."""
    start = stat.start
    if tokens.stems[start - 1] in TIMES and (number := lone_number(tokens, start - 2)):
        return Match(number, start - 2, stat.end)
    owners = words("of", "definite", "determiners", "carriers")
    if multiple := table("multiples").before_any(tokens, start, owners):
        return Match(float(multiple.value), multiple.start, stat.end)
    verb = tokens.skip_back(start, owners | words("roughly")) - 1
    if tokens.at(verb) in words("measures") and tokens.stems[stat.end] not in ("+", "-"):
        return Match(1, verb, stat.end)
    return None
