"""A LevelDB folder, written as a database that was closed before it compacted its log.

LevelDB replays the log when it opens the folder. Writing no sorted table needs no library, and
gives the same bytes every time. The formats are those of LevelDB's `doc/log_format.md`,
`db/write_batch.cc` and `db/version_edit.cc`.
"""

import struct
from collections.abc import Iterable, Mapping
from functools import cache

LOG = "000003.log"
MANIFEST = "MANIFEST-000002"
BLOCK = 32_768
HEADER = 7
# The type of a record's piece, by whether it is the first and whether it is the last.
_PIECE = {(True, True): 1, (True, False): 2, (False, False): 3, (False, True): 4}


def database(values: Mapping[str, str]) -> dict[str, bytes]:
    comparator = b"\x01" + _sized(b"leveldb.BytewiseComparator")
    log_number, next_file_number, last_sequence = b"\x02\x03", b"\x03\x04", b"\x04\x00"
    batches = (
        struct.pack("<QIB", sequence, 1, 1) + _sized(key.encode()) + _sized(values[key].encode())
        for sequence, key in enumerate(sorted(values), 1)
    )
    return {
        "CURRENT": f"{MANIFEST}\n".encode(),
        MANIFEST: _log([comparator + log_number + next_file_number + last_sequence]),
        LOG: _log(batches),
    }


def _sized(data: bytes) -> bytes:
    size, varint = len(data), bytearray()
    while size > 0x7F:
        varint.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*varint, size]) + data


def _log(records: Iterable[bytes]) -> bytes:
    """Records cut into pieces, none of which crosses a block."""
    log = bytearray()
    for record in records:
        done, is_first = 0, True
        while is_first or done < len(record):
            if (room := BLOCK - len(log) % BLOCK) < HEADER:
                log += bytes(room)
                room = BLOCK
            piece = record[done : done + room - HEADER]
            done += len(piece)
            typed = bytes([_PIECE[is_first, done == len(record)]]) + piece
            log += struct.pack("<IH", _masked(crc32c(typed)), len(piece)) + typed
            is_first = False
    return bytes(log)


def _masked(crc: int) -> int:
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def crc32c(data: bytes) -> int:
    table, crc = _crc_table(), 0xFFFFFFFF
    for byte in data:
        crc = table[crc & 0xFF ^ byte] ^ crc >> 8
    return crc ^ 0xFFFFFFFF


@cache
def _crc_table() -> list[int]:
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (0x82F63B78 if crc & 1 else 0) for crc in table]
    return table
