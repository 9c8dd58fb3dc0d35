"""Tell which rules are of one kind: those of one pattern, and the odd ones listed among them."""

from collections import Counter, defaultdict

from ruledex.layout.looks import Lettering
from ruledex.layout.measures import MOST, SEVERAL
from ruledex.layout.model import Node, Pattern


def find_kinds(root: Node) -> None:
    """Set `kin` on each rule to the pattern that stands for its kind, if it has one."""
    lists = [nodes for section in root.walk() for nodes in _lists(section)]
    leaders: dict[Pattern, Pattern] = {}

    def leader(pattern: Pattern) -> Pattern:
        while pattern in leaders:
            pattern = leaders[pattern]
        return pattern

    for nodes in lists:
        patterns = [p for p, _ in Counter(x.pattern for x in nodes if x.pattern).most_common()]
        for pattern in patterns[1:]:
            kin = (p for p in patterns[:SEVERAL] if _are_close(p, pattern))
            if (first := leader(next(kin, pattern))) is not leader(pattern):
                leaders[leader(pattern)] = first
    sizes = Counter(
        leader(x.pattern) for nodes in lists for x in nodes if x.pattern and x.pattern.usual
    )
    for nodes in lists:
        for node in nodes:
            kind = leader(node.pattern) if node.pattern else None
            node.kin = kind if kind and sizes[kind] >= SEVERAL else None
        usual, count = Counter(node.kin for node in nodes).most_common(1)[0]
        for node in nodes if count >= max(SEVERAL, MOST * len(nodes)) else ():
            node.kin = node.kin or usual


def _lists(section: Node) -> list[list[Node]]:
    """The rules of one section, by their look."""
    found: defaultdict[Lettering | None, list[Node]] = defaultdict(list)
    for node in section.children():
        if node.role == "name":
            found[node.look].append(node)
    return list(found.values())


def _are_close(one: Pattern, other: Pattern) -> bool:
    """Whether two patterns that are listed together share enough labels to be one kind."""
    shared = len(one.usual & other.usual)
    return shared > 0 and shared * 2 >= min(len(one.usual), len(other.usual))
