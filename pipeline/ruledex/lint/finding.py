"""What a check reports, before it is given its line."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`record` may be a section's id. `printed` has the words to look for in its lines."""

    code: str
    message: str
    hint: str
    record: str
    printed: str = ""
