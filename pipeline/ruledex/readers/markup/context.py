"""What the blocks of one document share while it is read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from ruledex.core.diagnostics import Diagnostic
from ruledex.document.grid import Tables
from ruledex.document.tree import Block, Furniture


@dataclass
class Context:
    """`preformatted` reads the text of a <pre>, given its lines. `classes` holds CSS rules."""

    preformatted: "Callable[[str, range, Context], list[Block]]"
    classes: dict[str, str] = field(default_factory=dict)
    furniture: list[Furniture] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    page: int | None = None
    tables: Tables = field(default_factory=Tables)
    boxes: Iterator[int] = field(default_factory=lambda: count(1))
