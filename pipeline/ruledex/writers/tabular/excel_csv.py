"""CSV files that French Excel opens on a double click, and whose text it leaves as text."""

import re

from ruledex.core.language import in_any_language
from ruledex.core.words import flat, words
from ruledex.dataset.model import Data
from ruledex.writers.tabular.columns import Cell, program_text
from ruledex.writers.tabular.delimited import csv_text, file_names
from ruledex.writers.tabular.tables import tables
from ruledex.writers.values import wording

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
# Dates, times, fractions, percentages, sums of money, powers of ten, and leading zeros.
_NUMBER_LIKE = re.compile(r"[\s(€$£.,]*[0-9][0-9\s.,:/%€$£)-]*(?:e[+-]?[0-9]+|[ap]m?)?", re.I)
_LONGEST_VALUE = 30


def write_excel_csv(data: Data) -> dict[str, bytes]:
    found = tables(data, for_people=True)
    names, language = file_names(found), data["language"]
    files = {}
    for key, table in found.items():
        rows = [tuple(column.label for column in table.columns), *table.rows()]
        text = csv_text(([_text(cell, language) for cell in row] for row in rows), ";", "\r\n")
        files[f"{names[key]}.csv"] = text.encode("utf-8-sig")
    return files


def would_convert(text: str) -> bool:
    """Whether a spreadsheet would run the text, or show something else in its place."""
    if _FORMULA.match(text):
        return True
    if len(text) > _LONGEST_VALUE or _WHOLE_NUMBER.fullmatch(text):
        return False
    is_boolean = flat(text) in in_any_language("writers", "booleans")
    return is_boolean or bool(_NUMBER_LIKE.fullmatch(text)) or _is_date(words(text))


def _is_date(parts: list[str]) -> bool:
    names = [part for part in parts if not part.isdigit()]
    if len(names) != 1 or len(parts) == 1 or len(names[0]) < 3:
        return False
    return any(month.startswith(names[0]) for month in in_any_language("writers", "months"))


def _text(cell: Cell, language: str) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if would_convert(cell) else cell
    if isinstance(cell, bool):
        return str(wording(language)["yes" if cell else "no"])
    return program_text(cell).replace(".", ",")
