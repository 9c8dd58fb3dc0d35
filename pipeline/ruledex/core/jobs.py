"""How many processes or threads the reading of one sheet may use."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_MOST: ContextVar[int | None] = ContextVar("jobs", default=None)


@contextmanager
def limited_to(jobs: int | None) -> Iterator[None]:
    """Set the limit for this thread. None leaves it to the number of cores."""
    token = _MOST.set(jobs)
    try:
        yield
    finally:
        _MOST.reset(token)


def allowed(wanted: int) -> int:
    """As many of the wanted workers as the limit leaves."""
    most = _MOST.get()
    return wanted if most is None else min(wanted, most)
