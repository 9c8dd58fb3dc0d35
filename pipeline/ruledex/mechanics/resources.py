"""Points that are spent, gained or lost."""

from ruledex.mechanics.amounts import Amount, whole
from ruledex.mechanics.grammar import links, table, words
from ruledex.mechanics.lexicon import Match
from ruledex.mechanics.modifiers import direction
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import CLAUSE_ENDS, Tokens


def read_resource(passage: Passage, amount: Amount) -> bool:
    """An amount of points. Without a sign or a verb it is a threshold, and gives nothing."""
    tokens = passage.tokens
    pool = passage.vocabulary.resources.after_any(tokens, amount.end, words("points", "of"))
    if not pool:
        return False
    passage.take(pool.start, pool.end)
    if amount.number == 0 or _read_cost_change(passage, amount, pool):
        return True
    change = _spent_after(tokens, pool.end) or _verb_before(tokens, amount.start)
    if amount.sign:
        signed = "gain" if amount.sign > 0 else "lose"
        change = change if change and change.value == signed else Match(signed, *amount[:2])
    elif not change and tokens.stems[pool.end] in words("more"):
        change = Match("gain", pool.end, pool.end + 1)
    if change:
        start, end = min(change.start, amount.start), max(change.end, pool.end)
        keys = {"resource": pool.value, "change": change.value}
        passage.add("resource", start, end, **keys, amount=amount.number, dice=amount.dice)
    return True


def read_unmeasured_resources(passage: Passage) -> None:
    """Reads "Il perd des points de vie", once the points that have an amount are read."""
    tokens = passage.tokens
    skipped = links("points", "quantities", "costs", "articles") | table("multiples").openings
    for pool in passage.vocabulary.resources.scan(tokens):
        if pool.start in passage.taken or tokens.stems[pool.start - 1] in words("definite"):
            continue
        change = _spent_after(tokens, pool.end)
        change = change or table("changes").before_any(tokens, pool.start, skipped)
        if change:
            start, end = min(change.start, pool.start), max(change.end, pool.end)
            passage.add("resource", start, end, resource=pool.value, change=change.value)
        elif price := _price_after(tokens, pool):
            keys = {"resource": pool.value, "change": "spend", "amount": price.value}
            passage.add("resource", price.start, price.end, **keys)


def _read_cost_change(passage: Passage, amount: Amount, pool: Match[str]) -> bool:
    """In "le coût est réduit de 2 PM", nobody loses 2 points: it is a modifier of their cost."""
    tokens = passage.tokens
    clause = list(tokens.back(amount.start, CLAUSE_ENDS))
    cost = next((at for at in clause if tokens.stems[at] in words("costs")), None)
    if cost is None or amount.number is None:
        return False
    after = tokens.skip(pool.end, words("of"))
    trailing = (tokens.stems[after] in words("more")) - (tokens.stems[after] in words("less"))
    by = tokens.stems[amount.start - 1] in words("by")
    verb = direction(tokens.at(amount.start - 2)) if by else 0
    sign = verb or trailing or (amount.sign if cost == amount.start - 1 else 0)
    if sign:
        end = after + 1 if trailing else pool.end
        value = sign * amount.number
        passage.add("modifier", cost, end, stat=f"{pool.value}_cost", value=value)
    return bool(sign)


def _spent_after(tokens: Tokens, end: int) -> Match[str] | None:
    at = tokens.skip(end, words("auxiliaries"))
    return Match("spend", at, at + 1) if tokens.stems[at] in words("spent") else None


def _verb_before(tokens: Tokens, start: int) -> Match[str] | None:
    for at in tokens.back(start, CLAUSE_ENDS | words("negations", "conditions")):
        found = table("changes").at(tokens, at)
        if not found and tokens.stems[at] in words("costs"):
            found = Match("spend", at, at + 1)
        if found:
            return None if tokens.stems[at - 1] in words("negations") else found
    return None


def _price_after(tokens: Tokens, pool: Match[str]) -> Match[int] | None:
    """Reads "Le coût en mana est de 2"."""
    cost = tokens.skip_back(pool.start, words("prepositions", "points")) - 1
    at = tokens.skip(pool.end, words("auxiliaries", "of"))
    number = whole(tokens.stems[at])
    return Match(number, cost, at + 1) if number and tokens.at(cost) in words("costs") else None
