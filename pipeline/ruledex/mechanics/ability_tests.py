"""Tests of an ability, their targets, and levels of difficulty."""

from itertools import groupby

from ruledex.dataset.model import Json
from ruledex.mechanics.amounts import whole
from ruledex.mechanics.grammar import links, words
from ruledex.mechanics.lexicon import Match
from ruledex.mechanics.passage import Passage
from ruledex.mechanics.tokens import CLAUSE_ENDS, SENTENCE_ENDS, stem

_CLOSING = frozenset(")\n")
_LONGEST_FOCUS = 4
_Side = Match[dict[str, Json]]


def read_tests(passage: Passage) -> None:
    tokens = passage.tokens
    for ability in passage.vocabulary.abilities.scan(tokens):
        if ability.start in passage.taken:
            continue
        side = _side(passage, ability)
        if span := _with_test_word(passage, ability, side):
            _read_test(passage, side, *span)
    for target in passage.vocabulary.targets.scan(tokens):
        if target.start not in passage.taken and (keys := _target(passage, target.start)):
            passage.add("test", keys.start, keys.end, focuses=[], **keys.value)
            passage.take(keys.start, keys.end)


def read_difficulties(passage: Passage) -> None:
    tokens, scale = passage.tokens, passage.vocabulary.table.get("difficulty")
    if not scale:
        return
    letter, named = stem(scale["letter"]), words("difficulties")
    for at in tokens.places({letter, *named}.intersection(tokens.stems)):
        word = tokens.stems[at]
        if word in named and (found := _difficulty(passage, at)) and found.value <= scale["max"]:
            passage.add("difficulty", at, found.end, value=found.value)
            passage.take(at, found.end)
        if word != letter or tokens.gap(at + 1) or (not tokens.gap(at) and _is_count(passage, at)):
            continue
        level = whole(tokens.stems[at + 1])
        if level is not None and level <= scale["max"] and at not in passage.taken:
            passage.add("difficulty", at, at + 2, value=level)
            passage.take(at, at + 2)


def _difficulty(passage: Passage, word: int) -> Match[int] | None:
    """Reads "difficulté 2" and "une difficulté de 2". "La difficulté de 2" may be a change."""
    tokens = passage.tokens
    is_stated = tokens.stems[word - 1] in words("articles")
    at = tokens.skip(word + 1, words("of") if is_stated else frozenset(":"))
    level, after = whole(tokens.stems[at]), tokens.at(at + 1)
    is_alone = not after or after in CLAUSE_ENDS or after in links("and_or", "against")
    is_alone = is_alone and not (after == "d" and not tokens.gap(at + 1))
    if level is None or not is_alone or at in passage.taken:
        return None
    return Match(level, word, at + 1)


def _is_count(passage: Passage, letter: int) -> bool:
    return passage.tokens.stems[letter - 1].isdigit()


def _with_test_word(passage: Passage, ability: Match[str], side: _Side) -> tuple[int, int] | None:
    """The tokens that make a test of an ability; none where it is only named."""
    tokens = passage.tokens
    joints = words("of", "test_qualifiers", "within")
    before = tokens.skip_back(ability.start, joints) - 1
    if tokens.at(before).isdecimal() and (
        label := passage.vocabulary.targets.before(tokens, before)
    ):
        before = tokens.skip_back(label.start, joints) - 1
    if tokens.at(before) in words("tests"):
        return before, side.end
    if tokens.stems[side.end] in words("tests"):
        return side.start, side.end + 1
    is_skill = ability.value in passage.vocabulary.skills and tokens.printed[side.start].isupper()
    if is_skill and any(
        tokens.stems[at] in words("negations") for at in tokens.back(side.start, CLAUSE_ENDS)
    ):
        return None
    has_focus = side.value["focuses"] and passage.vocabulary.focuses.at(tokens, ability.end + 1)
    has_target = passage.vocabulary.targets.at(tokens, side.end)
    return (side.start, side.end) if is_skill or has_focus or has_target else None


def _read_test(passage: Passage, side: _Side, start: int, end: int) -> None:
    keys = dict(side.value)
    is_opposed = any(passage.tokens.stems[at] in words("against") for at in range(start, end))
    opponents = _opponents(passage, end, is_opposed)
    passage.close(side.start, opponents[-1].end if opponents else side.end)
    earlier = (_target(passage, at) for at in range(start, side.start))
    target = next(filter(None, earlier), None) or _target_after(passage, end)
    if target and not opponents:
        keys, end = keys | target.value, max(end, target.end)
        passage.take(target.start, target.end)
    # A choice of opposing abilities gives one test for each.
    for opponent in opponents:
        passage.add("test", start, opponent.end, **keys, against=opponent.value)
    if not opponents:
        passage.add("test", start, end, **keys)


def _side(passage: Passage, ability: Match[str]) -> _Side:
    """An ability with the focuses in the brackets after it."""
    tokens, focuses, end = passage.tokens, [], ability.end
    inside = list(tokens.forward(end + 1, _CLOSING)) if tokens.stems[end] == "(" else []
    if inside and tokens.stems[inside[-1] + 1] == ")":
        joints = words("and_or") | {",", "/"}
        parts = groupby(inside, key=lambda at: tokens.stems[at] in joints)
        focuses = [_focus(passage, list(part)) for is_joint, part in parts if not is_joint]
        focuses, end = (focuses, inside[-1] + 2) if all(focuses) else ([], end)
    return Match({"ability": ability.value, "focuses": focuses}, ability.start, end)


def _focus(passage: Passage, places: list[int]) -> str | None:
    """A focus as the vocabulary spells it, or as printed if it looks like a name."""
    tokens, start, end = passage.tokens, places[0], places[-1] + 1
    known = passage.vocabulary.focuses.at(tokens, start)
    if known and known.end == end:
        return known.value
    is_name = tokens.printed[start].istitle() and all(tokens.stems[at].isalpha() for at in places)
    return tokens.quote(start, end) if is_name and len(places) <= _LONGEST_FOCUS else None


def _opponents(passage: Passage, end: int, is_opposed: bool) -> list[_Side]:
    """The other side. Once a test is said to be opposed, "/" or "à" is enough to bring it in."""
    tokens, abilities = passage.tokens, passage.vocabulary.abilities
    at = tokens.skip(end, words("within", "test_qualifiers") - words("against") | {","})
    joint = tokens.stems[at]
    if joint not in words("against") and not (
        is_opposed and joint in {"/", *words("to", "facing")}
    ):
        return []
    at += tokens.stems[at + 1] == "."
    skipped = links("tests", "articles", "by")
    found: list[_Side] = []
    while len(found) < _LONGEST_FOCUS and (ability := abilities.after_any(tokens, at + 1, skipped)):
        found.append(_side(passage, ability))
        at = found[-1].end
        if tokens.stems[at] not in words("and_or"):
            break
    return found


def _target_after(passage: Passage, end: int) -> _Side | None:
    """The target printed just after a test, or under its label later in the sentence."""
    if target := _number_to_reach(passage, end, end, labelled=False):
        return target
    word = passage.tokens.skip(
        end, words("prepositions", "articles", "along", "within") | {",", "("}
    )
    is_named = passage.tokens.stems[word] in words("difficulties")
    # In a game with levels of difficulty, that number is a level.
    has_levels = "difficulty" in passage.vocabulary.table
    if is_named and not has_levels and (found := _difficulty(passage, word)):
        return Match({"target": found.value}, found.start, found.end)
    for at in passage.tokens.forward(end, SENTENCE_ENDS):
        if target := _target(passage, at):
            return target
        if passage.tokens.stems[at] in words("tests"):
            break
    return None


def _target(passage: Passage, at: int) -> _Side | None:
    tokens = passage.tokens
    if not (label := passage.vocabulary.targets.at(tokens, at)):
        return None
    number = tokens.skip(label.end, words("of", "auxiliaries") | {":", "="})
    return _number_to_reach(passage, at, number, labelled=True)


def _number_to_reach(passage: Passage, start: int, at: int, *, labelled: bool) -> _Side | None:
    tokens = passage.tokens
    number, after = whole(tokens.stems[at]), tokens.at(at + 1)
    if number is None or (after == "d" and not tokens.gap(at + 1)):
        return None
    if after in ("+", "-"):
        stat = passage.vocabulary.stats.after_any(tokens, at + 2, links()) if after == "+" else None
        keys = {"target_base": number, "target_stat": stat.value} if stat else None
        return Match(keys, start, stat.end) if keys and stat else None
    is_alone = not after or after in CLAUSE_ENDS
    return Match({"target": number}, start, at + 1) if labelled or is_alone else None
