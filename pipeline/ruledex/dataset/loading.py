"""Open a dataset.json."""

import json
import math
import re
from pathlib import Path

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source, StrPath, open_source
from ruledex.core.toml_files import refuse_newer
from ruledex.dataset.model import Data, Json
from ruledex.dataset.validation import dataset_errors

_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe)?[\s\0]*\{[\s\0]*["}]')


def is_dataset(source: Source) -> bool:
    """Whether the file is meant as a dataset rather than a sheet: it is a JSON object."""
    return source.name.lower().endswith(".json") or _JSON_OBJECT.match(source.data) is not None


def open_dataset(path: StrPath) -> Source:
    """A dataset's file, named itself or by the folder that a build wrote."""
    inside = Path(path) / "dataset.json"
    return open_source(inside if inside.is_file() else path)


def parse_json(source: Source) -> Json:
    hint = "Give a dataset.json; `ruledex build` makes one from a sheet."
    try:
        value = json.loads(source.data, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        message = f"not JSON: {getattr(error, 'msg', error)}"
        line = getattr(error, "lineno", None)
        raise RuledexError("invalid-dataset", message, hint, source.name, line) from None
    if isinstance(value, dict):
        refuse_newer(value.get("format_version"), source.name)
    return value


def read_dataset(source: Source) -> Data:
    """A dataset that is known to be valid."""
    data: Data = parse_json(source)
    for error in dataset_errors(data)[:1]:
        hint = "Run `ruledex validate` on it to see every fault, or build it again."
        message = f"not a valid dataset: {error.message}"
        raise RuledexError("invalid-dataset", message, hint, source.name)
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return number
