"""Limits well above real use. Past one, a sheet is refused at once with `limit-exceeded`."""

from ruledex.core.diagnostics import RuledexError

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000
XML_TAGS = 5_000_000
NESTING = 100
CELL_SPAN = 1_000
TABLE_CELLS = 2_000_000
PAGES = 2_000
PIXELS = 110_000_000
PATTERN_SECONDS = 1.0


def exceeded(what: str, limit: int, hint: str, line: int | None = None) -> RuledexError:
    return RuledexError("limit-exceeded", f"{what} is over the limit of {limit:,}", hint, line=line)
