"""The file of kept ids, `<stem>.ids.json`: one line for each id that was ever given."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field

import msgspec

from ruledex.core.diagnostics import RuledexError
from ruledex.core.source import Source
from ruledex.core.toml_files import refuse_newer
from ruledex.core.version import FORMAT_VERSION
from ruledex.dataset.model import Json

_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?: |\r?$)", re.MULTILINE)
_ID = re.compile(r"[^/\s]+(?:/[^/\s]+)+")


class Trace(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Enough of a record or a section to recognise it in the next version of its sheet."""

    name: str | None = None
    # A section's parent. A record is in the section that its chain of `after` leads back to.
    under: str | None = None
    after: str | None = None
    category: str | None = None
    values: str = ""
    words: str = ""
    # The name of its note in a vault, where that is no longer its own name.
    filed: str | None = None
    # The other ids by which errata address it.
    errata: tuple[str, ...] = ()
    # The id that it may deserve, or its own if it may not deserve that.
    doubt: str | None = None
    gone: bool = False


@dataclass
class Ledger:
    """`titles` has the first title of each collection that an id starts with."""

    profile: str
    titles: dict[str, str] = field(default_factory=dict)
    ids: dict[str, Trace] = field(default_factory=dict)

    def to_bytes(self) -> bytes:
        """JSON with one id a line, sorted, so that a change to one rule changes one line."""
        head = f'{{\n"format_version": {FORMAT_VERSION},\n"profile": {_line(self.profile)},\n'
        traces = {id_: _shortened(id_, trace) for id_, trace in self.ids.items()}
        titles, ids = (
            ",\n".join(f"  {_line(key)}: {_line(table[key])}" for key in sorted(table))
            for table in (self.titles, traces)
        )
        return f'{head}"titles": {{\n{titles}\n}},\n"ids": {{\n{ids}\n}}\n}}\n'.encode()


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format_version: int
    profile: str
    titles: dict[str, str]
    ids: dict[str, Json]


class _Damaged(Exception):
    """What is wrong, and the line on which it is."""


def open_ledger(source: Source | None) -> Ledger:
    """What a file of ids holds; nothing where there is no file yet."""
    if source is None:
        return Ledger("")
    try:
        return _parse(source)
    except _Damaged as fault:
        message, line = fault.args
        hint = (
            "Mend the line, or restore the file from version control; after a merge, keep one "
            "line for each id. Without the file, ids start afresh."
        )
        raise RuledexError("invalid-ids", message, hint, source.name, line) from None


def _parse(source: Source) -> Ledger:
    try:
        text = source.data.decode(json.detect_encoding(source.data))
    except UnicodeDecodeError as error:
        raise _Damaged("not UTF-8 text", source.data.count(b"\n", 0, error.start) + 1) from None
    if conflict := _CONFLICT.search(text):
        raise _Damaged("a merge conflict is left in it", text.count("\n", 0, conflict.start()) + 1)
    try:
        table = json.loads(text, object_pairs_hook=lambda pairs: _once_each(pairs, text))
        _check_characters(table, text)
        if isinstance(table, dict):
            refuse_newer(table.get("format_version"), source.name)
        file = msgspec.convert(table, _File)
    except (ValueError, RecursionError) as error:
        message = f"not a file of ids: {getattr(error, 'msg', error)}"
        raise _Damaged(message, getattr(error, "lineno", 1)) from None
    traces = {id_: _trace(id_, entry, text) for id_, entry in file.ids.items()}
    return Ledger(file.profile, file.titles, traces)


def _check_characters(table: Json, text: str) -> None:
    """JSON can spell half of a character, as `\\ud800`, which could never be written back."""
    try:
        msgspec.json.encode(table)
    except UnicodeEncodeError as error:
        escape = f"\\u{ord(error.object[error.start]):04x}"
        line = text.lower().partition(escape)[0].count("\n") + 1
        raise _Damaged(f"{escape} is not a character", line) from None


def _once_each(pairs: list[tuple[str, Json]], text: str) -> dict[str, Json]:
    """A JSON object. Keeping both sides of a merge repeats a key, and JSON would drop one."""
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _Damaged(f"{key} is there twice", _line_of(key, text))
    return table


def _trace(id_: str, entry: Json, text: str) -> Trace:
    if not _ID.fullmatch(id_):
        raise _Damaged(f"{id_!r} is not an id", _line_of(id_, text))
    try:
        trace = msgspec.convert(entry, Trace)
    except msgspec.ValidationError as error:
        raise _Damaged(f"{id_}: {error}", _line_of(id_, text)) from None
    if trace.after and "/" not in trace.after:
        trace.after = f"{id_.rpartition('/')[0]}/{trace.after}"
    return trace


def _shortened(id_: str, trace: Trace) -> Trace:
    """`after` without the start that it shares with the id: `parade` for `bottes/parade`."""
    start, _, name = (trace.after or "").rpartition("/")
    return msgspec.structs.replace(trace, after=name) if start == id_.rpartition("/")[0] else trace


def _line_of(key: str, text: str) -> int:
    """The last line on which this is a key."""
    return text.count("\n", 0, max(text.rfind(f"{_line(key)}:"), 0)) + 1


def _line(value: Json) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
