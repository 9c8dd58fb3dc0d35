"""Read all that a LevelDB folder holds, without opening it as a database, which would change it.

The formats are those of LevelDB's `doc/log_format.md`, `doc/table_format.md`,
`db/write_batch.cc` and `db/version_edit.cc`.
"""

import struct
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cramjam import DecompressionError, snappy

from ruledex.writers.foundry.leveldb import BLOCK, HEADER

_FOOTER = 48
_LOG_NUMBER, _TABLE_REMOVED, _TABLE_ADDED = 2, 6, 7
# What follows each tag in a manifest: `n` is a number and `s` a string.
_TAGS = {1: "s", 2: "n", 3: "n", 4: "n", 5: "ns", 6: "nn", 7: "nnnss", 9: "n"}


class _Write(NamedTuple):
    """The highest `sequence` of a key is its last write. A deletion has no `value`."""

    sequence: int
    key: bytes
    value: bytes | None


class _Cursor:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def __bool__(self) -> bool:
        return self.at < len(self.data)

    def number(self) -> int:
        """Seven bits a byte, the lowest first."""
        number = shift = 0
        while True:
            byte = self.take(1)[0]
            number |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return number

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def string(self) -> bytes:
        return self.take(self.number())


def read_database(files: Mapping[str, bytes]) -> dict[bytes, bytes]:
    """Each key's value, given the folder's files by name. ValueError if they are damaged."""
    try:
        first_log, tables = _live_files(files[files["CURRENT"].decode().strip()])
        writes: list[_Write] = []
        for name, content in files.items():
            number, _, kind = name.partition(".")
            if kind == "log" and int(number) >= first_log:
                writes += _logged(content)
        for table in tables:
            writes += _tabled(files.get(f"{table:06}.ldb") or files[f"{table:06}.sst"])
    except (LookupError, struct.error, DecompressionError) as error:
        raise ValueError("a damaged LevelDB folder") from error
    last = {write.key: write.value for write in sorted(writes, key=lambda write: write.sequence)}
    return {key: value for key, value in last.items() if value is not None}


def _live_files(manifest: bytes) -> tuple[int, set[int]]:
    """The number of the first log that is still to be replayed, and those of the tables."""
    first_log, tables = 0, set()
    for edit in map(_Cursor, _records(manifest)):
        while edit:
            tag = edit.number()
            numbers = [edit.number() for kind in _TAGS[tag] if kind == "n"]
            for _ in range(_TAGS[tag].count("s")):
                edit.string()
            if tag == _LOG_NUMBER:
                first_log = numbers[0]
            elif tag == _TABLE_ADDED:
                tables.add(numbers[1])
            elif tag == _TABLE_REMOVED:
                tables.discard(numbers[1])
    return first_log, tables


def _records(log: bytes) -> Iterator[bytes]:
    """A log's records, each put together from its pieces."""
    pieces: list[bytes] = []
    for start in range(0, len(log), BLOCK):
        block = _Cursor(log[start : start + BLOCK])
        while block and any(header := block.take(HEADER)):  # zeros fill the end of a block
            _, size, kind = struct.unpack("<IHB", header)
            pieces.append(block.take(size))
            if len(pieces[-1]) < size:
                raise IndexError("the log is cut short")
            if kind in (1, 4):  # a whole record, or its last piece
                yield b"".join(pieces)
                pieces.clear()


def _logged(log: bytes) -> Iterator[_Write]:
    for batch in map(_Cursor, _records(log)):
        first, count = struct.unpack("<QI", batch.take(12))
        for sequence in range(first, first + count):
            has_value = batch.take(1)[0]
            yield _Write(sequence, batch.string(), batch.string() if has_value else None)


def _tabled(table: bytes) -> Iterator[_Write]:
    footer = _Cursor(table[-_FOOTER:])
    _, _, index_at, index_size = (footer.number() for _ in range(4))
    for _, place in _entries(table, index_at, index_size):
        handle = _Cursor(place)
        for key, value in _entries(table, handle.number(), handle.number()):
            sequence, has_value = divmod(int.from_bytes(key[-8:], "little"), 256)
            yield _Write(sequence, key[:-8], value if has_value else None)


def _entries(table: bytes, at: int, size: int) -> Iterator[tuple[bytes, bytes]]:
    """The keys and values of one block. A key leaves out what it shares with the one before."""
    block = table[at : at + size]
    if table[at + size]:
        block = bytes(snappy.decompress_raw(block))
    restarts = int.from_bytes(block[-4:], "little")
    entries, key = _Cursor(block[: -4 * (restarts + 1)]), b""
    while entries:
        shared, own, value_size = (entries.number() for _ in range(3))
        key = key[:shared] + entries.take(own)
        yield key, entries.take(value_size)
