"""Without a profile, say which entries make a collection, and what the document calls it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ruledex.core.words import slug
from ruledex.entries.model import Entry, Part, nearest_title, placed_entries, sole_heading
from ruledex.layout.measures import MOST, NEARLY_ALL
from ruledex.profiles.model import label_key
from ruledex.text.phrases import is_listed, is_title, without_brackets

Placed = tuple[Entry, tuple[Part, ...]]

_LONG_LIST, _LONG_CHAPTER = 12, 60  # rules
_FIGURES = re.compile(r"\d[dD]\d|\d\D+\d|^\W*\d+\W*$")


class Kind(NamedTuple):
    """`titles` are what to call the collection, best first."""

    members: list[Placed]
    titles: list[str]


def find_kinds(root: Part, names: dict[str, str]) -> list[Kind]:
    """A pattern is a kind, wherever it is printed; so are tables of one header.

    The other entries go by their top-level section. `names` are the language's words for what
    has no title.
    """
    title = sole_heading(root)
    placed = list(placed_entries(root))
    asked = {e.pattern: e.collection for e, _ in placed if e.collection and e.pattern}
    families: defaultdict[object, list[Placed]] = defaultdict(list)
    known: dict[object, object] = {}
    own: list[object] = []
    examples: defaultdict[object, set[tuple[str, object]]] = defaultdict(set)
    for entry, path in placed:
        key = entry.columns, entry.shape, entry.pattern, path[-1]
        if key not in known:
            known[key] = _family(entry, path, title)
        own.append(known[key])
        if entry.collection:
            examples[known[key]].add((entry.collection, entry.columns or entry))
    # A collection that is named on one entry or one table alone is that of its whole kind.
    renamed = {family: found.pop()[0] for family, found in examples.items() if len(found) == 1}
    own = _with_lists_apart(placed, own)
    for (entry, path), family in zip(placed, own, strict=True):
        name = entry.collection or asked.get(entry.pattern) or renamed.get(family)
        families[name or family].append((entry, path))
    sizes = Counter(_top_title(path, title) for entry, path in placed if not entry.columns)
    kinds = []
    for family, members in families.items():
        found = [family] if isinstance(family, str) else _titles(members, title, sizes, names)
        found[:0] = [family.title or ""] if isinstance(family, Part) else []
        usable = [
            name for name in found if name and slug(name) and not is_listed(name, "apparatus")
        ]
        kinds.append(Kind(members, usable or [names["rules"]]))
    return kinds


def _with_lists_apart(placed: list[Placed], families: list[object]) -> list[object]:
    """In a long chapter of prose, a list such as `Conditions` is a kind, which its title names."""
    sections: defaultdict[object, Counter[Part]] = defaultdict(Counter)
    for (entry, path), family in zip(placed, families, strict=True):
        if not entry.pattern and not entry.columns and entry.shape != "note":
            sections[family][path[-1]] += 1
    apart: set[tuple[object, Part]] = set()
    for family, sizes in sections.items():
        lists = [
            part for part, size in sizes.items() if size >= _LONG_LIST and _stem(part.title or "")
        ]
        listed = sum(sizes[part] for part in lists)
        if sizes.total() >= _LONG_CHAPTER and listed < NEARLY_ALL * sizes.total():
            apart.update((family, part) for part in lists)
    return [
        path[-1] if (family, path[-1]) in apart else family
        for (_, path), family in zip(placed, families, strict=True)
    ]


def _top_title(path: tuple[Part, ...], title: Part | None) -> str | None:
    """The outermost heading around an entry, the document's own title being the last resort."""
    return next((p.title for p in path if p.title and p is not title), nearest_title(path))


def _family(entry: Entry, path: tuple[Part, ...], title: Part | None) -> object:
    if entry.shape == "note":
        return ("note",)
    if columns := entry.columns:
        printed = (columns.name_label, columns.text_label, *columns.labels)
        labels = frozenset(map(label_key, printed))
        return label_key(columns.name_label), labels, None if columns.header else _table_title(path)
    return entry.pattern or (entry.shape == "card", slug(_top_title(path, title) or ""))


def _table_title(path: tuple[Part, ...]) -> str | None:
    return nearest_title(tuple(part for part in path if not part.is_group_row))


def _titles(
    members: list[Placed], title: Part | None, sizes: Counter[str | None], names: dict[str, str]
) -> list[str | None]:
    entry, path = members[0]
    if entry.shape == "note":
        return [names["notes"]]
    if entry.columns:
        label = entry.columns.name_label if entry.columns.header else ""
        is_mute = is_listed(label, "name_columns") or label.startswith(names["column"])
        found = [_shared_title(members, title, 1), None if is_mute else label, _table_title(path)]
        return [*(name for name in found if name and not _FIGURES.search(name)), names["table"]]
    tops = Counter(_top_title(other, title) for _, other in members)
    top, count = tops.most_common(1)[0]
    if not entry.pattern or (len(tops) == 1 and count >= NEARLY_ALL * sizes[top]):
        return [top, nearest_title(path)] if top else [_opener(members)]
    found = [_shared_title(members, title, MOST), *_shared_words(members, title)]
    found += [title.title if title else None, top]
    return [name for name in found if name and len(name) > 1]


def _opener(members: list[Placed]) -> str | None:
    """`Créatures`, where a title of the same level as a series' names comes right before them."""
    entry, path = members[0]
    items = path[-1].items
    before = items[items.index(entry) - 1] if entry.pattern and items[0] is not entry else None
    return (
        before.name
        if isinstance(before, Entry)
        else before.title
        if isinstance(before, Part)
        else None
    )


def _shared_title(members: list[Placed], title: Part | None, share: float) -> str | None:
    """The innermost heading that has this share of the entries under it."""
    counts = Counter(part for _, path in members for part in path)
    shared = [
        part
        for part, count in counts.items()
        if count >= share * len(members) and part is not title and not part.is_group_row
        if part.title or share == 1
    ]
    return shared[-1].title if shared else None


def _shared_words(members: list[Placed], title: Part | None) -> Iterator[str]:
    """`Monsters`, for entries under `Monsters (A)`, `Monsters (B)` and so on."""
    stems: Counter[str] = Counter()
    for _, path in members:
        titles = (part.title for part in path if part.title and part is not title)
        # Of two stems that are as frequent, the outer wins: a set would leave it to chance.
        stems.update(dict.fromkeys(filter(None, map(_stem, titles)), 1))
    yield from (stem for stem, count in stems.most_common(1) if count * 2 > len(members))


def _stem(title: str) -> str:
    words = [word for word in without_brackets(title).split() if word.isalpha() and len(word) > 1]
    return stem if is_title(stem := " ".join(words)) else ""
