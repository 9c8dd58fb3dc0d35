"""What the words of a line say of its being page furniture: a page number, or an imprint."""

import re

from ruledex.core.language import in_any_language
from ruledex.core.words import flat

_DIGITS = re.compile(r"\d+")
_PAGE_WORD = "|".join(sorted(in_any_language("layout", "page")))
_OUT_OF = r"(?: ?(?:/|\w{2,3}) ?\d{1,4})?"
_ALONE = re.compile(rf"[-–—~•·|\[( ]*(?:(?:{_PAGE_WORD})\.? ?)?(\d{{1,4}}){_OUT_OF}[-–—~•·|\]) ]*")
_AT_END = re.compile(rf"\b(?:{_PAGE_WORD})\.? ?(\d{{1,4}}){_OUT_OF}[- ]*$")
_RIGHTS = "|".join(sorted(in_any_language("layout", "rights")))
_COPYRIGHT = re.compile(rf"©|\(c\) ?\d{{4}}|\bcc[ -]by\b|\b(?:{_RIGHTS})\b")
_ADDRESS_OR_DATE = re.compile(r"https?://|file:/|www\.|\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b|\b1 ?/ ?1$")
_LONGEST_IMPRINT = 200


def page_number(line: str) -> int | None:
    """The number of a line that is nothing else: `12`, `- 12 -`, `Page 12 sur 40`."""
    found = _ALONE.fullmatch(flat(line))
    return int(found[1]) if found else None


def named_page(line: str) -> tuple[str, int] | None:
    """The words and the number of a line such as `Bestiaire, page 2`."""
    found = _AT_END.search(flat(line))
    return (line[: found.start()], int(found[1])) if found else None


def without_numbers(line: str) -> str:
    """What stays the same in a running header from page to page."""
    return _DIGITS.sub("#", line)


def is_copyright(line: str) -> bool:
    """Whether a short text claims rights or names a licence."""
    return len(line) <= _LONGEST_IMPRINT and bool(_COPYRIGHT.search(flat(line)))


def is_imprint(line: str) -> bool:
    """Whether a line holds what printers put in a margin: rights, an address, a date, a page."""
    return is_copyright(line) or bool(_ADDRESS_OR_DATE.search(line) or named_page(line))
