"""Choose among the rules that share a name."""

from collections import defaultdict
from collections.abc import Iterable

from ruledex.core.diagnostics import Diagnostic
from ruledex.mechanics.texts import Holder
from ruledex.mechanics.tokens import stems

_SHOWN = 3
_SHORTEST_CLUE = 4


class Homonyms:
    """The rules of one name, indexed so that a choice costs the same however many they are."""

    def __init__(self, bearers: list[Holder]) -> None:
        self._ids = [bearer.record["id"] for bearer in bearers]
        self._by_clue: dict[tuple[str, str], list[Holder]] = defaultdict(list)
        for bearer in bearers:
            category = set(stems(str(bearer.record.get("category") or "")))
            clues = [("word", word) for word in category if len(word) >= _SHORTEST_CLUE]
            clues += [("id", bearer.record["id"]), ("section", bearer.section)]
            for clue in (*clues, ("collection", bearer.collection)):
                self._by_clue[clue].append(bearer)

    def choose(self, source: Holder, nearby: list[str], sections: Iterable[str]) -> Holder | None:
        """The rule that a record means, by the first clue that leaves only one.

        `nearby` has the stems next to the name, and `sections` those of the other rules that
        the record names.
        """
        for kind, values in (
            ("word", nearby),
            ("id", [source.record["id"]]),
            ("section", [source.section]),
            ("section", sections),
            ("collection", [source.collection]),
        ):
            groups = [self._by_clue.get((kind, value), ()) for value in values]
            alone = {group[0].record["id"]: group[0] for group in groups if len(group) == 1}
            if len(alone) == 1:
                return alone.popitem()[1]
        return None

    def ambiguity(self, source: Holder, name: str) -> Diagnostic:
        ids = ", ".join(self._ids[:_SHOWN]) + (", …" if len(self._ids) > _SHOWN else "")
        return Diagnostic(
            "info",
            "ambiguous-reference",
            f'"{name}" may be any of {len(self._ids)} rules ({ids}), so it is not linked',
            "Print its category next to it, or rename one of the rules.",
            record=source.record["id"],
        )
