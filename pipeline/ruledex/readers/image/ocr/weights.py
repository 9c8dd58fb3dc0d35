"""Load an ONNX model without its vanishing weights.

Training left weights such as 1e-40 in the models. They add nothing to a sum, but Intel processors
multiply such numbers many times slower than others. ONNX Runtime's own switch for this acts on
one thread of a process only, so the weights are set to zero in the file's bytes instead.
"""

from collections.abc import Iterator

import numpy as np

_VANISHING = 1e-20
# Numbers of fields in onnx.proto, and of its type for 32-bit floats.
_GRAPH, _INITIALIZER, _DATA_TYPE, _RAW_DATA, _FLOAT = 7, 5, 2, 9, 1
_INTEGER, _SIZED, _FIXED_SIZES = 0, 2, {1: 8, 5: 4}  # how Protocol Buffers write a value


def without_vanishing_weights(model: bytes) -> bytes:
    data = bytearray(model)
    graph = dict(_fields(memoryview(data)))[_GRAPH]
    for number, tensor in _fields(graph):
        fields = dict(_fields(tensor)) if number == _INITIALIZER else {}
        if _RAW_DATA in fields and fields[_DATA_TYPE][0] == _FLOAT:
            weights = np.frombuffer(fields[_RAW_DATA], "<f4")
            weights[np.abs(weights) < _VANISHING] = 0
    return bytes(data)


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """The number and the bytes of each field of a Protocol Buffers message."""
    end = 0
    while end < len(message):
        tag, start = _integer(message, end)
        number, kind = divmod(tag, 8)
        if kind == _INTEGER:
            end = _integer(message, start)[1]
        elif kind == _SIZED:
            size, start = _integer(message, start)
            end = start + size
        else:
            end = start + _FIXED_SIZES[kind]
        yield number, message[start:end]


def _integer(message: memoryview, start: int) -> tuple[int, int]:
    """An integer written seven bits to a byte, and where it ends."""
    value, end = 0, start
    while True:
        value |= (message[end] & 0x7F) << 7 * (end - start)
        end += 1
        if message[end - 1] < 0x80:
            return value, end
