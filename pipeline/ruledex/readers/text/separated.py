"""Split lines at a separator, telling a spreadsheet's quotes from inch marks.

The `csv` module cannot: after `Fronde;"` it swallows every line up to the next inch mark.
"""

import re
from collections import Counter
from collections.abc import Iterator

SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[;,\t ]*(?:\n|$)', re.IGNORECASE)

_SEPARATORS = "\t;|,"  # On a tie, the first wins: commas are also decimal marks.
_QUOTED = re.compile(r' *+=?"((?:[^"]++|"")*+)" *+')
_BARE_NUMBER = re.compile(r"[-+\d.,]*")


def records(text: str, separator: str, *, in_prose: bool = False) -> Iterator[list[str]]:
    """The cells of each row. A row takes one more line for each line break in its cells.

    `in_prose` is for text with tabs, where quotes stay unless they are clearly quoting.
    """
    at = 0
    while at <= len(text):
        end = _line_end(text, at)
        line = text[at:end]
        cells = line.split(separator)
        if '"' in line and any(cell.lstrip(" =").startswith('"') for cell in cells):
            unquoted, stop, clearly = _quoted_row(text, at, separator)
            if not in_prose or (clearly and len(unquoted) > 1):
                cells, end = unquoted, stop
        yield cells
        at = end + 1


def guess_separator(sample: str, *, expected: bool) -> str | None:
    """The separator of a file that is one table, or None for any other text.

    Unless the file's name made a table `expected`, its rows must be very regular.
    """
    if stated := SEPARATOR_LINE.match(sample):
        return stated[1]
    candidates = [sign for sign in (_SEPARATORS if expected else ";,") if sign in sample]
    if "<p>" in sample and "\t" in sample:
        return None
    scores = {sign: _regularity(sample, sign, expected) for sign in candidates}
    best = max(candidates, key=scores.__getitem__, default=None)
    if best is None or scores[best] < (0.5 if expected else 0.85):
        return None
    return best if expected or sample.count("\t") < sample.count("\n") / 2 else None


def _regularity(sample: str, separator: str, expected: bool) -> float:
    """From 0 to 1: how many rows have the separator, and how many have it equally often."""
    rows = [row for row in records(sample, separator) if len(row) > 1 or row[0].strip()]
    split = [row for row in rows if len(row) > 1]
    if len(split) < (1 if expected else 3):
        return 0
    usual = Counter(map(len, split)).most_common(1)[0][1]
    later_cells = [cell for row in split for cell in row[1:]]
    # In a sentence, a space follows the comma.
    spaced = sum(cell.startswith(" ") for cell in later_cells) > len(later_cells) / 2
    if separator == "|" and re.search(r"^\|? ?:?--", sample, re.MULTILINE):
        return 0
    if separator == "\t" and len(split) < 0.6 * len(rows):
        return 0
    if separator in ",;" and spaced and not (expected and usual >= 0.7 * len(rows)):
        return 0
    if not expected and separator == "," and any(len(cell.split()) > 5 for cell in split[0]):
        return 0
    return (len(split) + usual) / (2 * len(rows)) - 0.1 * (separator == "," and expected)


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _quoted_row(text: str, at: int, separator: str) -> tuple[list[str], int, bool]:
    """A row's cells, the offset of its end, and whether its quotes can only be quoting."""
    cells: list[str] = []
    needed, all_quoted = False, True
    end = _line_end(text, at)
    while at <= end:
        quoted = _QUOTED.match(text, at)
        if quoted and _is_quoting(quoted, separator):
            cells.append(quoted[1].replace('""', '"'))
            needed = needed or any(sign in quoted[1] for sign in ('"', "\n", separator))
            stop = quoted.end()
            end = end if stop <= end else _line_end(text, stop)
        else:
            stop = text.find(separator, at, end)
            stop = end if stop < 0 else stop
            cells.append(text[at:stop])
            all_quoted = all_quoted and bool(_BARE_NUMBER.fullmatch(cells[-1]))
        at = stop + 1
    return cells, end, needed or all_quoted


def _is_quoting(quoted: re.Match[str], separator: str) -> bool:
    inside, following = quoted[1], quoted.string[quoted.end() : quoted.end() + 1]
    if following not in ("", "\n", separator):
        return False
    if separator not in inside:
        return True
    # A lone ditto mark, or a stray quote that the inch mark of a later row would close.
    if inside[0] in ("\n", separator):
        return False
    if "\n" not in inside:
        return True
    last_line = inside.rpartition("\n")[2]
    if separator == "\t":
        return separator not in last_line
    return not re.search(rf"{re.escape(separator)}[\d.,-]*\Z", last_line[-12:])
